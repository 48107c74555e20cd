"""The static site on the hosts that lecturers have.

The engine's start costs more than most journeys, so each host gets a share of them.
"""

import gzip
import re
import shutil
import subprocess
from contextlib import ExitStack

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.api.test_examples import PERCEPTRONS
from tests.api.test_network_examples import EXAMPLES
from tests.browser import (
    test_check_dialog,
    test_homework,
    test_kept_work,
    test_practice,
    test_present,
    test_trials,
)
from tests.check.generator import program
from tests.lessons.student import SOLUTIONS, Student
from tests.support import hosts
from tests.support.browser import PATIENCE_MS, Playground
from tests.support.servers import COMMAND, ROOT, wait_until

FOLDER, BELOW = "course/week 1", "/course/week%201"
ENGINE_MS = 180_000
BLOCKED = "Content Security Policy"


def wait_for_engine(page):
    expect(page.locator("#engine")).to_have_attribute("hidden", "", timeout=ENGINE_MS)


class Visitor(Playground):
    def open(self, address):
        """Waits for the engine."""
        self.page.goto("about:blank")
        self.page.goto(self.origin + address)
        self.settle()
        return self

    def settle(self):
        wait_for_engine(self.page)
        super().settle()


@pytest.fixture(scope="module")
def top(tmp_path_factory):
    """Both forms, built by the command with a teacher's lesson."""
    top, lessons = tmp_path_factory.mktemp("host"), tmp_path_factory.mktemp("lessons")
    example = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/teachers.md").read_text("utf-8"), re.DOTALL)[1]
    (lessons / "1-mine.yaml").write_text(
        example.replace("The OR gate", "OR </script><!--<script>", 1), "utf-8"
    )
    (lessons / "grades.csv").write_text("private")
    for form in [top / FOLDER], [top / "playground.html", "--one-file"]:
        subprocess.run([*COMMAND, "site", *form, "--lessons", lessons], check=True)
    return top


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def visitor(browser, top, stack):
    """`visitor(*traits)` uses a host with those traits. No page may log an unforeseen error."""
    users = []

    def arrive(*traits, origin=None, store=None, tolerate="^$"):
        origin = origin or stack.enter_context(hosts.serve_files(top, *traits))
        users.append((stack.enter_context(Visitor(browser, origin, tolerate=tolerate)), store))
        return users[-1][0]

    yield arrive
    for user, store in users:
        foreseen = f"^request to {store}/|{user.tolerate}"
        assert [fault for fault in user.faults if not re.search(foreseen, fault)] == []


def test_it_is_small_names_its_sources_and_holds_only_lessons(top):
    files = [file for file in (top / FOLDER).rglob("*") if file.is_file()]
    assert len(files) <= 80
    assert max(file.stat().st_size for file in files if file.suffix == ".html") < 128_000
    assert sum(len(gzip.compress(file.read_bytes(), 1)) for file in files) < 15_000_000
    assert (top / "playground.html").stat().st_size < 25_000_000
    for notices in top / FOLDER / "licences.txt", top / "playground.html":
        text = notices.read_text("utf-8").partition("the following work by others")[2]
        assert all(name in text for name in ("pyodide", "numpy", "plotly", "fastapi", "scikit-learn"))
    assert not any("grades" in file.name for file in files)


