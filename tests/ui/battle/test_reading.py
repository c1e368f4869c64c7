"""What can be read off the battle screen without a click."""

import pygame
import pytest
from msgspec.structs import replace

from game.rules import events as ev
from game.rules import losses
from game.rules.battle import Turn
from game.rules.orders import Shoot, Wait
from game.rules.record import Record
from game.ui.cards.standing import losses_to_break
from game.ui.table.animations import animations_of
from game.ui.table.fallen import remains_after
from game.ui.table.figures import miniatures_of
from game.ui.table.identity import identities
from game.ui.table.rolls import roll_of
from tests.benchmarks.clutter import count_clutter
from tests.tabletop import altered, horde, lay_out, lone, mob, regiment, row, squad, turn_of, without


def melee(**keys):
    """Six units in one heap, with a hero in the middle of it."""
    units = [
        horde("levy", "red", [24, 20], 180),
        regiment("pikes", "blue", [24, 20], 0),
        mob("rioters", "red", row(20, 23.8, 8, 1.1)),
        mob("rabble", "red", row(20, 24.9, 8, 1.1)),
        squad("rifles", "blue", row(20, 26, 5, 1.2)),
        lone("hero", "blue", 24, 22.6),
    ]
    return turn_of(lay_out(*units, objectives=[[24, 19]], **keys), "rifles")


def pixels(player, rect):
    return pygame.image.tobytes(player.app.surface.subsurface(rect), "RGB")


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_every_unit_of_a_melee_is_named_and_nothing_is_covered(sit_down, size):
    screen = sit_down(melee(), size=size).screen
    counts = count_clutter(screen)
    assert counts["in_full"] == counts["units"] == 8 and counts["labels"] > 8 and counts["covering"] == 0
    assert not {"levy", "pikes"} & set(screen.view.labels.arrows)


def test_the_count_of_clutter_notices_a_label_on_a_base(sit_down):
    player = sit_down(melee())
    player.screen.view.labels.rects["rifles"].center = player.at(24, 18)
    assert count_clutter(player.screen)["covering"] >= 1


def test_labels_are_laid_out_again_once_the_camera_rests(sit_down):
    player = sit_down(melee())
    player.wheel(4, player.at(24, 22))
    player.move((0, 0))
    player.until(lambda: not player.screen.animating)
    counts = count_clutter(player.screen)
    assert counts["named"] == 6 and counts["covering"] == 0


def test_units_differ_in_initials_and_those_of_a_side_in_colour():
    names = ["Hedge Fowlers", "Holt's Fusiliers", "The Drowned", "Mob 12", "Mob 12", "!", "!"]
    units = [lone(f"u{n}", "red", 2 + 2 * n, 2) | {"name": name} for n, name in enumerate(names)]
    known = list(identities(lay_out(*units)).values())[: len(names)]
    assert [each.initials for each in known] == ["HF", "Ho", "Dr", "M12", "Mo", "?", "?2"]
    assert len({each.colour for each in known}) == len(names)


@pytest.mark.parametrize("start", ["base", "label", "row", "slot"])
def test_pointing_at_a_unit_anywhere_lights_it_everywhere(sit_down, start):
    battle = melee()
    player = sit_down(replace(battle, queue=(Turn("rifles", 5), Turn("pikes", 4))))
    view = player.screen.view
    places = {
        "base": view.camera.rect_of(battle.units["pikes"].bounds.grown(0.1)),
        "label": view.labels.rects["pikes"],
        "row": player.widget("Pikes").rect,
        "slot": player.widget("Turn of Pikes").rect,
    }
    unlit = {name: pixels(player, rect) for name, rect in places.items()}
    player.move(places[start].center)
    assert player.screen.pointing.unit == "pikes"
    assert all(pixels(player, rect) != unlit[name] for name, rect in places.items())


def test_a_block_thins_with_its_resolve_but_keeps_its_bases():
    battle = melee()
    levy = battle.units["levy"]
    stages = [miniatures_of(battle.scenario, replace(levy, resolve=left)) for left in range(levy.resolve, 0, -1)]
    gone = [sum(figure.thinned for figure, _ in stage) for stage in stages]
    assert gone[0] == 0 < gone[1] and gone == sorted(gone) and gone[-1] == 4 * levy.companies
    assert len({tuple(at for _, at in stage) for stage in stages}) == 1


