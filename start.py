"""Set up a private environment in .venv, then run Argmin Lab. It needs nothing but Python.

python3 start.py [--port N] [--no-browser]    run the app
python3 start.py --classroom [ADDRESS]        run it for everyone on the local network
python3 start.py --public-url URL             run it behind a reverse proxy
python3 start.py test [pytest options]        run the tests
python3 start.py benchmark [views]            time every control against plain Streamlit
python3 start.py benchmark-load [part]        find how many students it holds
python3 start.py setup                        only install, with the development tools
"""

from __future__ import annotations  # so that an old Python gets as far as the version check

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TASKS = {
    "test": ["-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"],
    "benchmark": ["-m", "benchmarks.speed"],
    "benchmark-load": ["-m", "benchmarks.load"],
    "setup": ["-m", "pip", "check"],
}


def interpreter() -> str:
    """The Python of .python-version, for which every library has a build. A newer one needs a C compiler."""
    wanted = (ROOT / ".python-version").read_text(encoding="utf-8").strip()
    if found := shutil.which(f"python{wanted}"):
        return found
    if sys.version_info < tuple(map(int, wanted.split("."))):
        sys.exit(f"Argmin Lab needs Python {wanted} or newer.")
    return sys.executable


def install(requirements: str) -> None:
    """Install once, and again when the pins change, so that later starts need no network."""
    pins = b"".join(file.read_bytes() for file in sorted(ROOT.glob("requirements*.txt")))
    stamp = ENVIRONMENT / f"installed-{requirements}"
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == pins:
        return
    print(f"Installing {requirements} into .venv. This takes a minute or two, once.", flush=True)
    if subprocess.call([interpreter(), "-m", "venv", ENVIRONMENT], cwd=ROOT):
        sys.exit("Python could not make an environment; its message is above.")
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "-r", ROOT / requirements]):
        sys.exit("The installation failed; pip's message is above.")
    stamp.write_bytes(pins)


def main(arguments: list[str]) -> int:
    task = TASKS.get(arguments[0]) if arguments else None
    install("requirements-dev.txt" if task else "requirements.txt")
    command = [str(PYTHON), *([*task, *arguments[1:]] if task else ["cli.py", *arguments])]
    os.chdir(ROOT)
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that stopping this process stops the app
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
