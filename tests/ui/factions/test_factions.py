"""From a file to a mustered army, and the faction editor: with the mouse, unless a name is typed."""

import io
from random import Random

import pygame
import pytest
from PIL import Image

from game.content.library import own_factions
from game.content.scale import scale_warnings
from game.content.skirmish.plan import Plan
from game.ui.factions.faction_list import FactionList
from game.ui.skirmish.setup import Skirmish
from tests.content.samples import SHEET, SHEETS, put


def drop(player, path):
    player.post(pygame.DROPFILE, file=str(path))


def only_faction():
    (listed,) = own_factions()
    return listed.content


@pytest.mark.parametrize(
    ("name", "clicks"),
    [("club-future.csv", []), ("club-goblins.csv", ["To hit it: higher is harder", "Fill in all that is missing"])],
)
def test_a_club_sheet_becomes_a_mustered_army(drive, name, clicks):
    plan = Plan(Random(1))
    player = drive(Skirmish(plan))
    drop(player, SHEETS / name)
    assert bool(player.widget("Import").disabled) == bool(clicks)
    for label in [*clicks, "Rescale to the game's stats", "Use the suggested prices", "Cards", "Import"]:
        player.click(label)
    army = plan.forces["blue"].army
    assert army.profiles == only_faction().profiles
    assert (len(army.profiles), scale_warnings(army.profiles)) == (8, [])
    assert army.points > 0.9 * plan.points
    assert not player.widget("To battle").disabled
    player.click("Muster your own")
    player.wheel(-20, at="Profiles")
    assert player.sees("Monster. Raider, Terror") or player.sees("Machine. Unreliable")


def test_columns_are_matched_and_cells_mended_in_place(drive, tmp_path):
    player = drive(FactionList())
    text = SHEET.replace("initiative", "Wits").replace("goon,10,6", "ogre,1.200,fast")
    drop(player, put(tmp_path / "units.csv", text))
    assert player.sees("Initiative is missing, for 3 rows.")
    for label in ("Column 5", "Initiative", "Monster", "Make it 1200", "Row 2, Move", "More", "More", "Import"):
        player.click(label)
    first = only_faction().profiles["musketeer"]
    assert (first.role, first.points, first.move, first.initiative) == ("monster", 1200, 2, 2)


def test_a_sheet_imported_again_updates_its_faction_and_keeps_the_games_edits(drive, tmp_path):
    player = drive(FactionList())
    drop(player, put(tmp_path / "units.csv", SHEET))
    for label in ("Import", "Edit", "Abilities", "Add an ability", "Done"):
        player.click(label)
    drop(player, put(tmp_path / "units.csv", SHEET.replace("goon,10", "goon,12")))
    player.click("Import")
    assert player.sees("Changed: Musketeer.")
    player.click("Update")
    first = only_faction().profiles["musketeer"]
    assert (first.points, len(first.abilities)) == (12, 1)


def test_a_faction_is_made_renamed_and_deleted_and_the_skirmish_follows(drive, tmp_path):
    plan = Plan(Random(1))
    player = drive(Skirmish(plan))
    drop(player, put(tmp_path / "units.csv", SHEET))
    for label in ("Import", "Your factions", "Edit", "More Defence", "Done", "Rename"):
        player.click(label)
    player.type("Units of mine")
    player.click("Rename")
    player.click("Back")
    blue = plan.forces["blue"]
    assert (blue.faction_name, blue.army.profiles["musketeer"].defence) == ("Units of mine", 4)
    for label in ("Your factions", "Delete", "Delete", "Back"):
        player.click(label)
    assert (own_factions(), "musketeer" in blue.army.profiles) == ([], False)


def test_an_ability_that_does_nothing_is_never_written(drive):
    player = drive(FactionList())
    for label in ("New faction", "Abilities", "Add an ability", "Less Melee dice bonus", "Done"):
        player.click(label)
    assert player.sees("it adds nothing")
    assert only_faction().profiles["new_profile"].abilities[0].melee_dice == 1


def test_a_picture_is_chosen_and_cropped(drive, tmp_path):
    photo = Image.new("RGB", (600, 200), "blue")
    photo.paste("red", (0, 0, 200, 200))
    photo.save(tmp_path / "photo.png")
    player = drive(FactionList())
    player.click("New faction")
    player.click("Choose a look")
    drop(player, tmp_path / "photo.png")
    stage = player.widget("Picture").rect
    player.drag((stage.left + 10, stage.centery), (stage.left + 10 + 0.76 * stage.width, stage.centery))
    player.wheel(3, at="Picture")
    player.click("Use it")
    token = Image.open(io.BytesIO(only_faction().profiles["new_profile"].picture)).convert("RGB")
    assert token.getpixel((128, 128)) == pytest.approx((255, 0, 0), abs=6)
    player.click("Choose a look")
    player.click("Postroad lancer")
    profile = only_faction().profiles["new_profile"]
    assert (profile.figure, profile.picture) == ("postroad_lancer", None)
