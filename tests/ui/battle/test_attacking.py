import pytest
from msgspec.structs import replace

from game.rules import engine
from game.rules.orders import Group, RollInitiative, Shoot
from tests.tabletop import lay_out, lone, mob, patch, play, row, scoring, squad, turn_of

RIFLES = squad("rifles", "blue", [[20, 30], [20, 28], [22, 30], [18, 30]])
RIOTERS = mob("rioters", "red", row(16, 20, 8, 1.5))


def test_hovering_shows_the_tape_from_the_leader_and_the_exact_odds(sit_down):
    battle = turn_of(lay_out(RIFLES, lone("foe", "red", 20, 19, "rioter")), "rifles")
    player = sit_down(battle)
    player.move(player.on("foe"))
    odds = engine.forecast(battle, Shoot("foe")).odds
    assert player.sees('10"') and player.sees("9 dice v Defence 3") and player.sees(f"slays it {odds.losses[1]:.0%}")


def test_the_details_list_every_die_and_point_of_defence_with_a_link(sit_down):
    player = sit_down(turn_of(lay_out(RIFLES, RIOTERS, terrain=[patch("wood", 14, 18, 30, 22)]), "rifles"))
    player.do(player.on("rioters"), button=3)
    assert player.sees("3 goons, 2 each at short range") and player.sees("+1 Def.")
    before = player.battle
    player.click("table.cover")
    assert player.app.screen is not player.screen
    player.key("Esc")
    assert player.app.screen is player.screen and player.battle is before
    player.do("Shoot now")
    assert player.orders()[0] == "Shoot"


def test_what_cannot_be_done_says_why(sit_down):
    player = sit_down(turn_of(lay_out(RIFLES, RIOTERS, terrain=[patch("building", 5, 23, 40, 25)]), "rifles"))
    player.do(player.on("rioters"))
    assert player.orders() == [] and player.sees("cannot see") and "table.sight" in player.labels
    player.hit("S")
    assert player.screen.tool.mode == "move" and player.sees("cannot see")


@pytest.mark.parametrize(("button", "order"), [("Charge", "Charge"), ("Aim", "Aim"), ("Shoot", "Shoot")])
def test_a_button_picks_what_a_click_does(sit_down, button, order):
    player = sit_down(turn_of(lay_out(RIFLES, RIOTERS), "rifles"))
    player.do(button)
    player.do(player.on("rioters"))
    assert player.orders()[0] == order


def test_an_aiming_unit_must_stop_before_it_moves(sit_down):
    battle = turn_of(lay_out(RIFLES, RIOTERS), "rifles")
    player = sit_down(battle.with_unit(replace(battle.active, aiming_at="rioters")))
    player.carry((20, 30), (20, 33))
    assert "aim.still" in player.labels
    player.do("Stop aiming")
    player.carry((20, 30), (20, 33))
    player.hit("Enter")
    assert player.orders() == ["StopAiming", "Move", "EndTurn"]


def hit_squad():
    battle = turn_of(lay_out(RIFLES, lone("marksman", "red", 20, 15)), "marksman")
    return play(battle, Shoot("rifles", dice=scoring(3, 8)))


def test_the_owner_picks_who_takes_the_hits(sit_down):
    player = sit_down(hit_squad(), asks_always=True)
    assert player.sees("Blue: Rifles")
    player.do(player.at(22, 30))
    player.hit("Enter")
    assert player.screen.record.entries[0].order.models == ("rifles.3",)


def test_a_player_can_stop_being_asked(sit_down):
    player = sit_down(hit_squad(), asks_always=True)
    player.do("Always allocate for me")
    assert player.orders()[0] == "Allocate" and player.app.settings.blue.allocate_for_me
    player = sit_down(play(lay_out(RIFLES), RollInitiative(dice=(6, 2, 2, 2))), asks_always=True)
    assert "Stay with squad" in player.labels
    player.hit("Y")
    assert player.battle.active.id == "rifles" and not player.battle.early_leader


