import pytest

from tests.support.client import AND, ok, refused


def check(api, run, **body):
    return api.post(f"/runs/{run['id']}/check", json=body)


def test_our_own_steps_match_wherever_the_run_stands(api):
    run = api.run("blobs", model="sigmoid", order="random", standardize=True, init="random")
    steps = ok(api.post(f"/runs/{run['id']}/step", json={"count": 30}))["steps"]
    weights = [step["bias"] + step["weights"][0] for step in steps]
    verdict = ok(check(api, run, weights=weights, layout="bias_first", after="step"))
    assert (verdict["first_difference"], verdict["compared"]) == (None, 30)
    weights[17][1] += 1e-6
    verdict = ok(check(api, run, weights=weights, layout="bias_first", after="step"))
    assert (verdict["first_difference"], verdict["cause"]) == (17, "unexplained")
    assert verdict["record"] == steps[17]
    assert ok(api.get(f"/runs/{run['id']}"))["state"]["step"] == 30


def test_the_example_in_the_docs_finds_a_slip(api):
    schemas = api.get(f"{api.origin}/openapi.json").json()["components"]["schemas"]
    verdict = ok(check(api, api.run(AND), **schemas["Check"]["examples"][0]))
    assert (verdict["first_difference"], verdict["line"], verdict["cause"]) == (0, 1, "tie_rule")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({}, "either text"),
        ({"text": "1 2 3", "weights": [[1, 2, 3]]}, "either text"),
        ({"weights": []}, "weights: No weights"),
        ({"weights": [[1, 2, 3], [1, 2]]}, "weights: Entry 1 has 2"),
        ({"text": "1 2 3\n1 2 3 4"}, "text: Line 2"),
        ({"text": "1 2 3", "unit": 1}, "unit: This run has 1"),
        ({"text": "1 2 3", "tolerance": -1}, "tolerance"),
    ],
)
def test_refusals(api, body, message):
    assert message in refused(check(api, api.run(AND), **body))
