import math

import pytest
import shapely

from game.rules.coherency import chain_of
from game.rules.limits import reading
from tests.tabletop import horde, lay_out, lone, mob, patch, regiment, row, squad, turn_of

RIFLES = squad("rifles", "blue", [[20, 30], [18, 30], [22, 30], [24, 30]])
FOE = mob("rioters", "red", row(16, 12, 6))


def places(band):
    return [model.at for model in band.models]


def test_one_drag_and_one_click_move_a_squad_and_shoot(sit_down):
    player = sit_down(turn_of(lay_out(RIFLES, FOE), "rifles"))
    player.carry((20, 30), (20, 26))
    assert player.orders() == [] and player.sees("Shoot: ")
    player.do(player.on("rioters"))
    assert player.orders()[:2] == ["Move", "Shoot"]
    assert [y for _, y in places(player.battle.units["rifles"])] == pytest.approx([26] * 4, abs=0.1)


@pytest.mark.parametrize(("key", "distance"), [("M", 6), ("R", 12)])
def test_a_drag_past_the_limit_stops_at_the_limit(sit_down, key, distance):
    player = sit_down(turn_of(lay_out(RIFLES), "rifles"))
    player.hit(key)
    player.carry((20, 30), (20, 5))
    player.hit("Enter")
    assert math.dist(player.battle.units["rifles"].head.at, (20, 30)) == pytest.approx(distance, abs=0.01)
    assert not player.battle.queue or player.battle.active.id != "rifles"


def test_a_mob_dragged_onto_a_rock_settles_round_it(sit_down):
    crowd = mob("crowd", "blue", row(18, 30, 5, 1.3) + row(18, 31.3, 5, 1.3))
    player = sit_down(turn_of(lay_out(crowd, terrain=[patch("rock", 19.5, 25, 21.5, 27)]), "crowd"))
    player.carry((18, 30), (18, 26))
    player.hit("Enter")
    after = player.battle.units["crowd"]
    assert chain_of(player.battle, after).holds and after.centre[1] < 28


def test_a_single_model_can_be_adjusted_and_a_broken_chain_is_refused(sit_down):
    player = sit_down(turn_of(lay_out(RIFLES), "rifles"))
    player.carry((20, 30), (20, 27))
    player.carry((24, 27), (28, 27))
    assert player.sees("from the next, which breaks the chain") and "squad.coherency" in player.labels
    player.hit("Enter")
    assert player.orders() == []
    player.carry((28, 27), (23, 25.5))
    player.hit("Enter")
    assert player.battle.units["rifles"].model("rifles.4").at == pytest.approx((23, 25.5), abs=0.15)


def test_the_wheel_turns_a_dragged_formation_and_presets_reshape_it(sit_down):
    player = sit_down(turn_of(lay_out(RIFLES), "rifles"))
    player.move(player.at(20, 30))
    player.press()
    player.move(player.at(20, 28))
    for _ in range(6):
        player.wheel(-1)
    player.release()
    assert [x for x, _ in places(player.screen.tool.mover.ghost)] == pytest.approx([20] * 4, abs=0.15)
    assert player.screen.view.camera.zoom == 1
    player.hit("G")
    assert shapely.MultiPoint(places(player.screen.tool.mover.ghost)).convex_hull.area < 0.1
    player.hit("G")
    assert shapely.MultiPoint(places(player.screen.tool.mover.ghost)).convex_hull.area == pytest.approx(1.4**2, abs=0.2)


def test_escape_drops_a_draft_and_undo_and_redo_reach_back_to_the_last_die(sit_down):
    start = turn_of(lay_out(RIFLES, lone("scout", "blue", 40, 30, "rioter")), "rifles")
    player = sit_down(start)
    player.carry((20, 30), (20, 26))
    player.hit("Esc")
    assert player.screen.tool.mover.ghost is None
    player.carry((20, 30), (20, 26))
    player.hit("Enter")
    moved = player.battle
    player.hit("Ctrl+Z")
    player.hit("Ctrl+Z")
    assert player.battle == start
    player.hit("Ctrl+Z")
    assert player.sees("Nothing to undo")
    player.hit("Ctrl+Y")
    player.hit("Ctrl+Y")
    assert player.battle == moved


def test_one_drag_wheels_and_advances_a_block(sit_down):
    player = sit_down(turn_of(lay_out(regiment("riders", "blue", [24, 30], 0, 2, "rider")), "riders"))
    player.carry((24, 31), (29, 24))
    player.hit("Enter")
    riders = player.battle.units["riders"]
    assert riders.at == pytest.approx((29, 23), abs=0.15) and 20 < riders.facing < 60


def test_a_handle_wheels_a_block_by_whole_degrees(sit_down):
    player = sit_down(turn_of(lay_out(regiment("pikes", "blue", [24, 30], 0, 2)), "pikes"))
    player.carry((21.45, 29.45), (22.33, 27.25))
    player.hit("Enter")
    (step,) = player.screen.record.entries[0].order.steps
    assert step.wheel == pytest.approx(30, abs=1) and step.wheel == round(step.wheel)


def test_both_costs_show_before_a_column_passes_through_a_horde(sit_down):
    column = regiment("column", "red", [21, 15], 180, 4, "rider", "column")
    player = sit_down(turn_of(lay_out(horde("levy", "red", [24, 20], 180), column), "column"))
    player.carry((21, 14), (21, 27.8))
    assert player.sees("-2 Resolve") and player.sees("-4 Resolve")
    player.hit("Enter")
    assert (player.battle.units["column"].resolve, player.battle.units["levy"].resolve) == (14, 20)


