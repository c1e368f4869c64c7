"""What saving costs a frame, and how large saves are: `python -m tests.benchmarks.saves`."""

import io
import os
import tempfile
import time
from pathlib import Path
from statistics import median

from msgspec.structs import replace
from PIL import Image

from game.ai.headless_battle import play_battle
from game.content.saves.autosave import Autosaver
from game.content.saves.format import read_save
from game.content.scenarios import load_scenario
from game.rules.record import Record
from game.rules.scenario import Decor
from tests.benchmarks.limits import largest


def measure(title, played):
    """In CPU time. The saving thread's includes the disk's share, during which the window is not kept waiting."""
    saver = Autosaver(record := Record(played.start, played.players))
    asking, writing = [], []
    for entry in played.entries:
        record.entries.append(entry)
        began, began_here = time.process_time(), time.thread_time()
        saver.save()
        asking.append(time.thread_time() - began_here)
        saver._job.result()
        writing.append(time.process_time() - began - asking[-1])
    saver.close()
    began = time.process_time()
    loaded = read_save(saver.path)
    opening = time.process_time() - began
    assert loaded.battle == played.battle
    print(
        f"{title}: {len(asking):,} orders, {saver.path.stat().st_size / 1e6:.2f} MB, opened in {opening:.2f} s. "
        f"Median for an order: {median(asking) * 1000:.2f} ms in the frame, {median(writing) * 1000:.1f} ms aside"
    )


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RABBLE_HOME"] = folder
        scenario = load_scenario("crossroads")
        measure("Crossroads", play_battle(scenario, "regular", "regular", 1))
        Image.effect_noise((2900, 2900), 99).save(picture := io.BytesIO(), "PNG")
        pictured = replace(scenario, decor=Decor(picture=picture.getvalue()))
        measure("On an 8 MB picture", play_battle(pictured, "regular", "regular", 1))
        (path := Path(folder, "vast.toml")).write_bytes(largest())
        measure("5,000 bases", play_battle(replace(load_scenario(path), rounds=2), "random", "random", 1))


if __name__ == "__main__":
    main()
