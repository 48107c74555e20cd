"""Whether a line can separate the training patterns, with a certificate either way."""

from perceptron_playground.verdict.verdict import Verdict, quick_verdict, remedies_for_overlap, verdicts

__all__ = ["Verdict", "quick_verdict", "remedies_for_overlap", "verdicts"]