def test_it_asks_before_a_crossing_scatters_a_friend(sit_down):
    column = regiment("column", "red", [21, 15], 180, 4, "rider", "column")
    player = sit_down(turn_of(lay_out(horde("levy", "red", [24, 20], 180) | {"resolve": 4}, column), "column"))
    player.carry((21, 14), (21, 27.8))
    player.key("Enter")
    assert player.sees("the last Resolve of Levy") and "levy" in player.battle.units
    player.do("Move anyway")
    assert "levy" not in player.battle.units


def test_labels_stay_on_the_table_and_hide_no_counter(sit_down):
    mobs = [mob(f"mob {n}", "red", row(17, 0.6 + 1.1 * n, 6, 1.1)) for n in range(3)]
    player = sit_down(turn_of(lay_out(squad("rifles", "blue", row(18, 12, 4)), *mobs), "rifles"))
    player.frames(3)
    view = player.screen.view
    labels = list(player.screen.tool._tags.places.values())
    everything = labels + list(view.labels.rects.values())
    assert len(labels) == 3 and all(view.camera.table_rect.contains(each) for each in everything)
    assert all(len(each.collidelistall(everything)) == 1 for each in everything)


@pytest.mark.parametrize(("length", "text"), [(9.0005, '9"'), (9.03, '9.03"'), (9.26, '9.3"'), (8.97, '8.97"')])
def test_the_tape_never_rounds_a_length_to_a_limit(length, text):
    assert reading(length, [6, 9]) == text


def test_a_regiment_reforms_and_a_horde_is_told_why_not(sit_down):
    battle = lay_out(regiment("pikes", "blue", [24, 30], 0), horde("levy", "red", [24, 10], 180))
    player = sit_down(turn_of(battle, "pikes"))
    player.do("Reform")
    player.do(player.at(34, 31))
    player.hit("Enter")
    assert (player.battle.units["pikes"].files, player.battle.units["pikes"].facing) == (1, 90)
    player = sit_down(turn_of(battle, "levy"))
    player.do("Reform")
    assert player.sees("A horde never changes formation") and "horde.rigid" in player.labels
    player.do("About face")
    assert player.screen.tool.mover.ghost.facing == 0 and player.orders() == []
    player.hit("Enter")
    assert player.battle.units["levy"].facing == 0


def test_a_horde_conforms_and_fights(sit_down):
    battle = lay_out(horde("levy", "red", [24, 20], 180), regiment("pikes", "blue", [28, 18], 270, 2))
    player = sit_down(turn_of(battle, "levy"))
    player.move(player.on("pikes"))
    assert player.sees("Conform, then fight: ")
    player.do("Conform")
    assert player.screen.tool.mover.ghost and player.orders() == []
    player.do(player.on("pikes"))
    assert player.orders()[:2] == ["Conform", "Fight"]


def test_units_deploy_by_the_same_drag(sit_down):
    waiting = [
        {"id": "rifles", "side": "red", "kind": "squad", "profile": "rifleman", "count": 5},
        {"id": "pikes", "side": "blue", "kind": "regiment", "profile": "pikeman", "companies": 3},
    ]
    zones = {"red": patch("", 0, 0, 50, 10)["polygon"], "blue": patch("", 0, 38, 50, 48)["polygon"]}
    player = sit_down(lay_out(*waiting, zones=zones))
    player.carry((25, 5), (12, 20))
    player.do("Deploy")
    rifles = player.battle.units["rifles"]
    assert rifles.centre[0] == pytest.approx(12, abs=1.5) and 8 < rifles.bounds.bottom <= 10.001
    player.do("Deploy for me")
    player.until(lambda: player.battle.phase == "turn")
    assert player.battle.units["pikes"].at[1] >= 38


def test_in_a_narrow_zone_a_unit_is_offered_in_a_shape_that_fits(sit_down):
    waiting = {"id": "rifles", "side": "red", "kind": "squad", "profile": "rifleman", "count": 5}
    player = sit_down(lay_out(waiting, zones={"red": patch("", 10, 10, 30, 11.5)["polygon"]}))
    player.do("Deploy")
    assert "rifles" in player.battle.units


def test_a_complaint_that_it_is_not_your_turn_goes_when_it_is(sit_down):
    player = sit_down(turn_of(lay_out(RIFLES, FOE), "rifles"), speed="normal")
    player.drag(player.at(20, 30), player.at(20, 27))
    player.until(lambda: not player.screen.tasks)
    player.key("Enter")
    player.key("H")
    assert player.sees("A hint is for")
    player.settle()
    assert not player.sees("A hint is for")


def test_undo_takes_back_one_adjustment_and_redo_restores_it(sit_down):
    player = sit_down(turn_of(lay_out(RIFLES), "rifles"))
    player.carry((20, 30), (20, 27))
    whole = player.screen.tool.mover.ghost
    player.carry((24, 27), (28, 27))
    adjusted = player.screen.tool.mover.ghost
    player.hit("Ctrl+Z")
    assert player.screen.tool.mover.ghost == whole and "squad.coherency" not in player.labels
    player.hit("Ctrl+Y")
    assert player.screen.tool.mover.ghost == adjusted


def test_a_click_within_reach_lays_the_move_out(sit_down):
    player = sit_down(turn_of(lay_out(RIFLES), "rifles"))
    player.do(player.at(20, 15))
    assert player.screen.tool.mover.ghost is None
    player.do(player.at(20, 26))
    assert player.screen.tool.mover.ghost.head.at == pytest.approx((20, 26), abs=0.1)


def test_a_step_back_is_logged_with_what_it_cost(sit_down):
    player = sit_down(turn_of(lay_out(regiment("pikes", "blue", [24, 30], 0)), "pikes"))
    player.carry((24, 31), (24, 40))
    assert player.sees("cost double")
    player.hit("Enter")
    assert player.sees('Pikes moved 2"') and player.sees('It cost 4"')
