"""A lesson's words as HTML: values in {{ }}, formulas in $ $, and Markdown without raw HTML."""

import re
from typing import Any

import numpy as np
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from app.lessons.errors import LessonError
from app.lessons.expressions import Names, evaluate, is_number
from app.lessons.formulas import to_mathml

_VALUE = re.compile(r"\{\{\s*([^{}]+?)\s*\}\}")
_FORMULA = re.compile(r"(\$\$?)([^$]+)\1([.,:;?!)]*)")


def render(text: str, names: Names, inline: bool = False) -> str:
    filled = _VALUE.sub(lambda found: written(evaluate(found[1], names), found[1]), text)
    markup: str = _markdown.renderInline(filled) if inline else _markdown.render(filled)
    return markup.strip()


def written(value: Any, expression: str = "") -> str:
    """Numbers have four significant digits, as in the playground's arithmetic; a list is a vector."""
    if isinstance(value, list):
        return f"({', '.join(written(item, expression) for item in value)})"
    if isinstance(value, str):
        return value
    if not is_number(value):
        raise LessonError(f"“{expression}” is no number, list or text for this run.", quote=expression)
    if abs(value) >= 1000:
        return f"{value:,.0f}".replace("-", "−")
    digits = np.format_float_positional(round(value, 12) + 0.0, 4, fractional=False, trim="-")
    return digits.replace("-", "−")


def _formula(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] != "$":
        return False
    found = _FORMULA.match(state.src, state.pos, state.posMax)
    if not found:
        quote = state.src[state.pos :].partition("\n")[0][:20]
        raise LessonError(f"“{quote}” has no closing $. For a dollar sign, write \\$.", quote=quote)
    if not silent:
        is_block, punctuation = found[1] == "$$", found[3]
        markup = to_mathml(found[2], block=is_block) + punctuation
        if punctuation and not is_block:  # a browser would let it start the next line
            markup = f'<span class="unbroken">{markup}</span>'
        state.push("html_inline", "", 0).content = markup
    state.pos = found.end()
    return True


_markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
_markdown.inline.ruler.before("escape", "formula", _formula)
