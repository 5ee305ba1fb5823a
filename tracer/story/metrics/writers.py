"""Which writer serves which metric, and what a story says of a matrix before it begins."""

from collections.abc import Iterator
from typing import Any

from tracer.data.distances import Distances
from tracer.data.geometry import flaw_of
from tracer.data.metrics.binary import Binary
from tracer.data.metrics.correlations import Correlation
from tracer.data.metrics.differences import Canberra, ChiSquare, Mahalanobis, Minkowski
from tracer.data.metrics.function import Function
from tracer.data.metrics.gower import Gower
from tracer.data.metrics.measure import Measure
from tracer.story.metrics import differences, likeness
from tracer.story.metrics.writer import Writer
from tracer.story.numbers import Numbers, percent
from tracer.story.pieces import say
from tracer.story.types import Piece

WRITERS: dict[type[Measure], type[Writer[Any]]] = {
    Minkowski: differences.MinkowskiWriter,
    Canberra: differences.CanberraWriter,
    Mahalanobis: differences.MahalanobisWriter,
    ChiSquare: differences.ChiSquareWriter,
    Function: differences.FunctionWriter,
    Correlation: likeness.CorrelationWriter,
    Binary: likeness.BinaryWriter,
    Gower: likeness.GowerWriter,
}


def writer_for(measure: Measure, numbers: Numbers) -> Writer[Any]:
    """The writer of a measure, whose results are written with these numbers."""
    return WRITERS[type(measure)](measure, numbers)


def about_geometry(distances: Distances) -> Iterator[Piece]:
    """A warning, if no points could have these straight-line distances."""
    flaw = flaw_of(distances)
    # Whole numbers are more often exact than rounded, so they get no benefit of the doubt.
    if flaw is not None and (flaw.beyond_rounding or flaw.decimals == 0):
        key = "geometry.impossible" if flaw.beyond_rounding else "geometry.unless_rounded"
        yield say(key, share=percent(flaw.share))
        yield say("geometry.so")
