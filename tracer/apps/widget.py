"""The player as a Jupyter widget."""

from dataclasses import replace
from typing import Any

import anywidget
import traitlets

from tracer.apps.steps import chosen_step
from tracer.story.options import MOST_TOP, Options
from tracer.story.tell import tell
from tracer.views.player.page import fragment, script
from tracer.views.player.payload import Packer, held_steps
from tracer.views.text import summary

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class Player(anywidget.AnyWidget):
    """The widget that `show` returns.

    Attributes
    ----------
    step : int
        The step on show. It follows the buttons, and can be set or observed from Python.
    trace
        What is being played. Set it to play something else in the same place.
    """

    _esm = script("widget.js")
    _payload = traitlets.Unicode().tag(sync=True)
    step = traitlets.Int(0).tag(sync=True)

    def __init__(self, trace: object, step: int | None, options: Options) -> None:
        self._options, self._trace = options, trace
        self._packer = Packer(tell(trace, options))
        story = self._packer.story
        step = chosen_step(story, step, 0)
        super().__init__(_payload=self._packer.whole(held_steps(story, step)), step=step)
        self.on_msg(self._serve)

    @property
    def trace(self) -> object:
        """What is being played."""
        return self._trace

    @trace.setter
    def trace(self, trace: object) -> None:
        story = tell(trace, self._options)
        at_end = self.step == self._packer.story.steps[-1]
        step = chosen_step(story, None, -1 if at_end else min(self.step, story.steps[-1]))
        self._trace, self._packer = trace, Packer(story)
        with self.hold_sync():
            self._payload = self._packer.whole(held_steps(story, step))
            self.step = step

    def __repr__(self) -> str:
        return summary(self._packer.story)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The widget; HTML, for where there is no kernel; and the results as text."""
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        html = fragment(self._packer.story, self._payload, self.step)
        inherited = super()._repr_mimebundle_(**kwargs)
        metadata = inherited[1] if isinstance(inherited, tuple) else {}
        return {WIDGET_VIEW: view, "text/html": html, "text/plain": repr(self)}, metadata

    _ipython_display_ = None  # ipywidgets 7 has one, which would show the widget alone

    @traitlets.validate("step")
    def _check_step(self, proposal: Any) -> int:
        return chosen_step(self._packer.story, proposal["value"], 0)

    def _serve(self, widget: object, request: dict[str, Any], buffers: object) -> None:
        """Send the browser a step that it does not hold, or one with longer tables."""
        story = self._packer.story
        if "top" in request:
            story = tell(self._trace, replace(self._options, top=min(request["top"], MOST_TOP)))
        if request.get("step") in story.steps:
            self.send({"frame": self._packer.frame(story, request["step"])})
