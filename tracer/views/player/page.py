"""The player as HTML that needs no kernel and no network."""

import json
import re
from base64 import b64encode
from functools import cache
from html import escape
from importlib.resources import files

from tracer.story.types import Phrase, Story
from tracer.views.text import summary
from tracer.views.wording import Wording

_FOLDER = files("tracer.views.player")


@cache
def script(entry: str) -> str:
    """A JavaScript module with all that it imports written in, since a page is one file."""
    font = b64encode((_FOLDER / "math.woff2").read_bytes()).decode()
    style = (_FOLDER / "player.css").read_text(encoding="utf-8")
    parts = {"assets.js": f"const STYLE = {json.dumps(style)};\nconst FONT = {json.dumps(font)};"}

    def include(name: str) -> None:
        source = (_FOLDER / name).read_text(encoding="utf-8")
        imports = re.compile(r'^import [^;]* from "\./(.+)";\n', re.MULTILINE)
        for needed in imports.findall(source):
            if needed not in parts:
                include(needed)
        parts[name] = re.sub(
            r"^export (?!default)", "", imports.sub("", source), flags=re.MULTILINE
        )

    include(entry)
    return "\n".join(parts.values())


def fragment(story: Story, payload: str, step: int) -> str:
    """A player to set within a page. Until its script runs, it shows the results as text."""
    word = Wording(story)
    data = payload.replace("<", "\\u003c")  # so that no label can end the script element
    return (
        f'<div class="cluster-tracer tex2jax_ignore mathjax_ignore" data-step="{step}">'
        f"<pre>{escape(summary(story))}</pre><p>{escape(word(Phrase('player.static', {})))}</p>"
        f'<script type="application/json">{data}</script></div>\n'
        f'<script type="module">\n{script("page.js")}\n</script>'
    )


def page(story: Story, payload: str, step: int) -> str:
    """A whole page with one player."""
    return f"""<!doctype html>
<html lang="{story.lang}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>{escape(Wording(story)(story.title))}</title>
<style>body {{ margin: 0 auto; max-width: 1900px; padding: min(1vw, 12px); }}</style>
</head>
<body>
<main class="alone">
{fragment(story, payload, step)}
</main>
</body>
</html>
"""
