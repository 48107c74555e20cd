"""Real data, from the sets that scikit-learn bundles. Its import is slow, so it waits until needed."""

from dataclasses import replace
from functools import cache
from typing import Any

from perceptron_playground.dataset import Dataset, make_dataset, select_classes


def _bundled(name: str, **options: Any) -> Any:
    from sklearn import datasets

    return getattr(datasets, f"load_{name}")(**options)


@cache
def classified(name: str, target_name: str) -> Dataset:
    bunch = _bundled(name)
    classes = bunch.target_names.tolist()
    return make_dataset(
        bunch.data,
        [classes[position] for position in bunch.target],
        input_names=[str(feature).removesuffix(" (cm)") for feature in bunch.feature_names],
        target_name=target_name,
    )


def two_irises() -> Dataset:
    pair = select_classes(classified("iris", "species"), ["setosa", "versicolor"], None)
    return replace(pair, inputs=pair.inputs[:, 2:].copy(), input_names=pair.input_names[2:], notes=())


@cache
def diabetes() -> Dataset:
    bunch = _bundled("diabetes", scaled=False)
    return make_dataset(
        bunch.data[:, [bunch.feature_names.index("bmi")]],
        bunch.target.tolist(),
        task="regression",
        input_names=["body mass index"],
        target_name="progression",
    )
