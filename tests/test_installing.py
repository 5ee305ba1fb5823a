"""Install the project afresh, outside the checkout, in each of the ways that the manual gives."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.examples import ROOT
from tests.servers import running_lab

pytestmark = pytest.mark.install
LESSONS = sorted(lesson.name for lesson in (ROOT / "notebooks").glob("*.ipynb"))


def call(*command, folder):
    environment = os.environ | {"PYTHONPATH": "", "PYTHONUTF8": "1"}
    done = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def clone(folder):
    copy = folder / "cluster tracer"
    for name in ("tracer", "datasets", "notebooks"):
        shutil.copytree(
            ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__", ".*")
        )
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, copy)
    return copy


def as_wheel(clone):
    call(sys.executable, "-m", "uv", "build", "--wheel", folder=clone)
    return next((clone / "dist").glob("*.whl"))


def as_git_url(clone):
    if shutil.which("git") is None:
        pytest.skip("needs git")
    git = [
        "git",
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.invalid",
        "-c",
        "commit.gpgsign=false",
    ]
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Everything"]):
        call(*git, *arguments, folder=clone)
    return f"git+{clone.as_uri()}"


def assert_opens_the_lessons(command, folder):
    with running_lab(command, folder) as lab, lab.open("") as response:
        assert f"/lab/tree/{LESSONS[0]}" in response.url
        assert lab.files() == LESSONS


@pytest.mark.parametrize("packaged", [as_wheel, as_git_url])
def test_an_installed_package_runs(packaged, clone, folder):
    scripts = folder / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    call(sys.executable, "-m", "uv", "venv", "--python", sys.executable, "env", folder=folder)
    call(
        sys.executable,
        "-m",
        "uv",
        "pip",
        "install",
        "--python",
        "env",
        packaged(clone),
        folder=folder,
    )
    clone.rename(folder / "moved away")

    files = (file.relative_to(ROOT).with_suffix("") for file in (ROOT / "tracer").rglob("*.py"))
    call(
        scripts / "python",
        "-c",
        "; ".join("import " + ".".join(file.parts) for file in files),
        folder=folder,
    )
    output = call(
        scripts / "tracer", "agglomerate", "five_points", "--save", "a.html", folder=folder
    )
    assert "{A, E} + {B, C, D}: 508.33" in output
    assert_opens_the_lessons([scripts / "tracer", "lab"], folder)


def test_one_command_sets_up_a_clone_and_opens_the_lessons(clone):
    assert_opens_the_lessons([sys.executable, "notebooks/start.py"], clone)
