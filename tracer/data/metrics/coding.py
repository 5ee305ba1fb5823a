"""Turn columns of categories, or of yes and no, into numbers that a metric can compare."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_numeric_dtype

from tracer.data.errors import InputError, listing, one_of
from tracer.data.points import check_column

TYPES = ("numeric", "ordinal", "nominal", "asymmetric")
ANSWERS = {
    **dict.fromkeys(("yes", "sí", "si", "true", "verdadero", "1"), 1.0),
    **dict.fromkeys(("no", "false", "falso", "0"), 0.0),
}


def yes_and_no(cells: pd.Series) -> pd.Series:
    """A column with its answers as 1 and 0. Anything else is left for the checks to name."""
    if is_numeric_dtype(cells):
        return cells
    return cells.astype(object).map(lambda cell: ANSWERS.get(str(cell).strip().casefold(), cell))


def coded(
    table: pd.DataFrame, types: Any
) -> tuple[pd.DataFrame, tuple[str, ...], tuple[tuple[str, ...], ...]]:
    """The table in numbers, each column's type, and the categories that its codes stand for."""
    if not isinstance(types, Mapping):
        raise InputError("bad_types", choices=listing(map(repr, TYPES)))
    for column in types:
        check_column(column, table.columns)
    kinds = [
        one_of("type", types.get(name) or type_of(cells), TYPES) for name, cells in table.items()
    ]
    columns = [
        _coded(name, cells, kind) for (name, cells), kind in zip(table.items(), kinds, strict=True)
    ]
    numbers = pd.DataFrame({j: codes for j, (codes, _) in enumerate(columns)}, table.index)
    numbers.columns, numbers.attrs = table.columns, table.attrs
    return numbers, tuple(kinds), tuple(levels for _, levels in columns)


def type_of(cells: pd.Series) -> str:
    """The type that a column has unless the user says otherwise."""
    if isinstance(cells.dtype, pd.CategoricalDtype):
        return "ordinal" if cells.cat.ordered else "nominal"
    if is_bool_dtype(cells):
        return "nominal"
    given = cells.dropna()
    numbers = (
        given if is_numeric_dtype(cells) else pd.to_numeric(given.astype(str), errors="coerce")
    )
    # A column of numbers with a bad cell is no column of categories, and nor are dates.
    return "numeric" if 2 * numbers.count() >= len(given) or cells.dtype.kind in "mM" else "nominal"


def _coded(name: Hashable, cells: pd.Series, kind: str) -> tuple[Any, tuple[str, ...]]:
    if kind == "numeric":
        return cells.array, ()
    if kind == "asymmetric":
        answers = yes_and_no(cells)
        for row, value in answers[answers.notna() & ~answers.isin([0, 1])].items():
            raise InputError("not_binary", row=row, column=name, value=value)
        return answers.array, ()
    ordered = is_numeric_dtype(cells) or getattr(cells.dtype, "ordered", False)
    if kind == "ordinal" and not ordered:
        raise InputError("no_order", column=name)
    categories = pd.Categorical(cells if ordered else cells.astype(object).map(str, "ignore"))
    codes = np.where(categories.codes < 0, np.nan, categories.codes + 1.0)
    return codes, tuple(f"{x:g}" if isinstance(x, float) else str(x) for x in categories.categories)
