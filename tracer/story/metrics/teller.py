"""A matrix of distances: step 0 is the whole, and step i is row i with its neighbours."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property

import numpy as np

from tracer.data.arrays import Ints
from tracer.data.distances import Distance, Distances
from tracer.methods.ties import Tolerance
from tracer.story.data import about_table
from tracer.story.metrics.profiles import Profiles
from tracer.story.metrics.writers import writer_for
from tracer.story.numbers import Numbers
from tracer.story.options import Options
from tracer.story.pieces import equation, listed, say, tex
from tracer.story.teller import SMALL_TABLE, TOP, Teller, rows_to_list
from tracer.story.triangle import Triangle, matrix_panel
from tracer.story.types import Detail, Frame, Mark, Panel, Piece, Row, Story, Table, Working


def tell_distances(distances: Distances, options: Options) -> Story:
    """The story of a whole matrix."""
    teller = DistancesTeller(distances, options)
    return teller.story(teller.title, teller.extremes(), len(distances) + 1, most_held=61)


def tell_pair(pair: Distance, options: Options) -> Story:
    """The story of one entry, in one step."""
    teller = DistancesTeller(pair.distances, options)
    frame = teller.pair(pair.one, pair.other)
    story = teller.story(teller.title, [frame.heading], 1)
    return replace(story, frames=lambda steps: (frame for _ in steps))


class DistancesTeller(Teller):
    """Tells a matrix. A row's key is its position."""

    def __init__(self, distances: Distances, options: Options) -> None:
        super().__init__(options)
        self.distances, self.matrix, self.label = distances, distances.matrix, distances.rows.label
        self.alike, measure = distances.kind == "similarity", distances.measure
        self.numbers = Numbers(self.matrix[:SMALL_TABLE], options.digits)
        self.writer = writer_for(measure, self.numbers) if measure else None
        self.profiles = Profiles(measure) if measure else None
        self.tolerance = Tolerance(float(np.abs(self.matrix[:SMALL_TABLE]).max()), squared=False)
        self.detail = cache(self._detail)
        self.title = say(f"distances.{'similarities' if self.alike else 'distances'}")
        if measure is not None:
            self.title = say(
                "distances.title", what=self.title, metric=say(f"metric.{measure.metric}")
            )

    def panels(self) -> tuple[Panel, ...]:
        """The matrix, beside the rows' values where they are known."""
        return matrix_panel(say("distances.matrix")), *(
            [self.profiles.panel()] if self.profiles else []
        )

    def frames(self, steps: Iterable[int]) -> Iterator[Frame]:
        """The whole, and then each row."""
        return (self._row(step - 1) if step else self._whole() for step in steps)

    def extremes(self) -> Iterator[Piece]:
        """The closest and the farthest pair."""
        for key, (i, j) in zip(("closest", "farthest"), self._extremes, strict=False):
            value = self.numbers.rounded(self.matrix[i, j])
            yield say(f"distances.{key}", one=self.label(i), other=self.label(j), value=value)

    def pair(self, i: int, j: int) -> Frame:
        """Two rows, in full."""
        value = self.numbers.rounded(self.matrix[i, j])
        heading = say("pair.heading", one=self.label(i), other=self.label(j), value=value)
        marks = tuple(self._marks([i, j], [(i, j)]))
        if i == j:
            return Frame(0, heading, (say("pair.itself"),), marks=marks)
        tables = self.writer.tables(i, j) if self.writer else ()
        return Frame(0, heading, tuple(self._rule()), (self._working(i, j),), tables, marks)

    def _rule(self) -> Iterator[Piece]:
        if self.writer is None:
            yield say("distances.given", n=len(self.distances))
        else:
            yield from self.writer.rule()

    def _whole(self) -> Frame:
        shown = list(range(rows_to_list(len(self.distances), self.options)))[: 2 * SMALL_TABLE]
        triangle, chosen = self._triangle(shown), [_keys(*pair) for pair in self._extremes[:1]]
        details = {entry.keys: self.detail(entry.column, entry.row) for entry in triangle.entries}
        caption = say("distances.matrix")
        if len(shown) < len(self.distances):
            caption = say("distances.first_rows", count=len(shown), n=len(self.distances))
        about = about_table(self.writer.points) if self.writer else []
        return Frame(
            0,
            say("distances.heading"),
            (*self._rule(), *about, *self.extremes()),
            tuple(self._working(*pair) for pair in self._extremes[:1]),
            (triangle.table(caption, chosen, details),),
            tuple(self._marks(shown, self._extremes[:1])),
        )

    def _row(self, i: int) -> Frame:
        others, heading = self._ranked(i), say("distances.row", row=self.label(i))
        if not len(others):
            return Frame(i + 1, heading, (say("pair.itself"),))
        values = self.matrix[i, others]
        scores = -values if self.alike else values
        nearest = others[scores <= self.tolerance.limit(scores[0])]
        shown = others[: rows_to_list(len(self.distances), self.options)].tolist()
        rows = tuple(
            Row(
                (self.label(j), number),
                self.detail(min(i, j), max(i, j)),
                "strong" if j in nearest else "",
            )
            for j, number in zip(shown, self.numbers.column(values[: len(shown)]), strict=True)
        )
        header = (
            say("data.row"),
            say(f"candidates.{self.distances.kind.replace('squared', 'square')}"),
        )
        abridged = len(shown) < len(others)
        caption = (
            say("distances.some_neighbours", count=len(shown), n=len(others))
            if abridged
            else say("distances.neighbours")
        )
        sentence = say(
            "distances.nearest",
            row=self.label(i),
            nearest=listed(nearest, self.label),
            near=self.numbers.rounded(values[0]),
            farthest=self.label(others[-1]),
            far=self.numbers.rounded(values[-1]),
        )
        return Frame(
            i + 1,
            heading,
            (sentence,),
            self.detail(min(i, shown[0]), max(i, shown[0])).workings,
            (Table(caption, header, rows, abridged),),
            tuple(self._marks([i, *shown[: TOP - 1]], [(i, shown[0])])),
        )

    def _marks(self, rows: list[int], chosen: list[tuple[int, int]]) -> Iterator[Mark]:
        """The matrix (of just these rows, if it is large), with a pair marked in both pictures."""
        n = len(self.distances)
        triangle = self._triangle(
            sorted(set(rows[:SMALL_TABLE])) if n > SMALL_TABLE else list(range(n))
        )
        yield from triangle.marks([_keys(*pair) for pair in chosen], 0, self.alike)
        if self.profiles and chosen:
            yield from self.profiles.pair(*chosen[0])

    def _triangle(self, rows: list[int]) -> Triangle:
        labels, keys = list(map(self.label, rows)), list(map(str, rows))
        return Triangle(labels, keys, self.matrix[np.ix_(rows, rows)], self.numbers)

    def _ranked(self, i: int) -> Ints:
        """The other rows, nearest first."""
        order = self.tolerance.ranking(-self.matrix[i] if self.alike else self.matrix[i])
        return order[order != i]

    @cached_property
    def _extremes(self) -> list[tuple[int, int]]:
        """The first of the closest pairs and of the farthest; none, for a single row."""
        found = []
        for sign in (-1, 1) if self.alike else (1, -1):
            best = np.array([(sign * row[i + 1 :]).min() for i, row in enumerate(self.matrix[:-1])])
            if len(best):
                i = self.tolerance.first_largest(-best)
                found.append(
                    (i, i + 1 + self.tolerance.first_largest(-sign * self.matrix[i, i + 1 :]))
                )
        return found

    def _detail(self, i: int, j: int) -> Detail:
        return Detail(_keys(i, j), (self._working(i, j),))

    def _working(self, i: int, j: int) -> Working:
        value = float(self.matrix[i, j])
        if self.writer is not None:
            return self.writer.working(i, j, value)
        symbol = tex(
            {"distance": "d", "squared": "d^2", "similarity": "s"}[self.distances.kind] + "(P, Q)"
        )
        caption = say("working.given", p=self.label(i), q=self.label(j))
        return Working(caption, (equation(symbol, *self.numbers.result(value)),))


def _keys(i: int, j: int) -> tuple[str, str]:
    return str(min(i, j)), str(max(i, j))
