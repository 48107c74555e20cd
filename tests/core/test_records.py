"""Records and frames that are made together are those that are made one by one."""

import pytest

from perceptron_playground import Run, load_preset
from perceptron_playground.learning.accelerator import engine_for
from perceptron_playground.learning.plain import PlainEngine
from perceptron_playground.learning.trainer import Trainer


@pytest.mark.parametrize(
    ("preset", "settings"),
    [
        ("xor", {"learning_rate": 0.1, "tie": "mistake"}),
        ("three_blobs", {"batch_size": 7, "decay": {"factor": 0.5, "every": 1}}),
        ("overlapping", {"model": "sigmoid", "order": "shuffled", "momentum": 0.5}),
        ("iris", {"model": "softmax", "batch_size": 16, "optimizer": "adam"}),
        ("line", {"model": "linear", "learning_rate": 1e60, "reduction": "sum", "batch_size": 3}),
    ],
)
def test_stacked_records(preset, settings):
    run = Run(load_preset(preset), **settings)
    together = run.steps(1, 40, detail=True)
    singly = [run.steps(record["step"], 1, detail=True)[0] for record in together]
    assert len(together) > 2
    assert repr([sorted(record.items()) for record in together]) == repr([sorted(r.items()) for r in singly])


@pytest.mark.parametrize(
    ("preset", "settings"),
    [
        ("spiral", {"recipe": "deep", "test_fraction": 0.2, "l2": 0.01}),
        ("xor", {"model": "sigmoid", "hidden": [2], "init": "zeros"}),
        ("moons", {"model": "tanh", "hidden": [3], "target_values": [0, 0.9]}),
        ("iris", {"model": "softmax", "hidden": [5], "hidden_activation": "relu", "learning_rate": 0.01}),
        ("bumps", {"recipe": "network_regression", "standardize_target": True}),
    ],
)
def test_a_networks_frames_are_judged_as_one_frame_is(preset, settings):
    run = Run(load_preset(preset), **settings)
    for frame in run.frames(0, 6, 50):
        alone = run.seek(frame["state"]["step"]).frame()
        assert frame | {"state": None} == alone | {"state": None}
        assert frame["state"]["misclassified"] == alone["state"]["misclassified"]
        for name in ("loss", "objective"):
            assert frame["state"][name] == pytest.approx(alone["state"][name], rel=1e-12)


@pytest.mark.parametrize("engine", [engine_for, PlainEngine])
@pytest.mark.parametrize("pairs", [False, True])
@pytest.mark.parametrize(
    "settings", [{}, {"model": "tanh", "hidden": [2], "stop": "loss", "tolerance": 0.05}]
)
def test_a_visit_gives_the_states_that_seeking_gives_and_ends_at_the_stop(engine, pairs, settings):
    problem = Run(load_preset("blobs"), order="shuffled", **settings).problem
    visitor, seeker = Trainer(problem, engine=engine), Trainer(problem, engine=engine)
    seeker.advance()
    stop, visitor.slice_steps = seeker.state.step, 32
    steps = [1, 2, 4, 5, 20, 21, stop - 1, stop, stop + 1, stop + 2]
    wanted = [step - back for step in steps[:-2] for back in ([1, 0] if pairs else [0])]
    for _ in "without checkpoints", "with them":
        seen = [own.to_bytes() for states in visitor.visit(steps, 7_000_000, pairs) for own in states.each]
        assert seen == [seeker.seek(step) and seeker.state.to_bytes() for step in wanted]