def test_on_canvas_links_the_code_check_views_trials_and_an_endless_run(visitor, top, stack, visit):
    def shown(user):
        return user.drawn_points(), user.page.locator(".counters, #facts, #arithmetic").all_text_contents()

    origin, store = stack.enter_context(hosts.canvas(top, hosts.login()))
    user = visitor(origin=origin, store=store, tolerate="422|behind a redirect")
    page = user.page
    page.goto(f"{origin}{BELOW}/")
    user.press(page.get_by_role("link", name="Log in"))
    served = visit("/?preset=and&learning_rate=1&step=3")
    user.open(f"{BELOW}/index.html#" + served.address().partition("#")[2])
    assert shown(user) == shown(served)
    assert [worker.url[:5] for worker in page.workers] == ["blob:"]
    user.run_to_end()
    test_check_dialog.open_dialog(user)
    expect(test_check_dialog.check(user, test_check_dialog.printed("positive"))).to_contain_text("is right")
    for seed in (70001, 70002):  # NumPy's integers have 32 bits here
        p, entries = program(seed, False)
        page.get_by_label("Your data", exact=True).fill(f"X = {p.x.tolist()}\ny = {p.labels.tolist()}")
        expect(test_check_dialog.check(user, p.printed(entries))).to_contain_text("is right")
    page.keyboard.press("Escape")
    for recipe in ("online", "network"):
        user.choose_recipe(recipe)
        user.press("Step")
        for tab in user.tabs():
            user.press(tab)
            expect(page.locator(f"#{tab.get_attribute('aria-controls')} > *").first).to_be_attached()
    user.run_to_end()
    user.expect_status("converged")
    user.choose_tab("plane")
    user.press(page.locator("#open-share"))
    expect(short := page.get_by_label("Short address")).to_have_value(re.compile(r"\.html\?[^#%]{1,200}$"))
    served.open("/?" + short.input_value().partition("?")[2]).expect_step(user.step())
    assert shown(user) == shown(served)
    with page.expect_download() as download:
        user.press(page.get_by_role("button", name=re.compile("^Python")))
    assert "Backpropagation" in download.value.path().read_text("utf-8")
    expect(page.locator("#notice")).to_be_hidden()
    page.keyboard.press("Escape")

    test_trials.open_trials(user)
    test_trials.run_trials(user, "0.3, 1", 2)
    expect(page.locator("#trials-progress")).to_have_text("4 trials")
    assert user.download("CSV by trial").path().read_text().count("converged") == 4
    user.press(page.get_by_role("button", name=re.compile("^Seed 2, Learning rate 1:")))
    expect(page.locator("#rule [name=learning_rate]")).to_have_value("1")
    user.expect_status("converged")

    user.choose_recipe("online")
    usual_stop = page.locator("#rule [name=stop]").input_value()
    user.set(stop="never", max_epochs=10**8)
    user.press("Run to the end")
    expect(page.locator("#count-step")).not_to_have_text("0")
    user.press("Pause")
    paused_at = user.step()
    assert user.exported()["step"] == user.step() == paused_at
    user.set(stop=usual_stop)
    user.choose_recipe("perceptron")
    user.run_to_end()
    user.expect_status("converged")


def expect_drawn_across(user, places):
    def is_drawn():
        return [x for x, _ in user.drawn_points()] == pytest.approx(places, abs=1e-12)

    wait_until(is_drawn, f"points are drawn at {places}", PATIENCE_MS / 1000)


def test_with_no_workers_and_no_storage_it_gives_the_servers_digits(visitor, api, top, stack):
    origin, store = stack.enter_context(hosts.canvas(top, has_policy=True))
    user = visitor(origin=origin, store=store, tolerate=f"{BLOCKED}|Unsafe attempt|redirect")
    user.context.add_init_script(hosts.NO_STORAGE)
    examples = [*PERCEPTRONS.values(), *EXAMPLES.values()][::5]
    scenes = [{"name": "An example", "run": {"data": data, "settings": rule}} for data, rule, *_ in examples]
    user.open(BELOW + test_present.link_to_scenes(scenes))
    assert user.page.workers == []
    for number, (data, settings, *_) in enumerate(examples, 1):
        user.page.locator("#scene-choice").select_option(index=number)
        expect(user.page.locator("#present-said")).to_contain_text(f"Scene {number} of")
        user.run_to_end()
        user.press("Exit")
        here, there = user.exported(), api.train(api.run(data, **settings))
        user.expect_status(there["status"])
        assert here["step"] == there["step"]
        for ours, theirs in zip([here, *here.get("hidden", [])], [there, *there["hidden"]], strict=True):
            for name in ("weights", "bias"):
                np.testing.assert_allclose(ours[name], theirs[name], rtol=0, atol=1e-11)
        user.press("Present")
    user.press("Exit")
    for preset in ("spiral", "diabetes"):
        user.choose_preset(preset)
        expect_drawn_across(user, sorted(row[0] for row in api.get(f"/presets/{preset}").json()["inputs"]))


@pytest.mark.thorough
def test_in_a_sandboxed_frame_it_trains_takes_answers_and_calls_no_blocked_download_saved(visitor):
    user = visitor(hosts.in_frame("allow-scripts"), tolerate="Download is disallowed")
    page, frame, downloads = user.page, user.page.frame_locator("iframe"), []
    page.on("download", lambda download: downloads.append(download))
    page.goto(f"{user.origin}/course?{BELOW}/lessons.html")
    frame.locator("[data-lesson=mine] a").click()
    wait_for_engine(frame)
    expect(frame.locator("#count-step")).to_have_text("1")
    frame.locator("#lesson-answer input").fill("1")
    page.keyboard.press("Enter")
    expect(frame.locator("#count-step")).to_have_text("2")
    frame.locator("#open-share").click()
    frame.get_by_role("button", name="JSON").click()
    expect(frame.locator("#share-dialog .message")).to_have_text(
        re.compile("^Asked .* blocks downloads.* new tab")
    )
    assert downloads == []


