"""What every response passes through: security headers, a 413 that names its limit, and the access log."""

import logging
import time

from starlette.datastructures import MutableHeaders, QueryParams
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.settings import Settings

# Plotly styles its plots inline, and draws its pictures through data and blob addresses.
_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
    "object-src 'none'; base-uri 'self'; form-action 'self'"
)

logger = logging.getLogger("playground.access")


class Envelope:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app = app
        self.settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        started, status = time.perf_counter(), 0

        async def send_wrapped(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                if status == 413:  # Starlette's own is plain text that does not say what the limit is
                    refusal = self._too_large()
                    self._add_headers(refusal.headers, scope)
                    return await refusal(scope, receive, send)
                self._add_headers(MutableHeaders(scope=message), scope)
            if status != 413:
                await send(message)
            return None

        await self.app(scope, receive, send_wrapped)
        if self.settings.access_log:
            # The route's pattern and not its path, since holding an id is the right to use the thing.
            route = getattr(scope.get("route"), "path", "(no route)")
            logger.info(
                "%s %s %d %.0f ms", scope["method"], route, status, 1000 * (time.perf_counter() - started)
            )
        return None

    def _too_large(self) -> JSONResponse:
        limit = f"{self.settings.max_body_bytes:,} bytes (PLAYGROUND_MAX_BODY_BYTES)"
        return JSONResponse({"detail": f"The body is larger than the limit of {limit}. Send less."}, 413)

    def _add_headers(self, headers: MutableHeaders, scope: Scope) -> None:
        headers["X-Content-Type-Options"] = "nosniff"
        headers["Referrer-Policy"] = "no-referrer"
        if not headers.get("content-type", "").startswith("text/html"):
            return
        policy = _POLICY
        if scope["path"] == f"{scope.get('root_path', '')}/docs":  # Swagger UI starts from an inline script
            policy += "; script-src 'self' 'unsafe-inline'"
        ancestors = (
            self.settings.frame_ancestors if "embed" in QueryParams(scope["query_string"]) else "'self'"
        )
        if ancestors != "*":  # a literal * would still shut out slides opened from a file
            policy += f"; frame-ancestors {ancestors}"
        headers["Content-Security-Policy"] = policy
