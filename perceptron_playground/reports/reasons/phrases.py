"""Pieces of sentences that every model's explanations share."""

import math

from perceptron_playground.learning.problem import Problem
from perceptron_playground.learning.scoring import Score
from perceptron_playground.learning.state import State
from perceptron_playground.reports.reasons.finding import Finding
from perceptron_playground.verdict import remedies_for_overlap

NO_STOP = Finding(
    "no_stop", "This run is set to train until the limit. Raise the limit to go on.", "max_epochs"
)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def pattern_noun(problem: Problem) -> str:
    return "training pattern" if len(problem.test_rows) else "pattern"


def patterns(training: Score) -> str:
    return counted(len(training.rows), pattern_noun(training.problem))


def standing(training: Score) -> str:
    if training.problem.rule.regression:
        return (
            f"the mean loss is {training.loss:.4g}" if math.isfinite(training.loss) else "the loss overflows"
        )
    if training.mistakes == 0:
        return "no mistake is left"
    verb = "is" if training.mistakes == 1 else "are"
    return f"{training.mistakes:,} of {patterns(training)} {verb} misclassified"


def or_standardise(problem: Problem) -> str:
    """The end of a sentence of advice."""
    return "." if problem.scaling else ", or standardise the inputs."


def rate_too_large(problem: Problem, code: str = "rate_too_large", symptom: str = "") -> Finding:
    what = "learning rate or the momentum" if problem.rule.momentum else "learning rate"
    advice = f"{symptom}The rate is too large for these inputs. Lower the {what}{or_standardise(problem)}"
    return Finding(code, advice, "learning_rate")


def rate_spent(state: State) -> Finding | None:
    """If the rate has fallen so far that more epochs would change next to nothing."""
    if state.rate > state.problem.first_rate / 1000:
        return None
    return Finding("rate_spent", "The rate has fallen to almost nothing. Let it fall more slowly.", "decay")


def not_separable(problem: Problem, consequence: str = "") -> Finding:
    what = "The data are" if problem.units == 1 or problem.joint else "At least one class is"
    if problem.settings.bias_update == "fixed":
        # No consequence is drawn: a tie rule may still let the run end with patterns on the boundary.
        advice = f"{what} not linearly separable with this fixed bias. Let the bias learn, or try a feature."
        return Finding("not_separable_with_bias", advice, "bias_update")
    advice = f"{what} not linearly separable{consequence}. Try {remedies_for_overlap(problem)}."
    return Finding("not_separable", advice, "features")
