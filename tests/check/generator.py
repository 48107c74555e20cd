"""Seeded programs as students write them, right ones and wrong ones. Nothing here uses the product."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

SQUARE = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
GATES = {"and": [0, 0, 0, 1], "or": [0, 1, 1, 1], "nand": [1, 1, 1, 0], "xor": [0, 1, 1, 0]}
# Each function, and its derivative in terms of its output.
CURVES = {
    "sigmoid": (lambda z: 1 / (1 + np.exp(-z)), lambda y: y * (1 - y)),
    "tanh": (np.tanh, lambda y: 1 - y**2),
    "relu": (lambda z: np.maximum(z, 0), lambda y: 1.0 * (y > 0)),
    "linear": (lambda z: z, np.ones_like),
    "softmax": (
        lambda z: np.exp(z - z.max(1)[:, None]) / np.exp(z - z.max(1)[:, None]).sum(1)[:, None],
        None,
    ),
}
BIAS_FAULTS = ("bias stays", "bias backwards", "bias has no rate", "bias left out", "bias twice")
PERCEPTRON_FAULTS = (*BIAS_FAULTS, "uphill", "no input", "label", "mixed labels")
# The checker has no name for "squared input", "bias a third", and the last three of the hidden faults.
UNIT_FAULTS = (
    *BIAS_FAULTS,
    "uphill",
    "no input",
    "bias replaced",
    "squared input",
    "bias a third",
    "inputs reversed",
)
HIDDEN_FAULTS = (
    "no slope",
    "new weights",
    "frozen",
    "hidden uphill",
    "raw error",
    "halved",
    "no weights back",
    "mean back",
)


@dataclass
class Program:
    """One student's choices. `fault` is None for a right program, and `layer` is where the fault is."""

    seed: int
    x: np.ndarray
    labels: np.ndarray
    output: str
    hidden: tuple = ()
    curve: str = "sigmoid"
    loss: str = "squared"
    signed: bool = False
    tie: str = "positive"
    bias: str = "separate"
    threshold: bool = False
    by_input: bool = False
    rate: float = 0.1
    batch: int = 1
    summed: bool = False
    doubled: bool = False
    order: str = "cyclic"
    momentum: float = 0
    l2: float = 0
    adam: bool = False
    standardised: bool = False
    zero_start: bool = False
    prints_start: bool = True
    single: bool = False
    fault: str | None = None
    layer: int | None = None

    def targets(self):
        if self.labels.dtype.kind == "f":
            return self.labels[:, None]
        t = np.eye(3)[self.labels] if self.labels.max() > 1 else 1.0 * self.labels[:, None]
        return 2 * t - 1 if self.signed else t

    def train(self, epochs):
        """Yields the layers after each step as (W, b) pairs, and whether an epoch ends there."""
        random, kind = np.random.default_rng([self.seed, 1]), np.float32 if self.single else np.float64
        x = (self.x - self.x.mean(0)) / self.x.std(0, ddof=self.seed % 2) if self.standardised else self.x
        x, t = x.astype(kind), self.targets().astype(kind)
        sizes, scale = [x.shape[1], *self.hidden, t.shape[1]], 0 if self.zero_start else 0.7
        weights = [(scale * random.normal(size=shape) + 0).astype(kind) for shape in pairwise(sizes)]
        biases = [(scale * random.normal(size=n) * (self.bias != "none") + 0).astype(kind) for n in sizes[1:]]
        first, second, count = {}, {}, 0
        yield list(zip(weights, biases, strict=True)), True
        for _ in range(epochs):
            rows = {
                "cyclic": np.arange(len(x)),
                "shuffled": random.permutation(len(x)),
                "random": random.integers(len(x), size=len(x)),
            }[self.order]
            for begin in range(0, len(x), self.batch):
                count += 1
                own = rows[begin : begin + self.batch]
                inputs, error = self.forward(weights, biases, x[own], t[own])
                for k in reversed(range(len(weights))):
                    fault, old = self.fault if k == self.layer else None, weights[k]
                    changes = self.changes(inputs[k], error[0], old, fault)
                    for name, values, change in (("w", weights, changes[0]), ("b", biases, changes[1])):
                        key = name, k
                        if self.adam:
                            first[key] = 0.9 * first.get(key, 0) + 0.1 * change
                            second[key] = 0.999 * second.get(key, 0) + 0.001 * change**2
                            change = (
                                first[key]
                                / (1 - 0.9**count)
                                / (np.sqrt(second[key] / (1 - 0.999**count)) + 1e-8)
                            )
                        else:
                            change = first[key] = self.momentum * first.get(key, 0) + change
                        rate = 1 if (name, fault) == ("b", "bias has no rate") else self.rate
                        values[k] = (
                            values[k] * ((name, fault) != ("b", "bias replaced")) + rate * change
                        ).astype(kind)
                    if k:
                        error = 2 * [
                            self.back(
                                error, old, weights[k], inputs[k], self.fault if k - 1 == self.layer else None
                            )
                        ]
                yield list(zip(weights, biases, strict=True)), begin + self.batch >= len(x)

    def forward(self, weights, biases, x, t):
        """Each layer's input, and the output's δ with its raw error."""
        inputs = [x]
        for k, (w, b) in enumerate(zip(weights, biases, strict=True)):
            z = inputs[-1] @ w + (0 if (self.fault, self.layer) == ("bias left out", k) else b)
            inputs.append(CURVES[self.curve][0](z))
        if self.output == "step":
            at_zero = {"positive": 1, "negative": 0, "half": 0.5, "mistake": t <= 0}[self.tie]
            y = np.where(z == 0, at_zero, z > 0) + 0.0
            y = 2 * y - 1 if self.signed != (self.fault == "mixed labels") else y
            error = t * (y != t) if self.fault == "label" else t - y
            return inputs, (error, error)
        y = CURVES[self.output][0](z)
        error = (t - y) * (1 + self.doubled)
        return inputs, (error * CURVES[self.output][1](y) if self.loss == "squared" else error, error)

    def back(self, error, old, new, h, fault):
        above = error[fault == "raw error"]
        sent = above @ {"new weights": new, "no weights back": np.ones_like(old)}.get(fault, old).T
        sent = sent.mean(1)[:, None] + 0 * sent if fault == "mean back" else sent
        slope = 1 if fault == "no slope" else CURVES[self.curve][1](h)
        return sent * slope * {"frozen": 0, "hidden uphill": -1, "halved": 0.5}.get(fault, 1)

    def changes(self, x, delta, w, fault):
        x = {"no input": np.ones_like(x), "squared input": x * x, "inputs reversed": x[:, ::-1]}.get(fault, x)
        delta = delta * (-1 if self.fault == "uphill" else 1) / (1 if self.summed else len(x))
        factor = {"bias stays": 0, "bias backwards": -1, "bias twice": 2, "bias a third": 1 / 3}.get(fault, 1)
        return x.T @ delta - self.l2 * w, delta.sum(0) * factor * (self.bias != "none")

    def entries(self, every, epochs):
        """`every` is "step", "update", or a number of epochs. The start comes first."""
        (start, _), *steps = self.train(epochs)
        if every == "step":
            return [start, *(layers for layers, _ in steps)]
        if every == "update":
            pairs = zip([(start, True), *steps], steps, strict=False)
            return [start, *(now for (was, _), (now, _) in pairs if (flat(was) != flat(now)).any())]
        return [start, *[layers for layers, is_end in steps if is_end][every - 1 :: every]]

    def printed(self, entries, digits=None):
        """`digits` None is Python's own full precision, and 8 is NumPy's."""

        def text(array):
            if digits is None:
                return str((array + 0).tolist())
            if digits == 8:
                return str(array)
            if self.seed % 3 == 0:
                return str(array.astype(float).round(digits).tolist())
            return np.array2string(array, formatter={"float_kind": lambda value: f"{value:.{digits}f}"})

        lines = []
        for n, layers in enumerate(entries[not self.prints_start :]):
            parts = ["initial" if self.prints_start and not n and self.seed % 4 else f"step {n}:"]
            for k, (w, b) in enumerate(layers, 1):
                b, k = 0 - b if self.threshold else b, k if self.hidden else ""
                w = {"first": np.vstack([b, w]), "last": np.vstack([w, b])}.get(self.bias, w)
                w = w[:, 0] if w.shape[1] == 1 and self.seed % 5 else w if self.by_input else w.T
                parts += [f"W{k} = {text(w)}", f"b{k} = {text(b)}" if self.bias == "separate" else ""]
            lines.append(" ".join(parts))
        return "\n".join(lines)


