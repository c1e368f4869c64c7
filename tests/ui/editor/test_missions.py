import pytest

from game.content.drafts import open_draft
from game.content.user_paths import own_path
from game.geometry.shapes import centroid
from game.rules import events
from game.rules.missions import briefing
from game.rules.missions.goals import Carry, Destroy, Hold, Slay, kind_of
from game.rules.options import RULE_SETS, Options
from game.ui.battle.result import Result
from game.ui.editor.edits import Selection
from game.ui.editor.goal_form import subject_of
from game.ui.rule_choice import SWITCHES
from tests.ui.battle.player import Player


def clicks(player, *labels):
    for label in labels:
        player.click(label)


def test_there_is_a_switch_for_every_option():
    assert sorted(switch.option for switch in SWITCHES) == sorted(Options.__struct_fields__)


@pytest.mark.parametrize("label", ["Hold", *list(briefing.KINDS.values())[1:]])
def test_every_kind_of_goal_is_added_for_either_side_and_removed(maker, label):
    before = maker.file
    clicks(maker, "Mission", label, "Red")
    goal = maker.file.goals[maker.editor.document.selected.number]
    assert (briefing.KINDS[kind_of(goal)].startswith(label), goal.side) == (True, "red")
    assert maker.editor.document.faults == []
    maker.click("See the briefing")
    assert maker.sees(briefing.line_for(maker.editor.document.battle, goal).words)
    clicks(maker, "Back to the editor", "Delete")
    assert maker.file == before


def test_an_objective_gets_its_own_worth_reach_owner_and_look(maker):
    clicks(maker, "Gate", "Tower", "Set its worth, reach and owner", "More Worth", "More Reach", "Blue")
    assert maker.file.goals == (Hold(), Hold(side="blue", objective=2, worth=2, reach=3.5))
    assert maker.file.objective_looks == ("marker", "tower")


def test_goals_keep_in_step_with_what_is_deleted_or_renamed(maker):
    clicks(maker, "Gate", "Tower", "Mission", "Destroy", "Carry off", "Slay", "Select", "Levy")
    assert maker.file.goals[:3] == (
        Destroy(side="blue", objective=2),
        Carry(objective=1),
        Slay(side="blue", unit="levy"),
    )
    maker.fill("Unit's name", "Spears")
    assert subject_of(maker.editor.document, maker.file.goals[2]) == "Spears"
    clicks(maker, "Delete", "Well", "Delete")
    assert maker.file.goals == (Destroy(side="blue", objective=1), Hold())
    assert (maker.file.objective_names, maker.file.objective_looks) == (("Gate",), ("tower",))


def test_a_wrong_goal_is_listed_and_leads_to_its_form(maker):
    clicks(maker, "Mission", "Slay", "Select", "Levy", "Blue")
    assert maker.sees("Blue needs an enemy here")
    maker.click("Rule break")
    assert maker.editor.document.selected == Selection("goal", 0)
    maker.click("Red")
    assert maker.editor.document.faults == []


def test_a_breakthrough_may_be_set_before_there_is_an_army(edit):
    maker = edit()
    clicks(maker, "An empty table", "Mission", "Break through", "Left", "Less breaking point", "See the briefing")
    assert maker.sees("Break through to the west edge") and maker.sees("more than 70%")
    assert maker.file.options == RULE_SETS["standard"]


def test_a_reinforcement_comes_at_an_edge_or_in_a_zone_that_can_be_moved(maker):
    clicks(maker, "Guards", "It is a reinforcement", "Left")
    assert maker.editor.document.scenario.arrivals["guards"].edge == "west"
    maker.click("A zone")
    maker.stroke((20, 15), (22, 15), (25, 15))
    arrival = maker.editor.document.scenario.arrivals["guards"]
    assert (arrival.round, arrival.edge, centroid(arrival.zone)) == (2, None, pytest.approx((29, 18), abs=0.2))
    maker.click("Delete")
    assert maker.editor.document.scenario.arrivals["guards"].edge == "south"
    assert maker.editor.document.faults == []


def make_a_hunt(maker):
    clicks(maker, "An empty table", "Less Rounds", "Less Rounds", "Hill")
    maker.stroke((22, 14), (24, 14), (26, 14))
    clicks(maker, "Unit", "Choose a faction", "The Lantern Charter", "Red", "Lantern marshal")
    maker.tap((24, 14))
    clicks(maker, "Tollgate halberdier")
    maker.tap((8, 3))
    clicks(maker, "Blue", "Charter fusilier")
    maker.tap((24, 27))
    clicks(maker, "No specialists", "More Charter grenadier", "Done", "Milestone ranger")
    maker.tap((40, 32))
    clicks(maker, "It is a reinforcement", "More round", "Right", "Mission", "Slay", "Score", "Save", "Save")


def play_with_hints(player):
    while not isinstance(player.app.screen, Result):
        if "Hint" in player.labels and player.battle.phase == "turn" and not player.widget("Hint").disabled:
            player.do("Hint")
            player.until(lambda: any(each.key == "Enter" and not each.disabled for each in player.widgets))
        player.do(next(each for each in player.widgets if each.key == "Enter").rect.center)


def test_a_scenario_is_made_and_played_to_its_end_with_the_mouse_alone(edit, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 1)
    make_a_hunt(maker := edit())
    saved = open_draft(own_path("scenarios", "New table")).file
    assert saved == maker.file
    assert ([piece.kind for piece in saved.terrain], saved.units[2].specialists) == (["hill"], ("charter_grenadier",))
    maker.app.settings.animation_speed = "instant"
    clicks(maker, "Test play", "Begin")
    assert maker.sees("Slay Lantern marshal") and maker.sees("Round 3, at the east edge: Milestone ranger.")
    maker.click("Begin")
    player = Player(maker.app, maker.app.screen)
    player.settle()
    clicks(player, "Menu", "Briefing", "Back to the battle")
    play_with_hints(player)
    told = [(entry.after.round, event) for entry in player.screen.record.entries for event in entry.events]
    assert [round for round, event in told if isinstance(event, events.Deployed)] == [3]
    assert player.battle.phase == "over"
