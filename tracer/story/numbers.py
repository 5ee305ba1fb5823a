"""Numbers as they would be written by hand."""

from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from math import floor, log10

import numpy as np

from tracer.data.arrays import Floats
from tracer.story.pieces import is_exact, shortened, tex
from tracer.story.types import Chain, Number, Piece

TRUSTED = 12  # significant digits; any beyond these may be floating point's own
MOST_DECIMALS = 9  # past this, and past 1e15, numbers are written with an exponent
_BY_HAND = Context(prec=60, rounding=ROUND_HALF_UP)


class Numbers:
    """How to write one kind of quantity, such as costs or coordinates.

    With no `digits`, there are enough decimals for the smaller values to show three significant
    figures, and at least two; zeros that say nothing are dropped.
    """

    def __init__(self, values: Floats | Sequence[float], digits: int | None) -> None:
        sizes = np.sort(np.abs(np.asarray(values, dtype=float)), axis=None)
        sizes = sizes[sizes > 1e-20 * sizes.max(initial=0)]
        small = float(sizes[len(sizes) // 4]) if len(sizes) else 1.0
        self.chosen = digits is not None
        self.digits = max(2, 2 - floor(log10(small) + 1e-9)) if digits is None else digits
        self.noise = small * 10.0**-TRUSTED

    def rounded(self, value: float) -> Number:
        """For a sentence: 104.17, or 12.5."""
        return self.column([value])[0]

    def gap(self, value: float) -> Number:
        """A difference, with more digits where the usual ones would show it as nothing."""
        rounded = self.rounded(value)
        return (
            rounded if float(rounded.text) or not value else Numbers([value], None).rounded(value)
        )

    def column(self, values: Iterable[float]) -> list[Number]:
        """For a table: all with the same number of decimals."""
        cleaned, digits = [self._cleaned(value) for value in values], self.digits
        if not self.chosen and digits <= MOST_DECIMALS:
            smallest = min((abs(value) for value in cleaned if value), default=1)
            digits = min(digits, _enough(smallest), max(map(_decimals, cleaned), default=0))
        return [self._written(value, digits) for value in cleaned]

    def exact(self, value: float) -> Number:
        """For a formula: a short decimal or a short fraction, or else one digit more than usual."""
        value = self._cleaned(value)
        if _decimals(value) <= self.digits + 2:
            return self._written(value, _decimals(value))
        digits = self.digits
        if not self.chosen:
            digits = min(digits, _enough(value)) + 1
        return _short_fraction(value) or self._written(value, digits)

    def result(self, value: float) -> tuple[Piece, ...]:
        """The last sides of an equation: 625/6 and 104.17, or just 12.5."""
        return _last_sides(self.exact(value), self.rounded(value))

    def vector_result(self, values: Floats) -> tuple[Piece, ...]:
        """The same for a point."""
        return _last_sides(self.exact_vector(values), self.vector(values))

    def exact_vector(self, values: Floats) -> Piece:
        """A point, for a formula."""
        return _vector(shortened(values.tolist(), self.exact, most=6))

    def vector(self, values: Floats) -> Piece:
        """A point, rounded."""
        return _vector(shortened(values.tolist(), self.rounded, most=6))

    def _cleaned(self, value: float) -> float:
        return 0.0 if abs(value) < self.noise else float(value)

    def _written(self, value: float, digits: int) -> Number:
        if abs(value) >= 1e15 or (value and self.digits > MOST_DECIMALS and not self.chosen):
            text = f"{value:.3e}"
            return Number(text, exact=Decimal(text) == _decimal(value))
        return _fixed(value, digits)


def percent(share: float) -> Number:
    """A share as a percentage, to one decimal, without the sign."""
    return _fixed(100 * share, 1)


def _enough(value: float) -> int:
    """Decimals that give five figures, or two for a large value. More would only be clutter."""
    return max(2, 4 - floor(log10(abs(value))))


def _last_sides(exact: Piece, rounded: Piece) -> tuple[Piece, ...]:
    if is_exact(rounded):
        return (exact,)
    return (exact, rounded) if is_exact(exact) else (rounded,)


def _vector(items: tuple[Piece, ...]) -> Piece:
    return items[0] if len(items) == 1 else tex(r"\left(@x\right)", x=Chain(items, ","))


def _decimal(value: float, decimals: int = 0) -> Decimal:
    """The decimal that a float stands for: 0.595 for 0.59499999999999997."""
    needed = Decimal(value).adjusted() + 1 + decimals + 3
    return Decimal(f"{value:.{min(15, max(TRUSTED, needed))}g}")


@lru_cache(maxsize=50_000)
def _decimals(value: float) -> int:
    return max(0, -int(_decimal(value, 2).normalize().as_tuple().exponent))


@lru_cache(maxsize=50_000)
def _fixed(value: float, digits: int) -> Number:
    """Round half away from zero."""
    decimal = _decimal(value, digits)
    rounded = decimal.quantize(Decimal(1).scaleb(-digits), context=_BY_HAND)
    return Number(f"{rounded or abs(rounded):f}", exact=rounded == decimal)


@lru_cache(maxsize=50_000)
def _short_fraction(value: float) -> Number | None:
    fraction = Fraction(value).limit_denominator(36)
    if abs(fraction.numerator) < 100_000 and abs(fraction - value) <= 1e-13 * abs(value):
        return Number(str(fraction.numerator), denominator=str(fraction.denominator))
    return None
