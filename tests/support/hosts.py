"""Course platforms as mocks on loopback. Each trait changes the reply of a plain file server."""

import hashlib
import mimetypes
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

# Canvas, `can_be_proxied?` in app/models/attachment.rb: it sends only small pages and style sheets itself.
CANVAS_PROXIES = {"text/html": 128 * 1024, "text/css": 64 * 1024}
# Canvas, `csp_iframe_attribute`: what a page gets if the institution turns on the content security policy.
CANVAS_POLICY = (
    "frame-src 'self' {0} blob:; script-src 'self' 'unsafe-eval' 'unsafe-inline' {0}; object-src 'self' {0}"
)
# MDN, Window.localStorage: a browser that is set to keep no site data throws at the first touch.
NO_STORAGE = """for (const [owner, names] of [
    [window, ["localStorage", "sessionStorage", "indexedDB", "caches"]], [navigator, ["serviceWorker"]],
]) for (const name of names) Object.defineProperty(owner, name, {
    get() { throw new DOMException("Access is denied for this document.", "SecurityError"); },
});"""


@dataclass
class Reply:
    status: int
    headers: dict
    body: bytes = b""

    @property
    def type(self):
        return self.headers.get("Content-Type")


def redirect(address):
    return Reply(302, {"Location": address})


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.file = urlsplit(self.path).path
        file = self.server.folder / unquote(self.file + "index.html" * self.file.endswith("/")).lstrip("/")
        reply = Reply(404, {})
        if file.is_file():
            kind = "text/javascript" if file.suffix == ".js" else mimetypes.guess_type(file)[0]
            reply = Reply(200, {"Content-Type": kind or "application/octet-stream"}, file.read_bytes())
        for trait in self.server.traits:
            reply = trait(self, reply) or reply
        self.send_response(reply.status)
        for name, value in {**reply.headers, "Content-Length": len(reply.body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.body)

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_):
        """A browser that leaves in mid-download is no fault."""


@contextmanager
def serve_files(folder, *traits):
    """Yields its address."""
    with _Server(("127.0.0.1", 0), _Handler) as server:
        server.folder, server.traits = folder, traits
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def canvas(folder, *traits, has_policy=False):
    """Canvas, `render_or_redirect_to_stored_file`. Yields its address, and that of its file store.

    The store answers only signed addresses, and sends no header that lets another origin read them.
    """

    def signed(file):
        return f"{file}?token={hashlib.sha256(file.encode()).hexdigest()}"

    def check_signature(request, _):
        return None if request.path == signed(request.file) else Reply(403, {})

    def send_on(request, reply):
        if has_policy and reply.type == "text/html":
            reply.headers["Content-Security-Policy"] = CANVAS_POLICY.format(store)
        elif reply.status == 200 and len(reply.body) >= CANVAS_PROXIES.get(reply.type, 0):
            return redirect(store + signed(request.file))
        return None

    with serve_files(folder, check_signature) as store, serve_files(folder, send_on, *traits) as address:
        yield address, store


def moodle(request, reply):
    """Moodle's File resource, displayed as "Automatic". /mod/resource/view.php?ADDRESS is its page.

    `resource_display_embed` in mod/resource/locallib.php frames the main file with ?embed=1.
    `send_file` in lib/filelib.php sends pictures in SVG as downloads, and scripts with an old type.
    """
    if request.file == "/mod/resource/view.php":
        return _framing(request.path.partition("?")[2] + "?embed=1")
    if reply.type == "text/javascript":
        reply.headers["Content-Type"] = "application/x-javascript"
    reply.headers["Content-Disposition"] = "attachment" if reply.type == "image/svg+xml" else "inline"
    return None


def large_pages_as_downloads(_, reply):
    """SharePoint's strict `BrowserFileHandling` does this to every page. The size is Canvas's limit."""
    if reply.type == "text/html" and len(reply.body) >= 128_000:
        reply.headers["Content-Disposition"] = "attachment"


def scripts_as_text(_, reply):
    """MDN, X-Content-Type-Options: with nosniff, a browser refuses such a file even as a classic script."""
    if reply.type == "text/javascript":
        reply.headers |= {"Content-Type": "text/plain", "X-Content-Type-Options": "nosniff"}


def policy(text):
    """The browser enforces it. `canvas` has the policy of a real platform."""
    return lambda _, reply: reply.headers.update({"Content-Security-Policy": text})


def _framing(source, attributes=""):
    page = f'<iframe {attributes} src="{source}" width="1340" height="620"></iframe>'
    return Reply(200, {"Content-Type": "text/html"}, page.encode())


def in_frame(sandbox):
    """/course?ADDRESS shows that address in a frame. The browser enforces the `sandbox` of MDN's <iframe>."""

    def frame(request, _):
        source = request.path.partition("?")[2]
        return _framing(source, f'sandbox="{sandbox}"') if request.file == "/course" else None

    return frame


def login(is_open=lambda request: False):
    """Moodle, `resource_pluginfile` in mod/resource/lib.php: without a session, a file leads to login."""

    def guard(request, _):
        if request.file == "/login":
            headers = {"Content-Type": "text/html", "Set-Cookie": "session=1; Path=/; SameSite=Lax"}
            return Reply(200, headers, b"<h1>Logged in</h1>")
        if request.file == "/login-form":
            return Reply(200, {"Content-Type": "text/html"}, b'<a href="/login">Log in</a>')
        if "session=1" in request.headers.get("Cookie", "") or is_open(request):
            return None
        return redirect("/login-form")

    return guard
