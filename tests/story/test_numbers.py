import pytest

from tracer.story.numbers import Numbers


def written(number):
    return number.text + (number.denominator and f"/{number.denominator}")


@pytest.mark.parametrize(
    "value, text",
    [
        (0.595, "0.60"),
        (-0.665, "-0.67"),
        (2.675, "2.68"),
        (0.1 + 0.025, "0.13"),
        (-0.001, "0.00"),
        (123456789012.345, "123456789012.35"),
    ],
)
def test_halves_round_away_from_zero(value, text):
    assert Numbers([1], digits=2).rounded(value).text == text


@pytest.mark.parametrize(
    "value, text, exact",
    [
        (625 / 6, "625/6", True),
        (-2 / 3, "-2/3", True),
        (156.25, "156.25", True),
        (0.1 + 0.2, "0.3", True),
        (30.0, "30", True),
        (1e-17, "0", True),
        (2**0.5, "1.414", False),
    ],
)
def test_formulas_keep_short_numbers_exact(value, text, exact):
    number = Numbers([10], digits=None).exact(value)
    assert (written(number), number.exact) == (text, exact)


@pytest.mark.parametrize(
    "value, text",
    [
        (1234.5678, "1234.57"),
        (0.0031456, "0.00315"),
        (1.23456e-20, "1.235e-20"),
        (1e40, "1.000e+40"),
    ],
)
def test_digits_suit_the_data(value, text):
    assert Numbers([value], digits=None).rounded(value).text == text


def test_a_column_has_one_number_of_decimals():
    numbers = Numbers([10], digits=None)
    assert [number.text for number in numbers.column([25, 12.5])] == ["25.0", "12.5"]
    assert [number.text for number in numbers.column([25, 625 / 6])] == ["25.00", "104.17"]


def test_a_small_margin_is_not_shown_as_nothing():
    assert Numbers([10], digits=2).gap(0.0004).text == "0.0004"
