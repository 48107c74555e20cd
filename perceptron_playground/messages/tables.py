"""What is said about a file of data: first what was found, then what to do."""

_FINDING_AND_REMEDY = {
    "bad_arff": ("Line {line} of this ARFF file {fault}.", "Mend that line, or save the data as CSV."),
    "bad_arff.no_data": ("This ARFF file has no @attribute lines followed by @data.", "Add them."),
    "bad_labels": (
        "In the labels file: {fault}",
        "Save it as text. Give one label on each line, in the order of the rows.",
    ),
    "bad_libsvm": (
        "This is a LIBSVM file, but line {line} cannot be read.",
        "Give one number as its label, then index:value pairs of numbers, with the indices rising.",
    ),
    "bad_workbook": (
        "The file is no workbook, or is damaged or locked by a password.",
        "Save it again as .xlsx or CSV.",
    ),
    "cell_too_long": (
        "A cell on line {line} is longer than the limit of {limit} characters.",
        "Shorten it, or remove its column.",
    ),
    "codable_columns": (
        "Words and amounts can be inputs too: {names}.",
        "To use one, add it to {@input_columns}.",
    ),
    "empty_file": ("The file is empty.", "Choose one with a table in it."),
    "empty_file.first_lines": ("The file is empty, or its first lines are.", "Choose one with a table."),
    "empty_target": ("The target, {name}, is empty.", "Choose another column."),
    "gap_as_class": (
        "Kept {name} as a class of {rows:row}.",
        "If it marks a missing value, leave it out of {@classes}.",
    ),
    "guessed_encoding": ("Read the text as {encoding}.", "If letters look wrong, set {@encoding}."),
    "guessed_encoding.no_option": (
        "Read the text as {encoding}.",
        "If letters look wrong, save the file as CSV UTF-8 or as a workbook.",
    ),
    "header_misfit": (
        "Line {line} has {names:name} and line {next_line} has {cells:cell}.",
        "If it is a title, set {@skip_rows} to {skip_rows}. Otherwise give each column one name, and put "
        "quotation marks around any name or number with a {separator} in it.",
    ),
    "header_or_data": (
        "Line {line}, with {cell} in column {column}, could be column names or data.",
        "Set {@header} to {@header=true} or {@header=false}.",
    ),
    "label_count": (
        "The inputs have {rows:row}, but the labels file has {labels:label}.",
        "Give one label on each line, in the order of the rows.",
    ),
    "label_order": (
        "The two files differ in their column {name}, so their rows may not belong together.",
        "Sort both files by that column.",
    ),
    "line_too_long": (
        "A line is longer than the limit of {limit} characters.",
        "Put each row on a line of its own.",
    ),
    "missing_reader": (
        "Reading {format} needs the package {package}, which this copy of the playground does not have.",
        "{remedy}",
    ),
    "mixed_decimals": (
        "{place}, but the decimal mark is read as a {decimal}.",
        "Set {@decimal}, or use one mark throughout.",
    ),
    "mixed_units": ("{place}, and line {other_line} has {other}.", "Use one unit in the whole column."),
    "no_complete_row": ("Every row lacks a value in one of {names}.", "Choose other columns."),
    "no_inputs": (
        "No column but the target holds numbers that vary, or words that repeat.",
        "Choose {@input_columns}. If this file holds only labels, give the file of inputs first, and add "
        "this one under {@labels}.",
    ),
    "no_rows": ("There are no rows of data.", "Add some, or check {@header} and {@skip_rows}."),
    "no_such_column": ("There is no column {name}.", "Give a number from 1 to {columns}, or one of {names}."),
    "no_such_sheet": ("There is no such sheet.", "Choose from {names}."),
    "not_for_format": ("A workbook has no {name}.", "Let it be guessed."),
    "not_for_format.sheet": ("Only a workbook has sheets.", "Let it be guessed."),
    "not_text": (
        "The file is neither text nor a workbook.",
        "Save it as CSV, or set {@encoding} if it is text.",
    ),
    "one_column": (
        "There is only one column, and an input and a target are needed.",
        "If this file holds only labels, give the file of inputs first, and add this one under {@labels}. "
        "Otherwise separate the cells by commas, semicolons, tabs or spaces.",
    ),
    "one_label": (
        "The target, {name}, has only the class {label}.",
        "Choose another {@target_column}, or add rows of a second class.",
    ),
    "other_target": ("The target could also be {names}.", "To choose, set {@target_column}."),
    "other_target.used": (
        "The target could also be {names}. As it is, the inputs include {used}.",
        "To choose, set {@target_column}.",
    ),
    "picture_columns": (
        "If the rows are {side} × {side} pictures, drawing them takes the constant columns too:",
        "set {@input_columns} to {range}.",
    ),
    "repeated_column": ("This names {name} twice.", "Name each column once."),
    "row_misfit": (
        "The table has {columns:column}, but line {line} has {cells}.",
        "Mend that line. A cell with a {separator} in it needs quotation marks around it.",
    ),
    "several_targets": ("There can be only one target.", "Give one column."),
    "sheet_too_large": (
        "The sheet spans too many cells.",
        "Delete any stray cell far from the table, or save the sheet as CSV.",
    ),
    "skipped_all": ("No rows follow line {line}.", "Skip fewer."),
    "target_as_input": ("The target, {name}, cannot also be an input.", "Leave it out."),
    "test_file_classes": (
        "The training data have the classes {known}, and this file has {found}.",
        "Leave the others out of {@classes}.",
    ),
    "test_file_columns": (
        "The training data have {missing}, and this file has {names}.",
        "A test set needs the same columns.",
    ),
    "test_file_columns.count": (
        "The training data have {columns:column} of inputs, and this file has {found}.",
        "A test set needs the same columns.",
    ),
    "test_file_target": (
        "The training data have the target {name}, and this file does not.",
        "A test set needs its targets too. If they have another name, set {@target_column}.",
    ),
    "thousands_or_decimals": (
        "{place}, where the mark could set off thousands or decimals.",
        "Set {@decimal} to point or comma.",
    ),
    "too_many_labels": (
        "The target, {name}, has more distinct values than the limit of {limit} classes{setting}.",
        "Choose another {@target_column} or, for amounts, set {@task} to regression.",
    ),
    "too_many_words": (
        "There are more than {limit} different words in {name}, which is the limit for an input{setting}.",
        "Leave the column out of {@input_columns}.",
    ),
    "unclosed_quote": ("A cell on line {line} does not end.", "Close its quotation mark or remove it."),
    "unknown_encoding": ("This is no known encoding.", "Try utf-8, utf-16 or windows-1252."),
    "unpacks_too_large": (
        "The workbook unpacks to more than the limit of {limit} bytes.",
        "Save the sheet as CSV, or use fewer rows.",
    ),
    "unpacks_too_large.sparse": (
        "The sparse rows unpack to more than the limit of {limit} bytes.",
        "Use fewer rows.",
    ),
    "unread_format": ("This is {format}, which cannot be read as a table.", "{remedy}"),
    "which_labels": (
        "The labels file has {columns:column}, and there can be only one target.",
        "Set {@target_column} to one of them.",
    ),
    "word_in_input": (
        "{place}, which is not a plain, finite number.",
        "Mend or empty that cell, or leave the column out of {@input_columns}.",
    ),
    "word_in_target": (
        "{place}, which is not a plain, finite number.",
        "Mend or empty that cell, or set {@task} to classification to make it a class.",
    ),
    "wrong_encoding": ("The file is not {encoding} text.", "Set {@encoding}, or save it as UTF-8."),
    "wrong_separator": ("{fault}", "Set {@separator} to {separator}."),
}

