"""Whether a line can separate the training patterns, with a certificate either way."""

from app.core.separability.verdict import Verdict, is_quick, quick_verdict, remedies_for_overlap, verdicts

__all__ = ["Verdict", "is_quick", "quick_verdict", "remedies_for_overlap", "verdicts"]
