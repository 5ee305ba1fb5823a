"""Coefficients for rows of yes and no.

Of two rows' variables, a are present in both, b only in the first, c only in the second, and d in
neither. The coefficients stand in the order of ade4's `dist.binary`.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tracer.data.arrays import Floats
from tracer.data.errors import InputError
from tracer.data.metrics.measure import Likeness, ratio

Counts = tuple[Floats, Floats, Floats, Floats]


@dataclass(frozen=True)
class Coefficient:
    """A fraction of the four counts, as a function that gives its two parts and as LaTeX."""

    parts: Callable[[Floats, Floats, Floats, Floats], tuple[Floats, Floats]]
    formula: str


_ALL, _MARGINS = (
    "@a + @b + @c + @d",
    r"\sqrt{(@a + @b) \cdot (@a + @c) \cdot (@d + @b) \cdot (@d + @c)}",
)


def _margins(a: Floats, b: Floats, c: Floats, d: Floats) -> Floats:
    return np.sqrt((a + b) * (a + c) * (d + b) * (d + c))


COEFFICIENTS = {
    "jaccard": Coefficient(lambda a, b, c, d: (a, a + b + c), r"\frac{@a}{@a + @b + @c}"),
    "matching": Coefficient(
        lambda a, b, c, d: (a + d, a + b + c + d), rf"\frac{{@a + @d}}{{{_ALL}}}"
    ),
    "sokal_sneath": Coefficient(
        lambda a, b, c, d: (a, a + 2 * (b + c)), r"\frac{@a}{@a + 2 \cdot (@b + @c)}"
    ),
    "rogers_tanimoto": Coefficient(
        lambda a, b, c, d: (a + d, a + 2 * (b + c) + d),
        r"\frac{@a + @d}{@a + 2 \cdot (@b + @c) + @d}",
    ),
    "dice": Coefficient(
        lambda a, b, c, d: (2 * a, 2 * a + b + c), r"\frac{2 \cdot @a}{2 \cdot @a + @b + @c}"
    ),
    "hamann": Coefficient(
        lambda a, b, c, d: (a - (b + c) + d, a + b + c + d),
        rf"\frac{{@a - (@b + @c) + @d}}{{{_ALL}}}",
    ),
    "ochiai": Coefficient(
        lambda a, b, c, d: (a, np.sqrt((a + b) * (a + c))),
        r"\frac{@a}{\sqrt{(@a + @b) \cdot (@a + @c)}}",
    ),
    "sokal_sneath_5": Coefficient(
        lambda a, b, c, d: (a * d, _margins(a, b, c, d)), rf"\frac{{@a \cdot @d}}{{{_MARGINS}}}"
    ),
    "phi": Coefficient(
        lambda a, b, c, d: (a * d - b * c, _margins(a, b, c, d)),
        rf"\frac{{@a \cdot @d - @b \cdot @c}}{{{_MARGINS}}}",
    ),
    "russell_rao": Coefficient(lambda a, b, c, d: (a, a + b + c + d), rf"\frac{{@a}}{{{_ALL}}}"),
}


@dataclass(frozen=True, eq=False)
class Binary(Likeness):
    """One of the coefficients, on a table of 0 and 1."""

    takes = ("form", "missing")

    def __post_init__(self) -> None:
        values, rows = self.points.values, self.points.rows
        for row, j in np.argwhere(~np.isin(values, (0, 1)) & ~np.isnan(values))[:1]:
            value = f"{values[row, j]:g}"
            raise InputError(
                "not_binary", row=rows.names[row], column=self.points.columns[j], value=value
            )

    def counts(self, these: slice, those: slice) -> Counts:
        """a, b, c and d for each pair of rows. A missing value is in none of them."""
        x, y = self.points.values[these], self.points.values[those].T
        a, b, c, d = ((x == i).astype(float) @ (y == j) for i in (1, 0) for j in (1, 0))
        return a, b, c, d

    def similarities(self, these: slice, those: slice) -> Floats:
        """Where the fraction is 0/0, two rows that differ in nothing are wholly alike."""
        a, b, c, d = self.counts(these, those)
        top, bottom = COEFFICIENTS[self.metric].parts(a, b, c, d)
        return np.where((bottom == 0) & (b + c == 0) & (a + d > 0), 1, ratio(top, bottom))
