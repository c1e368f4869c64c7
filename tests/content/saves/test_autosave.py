import errno
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from game.content.files import BadFile
from game.content.saves.autosave import Autosaver
from game.content.saves.folder import find_save, latest_unfinished, saved_battles, saves_folder
from game.content.saves.format import read_save, write_save
from game.content.saves.verify import first_disagreement
from game.rules.orders import Allocate, EndTurn, Move
from game.rules.record import Record
from tests.soak.battles import PROJECT, sample_battle


def kept(record, resumed=None):
    saver = Autosaver(record, resumed)
    saver.save()
    assert saver.close()
    return saver.path


def settle(saver):
    saver.save()
    saver._job.result()


def test_continue_finds_the_latest_battle_that_is_neither_over_nor_named(allocating):
    assert latest_unfinished() is None
    kept(Record(allocating.start, allocating.players))
    path = kept(allocating)
    kept(sample_battle(1))
    Autosaver(allocating).save_as("For later")
    (saves_folder() / "junk.json").write_text("{")
    assert latest_unfinished().path == path
    assert read_save(path).battle == allocating.battle
    assert [len(each) for each in saved_battles()] == [4, 1]


def test_a_resumed_battle_goes_on_in_its_own_file(allocating):
    path = kept(allocating)
    (resumed := read_save(path)).play(Allocate())
    assert kept(resumed, path) == path
    assert read_save(path).battle == resumed.battle
    assert list(saves_folder().iterdir()) == [path]


def test_two_windows_on_one_save_each_keep_their_own_battle(record):
    path = kept(record)
    windows = [Autosaver(read_save(path), path) for _ in range(2)]
    for x, saver in zip((11.0, 12.0), windows, strict=True):
        saver.record.play(Move({"marksman.1": (x, 10.0)}))
        settle(saver)
    for saver in windows:
        saver.record.play(EndTurn())
        assert saver.close()
    assert [read_save(saver.path).battle.units["marksman"].head.at[0] for saver in windows] == [11, 12]


def test_named_saves_and_files_from_elsewhere_are_never_played_over(allocating, tmp_path):
    write_save(allocating, foreign := tmp_path / "from a friend.json")
    for path in (foreign, Autosaver(allocating).save_as("Mine")):
        before = path.read_bytes()
        (resumed := read_save(path)).play(Allocate())
        assert kept(resumed, path).parent == saves_folder()
        assert path.read_bytes() == before


@pytest.mark.parametrize("name", ["../../up", "CON", "a/b\\c:*?", "中文 😀", "x" * 500, "..."])
def test_any_name_stays_text_and_saving_twice_keeps_both(name, record):
    paths = {Autosaver(record).save_as(name) for _ in range(2)}
    assert set(saves_folder().iterdir()) == paths and len(paths) == 2
    assert {saved.summary.name for saved in saved_battles()[0]} == {name[:80]}


def test_a_save_is_found_by_its_name(record):
    path = Autosaver(record).save_as("The long shot")
    assert find_save("the LONG shot") == find_save(path.stem) == find_save(str(path)) == path
    with pytest.raises(BadFile, match="did you mean 'The long shot'"):
        find_save("The long shoot")


def test_a_full_disk_warns_once_keeps_the_last_save_and_mends(record, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    settle(saver := Autosaver(record))
    record.play(EndTurn())
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        settle(saver)
        assert "No space left on device" in saver.take_warning()
        settle(saver)
        assert saver.take_warning() is None
    assert list(saves_folder().iterdir()) == [saver.path] and read_save(saver.path).entries == []
    assert saver.close()
    assert read_save(saver.path).battle == record.battle


def test_a_file_that_is_locked_for_a_moment_is_waited_for(record, monkeypatch):
    settle(saver := Autosaver(record))
    path, replace, refusals = saver.path, Path.replace, [PermissionError(), PermissionError()]

    def locked_at_first(draft, target):
        if refusals:
            raise refusals.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", locked_at_first)
    record.play(EndTurn())
    assert saver.close() and read_save(path).battle == record.battle


def test_while_another_program_has_the_file_open_the_battle_is_still_saved(record, monkeypatch):
    settle(saver := Autosaver(record))
    held = saver.path

    def as_on_windows(method):
        def refusing(*paths, **options):
            if held in paths:
                raise PermissionError(errno.EACCES, "Access is denied")
            return method(*paths, **options)

        return refusing

    with held.open("rb"), monkeypatch.context() as system:
        if sys.platform != "win32":
            system.setattr(Path, "replace", as_on_windows(Path.replace))
            system.setattr(Path, "unlink", as_on_windows(Path.unlink))
        record.play(EndTurn())
        settle(saver)
        assert saver.take_warning() is None and read_save(saver.path).battle == record.battle
    assert saver.close() and list(saves_folder().iterdir()) == [saver.path]


def test_what_a_killed_game_was_writing_is_cleared_up_and_nothing_else(record):
    saves_folder().mkdir(parents=True)
    names = ".rabble-999999999-1.tmp", f".rabble-{os.getpid()}-1.tmp", "notes.tmp"
    abandoned, being_written, foreign = (saves_folder() / name for name in names)
    for path in (abandoned, being_written, foreign):
        path.touch()
    for path in (abandoned, foreign):
        os.utime(path, (1e9, 1e9))
    assert {kept(record), being_written, foreign} == set(saves_folder().iterdir())


def test_a_folder_that_cannot_be_made_only_warns(record, home):
    home.write_text("a file in the way")
    settle(saver := Autosaver(record))
    assert "is not being saved" in saver.take_warning()
    assert not saver.close()
    assert latest_unfinished() is None


def test_a_slow_disk_keeps_no_order_waiting(record, monkeypatch):
    disk_is_ready = threading.Event()
    monkeypatch.setattr(os, "fsync", lambda _: disk_is_ready.wait(30))
    saver = Autosaver(record)
    for _ in range(2):
        record.play(EndTurn())
        saver.save()
    assert not saver.path.exists()
    disk_is_ready.set()
    assert saver.close() and read_save(saver.path).battle == record.battle


def test_after_kill_9_the_battle_is_there():
    script = """
from game.content.saves.autosave import Autosaver
from tests.soak.battles import play_a_little, set_up
saver = Autosaver(set_up(0))
while True:
    play_a_little(saver.record, 1)
    saver.save()
    if saver.path.exists() and len(saver.record.entries) > 5:
        print(flush=True)
"""
    with subprocess.Popen([sys.executable, "-c", script], cwd=PROJECT, stdout=subprocess.PIPE) as game:
        game.stdout.readline()
        game.kill()
    record = read_save(latest_unfinished().path)
    assert record.entries and first_disagreement(record) is None
