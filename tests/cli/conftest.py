import sys

import pytest

from game.cli.main import main


@pytest.fixture
def rabble(tmp_path, monkeypatch, capsys):
    """Runs the command in the test's folder, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["rabble", *arguments])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return run
