"""A distance that the user has written."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf, isclose
from numbers import Real
from typing import Any

import numpy as np

from tracer.data.arrays import Floats
from tracer.data.errors import InputError
from tracer.data.metrics.measure import Measure

MOST_ROWS = 2000  # two million calls


@dataclass(frozen=True, eq=False)
class Function(Measure):
    """Calls a function with two rows, as arrays, once for each pair."""

    function: Callable[[Floats, Floats], Any]

    def __post_init__(self) -> None:
        n, names = len(self.points.rows), self.points.rows.names
        if n > MOST_ROWS:
            raise InputError("function_too_slow", rows=n, limit=MOST_ROWS)
        for i in range(1, min(n, 10)):  # only one way round is used, so try the other on a few
            there, back = self._call(i - 1, i), self._call(i, i - 1)
            if not isclose(there, back, rel_tol=1e-9, abs_tol=1e-12 * self.points.spread):
                raise InputError(
                    "function_asymmetric", one=names[i - 1], other=names[i], there=there, back=back
                )

    def block(self, these: slice, those: slice) -> Floats:
        """The upper triangle, which is all that is used."""
        rows = range(len(self.points.rows))
        return np.array(
            [[self._call(i, j) if i < j else 0.0 for j in rows[those]] for i in rows[these]]
        )

    def _call(self, i: int, j: int) -> float:
        value, names = (
            self.function(self.points.values[i], self.points.values[j]),
            self.points.rows.names,
        )
        if not (isinstance(value, Real) and 0 <= float(value) < inf):
            raise InputError("function_result", one=names[i], other=names[j], value=value)
        return float(value)
