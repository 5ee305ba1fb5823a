"""Read a table of rows and variables."""

from pathlib import Path

import pandas as pd


def read_table(source: str | Path) -> pd.DataFrame:
    """Read a CSV file. A first column of text becomes the index."""
    table = pd.read_csv(source, keep_default_na=False, na_values=[""])
    if not pd.api.types.is_numeric_dtype(table.iloc[:, 0]):
        table = table.set_index(table.columns[0])
    table.attrs["reading"] = ()
    return table
