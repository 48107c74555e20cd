"""Checks that hold for a working server, wherever and however it was installed."""

import re
from urllib.parse import urljoin

from tests.support.client import Api, ok

_LINKED = re.compile(r'<(?:script|link|img)\b[^>]*\b(?:src|href)="(?!data:)([^"]+)"')


def assert_serves_everything(origin):
    """The page and /docs load with all that they link to, from under `origin`, and a run trains."""
    with Api(origin) as api:
        # A first visit's page holds its own styles.
        for path, kinds in {"": {"js"}, "?preset=and": {"js", "css"}, "docs": {"js", "css"}}.items():
            page = f"{origin}/{path}"
            links = [urljoin(page, link) for link in _LINKED.findall(api.get(page).raise_for_status().text)]
            assert {link.partition("?")[0].rpartition(".")[2] for link in links} >= kinds
            for link in links:
                assert link.startswith(f"{origin}/")
                assert api.get(link).status_code == 200, link
        assert "/api/v1/runs" in ok(api.get(f"{origin}/openapi.json"))["paths"]
        state = api.train(api.run("iris_two"))
        assert (state["status"], state["misclassified"]) == ("converged", 0)
