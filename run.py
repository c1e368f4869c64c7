"""Sets Rank & Rabble up in a local virtual environment, and runs it.

python3 run.py              the game; further arguments go to `rabble`
python3 run.py test         the tests; further arguments go to pytest

On Windows, type `py` for `python3`.
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
INTERRUPTED = 130


def install(extra: str) -> None:
    """Does nothing unless the project's requirements, or its folder, have changed since the last time."""
    wanted = os.fsencode(f"{ROOT}\n") + (ROOT / "pyproject.toml").read_bytes()
    stamp = VENV / f"installed{extra}.stamp"
    mend_path_file()
    if PYTHON.exists() and stamp.is_file() and stamp.read_bytes() == wanted:
        return
    print(f"Installing into {VENV} (only this once)...", file=sys.stderr, flush=True)
    # Standard output is left to the game, whose JSON a program may be reading.
    subprocess.run([sys.executable, "-m", "venv", VENV], check=True, stdout=sys.stderr)
    pip: list[str | Path] = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--editable", f".{extra}"], check=True, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr)
    mend_path_file()
    # The tests' requirements include the game's.
    for each in {extra, ""}:
        (VENV / f"installed{each}.stamp").write_bytes(wanted)


def mend_path_file() -> None:
    """Rewrites the editable install's path file in ASCII.

    It is written as UTF-8, but Python before 3.13 may read it in the system's code page, and then cannot find, or even
    start in, a folder with a name such as José.
    """
    for packages in ("Lib/site-packages", "lib/*/site-packages"):
        for file in VENV.glob(f"{packages}/*rank_and_rabble.pth"):
            if not file.read_bytes().isascii():
                file.write_text(f"import sys; sys.path.append({str(ROOT)!a})\n", encoding="ascii")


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
    except KeyboardInterrupt:
        return INTERRUPTED
    if testing:
        os.chdir(ROOT)
    arguments = ["-m", "pytest", "-n", "auto", *sys.argv[2:]] if testing else ["-P", "-m", "game", *sys.argv[1:]]
    if os.name == "nt":
        # Ctrl-C reaches the game too. Were this process to heed it, it would kill the game before its last save.
        signal.signal(signal.SIGINT, lambda *_: None)
        return subprocess.call([PYTHON, *arguments])
    return os.execv(PYTHON, [str(PYTHON), *arguments])


if __name__ == "__main__":
    sys.exit(main())
