import pytest

from game.content.challenges import all_challenges
from game.content.player_record import wins
from game.ui.challenges.attempt import Attempt
from game.ui.challenges.challenge_list import ChallengeList
from game.ui.screens.title import Title


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 0)


def start(drive, id):
    player = drive(ChallengeList())
    player.app.settings.animation_speed = "instant"
    player.app.push(attempt := Attempt(all_challenges()[id]))
    player.until(lambda: attempt.tool and not attempt.tasks)
    return player, attempt


def test_the_title_leads_to_every_challenge_and_its_lesson(drive):
    player = drive(Title())
    player.click("Challenges")
    for challenge in all_challenges().values():
        assert player.sees(challenge.description)
        player.key("Down")
    player.key("Enter")
    player.click("Lesson")
    assert player.app.screen.rule == next(iter(all_challenges().values())).rules[0]


def test_a_solved_challenge_is_noted_and_leads_to_the_next(drive):
    player, attempt = start(drive, "behind-you")
    player.key("B")
    player.until(lambda: not attempt.tasks)
    player.click(attempt.view.camera.to_screen(attempt.battle.units["spy"].head.at))
    player.until(lambda: player.sees("Solved"))
    assert list(wins("challenge")) == ["behind-you"]
    player.key("Enter")
    assert player.app.screen.challenge.id == "make-way"
    player.app.pop()
    player.frames()
    assert player.sees(f"1 of {len(all_challenges())} solved")


def test_failing_offers_the_hint_and_then_the_answer_which_does_not_count(drive):
    player, attempt = start(drive, "two-wells")
    for offer in ("Hint", "Show me"):
        player.until(lambda: player.app.screen.tool)
        assert player.sees(attempt.challenge.hint) == (offer == "Show me")
        player.key("Enter")
        player.until(lambda: player.sees("Not this time"))
        player.click(offer)
    shown = player.app.screen
    player.until(lambda: player.sees("The answer"))
    assert (shown.battle.winner, wins("challenge")) == ("blue", {})


def test_one_key_starts_again_and_keeps_the_hint(drive):
    player, attempt = start(drive, "let-it-go")
    player.key("H")
    player.key("A")
    player.key("Ctrl+R")
    assert player.app.screen.battle.units == attempt.record.start.units != attempt.battle.units
    assert player.sees(attempt.challenge.hint)
    assert len(player.app.screens) == 2


@pytest.mark.parametrize(("id", "habit"), [("thick-skin", "allocate_for_me"), ("first-shot", "leaders_stay")])
def test_no_setting_skips_the_choice_that_a_challenge_turns_on(drive, id, habit):
    attempt = Attempt(all_challenges()[id])
    player = drive(attempt)
    setattr(player.app.settings.blue, habit, True)
    player.until(lambda: attempt.tool, dt=1)
    assert attempt.battle.pending or attempt.battle.early_leader
