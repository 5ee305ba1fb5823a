"""The widgets in a real JupyterLab, started by `tracer lab`."""

import re
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from tests.servers import running_lab

pytestmark = pytest.mark.browser
SLOW = 60_000  # milliseconds


@pytest.fixture(scope="module")
def lab(tmp_path_factory, browser):
    folder = tmp_path_factory.mktemp("lab") / "Mis prácticas"
    folder.mkdir()
    with running_lab([sys.executable, "-m", "tracer", "lab"], folder) as lab:
        lab.folder = folder / "cluster-lessons"
        yield lab


@pytest.fixture
def run_all(lab, new_page, request):
    """Open a notebook of some cells, or else whatever the server opens first, and run it."""

    def run_all(*cells):
        path = ""
        if cells:
            name = f"{request.node.name}.ipynb"
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
            nbformat.write(
                nbformat.v4.new_notebook(
                    cells=list(map(nbformat.v4.new_code_cell, cells)), metadata=kernel
                ),
                lab.folder / name,
            )
            path = f"lab/workspaces/{request.node.name}/tree/{name}"
        page = new_page(viewport={"width": 1300, "height": 2400})
        page.goto(lab.url(path))
        expect(page.get_by_text(re.compile(r"\| Idle"))).to_be_visible(timeout=SLOW)
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator(".lm-Menu [data-command='runmenu:run-all']").click()
        return page

    return run_all


def test_lab_opens_the_first_lesson_and_its_player_steps(run_all):
    page = run_all()
    player = page.locator(".player").first
    player.wait_for(state="attached", timeout=SLOW)
    player.get_by_label("Next step").click()
    expect(player.locator(".said")).to_contain_text("Level 1 of 4: C joins D")


def test_python_sees_the_step_and_can_set_it(run_all):
    page = run_all(
        """import ipywidgets, tracer
player = tracer.show(tracer.agglomerate(tracer.dataset("five_points")))
seen, button = ipywidgets.Label(), ipywidgets.Button(description="To the end")
player.observe(lambda change: setattr(seen, "value", f"Python sees step {player.step}"), "step")
button.on_click(lambda _: setattr(player, "step", -1))
display(seen, button, player)"""
    )
    page.get_by_label("Next step").click(timeout=SLOW)
    expect(page.get_by_text("Python sees step 1")).to_be_visible(timeout=SLOW)
    page.keyboard.press("ArrowRight")
    expect(page.get_by_text("Python sees step 2")).to_be_visible(timeout=SLOW)
    page.get_by_role("button", name="To the end").click()
    expect(page.locator(".said")).to_contain_text("Level 4 of 4", timeout=SLOW)


def test_a_trace_that_ends_a_cell_plays_and_the_kernel_serves_the_rest(run_all):
    page = run_all(
        "import numpy, tracer\ntracer.agglomerate(numpy.random.default_rng(0).random((300, 2)))"
    )
    page.get_by_label("Next step").click(timeout=SLOW)
    expect(page.locator(".said")).to_contain_text("Level 1 of 299", timeout=SLOW)
    candidates = page.locator(".box").first
    expect(candidates.locator("tbody tr")).to_have_count(10)
    candidates.get_by_role("button", name="List more").click()
    expect(candidates.locator("tbody tr")).to_have_count(40, timeout=SLOW)
    candidates.locator("tbody tr").last.click()
    expect(page.locator(".arithmetic math").first).to_be_visible()
