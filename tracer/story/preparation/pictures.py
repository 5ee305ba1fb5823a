"""Two pictures of a table's variables: their box plots, and their shares of the distances."""

from collections.abc import Iterator

import numpy as np

from tracer.data.points import Points
from tracer.evaluate.checkup import box_of, shares_of
from tracer.story.numbers import percent
from tracer.story.pieces import say
from tracer.story.types import Axis, Mark, Panel, Place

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
    across = Axis(
        -0.6, len(names) - 0.4, ticks=tuple((j, str(name)) for j, name in enumerate(names))
    )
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
        box, keys, flags = box_of(values), (variable_key(j),), box_of(points.values[:, j]).outliers
        inside = values[~flags]
        yield Mark("area", BOXES, _rectangle(j, box.lower, box.upper), 1, "strong", keys=keys)
        yield Mark("line", BOXES, ((j - HALF, box.median), (j + HALF, box.median)), 1, "strong")
        for hinge, end in ((box.lower, inside.min()), (box.upper, inside.max())):
            yield Mark("line", BOXES, ((j, hinge), (j, float(end))), 1)
        outliers = np.flatnonzero(flags)
        for row in outliers[np.argsort(-np.abs(values[outliers] - box.median))][
            :MOST_OUTLIERS
        ].tolist():
            yield Mark("point", BOXES, ((j, float(values[row])),), 2, text=points.rows.label(row))
        yield Mark("area", SHARES, _rectangle(j, 0, 100 * shares[j]), 1, "strong", keys=keys)
        if few:
            yield Mark("text", SHARES, ((j, 100 * shares[j] + 5),), text=percent(shares[j]))


def _rectangle(j: int, low: float, high: float) -> tuple[Place, ...]:
    return (j - HALF, low), (j + HALF, low), (j + HALF, high), (j - HALF, high)
