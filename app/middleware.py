"""What every request passes through: HEAD, Accept-Encoding, the body's limit, headers and the log."""

import logging
import re
import time

from starlette.datastructures import MutableHeaders, QueryParams
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.routing import Mount
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.api.errors import refuse
from app.joining import early_script, policy_hash
from app.settings import Settings

# Plotly styles its plots inline, and draws its pictures through data and blob addresses.
CONTENT_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:; "
    "style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'self'; form-action 'self'"
)
_CODING = re.compile(r"([\w*-]+)\s*(?:;\s*q\s*=\s*([\d.]+))?")

logger = logging.getLogger("playground.access")


class Envelope:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app = app
        self.settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        started, status = time.perf_counter(), 0
        inner = _simplified(scope)

        async def send_wrapped(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                if status == 413:
                    return await self._refuse_as_too_large(scope, receive, send)
                self._add_headers(MutableHeaders(scope=message), scope)
            if status != 413:
                await send(message)
            return None

        limited = RequestBodyLimitMiddleware(self.app, max_body_size=self.settings.body_limit(scope["path"]))
        await limited(inner, receive, send_wrapped)
        is_file = status < 400 and isinstance(inner.get("route"), Mount)
        if self.settings.access_log and not is_file:
            # The route's pattern and not its path, since holding an id is the right to use the thing.
            route = getattr(inner.get("route"), "path", "(no route)")
            logger.info(
                "%s %s %d %.0f ms", scope["method"], route, status, 1000 * (time.perf_counter() - started)
            )
        return None

    async def _refuse_as_too_large(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Starlette's own refusal is plain text that does not say what the limit is."""
        limit, setting = self.settings.body_limit(scope["path"]), "PLAYGROUND_MAX_BODY_BYTES"
        sentence = f"The body is larger than the limit of {limit:,} bytes ({setting}). Send less."
        refusal = refuse(413, sentence, "body_too_large", limit=limit, setting=setting)
        self._add_headers(refusal.headers, scope)
        await refusal(scope, receive, send)

    def _add_headers(self, headers: MutableHeaders, scope: Scope) -> None:
        headers["X-Content-Type-Options"] = "nosniff"
        headers["Referrer-Policy"] = "no-referrer"
        headers["Vary"] = "Accept-Encoding"  # on a 304 too
        if headers.get("content-type", "").startswith("text/html"):
            headers["Content-Security-Policy"] = self._policy(scope)

    def _policy(self, scope: Scope) -> str:
        # Swagger UI starts from an inline script.
        is_docs = scope["path"] == f"{scope.get('root_path', '')}/docs"
        inline = "'unsafe-inline'" if is_docs else policy_hash(early_script())
        policy = f"{CONTENT_POLICY}; script-src 'self' {inline}"
        is_embed = "embed" in QueryParams(scope["query_string"])
        ancestors = self.settings.frame_ancestors if is_embed else "'self'"
        # A literal * would still shut out slides opened from a file.
        return policy if ancestors == "*" else f"{policy}; frame-ancestors {ancestors}"


def _simplified(scope: Scope) -> Scope:
    """The request as the libraries below understand it.

    FastAPI answers HEAD with 405, so it is asked for a GET, whose body the server then leaves out.
    Starlette compresses whenever the word gzip occurs, even as `gzip;q=0`.
    """
    inner = {**scope, "method": "GET" if scope["method"] == "HEAD" else scope["method"]}
    headers = MutableHeaders(scope=inner)
    weights = dict(_CODING.findall(",".join(headers.getlist("accept-encoding")).lower()))
    is_refused = re.fullmatch(r"0(\.0*)?", weights.get("gzip", weights.get("*", "0")))
    headers["accept-encoding"] = "identity" if is_refused else "gzip"
    return inner
