"""Our methods, with their traces, against libraries that give only the result."""

from collections.abc import Iterator
from functools import partial

import fastcluster
from scipy.cluster import hierarchy
from sklearn.cluster import KMeans

import tracer
from benchmarks.timing import timed, written
from tests.examples import blobs

TREES = [("ward", 150), ("ward", 2000), ("ward", 20_000)]
TREES += [(linkage, 10_000) for linkage in ("single", "complete", "average", "centroid")]


def rows(seed: int) -> Iterator[tuple[str, ...]]:
    """A row for each job. The ratio is the fastest peer's time over ours."""
    yield "Job", "Ours", "Fastest peer", "Ratio"
    for linkage, n in TREES:
        points = blobs(n, 5, seed)
        peers = {}
        if n <= 10_000:  # beyond that, their matrix takes gigabytes
            peers = {"SciPy": hierarchy.linkage, "fastcluster": fastcluster.linkage}
        if linkage in ("ward", "single", "centroid"):
            peers["fastcluster (vector)"] = fastcluster.linkage_vector
        calls = {name: partial(peer, points, linkage) for name, peer in peers.items()}
        yield _row(f"{linkage}, {n:,} × 5", partial(tracer.agglomerate, points, linkage), calls)
    for n in (150, 1_000_000):
        points = blobs(n, 10, seed)
        centers = points[:10]
        peer = KMeans(10, init=centers, n_init=1, tol=0, max_iter=30)
        ours = partial(tracer.kmeans, points, init=centers, max_iter=30)
        job = f"Lloyd, {n:,} × 10, k = 10, up to 30 iterations"
        yield _row(job, ours, {"scikit-learn": partial(peer.fit, points)})


def _row(job: str, ours: partial, peers: dict[str, partial]) -> tuple[str, ...]:
    our_time = timed(ours)
    best, name = min((timed(call), name) for name, call in peers.items())
    return job, written(our_time), f"{written(best)}, {name}", f"{best / our_time:.2f}"
