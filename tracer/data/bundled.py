"""The datasets that come with the package."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

import pandas as pd

from tracer.data.errors import one_of


@cache
def about_datasets() -> dict[str, dict[str, Any]]:
    """The title, source, notes and columns of each dataset, by name."""
    return tomllib.loads((files("tracer.datasets") / "about.toml").read_text(encoding="utf-8"))


def dataset(name: str) -> pd.DataFrame:
    """Load a bundled table.

    Parameters
    ----------
    name : {"five_points", "six_points", "cafe", "cinema", "iris", "penguins", "election"}

    Returns
    -------
    DataFrame
        Indexed by the rows' names. Its ``attrs`` give the title, source, notes and the meaning
        of each column.

    Examples
    --------
    >>> import tracer
    >>> tracer.dataset("five_points").loc["B"].tolist()
    [20, 20]
    >>> tracer.dataset("cinema").attrs["columns"]["takings"]
    'Box-office takings, in thousands of pesetas'
    """
    about = about_datasets()[one_of("dataset", name, about_datasets())]
    with (files("tracer.datasets") / f"{name}.csv").open("rb") as file:
        table = pd.read_csv(file, index_col="name", encoding="utf-8")
    table.attrs = {**about, "columns": dict(about["columns"])}
    return table
