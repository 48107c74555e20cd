"""The settings of a run, their defaults, and which model takes which."""

from typing import Annotated, Any, Literal

import numpy as np
from pydantic import AllowInfNan, BaseModel, ConfigDict, Field, Strict, WrapValidator

from perceptron_playground.dataset import Task
from perceptron_playground.errors import InvalidInputError

Model = Literal["perceptron", "sigmoid", "tanh", "linear"]
Tie = Literal["half", "mistake", "positive", "negative"]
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

PERCEPTRON_STOPS = ("no_update", "all_correct")
SMOOTH_STOPS = ("weight_change", "gradient", "loss", "never")


class StrictModel(BaseModel):
    """Refuses unknown fields, and takes each field's description from its docstring."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Decay(StrictModel):
    every: Epochs
    """Epochs in a round. The stop is tested only at the end of a round."""
    factor: Annotated[Number, Field(gt=0, le=1)]
    """What the rate is multiplied by after each round."""


def _unset(value: object) -> bool:
    return value is None


class RunSettings(StrictModel):
    """Null, or leaving a setting out, asks for the model's default."""

    model: Model | None = None
    """`perceptron` by default; `linear` for a regression."""
    learning_rate: Annotated[Number, Field(gt=0)] | None = None
    """0.1 for the perceptron, else 0.01."""
    order: Literal["cyclic", "shuffled", "random"] | Annotated[list[RowNumber], Field(fail_fast=True)] = (
        "cyclic"
    )
    """A name, or a permutation of the row numbers to use in every epoch."""
    batch_size: Annotated[int, Strict(), Field(ge=1)] | Literal["all"] = 1
    reduction: Literal["mean", "sum"] = "mean"
    bias_update: Literal["learned", "fixed", "radius"] = "learned"
    """`radius` is for the perceptron only."""
    init: Literal["zeros", "random"] = "zeros"
    """`random` draws hundredths between −0.5 and 0.5."""
    initial_weights: Matrix | None = None
    """[unit][feature]; overrides `init`."""
    initial_bias: Vector | None = None
    """[unit]; overrides `init`."""
    max_epochs: Epochs = 1000
    stop: Stop | None = None
    """Perceptron: `no_update` or `all_correct`. Others: `weight_change`, `gradient`, `loss` or `never`."""
    decay: Decay | None = None
    features: (
        Annotated[list[Annotated[str, Field(max_length=40)]], Field(min_length=1, fail_fast=True)] | None
    ) = None
    """Terms by position, such as `x1`, `x1^2`, `x1*x2` and `sin(x1)`. All inputs by default."""
    standardize: Annotated[bool, Strict()] = False
    test_fraction: Annotated[Number, Field(ge=0, lt=1)] = 0
    seed: Seed = 0
    tie: Tie | None = Field(None, exclude_if=_unset)
    """Perceptron only: the output at an activation of exactly 0. `half` by default."""
    pocket: Annotated[bool, Strict()] | None = Field(None, exclude_if=_unset)
    """Perceptron only: keep the weights with the fewest mistakes so far."""
    loss: Literal["squared", "cross_entropy"] | None = Field(None, exclude_if=_unset)
    """Not for the perceptron. `cross_entropy` is for the sigmoid only."""
    tolerance: Annotated[Number, Field(ge=0)] | None = Field(None, exclude_if=_unset)
    """Not for the perceptron: the threshold of the stop. 1e-6 by default."""

    def filled(self, task: Task, inputs: int) -> "RunSettings":
        """These settings with every default in place. Refuses what the model does not take."""
        model = self.model or ("linear" if task == "regression" else "perceptron")
        if task == "regression" and model != "linear":
            raise InvalidInputError("model", "A regression needs the linear unit. Set model to linear.")
        self._refuse_foreign(model)
        defaults: dict[str, Any] = {"model": model, "features": [f"x{k + 1}" for k in range(inputs)]}
        if model == "perceptron":
            defaults |= {"learning_rate": 0.1, "stop": "no_update", "tie": "half", "pocket": False}
        else:
            defaults |= {"learning_rate": 0.01, "stop": "weight_change", "loss": "squared", "tolerance": 1e-6}
        given = {
            name: value for name in RunSettings.model_fields if (value := getattr(self, name)) is not None
        }
        return RunSettings.model_construct(**(defaults | given))

    def _refuse_foreign(self, model: Model) -> None:
        perceptron = model == "perceptron"
        for name in ("loss", "tolerance") if perceptron else ("tie", "pocket"):
            if getattr(self, name) is not None:
                raise InvalidInputError(name, f"The {model} model has no such setting. Leave it out.")
        stops = PERCEPTRON_STOPS if perceptron else SMOOTH_STOPS
        if self.stop is not None and self.stop not in stops:
            raise InvalidInputError("stop", f"For the {model} model, choose one of {', '.join(stops)}.")
        if self.bias_update == "radius" and not perceptron:
            raise InvalidInputError("bias_update", "radius is for the perceptron only. Use learned or fixed.")
        if self.loss == "cross_entropy" and model != "sigmoid":
            raise InvalidInputError("loss", "cross_entropy is for the sigmoid only. Use squared.")
