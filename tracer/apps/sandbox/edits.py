"""What dragging and clicking in the picture do to a setup."""

from collections.abc import Hashable
from dataclasses import replace
from itertools import chain, count
from math import floor, log10
from string import ascii_uppercase

import numpy as np
import pandas as pd

from tracer.apps.sandbox.setup import Setup
from tracer.data.arrays import Floats
from tracer.data.errors import InputError
from tracer.data.points import check_points
from tracer.data.scaling import scaled
from tracer.methods.agglomeration.tree import Tree
from tracer.methods.kmeans.run import Run
from tracer.story.plane import MOST_DRAWN

TOOLS = ("move", "add_point", "add_center", "remove")


def edited(
    setup: Setup, trace: Tree | Run, tool: str, handle: str | None, place: Floats, width: float
) -> Setup:
    """Use a tool at a place, on a handle ("row 3", "center 0") if one is there.

    The place is rounded to suit the width of the picture, so that the arithmetic stays short.
    """
    place = place[: len(setup.columns)]
    kind, _, number = (handle or "").partition(" ")
    if isinstance(trace, Run):  # from now on, no edit may send the start somewhere else
        start = setup.centers or trace.iteration(0).centers.to_numpy().tolist()
        centers = list(map(tuple, start))
        if tool == "add_center":
            centers.append(_tidy(place, width))
        elif kind == "center" and tool in ("move", "remove"):
            centers[int(number) : int(number) + 1] = [_tidy(place, width)] if tool == "move" else []
        setup = replace(setup, centers=tuple(centers), k=len(centers))
    if tool == "add_point" or (kind == "row" and tool in ("move", "remove")):
        table = setup.table.astype(dict.fromkeys(setup.columns, float))
        name = _new_name(table.index) if tool == "add_point" else table.index[int(number)]
        if tool == "remove":
            table = table.drop(index=name)
        else:
            table = table.reindex([*table.index, name]) if tool == "add_point" else table
            table.loc[name, list(setup.columns)] = _in_own_units(setup, place, width)
        if len(table) > MOST_DRAWN:
            raise InputError("sandbox_too_large", rows=len(table), limit=MOST_DRAWN)
        k = setup.k if setup.centers else min(setup.k, len(table))
        setup = replace(setup, table=table, loader=None, force={}, k=k)
    return setup


def _in_own_units(setup: Setup, place: Floats, width: float) -> tuple[float, ...]:
    if setup.scaling == "none":
        return _tidy(place, width)
    scaling = scaled(check_points(setup.chosen), setup.scaling, ddof=1)
    return _tidy(scaling.shifts + scaling.divisors * place, scaling.divisors * width)


def _tidy(place: Floats, widths: Floats | float) -> tuple[float, ...]:
    """Round to a power of ten that leaves from 20 to 200 stops across the picture."""
    pairs = zip(place.tolist(), np.broadcast_to(widths, place.shape).tolist(), strict=True)
    return tuple(round(x, -floor(log10(width / 20))) + 0.0 for x, width in pairs)


def _new_name(names: pd.Index) -> Hashable:
    if pd.api.types.is_integer_dtype(names):
        return int(names.max()) + 1
    letters = ascii_uppercase.lower() if all(name.islower() for name in names) else ascii_uppercase
    return next(name for name in chain(letters, (f"P{i}" for i in count(1))) if name not in names)
