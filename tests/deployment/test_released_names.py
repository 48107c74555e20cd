"""Programs written against the Python names of release 1.0."""

from importlib import import_module

import pytest

NAMES = {
    "app.check.comparison": "QUIET_EPOCHS Printing Comparison unlimited compare",
    "app.check.diagnosis": "ROUNDING Detective",
    "app.check.fields": "Vector refusal Field read_fields",
    "app.check.labels": "Role COUNTERS Label read_label",
    "app.check.parser": "MAX_TEXT Shape trace_from_lists parse_trace",
    "app.check.precision": "Printed tolerances",
    "app.check.replay": "Sum OutOfTimeError FLOAT_SUMS Program Replay",
    "app.check.slips": "Cause Slip tie_slips rule_slips rate_slips",
    "app.check.trace": "Layout After MAX_ENTRIES MAX_NUMBERS Trace arranged negated",
    "app.check.verdict": "LONGEST_LOOK_AHEAD UnitWeights Verdict check_trace",
    "app.check.wording": "FINAL_RESULT agreement difference misreading no_replay",
    "app.cli": "SHUTDOWN_SECONDS main serve prune",
    "app.core.dataset": "Label Task Dataset make_dataset as_matrix select_classes",
    "app.core.problem": "POCKET_EACH_UPDATE_ROWS Problem",
    "app.core.settings": "Model Tie Stop Number Vector Matrix Epochs Seed RowNumber "
    "PERCEPTRON_STOPS SMOOTH_STOPS StrictModel Decay RunSettings",
    "app.core.trainer": "GoOn Unit ENDLESS SLICE_WORK PATTERN_OVERHEAD always Trainer",
    "app.data.tables": "DecimalMark Kind Reading Separator TableOptions is_workbook read_table",
    "app.settings": "Settings",
    "app.store": "Store",
    "app.main": "create_app",
}


@pytest.mark.parametrize("module", NAMES)
def test_a_module_keeps_its_names(module):
    assert [name for name in NAMES[module].split() if not hasattr(import_module(module), name)] == []


def test_a_program_of_that_release_trains():
    from app.core.dataset import make_dataset
    from app.core.problem import Problem
    from app.core.report import report_state
    from app.core.scoring import score
    from app.core.settings import RunSettings
    from app.core.trainer import Trainer

    dataset = make_dataset([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    trainer = Trainer(Problem(dataset, RunSettings(learning_rate=1, tie="mistake")))
    assert trainer.advance()
    state = trainer.state
    assert (state.w.tolist(), state.updates, state.epoch, state.status) == ([[1, 1, -3]], 7, 6, "converged")
    assert report_state(state)["bias"] == [-3]
    assert score(trainer.problem, state.w, state.rate).mistakes == 0


def test_a_module_that_never_existed_is_still_missing():
    with pytest.raises(ModuleNotFoundError):
        import_module("app.core.nothing")
