"""Read the data files of SPSS and R, whose columns have their names and types already."""

from collections.abc import Mapping
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd

from tracer.data.arrays import Floats
from tracer.data.errors import InputError, listing
from tracer.data.reading.files import File, decoded, library
from tracer.data.reading.grid import Note, check_cells, position


def read_spss(file: File, encoding: str | None) -> tuple[pd.DataFrame, list[Note]]:
    """The cases of a .sav file. Values declared as missing become NaN."""
    with library("spss", file):
        import pyreadstat

        _, about = pyreadstat.read_sav(BytesIO(file.raw), metadataonly=True, encoding=encoding)
        check_cells((about.number_rows or 0) * (about.number_columns or 0))
        table, about = pyreadstat.read_sav(BytesIO(file.raw), encoding=encoding)
    notes: list[Note] = []
    for name, labels in about.variable_value_labels.items():
        codes = table[name]
        if about.variable_measure.get(name) == "ordinal" or not codes.dropna().isin(labels).all():
            continue
        if codes.is_unique and codes.notna().all() and name == table.columns[0]:
            table[name] = codes.map(labels)  # a label for each case: these are the names
        elif pd.api.types.is_numeric_dtype(codes):
            notes.append(("codes", {"column": name}))
    return table, notes


def read_r(file: File, name: str | int | None, encoding: str | None) -> pd.DataFrame:
    """The data frame, matrix or dist object asked for, or else the only one."""
    with library("r", file):
        import rdata

        classes = {
            **rdata.conversion.DEFAULT_CLASS_MAP,
            "dist": _from_dist,
            # R keeps dates as numbers, which would pass for a variable.
            "Date": lambda days, _: _from_time(days, "D"),
            "POSIXct": lambda seconds, _: _from_time(seconds, "s"),
        }
        parsed = rdata.parser.parse_data(file.raw)
        saved = rdata.conversion.convert(parsed, classes, default_encoding=encoding or "utf-8")
        objects = saved if isinstance(saved, dict) else {file.name: saved}
        tables = {
            str(key): value.to_pandas() if hasattr(value, "to_pandas") else pd.DataFrame(value)
            for key, value in objects.items()
            if getattr(value, "ndim", 0) == 2
        }
    choices = list(tables)
    if not choices:
        raise InputError("no_r_table", file=file.name)
    if name is None and len(choices) > 1:
        raise InputError(
            "several_tables", file=file.name, choices=listing(choices), first=choices[0]
        )
    table = tables[choices[0 if name is None else position("sheet", name, choices)]]
    check_cells(table.size)
    if isinstance(table.index, pd.RangeIndex):  # R counts rows without names from 1
        table = table.reset_index(drop=True)
    return table.rename(index=_text, columns=_text)


def _text(label: Any) -> Any:
    """A label as plain text. Old files from Windows do not declare their encoding."""
    if isinstance(label, bytes):
        return decoded(label, None)
    return str(label) if isinstance(label, str) else label


def _floats(values: Any) -> Floats:
    """A vector of R, whose missing integers are masked, with NaN in their place."""
    return np.ma.filled(np.ma.asarray(values, dtype=float), np.nan)


def _from_time(values: Any, unit: str) -> pd.Index:
    return pd.to_datetime(_floats(values), unit=unit)


def _from_dist(values: Any, attributes: Mapping[str, Any]) -> pd.DataFrame:
    """The square matrix of a dist object, which holds the lower triangle column by column."""
    n = int(attributes["Size"][0])
    upper = np.zeros((n, n))
    upper[np.triu_indices(n, 1)] = _floats(values)
    labels = attributes.get("Labels")
    return pd.DataFrame(upper + upper.T, index=labels, columns=labels)
