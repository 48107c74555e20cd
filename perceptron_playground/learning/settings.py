"""The settings of a run, their defaults, and which of them go together."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

import numpy as np
from pydantic import AllowInfNan, BaseModel, ConfigDict, Field, Strict, WrapValidator

from perceptron_playground.dataset import Task
from perceptron_playground.errors import InvalidInputError
from perceptron_playground.learning.models import HIDDEN_OUTPUTS, MODELS, OWN_SETTINGS
from perceptron_playground.learning.models import Model as ModelRow

if TYPE_CHECKING:
    Model = str
    LossName = str
    HiddenActivation = str
else:
    Model = Literal[*MODELS]
    LossName = Literal[*(name for model in MODELS.values() for name in model.losses)]
    HiddenActivation = Literal[*HIDDEN_OUTPUTS]

Tie = Literal["half", "mistake", "positive", "negative", "first"]
Stop = Literal["no_update", "all_correct", "weight_change", "gradient", "loss", "never"]
Number = Annotated[float, Strict(), AllowInfNan(False)]
# fail_fast: a million bad cells must not become a million error messages.
Vector = Annotated[list[Number], Field(fail_fast=True)]
# The table of a large body arrives as an array, already checked.
Matrix = Annotated[
    list[Vector],
    Field(fail_fast=True),
    WrapValidator(lambda value, check: value if isinstance(value, np.ndarray) else check(value)),
]
Epochs = Annotated[int, Strict(), Field(ge=1, le=1_000_000_000)]
Seed = Annotated[int, Strict(), Field(ge=0, lt=2**32)]
RowNumber = Annotated[int, Strict(), Field(ge=0, lt=2**32)]
Permutation = Annotated[list[RowNumber], Field(fail_fast=True)]
Count = Annotated[int, Strict(), Field(ge=1)]
Flag = Annotated[bool, Strict()]
Strength = Annotated[Number, Field(ge=0)]

# Each is checked whenever a run is prepared, which the time budget cannot interrupt.
MAX_ORDERS = 10_000
ARGMAX_TIES = ("first", "mistake")


class StrictModel(BaseModel):
    """Refuses unknown fields, and takes each field's description from its docstring."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Decay(StrictModel):
    every: Epochs
    """Epochs in a round. The stop is tested only at the end of a round."""
    factor: Annotated[Number, Field(gt=0, le=1)]
    """What the rate is multiplied by after each round."""


class Layer(StrictModel):
    weights: Matrix
    """[unit][input]"""
    bias: Vector
    """[unit]"""


def _if_given() -> Any:
    """A setting that is left out of replies while it is unset, so that they suit models that lack it."""
    return Field(None, exclude_if=lambda value: value is None)


class RunSettings(StrictModel):
    """Null, or leaving a setting out, asks for the model's default."""

    model: Model | None = None
    """`perceptron` by default; `linear` for a regression."""
    learning_rate: Annotated[Number, Field(gt=0)] | None = None
    """0.1 for the perceptron, else 0.01."""
    order: (
        Literal["cyclic", "shuffled", "random"]
        | Permutation
        | Annotated[list[Permutation], Field(max_length=MAX_ORDERS, fail_fast=True)]
    ) = "cyclic"
    """A name, a permutation of the row numbers for every epoch, or several that the epochs use in turn."""
    batch_size: Count | Literal["all"] = 1
    reduction: Literal["mean", "sum"] = "mean"
    bias_update: Literal["learned", "fixed", "radius"] = "learned"
    """`radius` is for the perceptron only."""
    init: Literal["zeros", "random", "glorot"] = "zeros"
    """`random` draws hundredths between −0.5 and 0.5. With `hidden`, the default is `glorot`."""
    initial_weights: Matrix | None = None
    """The output layer's, as [unit][input]; overrides `init`."""
    initial_bias: Vector | None = None
    """[unit]; overrides `init`."""
    max_epochs: Epochs = 1000
    stop: Stop | None = None
    """`never`; for the perceptron `no_update` or `all_correct`; else `weight_change`, `gradient`, `loss`."""
    decay: Decay | None = None
    features: (
        Annotated[list[Annotated[str, Field(max_length=40)]], Field(min_length=1, fail_fast=True)] | None
    ) = None
    """Terms by position, such as `x1`, `x1^3`, `x1*x2`, `sin(x1)` and `cos(x1)`. All inputs by default."""
    standardize: Flag = False
    test_fraction: Annotated[Number, Field(ge=0, lt=1)] = 0
    seed: Seed = 0
    test_dataset_id: Annotated[str, Field(max_length=500)] | None = _if_given()
    """A second dataset with the same inputs, to test on in place of `test_fraction`."""
    tie: Tie | None = _if_given()
    """Perceptron only: the output at a = 0, `half` by default. Under `argmax`: `first` or `mistake`."""
    pocket: Flag | None = _if_given()
    """Perceptron only: keep the weights with the fewest mistakes so far."""
    average: Flag | None = _if_given()
    """Perceptron only: also report the mean of the weights after each step."""
    multiclass: Literal["one_vs_rest", "argmax"] | None = _if_given()
    """Online perceptron only. Under `argmax`, the true class's unit and its strongest rival learn."""
    loss: LossName | None = _if_given()
    """Not for the perceptron. `cross_entropy` is for the sigmoid and softmax, `hinge` for the linear unit."""
    tolerance: Strength | None = _if_given()
    """Not for the perceptron: the threshold of the stop. 1e-6 by default."""
    hidden: Annotated[list[Count], Field(fail_fast=True)] | None = _if_given()
    """Not for the perceptron: the sizes of the hidden layers, first layer first."""
    hidden_activation: HiddenActivation | None = _if_given()
    """With `hidden`: `tanh` by default."""
    initial_hidden: Annotated[list[Layer], Field(fail_fast=True)] | None = _if_given()
    """With `hidden`: the start of each hidden layer; overrides `init`."""
    unit_per_class: Flag | None = _if_given()
    """For a smooth classifier: give two classes two units."""
    target_values: Annotated[Vector, Field(min_length=2, max_length=2)] | None = _if_given()
    """For a classifier with the squared loss: the targets [off, on]."""
    l1: Strength | None = _if_given()
    """Not for the perceptron: the strength of the penalty Σ|w|. 0 by default."""
    l2: Strength | None = _if_given()
    """Not for the perceptron: the strength of the penalty ½Σw². 0 by default."""
    momentum: Annotated[Number, Field(ge=0, lt=1)] | None = _if_given()
    """Not for the perceptron: the share of each step that is added to the next. 0 by default."""

    def filled(self, task: Task, inputs: int) -> "RunSettings":
        """These settings with the defaults in place. Refuses a setting that does not apply."""
        given = {
            name: value for name in RunSettings.model_fields if (value := getattr(self, name)) is not None
        }
        for name in ("hidden", "initial_hidden"):
            if given.get(name) == []:
                del given[name]
        model = self.model or next(id for id, entry in MODELS.items() if task in entry.tasks)
        defaults = {
            "model": model,
            "features": [f"x{k + 1}" for k in range(inputs)],
            **MODELS[model].defaults,
        }
        if self.multiclass == "argmax":
            defaults["tie"] = ARGMAX_TIES[0]
        if self.hidden:
            defaults["hidden_activation"] = "tanh"
            given["init"] = self.init if "init" in self.model_fields_set else "glorot"
        _check_model(model, task, given)
        filled = RunSettings.model_construct(**(defaults | given))
        _check_company(filled, task)
        return filled


