"""Tell the columns that name or number the rows from the variables."""

import numpy as np
import pandas as pd

from tracer.data.errors import InputError
from tracer.data.reading import words
from tracer.data.reading.draft import Column, Draft
from tracer.data.reading.grid import shown
from tracer.data.rows import told_apart


def name_columns(draft: Draft) -> None:
    """Drop the blank margins, and give every variable a header of its own."""
    columns = [c for c in draft.columns if c.name or not c.missing.all()]
    for column in columns[1:]:
        if not column.name and not column.numeric and column.missing.mean() > 0.5:
            row = int(column.missing.argmin())
            draft.note("margin", line=int(draft.lines[row]), text=column.texts[row][:60])
            columns.remove(column)
    if not columns:
        raise InputError("no_rows")
    # Only a column that may hold the rows' names goes without a header.
    if draft.has_header:
        first = columns[0]
        start = "".join(map(shown, first.cells[:200]))
        fractions = first.numeric and ("." in start or "," in start)
        spared = None if first.name or fractions or len(columns) == 1 else first
    else:
        spared = text_names(columns)
    others = [column for column in columns if column is not spared]
    headers = [column.name or f"x{j + 1}" for j, column in enumerate(others)]
    for column, name in zip(others, told_apart(pd.Index(headers)), strict=True):
        column.name = name
    draft.columns = columns


def text_names(columns: list[Column]) -> Column | None:
    """The text column that names the rows. One with few different values is a variable."""
    texts = [column for column in columns if not column.numeric]
    for column in texts:
        if words.NAME.fullmatch(column.name) or (column is columns[0] and not column.name):
            return column
    best, most = None, 0.5
    for column in texts:
        sample = [text for text in column.texts[:2000] if text]
        share = len(set(sample)) / min(2000, len(column.cells))
        # Further right, cells such as "12 kg" are a variable that could not be read.
        measured = column is not columns[0] and all(text[0].isdigit() for text in sample)
        answers = {text.casefold() for text in sample} <= {"true", "false", "yes", "no", "sí", "si"}
        if share > most and not measured and not answers:
            best, most = column, share
    return best


def is_identifier(column: Column) -> bool:
    """Whether the header, or the lack of one, says that a column identifies the rows."""
    name = column.name
    return not name or bool(words.NAME.fullmatch(name) or words.IDENTIFIER.fullmatch(name))


def numbers_rows(draft: Draft, column: Column, alone: bool) -> bool:
    """Whether a numeric column only identifies the rows. Its header and its values must agree."""
    values = column.numbers
    if values is None or alone:
        return False
    given = values[np.isfinite(values)]
    if not len(given) or (given != np.rint(given)).any():
        return False
    if is_identifier(column):
        return not column.name or 2 * len(pd.unique(given)) > len(values)
    n = len(values)
    if words.COUNTER.fullmatch(column.name) and (np.diff(np.sort(values)) == 1).all():
        return True
    if n < 3 or not (np.diff(values) == 1).all():
        return False
    # A short run can be a coincidence: the points of an exercise often have x = 1, 2, 3, 4.
    if draft.has_header and words.COORDINATE.fullmatch(column.name):
        longest = 9
    else:
        longest = 2 if column is draft.columns[0] and values[0] in (0, 1) else 4
    if n > longest:
        raise InputError(
            "unclear_row_number", column=column.name, first=int(values[0]), last=int(values[-1])
        )
    if values[0] in (0, 1):
        draft.note("like_row_number", column=column.name)
    return False


def row_names(draft: Draft, column: Column | None) -> pd.Index:
    """The index: whole numbers if all the names are, and "?" for a row that has no name."""
    if column is None:
        return pd.RangeIndex(len(draft.lines))
    texts = column.texts
    if "" in texts:
        draft.note("no_name", line=int(draft.lines[texts.index("")]), count=texts.count(""))
    if column.name:
        draft.note("names", column=column.name)
    if all(text.isdecimal() and len(text) < 19 and str(int(text)) == text for text in texts):
        return pd.Index([int(text) for text in texts], name=column.name or None)
    return pd.Index([text or "?" for text in texts], name=column.name or None)
