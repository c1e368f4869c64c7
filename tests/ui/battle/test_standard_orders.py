from typing import get_args

import pytest

from game.content.profile_text import ability_text
from game.content.scenarios import load_scenario
from game.rules import command, deployment, engine
from game.rules.battle import begin
from game.rules.combat.attacks import AIM_ICONS
from game.rules.movement import giving_ground
from game.rules.orders import Charge, EndTurn, Press, RollInitiative, Shoot
from game.rules.profiles import Ability, Condition, Foe
from game.ui.battle.result import Result
from game.ui.cards.odds import bars_of
from game.ui.odds_text import percent
from tests.tabletop import (
    altered,
    horde,
    lay_out,
    lone,
    mob,
    pass_on,
    play,
    profile,
    regiment,
    row,
    scoring,
    squad,
    turn_of,
)

RIFLES = squad("rifles", "blue", [[20, 30], [20, 28], [22, 30], [18, 30]])
RIOTERS = mob("rioters", "red", row(16, 22, 8, 1.5))
SCOUT = lone("scout", "blue", 30, 30)


def standard(*units, **keys):
    return lay_out(*units, rules="standard", **keys)


def early(*others):
    return play(standard(RIFLES, *others), RollInitiative(dice=(6, 2, 2, 2) + (5,) * len(others)))


def logged(player):
    return [f"{line.subject} {line.deed}" for line in player.screen.controller.animator.log]


def test_enter_braces_where_that_is_legal(sit_down):
    player = sit_down(turn_of(standard(RIFLES, RIOTERS), "rifles"))
    player.carry((20, 30), (20, 33))
    player.do("Move and brace")
    assert player.orders() == ["Move", "Brace"] and "Rifles braced" in logged(player)


def test_a_block_that_has_lost_resolve_is_offered_a_rally(sit_down):
    battle = standard(regiment("pikes", "blue", [20, 30], 0), RIOTERS)
    full = battle.units["pikes"].resolve
    player = sit_down(turn_of(altered(battle, "pikes", resolve=full - 5), "pikes"))
    player.do("Rally +2")
    assert player.orders() == ["Rally"] and "Pikes rallied" in logged(player)


def test_press_shows_its_odds_first_and_is_spent_only_with_the_attack(sit_down):
    battle = turn_of(standard(RIFLES, RIOTERS), "rifles")
    pressed = engine.forecast(play(battle, Press()), Shoot("rioters"))
    player = sit_down(battle)
    player.move(player.on("rioters"))
    assert player.sees(f"Press, for a command point: {pressed.odds.expected:.1f} slain")
    player.hit("Z")
    assert player.orders() == [] and player.sees(f"{pressed.attack.dice} dice v")
    player.do(player.on("rioters"))
    assert player.orders()[:2] == ["Press", "Shoot"]
    assert command.points(player.battle, "blue") == command.points(battle, "blue") - 1


def test_aiming_is_compared_with_shooting_now(sit_down):
    battle = turn_of(standard(RIFLES, RIOTERS), "rifles")
    player = sit_down(battle)
    player.hit("A")
    assert player.sees("next turn")
    player.move(player.on("rioters"))
    now = engine.forecast(battle, Shoot("rioters")).odds.expected
    assert player.sees("Aim: nothing now, then") and player.sees(f"Shoot: {now:.1f} slain now")


def test_an_early_leader_gives_the_word(sit_down):
    player = sit_down(early(RIOTERS))
    assert "Run" not in player.labels and "Steady" not in player.labels
    player.move(player.on("rioters"))
    assert player.sees(f"+{AIM_ICONS} Icons") and player.sees("The leader shoots alone")
    player.do(player.on("rioters"))
    assert player.orders()[0] == "TakeAim"
    for key, order in (("W", "FollowMe"), ("N", "Steady")):
        player = sit_down(altered(early(RIOTERS), "rifles", pinned=True))
        player.hit(key)
        assert player.orders()[0] == order


def test_press_counts_in_both_the_aimed_shot_and_the_one_beside_it(sit_down):
    battle = play(standard(RIFLES, RIOTERS), RollInitiative(dice=(6, 2, 2, 2, 1)))
    unaimed = engine.forecast(play(battle, EndTurn(), Press()), Shoot("rioters")).odds.expected
    player = sit_down(battle)
    player.hit("Z")
    player.move(player.on("rioters"))
    assert player.sees(f"aimed, {unaimed:.1f} slain not")


def test_one_click_aims_and_shoots_when_the_squad_is_next(sit_down):
    player = sit_down(play(standard(RIFLES, RIOTERS), RollInitiative(dice=(6, 2, 2, 2, 1))))
    player.hit("Z")
    player.move(player.on("rioters"))
    shown = next(text for text in player.texts if " v Defence" in text)
    player.do(player.on("rioters"))
    assert player.orders()[:3] == ["TakeAim", "Press", "Shoot"]
    assert shown.startswith(f"{player.screen.record.entries[2].events[0].attack.dice} dice +{AIM_ICONS} Icons")


