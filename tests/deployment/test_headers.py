"""The content security policy, CORS and caching."""

import re
from base64 import b64encode
from hashlib import sha256

import pytest

from app.api.routes import datasets
from app.static_files import plotly_path, static_path
from tests.support.client import AND, ok

COURSE = "https://course.example"


def policy(api, path):
    header = api.get(api.origin + path).headers["Content-Security-Policy"]
    return dict(directive.split(" ", 1) for directive in header.split("; "))


def test_the_page_runs_only_this_servers_scripts_and_only_an_embed_can_be_framed(api):
    page = policy(api, "/")
    assert (page["default-src"], page["frame-ancestors"]) == ("'self'", "'self'")
    (inline,) = re.findall("<script>(.*?)</script>", api.get(api.origin).text, re.DOTALL)
    assert page["script-src"] == f"'self' 'sha256-{b64encode(sha256(inline.encode()).digest()).decode()}'"
    assert "frame-ancestors" not in policy(api, "/?embed=1")


def test_only_the_docs_may_run_any_inline_script(api):
    assert "'unsafe-inline'" in policy(api, "/docs")["script-src"]
    assert "'unsafe-inline'" not in policy(api, "/s/docs")["script-src"]


def test_framing_can_be_narrowed(start_api):
    with start_api(frame_ancestors=COURSE) as api:
        assert policy(api, "/?embed=1")["frame-ancestors"] == COURSE


def test_no_address_leaks_through_a_referrer(api):
    assert api.get(api.origin).headers["Referrer-Policy"] == "no-referrer"
    assert api.get("/presets").headers["X-Content-Type-Options"] == "nosniff"


def test_cors_is_off_until_origins_are_named(api, start_api):
    def allowed(response):
        return response.headers.get("Access-Control-Allow-Origin")

    assert allowed(api.get("/presets", headers={"Origin": COURSE})) is None
    with start_api(cors_origins=f"https://other.example, {COURSE}", max_body_bytes=10) as api:
        asking = {"Access-Control-Request-Method": "DELETE", "Access-Control-Request-Headers": "x-delete-key"}
        assert allowed(api.options("/datasets/x", headers={"Origin": COURSE, **asking})) == COURSE
        assert allowed(api.post("/datasets", json=AND, headers={"Origin": COURSE})) == COURSE  # a 413
        assert allowed(api.get("/presets", headers={"Origin": "https://stranger.example"})) is None


@pytest.mark.parametrize("path", [plotly_path(), f"{static_path()}/css/page.css"])
def test_versioned_files_are_compressed_and_cached_for_good(api, path):
    plain = api.get(api.origin + path, headers={"Accept-Encoding": "identity"})
    for packed in (api.get(api.origin + path) for _ in range(2)):
        assert "immutable" in packed.headers["Cache-Control"]
        assert packed.num_bytes_downloaded < plain.num_bytes_downloaded / 2
        assert packed.content == plain.content


def test_a_page_that_is_compressed_once_is_the_page_that_was_asked_for(api):
    api.get("/ready")
    for address in (api.origin, f"{api.origin}/practice") * 2:
        assert api.get(address).text == api.get(address, headers={"Accept-Encoding": "identity"}).text


def test_another_version_is_not_served_as_this_one(api):
    for path in ("/static/0123456789ab/js/main.js", "/vendor/plotly-0.1.min.js", f"{static_path()}/no.js"):
        assert api.get(api.origin + path).status_code == 404


@pytest.mark.parametrize(
    ("accepted", "coding"),
    [
        ("gzip;q=0", None),
        ("br, GZIP; q=0.000, *", None),
        ("*;q=0", None),
        ("*", "gzip"),
        ("gzip;q=0.1", "gzip"),
    ],
)
def test_the_weights_in_accept_encoding_count(api, accepted, coding):
    for path in ("/", f"{static_path()}/css/page.css"):
        reply = api.get(api.origin + path, headers={"Accept-Encoding": accepted})
        assert (reply.headers.get("Content-Encoding"), reply.headers["Vary"]) == (coding, "Accept-Encoding")


@pytest.mark.parametrize("path", ["/", "/healthz", "/api/v1/presets", f"{static_path()}/js/main.js"])
def test_head_gives_the_headers_of_get(api, path):
    head, whole = api.head(api.origin + path), api.get(api.origin + path)
    assert (head.status_code, head.content) == (200, b"")
    assert head.headers["Content-Length"] == whole.headers["Content-Length"]


def test_addresses_without_a_version_still_work_and_are_revalidated(api):
    script = api.get(f"{api.origin}/static/js/main.js")
    unchanged = api.get(script.url, headers={"If-None-Match": script.headers["ETag"]})
    assert (unchanged.status_code, unchanged.headers["Vary"]) == (304, "Accept-Encoding")
    for path in ("js", "js/absent.js", "%2e%2e/pyproject.toml", "%00"):
        assert api.get(f"{api.origin}/static/{path}").status_code == 404
    assert script.headers["Cache-Control"] == "no-cache"
    assert script.headers["Content-Type"].startswith("text/javascript")


def test_even_an_unforeseen_error_is_json(api, monkeypatch):
    monkeypatch.setattr(datasets, "preset_entries", lambda: 1 / 0)
    assert "log" in ok(api.get("/presets", headers={"Connection": "close"}), 500)["detail"]
