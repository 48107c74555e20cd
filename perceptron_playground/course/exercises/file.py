"""An exercise written in YAML. Its `setup` is that of a lesson."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from pydantic import ConfigDict

from perceptron_playground.common.limits import Limits
from perceptron_playground.course.lessons.errors import LessonError, within
from perceptron_playground.course.lessons.format import DataSetup, FilePart, Index, RuleSetup, Text
from perceptron_playground.course.lessons.setups import read_data, recipe_and_changes
from perceptron_playground.course.lessons.yaml_file import LessonFault, fault_in, read_yaml
from perceptron_playground.course.scenario import Scenario
from perceptron_playground.learning.settings import Flag
from perceptron_playground.learning.trainer import ENDLESS, GoOn, always
from perceptron_playground.loading import LIMITS
from perceptron_playground.run import Run

MAX_BYTES = 50_000


class ExerciseSetup(RuleSetup):
    data: DataSetup
    step: Index | Literal["end"] = 0


class ExerciseFile(FilePart):
    """Any other field is an option of the kind."""

    model_config = ConfigDict(extra="allow")

    kind: Text
    setup: ExerciseSetup | None = None
    variants: Flag = False


@contextmanager
def opened(
    content: str | bytes, name: str, limits: Limits = LIMITS, go_on: GoOn = always
) -> Iterator[tuple[ExerciseFile, Run | None]]:
    """The file, and the run of its setup. A refusal inside becomes a LessonFault that names the line."""
    if len(content) > MAX_BYTES:
        raise LessonFault(name, None, f"An exercise's file can have {MAX_BYTES:,} bytes. Shorten it.")
    text, tree, file = read_yaml(name, content, ExerciseFile, aliases=False)
    try:
        with within():
            if taken := (file.model_extra or {}).keys() & {"self", "cls", "run", "step"}:
                raise LessonError("There is no such field here. Check its indentation.", (min(taken),))
            yield file, _run_of(file.setup, limits, go_on) if file.setup else None
    except LessonError as error:
        raise fault_in(name, error, tree, text) from None


def _run_of(setup: ExerciseSetup, limits: Limits, go_on: GoOn) -> Run:
    with within("setup"):
        source, dataset = read_data(setup.data, limits)
        recipe, settings = recipe_and_changes(setup, dataset)
        step = ENDLESS if setup.step == "end" else setup.step
        with within("settings"):
            run = Scenario(data=source, recipe=recipe, settings=settings, step=step).run(limits, go_on)
        if not run.complete:
            raise LessonError("There was no time to reach this step. Give an earlier one.", ("step",))
    return run
