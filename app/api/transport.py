"""How JSON comes in and goes out."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.routing import APIRoute
from pydantic_core import from_json, to_json

from app.api.budget import BusyError
from app.api.errors import ERROR_RESPONSES, RETRY_SOON, refusal
from app.api.services import Services

SMALL_BODY = 1_000_000
# Room in a body for what is not the table itself: names, classes, settings and weights.
SPARE_VALUES = 2_000_000
SPARE_CONTAINERS = 10_000


def encode(content: object) -> bytes:
    """JSON in which a figure that overflowed is null."""
    return to_json(content, inf_nan_mode="null")


def reply(content: object, status_code: int = 200) -> Response:
    """Sent as it is: checking a reply against its model again would cost more than computing it."""
    return Response(encode(content), status_code, media_type="application/json")


def router_for(tag: str) -> APIRouter:
    return APIRouter(tags=[tag], route_class=_GuardedRoute, responses=ERROR_RESPONSES)


class _GuardedRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_guarded(request: Request) -> Response:
            return await handle(_GuardedRequest(request.scope, request.receive))

        return handle_guarded


class _GuardedRequest(Request):
    async def json(self) -> Any:
        body = await self.body()
        if len(body) < SMALL_BODY:
            return _parse(body)
        return await run_in_threadpool(_parse_large, body, self.app.state.services)


def _parse(body: bytes) -> Any:
    try:
        return from_json(body)
    except ValueError as error:
        problem = str(error).replace("recursion limit exceeded", "it is nested past the limit of 200 levels")
        raise HTTPException(422, refusal("body", f"The body cannot be read as JSON: {problem}.")) from None


def _parse_large(body: bytes, services: Services) -> Any:
    """Parsed, a body takes many times its size, so one that is plainly past a limit is refused unparsed."""
    limits = services.limits
    if body.count(b"[") + body.count(b"{") > limits.rows + SPARE_CONTAINERS:
        excess = f"{limits.rows:,} rows (PLAYGROUND_MAX_ROWS)"
    elif body.count(b",") > limits.cells + 2 * limits.rows + SPARE_VALUES:
        excess = f"{limits.cells:,} cells (PLAYGROUND_MAX_CELLS)"
    else:
        with services.budget() as budget:
            try:
                budget.claim()
            except BusyError as error:  # FastAPI turns any other exception here into a 400
                raise HTTPException(503, str(error), RETRY_SOON) from None
            return _parse(body)
    raise HTTPException(422, refusal("body", f"The body holds more than the limit of {excess}. Send less."))