def _check_model(id: str, task: Task, given: dict[str, Any]) -> None:
    model = MODELS[id]
    if task not in model.tasks:
        message = "A regression needs the linear unit. Set model to linear."
        raise InvalidInputError("model", message, "model_for_task", model=id, task=task)
    for name in given:
        if name in OWN_SETTINGS and name not in model.settings:
            takers = [other for other, entry in MODELS.items() if name in entry.settings]
            message = f"The {id} model has no such setting. Leave it out, or set model to {takers[0]}."
            raise InvalidInputError(name, message, "setting_not_for_model", model=id, models=takers)
    for name, choices in _choices(model).items():
        if name in given and (value := given[name]) not in choices:
            takers = [other for other, entry in MODELS.items() if value in _choices(entry)[name]]
            message = f"{value} is for the {' or '.join(takers)} only. Use {' or '.join(choices)}."
            if name == "stop":
                message = f"For the {id} model, choose one of {', '.join(choices)}."
            values = {"model": id, "value": value, "choices": list(choices), "models": takers}
            raise InvalidInputError(name, message, "choice_not_for_model", **values)


def _choices(model: ModelRow) -> dict[str, tuple[str, ...]]:
    bias_updates = ("learned", "fixed") if model.smooth else ("learned", "fixed", "radius")
    return {"stop": model.stops, "loss": tuple(model.losses), "bias_update": bias_updates}


def _check_company(s: RunSettings, task: Task) -> None:
    """Refuse a setting that needs another setting, or other data."""
    classifies, argmax = task == "classification", s.multiclass == "argmax"
    needs = [
        ("hidden_activation", s.hidden_activation and not s.hidden, "hidden", "hidden layers"),
        ("initial_hidden", s.initial_hidden and not s.hidden, "hidden", "hidden layers"),
        ("unit_per_class", s.unit_per_class is not None and not classifies, "task", "classes"),
        ("target_values", s.target_values and not classifies, "task", "classes"),
        ("target_values", s.target_values and s.loss != "squared", "loss", "the squared loss"),
        ("loss", s.loss == "hinge" and not classifies, "task", "classes"),
        ("multiclass", argmax and s.batch_size != 1, "batch_size", "a batch size of 1"),
        ("tie", s.tie == "first" and not argmax, "multiclass", "the argmax rule"),
        ("tie", argmax and s.tie not in ARGMAX_TIES, "multiclass", "one unit against the rest"),
        ("test_dataset_id", s.test_dataset_id and s.test_fraction, "test_fraction", "a test share of 0"),
    ]
    for name, is_unmet, other, need in needs:
        if is_unmet:
            message = f"This value needs {need}. Leave it out, or change {other}."
            raise InvalidInputError(name, message, "setting_needs", other=other, need=need)
