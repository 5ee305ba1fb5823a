"""A table on its way from cells to a DataFrame."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tracer.data.arrays import Bools, Floats, Ints
from tracer.data.reading.grid import Note, as_cell, shown
from tracer.data.reading.numerals import MISSING, is_number


@dataclass(eq=False)
class Column:
    """A header, which may be "", and the cells below it."""

    name: str
    cells: NDArray[Any]  # an array of floats, or of objects that are text or floats
    categorical: bool = False  # a factor of R, whose levels are no quantities
    numbers: Floats | None = None  # set once the decimal mark is known, if the column is numeric

    @property
    def typed(self) -> bool:
        """Whether the cells are floats already."""
        return bool(self.cells.dtype != object)

    @cached_property
    def numeric(self) -> bool:
        """Whether at least half of the cells that hold anything are numbers."""
        if self.typed or self.categorical:
            return self.typed
        given = self.cells[~self.missing]
        sample = given[:: 1 + len(given) // 2000]
        return 2 * sum(map(is_number, sample)) >= len(sample)

    @cached_property
    def missing(self) -> Bools:
        """Which cells are empty, or hold a sign such as NA."""
        if self.typed:
            return np.isnan(self.cells)
        return pd.Series(self.cells, dtype=object).isin(MISSING).to_numpy()

    @cached_property
    def texts(self) -> list[str]:
        """Every cell as text."""
        cells = self.cells.tolist()
        return [cell if isinstance(cell, str) else shown(as_cell(cell)) for cell in cells]

    def keeping(self, rows: Bools) -> Self:
        """The column with only these rows."""
        numbers = None if self.numbers is None else self.numbers[rows]
        return replace(self, cells=self.cells[rows], numbers=numbers)


@dataclass
class Draft:
    """The columns of a table, the line of each row, and what has been noted so far."""

    columns: list[Column]
    lines: Ints
    separator: str | None = None
    has_header: bool = True
    notes: list[Note] = field(default_factory=list)

    def note(self, code: str, **fields: str | int) -> None:
        """Record something that the user should be told."""
        self.notes.append((code, fields))


def from_frame(table: pd.DataFrame, notes: list[Note]) -> Draft:
    """The draft of a table from SPSS or R. Row names become a first column with no header."""
    columns = []
    if not table.index.equals(pd.RangeIndex(len(table))):
        columns.append(Column("", np.array([as_cell(name) for name in table.index], dtype=object)))
    unnamed = pd.api.types.is_integer_dtype(table.columns)
    for j, (label, cells) in enumerate(table.items()):
        name = f"x{j + 1}" if unnamed else str(label)
        if cells.dtype.kind in "iuf":
            columns.append(Column(name, cells.to_numpy(float, na_value=np.nan)))
        else:
            texts = np.array([as_cell(cell) for cell in cells], dtype=object)
            columns.append(Column(name, texts, isinstance(cells.dtype, pd.CategoricalDtype)))
    return Draft(columns, np.arange(1, len(table) + 1), notes=notes)
