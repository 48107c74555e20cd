"""Phrases that notes and refusals share."""

from collections.abc import Sequence

LISTED = 6


def quoted(text: str) -> str:
    return f"“{text[:57]}…”" if len(text) > 60 else f"“{text}”"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def listed(items: Sequence[object], total: int | None = None) -> str:
    """The first few items, and how many more there are of `total`."""
    shown = items[:LISTED]
    more = (len(items) if total is None else total) - len(shown)
    return ", ".join(map(str, shown)) + (f" and {more:,} more" if more else "")
