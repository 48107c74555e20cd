"""Refusals as HTTP responses. A 422's `detail` is a list in FastAPI's form; any other is a sentence."""

import logging
import re
from collections.abc import Mapping, Sequence
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from typing_extensions import TypedDict

from app.api.budget import BusyError
from app.store.errors import NotFoundError, StoreFullError, StoreUnavailableError, WrongKeyError
from perceptron_playground.errors import InvalidInputError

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
# Pydantic ends the place of an error in a union with the name of the branch that it tried.
_BRANCH = re.compile(r"(constrained-)?(int|float|str)|(literal|list|function-\w+)\[.*")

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


def refusal(field: str, message: str, code: str = "invalid", **values: Any) -> list[dict[str, Any]]:
    place = ["body"] if field == "body" else ["body", field]
    return [{"type": "value_error", "loc": place, "msg": message, "code": code, "values": values}]


def install_error_handlers(app: FastAPI) -> None:
    @app.exception_handler(InvalidInputError)
    async def invalid_input(_request: Request, error: InvalidInputError) -> JSONResponse:
        return JSONResponse({"detail": refusal(error.field, error.message, error.code, **error.values)}, 422)

    @app.exception_handler(RequestValidationError)
    async def invalid_request(_request: Request, error: RequestValidationError) -> JSONResponse:
        return JSONResponse({"detail": _by_field(error.errors()[:MAX_LISTED])}, 422)

    @app.exception_handler(MemoryError)
    async def out_of_memory(_request: Request, _error: MemoryError) -> JSONResponse:
        detail = "The server has too little memory free for this. Try again later, or with less data."
        return JSONResponse({"detail": detail}, 503, {"Retry-After": "30"})

    @app.exception_handler(Exception)
    async def unforeseen(_request: Request, _error: Exception) -> JSONResponse:
        return JSONResponse({"detail": "The server failed on this request. Its log has the cause."}, 500)

    async def refused(_request: Request, error: Exception) -> JSONResponse:
        status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
        if isinstance(error, StoreFullError | StoreUnavailableError):
            logger.warning("%s", " ".join([str(error), *getattr(error, "__notes__", ())]))
        return JSONResponse({"detail": str(error)}, status, RETRY_SOON if status == 503 else None)

    for kind in _STATUSES:
        app.add_exception_handler(kind, refused)


def _by_field(errors: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """One entry a field, without the input that FastAPI would echo, which may be huge or hold a NaN."""
    entries: dict[tuple[int | str, ...], dict[str, Any]] = {}
    for error in errors:
        place = tuple(part[:100] if isinstance(part, str) else part for part in error["loc"])
        if error["type"] != "extra_forbidden":
            place = tuple(part for part in place if not _BRANCH.fullmatch(str(part)))
        message = _REMEDIES.get(error["type"], error["msg"].removeprefix("Value error, "))
        if place not in entries or error["type"] == "finite_number":
            entries[place] = {"type": error["type"], "loc": place, "msg": message}
        elif entries[place]["type"] != "finite_number":
            entries[place]["msg"] += ", or " + message.removeprefix("Input should be ")
    return list(entries.values())
