"""One small table, saved in each of the ways that people save it."""

import pytest

from perceptron_playground.data.tables import TableOptions, read_table

HEADER = "width,height,label\n"
BODY = "1.5,-2,pear\n2.25,1200.5,plum\n3,0.5,pear\n4.5,7,plum\n"
CLEAN = HEADER + BODY
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
INPUTS = [[1.5, -2], [2.25, 1200.5], [3, 0.5], [4.5, 7]]
LABELS = ["pear", "plum", "pear", "plum"]


def each_line(change, text=CLEAN):
    return "".join(change(line) + "\n" for line in text.splitlines())


def numbered(text, start=1):
    return "".join(f"{k},{line}\n" for k, line in enumerate(text.splitlines(), start))


def label_first(line):
    inputs, _, label = line.rpartition(",")
    return f"{label},{inputs}"


# Each form, and a phrase of the note that it must bring.
FORMS = {
    "clean": (CLEAN, "going by its name"),
    "tabs": (CLEAN.replace(",", "\t"), ""),
    "runs of tabs": (CLEAN.replace(",", "\t").replace("3\t", "3\t\t"), ""),
    "pipes": (CLEAN.replace(",", "|"), ""),
    "runs of spaces": (each_line(lambda line: "  " + line.replace(",", "   ") + " "), ""),
    "spaces then a tab": (each_line(lambda line: line.replace(",", " ", 1).replace(",", "\t")), ""),
    "decimal commas": (GERMAN, "comma as the decimal mark"),
    "spaces and decimal commas": (GERMAN.replace(";", " "), "comma as the decimal mark"),
    "quoted decimal commas": (each_line(lambda line: '"' + line.replace(";", '","') + '"', GERMAN), ""),
    "sep line": ("sep=;\n" + GERMAN, ""),
    "crlf": (CLEAN.replace("\n", "\r\n"), ""),
    "cr": (CLEAN.replace("\n", "\r"), ""),
    "no last line end": (CLEAN.strip(), ""),
    "spaces around cells": (CLEAN.replace(",", " , ").replace("\n", " \n"), ""),
    "no-break spaces around cells": (CLEAN.replace(",", "\xa0,\xa0"), ""),
    "typographic minus": (CLEAN.replace("-", "−"), ""),
    "exponents": (CLEAN.replace("1200.5", "1.2005E+03"), ""),
    "thousands commas": (CLEAN.replace("1200.5", '"1,200.5"'), "thousands"),
    "thousands points": (GERMAN.replace("1200", "1.200"), "thousands"),
    "thousands spaces": (GERMAN.replace("1200", "1\u202f200"), ""),
    "title": ("Fruit, as measured in 2024\n\n" + CLEAN, "Skipped 1 line above"),
    "padded title": ("Fruit,,\n,,\n" + CLEAN, "Skipped 1 line above"),
    "title over spaces": ("Some ripe fruit\n" + CLEAN.replace(",", " "), "Skipped 1 line above"),
    "export details": ("Exported:,2024-01-02\nRows:,4\n\n" + CLEAN, "Skipped 2 lines above"),
    "comments": ("# fruit\n" + CLEAN + "# 9,9,pear\n", "1 line of comment: line 7"),
    "header as a comment": ("# " + CLEAN.replace(",", " "), ""),
    "comment after a row": (CLEAN.replace("7,plum", "7,plum # ripe, soft"), "comment at the end"),
    "code fence": ("```csv\n" + CLEAN + "```\n", "comment"),
    "groups above the names": ("size,size,\n" + CLEAN, "Skipped 1 line above"),
    "units": (HEADER + "(cm),(cm),\n" + BODY, "without numbers: line 2"),
    "footer": (CLEAN + "\nSource: the market\n", "without numbers: line 7"),
    "totals": (CLEAN + "11.25,1206,Total\n", "totals under the table: line 6"),
    "header again": (CLEAN.replace("3,0.5", HEADER + "3,0.5"), "header again: line 4"),
    "empty rows": (CLEAN.replace("\n", "\n\n  \n,,\n"), ""),
    "empty columns": (each_line(lambda line: "," + line.replace(",", ",,", 1)), "(empty)"),
    "trailing separators": (each_line(lambda line: line + ","), "(empty)"),
    "one trailing separator": (CLEAN.replace("7,plum", "7,plum,"), ""),
    "label first": (each_line(label_first), "column 1 (“label”)"),
    "ids": ("Id," + HEADER + numbered(BODY), "ids): “Id”"),
    "pandas index": ("," + HEADER + numbered(BODY, 0), "ids): column 1"),
    "R row names": (HEADER + numbered(BODY), "ids): column 1"),
    "text column": ("who," + HEADER + each_line(lambda line: '"Ann, B.\nC",' + line, BODY), "(text): “who”"),
    "date column": ("day," + HEADER + each_line(lambda line: "31.01.2024," + line, BODY), "dates"),
    "constant column": ("one," + HEADER + each_line(lambda line: "1," + line, BODY), "every row): “one”"),
    "missing values": (CLEAN + "?,1,pear\n1,NA,plum\n#N/A,1,plum\n1,1,\n", "Dropped 4 rows"),
    "short row": (CLEAN + "1,pear\n", "too few cells: line 6"),
}
UNNAMED_FORMS = {
    "no header": BODY,
    "label first": each_line(label_first, BODY),
    "title": "Fruit\n" + BODY,
    "row numbers": numbered(BODY),
    "pandas header": "0,1,2\n" + BODY,
    "a year above it": "2024,,\n0,1,2\n" + BODY,
    "spaces and decimal commas": BODY.replace(",", " ").replace(".", ","),
}


