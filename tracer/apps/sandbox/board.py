"""A player whose points and starting centres can be dragged."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import traitlets

from tracer.apps.widget import Player
from tracer.data.arrays import Floats
from tracer.data.points import Points
from tracer.evaluate import refitting
from tracer.methods.agglomeration.tree import Tree
from tracer.methods.kmeans.run import Run
from tracer.story.options import Options
from tracer.story.pieces import say
from tracer.story.plane import PANEL, Plane
from tracer.story.types import Axis, Mark, Panel, Story

Edit = Callable[[str, str | None, Floats, float], None]  # tool, handle, place, the picture's width


def points_of(trace: object) -> Points:
    """The prepared table of a sandbox's trace."""
    points = refitting.points_of(refitting.check_trace(trace))
    assert points is not None
    return points


class Board(Player):
    """It sends one frame at a time, to keep up with a drag, and its axes hold still."""

    _tool = traitlets.Unicode("move").tag(sync=True)

    def __init__(
        self,
        trace: Tree | Run,
        step: int,
        options: Options,
        on_edit: Edit,
        on_choice: Callable[[dict[str, Any]], None],
    ) -> None:
        self._on_edit, self._on_choice, self._dragging = on_edit, on_choice, False
        self._ranges: tuple[Axis, Axis] | None = None
        super().__init__(trace, step, options)

    def refit(self) -> None:
        """Let the next trace choose its own axes."""
        self._ranges = None

    def _tell(self, trace: object) -> Story:
        story = super()._tell(trace)
        panels = list(story.panels())
        if len(points_of(trace).columns) <= 2:  # with more, a place on the plane is not one point
            panels[0] = self._editable(panels[0], trace)
        if self._dragging:  # only what is in sight is sent, until the point is let go
            step = self._step_in(story)
            for i, panel in enumerate(panels):
                shown = not panel.variants or story.variant in panel.variants
                marks = tuple(m for m in panel.marks if shown and m.since <= step < m.until)
                panels[i] = replace(panel, marks=marks, cuts=())
        # The controls around the board are in one language, so it offers no other.
        return replace(
            story, panels=lambda: tuple(panels), words={story.lang: story.words[story.lang]}
        )

    def _pack(self, step: int) -> str:
        return self._packer.whole([step])

    def _editable(self, panel: Panel, trace: object) -> Panel:
        handles = tuple(_handles(trace))
        xy = np.array([mark.places[0] for mark in handles])
        shown = self._packer.layouts[PANEL] if self._ranges else None
        if shown is None or not all(
            scale.low <= values.min() and values.max() <= scale.high
            for scale, values in zip((shown.x, shown.y), xy.T, strict=True)
        ):
            self._ranges = _roomier(panel.x), _roomier(panel.y)
        assert self._ranges is not None
        legend = say("sandbox.legend_centers") if isinstance(trace, Run) else panel.legend
        x, y = self._ranges
        return replace(panel, x=x, y=y, marks=panel.marks + handles, legend=legend)

    def _serve(self, widget: object, request: dict[str, Any], buffers: object) -> None:
        if "chose" in request:
            self._on_choice(request["chose"])
        elif "place" in request:
            self._edit(request)
        else:
            super()._serve(widget, request, buffers)

    def _edit(self, request: dict[str, Any]) -> None:
        x = self._packer.layouts[PANEL].x
        self._dragging = request.get("dragging", False)
        try:
            self._on_edit(
                self._tool, request["handle"], np.array(request["place"], float), x.high - x.low
            )
        finally:
            self._dragging = False
            self.send({"edited": True})  # the browser holds back the next move until this


def _roomier(axis: Axis) -> Axis:
    room = 0.06 * (axis.high - axis.low)
    return replace(axis, low=axis.low - room, high=axis.high + room)


def _handles(trace: object) -> Iterator[Mark]:
    points = points_of(trace)
    plane = Plane(points)
    for row, place in enumerate(plane.places(*points.values)):
        yield Mark("ring", PANEL, (place,), tone="hidden", handle=f"row {row}")
    if isinstance(trace, Run):
        for c, place in enumerate(plane.places(*trace.iteration(0).centers.to_numpy())):
            yield Mark("center", PANEL, (place,), c + 1, handle=f"center {c}", since=2)
            yield Mark("ring", PANEL, (place,), tone="hidden", handle=f"center {c}")
