"""Step-by-step traces of cluster analysis."""

from tracer.data.bundled import dataset
from tracer.data.distances import Distances, distances
from tracer.data.errors import InputError
from tracer.data.standardize import standardize

__all__ = ["Distances", "InputError", "dataset", "distances", "standardize"]
