"""An upload as numbered lines of text."""

import codecs
import io
from collections.abc import Iterator
from dataclasses import dataclass

import chardet

from perceptron_playground.data.tables.options import Separator
from perceptron_playground.errors import InvalidInputError

BLOCK_CHARS = 1 << 18
LONGEST_LINE = 1 << 20
# Python calls these text encodings, but no program saves a table in them.
_NOT_FOR_FILES = {"idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined"}


@dataclass(frozen=True)
class Source:
    """A workbook's sheet arrives here as text too, with one line for each of its rows."""

    data: bytes
    encoding: str
    separator: Separator | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    def blocks(self) -> Iterator[list[str]]:
        """The lines, a block at a time, so that a large file is never held as strings."""
        try:
            with io.TextIOWrapper(io.BytesIO(self.data), self.encoding) as stream:
                while lines := stream.readlines(BLOCK_CHARS):
                    if max(map(len, lines)) > LONGEST_LINE:
                        raise InvalidInputError(
                            "file",
                            f"A line is longer than the limit of {LONGEST_LINE:,} characters. "
                            "Put each row on a line of its own.",
                        )
                    yield lines
        except (UnicodeError, LookupError):
            raise InvalidInputError(
                "encoding", f"The file is not {self.encoding} text. Set encoding, or save it as UTF-8."
            ) from None


def text_source(data: bytes, encoding: str | None) -> Source:
    if encoding is not None:
        return Source(data, _codec(encoding))
    # All of it, since the first accent may come late in a table of numbers.
    era = chardet.EncodingEra.MODERN_WEB
    detected = chardet.detect(data, encoding_era=era, max_bytes=len(data), prefer_superset=True)["encoding"]
    if detected is None:
        raise InvalidInputError(
            "file", "The file is neither text nor a workbook. Save it as CSV, or set encoding if it is text."
        )
    codec = _codec(detected)
    if data.isascii() and codec == "cp1252":
        return Source(data, "utf-8")  # The same text, under the name that people expect.
    notes = (
        ()
        if codec.startswith("utf")
        else (f"Read the text as {codec}. If letters look wrong, set encoding.",)
    )
    return Source(data, codec, notes=notes)


def _codec(encoding: str) -> str:
    try:
        name = codecs.lookup(encoding).name
    except (LookupError, ValueError):
        name = "undefined"
    if name in _NOT_FOR_FILES:
        raise InvalidInputError("encoding", "This is no known encoding. Try utf-8, utf-16 or windows-1252.")
    return name