# About new rows, and about a scenario's data.
_OTHER_DATA = {
    "bad_coding": "The coding does not fit the inputs. Leave it out.",
    "no_training_rows": "No row is left to train on. Lower it, or add rows.",
    "not_a_link": "This address holds no run. Give one with #run=, as the Share dialog makes it.",
    "not_a_link.damaged": "This link is cut off or damaged. Copy the whole address again.",
    "row_length.table": "Row {row:d} has {length:value}. Give one for each of the table's columns: {names}.",
    "sample_only": "This is only a sample of the {rows:row}. Ask for them without max_rows.",
    "test_set_class": "The test set has the class {name}, which the data lack. Use the same classes.",
    "test_set_columns": "The training data have {lacking}, but these rows have {found}. Use the same.",
    "test_set_inputs": "These rows have {found:input} and the training data have {inputs}. Use the same.",
    "test_set_numbers": "The training data have words for {name}, but these rows have numbers. Use words.",
    "test_set_task": "The test set is for {found} and the data are for {task}. Use one task.",
    "test_set_word": "These rows have {words} for {name}, and the training data do not. "
    "Leave out the rows with such a word, or train without that column.",
    "two_test_sets": "There is a separate test set already. Set {@test_fraction} to 0.",
    "unknown_word": "Row {row:d} has {word} for {name}, a word that the table lacks. Use one of {known}.",
}

# A reply gives the finding alone too, so it has a key of its own.
SENTENCES = {
    **_OTHER_DATA,
    **{f"{key}.finding": finding for key, (finding, _) in _FINDING_AND_REMEDY.items()},
    **{key: f"{finding} {remedy}" for key, (finding, remedy) in _FINDING_AND_REMEDY.items()},
}
