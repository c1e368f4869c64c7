import pytest

from game.content.rulebook.lessons import all_lessons
from game.content.rulebook.runner import run
from game.rules.events import Attacked
from game.rules.rule_ids import Rule
from game.ui.rulebook.sandbox import dice_used
from game.ui.rulebook.screen import Rulebook


@pytest.fixture
def try_it(drive):
    def start(rule):
        player = drive(Rulebook(rule))
        player.app.settings.animation_speed = "instant"
        player.click("Try it")
        player.frames(2)
        return player, player.app.screen

    return start


def on_screen(table, at):
    return table.view.camera.to_screen(at)


def shoot(player, table, target):
    player.click(on_screen(table, table.battle.units[target].head.at))
    player.frames(2)
    return next(event for event in table.record.entries[-1].events if isinstance(event, Attacked))


def test_dice_are_counted_as_the_engine_uses_them():
    moments = [each for lesson in all_lessons() for each in run(lesson) if each.events]
    assert [dice_used(each.events) for each in moments] == [len(each.order.dice) for each in moments]


def test_chosen_dice_come_first_and_the_rest_are_rolled(try_it):
    player, table = try_it(Rule.MOB_HITS)
    for face in "6652":
        player.key(face)
    player.key("Backspace")
    attacked = shoot(player, table, "mob")
    assert (attacked.dice[:3], len(attacked.dice), table.chosen) == ((6, 6, 5), 8, [])


def test_dice_that_an_order_does_not_need_wait_for_the_next(try_it):
    player, table = try_it(Rule.DICE_ICONS)
    for face in "1111134":
        player.click(f"Choose a {face}")
    assert shoot(player, table, "champion").dice == (1,) * 5
    assert table.chosen == [3, 4]


def test_the_lesson_can_be_repeated_taken_back_and_reset(try_it):
    player, table = try_it(Rule.MOB_HITS)
    for button in ("Take back", "Reset"):
        player.click("As the lesson")
        shoot(player, table, "mob")
        assert len(table.battle.units["mob"].models) == 9
        player.click(button)
        assert table.battle.units == table.start.units


def test_initiative_waits_for_its_dice(try_it):
    player, table = try_it(Rule.SQUAD_FUMBLE)
    player.frames(5)
    player.key("1")
    player.click("Roll initiative")
    assert table.battle.fumbled == ("squad",)


@pytest.mark.parametrize("rule", [Rule.SQUAD_MEASURE, Rule.SQUAD_FUMBLE], ids=["in a turn", "between rounds"])
def test_one_model_can_be_put_anywhere_that_it_fits(try_it, rule):
    player, table = try_it(rule)
    player.click("Move freely")
    leader, goon = table.battle.units["squad"].models[:2]
    with player.holding("Shift"):
        player.drag(on_screen(table, leader.at), on_screen(table, goon.at))
        assert table.refusal.rule == Rule.TABLE_ROOM
        player.drag(on_screen(table, leader.at), on_screen(table, (19, 14)))
    squad = table.battle.units["squad"]
    assert squad.head.at == pytest.approx((19, 14), abs=0.1)
    assert squad.models[1] == goon
    player.click("Take back")
    assert table.battle.units == table.start.units


def test_the_wheel_turns_a_block_that_is_held(try_it):
    player, table = try_it(Rule.BLOCK_MOVE)
    player.key("Shift+M")
    player.move(on_screen(table, table.battle.units["regiment"].centre))
    player.press()
    player.wheel(-2)
    player.release()
    assert table.battle.units["regiment"].facing == 120


def test_either_side_can_be_given_the_turn(try_it):
    player, table = try_it(Rule.MOB_HITS)
    player.click("Mob")
    player.click("Give it the turn")
    assert [turn.unit for turn in table.battle.queue] == ["mob", "squad"]
    assert table.tool.unit.id == "mob"
