"""The arithmetic of an agglomeration, with each step's own numbers put in."""

from functools import cache

from tracer.data.distances import Distances
from tracer.methods.agglomeration.level import Level
from tracer.methods.agglomeration.records import Pair, Recurrence
from tracer.methods.agglomeration.tree import Tree
from tracer.story.data import length_numbers
from tracer.story.metrics.euclid import root, squared_differences
from tracer.story.metrics.writers import writer_for
from tracer.story.numbers import Numbers
from tracer.story.pieces import COMMA, equation, filled, operand, say, tex
from tracer.story.teller import SMALL_TABLE
from tracer.story.types import Chain, Equation, Piece, Working

APART = tex(r"{\left\| g_P - g_Q \right\|}^2")
WEIGHT_LETTERS: dict[str, Piece] = {"p": tex("w_P"), "q": tex("w_Q"), "r": tex("w_R")}


class Workings:
    """Writes out the calculations of one tree. In formulas, P, Q and R stand for clusters."""

    def __init__(self, tree: Tree, digits: int | None) -> None:
        self.tree, self.linkage = tree, tree.problem.linkage
        self.label = cache(tree.node_label)
        noise = float(tree.problem.tolerance.limit(0.0))
        self.squares = Numbers(tree.scores, digits, noise)
        self.costs = (
            Numbers(tree.heights(), digits, noise**0.5) if self.linkage.rooted else self.squares
        )
        self.weights = Numbers(tree.problem.rows.weights, None)
        points = tree.problem.points
        self.lengths = self.costs if points is None else length_numbers(points, digits)
        measure, given = tree.problem.measure, tree.problem.distances
        self.entries = self.costs  # of the matrix, which for Ward are not costs
        if given is not None and self.linkage.squared:
            self.entries = Numbers(given.matrix[:SMALL_TABLE], digits)
        self.writer = writer_for(measure, self.entries) if measure else None
        self.letter = (
            r"\Delta" if self.linkage.factor else "s" if tree.problem.similarities else "d"
        )

    def of_pair(self, level: Level, pair: Pair) -> tuple[Working, ...]:
        """Where a pair's cost comes from, and where its centre would be."""
        center = () if self.tree.node_centers is None else (self._center(pair),)
        if (origin := level.origin(pair)) is not None:
            return self.recurrence(origin), *center
        names = {"p": self.label(pair.left), "q": self.label(pair.right)}
        problem = self.tree.problem
        if self.linkage.squared and problem.points is not None:
            return Working(say("working.cost", **names), self._from_centers(pair)), *center
        if self.writer and not self.linkage.squared:
            return self.writer.working(pair.left, pair.right, pair.cost), *center
        assert problem.distances is not None
        given = Working(say("working.given", **names), self._from_matrix(pair, problem.distances))
        if self.writer is None:
            return (given,)
        value = problem.distances.matrix[pair.left, pair.right]
        return self.writer.working(pair.left, pair.right, value), given

    def recurrence(self, use: Recurrence) -> Working:
        """The Lance-Williams recurrence, for one pair."""
        power, letter = (2, "d^2") if self.linkage.rooted else (1, self.letter)
        extremes = [tex(r"\min"), tex(r"\max")][:: -1 if self.tree.problem.similarities else 1]
        common: dict[str, Piece] = {"comma": COMMA, "nearer": extremes[0], "farther": extremes[1]}
        letters = WEIGHT_LETTERS | {"beta": tex(r"\beta")}
        letters |= {
            slot: tex(f"{letter}({', '.join(slot.upper())})") for slot in ("pr", "qr", "pq")
        }
        numbers = self._weights(p=use.p, q=use.q, r=use.r)
        numbers["beta"] = operand(self.weights.exact(self.linkage.beta or 0))
        for slot, cost in (("pr", use.pr), ("qr", use.qr), ("pq", use.pq)):
            numbers[slot] = operand(self.squares.exact(cost**power))
        sides = (
            tex(letter + r"(P \cup Q, R)"),
            filled(self.linkage.formula, common | letters),
            filled(self.linkage.formula, common | numbers),
        )
        equations = self._ending(sides, use.cost, tex(r"d(P \cup Q, R)"))
        names = {"p": self.label(use.p), "q": self.label(use.q), "r": self.label(use.r)}
        return Working(say("working.recurrence", **names), equations)

    def inertia(self, level: int) -> Working:
        """Ward's increment passes from between the clusters to within them."""
        exact, result, increments = self.costs.exact, self.costs.result, self.tree.scores
        within, between = increments[:level].sum(), increments[level:].sum()
        grown = tex(
            "@w + @d", w=exact(increments[: level - 1].sum()), d=exact(increments[level - 1])
        )
        left = tex("@t - @w", t=exact(within + between), w=exact(within))
        return Working(
            say("working.inertia"),
            (
                equation(
                    tex("W"),
                    tex(r"W_{@then} + \Delta", then=say("working.before")),
                    grown,
                    *result(within),
                ),
                equation(tex("B"), tex("T - W"), left, *result(between)),
            ),
        )

    def _from_centers(self, pair: Pair) -> tuple[Equation, ...]:
        assert self.tree.node_centers is not None
        one, other = self.tree.node_centers[[pair.left, pair.right]]
        terms = squared_differences(one, other, self.lengths)
        if self.linkage.factor is None:
            return self._ending((APART, terms), pair.cost, tex("d(P, Q)"))
        weights = self.tree.node_weights[[pair.left, pair.right]]
        square = self.costs.exact(pair.cost / self.linkage.factor(*weights))
        return equation(APART, terms, square), self._increment(pair, APART, square)

    def _from_matrix(self, pair: Pair, source: Distances) -> tuple[Equation, ...]:
        given = self.entries.exact(source.matrix[pair.left, pair.right])
        symbol = tex("d^2(P, Q)")
        if self.linkage.factor:
            square = given if source.kind == "squared" else tex(r"{\left(@d\right)}^2", d=given)
            return (self._increment(pair, symbol, square),)
        if self.linkage.rooted and source.kind == "squared":
            return (root(tex("d(P, Q)"), given, pair.cost, self.costs),)
        return (equation(tex(self.letter + "(P, Q)"), *self.costs.result(pair.cost)),)

    def _increment(self, pair: Pair, symbol: Piece, square: Piece) -> Equation:
        latex = self.linkage.factor_formula + r" \cdot @square"
        return equation(
            tex(r"\Delta(P, Q)"),
            filled(latex, WEIGHT_LETTERS | {"square": symbol}),
            filled(latex, self._weights(p=pair.left, q=pair.right) | {"square": square}),
            *self.costs.result(pair.cost),
        )

    def _ending(self, sides: tuple[Piece, ...], cost: float, symbol: Piece) -> tuple[Equation, ...]:
        """Finish an equation. Centroid and median linkage have still to take a square root."""
        if not self.linkage.rooted:
            return (equation(*sides, *self.costs.result(cost)),)
        square = self.squares.exact(cost**2)
        return equation(*sides, square), root(symbol, square, cost, self.costs)

    def _center(self, pair: Pair) -> Working:
        assert self.tree.node_centers is not None
        midpoint = self.tree.linkage == "median"
        centers = self.tree.node_centers[[pair.left, pair.right]]
        vectors = [operand(self.lengths.exact_vector(center)) for center in centers]
        weights = self._weights(p=pair.left, q=pair.right)
        shares = [r"\frac{1}{2}"] * 2 if midpoint else [rf"\frac{{@{w}}}{{@p + @q}}" for w in "pq"]

        def combined(weights: dict[str, Piece], vectors: list[Piece]) -> Chain:
            terms = zip(shares, vectors, strict=True)
            return Chain(tuple(filled(s + r" \cdot @g", weights | {"g": g}) for s, g in terms), "+")

        center = self.tree.center_of(pair.left, pair.right)
        worked = equation(
            tex(r"g_{P \cup Q}"),
            combined(WEIGHT_LETTERS, [tex("g_P"), tex("g_Q")]),
            combined(weights, vectors),
            *self.lengths.vector_result(center),
        )
        names = {"p": self.label(pair.left), "q": self.label(pair.right)}
        return Working(
            say("working.midpoint" if midpoint else "working.centroid", **names), (worked,)
        )

    def _weights(self, **nodes: int) -> dict[str, Piece]:
        return {
            slot: self.weights.exact(self.tree.node_weights[node]) for slot, node in nodes.items()
        }
