"""Read a table as people save it.

Bytes become text (`source`, `workbook`), the first lines give the layout (`separator`, `layout`), one pass
fills a matrix (`rows`, `grid`), and its columns are judged (`columns`) and given roles (`roles`, `target`).
"""

from perceptron_playground.data.tables.columns import Kind
from perceptron_playground.data.tables.options import DecimalMark, Separator, TableOptions
from perceptron_playground.data.tables.reader import Reading, read_table
from perceptron_playground.data.tables.workbook import is_workbook

__all__ = ["DecimalMark", "Kind", "Reading", "Separator", "TableOptions", "is_workbook", "read_table"]