def test_one_file_is_downloaded_and_has_lessons_and_exercises_without_a_network(
    visitor, tmp_path, monkeypatch
):
    downloader = visitor(hosts.large_pages_as_downloads)
    downloader.page.set_content(f'<a href="{downloader.origin}/playground.html">Playground</a>')
    downloader.download(downloader.page.get_by_role("link")).save_as(file := tmp_path / "week 1 (2).html")

    user = visitor(origin=file.as_uri().partition("%")[0])
    page = user.page
    user.context.set_offline(True)
    page.goto(file.as_uri())
    page.locator("#plane .point").first.wait_for()
    user.add_points(1, [(0.5, 0.5)])
    user.press(page.get_by_role("link", name="Lessons"))
    user.press(page.get_by_role("link", name="OR </script><!--<script>"))
    wait_for_engine(page)
    monkeypatch.setitem(SOLUTIONS, ("mine", 3), [("weight", "Threshold", 0.5)])
    Student(user).walk()

    user.press(page.get_by_role("link", name="All lessons"))
    test_practice.go_to_practice(user)
    user.press(page.get_by_role("link", name="The perceptron, step by step"))
    key = test_practice.exercise_on_screen(user, "perceptron_table").key
    for name, slip in ("1.activation", 0), ("1.output", 7):
        test_practice.cell(user, name).fill(f"{float(key[name]) + slip:g}")
        page.keyboard.press("Enter")
    expect(test_practice.marked(user, "right")).to_have_attribute("name", "1.activation")
    expect(test_practice.marked(user, "wrong")).to_have_attribute("name", "1.output")
    test_practice.show(user, "Watch")
    expect(page.locator(".watched td").first).to_have_text("1")
    user.press(page.get_by_role("link", name="Playground", exact=True))
    expect(page.locator("#point-count")).to_have_text("21")


def test_with_scripts_as_text_homework_is_set_and_marked_and_nothing_is_uploaded(visitor):
    user = visitor(hosts.scripts_as_text, tolerate="MIME type")
    user.page.goto(f"{user.origin}{BELOW}/lessons.html")
    methods = set()
    user.context.on("request", lambda request: methods.add(request.method))
    test_homework.set_and_mark(user)
    assert methods == {"GET"}


def missing(name):
    return lambda request, _: hosts.Reply(404, {}) if f"/files/{name}" in request.file else None


def test_in_moodles_frame_it_is_the_whole_playground_and_keeps_work(visitor):
    user = visitor(hosts.moodle, missing("python"), missing("stdlib"), tolerate="404")
    page, frame = user.page, user.page.frame_locator("iframe")
    page.goto(f"{user.origin}/mod/resource/view.php?{BELOW}/index.html")
    expect(frame.get_by_role("link", name="Lessons")).to_be_visible()
    expect(frame.locator("#open-full")).to_be_hidden()
    frame.locator("#preset").select_option("xor")
    expect(frame.locator("#point-count")).to_have_text("4")
    page.reload()
    expect(frame.locator("#point-count")).to_have_text("4")


@pytest.mark.parametrize(
    ("traits", "path", "words"),
    [
        ([hosts.policy("default-src 'self'")], BELOW, "policy forbids WebAssembly.* one file"),
        ([hosts.policy("default-src 'none'")], BELOW, "scripts have not run.* one file"),
        ([hosts.policy("default-src 'self'")], "/playground.html", "blocks them. Save this file"),
        ([hosts.in_frame("")], f"/course?{BELOW}", "scripts have not run.* new tab"),
        ([missing("")], BELOW, "is missing.* whole folder"),
        ([hosts.login(lambda request: "/files/" not in request.file)], BELOW, "login.* Log in again"),
        (
            [hosts.in_frame("allow-scripts"), hosts.login(lambda request: "/files/" not in request.file)],
            f"/course?{BELOW}",
            "do not arrive in the frame.* new tab",
        ),
        (
            [lambda _, reply: setattr(reply, "body", reply.body[:3_000_000])],
            "/playground.html",
            "not complete",
        ),
    ],
    ids=[
        "no wasm",
        "no scripts",
        "no inline",
        "dead frame",
        "no files",
        "logged out",
        "no cookie",
        "cut off",
    ],
)
def test_where_it_cannot_work_it_names_cause_and_remedy(visitor, traits, path, words):
    user = visitor(*traits)
    user.page.goto(user.origin + path + "/" * path.endswith(BELOW))
    place = user.page.frame_locator("iframe") if "?" in path else user.page
    expect(place.locator("#engine-failure")).to_have_text(re.compile(words), use_inner_text=True)
    expect(place.locator("#engine-failure")).to_be_in_viewport()
    user.faults.clear()
    user.page.close()