def flat(layers):
    return np.concatenate([part.ravel() for layer in layers for part in layer])


def draw(seed, is_wrong):
    random = np.random.default_rng([seed, is_wrong])

    def pick(*choices):
        return choices[random.integers(len(choices))]

    family = pick("perceptron", "unit", "network", "network")
    rows, width, task = (
        pick(5, 6, 8, 9, 12, 20),
        pick(1, 2, 2, 3, 4),
        pick("two", "two", "gate", "three", "values"),
    )
    if family == "perceptron":
        width, task = max(width, 2), task.replace("values", "two")
    x = (random.normal(size=(rows, width)) + pick(0, 0, 0.5)).round(2)
    score = x @ random.normal(size=width) + 0.3 * random.normal(size=rows)
    labels = score.argsort().argsort() * (3 if task == "three" else 2) // rows
    if task == "gate":
        x, labels = SQUARE, np.array(GATES[pick("and", "or", "nand", *["xor"] * 3 * (family == "network"))])
    if task == "values":
        labels = (0.5 + 0.4 * np.sin(score)).round(3) + 1e-4 * np.arange(rows)
    p = Program(seed, x, labels, "step", bias=pick("separate", "separate", "first", "last"))
    p.threshold, p.by_input, p.prints_start = (
        random.random() < 0.15,
        pick(False, True),
        pick(True, True, False),
    )
    p.order, p.single = (
        pick("cyclic", "cyclic", "cyclic", "shuffled", "shuffled", "random"),
        random.random() < 0.1,
    )
    p.standardised = task != "gate" and random.random() < 0.1
    p.zero_start = family != "network" and pick(False, True)
    if family == "perceptron":
        p.rate, p.signed = pick(0.01, 0.05, 0.1, 0.1, 0.2, 0.25, 0.5, 1), pick(False, False, True)
        p.tie = pick("positive", "positive", "negative", "negative", "mistake", "half")
        if random.random() < 0.1:
            p.batch, p.summed = len(x), pick(False, True)
    else:
        choices = {"values": ("linear", "linear", "sigmoid"), "three": ("softmax", "softmax", "sigmoid")}
        p.output = pick(*choices.get(task, ("sigmoid", "sigmoid", "sigmoid", "tanh", "linear")))
        is_entropy = p.output == "softmax" or (
            p.output == "sigmoid" and task != "values" and pick(False, True)
        )
        p.loss, p.doubled = "entropy" if is_entropy else "squared", not is_entropy and random.random() < 0.3
        p.signed = task != "values" and (p.output == "tanh" or (p.output == "linear" and pick(False, True)))
        p.batch = pick(1, 1, 1, len(x), len(x), len(x), 2, 3, 4)
        p.summed = p.batch > 1 and pick(False, True)
        p.rate = pick(0.01, 0.02, 0.037) if p.output == "linear" else pick(0.05, 0.1, 0.1, 0.23, 0.3, 0.5)
        p.momentum, p.l2 = pick(0, 0, 0, 0, 0.5, 0.9), pick(0, 0, 0, 0, 0.001, 0.01, 0.1)
        if random.random() < 0.12:
            p.adam, p.momentum, p.rate = True, 0, pick(0.001, 0.01, 0.05)
    if family == "network":
        p.hidden, p.curve = (
            pick((2,), (3,), (3,), (4,), (5,), (3, 2), (4, 3)),
            pick("sigmoid", "sigmoid", "tanh", "relu"),
        )
    p.order = (
        "cyclic" if p.batch >= len(x) else "shuffled" if p.batch > 1 and p.order == "random" else p.order
    )
    p.batch = min(p.batch, len(x))
    if is_wrong:
        p.fault = pick(
            *{"perceptron": PERCEPTRON_FAULTS, "unit": UNIT_FAULTS}.get(
                family, UNIT_FAULTS + 2 * HIDDEN_FAULTS
            )
        )
        p.layer = len(p.hidden) - 1 if p.fault in HIDDEN_FAULTS else pick(*range(len(p.hidden) + 1))
        p.layer = len(p.hidden) if p.fault == "uphill" or p.fault == "bias left out" else p.layer
        p.signed &= p.fault != "label"  # on labels of ±1, that is the rule
    elif random.random() < 0.05:
        p.bias = "none"
    return p


def program(seed, is_wrong, every="step"):
    """With its entries. It is drawn again if it overflows, never moves, or its fault changes nothing."""
    for attempt in range(100):
        p = draw(seed + 1_000_003 * attempt, is_wrong)
        own = every if every != "update" or p.output == "step" else "step"
        per_epoch = -(-len(p.x) // p.batch)
        epochs = 6 * own if isinstance(own, int) else 8 if p.output == "step" else max(2, 12 // per_epoch)
        with np.errstate(all="ignore"):
            entries = p.entries(own, epochs)
            numbers = np.array([flat(layers) for layers in entries])
            twin = np.array([flat(e) for e in Program(**{**vars(p), "fault": None}).entries(own, epochs)])
        is_void = is_wrong and numbers.shape == twin.shape and np.allclose(numbers, twin, rtol=0, atol=1e-6)
        if np.abs(numbers).max() < 1e4 and len(np.unique(numbers[1:], axis=0)) > 1 and not is_void:
            return p, entries
    raise AssertionError(seed)
