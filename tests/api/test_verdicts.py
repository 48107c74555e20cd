import numpy as np
import pytest

from tests.support.client import AND, XOR, ok, refused


def units(api, run, **query):
    return ok(api.get(f"/runs/{run['id']}/separability", params=query))["units"]


def test_a_separable_run_stays_within_its_bound(api):
    run = api.run(AND)
    (unit,) = units(api, run)
    assert (unit["separable"], unit["update_bound"]) == (True, 51)
    assert unit["margin"] == pytest.approx(17**-0.5)
    assert 0 < api.train(run)["weighted_updates"][0] <= 51


def test_xor_gets_a_witness_in_the_same_fields(api):
    (unit,) = units(api, api.run(XOR))
    assert (unit["separable"], unit["margin"]) == (False, None)
    assert unit["witness"] == [{"row": row, "coefficient": pytest.approx(0.5)} for row in range(4)]
    assert unit.keys() == units(api, api.run(AND))[0].keys()


def test_each_class_gets_its_own_verdict(api):
    run = api.run({"inputs": [[0], [1], [2]], "targets": ["a", "b", "c"]})
    assert [unit["separable"] for unit in units(api, run)] == [True, False, True]


def test_a_step_changes_neither_the_answer_nor_the_run(api):
    run = api.run(XOR)
    assert units(api, run, step=10**9) == units(api, run)
    assert ok(api.get(f"/runs/{run['id']}"))["state"]["step"] == 0


def test_refusals(api):
    assert "no classes" in refused(
        api.get(f"/runs/{api.run({**AND, 'task': 'regression'})['id']}/separability")
    )
    assert "step" in refused(api.get(f"/runs/{api.run(AND)['id']}/separability?step=-1"))
    assert api.get("/runs/unknown/separability").status_code == 404


def test_running_out_of_time_is_said_plainly(start_api):
    with start_api(time_budget=1e-9) as api:
        (unit,) = units(api, api.run(AND))
    assert unit["separable"] is None
    assert "time ran out" in unit["explanation"]


def test_large_data_wait_their_turn(api, monkeypatch):
    x = np.random.default_rng(0).normal(size=(5000, 2))
    large, small = api.run({"inputs": x.tolist(), "targets": [n % 100 for n in range(5000)]}), api.run(AND)
    monkeypatch.setattr("app.api.budget.Gate.take_turn", lambda *_: False)
    assert api.get(f"/runs/{large['id']}/separability").status_code == 503
    assert units(api, small)[0]["separable"] is True
