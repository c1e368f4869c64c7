"""Sets Rank & Rabble up in a local virtual environment, and runs it.

python3 run.py              the game; further arguments go to `rabble`
python3 run.py test         the tests; further arguments go to pytest
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def install(extra: str) -> None:
    """Does nothing unless the project's requirements, or its folder, have changed since the last time."""
    wanted = f"{ROOT}\n".encode() + (ROOT / "pyproject.toml").read_bytes()
    stamp = VENV / f"installed{extra}.stamp"
    if PYTHON.exists() and stamp.is_file() and stamp.read_bytes() == wanted:
        return
    print(f"Installing into {VENV} (only this once)...", file=sys.stderr, flush=True)
    # Standard output is left to the game, whose JSON a program may be reading.
    subprocess.run([sys.executable, "-m", "venv", VENV], check=True, stdout=sys.stderr)
    pip: list[str | Path] = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--editable", f".{extra}"], check=True, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr)
    stamp.write_bytes(wanted)


def main() -> int:
    if sys.version_info < OLDEST_PYTHON:
        print("Rank & Rabble needs Python 3.11 or later.", file=sys.stderr)
        return 1
    testing = sys.argv[1:2] == ["test"]
    try:
        install("[dev]" if testing else "")
    except (subprocess.CalledProcessError, OSError) as error:
        print(f"Could not install: {error}", file=sys.stderr)
        return 1
    if testing:
        os.chdir(ROOT)
    arguments = ["-m", "pytest", "-n", "auto", *sys.argv[2:]] if testing else ["-P", "-m", "game", *sys.argv[1:]]
    if os.name == "nt":
        return subprocess.call([PYTHON, *arguments])
    return os.execv(PYTHON, [str(PYTHON), *arguments])


if __name__ == "__main__":
    sys.exit(main())
