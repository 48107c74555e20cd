"""Frames in a batch are those that the route for one frame gives."""

import pytest

from perceptron_playground.learning.accelerator import KernelEngine
from perceptron_playground.learning.plain import PlainEngine
from tests.support.client import AND, ENDLESS, XOR, ok


def test_a_networks_frames_lack_only_what_their_weights_tell(api):
    path = f"/runs/{api.run(XOR, model='sigmoid', hidden=[3, 2], max_epochs=10)['id']}"
    batch = ok(api.get(f"{path}/frames", params={"start": 4, "stride": 12, "count": 9}))
    singly = [ok(api.get(f"{path}/frame", params={"step": step})) for step in (4, 16, 28, 40)]
    for frame in singly:
        for layer in frame["state"]["hidden"]:
            layer["hyperplanes"] = []
        later = frame["state"]["hidden"][1]
        assert [(unit["normal"], -unit["threshold"]) for unit in later["discriminants"]] == list(
            zip(later["weights"], later["bias"], strict=True)
        )
        later["discriminants"] = []
        frame["state"] |= {
            name: pytest.approx(frame["state"][name], rel=1e-12) for name in ("loss", "objective")
        }
    assert batch == {"frames": singly, "complete": True}


def test_digits_round_only_the_hidden_layers_after_the_first(api):
    path = f"/runs/{api.run(XOR, model='sigmoid', hidden=[3, 2], max_epochs=10)['id']}/frames?stride=9"
    expected = ok(api.get(path))
    for frame in expected["frames"]:
        layer = frame["state"]["hidden"][1]
        layer["weights"] = [[float(f"{w:.4g}") for w in row] for row in layer["weights"]]
        layer["bias"] = [float(f"{b:.4g}") for b in layer["bias"]]
    assert ok(api.get(f"{path}&digits=4")) == expected


def test_frames_end_at_the_stop(api):
    run = api.run(AND)
    batch = ok(api.get(f"/runs/{run['id']}/frames", params={"stride": 5}))
    assert [frame["state"]["step"] for frame in batch["frames"]] == [*range(0, api.train(run)["step"] + 1, 5)]
    assert batch["complete"]


def test_playing_on_trains_each_step_once_however_far_apart_the_checkpoints_are(api, monkeypatch):
    run, trained = api.run(XOR, model="sigmoid", hidden=[2], stop="never", **ENDLESS), []
    path, late = f"/runs/{run['id']}", 401_000
    ok(api.get(f"{path}/frames", params={"start": late, "count": 1}))

    def counting(advance):
        def counted(engine, state, *limits):
            before = state.step
            advance(engine, state, *limits)
            trained.append(state.step - before)

        return counted

    for engine, name in (KernelEngine, "advance"), (KernelEngine, "visit"), (PlainEngine, "advance"):
        monkeypatch.setattr(engine, name, counting(getattr(engine, name)))
    for start in (late + 4, late + 44):
        frames = ok(api.get(f"{path}/frames", params={"start": start, "stride": 4, "count": 10}))["frames"]
        ok(api.get(f"{path}/separability", params={"step": start + 8}))
    assert sum(trained) == 80
    twin = api.run(XOR, model="sigmoid", hidden=[2], stop="never", **ENDLESS)
    assert frames[-1]["state"]["weights"] == api.state(twin, step=late + 80)["weights"]
