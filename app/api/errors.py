"""Refusals as HTTP responses. A 422's `detail` is a list in FastAPI's form; any other is a sentence."""

import logging
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from typing_extensions import TypedDict

from app.api.budget import BusyError
from app.core.errors import InvalidInputError
from app.store.errors import NotFoundError, StoreFullError, StoreUnavailableError, WrongKeyError

RETRY_SOON = {"Retry-After": "1"}
MAX_LISTED = 20

_STATUSES: dict[type[Exception], int] = {
    WrongKeyError: 403,
    NotFoundError: 404,
    BusyError: 503,
    StoreUnavailableError: 503,
    StoreFullError: 507,
}
_REMEDIES = {
    "extra_forbidden": "There is no such field. Remove it, or check its spelling against /docs.",
    "missing": "This field is required. Add it.",
    "finite_number": "NaN and infinity cannot be used. Give a finite number.",
    "model_attributes_type": "Send a JSON object, with the header Content-Type: application/json.",
}

logger = logging.getLogger("playground")


class Refusal(TypedDict):
    detail: str


ERROR_RESPONSES: dict[int | str, dict[str, Any]] = {
    status: {"model": Refusal, "description": description}
    for status, description in {
        400: "The body cannot be read",
        403: "The delete key is wrong or missing",
        404: "Unknown id",
        413: "The body is too large",
        503: "Busy: try again after `Retry-After` seconds",
        507: "The store is full",
    }.items()
}


def refusal(field: str, message: str) -> list[dict[str, Any]]:
    return [{"type": "value_error", "loc": ["body"] if field == "body" else ["body", field], "msg": message}]


def install_error_handlers(app: FastAPI) -> None:
    @app.exception_handler(InvalidInputError)
    async def invalid_input(_request: Request, error: InvalidInputError) -> JSONResponse:
        return JSONResponse({"detail": refusal(error.field, error.message)}, 422)

    @app.exception_handler(RequestValidationError)
    async def invalid_request(_request: Request, error: RequestValidationError) -> JSONResponse:
        return JSONResponse({"detail": [_without_input(item) for item in error.errors()[:MAX_LISTED]]}, 422)

    @app.exception_handler(MemoryError)
    async def out_of_memory(_request: Request, _error: MemoryError) -> JSONResponse:
        detail = "The server has too little memory free for this. Try again later, or with less data."
        return JSONResponse({"detail": detail}, 503, {"Retry-After": "30"})

    async def refused(_request: Request, error: Exception) -> JSONResponse:
        status = _STATUSES[type(error)]
        if isinstance(error, StoreFullError | StoreUnavailableError):
            logger.warning("%s", error)
        return JSONResponse({"detail": str(error)}, status, RETRY_SOON if status == 503 else None)

    for kind in _STATUSES:
        app.add_exception_handler(kind, refused)


def _without_input(item: Mapping[str, Any]) -> dict[str, Any]:
    """FastAPI would echo the input, which may be huge or hold a NaN."""
    return {"type": item["type"], "loc": item["loc"], "msg": _REMEDIES.get(item["type"], item["msg"])}
