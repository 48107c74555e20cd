"""Any text as LaTeX that pdflatex sets with its basic fonts."""

import re
import unicodedata
from functools import cache

from perceptron_playground.explain.formulas.printers import as_latex, text_as_latex

# For a letter that those fonts lack, such as 李. It shows the letter's number.
LETTER_MACRO = r"\providecommand{\foreignletter}[2]{{\fboxsep=1pt\fbox{\tiny#2}}}"

_SIGNS = {
    **dict(zip('–—‘’“”"`', ("--", "---", "`", "'", "``", "''", "''", "`{}"), strict=True)),
    "\xa0": "~",
    "×": r"$\times$",
    "±": r"$\pm$",
    "≈": r"$\approx$",
    "‖": r"$\|$",
    "$": r"$\$$",
    "ς": r"$\varsigma$",
    "Σ": r"$\Sigma$",
    "Λ": r"$\Lambda$",
    "]": "{]}",
    "[": "{[}",
    **dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True)),
    **{letter: letter for letter in "ßæÆœŒøØłŁı"},
    **{letter: rf"{{\fontencoding{{T1}}\selectfont {letter}}}" for letter in "ąĄęĘįĮųŲđĐðÐþÞŋŊ«»"},
}
_MATHS = re.compile("[α-ωΑ-Ωϑ−·≤≥≠…′←→⇒∞∂√½]")
_BELOW = {"\u0323": r"\d", "\u0326": r"\textcommabelow", "\u0327": r"\c", "\u0331": r"\b"}
# In text, and in math mode, which can stack them.
_ABOVE = {
    "\u0300": ("`", "grave"),
    "\u0301": ("'", "acute"),
    "\u0302": ("^", "hat"),
    "\u0303": ("~", "tilde"),
    "\u0304": ("=", "bar"),
    "\u0306": ("u", "breve"),
    "\u0307": (".", "dot"),
    "\u0308": ('"', "ddot"),
    "\u030a": ("r", "mathring"),
    "\u030b": ("H", "ddot"),
    "\u030c": ("v", "check"),
}


def latex_words(text: str) -> str:
    return "".join(map(_letter, text)).replace("$$", "${}$")


def has_foreign_letters(text: str) -> bool:
    return r"\foreignletter{" in latex_words(text)


@cache
def _letter(letter: str) -> str:
    if letter in _SIGNS:
        return _SIGNS[letter]
    if letter.isspace() or unicodedata.category(letter)[0] == "C":
        return " " * letter.isspace()
    if letter.isascii():
        return text_as_latex(letter)
    if _MATHS.match(letter):
        return f"${as_latex(letter)}$"
    form, _, _ = unicodedata.decomposition(letter).partition(" ")
    if form in ("<sub>", "<super>"):
        script = latex_words(unicodedata.normalize("NFKC", letter))
        return rf"\text{'sub' if form == '<sub>' else 'super'}script{{{script}}}"
    return _accented(letter) or rf"\foreignletter{{{letter}}}{{{ord(letter):04X}}}"


def _accented(letter: str) -> str | None:
    base, *marks = list(unicodedata.normalize("NFD", letter))
    if not (marks and base.isalpha() and (base.isascii() or base in _SIGNS or _MATHS.match(base))):
        return None
    is_simple = base.isascii()
    text = r"\i" if base == "i" and marks[-1] in _ABOVE else _letter(base)
    for mark in marks:
        if mark in _ABOVE:
            in_text, in_maths = _ABOVE[mark]
            text = (
                rf"\{in_text}{{{text}}}" if is_simple else rf"\ensuremath{{\{in_maths}{{\mbox{{{text}}}}}}}"
            )
        else:  # Vietnamese is also typed with an apostrophe for its horn and hook.
            text = rf"{_BELOW[mark]}{{{text}}}" if mark in _BELOW else text + "'"
        is_simple = False
    return text
