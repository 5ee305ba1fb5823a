"""The sandbox's controls, and how they show a setup. What they do is in sandbox.py."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from tracer.apps.sandbox.edits import TOOLS
from tracer.apps.sandbox.setup import KMEANS, METHODS, METRICS, SCALINGS, Setup
from tracer.apps.sandbox.sources import OWN, shapes
from tracer.data.bundled import about_datasets
from tracer.methods.kmeans.arguments import INITS
from tracer.views.player.page import script

BY_HAND = "hand"
MOST_K = 12  # on the slider, unless more were asked for


class CodeBox(anywidget.AnyWidget):
    """Some code, with a button that copies it."""

    _esm = script("code.js")
    value = traitlets.Unicode().tag(sync=True)
    labels = traitlets.List(traitlets.Unicode()).tag(sync=True)  # the title, "Copy" and "Copied"


class Controls:
    """One widget for each choice."""

    def __init__(self, words: Mapping[str, str]) -> None:
        self.words = words
        self.source = self._menu("source", [])
        self.upload = widgets.FileUpload(
            description=words["sandbox.upload"],
            layout={"width": "auto", "margin": "2px 2px 2px 85px"},
        )
        self.columns = widgets.SelectMultiple(rows=5, **self._labelled("columns", "230px"))
        self.scaling = self._menu("scaling", [(words[f"sandbox.scaling_{x}"], x) for x in SCALINGS])
        methods = {x: words["sandbox.kmeans" if x == KMEANS else f"linkage.{x}"] for x in METHODS}
        self.method = self._menu("method", [(name, x) for x, name in methods.items()])
        self.metric = self._menu("metric", [(words[f"metric.{x}"], x) for x in METRICS])
        self.init = self._menu("init", [])
        self.again = self._button("again")
        self.k = widgets.IntSlider(min=1, continuous_update=False, **self._labelled("k"))
        self.tool = widgets.ToggleButtons(style={"button_width": "auto"})
        self.merge = self._menu("merge", [], width="auto")
        self.undo = self._button("undo")
        self.note = widgets.HTML()
        self.note.add_class("tex2jax_ignore").add_class("mathjax_ignore")
        self.code = CodeBox(labels=[words[f"sandbox.{x}"] for x in ("code", "copy", "copied")])

    def around(self, board: widgets.Widget) -> list[widgets.Widget]:
        """The controls in rows, with the board among them."""
        groups = [
            [self.source, self.upload, self.scaling],
            [self.columns],
            [self.method, self.metric, self.init, self.k],
        ]
        rows = [list(map(widgets.VBox, groups)), [self.tool, self.again, self.merge, self.undo]]
        wrapping = {"flex_flow": "row wrap", "grid_gap": "0 1em", "margin": "0 0 0.4em"}
        return [*(widgets.Box(row, layout=wrapping) for row in rows), self.note, board, self.code]

    def show(self, setup: Setup, has_own: bool) -> None:
        """Make every control say what the setup says, and hide those that do not apply."""
        words, is_kmeans = self.words, setup.method == KMEANS
        sources = [(words["sandbox.own"], OWN)] * has_own + [(x, x) for x in about_datasets()]
        _offer(self.source, sources + [(words[f"shape.{x}"], x) for x in shapes()], setup.source)
        _offer(self.columns, list(setup.table.columns), setup.columns)
        starts = [*INITS, *[BY_HAND] * (setup.centers is not None)]
        starts_named = [
            (words[f"sandbox.init_{x.replace('k-means++', 'plus_plus')}"], x) for x in starts
        ]
        _offer(self.init, starts_named, setup.init if setup.centers is None else BY_HAND)
        tools = [x for x in TOOLS if is_kmeans or x != "add_center"]
        tool = self.tool.value if self.tool.value in tools else "move"
        _offer(self.tool, [(words[f"sandbox.{x}"], x) for x in tools], tool)
        self.scaling.value, self.method.value = setup.scaling, setup.method
        self.metric.value = setup.metric if setup.takes_a_metric else "euclidean"
        self.metric.disabled = not setup.takes_a_metric
        self.k.max = max(setup.k, min(MOST_K, len(setup.table)))
        self.k.value = setup.k
        self.tool.disabled = len(setup.columns) > 2
        self.undo.disabled = not setup.force
        self.again.disabled = setup.init == "farthest" and setup.centers is None
        for control in (self.init, self.again, self.metric, self.merge, self.undo):
            for_kmeans = control in (self.init, self.again)
            control.layout.display = None if for_kmeans == is_kmeans else "none"

    def offer_merges(self, merges: list[tuple[str, Any]]) -> None:
        """List the present level's pairs, with the one that was made first."""
        _offer(
            self.merge,
            merges or [(self.words["sandbox.no_merge"], ())],
            merges[0][1] if merges else (),
        )
        self.merge.disabled = len(merges) < 2

    def say(self, text: str, problem: bool = False) -> None:
        """Write a note, in room that is kept for it so that the picture stays put."""
        style = "line-height: 1.35; height: 2.8em; overflow: auto; padding-left: 0.6em; "
        style += "border-left: 4px solid " + ("#d55e00" if problem else "transparent")
        self.note.value = f'<div role="status" style="{style}">{escape(text)}</div>'

    def _labelled(self, name: str, width: str = "275px") -> dict[str, Any]:
        style = {"description_width": "initial" if width == "auto" else "75px"}
        layout = {"width": width, "max_width": "98%"}
        return {"description": self.words[f"sandbox.{name}"], "style": style, "layout": layout}

    def _menu(
        self, name: str, options: list[tuple[str, str]], width: str = "275px"
    ) -> widgets.Dropdown:
        return widgets.Dropdown(options=options, **self._labelled(name, width))

    def _button(self, name: str) -> widgets.Button:
        return widgets.Button(description=self.words[f"sandbox.{name}"], layout={"width": "auto"})


def _offer(control: widgets.Widget, options: Iterable[Any], value: Any) -> None:
    with control.hold_sync():
        if tuple(control.options) != tuple(options):
            control.options = tuple(options)
        control.value = value
