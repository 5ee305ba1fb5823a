"""The message catalogues: for each language, a folder of TOML files read as one."""

import tomllib
from functools import cache
from importlib.resources import files

LANGUAGES = ("en", "es")


@cache
def catalogue(lang: str) -> dict[str, str]:
    """Every message of one language, by "section.name", as a template with {slots}."""
    return {
        f"{section}.{name}": template
        for file in (files("tracer.data") / "languages" / lang).iterdir()
        if file.name.endswith(".toml")
        for section, messages in tomllib.loads(file.read_text(encoding="utf-8")).items()
        for name, template in messages.items()
    }
