"""Whether a hyperplane can separate the training patterns, with a certificate either way."""

from perceptron_playground.verdict.verdict import Verdict, quick_verdict, verdicts
from perceptron_playground.verdict.wording import remedies_for_overlap

__all__ = ["Verdict", "quick_verdict", "remedies_for_overlap", "verdicts"]
