"""Why a run stands where it does, in plain words, with a remedy where there is one."""

import numpy as np

from app.core.kernel import judge, layout
from app.core.scoring import Score, gradient_size, responses, score
from app.core.separability import quick_verdict
from app.core.state import State

# A slope below this passes on under a hundredth of the error that a sigmoid at its steepest would.
FLAT_SLOPE = 0.0025
SAMPLE_ROWS = 2000


def explain(state: State, training: Score) -> str:
    status = state.status
    if status == "running":
        return _running(state, training)
    if status == "diverged":
        return _diverged(state)
    if state.problem.is_perceptron:
        return _separated(state) if status == "converged" else _perceptron_at_limit(state, training)
    return _smooth_converged(state, training) if status == "converged" else _smooth_at_limit(state, training)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _standing(state: State, training: Score) -> str:
    if state.problem.rule.regression:
        return f"the mean loss is {training.loss:.4g}" if np.isfinite(training.loss) else "the loss overflows"
    if training.mistakes == 0:
        return "no mistake is left"
    verb = "is" if training.mistakes == 1 else "are"
    return f"{training.mistakes:,} of {counted(len(training.rows), 'pattern')} {verb} misclassified"


def _running(state: State, training: Score) -> str:
    if state.step == 0:
        return f"Ready to learn from {counted(len(training.rows), 'pattern')}."
    return f"Learning, in epoch {state.epoch + 1:,}: {_standing(state, training)}."


def _lower_the_rate(state: State) -> str:
    return "Lower the learning rate" + ("." if state.problem.scaling else ", or standardise the inputs.")


def _diverged(state: State) -> str:
    return (
        f"Diverged at step {state.step:,}: the numbers overflowed, so these are the last finite weights. "
        f"The rate is too large for these inputs. {_lower_the_rate(state)}"
    )


def _separated(state: State) -> str:
    problem = state.problem
    text = (
        f"Converged after {counted(state.updates, 'update')} in {counted(state.epoch, 'epoch')}: "
        "every pattern is classified correctly."
    )
    if problem.settings.tie in ("positive", "negative") and _any_on_boundary(state):
        text += " Some lie exactly on the boundary, and are right only by the tie rule"
        text += ": no boundary separates them strictly." if quick_verdict(problem) is False else "."
    return text


def _any_on_boundary(state: State) -> bool:
    problem = state.problem
    strictly = (
        problem.patterns,
        problem.rule._replace(tie=layout.HALF),
        state.w,
        state.rate,
        np.empty(problem.units),
    )
    return not judge.all_units_right(*strictly)


def _at_limit(state: State, training: Score) -> str:
    return f"Stopped at the limit of {counted(state.epoch, 'epoch')}; {_standing(state, training)}."


def _perceptron_at_limit(state: State, training: Score) -> str:
    settings, separable = state.problem.settings, quick_verdict(state.problem)
    if separable is None:
        advice = "The separability verdict tells whether more epochs can help."
    elif not separable:
        what = "The data are" if state.problem.units == 1 else "At least one class is"
        held = " with this fixed bias" if settings.bias_update == "fixed" else ""
        advice = (
            f"{what} not linearly separable{held}, so the updates never end. "
            f"Try {'a feature' if settings.pocket else 'a feature, the pocket'} or a smooth unit."
        )
    elif settings.bias_update == "fixed" and state.w[:, -1].any():
        advice = (
            "The data are separable, but with a fixed bias the rule can step over every solution. "
            "Lower the rate, or let the bias learn."
        )
    else:
        advice = "The data are separable, so it only needs more time: raise the limit"
        advice += "." if settings.standardize else ", or standardise the inputs."
    return f"{_at_limit(state, training)} {advice}"