def test_the_fallen_leave_the_same_marks_whether_watched_or_loaded(sit_down):
    player = sit_down(
        turn_of(lay_out(squad("rifles", "blue", row(20, 26, 5)), mob("rioters", "red", row(20, 20, 9, 1.1))), "rifles")
    )
    player.screen.give(Shoot("rioters", dice=(6,) * 200))
    player.settle()
    record = player.screen.record
    slain = 9 - len(player.battle.units["rioters"].models) if "rioters" in player.battle.units else 9
    assert 0 < slain == len(player.screen.view.remains)
    assert player.screen.view.remains == remains_after(record, len(record.entries))


def test_an_army_on_the_brink_is_told_how_many_losses_would_break_it(sit_down):
    battle = lay_out(
        squad("rifles", "blue", row(20, 30, 5)), mob("rioters", "red", row(10, 20, 20, 1.1)), baggage=False
    )
    brink = turn_of(without(battle, "rioters", *range(1, 15)), "rifles")
    assert losses_to_break(brink, "red") == 2
    assert not losses.is_broken(without(battle, "rioters", *range(1, 16)), "red")
    assert losses.is_broken(without(battle, "rioters", *range(1, 17)), "red")
    assert sit_down(brink).sees("~2 losses from breaking")


def test_your_own_army_comes_first_with_the_active_unit_in_view(sit_down):
    crowd = [lone(f"{side} {n}", side, 2 + 2 * n, y) for side, y in (("red", 5), ("blue", 40)) for n in range(24)]
    player = sit_down(turn_of(lay_out(*crowd), "red 20"), blue="regular")
    red, blue = player.widget("Red army's strength").rect, player.widget("Blue army's strength").rect
    assert red.bottom <= player.widget("Red 20").rect.top < blue.top


def test_the_mission_is_in_the_panel_and_on_the_table(sit_down):
    goals = [
        {"kind": "hold", "objective": 1, "worth": 2, "from_round": 3},
        {"kind": "slay", "side": "blue", "unit": "rioters"},
        {"kind": "break_through", "side": "red"},
    ]
    player = sit_down(replace(melee(goals=goals, rules="standard"), command={"blue": 2, "red": 0}))
    assert player.sees("scores from round 3") and player.sees("Slay Rioters") and player.sees("8 models left")
    assert player.widget("Blue command").tip.startswith("2 command points")
    labels = player.screen.view.labels
    assert labels.units["rioters"].plate.role == "Blue's target"
    assert [label.plate[0] for label in labels.others] == ["A", "Red breaks through here"]


def test_a_turn_that_waits_slides_to_the_end_of_the_track(sit_down):
    player = sit_down(
        replace(melee(rules="standard"), queue=(Turn("rifles", 5), Turn("pikes", 4), Turn("hero", 3))), speed="normal"
    )
    lefts = [player.widget("Turn of Rifles").rect.left]
    player.screen.give(Wait())
    for _ in range(4):
        player.frames(dt=0.2)
        lefts.append(player.widget("Turn of Rifles").rect.left)
    assert lefts[0] < lefts[1] < lefts[2] < lefts[-1] and lefts[-1] > player.widget("Turn of Hero").rect.left


def test_a_block_that_wavers_is_seen_to_shake_and_ends_where_it_stood():
    battle = altered(melee(rules="standard"), "levy", resolve=3)
    (shown,) = animations_of(None, battle, [ev.Wavered("levy", rule="block.waver")], battle)
    assert shown.seconds and shown.motion(0.2).at != shown.motion(1).at == battle.units["levy"].at


def test_the_tray_names_a_mobs_bonus_dice():
    battle = turn_of(lay_out(mob("rioters", "red", row(20, 20, 8, 1.1)), lone("hero", "blue", 22, 26)), "rioters")
    record = Record(battle, {"red": "human", "blue": "human"})
    attacked = record.play(Shoot("hero")).events[0]
    kinds = [words for words, _ in roll_of(record.battle, [attacked]).kinds]
    assert any(words.startswith("4 mob bonus") for words in kinds)
    assert sum(int(words.split()[0]) for words in kinds) == len(attacked.dice) + len(attacked.guard)
