"""The catalogue: each sentence about a stop, an advice, a refusal or a verdict, under its code.

It imports nothing, because every layer can refuse. `message.py` says how a sentence's holes are written.
"""

from typing import Any

from perceptron_playground.messages import (
    checks,
    data,
    exercises,
    homework,
    refusals,
    runs,
    stops,
    tables,
    traces,
    trials,
    verdicts,
)
from perceptron_playground.messages.message import Message, control, filled, joined, open_hole, template_of

__all__ = ["CATALOGUE", "Message", "control", "joined", "open_hole", "say", "template_of"]

TOPICS = (checks, data, exercises, homework, refusals, runs, stops, tables, traces, trials, verdicts)
CATALOGUE = {key: sentence for topic in TOPICS for key, sentence in topic.SENTENCES.items()}


def say(key: str, /, **values: Any) -> Message:
    """A code that has several sentences has a key for each, such as `overflow.features`."""
    message = filled(CATALOGUE[key], values)
    message.code, message.values = key.partition(".")[0], values
    return message
