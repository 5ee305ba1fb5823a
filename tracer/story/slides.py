"""Stories in which each step has pictures of its own, and may borrow those of another story."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from math import inf

from tracer.story.options import Options
from tracer.story.renaming import renamed
from tracer.story.teller import Teller
from tracer.story.types import Frame, Mark, Panel, Piece, Story, Table, Working


@dataclass(frozen=True)
class Slide:
    """A step, with its two pictures."""

    heading: Piece
    sentences: Sequence[Piece]
    panels: Sequence[Panel]
    tables: Sequence[Table] = ()
    workings: Sequence[Working] = ()


Slides = list[Callable[[], Slide]]


class Slideshow(Teller):
    """Makes each slide when it is first needed."""

    def __init__(self, slides: Slides, options: Options) -> None:
        super().__init__(options)
        self.slides = list(map(cache, slides))

    def told(self, title: Piece, summary: Iterable[Piece]) -> Story:
        """The story."""
        return self.story(title, summary, len(self.slides))

    def frames(self, steps: Iterable[int]) -> Iterator[Frame]:
        """The words of some slides."""
        for step in steps:
            slide = self.slides[step]()
            tables = renamed(tuple(slide.tables), f"{step}:")
            yield Frame(step, slide.heading, tuple(slide.sentences), tuple(slide.workings), tables)

    def panels(self) -> tuple[Panel, ...]:
        """The pictures of them all, each for its own step."""
        return tuple(
            replace(renamed(panel, f"{step}:"), step=step)
            for step, slide in enumerate(self.slides)
            for panel in slide().panels
        )


def borrowed(story: Story, step: int, pause: bool = False) -> Slide:
    """A step of another story, or the pause after it, as a slide."""
    frame = story.frame(story.steps[step])
    moment = frame.step + 0.5 * pause

    def still(panel: Panel) -> Panel:
        marks: list[Mark] = [*panel.marks, *(() if pause else frame.marks)]
        showing = (m for m in marks if m.panel == panel.name and m.since <= moment < m.until)
        return replace(
            panel,
            marks=tuple(replace(m, since=-1, until=inf) for m in showing),
            variants=(),
            cuts=(),
        )

    return Slide(
        frame.heading,
        frame.sentences,
        list(map(still, story.panels_at(frame.step))),
        frame.tables,
        frame.workings,
    )
