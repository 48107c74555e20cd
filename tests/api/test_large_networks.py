"""A reply is bounded by its size, however large the network."""

import json
import sys
from pathlib import Path

import numpy as np
import pytest

from perceptron_playground import Run
from perceptron_playground.common import json_pieces
from perceptron_playground.schemas import RunSettings
from tests.support.client import XOR, Api, ok, refused
from tests.support.servers import ServerProcess


def test_a_large_layer_comes_in_summary_and_then_in_parts(api):
    settings = {"model": "sigmoid", "hidden": [800, 700], "momentum": 0.5}
    path, twin = f"/runs/{api.run(XOR, **settings)['id']}", Run(XOR["inputs"], XOR["targets"], **settings)
    (record,), whole = ok(api.post(f"{path}/step"))["steps"], twin.step().steps()[0]
    layer, weights = record["hidden"][1], np.array(whole["hidden"][1]["weights"])
    assert record | {"hidden": []} == whole | {"hidden": []}
    assert layer["weights"] == layer["weights_before"] == layer["velocity"] == []
    assert (layer["bias"], layer["deltas"]) == (whole["hidden"][1]["bias"], whole["hidden"][1]["deltas"])
    sizes = {"units": 700, "inputs": 800, "first_unit": 0, "listed_units": 0}
    figures = {"lowest": weights.min(), "highest": weights.max(), "norm": np.linalg.norm(weights)}
    assert layer["summary"] == pytest.approx(sizes | figures)

    found = []
    while len(found) < 700:
        part = ok(api.get(f"{path}/weights", params={"layer": 1, "unit": len(found)}))["hidden"][1]
        assert 0 < len(part["weights"]) == part["summary"]["listed_units"] < 700
        found += part["weights"]
    assert found == weights.tolist()
    (last,) = ok(api.get(f"{path}/steps?count=1&layer=1&unit=699"))["steps"]
    assert last["hidden"][1]["velocity"] == whole["hidden"][1]["velocity"][699:]
    (plane,) = ok(api.get(f"{path}/hyperplanes?layer=1&unit=699"))["hidden"][1]["hyperplanes"]
    assert plane["normal"] == found[699]
    assert "0 to 699" in refused(api.get(f"{path}/weights?layer=1&unit=700"))
    assert "0 to 2" in refused(api.get(f"{path}/weights?layer=3"))


def test_a_step_or_a_state_that_would_hold_up_the_server_is_refused(api):
    spiral = ok(api.post("/datasets/generate", json={"preset": "spiral", "rows": 2000}), 201)
    network = {"dataset_id": spiral["id"], "model": "sigmoid", "hidden": [1700, 1700]}
    assert "at most 6" in refused(api.post("/runs", json=network | {"batch_size": "all"}))
    assert "4 numbers for each weight" in refused(api.post("/runs", json=network | {"optimizer": "adam"}))


def test_the_pieces_of_json_make_the_whole(monkeypatch):
    table = np.arange(24.0).reshape(4, 6)
    layers = [{"weights": []}, {"weights": table.tolist(), "name": '"]'}]
    settings = RunSettings(initial_weights=table.tolist())
    content = {"hidden": layers, "inputs": table, "settings": settings, "loss": [np.inf, None] * 9}
    content["rows"] = [np.zeros(1), *table]
    whole = json.loads(json_pieces.encode(content))
    for size in (1, 5, 13):
        monkeypatch.setattr(json_pieces, "PIECE_VALUES", size)
        pieces = list(json_pieces.json_pieces(content))
        assert json.loads(b"".join(pieces)) == whole
        assert max(piece.count(b",") for piece in pieces) <= size


@pytest.mark.skipif(sys.platform != "linux", reason="caps another process's memory")
def test_the_largest_network_under_a_cap_on_memory(tmp_path):
    import resource

    variables = {"OPENBLAS_NUM_THREADS": "1"}
    with ServerProcess(tmp_path, variables=variables) as server, Api(server.url) as api:
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        used = 1024 * int(status.partition("VmData:")[2].split()[0])
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (used + 1_500_000_000,) * 2)
        path = f"/runs/{api.run(XOR, model='sigmoid', hidden=[840] * 8)['id']}"
        for route, body in (
            ("step", {}),
            ("working?layer=3&weight=0", None),
            ("evaluate", {"weights": [[1] * 840], "bias": [0]}),
            ("trials", {"seeds": 1, "seconds": 0.01}),
        ):
            reply = api.request("GET" if body is None else "POST", f"{path}/{route}", json=body)
            assert ok(reply)
            assert len(reply.content) < 2_000_000, route
        assert "as json" in refused(api.get(f"{path}/export"))
