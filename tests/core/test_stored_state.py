import json

import numpy as np
import pytest

from perceptron_playground.learning.packing import MAGIC
from perceptron_playground.learning.state import State
from perceptron_playground.learning.trail import Trail
from tests.core.runs import AND, SQUARE, problem


def stored(version, **parts):
    head = {
        "version": version,
        "stride": 0,
        "parts": {name: np.size(values) for name, values in parts.items()},
    }
    return MAGIC + json.dumps(head).encode() + b"\n" + np.hstack(list(parts.values())).astype("<f8").tobytes()


PARTS = {"weights": [0.5, 0.25, -1], "weighted_updates": [2.5], "rate": 0.1, "updates": 3, "step": 7}
PARTS |= dict.fromkeys(["outcome", "updates_before_epoch", "pocket_mistakes", "pocket_step"], 0)
OF_RELEASE_1 = [7, 3, 0, 0.1, 0, 0, 0, 2.5, 0.5, 0.25, -1]


@pytest.mark.parametrize("data", [stored(2, **PARTS), np.array(OF_RELEASE_1, "<f8").tobytes()])
def test_parts_are_found_by_name_and_bare_numbers_by_place(data):
    state = State.from_bytes(problem(SQUARE, AND), data)
    assert (state.step, state.updates, state.rate, state.w.tolist()) == (7, 3, 0.1, [[0.5, 0.25, -1]])


def test_a_trail_of_bare_numbers_opens():
    trail = Trail(problem(SQUARE, AND), np.array([2, *OF_RELEASE_1 * 3], "<f8").tobytes())
    assert (trail.stride, trail.last_epoch, trail.bookmark.step) == (2, 2, 7)


def test_a_newer_version_is_not_guessed_at():
    with pytest.raises(ValueError, match="newer release"):
        State.from_bytes(problem(SQUARE, AND), stored(3, **PARTS))