def test_a_leader_acts_early_alone(sit_down):
    player = sit_down(play(lay_out(RIFLES, RIOTERS), RollInitiative(dice=(6, 2, 2, 2, 2))))
    player.carry((20, 30), (21, 29))
    player.do(player.on("rioters"))
    move, shot = player.screen.record.entries[:2]
    assert list(move.events[0].paths) == ["rifles.1"] and shot.events[0].attack.dice == 2


def test_troops_are_chosen_to_form_a_mob(sit_down):
    troops = [lone(id, "red", x, 20, "rioter") for id, x in zip("abcd", (20, 22, 24, 26), strict=True)]
    player = sit_down(turn_of(lay_out(*troops), "a"))
    player.do("Join")
    player.do(player.on("c"))
    assert "mob.form" in player.labels
    player.do(player.on("c"))
    assert "Join them all" in player.labels and not player.screen.tool.problem
    player.do(player.on("b"))
    player.do("Form mob")
    assert [model.id for model in player.battle.units["a"].models] == ["a.1", "b.1"]


def test_a_split_that_makes_stragglers_warns_first(sit_down):
    player = sit_down(turn_of(lay_out(RIOTERS), "rioters"))
    player.do("Split")
    assert player.sees("Parts of 4 + 4")
    player.do(player.at(16, 20))
    player.click("Split")
    assert player.sees("This makes stragglers") and player.orders() == []
    player.do("Split anyway")
    assert [len(player.battle.units[id].models) for id in ("rioters", "rioters-2")] == [3, 5]


def test_a_mob_divides_its_attack(sit_down):
    marks = [lone("left", "blue", 16, 28), lone("right", "blue", 30, 30)]
    player = sit_down(turn_of(lay_out(RIOTERS, *marks), "rioters"))
    player.do("Divide")
    player.do(player.on("right"))
    assert player.sees("whole mob: ")
    player.do("Attack")
    assert player.screen.record.entries[0].order.groups == (Group("left", 3), Group("right", 5))


def test_a_broken_mob_has_one_button(sit_down):
    battle = turn_of(lay_out(RIOTERS), "rioters")
    player = sit_down(battle.with_unit(replace(battle.active, fleeing=True)))
    assert "Run" not in player.labels
    player.do("Flee")
    assert player.battle.units["rioters"].centre[1] == pytest.approx(8, abs=0.1)


def test_a_hint_is_shown_and_can_be_taken(sit_down):
    player = sit_down(turn_of(lay_out(RIFLES, RIOTERS), "rifles"))
    player.key("H")
    player.until(lambda: player.sees("Hint: "))
    assert player.orders() == []
    player.do("Do it")
    assert player.orders()


def test_the_tape_measures_between_the_edges_of_bases(sit_down):
    player = sit_down(turn_of(lay_out(RIFLES, lone("foe", "red", 20, 19)), "rifles"))
    player.hit("T")
    player.carry((20, 30), (20, 19))
    assert '10"' in player.texts and player.screen.tool.mover.ghost is None


def test_dividing_is_greyed_with_one_target(sit_down):
    player = sit_down(turn_of(lay_out(RIOTERS, lone("only", "blue", 16, 28)), "rioters"))
    assert "two targets" in player.widget("Divide").disabled


@pytest.mark.parametrize(
    ("gap", "reading"), [(24.004, '24.004"'), (23.96, '23.96"'), (12.04, '12.04"'), (15.04, '15"')]
)
def test_a_reading_is_never_rounded_on_to_a_limit(sit_down, gap, reading):
    player = sit_down(turn_of(lay_out(lone("gun", "blue", 20, 11 + gap), lone("foe", "red", 20, 10)), "gun"))
    player.move(player.on("foe"))
    assert reading in player.texts
    player.hit("T")
    player.carry((20, 11 + gap), (20, 10))
    assert reading in player.texts
