"""The API as an application. It starts no thread and no server, so it also runs inside a browser."""

from fastapi import FastAPI

from app.api.errors import install_error_handlers
from app.api.routes import ROUTERS
from app.api.services import Services

PREFIX = "/api/v1"


def add_api(app: FastAPI, services: Services) -> None:
    app.state.services = services
    install_error_handlers(app)
    for router in ROUTERS:
        app.include_router(router, prefix=PREFIX)
