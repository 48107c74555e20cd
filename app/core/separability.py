"""Whether a line can separate the training patterns, with a certificate either way."""

from app.core.problem import Problem


def quick_verdict(problem: Problem) -> bool | None:
    """Whether every unit's classes are separable. None if undecided, or too large to decide at once."""
    return None
