"""The functions that stand above a script's loop, as source. Each appears only in runs that need it."""

from perceptron_playground.export.script.data import splits_by_generator
from perceptron_playground.export.script.ties import TieTest
from perceptron_playground.learning.problem import Problem

_GENERATOR = '''\
def random_below(limits, stream):
    """A random whole number below each limit, from the playground's generator (SplitMix64)."""
    state = ({seed} << 32) + stream  # the seed is {seed}
    for limit in limits:
        state = (state + 0x9E3779B97F4A7C15) % 2**64
        z = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        yield ((z ^ z >> 31) >> 32) * limit >> 32'''

_SHUFFLED = '''\
def shuffled(n, stream):
    """0 to n - 1 in a random order (Fisher-Yates)."""
    order = list(range(n))
    for i, j in zip(range(n - 1, 0, -1), random_below(range(n, 1, -1), stream)):
        order[i], order[j] = order[j], order[i]
    return order'''

_ROUNDED = '''\
def activation(x):
    """Rounded, so that a tie stays a tie: in floats, 0.3 - 0.1 - 0.2 is not 0."""
    return np.round(x @ w{T} + b, 9)'''

_SCALED = '''\
def activation(x):
    """x @ w{T} + b, but exactly 0 on a tie: in floats, 0.3 - 0.1 - 0.2 is not 0."""
    real = abs(w) > 1e-12 * rate * reach  # a smaller weight is what rounding left of a 0
    s = x @ (w * real){T}
    s_error = 1e-12 * abs(x) @ ((abs(w) + rate * reach) * real){T}
    b_error = 1e-12 * (abs(b){bias_step})
    s_real, b_real = abs(s) > s_error, abs(b) > b_error
    a = s * s_real + b * b_real
    error = s_error * s_real + b_error * b_real
    return a * (abs(a) > error){also}'''

_SIGMOID = """\
def sigmoid(a):
    return 1 / (1 + np.exp(-a))"""

_BIAS_STEPS = {"learned": " + rate", "radius": " + rate * r2", "fixed": ""}


def compares_units(problem: Problem, ties: TieTest) -> bool:
    """Whether `activation` also returns its error, by which a pocket tells a lead from a tie."""
    return ties == "scaled" and problem.units > 1 and bool(problem.settings.pocket)


def helper_functions(problem: Problem, ties: TieTest) -> list[str]:
    settings = problem.settings
    is_one_batch = problem.rule.batch_size == len(problem.train_rows) > 1
    shuffles = (settings.order == "shuffled" and not is_one_batch) or splits_by_generator(problem)
    functions = []
    if shuffles or settings.order == "random":
        functions.append(_GENERATOR.format(seed=settings.seed))
    if shuffles:
        functions.append(_SHUFFLED)
    if ties != "none":
        source = _ROUNDED if ties == "rounded" else _SCALED
        transposed = ".T" if problem.units > 1 else ""
        also = ", error" if compares_units(problem, ties) else ""
        functions.append(source.format(T=transposed, bias_step=_BIAS_STEPS[settings.bias_update], also=also))
    if settings.model == "sigmoid":
        functions.append(_SIGMOID)
    return functions
