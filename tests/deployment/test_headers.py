"""The content security policy, CORS and caching."""

from app.api.routes import datasets
from app.assets import PLOTLY_PATH
from tests.support.client import AND, ok

COURSE = "https://course.example"


def policy(api, path):
    header = api.get(api.origin + path).headers["Content-Security-Policy"]
    return dict(directive.split(" ", 1) for directive in header.split("; "))


def test_the_page_runs_only_this_servers_scripts_and_only_an_embed_can_be_framed(api):
    page = policy(api, "/")
    assert (page["default-src"], page["frame-ancestors"]) == ("'self'", "'self'")
    assert "script-src" not in page
    assert "frame-ancestors" not in policy(api, "/?embed=1")


def test_only_the_docs_may_run_an_inline_script(api):
    assert "'unsafe-inline'" in policy(api, "/docs")["script-src"]
    assert "script-src" not in policy(api, "/s/docs")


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


def test_plotly_is_cached_for_good_and_our_own_files_are_revalidated(api):
    plotly = api.get(api.origin + PLOTLY_PATH)
    assert "immutable" in plotly.headers["Cache-Control"]
    assert plotly.num_bytes_downloaded < len(plotly.content) / 2
    script = api.get(f"{api.origin}/static/js/main.js")
    unchanged = api.get(script.url, headers={"If-None-Match": script.headers["ETag"]})
    assert unchanged.status_code == 304
    for path in ("js", "js/absent.js", "%2e%2e/pyproject.toml", "%00"):
        assert api.get(f"{api.origin}/static/{path}").status_code == 404
    assert script.headers["Cache-Control"] == "no-cache"
    assert script.headers["Content-Type"].startswith("text/javascript")
    assert api.get(script.url, headers={"If-None-Match": script.headers["ETag"]}).status_code == 304


def test_even_an_unforeseen_error_is_json(api, monkeypatch):
    monkeypatch.setattr(datasets, "preset_entries", lambda: 1 / 0)
    assert "log" in ok(api.get("/presets", headers={"Connection": "close"}), 500)["detail"]
