"""The monkey's scratch folder: some files to find there, and a fence round it."""

import atexit
import gc
import os
import sys
from contextlib import chdir, contextmanager
from pathlib import Path
from unittest import mock

import tomli_w
from msgspec.structs import replace
from PIL import Image

from game.content.campaigns import saving
from game.content.saves.folder import saves_folder
from game.content.saves.format import write_save
from game.rules.record import Record
from tests.content.campaigns.samples import LEVY, RIFLES, RIOTERS, after, started
from tests.content.samples import SHEET, SHEETS, battlemap, put
from tests.soak.battles import PROJECT, sample_battle
from tests.soak.cramped import cramped_file
from tests.tabletop import PROFILES

_fences = []


def _mind_the_fence(event, arguments):
    if not _fences or event not in (
        "open",
        "os.mkdir",
        "os.remove",
        "os.rmdir",
        "os.rename",
        "os.scandir",
        "os.listdir",
    ):
        return
    looking = event in ("os.scandir", "os.listdir") or (
        event == "open" and not arguments[2] & (os.O_WRONLY | os.O_RDWR)
    )
    if event == "open" and looking:
        return
    allowed = [_fences[-1], os.devnull, *([PROJECT, sys.prefix, sys.base_prefix] if looking else [])]
    for name in arguments[: 2 if event == "os.rename" else 1]:
        if not isinstance(name, int | None):
            path = Path(os.fsdecode(name)).resolve()
            if "__pycache__" not in path.parts and not any(path.is_relative_to(folder) for folder in allowed):
                raise PermissionError(13, "Permission denied", name)


sys.addaudithook(_mind_the_fence)
# The hook keeps the game's objects until Python has shut down too far for pymunk to free them without a crash.
atexit.register(gc.freeze)


@contextmanager
def fenced(scratch):
    """Home is the scratch folder, no other can be listed or written in, and no browser opens."""
    places = {"HOME": str(scratch), "RABBLE_HOME": str(scratch / "rabble"), "TMPDIR": str(scratch)}
    with (
        mock.patch.dict(os.environ, places),
        mock.patch("tempfile.tempdir", str(scratch)),
        mock.patch("webbrowser.open"),
        chdir(scratch),
    ):
        _fences.append(scratch.resolve())
        try:
            yield
        finally:
            _fences.pop()


def stock(scratch):
    """Good files and bad, and battles and campaigns that are nearly over. Returns the files that may be dropped."""
    Image.effect_noise((90, 60), 40).save(scratch / "meadow.png")
    (scratch / "cramped.toml").write_text(tomli_w.dumps(cramped_file(1)))
    (scratch / "stats.csv").write_text(SHEET)
    put(scratch / "club.csv", (SHEETS / "club-goblins.csv").read_bytes())
    put(scratch / "rabble" / "factions" / "mine.toml", {"profiles": PROFILES})
    put(scratch / "keep.dd2vtt", battlemap(walls=[[(5, 5), (9, 5), (9, 9)]]))
    for suffix in (".toml", ".dd2vtt", ".csv", ".png"):
        (scratch / f"broken{suffix}").write_text("{[,")
    for seed in (1, 2, 3):
        record = sample_battle(seed)
        nearly_over = Record(record.start, {"red": "recruit", "blue": "human"}, record.entries[: -seed * 2])
        write_save(nearly_over, saves_folder() / f"{seed}.json", f"Nearly over {seed}" * (seed > 1))
    (saves_folder() / "broken.json").write_text("{[,")
    _stock_campaigns(scratch)
    return sorted(path for path in scratch.iterdir() if path.is_file())


def _stock_campaigns(scratch):
    """One at its end, one with a battle just begun, and one with a roll to call and choices in camp."""
    veterans = after(after(started(scratch, RIFLES, RIOTERS, LEVY, chapters=3), "red"), "red")
    saving.new_save(after(veterans, "red"))
    saving.begin_battle(saving.new_save(replace(veterans, unread=False)), 0, "human")
    saving.new_save(veterans)
    put(scratch / "rabble" / "campaigns" / "broken.json", "{[,")