@pytest.mark.parametrize(("text", "note"), FORMS.values(), ids=FORMS)
def test_a_form_gives_the_clean_table(text, note):
    dataset = read_table(text.encode()).dataset()
    assert (dataset.inputs.tolist(), dataset.labels()) == (INPUTS, LABELS)
    assert dataset.input_names == ("width", "height")
    assert note in " ".join(dataset.notes)


@pytest.mark.parametrize("text", UNNAMED_FORMS.values(), ids=UNNAMED_FORMS)
def test_a_form_without_names_gives_the_clean_values(text):
    dataset = read_table(text.encode()).dataset()
    assert (dataset.inputs.tolist(), dataset.labels()) == (INPUTS, LABELS)


@pytest.mark.parametrize("text", [*(text for text, _ in FORMS.values()), *UNNAMED_FORMS.values()])
def test_the_guesses_given_back_as_overrides_change_nothing(text):
    guessed = read_table(text.encode())
    layout = guessed.layout
    options = TableOptions(
        separator=layout.separator,
        decimal=layout.decimal,
        header=layout.header is not None,
        skip_rows=layout.skip_rows,
        encoding=guessed.source.encoding,
        target_column=str(guessed.target.number),
        input_columns=[str(column.number) for column in guessed.inputs],
        task=guessed.task,
    )
    dataset = read_table(text.encode(), options).dataset()
    assert (dataset.inputs.tolist(), dataset.labels()) == (INPUTS, LABELS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_encodings(encoding):
    text = "Größe;Höhe;Klasse\n1,5;2;groß\n3;4;klein\n"
    dataset = read_table(text.encode(encoding)).dataset()
    assert (dataset.input_names, dataset.classes) == (("Größe", "Höhe"), ("groß", "klein"))


def test_an_accent_far_down_the_file_is_read():
    text = HEADER + BODY * 6000 + "1,2,pêche\n"
    assert read_table(text.encode()).dataset().classes == ("pear", "plum", "pêche")


def test_a_label_with_a_space_stays_whole():
    dataset = read_table(b"1.5\t2\tclass 1\n3\t4\tclass 2\n").dataset()
    assert dataset.classes == ("class 1", "class 2")
