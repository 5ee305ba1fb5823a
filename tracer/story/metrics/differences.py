"""The worked formulas of the metrics that add up differences."""

from collections.abc import Iterator, Sequence
from math import inf

import numpy as np

from tracer.data.arrays import Floats
from tracer.data.metrics.differences import Canberra, ChiSquare, Mahalanobis, Minkowski
from tracer.data.metrics.function import Function
from tracer.story.data import MOST_COLUMNS
from tracer.story.metrics.euclid import LETTERS, SQUARE, by_its_square, difference
from tracer.story.metrics.writer import Writer, written
from tracer.story.numbers import Numbers
from tracer.story.pieces import added, equation, operand, say, shortened, tex
from tracer.story.types import Chain, Equation, Piece, Row, Table

SIZE = r"\left|@x - @y\right|"


def scaled_up(terms: Piece, whole: Piece, used: Piece) -> Piece:
    """A sum over some of the variables, scaled up to all of them."""
    return tex(
        r"\frac{@whole}{@used} \cdot \left(@terms\right)", whole=whole, used=used, terms=terms
    )


class MinkowskiWriter(Writer[Minkowski]):
    """Manhattan, Euclidean, Chebyshev, and every power between."""

    def rule(self) -> Iterator[Piece]:
        """The metric, its power, and any weights."""
        measure = self.measure
        power = {"p": self.shares.exact(measure.power)} if measure.metric == "minkowski" else {}
        yield say(f"measures.{measure.metric}", **power)
        if (measure.weights != 1).any():
            yield say("measures.weighted")

    def equations(self, i: int, j: int, value: float) -> tuple[Equation, ...]:
        """The sum of powers, and then its root."""
        measure, (x, y), used = self.measure, self.points.values[[i, j]], self.shared(i, j)
        weights, weighted = Numbers(measure.weights, None), (measure.weights != 1).any()
        if measure.power == inf:
            sizes = Chain(
                shortened(used, lambda v: difference(SIZE, x[v], y[v], self.lengths)), ","
            )
            sides = tex(r"\max_j " + SIZE, **LETTERS), tex(r"\max\left(@all\right)", all=sizes)
            return (equation(tex("d"), *sides, *self.numbers.result(value)),)
        power = self.shares.exact(measure.power)

        def raised(base: Piece) -> Piece:
            return base if measure.power in (1, 2) else tex("{@base}^{@p}", base=base, p=power)

        def weighed(weight: Piece, term: Piece) -> Piece:
            return tex(r"@v \cdot @term", v=weight, term=raised(term)) if weighted else raised(term)

        latex = SQUARE if measure.power == 2 else SIZE
        general: Piece = tex(r"\sum_j @term", term=weighed(tex("v_j"), tex(latex, **LETTERS)))
        worked: Piece = added(
            used,
            lambda v: weighed(
                weights.exact(measure.weights[v]), difference(latex, x[v], y[v], self.lengths)
            ),
        )
        if len(used) < len(x):
            general = scaled_up(general, say("pair.all"), say("pair.used"))
            worked = scaled_up(
                worked, *map(weights.exact, (measure.weights.sum(), measure.weights[used].sum()))
            )
        if measure.power == 1 or measure.kind == "squared":
            return (
                equation(
                    tex("d" if measure.power == 1 else "d^2"),
                    general,
                    worked,
                    *self.numbers.result(value),
                ),
            )
        if measure.power == 2:
            return by_its_square((general, worked), value, self.numbers)
        total = self.numbers.like([value**measure.power]).exact(value**measure.power)
        return (
            equation(tex("d^{@p}", p=power), general, worked, total),
            equation(
                tex("d"),
                tex(r"{\left(@total\right)}^{1/@p}", total=total, p=power),
                *self.numbers.result(value),
            ),
        )

    def columns(self, i: int, j: int) -> dict[str, Sequence[Piece]]:
        """The differences, and any weights."""
        weights, centered = self.measure.weights, self.points.centered
        columns: dict[str, Sequence[Piece]] = {
            "pair.difference": written(self.lengths, centered[i] - centered[j])
        }
        return columns | (
            {"data.weight": Numbers(weights, None).column(weights)} if (weights != 1).any() else {}
        )


