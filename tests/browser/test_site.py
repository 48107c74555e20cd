"""The static site, built by the command and served from a subfolder by a plain file server."""

import gzip
import json
import re
import shutil
import subprocess
from contextlib import ExitStack

import numpy as np
import pytest
from playwright.sync_api import expect

from app.site.pages import file_of
from tests.api.test_examples import PERCEPTRONS
from tests.api.test_network_examples import EXAMPLES
from tests.browser import test_check_dialog, test_open_dialog, test_playing
from tests.lessons.student import SOLUTIONS, Student
from tests.support.browser import Playground
from tests.support.file_server import serve_files
from tests.support.servers import COMMAND, ROOT

BELOW = "course/week 1"
SHOWN = "[stretch().data.inputs, state.run.info.settings, state.frame.state.step, state.frame.state.updates]"


def wait_for_engine(user):
    expect(user.page.locator("#engine")).to_have_attribute("hidden", "", timeout=180_000)


class Visitor(Playground):
    def open(self, address):
        """Takes an address of the server's form, and waits for the engine."""
        path, rest = re.match(r"([^?#]*)(.*)", address).groups()
        self.page.goto(f"{self.origin}/{file_of(path)}{rest}")
        wait_for_engine(self)
        self.settle()
        return self


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    top, lessons = tmp_path_factory.mktemp("host"), tmp_path_factory.mktemp("lessons")
    example = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/teachers.md").read_text("utf-8"), re.DOTALL)[1]
    (lessons / "1-mine.yaml").write_text(example, "utf-8")
    (lessons / "grades.csv").write_text("private")
    subprocess.run([*COMMAND, "site", top / BELOW, "--lessons", lessons], check=True)
    return top


@pytest.fixture(scope="module")
def site_url(folder):
    with serve_files(folder) as url:
        yield f"{url}/{BELOW.replace(' ', '%20')}"


@pytest.fixture
def visit(browser, site_url):
    """As in the other browser tests, so that their journeys run here too."""
    with ExitStack() as stack:
        users = []

        def open_page(address="/", phone=False, **options):
            users.append(stack.enter_context(Visitor(browser, site_url, phone, **options)))
            return users[-1].open(address)

        yield open_page
        assert [fault for user in users for fault in user.faults] == []


def test_it_is_small_names_its_sources_and_holds_only_lessons(folder):
    files = [file for file in (folder / BELOW).rglob("*") if file.is_file()]
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) < 15_000_000
    notices = (folder / BELOW / "licences.txt").read_text("utf-8")
    assert [
        name for name in ("pyodide", "numpy", "plotly", "fastapi", "scikit-learn") if name not in notices
    ] == []
    assert not any("grades" in file.name for file in files)


def test_points_are_placed_trained_and_rewound(visit):
    test_playing.test_placed_points_converge_under_each_choice_and_rewind(visit, phone=False)


def test_a_file_is_opened(visit, tmp_path):
    test_open_dialog.test_another_target_and_a_column_of_words_are_chosen(visit, tmp_path)


def test_a_teachers_lesson_is_walked(browser, site_url, monkeypatch):
    monkeypatch.setitem(SOLUTIONS, ("mine", 3), [("weight", "Threshold", 0.5)])
    with Playground(browser, site_url) as user:
        user.open("/lessons.html").page.locator("[data-lesson=mine] a").click()
        wait_for_engine(user)
        Student(user).walk()
        assert user.faults == []


def test_the_worked_examples_give_the_servers_digits(visit, api):
    user = visit()

    def post(path, body):
        return user.call("client/api.js", "request", "POST", path, {"body": body})

    for data, settings, *_ in [*PERCEPTRONS.values(), *EXAMPLES.values()]:
        run = post("/runs", {"dataset_id": post("/datasets", data)["id"], **settings})
        while (here := post(f"/runs/{run['id']}/train", {})["state"])["status"] == "running":
            pass
        there = api.train(api.run(data, **settings))
        for name in ("status", "step", "updates", "misclassified"):
            assert here[name] == there[name]
        for ours, theirs in zip([here, *here["hidden"]], [there, *there["hidden"]], strict=True):
            for name in ("weights", "bias"):
                np.testing.assert_allclose(ours[name], theirs[name], rtol=0, atol=1e-11)
    for preset in user.state("(await load('base/boot.js')).boot.presets.map(({id}) => id)"):
        ours = user.call("client/api.js", "request", "GET", f"/presets/{preset}", {"query": {"seed": 0}})
        np.testing.assert_allclose(ours["inputs"], api.get(f"/presets/{preset}").json()["inputs"], atol=1e-12)


