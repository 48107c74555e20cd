"""Frames in a batch are those that the route for one frame gives."""

from tests.support.client import AND, XOR, ok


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
    assert batch == {"frames": singly, "complete": True}


def test_frames_end_at_the_stop(api):
    run = api.run(AND)
    batch = ok(api.get(f"/runs/{run['id']}/frames", params={"stride": 5}))
    assert [frame["state"]["step"] for frame in batch["frames"]] == [*range(0, api.train(run)["step"] + 1, 5)]
    assert batch["complete"]
