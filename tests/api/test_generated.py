"""Schemathesis over every route, on things that exist. FUZZ_EXAMPLES=800 makes it a long search."""

import os
from collections import Counter

import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.support.client import ok

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "12"))
CHECKS = [checks.status_code_conformance, checks.content_type_conformance, checks.response_schema_conformance]
EXTREME = {"inputs": [[1e308, 5e-324], [-1e308, 0], [0, 1e-300]], "targets": ["=1+1", "<b>", "<b>"]}
READINGS = ["steps?detail=true&count=5", "history", "patterns", "separability", "export", "export?format=csv"]
RUNS = [
    ("and", {}),
    ("xor", {"bias_update": "radius", "pocket": True, "order": "shuffled"}),
    ("three_blobs", {"model": "sigmoid", "batch_size": 4, "standardize": True, "test_fraction": 0.2}),
    ("moons", {"model": "softmax", "hidden": [3, 2], "hidden_activation": "relu", "momentum": 0.5}),
    ("line", {"learning_rate": 1e6}),
    (EXTREME, {"init": "random"}),
]


def test_no_request_breaks_the_server_or_the_schema(start_api):
    statuses = Counter()
    with start_api(time_budget=0.5, max_rows=8000) as api:
        schema = schemathesis.openapi.from_dict(ok(api.get(f"{api.origin}/openapi.json")))
        for operation in schema.get_all_operations():
            statuses += search(api, operation.ok())
    print(f"{statuses.total()} requests: {dict(sorted(statuses.items()))}")
    assert statuses[200] + statuses[201] > statuses.total() / 10, "too few requests got past validation"


def search(api, operation):
    statuses, things = Counter(), [make(api, *run) for run in RUNS]
    cases = st.one_of([operation.as_strategy(mode) for mode in schemathesis.GenerationMode])

    @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck))
    @given(cases, st.sampled_from(things))
    def attempt(case, ids):
        for part in (case.path_parameters, case.body):
            if isinstance(part, dict):
                part.update({name: ids[name] for name in ids.keys() & part.keys()})
        response = case.call(base_url=api.origin)
        statuses[response.status_code] += 1
        # A 503 is the answer to a replay that outlasts its budget.
        case.validate_response(
            response, CHECKS + ([not_a_server_error] if response.status_code != 503 else [])
        )
        if response.status_code == 201 and "state" in (created := response.json()):
            statuses.update(use(api, created))

    attempt()
    return statuses


def use(api, run):
    """Settings that were accepted must also train and be read."""
    api.step(run, count=3, unit="epoch")
    for reading in READINGS:
        response = api.get(f"/runs/{run['id']}/{reading}")
        assert response.status_code in (200, 422, 503), (reading, run["settings"])
        yield response.status_code


def make(api, data, options):
    run = api.run(data, **{"max_epochs": 50, **options})
    api.step(run, count=3)
    return {
        "dataset_id": run["dataset_id"],
        "run_id": run["id"],
        "share_id": api.share(run)["id"],
        "preset": "moons",
    }
