import pytest
from msgspec.structs import replace

from game.content.campaigns import camp, saving
from game.content.campaigns.generating import generate
from game.content.campaigns.schema import MAX_CHAPTERS
from game.content.player_record import wins
from game.content.saves.format import write_save
from game.rules.orders import Withdraw
from game.ui.campaign.battle import CampaignBattle
from game.ui.campaign.chronicle import chronicle_of
from game.ui.campaign.country import DEPTH, WIDTH, country_of
from game.ui.campaign.picker import CampaignPicker
from game.ui.campaign.screen import CampaignMap
from game.ui.screens.title import Title
from tests.content.campaigns.samples import FACTION, RIFLES, after, forfeit, started
from tests.content.samples import put

MARKUP = '<script>{{ 7*7 }}"&'


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 2)


def on_the_map(drive, progress):
    return drive(CampaignMap(saving.new_save(replace(progress, unread=False))))


def on_disk():
    return saving.saved_campaigns()[0][0].progress


def test_the_title_leads_to_a_choice_of_two_battles_with_mission_enemy_and_reward(drive):
    player = drive(Title())
    player.click("Campaigns")
    player.click("Set out")
    assert all(map(player.sees, ("Farthing Gate", "Tithe Lane", "CARRY OFF", "The Chaffwake", "100 coin")))
    player.hover("Place", 3)
    assert player.sees("Candle Watch")
    player.key("Esc")
    assert "Continue" in player.labels


def test_a_unit_is_withdrawn_with_the_mouse_and_comes_home(drive, tmp_path):
    player = on_the_map(drive, started(tmp_path))
    player.app.settings.animation_speed = "instant"
    player.app.settings.side("blue").leaders_stay = True
    player.click("To battle")
    assert player.sees("gone for good")
    player.click("Begin")
    screen = player.app.screen
    player.until(lambda: screen.tool)
    player.key("Enter")
    player.until(lambda: "Withdraw" in player.labels)
    assert player.sees("led by Pell")
    player.click("Withdraw")
    assert player.sees("That breaks your army")
    player.key("Enter")
    player.until(lambda: "Call the roll" in player.labels)
    assert screen.record.entries[-1].order == Withdraw() and len(on_disk().fought) == 1
    player.key("Esc")
    assert "Undo" not in player.labels
    player.key("Enter")
    player.click("Call the roll")
    player.until(lambda: player.sees("Withdrew in good order."))
    player.key("Enter")
    assert player.sees("Alas.") and player.sees("Bog 2")


def test_continuing_a_campaigns_battle_from_the_title_stays_in_the_campaign(drive, tmp_path):
    saving.begin_battle(saving.new_save(started(tmp_path)), 0, "human")
    player = drive(Title())
    player.click("Continue")
    player.until(lambda: isinstance(player.app.screen, CampaignBattle))


def test_a_battle_won_just_before_a_kill_is_paid_on_opening_and_noted_in_the_record(drive, tmp_path):
    _, battle = saving.begin_battle(saving.new_save(started(tmp_path, chapters=1)), 0, "human")
    write_save(forfeit(battle.record, "red"), battle.path)
    player = drive(CampaignPicker())
    player.click("Continue")
    player.until(lambda: "March on" in player.labels)
    player.key("Enter")
    assert "The chronicle" in player.labels
    assert (on_disk().armies["blue"].coin, wins("campaign")) == (55, {"trial.toml": ["regular"]})


def test_the_camps_choices_are_saved_and_can_be_taken_back(drive, tmp_path):
    progress = after(after(started(tmp_path), "red"), "red")
    _, ability = camp.abilities_offered(progress, "blue", progress.armies["blue"].units[0])
    player = on_the_map(drive, progress)
    player.click("The camp")
    player.click(ability.name)
    player.click(next(label for label in player.labels if label.startswith("Recruit for")))
    veteran, _ = on_disk().armies["blue"].units
    assert veteran.abilities == (ability,)
    player.click("Undo all")
    assert on_disk().armies == progress.armies


def test_two_friends_begin_a_war_under_their_names(drive):
    player = drive(CampaignPicker())
    player.click("A war of your own")
    player.click("With a friend")
    for hint, name in (("Blue's name", "Ann"), ("Red's name", "Bob")):
        player.click(hint)
        player.type(name)
    player.click("Set out")
    assert player.sees("Ann chooses") and [army.player for army in on_disk().armies.values()] == ["Ann", "Bob"]


def test_a_hopeless_campaign_says_so(drive, tmp_path):
    assert on_the_map(drive, started(tmp_path, difficulty=3)).sees("all but hopeless")


def test_users_text_stays_text_in_the_chronicle(tmp_path):
    battle = dict.fromkeys(("name", "story", "won"), MARKUP) | {"points": 60}
    unit = RIFLES | {"name": MARKUP, "leader_name": MARKUP}
    solo = started(tmp_path, unit, name=MARKUP, won=MARKUP, chapters=1)
    file = solo.campaign.file
    chapter = replace(file.chapters[0], story=MARKUP, battles=(replace(file.chapters[0].battles[0], **battle),))
    solo = replace(solo, campaign=replace(solo.campaign, file=replace(file, chapters=(chapter,))))
    faction = str(put(tmp_path / "odd.toml", FACTION | {"name": MARKUP}))
    hotseat = generate(faction, faction, 1, "human", (MARKUP, MARKUP))
    for progress in (solo, hotseat):
        page = chronicle_of(after(progress, "red"), painted=False)
        assert "<script" not in page and page.count("&lt;script&gt;{{ 7*7 }}&#34;&amp;") >= 8


@pytest.mark.parametrize("chapters", [1, 2, 3, MAX_CHAPTERS])
def test_every_place_of_a_campaign_of_any_length_is_on_its_map(tmp_path, chapters):
    country = country_of(started(tmp_path, chapters=chapters).campaign.file)
    assert all(0 < lane[-1][0] < WIDTH and 0 < lane[-1][1] < DEPTH for lanes in country.lanes for lane in lanes)
