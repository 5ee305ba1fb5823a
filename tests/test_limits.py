"""Past a limit, the refusal comes before the memory is taken, and says what to do instead."""

import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

import tracer
from tests.examples import blobs

LARGE = np.abs(blobs(100_000, 3))


def first_level_of_100_000_rows():
    """A real level with as many clusters, without the time that its tree would take."""
    return replace(tracer.agglomerate([0, 1, 3]).level(1), nodes=np.arange(100_000))


@pytest.mark.parametrize(
    "call, instead",
    [
        *[
            (lambda x=x: tracer.distances(LARGE, x), "k-means")
            for x in ("euclidean", "gower", "pearson", "chisquare", "mahalanobis")
        ],
        (lambda: tracer.agglomerate(LARGE[:40_000], "average"), "Use Ward"),
        (lambda: tracer.read_distances(np.broadcast_to(0.0, (100_000, 100_000))), "a sample"),
        (lambda: first_level_of_100_000_rows().candidates(), "top=10"),
        (lambda: first_level_of_100_000_rows().matrix(), "a later level"),
    ],
)
def test_a_refusal_takes_little_memory(call, instead):
    tracemalloc.start()
    try:
        with pytest.raises(tracer.InputError, match=instead):
            call()
        assert tracemalloc.get_traced_memory()[1] < 50_000_000
    finally:
        tracemalloc.stop()
