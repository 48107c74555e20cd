"""A server behind a real nginx, under a path prefix, configured as docs/deployment.md says."""

import re
import subprocess
from contextlib import contextmanager

from tests.support.client import Api
from tests.support.servers import ROOT, ServerProcess, find_program, free_port, status_of, wait_until

CONFIG = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path other; uwsgi_temp_path other; scgi_temp_path other;
    server {{
        listen 127.0.0.1:{port};
        access_log off;
        location / {{ return 418; }}
        {location}
    }}
}}
"""


@contextmanager
def behind_nginx(folder):
    """Yields a client whose origin ends in the prefix."""
    nginx, port = find_program("nginx", ["/usr/sbin"]), free_port()
    location = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/deployment.md").read_text(), re.DOTALL)[1]
    origin = f"http://127.0.0.1:{port}/playground"
    with ServerProcess(folder, root_path="/playground", time_budget=600) as server:
        location = location.replace("http://127.0.0.1:8000", server.url)
        (folder / "nginx.conf").write_text(CONFIG.format(port=port, location=location))
        with subprocess.Popen([nginx, "-e", "stderr", "-p", folder, "-c", "nginx.conf"]) as proxy:
            try:
                wait_until(lambda: proxy.poll() is not None or status_of(f"{origin}/healthz"), "nginx is up")
                with Api(origin) as api:
                    yield api
            finally:
                proxy.terminate()
