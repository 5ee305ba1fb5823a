"""The first half of an iteration: each row goes to its nearest centre."""

from collections.abc import Iterator

import numpy as np

from tracer.methods.kmeans.iteration import Iteration
from tracer.story.data import weighted_term
from tracer.story.kmeans.scene import Scene, center_key
from tracer.story.metrics.euclid import worked_distance
from tracer.story.numbers import Numbers
from tracer.story.pieces import added, equation, listed, say, tex, whole
from tracer.story.types import Cell, Detail, Piece, Question, Row, Table, Verdict, Working

MOST_COLUMNS = 8  # with more centres, a row shows only its nearest two


class Assignment:
    """Tells one assignment. Where not every row is listed, those that moved come first."""

    def __init__(
        self, iteration: Iteration, scene: Scene, count: int, lengths: Numbers, squares: Numbers
    ) -> None:
        self.iteration, self.scene, self.lengths, self.squares = iteration, scene, lengths, squares
        self.rows, self.k = iteration.run.points.rows, iteration.run.k
        notable = [*iteration.movers[:count].tolist(), *list(iteration.tied)[:count], *range(count)]
        notable = list(dict.fromkeys(notable))[:count]
        self.listed = sorted(notable)
        distances = np.sqrt(iteration.squares(np.array(self.listed))).T
        self.distances = dict(zip(self.listed, distances, strict=True))
        # The row whose arithmetic is written out: one that moved, or else the closest call.
        calls = {row: np.ptp(np.sort(d)[:2]) for row, d in self.distances.items()}
        self.example = notable[0] if len(iteration.movers) else min(calls, key=calls.__getitem__)

    def sentences(self) -> Iterator[Piece]:
        """Who went where, and anything unusual."""
        iteration, label, movers = self.iteration, self.rows.label, self.iteration.movers
        yield say("assign.rule")
        if iteration.record.settled:
            yield say("assign.nobody")
        elif len(movers) == 1:
            row = int(movers[0])
            old, new = int(iteration.before[row]) + 1, int(iteration.assigned[row]) + 1
            yield say("assign.one", row=label(row), old=old, new=new)
        elif len(movers):
            yield say("assign.several", count=len(movers), rows=listed(movers, label))
        else:
            sizes = np.bincount(iteration.assigned, minlength=self.k)
            yield say("assign.first", sizes=listed(sizes, whole))
        if iteration.tied:
            yield say("assign.ties", rows=listed(list(iteration.tied), label))
        if empty := [cluster + 1 for cluster, _ in iteration.record.empty]:
            key = "assign.empty" if len(empty) == 1 else "assign.empties"
            yield say(key, centers=listed(empty, whole))
        now = iteration.within_before
        if iteration.number == 0:
            yield say("assign.within", now=self.squares.rounded(now))
        elif any(
            iteration.before[row] not in iteration.tied.get(row, ()) for row in map(int, movers)
        ):  # a move between tied centres gains nothing
            before, after = self.squares.apart(self.scene.chain[2 * iteration.number - 1], now)
            yield say("kmeans.falls", before=before, now=after)

    def workings(self) -> tuple[Working, ...]:
        """One row's two nearest centres, and the sum of squares."""
        iteration, weights = self.iteration, self.rows.weights

        def term(row: int) -> Piece:
            square = iteration.squares(slice(row, row + 1))[iteration.assigned[row], 0]
            return weighted_term(weights[row], self.squares.exact(square))

        general = tex(r"\sum_i w_i \cdot d_i^2" if self.rows.weighted else r"\sum_i d_i^2")
        result = self.squares.result(iteration.within_before)
        total = equation(tex("W"), general, added(range(len(weights)), term), *result)
        distances = (self._distance(self.example, c) for c in self._nearest(self.example, 2))
        return *distances, Working(say("assign.sum"), (total,))

    def table(self) -> Table:
        """The distances from the listed rows to the centres."""
        columns: list[Piece | Cell] = [say("assign.nearest"), say("assign.second")]
        if self.k <= MOST_COLUMNS:
            columns = [
                Cell(say("kmeans.center", center=c + 1), Detail((center_key(c),)))
                for c in range(self.k)
            ]
        abridged = len(self.listed) < len(self.rows)
        caption = say("assign.table")
        if abridged:
            caption = say("assign.some_rows", count=len(self.listed), n=len(self.rows))
        header = (say("data.row"), *columns, say("kmeans.cluster"))
        shown = {
            row: self._nearest(row, 2) if self.k > MOST_COLUMNS else range(self.k)
            for row in self.listed
        }
        numbers = iter(
            self.lengths.column(self.distances[row][c] for row in shown for c in shown[row])
        )
        rows = []
        for row, clusters in shown.items():
            old, new = int(self.iteration.before[row]), int(self.iteration.assigned[row])
            details = {c: self._detail(row, c) for c in clusters}
            cells = [
                Cell(next(numbers), details[c], "strong" if c == new else "") for c in clusters
            ]
            moved = old not in (new, -1)
            ending = say("assign.was", new=new + 1, old=old + 1) if moved else whole(new + 1)
            nearest = [details[c] for c in self._nearest(row, 2)]
            both = Detail(
                (str(row),),
                sum((d.workings for d in nearest), ()),
                sum((d.marks for d in nearest), ()),
            )
            rows.append(
                Row((self.rows.label(row), *cells, ending), both, "strong" if moved else "")
            )
        return Table(caption, header, tuple(rows), abridged)

    def question(self) -> Question | None:
        """Which centre does the example row go to? Every nearest centre is right."""
        if self.k == 1:
            return None
        row, distances = self.example, self.distances[self.example]
        taken = int(self.iteration.assigned[row])
        offered, verdicts = sorted(self._nearest(row, MOST_COLUMNS)), []
        for c in offered:
            facts: dict[str, Piece] = {
                "row": self.rows.label(row),
                "distance": self.lengths.rounded(distances[c]),
            }
            right = c in self.iteration.tied.get(row, [taken])
            if right:
                reason = say(
                    "quiz.center_right" if c == taken else "quiz.center_tied", center=c + 1, **facts
                )
            else:
                gap = self.lengths.gap(distances[c] - distances[taken])
                reason = say("quiz.center_loses", center=c + 1, margin=gap, **facts)
            verdicts.append(Verdict((center_key(c),), right, reason))
        return Question(
            say("assign.heading", iteration=self.iteration.number),
            say("quiz.which_center", row=self.rows.label(row)),
            tuple((center_key(c), say("kmeans.center", center=c + 1)) for c in offered),
            picks=1,
            verdicts=tuple(verdicts),
            about=(str(row),),
        )

    def _nearest(self, row: int, count: int) -> list[int]:
        taken = int(self.iteration.assigned[row])
        order = np.argsort(self.distances[row], kind="stable")[:count].tolist()
        return [taken, *(c for c in order if c != taken)][:count]

    def _detail(self, row: int, cluster: int) -> Detail:
        link = self.scene.link(row, cluster, self.iteration.number)
        return Detail((str(row), center_key(cluster)), (self._distance(row, cluster),), (link,))

    def _distance(self, row: int, cluster: int) -> Working:
        point = self.iteration.run.points.values[row]
        center, value = (
            self.scene.centers[self.iteration.number][cluster],
            self.distances[row][cluster],
        )
        return Working(
            say("assign.distance", row=self.rows.label(row), center=cluster + 1),
            worked_distance(point, center, value, self.lengths),
        )
