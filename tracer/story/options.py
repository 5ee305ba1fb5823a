"""How a story is to be told."""

from dataclasses import dataclass, replace
from typing import Any

from tracer.data.catalogue import LANGUAGES
from tracer.data.errors import one_of, whole_number
from tracer.methods.agglomeration.conventions import CONVENTIONS


@dataclass(frozen=True)
class Options:
    """See `set_options`."""

    lang: str = "en"
    digits: int | None = None
    decimal: str | None = None
    convention: str = "textbook"
    top: int | None = None
    quiz: bool = False

    def __post_init__(self) -> None:
        one_of("lang", self.lang, LANGUAGES)
        one_of("convention", self.convention, CONVENTIONS)
        if self.decimal is not None:
            one_of("decimal", self.decimal, (".", ","))
        if self.digits is not None:
            whole_number("digits", self.digits, 0, 12)
        if self.top is not None:
            whole_number("top", self.top, 1, MOST_TOP)


MOST_TOP = 20_000
_defaults = Options()


def set_options(**options: Any) -> None:
    """Set the defaults of `show`, `explain`, `plot` and `save`. Each also takes these itself.

    Parameters
    ----------
    lang : {"en", "es"}
    digits : int or None
        Decimals to show, from 0 to 12, rounded half away from zero. None chooses them to suit
        the data. Results in Python are never rounded.
    decimal : {".", ",", None}
        The decimal mark. None takes the language's: a point in English, a comma in Spanish.
    convention : str
        The scale of a tree's heights: see `Tree.heights`.
    top : int or None
        How many of each level's cheapest candidates to list, up to 20,000.

    Examples
    --------
    >>> import tracer
    >>> tracer.set_options(lang="es", digits=3)
    >>> tracer.set_options(lang="en", digits=None)
    """
    global _defaults
    for name in options:
        one_of("option", name, [known for known in vars(_defaults) if known != "quiz"])
    _defaults = _with(options)


def resolve(**options: Any) -> Options:
    """The defaults, overridden by those options that are not None."""
    return _with({name: value for name, value in options.items() if value is not None})


def _with(options: dict[str, Any]) -> Options:
    for name in options:
        one_of("option", name, vars(_defaults))
    return replace(_defaults, **options)
