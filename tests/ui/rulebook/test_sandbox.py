from contextlib import suppress

import pygame
import pytest
from msgspec.structs import replace

from game.content.rulebook.lessons import all_lessons, cast
from game.content.rulebook.runner import run
from game.content.skirmish.mustering import SIZES
from game.rules import engine
from game.rules.events import Attacked
from game.rules.invariants import Watch
from game.rules.refusal import Refusal
from game.rules.routine import routine_order
from game.rules.rule_ids import Rule
from game.ui.rulebook import unit_changes
from game.ui.rulebook.directions import destination, directions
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
    rolled = [engine.play(each.before, replace(each.order, dice=())) for each in moments]
    assert [dice_used(each.events) for each in rolled] == [each.battle.dice.rolled for each in rolled]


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


def test_the_published_crossing_can_be_repeated_by_doing_as_it_says(try_it):
    player, table = try_it(Rule.HORDE_DISORDER)
    assert player.sees("Press R to run, and drag Column to the outline")
    player.key("R")
    player.drag(on_screen(table, table.battle.active.centre), on_screen(table, destination(table.step).centre))
    player.key("Enter")
    assert [table.battle.units[id].resolve for id in ("column", "horde")] == [10, 20]
    assert not player.sees("To repeat the step")


def test_directions_that_name_an_outline_have_one():
    moments = [each for lesson in all_lessons() for each in run(lesson)]
    assert [each.caption for each in moments if ("outline" in directions(each)) != bool(destination(each))] == []


def test_a_teacher_s_sizes_and_stats_are_what_is_rolled_until_reset(try_it):
    player, table = try_it(Rule.MOB_ATTACK)
    player.click("Change units")
    for _ in range(4):
        player.click("More in Mob")
    player.click("Stats", nth=1)
    player.click("More Short")
    player.key("Esc")
    player.key("Esc")
    assert len(shoot(player, table, "ranger").dice) == 3 + 4
    player.click("Reset")
    assert table.battle.scenario is table.view.scenario is table.start.scenario


def test_a_dropped_faction_s_unit_can_take_the_place_of_the_lesson_s(try_it, tmp_path):
    (path := tmp_path / "mine.toml").write_text(
        '[profiles.ranger]\nname = "Orc"\nrole = "troop"\npoints = 5\nmove = 5\ninitiative = 1\ndefence = 2\n'
        "resilience = 5\nmelee = { dice = 2, damage = 4 }\n"
    )
    player, table = try_it(Rule.MOB_ATTACK)
    player.key("Shift+U")
    player.click("Remove Ranger")
    assert player.sees("Ranger is all that blue has")
    player.post(pygame.DROPFILE, file=str(path))
    player.click("Orc")
    player.click("Remove Ranger")
    (orcs,) = table.battle.army("blue")
    assert (orcs.name, orcs.kind, table.battle.profile(orcs).defence) == ("Orc", "mob", 2)
    assert [turn.unit for turn in table.battle.queue] == ["mob", orcs.id]


@pytest.mark.parametrize("lesson", all_lessons(), ids=lambda lesson: lesson.id)
def test_any_lesson_plays_on_soundly_after_its_units_are_changed(lesson):
    battle = run(lesson)[-1].before
    if battle.phase not in ("initiative", "turn", "end"):
        return
    for unit in battle.units.values():
        if unit.kind != "lone":
            size = next(size for size in reversed(SIZES[unit.kind]) if size <= len(unit.bases) + 2)
            battle = unit_changes.with_size(battle, unit, size)
        battle = unit_changes.with_profile(battle, unit.profile, replace(battle.profile(unit), wounds=1, resolve=1))
    first = next(iter(battle.units.values()))
    battle = unit_changes.with_new_unit(battle, first.side, "levy", cast()["levy"])
    with suppress(Refusal):
        battle = unit_changes.without(battle, battle.units[first.id])
    watch = Watch(battle)
    while battle.queue:
        after, told = engine.play(battle, order := routine_order(battle))
        watch.see(battle, order, told, after)
        battle = after
    assert any(unit.name.startswith("Levy") for unit in battle.units.values())
