"""The matrix of costs before a merge, as a table and as a picture."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tracer.methods.agglomeration.level import Level
from tracer.methods.agglomeration.records import Pair
from tracer.story.agglomeration.workings import Workings
from tracer.story.pieces import say
from tracer.story.teller import SMALL_TABLE
from tracer.story.types import Axis, Cell, Detail, Mark, Number, Panel, Piece, Row, Table, Tone

PANEL = "matrix"
PART = 8  # clusters, when not all are shown
LONGEST_HEADING = 9  # characters; with longer labels, the columns are numbered
MOST_WRITTEN = 11  # clusters; with more, the picture has shades and no numbers


def matrix_panel() -> Panel:
    """The panel on which each step draws its matrix."""
    return Panel(
        PANEL,
        say("matrix.panel"),
        Axis(0, 1, ticks=()),
        Axis(0, 1, ticks=()),
        legend=say("matrix.legend"),
    )


@dataclass(frozen=True)
class Entry:
    """One cell of the lower triangle."""

    row: int
    column: int
    pair: Pair
    number: Number

    @property
    def keys(self) -> tuple[str, str]:
        """The keys of its two clusters."""
        return str(self.pair.left), str(self.pair.right)


class Matrix:
    """All of a level's matrix if all its candidates are listed; else the part with the cheapest."""

    def __init__(self, level: Level, listed: Sequence[Pair], workings: Workings) -> None:
        self.level = level
        slots = np.arange(len(level.nodes))
        if len(slots) > (SMALL_TABLE if len(listed) == level.n_candidates else PART):
            nodes = [node for pair in (level.winner, *listed) for node in (pair.left, pair.right)]
            slots = np.flatnonzero(np.isin(level.nodes, list(dict.fromkeys(nodes))[:PART]))
        self.nodes: list[int] = level.nodes[slots].tolist()
        self.labels = self.headings = [workings.label(node) for node in self.nodes]
        if max(map(len, self.labels)) > LONGEST_HEADING:
            self.headings = [f"({i + 1})" for i in range(len(slots))]
            self.labels = [f"({i + 1}) {label}" for i, label in enumerate(self.labels)]
        square = level.costs_among(slots)
        rows, columns = np.tril_indices(len(slots), -1)
        costs, self.diagonal = square[rows, columns].tolist(), workings.costs.rounded(square[0, 0])
        self.entries = [
            Entry(i, j, Pair(self.nodes[j], self.nodes[i], cost), number)
            for i, j, cost, number in zip(
                rows.tolist(), columns.tolist(), costs, workings.costs.column(costs), strict=True
            )
        ]

    def table(self) -> Table:
        """The lower triangle. A cell shares its keys, and so its arithmetic, with a candidate."""
        rows: list[list[Piece | Cell]] = [[label] for label in self.labels]
        for entry in self.entries:
            rows[entry.row].append(Cell(entry.number, Detail(entry.keys), self._tone(entry)))
        caption = say("matrix.whole")
        if len(self.nodes) < len(self.level.nodes):
            caption = say("matrix.part", count=len(self.nodes), m=len(self.level.nodes))
        body = tuple(Row((*row, Cell(self.diagonal, tone="faint"))) for row in rows)
        return Table(caption, ("", *self.headings), body)

    def marks(self, revealed_at: float) -> Iterator[Mark]:
        """Cells shaded by cost, with the winner marked once it is revealed."""
        m = len(self.nodes)
        labels = [label if len(label) <= 20 else label[:19] + "…" for label in self.labels]
        left = 0.03 + 0.0155 * max(map(len, labels))
        width, height = min(0.2, (1 - left) / (m - 1)), min(0.16, 1 / (m + 0.3))
        left += (1 - left - width * (m - 1)) / 2
        top = 0.5 + height * m / 2
        tone: Tone = "" if m <= MOST_WRITTEN else "faint"
        for i in range(1, m):
            place = (left - 0.012, top - (i + 0.5) * height)
            yield Mark("text", PANEL, (place,), tone=tone, text=labels[i], align="end")
            place = (left + (i - 0.5) * width, top - (i - 0.5) * height)
            heading = self.headings[i - 1]
            if i == 1 and heading != labels[0]:  # the first cluster has no row to name it
                yield Mark(
                    "text", PANEL, ((left, place[1]),), tone=tone, text=labels[0], align="start"
                )
            else:
                yield Mark("text", PANEL, (place,), tone=tone, text=heading)
        scores = np.array([self.level.tree.problem.score(e.pair.cost) for e in self.entries])
        shades = 1 - (scores - scores.min()) / (np.ptp(scores) or 1)
        for entry, shade in zip(self.entries, shades.round(2).tolist(), strict=True):
            x, y = left + entry.column * width, top - entry.row * height
            corners = (x, y), (x + width, y - height)
            fits = len(entry.number.text) * 0.0165 < width and m <= MOST_WRITTEN
            text = entry.number if fits else ""
            yield Mark("cell", PANEL, corners, text=text, keys=entry.keys, shade=shade)
            if self._tone(entry):
                winner = Mark("cell", PANEL, corners, tone="strong", since=revealed_at)
        yield winner

    def _tone(self, entry: Entry) -> Tone:
        winner = self.level.winner
        return (
            "strong" if (entry.pair.left, entry.pair.right) == (winner.left, winner.right) else ""
        )