def test_the_first_points_need_no_other_file_and_a_ban_on_inline_styles_leaves_the_page_whole(visitor):
    page = (user := visitor(missing(""), tolerate="404")).page
    page.goto(f"{user.origin}{BELOW}/")
    expect(page.locator("#first-points .marker").last).to_be_in_viewport()
    page = (user := visitor(hosts.policy("default-src 'self'"), tolerate=BLOCKED)).page
    page.goto(f"{user.origin}{BELOW}/")
    expect(page.locator("#arithmetic > *").first).to_be_in_viewport()
    expect(page.locator("body")).to_have_css("display", "grid")


def test_a_policy_that_allows_only_its_own_files_gets_a_worker_from_a_file_and_can_embed(visitor):
    policy = hosts.policy("default-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'")
    user = visitor(policy, missing("python"), missing("stdlib"), tolerate=f"{BLOCKED}|404")
    user.page.goto(f"{user.origin}{BELOW}/?embed&hide=verdict")
    # It asks for Python only once a place has been found for it.
    expect(user.page.locator("#engine-failure")).to_contain_text("is missing")
    assert ["/files/worker-" in worker.url for worker in user.page.workers] == [True]
    expect(user.page.locator("[data-panel=verdict]")).to_be_hidden()
    expect(user.page.locator("#open-full")).to_be_visible()


@pytest.mark.thorough
def test_presets_play_until_a_login_lets_the_engine_in_and_then_it_works_offline(visitor, top, tmp_path):
    site = shutil.copytree(top / FOLDER, tmp_path / "site")
    login = hosts.login(lambda request: "/packages-" not in request.file)
    with hosts.serve_files(site, login) as origin:
        user = visitor(origin=origin, tolerate="Unexpected token|422")
        page = user.page
        page.goto(origin)
        expect(page.locator("#engine-failure")).to_contain_text("Log in again")
        play_without_engine(user)
        user.context.request.get(f"{origin}/login")
        user.press("Try again")
        expect(page.locator("#readout #engine-words")).to_be_in_viewport()
        wait_for_engine(page)
        user.expect_step(3)
        expect(page.locator("#arithmetic")).to_be_visible()
        user.press("Exit")

        with user.sharing():
            link_file = user.download("Download link file").path().read_text("utf-8")
        assert f'url={user.address()}"' in link_file
        before = test_kept_work.upload_large(user, tmp_path)
        take_over_with_a_new_build(user, site)
    page.reload()
    user.settle()
    assert page.title().startswith("New ")
    assert user.exported() == before


def play_without_engine(user):
    page = user.page
    user.settle = lambda: Playground.settle(user)
    user.run_to_end()
    for preset in ("xor", "three_blobs", "line"):
        user.choose_preset(preset)
        user.press("Play")
        user.wait_for("document.querySelector('#count-step').textContent >= 2")
    user.choose_preset("blobs")
    user.press("Step")
    user.add_points(1, [(0.5, 0.5)])
    expect(page.locator("#point-count")).to_have_text("21")
    expect(page.locator("#arithmetic")).to_be_hidden()
    page.keyboard.press("f")
    for key in ("PageDown", "PageDown", "PageDown", "PageUp"):
        page.keyboard.press(key)
    expect(page.locator("#present-next")).to_have_text("Loading… (+1)")
    del user.settle


def take_over_with_a_new_build(user, site):
    page, index, worker = user.page, site / "index.html", site / "offline.js"
    user.wait_for("navigator.serviceWorker.controller")
    index.write_text(index.read_text("utf-8").replace("<title>", "<title>New "), "utf-8")
    worker.write_text(worker.read_text().replace('"version": "', '"version": "new'))
    page.evaluate(
        "navigator.serviceWorker.addEventListener('controllerchange', () => (self.replaced = true))"
    )
    page.evaluate("void navigator.serviceWorker.ready.then((worker) => worker.update())")
    user.wait_for("self.replaced")
    caches = page.evaluate("caches.keys().then((names) => names.map((name) => name.split(' ').at(-1)))")
    assert [name[:3] == "new" for name in caches] == [False, True]
