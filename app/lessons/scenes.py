"""A step's set-up, completed from the one before it, checked and made into a real run."""

from dataclasses import dataclass
from typing import Any

from pydantic.alias_generators import to_camel

from app.api.schemas import dataset_content
from app.lessons.errors import LessonError, within
from app.lessons.expressions import Names, evaluate
from app.lessons.facts import run_facts, weight_facts
from app.lessons.format import Data, Focus, Rule, Setup
from app.lessons.goals import view_facts
from perceptron_playground.conventions import ConventionId
from perceptron_playground.data.presets import generate, select_inputs
from perceptron_playground.dataset import Dataset, make_dataset, select_classes
from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.recipes import RECIPES
from perceptron_playground.learning.settings import RunSettings
from perceptron_playground.learning.trainer import ENDLESS, GoOn, Trainer
from perceptron_playground.limits import Limits

_RECIPES = {recipe["id"]: recipe for recipe in RECIPES}
# What the Compare view's second run takes over from the first, unless it has its own.
_START = ("initial_weights", "initial_bias", "initial_hidden")
_SHARED = ("features", "standardize", "test_fraction", "seed", "init")
_NETWORK_TABS, _ONE_LAYER_TABS = ("network", "hidden"), ("lifted", "weights", "unit", "hand")
_VIEW_FIELDS = {"tab", "convention", "leading_one", "unit", "separator", "theorem", "firing"}


@dataclass(frozen=True, eq=False)
class Scene:
    """`page` is what the browser needs to show it, and `names` what expressions can ask of it."""

    setup: Setup
    dataset: Dataset
    page: dict[str, Any]
    names: Names


def carried_over(setup: Setup, before: Setup | None, keep_view: bool) -> Setup:
    """New data start from the default rule and a new recipe from its own settings; the rest is kept."""
    if before is None or setup.data:
        return setup
    kept = ["data"] if setup.recipe else ["data", "recipe", "settings"]
    kept += [*_VIEW_FIELDS, "axes", "hand", "focus", "compare"] if keep_view else []
    missing = {name: getattr(before, name) for name in kept if name not in setup.model_fields_set}
    return setup.model_copy(update=missing)


def build_scene(setup: Setup, convention: ConventionId, limits: Limits, go_on: GoOn) -> Scene:
    """`convention` is the lesson's, which a set-up may overrule."""
    dataset = dataset_of(setup.data, limits)
    assert setup.data
    rule, problem = _run(setup, dataset, limits, {})
    shown: dict[str, Any] = setup.model_dump(include=_VIEW_FIELDS) | {
        "convention": setup.convention or convention
    }
    if setup.unit >= problem.units:
        raise LessonError(f"The run has {problem.units} output unit(s). Count them from 0.", ("unit",))
    if setup.tab in (_ONE_LAYER_TABS if problem.hidden else _NETWORK_TABS):
        need = "a run with no hidden layer" if problem.hidden else "hidden layers, such as recipe: network"
        raise LessonError(f"The {setup.tab} view needs {need}.", ("tab",))
    shown["theorem"] |= setup.separator  # the line's switch stands under the theorem's fold
    view: dict[str, Any] = {to_camel(name): value for name, value in shown.items()} | {"tabs": {}}
    if setup.axes:
        if max(setup.axes) >= len(dataset.input_names) or setup.axes[0] == setup.axes[1]:
            raise LessonError("Give two different inputs, counted from 0.", ("axes",))
        view["axes"] = setup.axes
    step = ENDLESS if setup.step == "end" else setup.step
    names = {**run_facts(Trainer(problem, go_on=go_on), step), "view": view_facts(shown)}
    with within("step"):
        reached = evaluate("now.step", names)
        if setup.step not in (reached, "end"):
            raise LessonError(f"The run stops at step {reached}. Give an earlier step, or end.")
    if setup.hand:
        weights, bias = [setup.hand.w], [setup.hand.bias or 0.0 - (setup.hand.threshold or 0.0)]
        view["tabs"]["hand"] = {"weights": weights, "bias": bias}
        if problem.units > 1 or problem.hidden or len(setup.hand.w) != problem.width:
            message = f"Give {problem.width} weight(s), one a feature, in a run that has only one unit."
            raise LessonError(message, ("hand", "w"))
        names["hand"] = weight_facts(problem, [problem.join(weights, bias)])
    if setup.focus:
        with within("focus"):
            _check_focus(setup.focus, problem)
        view["tabs"]["network"] = setup.focus.model_dump()
    if setup.compare:
        with within("compare"):
            choice, other = _run(setup.compare, dataset, limits, rule["settings"])
        # In the view, the second run would take over whatever the first sets and it does not.
        defaults = {
            name: getattr(other.settings, name) for name in rule["settings"].keys() - choice["settings"]
        }
        view["tabs"]["compare"] = {**choice, "settings": defaults | choice["settings"]}
        names["other"] = run_facts(Trainer(other, go_on=go_on), step)
    source = (
        {"origin": setup.data.model_dump(exclude_unset=True)}
        if setup.data.preset
        else {"points": dataset_content(dataset, None)}
    )
    page = {**source, **rule, "step": reached, "play": setup.play, "view": view}
    return Scene(setup, dataset, page, names)


def _check_focus(focus: Focus, problem: Problem) -> None:
    units, columns = problem.shapes[focus.layer] if focus.layer < len(problem.shapes) else (0, 0)
    if focus.unit >= units or (isinstance(focus.weight, int) and focus.weight >= columns - 1):
        sizes = ", ".join(str(size) for size, _ in problem.shapes)
        raise LessonError(f"There is no such unit or weight. The layers have {sizes} units. Count from 0.")


def dataset_of(data: Data | None, limits: Limits) -> Dataset:
    if data is None:
        raise LessonError("The first step needs a setup with data, such as data: {preset: blobs}.")
    with within("data"):
        if data.preset is None:
            given = data.model_dump(include={"inputs", "targets", "task", "classes", "input_names", "name"})
            return make_dataset(**given, limits=limits)
        dataset = generate(data.preset, rows=data.rows, noise=data.noise, seed=data.seed, limits=limits)
        if data.input_columns:
            dataset = select_inputs(dataset, data.input_columns)
        return select_classes(dataset, data.classes, data.positive)


def _run(
    rule: Rule, dataset: Dataset, limits: Limits, beside: dict[str, Any]
) -> tuple[dict[str, Any], Problem]:
    name = rule.recipe or ("regression" if dataset.task == "regression" else "perceptron")
    fitting = [id for id, recipe in _RECIPES.items() if recipe["task"] == dataset.task]
    if name not in fitting:
        raise LessonError(f"For these data, choose one of {', '.join(fitting)}.", ("recipe",))
    changes = rule.settings.model_dump(exclude_unset=True) if rule.settings else {}
    if "test_dataset_id" in changes:
        raise LessonError(
            "A lesson has no stored datasets. Use test_fraction.", ("settings", "test_dataset_id")
        )
    shared = _SHARED if changes.keys() & {"init", *_START} else _SHARED + _START
    merged = {key: beside.get(key) for key in shared} | _RECIPES[name]["settings"] | changes
    settings = {key: value for key, value in merged.items() if value is not None}
    with within("settings"):
        return {"recipe": name, "settings": settings}, Problem(dataset, RunSettings(**settings), limits)
