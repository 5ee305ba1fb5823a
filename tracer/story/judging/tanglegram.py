"""Two trees face to face."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from tracer.data.arrays import Ints
from tracer.evaluate.trees import Tanglegram, cophenetic_correlation
from tracer.methods.agglomeration.tree import Tree
from tracer.story import charts
from tracer.story.numbers import Numbers
from tracer.story.options import Options
from tracer.story.pieces import say
from tracer.story.slides import Slide, Slideshow
from tracer.story.teller import rows_to_list
from tracer.story.types import Axis, Mark, Panel, Piece, Story

PANEL = "trees"
MOST_NAMED = 25


def tell_tanglegram(tangle: Tanglegram, options: Options) -> Story:
    """One step: the trees, and their heights against each other."""
    (left, right), rows = tangle.places, tangle.first.problem.rows
    n, fine = len(left), Numbers([1], options.digits)
    names = [say(f"linkage.{tree.linkage}") for tree in (tangle.first, tangle.second)]
    gap = 0.5 if n <= MOST_NAMED else 0.0  # room for the names, beside the first tree
    marks = [
        *_branches(tangle.first, left, -1, 0.2 + gap),
        *_branches(tangle.second, right[np.argsort(tangle.order)], 1, 0.2),
    ]
    for row, (one, other) in enumerate(zip(left.tolist(), right.tolist(), strict=True)):
        crosses = ((left < one) != (right < other)).any()
        marks.append(
            Mark(
                "line",
                PANEL,
                ((-0.19, one), (0.19, other)),
                2 if crosses else 0,
                "" if crosses else "faint",
                keys=(f"row{row}",),
            )
        )
        if gap:
            marks.append(
                Mark(
                    "text",
                    PANEL,
                    ((-0.21, one),),
                    text=rows.label(row)[:13],
                    tone="faint",
                    align="end",
                )
            )
    title = say("tangle.faces", first=names[0], second=names[1])
    trees = Panel(
        PANEL,
        title,
        Axis(-0.85 - gap, 0.85, ticks=()),
        Axis(n - 0.3, -0.7, ticks=()),
        tuple(marks),
        legend=say("tangle.legend"),
    )
    pairs = np.unique(
        np.column_stack([heights[np.triu_indices(n, 1)] for heights in tangle.heights]), axis=0
    )[:: 1 + n * n // 4000]
    dots = tuple(Mark("point", "heights", ((x, y),), 1) for x, y in pairs.tolist())
    heights = Panel(
        "heights",
        say("tangle.heights"),
        charts.holding(pairs[:, 0], names[0]),
        charts.holding(pairs[:, 1], names[1]),
        dots,
    )
    sentences: list[Piece] = [say("tangle.rule"), say("tangle.crossings", count=tangle.crossings)]
    values = tangle.correlation, *map(cophenetic_correlation, (tangle.first, tangle.second))
    if np.isfinite(values).all():
        both, first, second = map(fine.rounded, values)
        sentences.append(say("tangle.correlations", both=both, first=first, second=second))
    frame = pd.DataFrame({"a": left + 1, "b": right + 1}, rows.names)
    table = charts.tabulated(
        say("tangle.places"),
        frame,
        rows_to_list(n, options),
        None,
        header=(say("data.row"), *names),
        key="row",
    )
    slide = Slide(say("tangle.heading"), sentences, (trees, heights), (table,))
    return Slideshow([lambda: slide], options).told(say("tangle.title"), sentences[1:])


def _branches(tree: Tree, places: Ints, side: int, start: float) -> Iterator[Mark]:
    """A tree on its side, with its leaves at a distance `start` from the middle."""
    heights = np.abs(tree.to_scipy()[:, 2])
    xs = (
        side * (start + 0.6 * np.append(np.zeros(len(places)), heights / (heights.max() or 1)))
    ).tolist()
    ys = places.astype(float).tolist()
    for node, (p, q) in enumerate(tree.hierarchy.children.tolist(), start=len(places)):
        ys.append((ys[p] + ys[q]) / 2)
        yield Mark(
            "line", PANEL, ((xs[p], ys[p]), (xs[node], ys[p]), (xs[node], ys[q]), (xs[q], ys[q])), 1
        )