def _smooth_converged(state: State, training: Score) -> str:
    problem = state.problem
    gradient = gradient_size(problem, state.w)
    held = {
        "weight_change": f"the weights barely moved in the last one (the gradient is {gradient:.2g})",
        "gradient": f"the gradient fell to {gradient:.2g}",
        "loss": f"the loss fell to {training.loss:.2g}",
    }[str(problem.settings.stop)]
    text = f"Converged after {counted(state.epoch, 'epoch')}: {held}, and {_standing(state, training)}."
    return f"{text} {_caveat(state, training, gradient)}".rstrip()


def _caveat(state: State, training: Score, gradient: float) -> str:
    """A stop can hold far from a good solution. Tell which way that happened."""
    problem, rule = state.problem, state.problem.rule
    if saturated := _saturation(state, training):
        return saturated
    start_gradient = gradient_size(problem, problem.start)
    if training.mistakes and start_gradient <= 1e-12 and problem.epoch_steps == 1:
        return (
            "The gradient was zero from the start, because the patterns' pulls balance exactly. "
            "Add a feature, or start from other weights."
        )
    if problem.settings.stop == "weight_change" and gradient > max(rule.tolerance, 0.1 * start_gradient):
        shrunk = problem.settings.decay is not None and state.rate < problem.first_rate / 4
        if shrunk or not _updates_cancel(state):
            remedy = "Let the rate fall more slowly" if shrunk else "Raise the rate or lower the tolerance"
            return f"The steps became small but the gradient did not, so this is no minimum. {remedy}."
    if not training.mistakes:
        return ""
    separable = quick_verdict(problem)
    if separable:
        return "The data are separable, but minimising is not separating: lower the tolerance."
    cancel = "The updates of an epoch cancel each other. " if _updates_cancel(state) else ""
    return cancel + ("No linear boundary gets them all right: try a feature." if separable is False else "")


def _updates_cancel(state: State) -> bool:
    """Whether single steps are still far longer than the distance that a whole epoch may cover."""
    problem = state.problem
    if problem.epoch_steps == 1:
        return False
    rows = problem.train_rows[:SAMPLE_ROWS]
    deltas = np.abs(responses(problem, state.w, state.rate, rows)[judge.DELTA]).sum(axis=1)
    with np.errstate(all="ignore"):
        lengths = np.sqrt((problem.x[rows] ** 2).sum(axis=1) + problem.rule.bias_gain)
        return bool(state.rate * (deltas @ lengths) > 20 * problem.rule.tolerance)


def _saturation(state: State, training: Score) -> str:
    problem = state.problem
    if problem.settings.model == "linear" or problem.rule.cross_entropy or not training.mistakes:
        return ""
    out = responses(problem, state.w, state.rate, training.wrong_rows()[:SAMPLE_ROWS])
    missed = np.abs(out[judge.TARGET] - out[judge.OUTPUT]) >= 0.5
    if not missed.any() or (out[judge.SLOPE][missed] < FLAT_SLOPE).mean() < 0.75:
        return ""
    return (
        f"The {problem.settings.model} is saturated: g′ is almost 0 on the wrong patterns, so they teach it "
        "nothing. Standardise the inputs, start from smaller weights, lower the rate or use cross-entropy."
    )


def _smooth_at_limit(state: State, training: Score) -> str:
    problem = state.problem
    if saturated := _saturation(state, training):
        advice = saturated
    elif not training.loss <= 1.5 * score(problem, problem.start, state.rate).loss:
        advice = f"The error has grown: the rate is too large for these inputs. {_lower_the_rate(state)}"
    elif problem.settings.stop == "never":
        advice = "This run has no other stop. Raise the limit to go on."
    else:
        advice = f"The gradient is {gradient_size(problem, state.w):.2g} and the stop does not hold yet. "
        if problem.settings.order in ("shuffled", "random") and not problem.settings.decay:
            advice += (
                "In a random order the weights jitter for ever: let the rate fall, or raise the tolerance."
            )
        elif training.mistakes and quick_verdict(problem):
            advice += "The data are separable: raise the limit or the rate."
        else:
            advice += "Raise the limit or the tolerance."
    return f"{_at_limit(state, training)} {advice}"
