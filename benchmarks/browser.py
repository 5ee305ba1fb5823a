"""In JupyterLab and Chromium: from the reader's action until the result has been painted."""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks.timing import written
from tests.pointer import point
from tests.servers import run_all_cells, running_lab

SETUP = """
import ipywidgets, matplotlib.pyplot as plt, numpy as np, tracer
random = np.random.default_rng({seed})
points = random.normal(size=(17, 2)).round(2)
tree = tracer.agglomerate(points)
"""
# The usual way, at its leanest: the points and the tree, with no tables and no arithmetic.
INTERACT = """
from scipy.cluster.hierarchy import dendrogram
merges, labels = tree.to_scipy(), [tree.cut(k=17 - step) for step in range(17)]

@ipywidgets.interact(step=ipywidgets.IntSlider(0, max=16))
def draw(step):
    _, (left, right) = plt.subplots(1, 2, figsize=(9, 3.5))
    left.scatter(*points.T, c=labels[step])
    dendrogram(merges, ax=right, color_threshold=merges[step - 1, 2] + 1e-9)
    left.set_title(step)
    plt.show()
"""
# From the next event of a type, until `read` gives something new and a frame has been painted.
WATCH = """([type, read]) => {
  read = eval(read);
  const before = read();
  window.took = new Promise((resolve) => document.addEventListener(type, () => {
    const start = performance.now();
    const look = () => read() && read() !== before
      ? setTimeout(() => resolve((performance.now() - start) / 1000))
      : requestAnimationFrame(look);
    requestAnimationFrame(look);
  }, {once: true, capture: true}));
}"""
PLAYER = "document.querySelector('.cluster-tracer').shadowRoot"
PICTURE = "() => [...document.querySelectorAll('.jp-RenderedImage img')].find(i => i.complete)?.src"


def rows(seed: int) -> Iterator[tuple[str, ...]]:
    """The median of sixteen actions of each kind, all in one run."""
    with (
        TemporaryDirectory() as folder,
        running_lab([sys.executable, "-m", "tracer", "lab"], Path(folder)) as lab,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))

        def opened(name: str, cell: str, ready: str) -> Page:
            page = browser.new_page(viewport={"width": 1300, "height": 1500})
            page.goto(lab.url(lab.notebook(name, [SETUP.format(seed=seed), cell])))
            run_all_cells(page)
            page.locator(ready).first.wait_for()
            return page

        with opened("player", "tree", ".said") as page:
            ours = _stepping(page, ".player", f"() => {PLAYER}.querySelector('.said').textContent")
            page.keyboard.press("Home")
            whole = _stepping(
                page, ".player", f"() => {PLAYER}.querySelector('.boxes').dataset.shows"
            )
        with opened("interact", INTERACT, ".jp-RenderedImage img") as page:
            theirs = _stepping(page, ".noUi-handle", PICTURE)
        drags = {}
        for method in ("ward", "kmeans"):
            cell = f"sandbox = tracer.explore(random.random((50, 2)).round(2), {method!r}, k=3)"
            with opened(method, f"{cell}\nsandbox.player.step = -4\nsandbox", ".said") as page:
                drags[method] = _dragging(page)
    yield "In JupyterLab", "Until painted"
    yield "A step of the player, 17 points: its sentence and pictures", written(ours)
    yield (
        "The pictures alone, with `interact` and matplotlib",
        f"{written(theirs)}, {theirs / ours:.0f} times as long",
    )
    yield "The player's tables and arithmetic too", written(whole)
    yield "A drag in the sandbox, 50 points, Ward", written(drags["ward"])
    yield "A drag in the sandbox, 50 points, k-means", written(drags["kmeans"])


def _stepping(page: Page, focus: str, read: str) -> float:
    page.locator(focus).first.focus()
    times = []
    for _ in range(16):
        page.wait_for_timeout(800)
        page.evaluate(WATCH, ["keydown", read])
        page.keyboard.press("ArrowRight")
        times.append(page.evaluate("window.took"))
    return median(times)


def _dragging(page: Page) -> float:
    x, y = point(page, "7")
    box = page.locator("figure > svg").first.bounding_box()
    way = 1 if x < box["x"] + box["width"] / 2 else -1
    page.mouse.move(x, y)
    page.mouse.down()
    read = (
        f"() => [...{PLAYER}.querySelectorAll('[data-handle]')].map(n => n.style.transform).join()"
    )
    times = []
    for i in range(1, 17):
        page.wait_for_timeout(500)
        page.evaluate(WATCH, ["pointermove", read])
        page.mouse.move(x + 8 * way * i, y)
        times.append(page.evaluate("window.took"))
    return median(times)
