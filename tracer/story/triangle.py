"""The lower triangle of a square matrix, as a table and as a picture."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from tracer.data.arrays import Floats
from tracer.story.numbers import Numbers
from tracer.story.pieces import say
from tracer.story.types import (
    Axis,
    Cell,
    Detail,
    Keys,
    Mark,
    Number,
    Panel,
    Piece,
    Row,
    Table,
    Tone,
)

PANEL = "matrix"
LONGEST_HEADING = 9  # characters; with longer labels, the columns are numbered
MOST_WRITTEN = 11  # rows; with more, the picture has shades and no numbers


def matrix_panel(title: Piece) -> Panel:
    """The panel on which each step draws its matrix."""
    return Panel(
        PANEL, title, Axis(0, 1, ticks=()), Axis(0, 1, ticks=()), legend=say("matrix.legend")
    )


@dataclass(frozen=True)
class Entry:
    """One cell."""

    row: int
    column: int
    value: float
    number: Number
    keys: Keys  # of its column and its row


class Triangle:
    """A matrix whose rows have labels and keys."""

    def __init__(
        self, labels: Sequence[str], keys: Sequence[str], square: Floats, numbers: Numbers
    ) -> None:
        self.labels = self.headings = list(labels)
        if max(map(len, labels)) > LONGEST_HEADING:
            self.headings = [f"({i + 1})" for i in range(len(labels))]
            self.labels = [f"({i + 1}) {label}" for i, label in enumerate(labels)]
        rows, columns = np.tril_indices(len(labels), -1)
        values, self.diagonal = square[rows, columns].tolist(), numbers.rounded(square[0, 0])
        cells = zip(rows.tolist(), columns.tolist(), values, numbers.column(values), strict=True)
        self.entries = [Entry(i, j, x, number, (keys[j], keys[i])) for i, j, x, number in cells]

    def table(
        self, caption: Piece, chosen: Sequence[Keys], details: Mapping[Keys, Detail] | None = None
    ) -> Table:
        """A cell with no detail of its own borrows that of whatever else has its keys."""
        rows: list[list[Piece | Cell]] = [[label] for label in self.labels]
        for entry in self.entries:
            detail = details[entry.keys] if details else Detail(entry.keys)
            rows[entry.row].append(
                Cell(entry.number, detail, "strong" if entry.keys in chosen else "")
            )
        body = tuple(Row((*row, Cell(self.diagonal, tone="faint"))) for row in rows)
        return Table(caption, ("", *self.headings), body)

    def marks(
        self, chosen: Sequence[Keys], revealed_at: float, largest_best: bool
    ) -> Iterator[Mark]:
        """Cells shaded by how good they are, with the chosen ones marked once they are revealed."""
        m = len(self.labels)
        if m < 2:
            return
        labels = [label if len(label) <= 20 else label[:19] + "…" for label in self.labels]
        left = 0.03 + 0.0155 * max(map(len, labels))
        width, height = min(0.2, (1 - left) / (m - 1)), min(0.16, 1 / (m + 0.3))
        left += (1 - left - width * (m - 1)) / 2
        top = 0.5 + height * m / 2
        tone: Tone = "" if m <= MOST_WRITTEN else "faint"
        for i in range(1, m):
            place = (left - 0.012, top - (i + 0.5) * height)
            yield Mark("text", PANEL, (place,), tone=tone, text=labels[i], align="end")
            # A column is headed from just above its first cell. The first row has no other label.
            place = (left + (i - 1) * width + 0.008, top - (i - 0.5) * height)
            heading = labels[0] if i == 1 else self.headings[i - 1]
            if m <= MOST_WRITTEN and (i > 1 or heading == self.headings[0]):
                yield Mark("text", PANEL, ((place[0] + width / 2 - 0.008, place[1]),), text=heading)
            else:
                yield Mark("text", PANEL, (place,), tone=tone, text=heading, align="start")
        values = np.array([entry.value for entry in self.entries]) * (1 if largest_best else -1)
        shades, outlines = (values - values.min()) / (np.ptp(values) or 1), []
        for entry, shade in zip(self.entries, shades.round(2).tolist(), strict=True):
            x, y = left + entry.column * width, top - entry.row * height
            corners = (x, y), (x + width, y - height)
            fits = len(entry.number.text) * 0.0165 < width and m <= MOST_WRITTEN
            yield Mark(
                "cell",
                PANEL,
                corners,
                text=entry.number if fits else "",
                keys=entry.keys,
                shade=shade,
            )
            if entry.keys in chosen:
                outlines.append(Mark("cell", PANEL, corners, tone="strong", since=revealed_at))
        yield from outlines