class CanberraWriter(Writer[Canberra]):
    """Each difference as a share of the two sizes."""

    def equations(self, i: int, j: int, value: float) -> tuple[Equation, ...]:
        """The sum, scaled up if any term is left out."""
        latex, (x, y) = (
            r"\frac{@size}{\left|@x\right| + \left|@y\right|}",
            self.points.values[[i, j]],
        )
        used, exact = np.flatnonzero(np.isfinite(self._terms(i, j))).tolist(), self.lengths.exact
        if not used:
            return (equation(tex("d"), *self.numbers.result(value)),)
        general: Piece = tex(r"\sum_j " + latex, size=tex(SIZE, **LETTERS), **LETTERS)
        worked: Piece = added(
            used,
            lambda v: tex(
                latex, size=difference(SIZE, x[v], y[v], self.lengths), x=exact(x[v]), y=exact(y[v])
            ),
        )
        if len(used) < len(x):
            general = scaled_up(general, say("pair.all"), say("pair.used"))
            worked = scaled_up(worked, exact(len(x)), exact(len(used)))
        return (equation(tex("d"), general, worked, *self.numbers.result(value)),)

    def columns(self, i: int, j: int) -> dict[str, Sequence[Piece]]:
        """The terms."""
        return {"pair.term": written(self.shares, self._terms(i, j))}

    def _terms(self, i: int, j: int) -> Floats:
        return self.measure.terms(slice(i, i + 1), slice(j, j + 1))[0, 0]


class MahalanobisWriter(Writer[Mahalanobis]):
    """The differences u, the same after the inverse covariance v, and their products."""

    def equations(self, i: int, j: int, value: float) -> tuple[Equation, ...]:
        """d² = u·v."""
        u, v = self._operands(i, j)
        inverse = self.numbers.like(v)
        products = added(
            range(len(u)),
            lambda k: tex(
                r"@u \cdot @v", u=operand(self.lengths.exact(u[k])), v=operand(inverse.exact(v[k]))
            ),
        )
        return (
            equation(tex("u"), tex("x - y"), self.lengths.exact_vector(u)),
            equation(tex("v"), tex("S^{-1} u"), inverse.exact_vector(v)),
            *by_its_square((tex(r"\sum_j u_j \cdot v_j"), products), value, self.numbers),
        )

    def tables(self, i: int, j: int) -> tuple[Table, ...]:
        """The covariance matrix too, where it is small enough to read."""
        names = list(map(str, self.points.columns))
        if len(names) > MOST_COLUMNS:
            return super().tables(i, j)
        covariance = np.atleast_2d(np.cov(self.points.centered.T))
        numbers = self.numbers.like(covariance.diagonal())
        rows = tuple(
            Row((name, *numbers.column(row))) for name, row in zip(names, covariance, strict=True)
        )
        return *super().tables(i, j), Table(say("pair.covariance"), ("", *names), rows)

    def _operands(self, i: int, j: int) -> tuple[Floats, Floats]:
        u, whitening = self.points.centered[i] - self.points.centered[j], self.measure.whitening
        return u, whitening @ (u @ whitening)


class ChiSquareWriter(Writer[ChiSquare]):
    """The two profiles, and their differences over each column's share."""

    def equations(self, i: int, j: int, value: float) -> tuple[Equation, ...]:
        """Each profile is written as a count over its row's total."""
        counts, exact = self.points.values, self.lengths.exact
        latex, share = r"\frac{@square}{@c}", r"\frac{@part}{@all}"

        def term(v: int) -> Piece:
            x, y = (
                tex(share, part=exact(counts[r, v]), all=exact(counts[r].sum())) for r in (i, j)
            )
            mass = tex(share, part=exact(counts[:, v].sum()), all=exact(counts.sum()))
            return tex(latex, square=tex(SQUARE, x=x, y=y), c=mass)

        x, y = (tex(share, part=tex(f"{r}_j"), all=tex(rf"\sum_k {r}_k")) for r in "xy")
        general = tex(r"\sum_j " + latex, square=tex(SQUARE, x=x, y=y), c=tex("c_j"))
        return by_its_square((general, added(range(counts.shape[1]), term)), value, self.numbers)

    def columns(self, i: int, j: int) -> dict[str, Sequence[Piece]]:
        """The profiles and the columns' shares."""
        shares = (*self.measure.profiles[[i, j]], self.measure.masses)
        keys = ("pair.first_profile", "pair.second_profile", "pair.mass")
        return {key: self.shares.column(x) for key, x in zip(keys, shares, strict=True)}


class FunctionWriter(Writer[Function]):
    """All that can be shown is what went in and what came out."""

    def equations(self, i: int, j: int, value: float) -> tuple[Equation, ...]:
        """The call."""
        x, y = map(self.lengths.exact_vector, self.points.values[[i, j]])
        call = tex(r"f\left(@both\right)", both=Chain((x, y), ","))
        return (equation(tex("d"), tex("f(x, y)"), call, *self.numbers.result(value)),)
