"""Tables with columns of categories, and with rows or columns that are set apart."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from tracer.data.arrays import Ints
from tracer.data.errors import InputError
from tracer.data.metrics.coding import type_of
from tracer.data.points import as_table, check_column
from tracer.data.rows import aligned, check_rows, told_apart

MOST_CELLS = 200_000_000  # of a table of indicators


def as_list(given: Any) -> list[Any]:
    """Several things, or one, as a list."""
    return list(given) if is_list_like(given) else [given]


def is_quantity(cells: pd.Series) -> bool:
    """Whether a column holds measurements, as against categories."""
    return type_of(cells) == "numeric"


def codes_of(cells: pd.Series) -> tuple[Ints, pd.Index]:
    """Each row's category, from 0, and the categories that occur: in their own order, or sorted."""
    codes, categories = pd.factorize(cells, sort=True)
    if (codes < 0).any():
        raise InputError("missing_value", row=cells.index[codes.argmin()], column=cells.name)
    return codes, pd.Index(list(categories))


def cross_counts(down: Ints, across: Ints, height: int, width: int) -> Ints:
    """How many rows have each pair of codes."""
    return np.bincount(down * width + across, minlength=height * width).reshape(height, width)


def indicators(table: pd.DataFrame, most: int = 2000) -> pd.DataFrame:
    """A column of 0 and 1, named "variable.category", for each category of each variable."""
    if table.empty:
        raise InputError("empty_table")
    coded = [(name, *codes_of(cells)) for name, cells in table.items()]
    count = sum(len(categories) for *_, categories in coded)
    if count > most or count * len(table) > MOST_CELLS:
        name, _, categories = max(coded, key=lambda item: len(item[2]))
        raise InputError("too_many_categories", count=count, column=name, own=len(categories))
    values = np.hstack([np.eye(len(categories))[codes] for _, codes, categories in coded])
    names = [f"{name}.{category}" for name, _, categories in coded for category in categories]
    result = pd.DataFrame(values, table.index, told_apart(pd.Index(names)))
    result.attrs["reading"] = table.attrs.get("reading", ())
    return result


def split_table(
    data: Any, weights: Any, rows: Sequence[Hashable], columns: Sequence[Hashable]
) -> tuple[pd.DataFrame, Any, pd.DataFrame, pd.DataFrame]:
    """The active table and its weights, and the supplementary rows and columns."""
    table, columns = as_table(data), as_list(columns)
    for name in [*columns, *[weights] * isinstance(weights, str)]:
        check_column(name, table.columns)
    if isinstance(weights, str):
        table, weights = table.drop(columns=weights), table[weights]
    apart = np.isin(
        np.arange(len(table)), list(map(check_rows(table.index).position, as_list(rows)))
    )
    if weights is not None:
        weights = np.array(aligned("weights", weights, table.index), object)[~apart]
    active = table.drop(columns=columns)
    return active[~apart], weights, active[apart], table.loc[~apart, columns]


def partition(labels: Any, names: pd.Index) -> tuple[Ints, pd.Index]:
    """Each row's cluster, from 0, and the clusters' own names. A trace gives its `labels`."""
    if not isinstance(labels, pd.Series | pd.DataFrame):
        labels = getattr(labels, "labels", labels)
    if hasattr(labels, "cut"):
        raise InputError("tree_as_labels")
    given = pd.Series(aligned("labels", labels, names), names, name="labels")
    codes, clusters = codes_of(given)
    return codes, clusters.rename("cluster")
