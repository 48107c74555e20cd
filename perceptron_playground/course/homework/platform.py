"""What the writers for Moodle and QTI share. A platform keeps no style sheet, and typesets LaTeX itself."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from html import escape
from xml.etree.ElementTree import Element, SubElement, tostring

from perceptron_playground.course.exercises.description import Figure, Math
from perceptron_playground.course.exercises.markup import Markup
from perceptron_playground.course.exercises.strokes import as_svg

DECIMALS_ONLY = "Here, type each number as a decimal, not as a fraction."
_NOT_IN_XML = re.compile(b"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")

# By an exercise's heading, a question for each variant, of which a platform draws one.
Pools = Mapping[str, Sequence[Element]]


class PlatformMarkup(Markup):
    table_start = '<table border="1" cellpadding="4" style="border-collapse: collapse; text-align: center">'

    def __init__(self, folder: str, stem: str) -> None:
        """Figures are collected in `pictures`, and shown from `folder`."""
        self._folder, self._stem = folder, stem
        self.pictures: dict[str, bytes] = {}

    def math(self, formula: Math) -> str:
        return rf"\({escape(formula['latex'], quote=False)}\)"

    def figure(self, figure: Figure) -> str:
        name = f"{self._stem}-{len(self.pictures) + 1}.svg"
        self.pictures[name] = as_svg(figure).encode()
        return f'<p><img src="{self._folder}/{name}" alt="{self.words(figure["description"])}"></p>'


def decimal(value: float) -> str:
    """With an ASCII minus, no exponent, and none of binary arithmetic's last digits."""
    return f"{Decimal(f'{round(value, 12) + 0.0:.12g}'):f}"


def add(parent: Element, path: str, text: str | None = None, /, **attributes: str) -> Element:
    """New elements, each inside the one before. The last gets the text and the attributes."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text = text
    parent.attrib.update(attributes)
    return parent


def xml_file(root: Element) -> bytes:
    return _NOT_IN_XML.sub(b"", tostring(root, "UTF-8", xml_declaration=True))
