"""What the kernel is given: numbers and arrays only."""

from typing import NamedTuple

from perceptron_playground.arrays import Floats, Ints, Rows

PERCEPTRON, SIGMOID, TANH, LINEAR = range(4)
HALF, MISTAKE, POSITIVE, NEGATIVE = range(4)
FIXED_ORDER, SHUFFLED, RANDOM = range(3)
NO_UPDATE, ALL_CORRECT, WEIGHT_CHANGE, GRADIENT, LOSS, NEVER = range(6)
NO_POCKET, POCKET_EACH_UPDATE, POCKET_EACH_EPOCH = range(3)
RUNNING, CONVERGED, DIVERGED = range(3)

# Positions in Memory.counters.
STEP, UPDATES, OUTCOME, RATE, UPDATES_BEFORE_EPOCH, POCKET_MISTAKES, POCKET_STEP = range(7)
COUNTERS = 7

# Positions in Checkpoints.marks.
COUNT, STRIDE = range(2)


class Rule(NamedTuple):
    model: int
    tie: int
    cross_entropy: bool
    regression: bool
    bias_gain: float  # the square of the constant input: 1, r² for the radius rule, 0 for a fixed bias
    batch_size: int
    mean: bool
    order: int
    seed: int
    stop: int
    tolerance: float
    round_epochs: int
    decay_factor: float
    pocket: int


class Patterns(NamedTuple):
    x: Floats  # every row of the dataset, as the units see it
    labels: Floats  # class positions, or the values of a regression
    rows: Rows  # the training rows, in their fixed order
    reach: Floats  # the largest |x_k| over the training rows


class Memory(NamedTuple):
    """All that a run carries from step to step. Every part is a view of `vector`."""

    vector: Floats
    counters: Floats
    weighted_updates: Floats
    w: Floats
    kept: Floats  # the pocket, or the weights at the start of the epoch; empty if neither is needed


class Checkpoints(NamedTuple):
    """vectors[n] is the memory after n × stride epochs, for n below the count."""

    vectors: Floats
    marks: Ints


class Scratch(NamedTuple):
    order: Rows
    order_epoch: Ints  # the one epoch whose patterns `order` holds
    bands: Floats  # per unit
    deltas: Floats  # per unit
    sums: Floats  # Σδx, shaped like w
    sizes: Floats  # Σ|δx|, shaped like w
