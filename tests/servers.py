"""Start `tracer lab` as a student would, and stop it again."""

import json
import os
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from urllib.request import ProxyHandler, Request, build_opener
from uuid import uuid4

import nbformat
from playwright.sync_api import expect

PATIENCE = 600  # seconds; a first start may have to install everything


class Lab:
    def __init__(self, folder):
        self.folder = folder / "cluster-lessons"
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.token = uuid4().hex

    def url(self, path):
        return f"http://127.0.0.1:{self.port}/{path}?token={self.token}"

    def open(self, path, method="GET"):
        return build_opener(ProxyHandler({})).open(
            Request(self.url(path), method=method), timeout=30
        )

    def notebook(self, name, cells, app="lab"):
        """Write a notebook of some code cells, and return the path that opens it."""
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        cells = list(map(nbformat.v4.new_code_cell, cells))
        nbformat.write(
            nbformat.v4.new_notebook(cells=cells, metadata=kernel), self.folder / f"{name}.ipynb"
        )
        return (
            f"lab/workspaces/{name}/tree/{name}.ipynb"
            if app == "lab"
            else f"notebooks/{name}.ipynb"
        )

    def files(self):
        with self.open("api/contents") as response:
            return sorted(item["name"] for item in json.load(response)["content"])


@contextmanager
def running_lab(command, folder):
    """Run a command that starts JupyterLab, with settings of its own and no news from outside."""
    lab, log = Lab(folder), folder / ".lab.log"
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--ServerApp.port_retries=0",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.news_url=None",
    ]
    own = {
        f"JUPYTER_{kind}_DIR": str(folder / ".jupyter" / kind)
        for kind in ("CONFIG", "DATA", "RUNTIME")
    }
    environment = os.environ | own | {"JUPYTER_TOKEN": lab.token, "PYTHONPATH": ""}
    command = [*command, "--port", str(lab.port), *options]
    with (
        log.open("wb") as output,
        subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        ) as process,
    ):
        try:
            deadline = time.monotonic() + PATIENCE
            while True:
                try:
                    lab.files()
                    break
                except OSError:
                    assert process.poll() is None and time.monotonic() < deadline, log.read_bytes()
                    time.sleep(0.3)
            try:
                yield lab
            finally:
                lab.open("api/shutdown", "POST").close()
                process.wait(60)
        finally:
            process.kill()


def run_all_cells(page):
    """Choose Run All Cells, once the notebook has a kernel that has answered."""
    page.locator(".jp-Toolbar-kernelName", has_text="Python 3").wait_for(timeout=60_000)
    page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for(timeout=60_000)
    prompt = page.locator(".jp-CodeCell .jp-InputPrompt").first
    for _ in range(30):  # Jupyter still turns the command down if the kernel is not quite ready
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator(".lm-Menu [data-command='runmenu:run-all']").click()
        with suppress(AssertionError):
            expect(prompt).to_have_text("[*]:", timeout=2000)
            return
