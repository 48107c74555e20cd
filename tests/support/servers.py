"""Real servers on loopback."""

import socket
import threading
from contextlib import contextmanager

import uvicorn

from app.main import create_app
from app.settings import Settings


@contextmanager
def serve_in_thread(port=0, **options):
    """Yields the address of a server in this process. `options` are fields of Settings."""
    app = create_app(Settings(**{"access_log": False, **options}))
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False, timeout_keep_alive=600))
    with socket.create_server(("127.0.0.1", port)) as listener:
        # The socket already listens, so an early request waits for the server instead of failing.
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener.dup()],), daemon=True)
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()
