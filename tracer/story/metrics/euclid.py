"""The straight-line distance between two points, worked out."""

from tracer.data.arrays import Floats
from tracer.story.numbers import Numbers
from tracer.story.pieces import added, equation, operand, tex
from tracer.story.types import Chain, Equation, Piece

SQUARE = r"{\left(@x - @y\right)}^2"
LETTERS = {"x": tex("x_j"), "y": tex("y_j")}


def difference(latex: str, x: float, y: float, numbers: Numbers) -> Piece:
    """A formula of two numbers, of which the second follows a minus sign."""
    return tex(latex, x=numbers.exact(x), y=operand(numbers.exact(y)))


def squared_differences(one: Floats, other: Floats, lengths: Numbers) -> Chain:
    """(x₁ − y₁)² + (x₂ − y₂)² + …, with the numbers in."""
    return added(range(len(one)), lambda j: difference(SQUARE, one[j], other[j], lengths))


def root(symbol: Piece, square: Piece, value: float, numbers: Numbers) -> Equation:
    """A distance as the square root of its square."""
    return equation(symbol, tex(r"\sqrt{@x}", x=square), *numbers.result(value))


def by_its_square(sides: tuple[Piece, ...], value: float, numbers: Numbers) -> tuple[Equation, ...]:
    """d² by these sides, and then d."""
    square = numbers.like([value**2]).exact(value**2)
    return equation(tex("d^2"), *sides, square), root(tex("d"), square, value, numbers)


def worked_distance(
    one: Floats, other: Floats, value: float, lengths: Numbers
) -> tuple[Equation, ...]:
    """The distance d between points x and y, from the general formula to its value."""
    sides = tex(r"\sum_j " + SQUARE, **LETTERS), squared_differences(one, other, lengths)
    return by_its_square(sides, value, lengths)
