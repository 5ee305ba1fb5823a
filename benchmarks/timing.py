"""Time a call, and write the result."""

from collections.abc import Callable
from statistics import median
from time import perf_counter


def timed(call: Callable[[], object]) -> float:
    """The median of up to seven runs, in seconds; fewer, once three seconds have gone."""
    times: list[float] = []
    while len(times) < 7 and sum(times) < 3:
        start = perf_counter()
        call()
        times.append(perf_counter() - start)
    return median(times)


def written(seconds: float) -> str:
    """Two significant figures, with a unit."""
    value, unit = (1000 * seconds, "ms") if seconds < 0.995 else (seconds, "s")
    return f"{float(f'{value:.2g}'):g} {unit}"
