import os
import shutil
import sys
from pathlib import Path

import pytest

import tracer
from tests.examples import ROOT

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
WINDOWS_EDGE = Path("C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe")


@pytest.fixture(autouse=True)
def default_options():
    yield
    tracer.set_options(lang="en", digits=None, decimal=None, convention="textbook", top=None)


@pytest.fixture
def folder(tmp_path):
    """A folder with a name like those on students' machines."""
    path = tmp_path / "Mis prácticas de José & Íñigo"
    path.mkdir()
    return path


@pytest.fixture(scope="session")
def external():
    """A folder with two published tables that the project may not hold a copy of."""
    path = Path(os.environ.get("TRACER_EXTERNAL") or ROOT.parent / "shared/reference/external")
    if not path.is_dir():
        pytest.skip("needs cafe.rda and ninios8a11.Rda: name their folder in TRACER_EXTERNAL")
    return path


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)  # patience for a busy machine, not a measure of speed
    found = [os.environ.get("TRACER_CHROMIUM"), *map(shutil.which, BROWSERS)]
    found.append(sys.platform == "win32" and WINDOWS_EDGE.exists() and str(WINDOWS_EDGE))
    program = next(filter(None, found), None)
    if program is None:
        pytest.skip("needs Chromium: put it on the PATH, or name it in TRACER_CHROMIUM")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser):
    """Makes pages, and fails the test if any logs an error or asks for something from outside."""
    contexts, problems = [], []

    def refuse(route):
        problems.append(f"outside request: {route.request.url}")
        route.abort()

    def make(harmless=(), **options):
        def report(text):
            if not any(part in text for part in harmless):
                problems.append(text)

        contexts.append(
            browser.new_context(**{"viewport": {"width": 1000, "height": 1300}} | options)
        )
        contexts[-1].route(
            lambda url: not url.startswith(("file:", "blob:", "http://127.0.0.1:")), refuse
        )
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: report(str(error)))
        page.on("console", lambda message: message.type == "error" and report(message.text))
        return page

    yield make
    for context in contexts:
        context.close()
    assert problems == []


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """With TRACER_NO_SKIPS set, as in CI, a test may not skip for want of a program."""
    report = yield
    if (
        report.skipped
        and os.environ.get("TRACER_NO_SKIPS")
        and "TRACER_EXTERNAL" not in str(report.longrepr)
    ):
        report.outcome, report.longrepr = "failed", f"skipped: {report.longrepr}"
    return report
