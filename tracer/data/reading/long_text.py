"""A short cut for long, regular text: study its first lines, and let pandas read the rest."""

import re
from io import BytesIO

import numpy as np
import pandas as pd

from tracer.data.errors import InputError
from tracer.data.reading.delimited import first_lines, split
from tracer.data.reading.draft import Column, Draft
from tracer.data.reading.files import tidy
from tracer.data.reading.layout import cut_table
from tracer.data.reading.numerals import MISSING, clues

STUDIED = 1000  # lines


def read_long_text(
    text: str, separator: str, decimal: str | None, header_line: int | None
) -> tuple[Draft, str] | None:
    """The draft and its decimal mark, or None if the text must be read cell by cell."""
    start = first_lines(text, STUDIED + 1)
    if len(start) <= STUDIED or separator == " " or not separator.isascii():
        return None
    try:
        draft = cut_table(split("\n".join(start), separator), header_line)
        numeric = [column for column in draft.columns if column.numeric]
        found = clues(zip(column.cells, draft.lines, strict=True) for column in numeric)
        mark = decimal or found.decimal(separator)
    except InputError:
        return None
    skipped = int(draft.lines[0]) - 1
    body = text[sum(len(line) + 1 for line in start[:skipped]) :]
    settled = decimal or found.only or separator == "," or not ("." in body or "," in body)
    if not settled or mark == separator or draft.lines[-1] != len(start):
        return None

    # Codes such as 007 stay text, and so do numbers that pandas would not understand.
    plain = re.compile(rf"-?(0|[1-9]\d{{0,14}})([{mark}]\d+)?([eE][-+]?\d+)?")
    floats = [
        j
        for j, column in enumerate(draft.columns)
        if column in numeric and all(map(plain.fullmatch, column.cells[~column.missing]))
    ]
    width = len(draft.columns)
    try:
        table = pd.read_csv(
            BytesIO(body.encode()),
            sep=separator,
            decimal=mark,
            header=None,
            dtype={j: float if j in floats else object for j in range(width)},
            na_values={j: list(MISSING) for j in floats},
            keep_default_na=False,
            skipinitialspace=True,
        )
    except ValueError:
        return None
    if table.shape != (body.count("\n") + 1, width):  # blank lines, or line breaks in cells
        return None
    empty = table.isna() | table.eq("")
    if empty[width - 1].any() and body.count(separator) != len(table) * (width - 1):
        return None  # some line is short
    if empty[floats or list(table)].all(axis=1).any():  # a row of bare separators, or a note
        return None

    for j, column in enumerate(draft.columns):
        cells = table[j].to_numpy()
        if j not in floats:
            cells = np.array([tidy(cell) for cell in cells], dtype=object)
        draft.columns[j] = Column(column.name, cells)
    draft.lines = np.arange(len(table)) + skipped + 1
    return draft, mark
