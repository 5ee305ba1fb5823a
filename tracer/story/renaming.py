"""Keep the panels and keys of one story apart from those of another."""

from dataclasses import replace
from typing import Any

from tracer.story.types import Cell, Detail, Mark, Panel, Row, Table


def renamed(thing: Any, prefix: str) -> Any:
    """A panel, a mark, a table or a piece of one, with a prefix on every panel's name and key."""

    def inside(*fields: str) -> dict[str, Any]:
        return {field: renamed(getattr(thing, field), prefix) for field in fields}

    match thing:
        case tuple():
            return tuple(renamed(item, prefix) for item in thing)
        case Panel():
            return replace(thing, name=prefix + thing.name, **inside("marks"))
        case Mark():
            return replace(
                thing, panel=prefix + thing.panel, keys=tuple(prefix + k for k in thing.keys)
            )
        case Detail():
            return replace(thing, keys=tuple(prefix + k for k in thing.keys), **inside("marks"))
        case Cell():
            return replace(thing, **inside("detail"))
        case Row():
            return replace(thing, **inside("cells", "detail"))
        case Table():
            return replace(thing, **inside("header", "rows"))
    return thing
