"""Turn whatever table a user passes into checked coordinates."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_complex_dtype, is_list_like, is_numeric_dtype

from tracer.data.arrays import Floats, frozen
from tracer.data.errors import InputError
from tracer.data.rows import Rows, check_rows

# Beyond these, squares overflow or vanish in floating point.
LARGEST, SMALLEST = 1e100, 1e-100
_POWERS = 10.0 ** np.arange(10)[:, None]  # a decimal is short if it has up to nine places


@dataclass(frozen=True, eq=False)
class Points:
    """A table of finite numbers: one row for each point, one column for each variable."""

    values: Floats
    rows: Rows
    columns: pd.Index
    reading: tuple[tuple[str, dict[str, Any]], ...] = ()  # what `read_table` set aside or filled

    @cached_property
    def origin(self) -> Floats:
        """A middling value of each column."""
        sample = self.values[:: 1 + len(self.values) // 1000]
        return frozen(np.sort(sample, axis=0)[len(sample) // 2])

    @cached_property
    def centered(self) -> Floats:
        """The values measured from `origin`, which is where all arithmetic is done."""
        return frozen(self.measured(self.values))

    def measured(self, values: Floats) -> Floats:
        """Other points in the same space, measured from `origin`."""
        return _decimal_sum(values, -self.origin)

    def placed(self, offsets: Floats) -> Floats:
        """The reverse of `measured`: points in the table's own units."""
        return _decimal_sum(offsets, self.origin)

    @cached_property
    def spread(self) -> float:
        """No point is farther than this from the origin."""
        return float(np.linalg.norm(np.abs(self.centered).max(axis=0)))


def _decimal_sum(values: Floats, shift: Floats) -> Floats:
    """Shift each column as if by hand.

    In floating point 1000000.3 − 1000000.1 is 0.2000000000698. A column of short decimals is
    therefore rounded again afterwards, so that a shift cannot hide a tie.
    """
    result = values + shift
    for j, column in enumerate(values.T):
        sample = np.append(column[:100], shift[j])
        for decimals in np.flatnonzero((np.rint(sample * _POWERS) / _POWERS == sample).all(axis=1)):
            if (column.round(decimals) == column).all():
                result[:, j] = result[:, j].round(decimals)
                break
    return result


def check_points(data: Any, names: Any = None, weights: Any = None) -> Points:
    """Check a DataFrame, an array, a list of rows or a flat list, once and for all."""
    table = as_table(data)
    if isinstance(weights, str):
        if list(table.columns).count(weights) != 1:
            raise InputError("unknown_weights", name=weights)
        table, weights = table.drop(columns=weights), table[weights]
    if table.empty:
        raise InputError("empty_table")
    rows = check_rows(table.index, names, weights)
    values = finite_numbers(table, rows.names)
    if _looks_like_a_matrix(table, values):
        raise InputError("matrix_as_points")
    points = Points(frozen(values), rows, table.columns, table.attrs.get("reading", ()))
    if 0 < np.abs(points.centered).max() < SMALLEST:
        raise InputError("too_small", limit=SMALLEST)
    return points


def as_table(data: Any) -> pd.DataFrame:
    """The data as a DataFrame. A flat list is one variable."""
    if isinstance(data, pd.DataFrame):
        return data
    if isinstance(data, str | PathLike):
        raise InputError("text_as_table", text=str(data))
    if not is_list_like(data, allow_sets=False) or getattr(data, "ndim", 1) > 2:
        raise InputError("not_a_table", kind=type(data).__name__)
    if isinstance(data, Mapping):  # its keys could name rows or columns
        raise InputError("dict_as_table")
    if isinstance(data, pd.Series) and data.name is not None:
        return data.to_frame()
    if not hasattr(data, "ndim"):
        data = list(data)
        lengths = [len(row) if is_list_like(row) else 1 for row in data]
        for row, length in enumerate(lengths):
            if length != lengths[0]:
                raise InputError("ragged_rows", row=row, length=length, first=lengths[0])
    table = pd.DataFrame(data)
    if pd.api.types.is_integer_dtype(table.columns):
        table.columns = [f"x{j + 1}" for j in range(table.shape[1])]
    return table


def finite_numbers(table: pd.DataFrame, names: pd.Index) -> Floats:
    """A copy of the table as floats, or an error that names the first cell that is no number."""
    values = np.empty(table.shape)
    for j, (column, cells) in enumerate(table.items()):
        if is_complex_dtype(cells):
            raise InputError("text_column", column=column, value=cells.iloc[0])
        numbers = cells
        if not is_numeric_dtype(cells):
            numbers = pd.to_numeric(cells.astype(str), errors="coerce")
        values[:, j] = numbers.to_numpy(float, na_value=np.nan)
        usable = np.abs(values[:, j]) <= LARGEST
        if usable.all():
            continue
        row = int(usable.argmin())
        cell = cells.iloc[row]
        if pd.isna(cell) is True:
            raise InputError("missing_value", row=names[row], column=column)
        if not np.isnan(values[row, j]):
            raise InputError("too_large", row=names[row], column=column, value=cell, limit=LARGEST)
        if usable.any():
            raise InputError("not_a_number", row=names[row], column=column, value=cell)
        raise InputError("text_column", column=column, value=cell)
    return values


def _looks_like_a_matrix(table: pd.DataFrame, values: Floats) -> bool:
    """Whether this is a matrix of distances or similarities, whole or padded with zeros."""
    n, p = values.shape
    if n != p or n < 3 or not values.any():
        return False
    symmetric = np.allclose(values, values.T, atol=0)
    triangular = not np.triu(values, 1).any() or not np.tril(values, -1).any()
    like_distances = not values.diagonal().any() and (values >= 0).all()
    same_names = table.index.equals(table.columns) and not isinstance(table.index, pd.RangeIndex)
    return bool((symmetric or triangular) and (like_distances or same_names))
