"""The one error that bad input raises, and the checks that every argument shares."""

from collections.abc import Collection, Iterable
from functools import partial
from numbers import Integral
from typing import Any

from tracer.data.catalogue import catalogue


class InputError(ValueError):
    """Input that cannot be used. The text names the cause and the mend.

    Attributes
    ----------
    code : str
        The kind of mistake, such as ``"missing_value"``.
    fields : dict
        The particulars, such as the row and the column.

    Examples
    --------
    >>> import tracer
    >>> try:
    ...     tracer.kmeans([2, 2, 2, 8, 8], k=3)
    ... except tracer.InputError as error:
    ...     print(error.code, error.fields)
    k_above_distinct {'k': 3, 'distinct': 2}
    """

    def __init__(self, code: str, **fields: object) -> None:
        self.code = code
        self.fields = fields
        super().__init__(self.translate("en"))

    def translate(self, lang: str) -> str:
        """The message in a language: ``"en"`` or ``"es"``."""
        return catalogue(lang)[f"error.{self.code}"].format(**self.fields)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(InputError, self.code, **self.fields), ()


def listing(items: Iterable[object], most: int = 20) -> str:
    """Items separated by commas, for a message."""
    texts = [str(item) for item in items]
    return ", ".join(texts if len(texts) <= most else [*texts[:most], "..."])


def one_of(argument: str, value: object, choices: Collection[str]) -> str:
    """The value, if it is among the choices."""
    if not isinstance(value, str) or value not in choices:
        raise InputError(
            "unknown_choice", argument=argument, value=value, choices=listing(map(repr, choices))
        )
    return value


def whole_number(argument: str, value: object, low: int, high: int | None = None) -> int:
    """The value, if it is a whole number from low to high."""
    if isinstance(value, Integral) and not isinstance(value, bool):
        number = int(value)
        if low <= number and (high is None or number <= high):
            return number
    if high is None:
        raise InputError("whole_number_from", argument=argument, value=value, low=low)
    raise InputError("whole_number_between", argument=argument, value=value, low=low, high=high)
