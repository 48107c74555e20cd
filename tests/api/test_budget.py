"""The time budget and the queue for heavy work."""

import re
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from app.api.budget import Budget, BusyError, Gate
from perceptron_playground.reports import probes
from tests.support.client import AND, ENDLESS, XOR, Api, ok, refused
from tests.support.servers import ServerProcess

INSTANT = 1e-9  # a request then gets its one first slice of work


@pytest.mark.parametrize(
    ("route", "body"), [("train", {}), ("step", {"count": 10**9}), ("seek", {"step": 10**9})]
)
def test_a_move_that_runs_out_of_time_says_how_far_it_came(start_api, route, body):
    with start_api(time_budget=INSTANT) as api:
        run = api.run(XOR, **ENDLESS)
        first, second = (ok(api.post(f"/runs/{run['id']}/{route}", json=body)) for _ in range(2))
        assert (first["complete"], first["state"]["status"]) == (False, "running")
        assert 0 < first["state"]["step"] < second["state"]["step"] == api.state(run)["step"]


def test_a_stream_ends_with_its_budget(start_api):
    with start_api(time_budget=INSTANT) as api:
        run = api.run(XOR, **ENDLESS)
        assert api.post(f"/runs/{run['id']}/train/stream").text.count('"status":"running"') == 1


def test_a_distant_reading_gets_further_each_time_it_is_asked(start_api, api):
    settings, target = {"order": "shuffled", **ENDLESS}, {"step": 1_500_001}
    with start_api(time_budget=INSTANT) as slow:
        run, reached = slow.run(XOR, **settings), []
        while (response := slow.get(f"/runs/{run['id']}", params=target)).status_code == 503:
            assert response.headers["Retry-After"] == "1"
            reached.append(re.search(r"ran out at step ([\d,]+)", response.text)[1])
            assert len(set(reached)) == len(reached)
        assert reached
        assert ok(response)["state"] == api.state(api.run(XOR, **settings), **target)
        assert slow.state(run)["step"] == 0


def test_a_large_body_has_a_budget_too(start_api):
    with start_api(time_budget=INSTANT) as api:
        response = api.post("/datasets", json={"inputs": [[1, 2]] * 50_000, "targets": [0, 1] * 25_000})
        assert response.status_code in (422, 503)
        assert "PLAYGROUND_TIME_BUDGET" in response.text


def test_a_turn_is_waited_for_and_given_back():
    gate = Gate(slots=1, queue=1)
    with Budget(gate, 60) as first:
        first.claim()
        for _ in range(2):  # the second time shows that the place in the queue was given back
            with pytest.raises(BusyError, match="other heavy work"), Budget(gate, 0.01) as second:
                second.claim()
    with Budget(gate, 0.01) as third:
        third.claim()


def test_heavy_work_queues_light_work_passes_and_sigterm_ends_it_cleanly(tmp_path):
    """Three endless runs meet one slot and a queue of one."""
    options = {"heavy_slots": 1, "heavy_queue": 1, "time_budget": 600}
    with ThreadPoolExecutor(3) as pool, ServerProcess(tmp_path, **options) as server, Api(server.url) as api:
        network = {"model": "sigmoid", "hidden": [4], "stop": "never"}
        runs = [api.run("overlapping", **ENDLESS, **settings) for settings in ({}, network, network)]
        training = {pool.submit(api.post, f"/runs/{run['id']}/train"): run for run in runs}
        turned_away = next(as_completed(training))
        assert "PLAYGROUND_HEAVY_QUEUE" in ok(turned_away.result(), 503)["detail"]
        assert turned_away.result().headers["Retry-After"] == "1"
        assert api.state(training.pop(turned_away))["step"] == 0

        assert api.train(api.run(AND))["status"] == "converged"
        assert not any(request.done() for request in training)

        assert server.stop() == 0
        answers = [ok(request.result()) for request in training]
        assert "Traceback" not in server.log
    with Api.serving(database_url=f"sqlite:///{tmp_path}/own.db") as restarted:
        for answer in answers:
            assert restarted.state(answer)["step"] == answer["state"]["step"] > 0


def test_work_that_could_not_be_interrupted_is_refused_at_once(api, monkeypatch):
    orders = {"dataset_id": api.dataset(AND)["id"], "order": [[0, 1, 2, 3]] * 10_001}
    assert "10,000" in refused(api.post("/runs", json=orders))
    monkeypatch.setattr(probes, "MAX_FIT_WORK", 100)  # the real limit needs millions of cells
    fit = api.get(f"/runs/{api.run('plane')['id']}/least-squares")
    assert "40 rows and 2 features would take too long" in refused(fit)
