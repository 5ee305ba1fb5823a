"""The distance between two points, worked out."""

from tracer.data.arrays import Floats
from tracer.story.numbers import Numbers
from tracer.story.pieces import added, equation, operand, shortened, tex
from tracer.story.types import Chain, Equation, Piece

SQUARE = r"{\left(@x - @y\right)}^2"
SIZE = r"\left|@x - @y\right|"


def squared_differences(one: Floats, other: Floats, lengths: Numbers) -> Chain:
    """(x₁ − y₁)² + (x₂ − y₂)² + …, with the numbers in."""
    return added(range(len(one)), lambda j: _term(SQUARE, one[j], other[j], lengths))


def root(symbol: Piece, square: Piece, value: float, numbers: Numbers) -> Equation:
    """A distance as the square root of its square."""
    return equation(symbol, tex(r"\sqrt{@x}", x=square), *numbers.result(value))


def worked_distance(
    metric: str, one: Floats, other: Floats, value: float, lengths: Numbers, numbers: Numbers
) -> tuple[Equation, ...]:
    """The distance d between points x and y, from the general formula to its value."""
    letters = {"x": tex("x_j"), "y": tex("y_j")}
    term = SQUARE if metric in ("euclidean", "sqeuclidean") else SIZE
    terms = shortened(range(len(one)), lambda j: _term(term, one[j], other[j], lengths))
    general: Piece = tex(r"\sum_j " + term, **letters)
    worked: Piece = Chain(terms, "+")
    if metric == "chebyshev":
        general = tex(r"\max_j " + term, **letters)
        worked = tex(r"\max\left(@terms\right)", terms=Chain(terms, ","))
    if metric != "euclidean":
        return (equation(tex("d"), general, worked, *numbers.result(value)),)
    square = Numbers([value**2], numbers.digits if numbers.chosen else None).exact(value**2)
    return equation(tex("d^2"), general, worked, square), root(tex("d"), square, value, numbers)


def _term(latex: str, x: float, y: float, lengths: Numbers) -> Piece:
    return tex(latex, x=lengths.exact(x), y=operand(lengths.exact(y)))
