"""A trace as a file."""

import shutil
from collections.abc import Callable
from functools import partial
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any
from uuid import uuid4

from tracer.apps.steps import chosen_step
from tracer.data.errors import InputError, listing
from tracer.story.options import resolve
from tracer.story.tell import tell
from tracer.story.types import Story
from tracer.views.player.page import page
from tracer.views.player.payload import Packer, held_steps


def _page(story: Story, step: int | None) -> bytes:
    step = chosen_step(story, step, 0)
    return page(story, Packer(story).whole(held_steps(story, step)), step).encode()


def _picture(kind: str, story: Story, step: int | None) -> bytes:
    from tracer.views.figure import draw  # matplotlib is slow to import

    picture = BytesIO()
    draw(story, chosen_step(story, step, -1)).savefig(picture, format=kind, dpi=200)
    return picture.getvalue()


FORMATS: dict[str, Callable[[Story, int | None], bytes]] = {
    ".html": _page,
    **{f".{kind}": partial(_picture, kind) for kind in ("png", "svg", "pdf")},
}


def save(trace: object, path: str | PathLike[str], step: int | None = None, **options: Any) -> Path:
    """Write a trace to a file, in the format that its extension names.

    A file of that name is replaced, but only once the new one is complete.

    Parameters
    ----------
    trace : a trace, or one level or iteration of it
    path : str or Path
        ``.html`` is the player in one file, which needs neither Python nor a network.
        ``.png``, ``.svg`` and ``.pdf`` are the figure of `plot`.
    step : int, optional
        The step to draw (the last, if not given) or for the player to open on (the first).
    **options
        lang, digits, decimal, convention and top: see `set_options`. For the player, quiz too.

    Returns
    -------
    Path

    Examples
    --------
    >>> import pathlib, tempfile, tracer
    >>> tree = tracer.agglomerate(tracer.dataset("five_points"))
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     tracer.save(tree, pathlib.Path(folder, "ward.html"), lang="es").name
    'ward.html'
    """
    target = check_target(path)
    content = FORMATS[target.suffix.lower()](tell(trace, resolve(**options)), step)
    real = target.resolve()
    draft = real.with_name(f".{uuid4().hex}.part")
    try:
        draft.write_bytes(content)
        if real.is_file():
            shutil.copymode(real, draft)
        draft.replace(real)
    except OSError as error:
        raise InputError("cannot_write", path=str(target), reason=error.strerror) from error
    finally:
        if draft.exists():
            draft.unlink()
    return target


def check_target(path: str | PathLike[str]) -> Path:
    """The path, if it names a known format in a folder that exists."""
    if not isinstance(path, str | PathLike):
        raise InputError("not_a_path", kind=type(path).__name__)
    target = Path(path).expanduser()
    if target.suffix.lower() not in FORMATS:
        raise InputError("unknown_format", path=str(target), formats=listing(FORMATS))
    if not target.parent.is_dir():
        raise InputError("no_folder", folder=str(target.parent))
    return target
