"""Turn whatever table a user passes into checked coordinates."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from numbers import Real
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_complex_dtype, is_list_like, is_numeric_dtype, is_scalar

from tracer.data.arrays import Bools, Floats, frozen
from tracer.data.errors import InputError, listing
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
        sample = np.sort(self.values[:: 1 + len(self.values) // 1000], axis=0)  # NaN comes last
        middles = np.isfinite(sample).sum(axis=0) // 2
        return frozen(np.nan_to_num(sample[middles, np.arange(len(middles))]))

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
        return float(np.linalg.norm(np.fmax.reduce(np.abs(self.centered), initial=0)))

    @cached_property
    def short(self) -> bool:
        """Whether every value has six decimals or fewer, and is small enough to hold them."""
        parts = self.values[:100], self.values  # the first rows usually settle it
        return all((x.round(6) == x).all() and np.abs(x).max() < 1e9 for x in parts)

    @cached_property
    def has_gaps(self) -> bool:
        """Whether any value is missing, which only some metrics allow."""
        return bool(np.isnan(self.values).any())

    @cached_property
    def constant(self) -> Bools:
        """Which columns do not vary, or vary only by rounding error, like 0.3 and 0.1 + 0.2."""
        return np.ptp(self.centered, axis=0) <= 4 * np.spacing(np.abs(self.origin))

    def check_variation(self) -> None:
        """Refuse a column that could not be divided by its spread."""
        if self.constant.any():
            raise InputError("constant_column", column=self.columns[self.constant.argmax()])

    @cached_property
    def sums_of_squares(self) -> Floats:
        """For each column, the weighted squares about its weighted mean."""
        weights = self.rows.weights
        return weights @ (self.centered - np.average(self.centered, 0, weights)) ** 2

    def table(self, values: Floats) -> pd.DataFrame:
        """A DataFrame of other values, for the same rows and columns."""
        table = pd.DataFrame(values, self.rows.names, self.columns, copy=True)
        table.attrs["reading"] = self.reading
        return table


def _decimal_sum(values: Floats, shift: Floats) -> Floats:
    """Shift each column as if by hand.

    In floating point 1000000.3 − 1000000.1 is 0.2000000000698. A column of short decimals is
    therefore rounded again afterwards, so that a shift cannot hide a tie.
    """
    result = values + shift
    for j, column in enumerate(values.T):
        column = np.nan_to_num(column) if np.isnan(column.sum()) else column
        sample = np.append(column[:100], shift[j])
        for decimals in np.flatnonzero((np.rint(sample * _POWERS) / _POWERS == sample).all(axis=1)):
            if (column.round(decimals) == column).all():
                result[:, j] = result[:, j].round(decimals)
                break
    return result


def check_points(
    data: Any, names: Any = None, weights: Any = None, *, gaps: bool = False, square: bool = False
) -> Points:
    """Check a DataFrame, an array, a list of rows or a flat list, once and for all.

    With `gaps`, a missing value is let through. With `square`, so is what looks like a matrix.
    """
    if isinstance(data, Points):  # checked already, with its own names and weights
        return data
    table = as_table(data)
    if isinstance(weights, str):
        if list(table.columns).count(weights) != 1:
            raise InputError("unknown_weights", name=weights)
        table, weights = table.drop(columns=weights), table[weights]
    if table.empty:
        raise InputError("empty_table")
    rows = check_rows(table.index, names, weights)
    values = finite_numbers(table, rows.names, gaps)
    if not square and _looks_like_a_matrix(table, values):
        raise InputError("matrix_as_points")
    points = Points(frozen(values), rows, table.columns, table.attrs.get("reading", ()))
    if 0 < np.fmax.reduce(np.abs(points.centered), axis=None, initial=0) < SMALLEST:
        raise InputError("too_small", limit=SMALLEST)
    return points


def as_table(data: Any) -> pd.DataFrame:
    """The data as a DataFrame. A flat list is one variable."""
    if isinstance(data, pd.DataFrame):
        return data
    if hasattr(data, "prepared_table"):
        return data.prepared_table()
    if isinstance(data, str | PathLike):
        raise InputError("text_as_table", text=str(data))
    if not is_list_like(data, allow_sets=False) or getattr(data, "ndim", 1) > 2:
        raise InputError("not_a_table", kind=type(data).__name__)
    if isinstance(data, Mapping):  # its keys could name rows or columns
        raise InputError("dict_as_table")
    if isinstance(data, pd.Series) and data.name is not None:
        return data.to_frame()
    if not hasattr(data, "ndim"):
        kind, rows = type(data).__name__, iter(data)
        first = list(islice(rows, 1))
        if not all(is_list_like(row) or is_scalar(row) for row in first):  # such as a trace's steps
            raise InputError("not_a_table", kind=kind)
        data = [*first, *rows]
        lengths = [len(row) if is_list_like(row) else 1 for row in data]
        for row, length in enumerate(lengths):
            if length != lengths[0]:
                raise InputError("ragged_rows", row=row, length=length, first=lengths[0])
    table = pd.DataFrame(data)
    if pd.api.types.is_integer_dtype(table.columns):
        table.columns = [f"x{j + 1}" for j in range(table.shape[1])]
    return table


def finite_numbers(table: pd.DataFrame, names: pd.Index, gaps: bool = False) -> Floats:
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
        if gaps:
            usable |= cells.isna().to_numpy()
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


def check_column(name: Any, columns: pd.Index) -> Any:
    """The name, if a column has it."""
    if name not in columns:
        raise InputError("no_such_column", name=name, columns=listing(columns))
    return name


def per_column(argument: str, columns: pd.Index, given: Any, default: object) -> list[Any]:
    """One value for each column: from a list, or from a dict or Series that may leave some out."""
    if isinstance(given, Mapping | pd.Series):
        for name in given.keys():  # noqa: SIM118 - a Series would give its values
            check_column(name, columns)
        return [given.get(name, default) for name in columns]
    values = list(given) if is_list_like(given, allow_sets=False) else [given]
    if len(values) != len(columns):
        raise InputError(
            "one_per_column", argument=argument, given=len(values), columns=len(columns)
        )
    return values


def column_weights(columns: pd.Index, given: Any) -> Floats:
    """A positive weight for each column, 1 unless another is given."""
    weights = per_column("variable_weights", columns, {} if given is None else given, 1)
    for column, weight in zip(columns, weights, strict=True):
        if not (isinstance(weight, Real) and 1e-50 <= float(weight) <= 1e50):
            raise InputError("bad_variable_weight", column=column, value=weight)
    return frozen(np.array(weights, dtype=float))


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
