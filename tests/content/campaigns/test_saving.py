import json

import pytest

from game.content.campaigns import saving
from game.content.saves.format import write_save
from tests.content.campaigns.samples import forfeit, started
from tests.content.samples import complaint, put


@pytest.fixture
def begun(tmp_path):
    return saving.begin_battle(saving.new_save(started(tmp_path)), 0, "human")


def reopened(path):
    """As the window does, knowing only what is on disk."""
    progress = saving.read_progress(path)
    battle = saving.battle_under_way(progress)
    return saving.caught_up(progress, battle and battle.record)


def test_a_kill_at_any_moment_after_the_battle_pays_the_reward_once(begun):
    saved, battle = begun
    assert reopened(saved.path) == saved.progress
    write_save(forfeit(battle.record, "red"), battle.path)
    settled = reopened(saved.path)
    assert (settled.armies["blue"].coin, len(settled.fought), settled.unread) == (55, 1, True)
    assert reopened(saved.path) == settled
    saving.keep(saved.path, settled)
    assert reopened(saved.path) == settled


def test_a_battle_is_found_if_its_autosave_moved_and_offered_again_if_it_is_gone(begun):
    saved, battle = begun
    moved = battle.path.rename(battle.path.with_stem("elsewhere"))
    assert saving.battle_under_way(saved.progress).path == moved
    moved.unlink()
    assert (reopened(saved.path).under_way, reopened(saved.path).fought) == (None, ())


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda file: file.update(version=99), "newer version"),
        (lambda file: file.update(format="other"), "not a campaign's progress"),
        (lambda file: file["progress"].pop("armies"), "damaged"),
        (lambda file: file["progress"]["under_way"].update(choice=3), "a battle that its campaign lacks"),
        (lambda file: file["progress"]["armies"]["blue"]["units"][0].update(missing=6), "missing more than it has"),
        (lambda file: file["progress"]["armies"]["blue"].update(faction="other"), "a faction is missing"),
    ],
)
def test_progress_that_cannot_be_read_is_named_and_left_alone(begun, spoil, words):
    path = begun[0].path
    spoil(file := json.loads(path.read_text("utf-8")))
    put(path, json.dumps(file))
    assert words in complaint(saving.read_progress, path)
    saves, (fault,) = saving.saved_campaigns()
    assert not saves and path.name in str(fault) and json.loads(path.read_text("utf-8")) == file
