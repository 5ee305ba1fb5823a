"""How nbval checks the lessons: by the text form of each output, which holds its numbers."""

from typing import Any


def pytest_collectstart(collector: Any) -> None:
    """Leave HTML out of the comparison, as nbval does with pictures. The lessons store none."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
