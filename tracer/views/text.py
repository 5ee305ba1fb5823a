"""A story as text, for a terminal or a file."""

import textwrap
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from tracer.story.types import Cell, Equation, Frame, Number, Phrase, Piece, Story, Table
from tracer.views.wording import Wording

WIDTH = 96


def as_text(story: Story, steps: Iterable[int]) -> str:
    """The title, then each step with its sentences, tables and arithmetic."""
    word = Wording(story, spelled=True)
    frames = list(story.frames(steps))
    blocks = [_underlined(word(story.title), "=")]
    for frame in frames:
        blocks.extend(_frame(frame, word))
    tables = [table for frame in frames for table in frame.tables]
    notes = ["text.marked"] * any(map(_has_marks, tables))
    notes += ["text.abridged"] * any(table.abridged for table in tables)
    if notes:
        blocks.append(_paragraph((Phrase(note, {}) for note in notes), word))
    return "\n\n".join(blocks)


def summary(story: Story) -> str:
    """The title and the results, a line each."""
    return "\n".join(map(Wording(story, spelled=True), (story.title, *story.summary)))


def _frame(frame: Frame, word: Wording) -> Iterator[str]:
    yield _underlined(word(frame.heading), "-")
    yield _paragraph(frame.sentences, word)
    for table in frame.tables:
        yield _table(table, word)
    for working in frame.workings:
        lines = [_equation(equation, word) for equation in working.equations]
        yield "\n".join([_paragraph([working.caption], word) + ":", *lines])
    if frame.gauge is not None:
        yield "   ".join(filter(None, map(word, (frame.gauge.left, frame.gauge.right))))


def _underlined(text: str, rule: str) -> str:
    return f"{text}\n{rule * min(len(text), WIDTH)}"


def _paragraph(sentences: Iterable[Piece], word: Wording) -> str:
    lines = " ".join(filter(None, map(word, sentences))).split("\n")
    return "\n".join(textwrap.fill(line.strip(), WIDTH, break_on_hyphens=False) for line in lines)


def _equation(equation: Equation, word: Wording) -> str:
    """On one line if it fits, and else with a line for each side."""
    first = "    " + word(equation.sides[0])
    rest = [
        f"{word.sign(sign)} {word(side)}"
        for sign, side in zip(equation.signs[1:], equation.sides[1:], strict=True)
    ]
    line = " ".join([first, *rest])
    return line if len(line) <= WIDTH else f"{first} " + f"\n{' ' * len(first)} ".join(rest)


def _table(table: Table, word: Wording) -> str:
    """Numbers are set to the right and words to the left. A star marks what was chosen."""
    rows = [table.header, *(row.cells for row in table.rows)]
    columns = []
    for column in zip_longest(*rows, fillvalue=""):
        cells = [cell if isinstance(cell, Cell) else Cell(cell) for cell in column]
        numeric = any(isinstance(cell.content, Number) or cell.detail for cell in cells[1:])
        texts = [word(cell.content) + ("*" if cell.tone == "strong" else " ") for cell in cells]
        width = max(map(len, texts))
        columns.append([text.rjust(width) if numeric else text.ljust(width) for text in texts])
    margins = ["    ", *("  * " if row.tone == "strong" else "    " for row in table.rows)]
    lines = [
        (margin + "  ".join(texts)).rstrip()
        for margin, *texts in zip(margins, *columns, strict=True)
    ]
    return "\n".join([_paragraph([table.caption], word) + ":", *lines])


def _has_marks(table: Table) -> bool:
    cells = [cell for row in table.rows for cell in row.cells if isinstance(cell, Cell)]
    return "strong" in [row.tone for row in table.rows] + [cell.tone for cell in cells]
