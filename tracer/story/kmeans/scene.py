"""The pictures of k-means: the points with their centres, and the falling sum of squares."""

from collections.abc import Iterator
from itertools import combinations, pairwise
from math import inf

import numpy as np

from tracer.data.arrays import Floats, Ints
from tracer.methods.kmeans.run import Run
from tracer.story.pieces import say
from tracer.story.plane import PANEL, Plane, as_places
from tracer.story.types import Axis, Mark, Number, Panel, Place

CHAIN = "chain"
MOST_SPOKES = 60  # rows
MOST_FOLLOWED = 20  # centres with trails and boundaries


def center_key(cluster: int) -> str:
    """The key of a centre. A row's key is its position."""
    return f"c{cluster + 1}"


class Scene:
    """Draws one run."""

    def __init__(self, run: Run, quiz: bool) -> None:
        self.run, self.plane, self.quiz = run, Plane(run.points), quiz
        self.places = as_places(self.plane.xy)
        # On a principal plane, the nearest centre in the picture need not be the nearest.
        self.bounded = len(run.points.columns) <= 2 and 1 < run.k <= MOST_FOLLOWED
        # The centres before each assignment, and at the end.
        offsets = [run.start.centers, *(done.means for done in run.passes)]
        self.centers = [run.points.placed(centers) for centers in offsets]
        # On a line, the centres are drawn above it, where they hide no row.
        span = np.ptp(np.concatenate([self.plane.xy[:, :1], *(c[:, :1] for c in self.centers)]))
        lift = [0, 0.13 * (span or self.plane.extent) * (len(run.points.columns) == 1)]
        self.stops = [self.plane.project(centers) + lift for centers in self.centers]
        self.chain = [w for done in run.passes for w in (done.within_before, done.within_after)]

    def panels(self) -> tuple[Panel, ...]:
        """Both pictures."""
        marks = [*self._trails(), *self._points()]
        legend = say("kmeans.legend_boundaries" if self.bounded else "kmeans.legend")
        return self.plane.panel(marks, legend, np.concatenate(self.stops)), self._chain_panel()

    def at_step(self, step: int, labels: Ints, marked: Ints) -> Iterator[Mark]:
        """The centres, their boundaries, a spoke to each of their rows, and rings on some rows."""
        xy = self.stops[step // 2]
        centers, drawn = as_places(xy), self.plane.drawn
        if self.bounded and (step % 2 or not self.quiz):  # they would answer the next question
            reach = 10 * max(
                self.plane.extent, np.ptp(np.vstack([*self.stops, self.plane.xy]), axis=0).max()
            )
            for name, ends in boundaries(xy, reach):
                yield Mark("line", PANEL, ends, tone="dashed", since=step, name=name)
        for row, cluster in enumerate(labels.tolist() if len(labels) <= MOST_SPOKES else ()):
            if cluster >= 0:
                ends = self.places[row], centers[cluster]
                yield Mark(
                    "line", PANEL, ends, cluster + 1, "faint", since=step, name=f"spoke{row}"
                )
        for i in np.flatnonzero(np.isin(drawn, marked)).tolist():
            yield Mark("ring", PANEL, (self.places[i],), tone="strong", since=step)
        for cluster, place in enumerate(centers):
            key, number = center_key(cluster), str(cluster + 1)
            yield Mark("center", PANEL, (place,), cluster + 1, "strong", number, (key,), name=key)

    def handle(self, row: int) -> Mark:
        """What lights up, and can be pointed at, for a row of a table."""
        place = self.plane.places(self.run.points.values[row])
        return Mark("ring", PANEL, place, tone="hidden", keys=(str(row),))

    def link(self, row: int, cluster: int, iteration: int) -> Mark:
        """A line from a row to a centre."""
        ends = self.handle(row).places + as_places(self.stops[iteration][[cluster]])
        return Mark("line", PANEL, ends, cluster + 1, "strong")

    def chain_label(self, step: int, value: Number) -> Mark:
        """The present sum of squares, written above its point."""
        place = (step, self.chain[step - 1] + 0.07 * (self.chain[0] or 1))
        if step < len(self.chain):  # the line comes down from the left, so lean to the right
            return Mark("text", CHAIN, (place,), text=value, since=step, align="start")
        return Mark("text", CHAIN, (place,), text=value, since=step)

    def _points(self) -> Iterator[Mark]:
        drawn, run = self.plane.drawn, self.run
        labels = [partition[drawn] for partition in run.partitions()]
        for row, place, history in zip(
            drawn.tolist(), self.places, np.array(labels).T, strict=True
        ):
            changes = [0, *(np.flatnonzero(np.diff(history)) + 1).tolist(), inf]
            for since, until in pairwise(changes):
                color, label = int(history[int(since)]) + 1, run.points.rows.label(row)
                yield Mark("point", PANEL, (place,), color, text=label, since=since, until=until)

    def _trails(self) -> Iterator[Mark]:
        stops = list(map(as_places, self.stops))
        for t, (old, new) in enumerate(pairwise(stops) if self.run.k <= MOST_FOLLOWED else ()):
            for color, ends in enumerate(zip(old, new, strict=True), start=1):
                if ends[0] != ends[1]:
                    yield Mark("line", PANEL, ends, color, since=2 * t + 2)
                    for end in ends:
                        yield Mark("point", PANEL, (end,), color, "faint", since=2 * t + 2)

    def _chain_panel(self) -> Panel:
        places = [(float(step), within) for step, within in enumerate(self.chain, start=1)]
        marks = [Mark("line", CHAIN, ends, since=ends[1][0]) for ends in pairwise(places)]
        marks += [
            Mark("point", CHAIN, (place,), tone="" if place[0] % 2 else "strong", since=place[0])
            for place in places
        ]
        every = 1 + len(self.run) // 12
        ticks = tuple((2 * t + 1.5, str(t)) for t in range(0, len(self.run), every))
        room = 0.4 + 0.06 * len(places)
        return Panel(
            CHAIN,
            say("kmeans.chain_title"),
            Axis(1 - room, len(places) + room, say("kmeans.chain_x"), ticks),
            Axis(0, 1.16 * (self.chain[0] or 1), say("kmeans.chain_y")),
            tuple(marks),
            legend=say("kmeans.chain_legend"),
        )


def boundaries(centers: Floats, reach: float) -> Iterator[tuple[str, tuple[Place, ...]]]:
    """For each two centres, the part of their bisector to which no other centre is nearer."""
    for a, b in combinations(range(len(centers)), 2):
        apart, middle = centers[b] - centers[a], (centers[a] + centers[b]) / 2
        if not apart.any():
            continue
        along = np.array([-apart[1], apart[0]]) / np.linalg.norm(apart)
        # middle + t·along is nearer to centre a than to another centre while t·slope ≤ room.
        others = np.delete(centers, [a, b], axis=0) - centers[a]
        slope, room = others @ along, (others * (others / 2 - apart / 2)).sum(axis=1)
        low = (room[slope < 0] / slope[slope < 0]).max(initial=-reach)
        high = (room[slope > 0] / slope[slope > 0]).min(initial=reach)
        if low < high and (room[slope == 0] >= 0).all():
            yield f"boundary{a}-{b}", as_places(middle + np.outer([low, high], along))
