"""Two pictures of a table's variables: their box plots, and their shares of the distances."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from tracer.data.arrays import Bools, Floats
from tracer.data.points import Points
from tracer.evaluate.checkup import box_of, shares_of
from tracer.story import charts
from tracer.story.numbers import percent
from tracer.story.pieces import say
from tracer.story.types import Axis, Keys, Mark, Panel, Piece

BOXES, SHARES = "boxes", "shares"
MOST_DRAWN = 24  # variables
MOST_OUTLIERS = 40  # of each variable
HALF = 0.26  # the width of a box or a bar


def variable_key(j: int) -> str:
    """The key of a variable."""
    return f"v{j}"


def variable_panels(points: Points) -> tuple[Panel, ...]:
    """Both panels, empty."""
    names = points.columns[:MOST_DRAWN]
    across = charts.across(names)
    legend = say("variables.first", count=len(names)) if len(names) < len(points.columns) else ""
    return (
        Panel(
            BOXES,
            say("variables.boxes"),
            across,
            Axis(-0.06, 1.1, say("variables.own_scale"), ()),
            legend=say("variables.boxes_legend"),
        ),
        Panel(SHARES, say("variables.shares"), across, Axis(0, 110, "%"), legend=legend),
    )


def variable_marks(points: Points) -> Iterator[Mark]:
    """A box plot and a bar for each variable."""
    shares, few = shares_of(points).tolist(), len(points.columns) <= 8
    for j, column in enumerate(points.centered.T[:MOST_DRAWN]):
        values = (
            (column - column.min()) / np.ptp(column) if not points.constant[j] else 0.5 + 0 * column
        )
        flags, keys = box_of(points.values[:, j]).outliers, (variable_key(j),)
        yield from _box(BOXES, j, values, flags, 1, points.rows.label, keys)
        yield Mark("bar", SHARES, charts.rectangle(j, 0, 100 * shares[j], HALF), 1, keys=keys)
        if few:
            yield Mark("text", SHARES, ((j, 100 * shares[j] + 5),), text=percent(shares[j]))


def box_plots(name: str, title: Piece, x: Axis, y_title: Piece, groups: Sequence[Floats]) -> Panel:
    """A box plot for each group of values, on one scale."""
    marks = [
        mark
        for j, values in enumerate(groups)
        if len(values)
        for mark in _box(name, j, values, box_of(values).outliers, j + 1)
    ]
    return Panel(
        name, title, x, charts.holding(np.concatenate(groups), y_title, zero=False), tuple(marks)
    )


def _box(
    panel: str,
    j: int,
    values: Floats,
    flags: Bools,
    color: int,
    label: Callable[[int], str] | None = None,
    keys: Keys = (),
) -> Iterator[Mark]:
    box, inside, outliers = box_of(values), values[~flags], np.flatnonzero(flags)
    yield Mark(
        "area", panel, charts.rectangle(j, box.lower, box.upper, HALF), color, "strong", keys=keys
    )
    yield Mark("line", panel, ((j - HALF, box.median), (j + HALF, box.median)), color, "strong")
    for hinge, end in ((box.lower, inside.min()), (box.upper, inside.max())):
        yield Mark("line", panel, ((j, hinge), (j, float(end))), color)
    for row in outliers[np.argsort(-np.abs(values[outliers] - box.median))][
        :MOST_OUTLIERS
    ].tolist():
        place = ((j, float(values[row])),)
        yield (
            Mark("point", panel, place, 2, text=label(row))
            if label
            else Mark("point", panel, place, color, "faint")
        )
