"""Step-by-step traces of cluster analysis."""

from tracer.data.bundled import dataset
from tracer.data.distances import Distances, distances
from tracer.data.errors import InputError
from tracer.data.reading.matrix import read_distances
from tracer.data.reading.table import read_table
from tracer.data.standardize import standardize
from tracer.methods.agglomeration.agglomerate import agglomerate
from tracer.methods.kmeans.kmeans import kmeans

__all__ = ["Distances", "InputError", "agglomerate", "dataset", "distances", "kmeans", "read_distances", "read_table", "standardize"]