def test_views_networks_the_code_check_an_export_and_an_endless_run(visit):
    user = visit("/?preset=and&learning_rate=1", tolerate="422")
    page = user.page
    user.run_to_end()
    test_check_dialog.open_dialog(user)
    expect(test_check_dialog.check(user, test_check_dialog.printed("positive"))).to_contain_text("is right")
    page.keyboard.press("Escape")
    for recipe in ("online", "network"):
        user.choose_recipe(recipe)
        user.press("Step")
        for tab in page.get_by_role("tab").all():
            user.press(tab)
            expect(page.locator(f"#{tab.get_attribute('aria-controls')} > *").first).to_be_attached()
    user.run_to_end()
    user.expect_status("converged")
    user.press(page.locator("#open-share"))
    with page.expect_download() as download:
        user.press(page.get_by_role("button", name=re.compile("^Python")))
    assert "Backpropagation" in download.value.path().read_text("utf-8")
    expect(page.locator("#notice")).to_be_hidden()
    page.keyboard.press("Escape")

    user.choose_recipe("online")
    user.call("play/edits.js", "changeSettings", {"stop": "never", "max_epochs": 10**8})
    user.press("Run to the end")
    user.until("state.frame?.state.step > 0")
    user.press("Pause")
    user.choose_recipe("perceptron")
    user.run_to_end()
    user.expect_status("converged")


def test_a_link_from_one_form_opens_in_the_other(visit, browser, server_url):
    def address_of(user):
        user.press(user.page.locator("#open-share"))
        field = user.page.get_by_label("Address", exact=True)
        expect(field).to_have_value(re.compile("#run="))
        return field.input_value()

    with Playground(browser, server_url) as served:
        served.open("/?preset=moons&recipe=pocket&step=40")
        user = visit("/?embed&hide=verdict#" + address_of(served).partition("#")[2])
        assert user.state(SHOWN) == served.state(SHOWN)
        expect(user.page.locator("[data-panel=verdict]")).to_be_hidden()
        expect(user.page.locator("#open-full")).to_be_visible()
        user.open("/?preset=xor&recipe=network&step=30")
        served.open("/#" + address_of(user).partition("#")[2])
        assert user.state(SHOWN) == served.state(SHOWN)


def test_presets_play_and_clicks_show_before_the_engine_and_its_failure_passes(browser, site_url):
    with Playground(browser, site_url, tolerate="ERR_FAILED") as user:
        page = user.page
        user.context.route("**/packages.bin", lambda route: route.abort())
        user.open("/")
        expect(page.locator("#engine-failure")).to_be_visible()
        user.run_to_end()
        for preset in ("xor", "three_blobs", "line"):
            page.locator("#preset").select_option(preset)
            user.until(f"stretch().data.origin?.preset === '{preset}' && state.frame")
            user.press("Play")
            user.until("state.frame.state.step >= 2")
        page.locator("#preset").select_option("blobs")
        user.until("stretch().data.origin?.preset === 'blobs' && state.frame")
        user.add_points(1, [(0.5, 0.5)])
        expect(page.locator("#point-count")).to_have_text("21")
        user.context.unroute("**/packages.bin")
        user.press("Try again")
        wait_for_engine(user)
        user.until("state.frame && state.run.verdicts")
        assert user.faults == []


def test_it_works_offline_and_a_rebuilt_site_takes_over(browser, folder, tmp_path):
    site = shutil.copytree(folder / BELOW, tmp_path / "site")
    caches = "(await caches.keys()).map((name) => name.split(' ').at(-1))"
    with ExitStack() as host, Visitor(browser, host.enter_context(serve_files(site))) as user:
        user.open("/")
        user.until("navigator.serviceWorker.controller")
        index, worker = site / "index.html", site / "offline.js"
        index.write_text(index.read_text("utf-8").replace("<title>", "<title>New "), "utf-8")
        worker.write_text(worker.read_text().replace('"version": "', '"version": "new'))
        user.state(
            "navigator.serviceWorker.addEventListener('controllerchange', () => (self.replaced = true))"
        )
        user.state("(await navigator.serviceWorker.ready).update()")
        user.until("self.replaced")
        assert [name[:3] == "new" for name in user.state(caches)] == [False, True]

        host.close()
        user.open("/?preset=iris_two&tab=steps")
        assert user.page.title().startswith("New ")
        user.run_to_end()
        user.expect_status("converged")


def test_a_rebuild_replaces_only_its_own_files(folder, tmp_path):
    site = shutil.copytree(folder / BELOW, tmp_path / "site")
    (site / "CNAME").write_text("example.org")
    subprocess.run([*COMMAND, "site", site], check=True)
    assert (site / "CNAME").exists()
    assert not (site / "lessons-mine.html").exists()
    assert len(list((site / "playground").iterdir())) == 1
    listed = json.loads((site / "perceptron-playground-site.json").read_text())
    assert all((site / name).is_file() for name in listed)