def test_reinforcements_deploy_in_their_own_zone(sit_down):
    battle = begin(load_scenario("the_toll_gate"), 1)
    while not (battle.phase == "deploy" and battle.round > 1):
        battle = pass_on(battle)
    player = sit_down(battle)
    unit = player.screen.tool.unit
    assert player.sees("Reinforcements")
    player.hit("Enter")
    assert deployment.in_zone(battle, player.battle.units[unit.id])


def test_enter_does_not_dismiss_the_result(sit_down):
    player = sit_down(turn_of(lay_out(SCOUT, RIOTERS, rounds=1, baggage=False), "scout"))
    for _ in range(4):
        player.hit("Enter")
    assert isinstance(player.app.screen, Result)


def test_nobody_is_asked_without_a_choice(sit_down):
    player = sit_down(play(lay_out(RIFLES), RollInitiative(dice=(6, 2, 2, 2))))
    assert player.orders() == ["EndTurn"]
    battle = turn_of(lay_out(RIFLES, lone("marksman", "red", 20, 15)), "marksman")
    assert sit_down(play(battle, Shoot("rifles", dice=scoring(3, 8)))).orders()[0] == "Allocate"


def test_a_fumbled_squad_is_offered_for_rousing_and_the_move_is_kept(sit_down):
    player = sit_down(play(standard(RIFLES, SCOUT), RollInitiative(dice=(1, 2, 2, 2, 3))))
    assert player.sees("U rouses Rifles")
    player.carry((30, 30), (30, 27))
    player.do("Rouse Rifles")
    assert player.orders() == ["Rouse"] and player.screen.tool.mover.ghost


def test_call_and_wait(sit_down):
    battle = play(standard(RIFLES, SCOUT, RIOTERS), RollInitiative(dice=(2, 2, 2, 2, 6, 6)))
    player = sit_down(battle)
    player.hit("K")
    player.do(player.on("rifles"))
    assert [turn.unit for turn in player.battle.queue[:2]] == ["scout", "rifles"]
    player.hit("W")
    assert player.battle.queue[-1].unit == "scout" and "Scout waited" in logged(player)


def test_a_hero_uses_an_ability_joins_and_leaves(sit_down):
    cry = {"name": "War cry", "melee_dice": 2, "once": True}
    chief = profile("hero", 3, initiative=9, armour=1, abilities=[cry], notes="Never sleeps.")
    player = sit_down(
        turn_of(standard(lone("chief", "red", 16, 20, "chief"), RIOTERS, profiles={"chief": chief}), "chief")
    )
    assert player.sees("+2 melee dice") and player.sees("armour 1") and player.sees("Never sleeps.")
    assert "Shoot" not in player.labels
    player.hit("I")
    assert player.sees("War cry (in force)") and "War cry" not in player.labels
    player.hit("J")
    assert "Chief joined Rioters" in logged(player) and player.sees("With Chief")
    while not (player.battle.round == 2 and player.battle.active.id == "rioters"):
        player.hit("Enter")
    player.hit("Shift+J")
    assert "chief" in player.battle.units


def test_a_charge_shows_the_shot_that_meets_it_and_the_chance_to_drive_back(sit_down):
    battle = altered(turn_of(standard(RIFLES, RIOTERS), "rioters"), "rifles", aiming_at="rioters")
    forecast = engine.forecast(battle, Charge("rifles"))
    player = sit_down(battle)
    player.hit("C")
    player.move(player.on("rifles"))
    assert player.sees(f"shoots first, for {forecast.watch[1].expected:.1f} slain")
    assert player.sees(f"drives it back {percent(giving_ground.chance(battle, forecast.attack, forecast.odds))}")


def test_a_charge_that_would_scatter_a_friend_asks_first(sit_down):
    riders = regiment("riders", "blue", [24, 30], 0, 2, "rider")
    battle = lay_out(riders, horde("levy", "blue", [24, 24], 0), regiment("pikes", "red", [24, 18], 180))
    player = sit_down(altered(turn_of(battle, "riders"), "levy", resolve=1))
    player.click(player.on("pikes"))
    assert player.sees("This scatters your own troops") and player.orders() == []
    player.do("Charge anyway")
    assert "levy" not in player.battle.units


@pytest.mark.parametrize("most", [0, 1, 2, 9, 11, 12, 13, 24, 60])
def test_every_bar_holds_just_what_its_label_says(most):
    losses = [1 / (most + 1)] * (most + 1)
    bars = bars_of(losses)
    assert sum(bars.values()) == pytest.approx(1)
    for label, chance in bars.items():
        first, _, last = label.rstrip("+").partition("-")
        end = None if label.endswith("+") else int(last or first) + 1
        assert chance == pytest.approx(sum(losses[int(first) : end]))


def test_every_ability_can_be_put_in_words():
    plain = Ability(name="Lances", melee_dice=2, defence=-1, when="charging", against="blocks", aura=6)
    words = '+2 melee dice and -1 Defence against blocks when charging, shared with friends within 6".'
    assert ability_text(plain) == words
    kinds = [(when, foe) for when in get_args(Condition) for foe in get_args(Foe)]
    assert len({ability_text(Ability(name="A", damage=1, when=when, against=foe)) for when, foe in kinds}) == len(kinds)
