"""A program that `workbook` runs: a workbook on standard input, one sheet as text on standard output.

The first line out is JSON with `sheets` (none if the file is unreadable) and `sheet` (null if there is no
such sheet). Tab-separated rows follow. Failure means that the sheet is too large. Nothing of the
application is imported, so that it starts quickly.
"""

import contextlib
import csv
import io
import json
import re
import sys
from itertools import islice

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def main(wanted: str | None, decimal: str | None, max_bytes: int, max_cells: int) -> None:
    _cap_memory(256_000_000 + 4 * max_bytes)
    out = io.TextIOWrapper(sys.stdout.buffer, "utf-8", newline="")
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        names, sheet = _choose(book, wanted)
    except BaseException as error:  # A panic in Rust is no Exception.
        if isinstance(error, MemoryError) or "limit exceeded" in str(error):
            raise
        names, sheet = [], None
    out.write(json.dumps({"sheets": names, "sheet": sheet.name if sheet else None}) + "\n")
    if sheet is not None and sheet.height:
        if (sheet.total_height + 1) * sheet.width > max_cells:
            sys.exit(1)
        writer = csv.writer(out, delimiter="\t", lineterminator="\n")
        written = 0
        for row in sheet.iter_rows():
            empty = row.count("") == len(row)
            written += writer.writerow([] if empty else [_text(cell, decimal) for cell in row])
            if written > max_bytes:
                sys.exit(1)
    out.flush()


def _cap_memory(limit: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):  # A lower cap is in force, or the system has none.
            resource.setrlimit(resource.RLIMIT_AS, (limit, limit))


def _choose(book: CalamineWorkbook, wanted: str | None) -> tuple[list[str], CalamineSheet | None]:
    """By default the first sheet that looks like data, since a cover sheet often comes before it."""
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    if wanted is not None:
        return names, book.get_sheet_by_name(wanted) if wanted in names else None
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible] or names
    first = book.get_sheet_by_name(visible[0])
    if _holds_data(first):
        return names, first
    return names, next(filter(_holds_data, map(book.get_sheet_by_name, visible[1:])), first)


def _holds_data(sheet: CalamineSheet) -> bool:
    rows = islice(sheet.iter_rows(), 200) if sheet.width > 1 else ()
    return sum(any(type(cell) in (int, float) for cell in row) for row in rows) > 1


def _text(cell: object, decimal: str | None) -> str:
    if not isinstance(cell, float):
        return str(cell).replace("\n", " ").replace("\r", " ")
    text = repr(cell).removesuffix(".0")
    if _LIKE_THOUSANDS.fullmatch(text):
        text += "0"  # The sheet knows that this 1.234 is not 1234, and 1.2340 says so.
    return text.replace(".", ",") if decimal == "comma" else text


if __name__ == "__main__":
    main(**json.loads(sys.argv[1]))
