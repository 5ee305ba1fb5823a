"""Build the book, with warnings as errors, and use it with no kernel and no network."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.examples import ROOT

LESSONS = sorted(lesson.stem for lesson in (ROOT / "notebooks").glob("*.ipynb"))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    output = tmp_path_factory.mktemp("book")
    command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build", "."]
    command += [
        "--config",
        "book/_config.yml",
        "--toc",
        "book/_toc.yml",
        "--path-output",
        output,
        "-W",
    ]
    done = subprocess.run(command, cwd=ROOT, capture_output=True)
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")[-4000:]
    return output / "_build" / "html"


def test_every_lesson_is_a_page(site):
    assert sorted(page.stem for page in (site / "notebooks").glob("*.html")) == LESSONS


@pytest.mark.browser
@pytest.mark.parametrize("lesson", LESSONS)
def test_every_player_and_formula_works(site, new_page, lesson):
    page = new_page(
        color_scheme="dark", harmless=["THEBE_JS_URL"]
    )  # Jupyter Book declares that name twice
    page.goto((site / "notebooks" / f"{lesson}.html").as_uri())
    expect(page.locator("mjx-container").first).to_be_attached(timeout=30_000)
    players = page.locator(".player").all()
    assert len(players) == page.locator(".cluster-tracer").count() >= 2
    for player in players:
        player.get_by_label("First step").click(force=True)
        player.get_by_label("Next step").click()
        expect(player).to_have_attribute("data-step", "1")
        expect(player).to_have_attribute("data-theme", "dark")
