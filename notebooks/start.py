"""Set everything up and open the lessons: `python notebooks/start.py`.

This needs only Python and pip. It installs into `.venv`, in the project's folder, and nowhere else.
Any arguments go to `tracer lab`.
"""

import subprocess
import sys
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
ENVIRONMENT = PROJECT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def install(extras: str = "") -> None:
    """Make the environment and install the project in it, unless that is done already."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is run by whatever Python there is
        sys.exit("Python 3.11 or newer is needed. / Hace falta Python 3.11 o posterior.")
    receipt = ENVIRONMENT / f"installed{extras}.txt"
    wanted = "\n".join([str(PROJECT), (PROJECT / "pyproject.toml").read_text(encoding="utf-8")])
    if PYTHON.exists() and receipt.exists() and receipt.read_text(encoding="utf-8") == wanted:
        return
    print(
        "Installing, which takes a few minutes... / Instalando; tarda unos minutos...", flush=True
    )
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, symlinks=sys.platform != "win32")
    pip = [sys.executable, "-m", "pip", "--python", str(PYTHON)]
    if subprocess.call(
        [*pip, "install", "--quiet", "pip", "--editable", f".{extras}"], cwd=PROJECT
    ):
        sys.exit("The installation failed: see above. / La instalación falló: vea arriba.")
    receipt.write_text(wanted, encoding="utf-8")


def run(*arguments: str, folder: Path | None = None) -> int:
    """Run the environment's Python, which answers Ctrl+C itself."""
    with subprocess.Popen([str(PYTHON), *arguments], cwd=folder) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:
                continue


if __name__ == "__main__":
    install()
    sys.exit(run("-m", "tracer", "lab", *sys.argv[1:]))
