import pytest
from msgspec import convert
from msgspec.structs import replace

from game.ai.headless_campaign import play_campaign
from game.content.campaigns import camp
from game.content.campaigns.battles import enemy_points, scenario_for
from game.content.campaigns.campaign import bundled_campaigns, read_campaign
from game.content.campaigns.generating import generate
from game.content.campaigns.prospects import warnings
from game.content.campaigns.schema import Chapter
from tests.content.campaigns.samples import FACTION, after, chapter, started
from tests.content.samples import put


def test_the_bundled_campaigns_live_on_squads_mobs_and_hordes_and_always_offer_two_battles():
    files = [read_campaign(path).file for path in bundled_campaigns().values()]
    assert [file.units[0].kind for file in files] == ["squad", "mob", "horde"]
    for file in files:
        assert 5 <= len(file.chapters) <= 7
        assert {len(each.offered(won)) for each in file.chapters for won in (True, False)} == {2}


def test_only_a_victory_earns_the_reward(tmp_path):
    won, lost = (after(started(tmp_path), loser).armies["blue"] for loser in ("red", "blue"))
    assert (won.coin, lost.coin) == (55, 25)
    won, lost = (after(started(tmp_path), loser, 1).armies["blue"] for loser in ("red", "blue"))
    assert (len(won.units), len(lost.units)) == (2, 1)


def test_a_defeat_bends_the_story_and_the_third_ends_it(tmp_path):
    progress = after(started(tmp_path), "blue")
    assert (progress.winner, progress.story, progress.chapter.offered(progress.after_victory)) == (
        None,
        "Alas.",
        [0, 2],
    )
    progress = after(progress, "blue")
    assert "One more defeat ends the campaign." in warnings(progress)
    assert after(progress, "blue").winner == "red"


@pytest.mark.parametrize(("losers", "winner"), [(("blue", "red"), "blue"), (("red", "blue"), "red")])
def test_the_last_battle_decides(tmp_path, losers, winner):
    progress = after(started(tmp_path, chapters=2), losers[0])
    assert "decides the campaign" in warnings(progress)[-1]
    assert after(progress, losers[1]).winner == winner


@pytest.mark.parametrize(("difficulty", "words"), [(1, []), (2, ["hopeless"]), (0.5, ["easy"])])
def test_difficulty_scales_every_enemy_and_the_hopeless_and_the_trivial_are_told(tmp_path, difficulty, words):
    progress = started(tmp_path, difficulty=difficulty)
    assert enemy_points(progress, progress.chapter.battles[0]) == 60 * difficulty
    assert [word for word in ("hopeless", "easy") if word in " ".join(warnings(progress))] == words


def test_tables_and_enemies_vary_with_the_seed_and_not_with_spending(tmp_path):
    def enemy(progress):
        scenario = scenario_for(progress, 0)
        return scenario.table, [unit for unit in scenario.reserves if unit.side == "red"]

    progress = started(tmp_path, points=300)
    richer = camp.spend_sensibly(progress.with_army("blue", replace(progress.armies["blue"], coin=100)), "blue")
    assert richer.points("blue") > progress.points("blue") and enemy(richer) == enemy(progress)
    assert all(one != other for one, other in zip(enemy(replace(progress, seed=2)), enemy(progress), strict=True))


def test_a_generated_campaign_for_a_users_faction_outlives_its_file(tmp_path):
    path = put(tmp_path / "club.toml", FACTION)
    progress = generate(str(path), "grubmoot", 3, "regular", ("Ann", ""))
    path.unlink()
    while not progress.winner:
        progress = after(camp.spend_sensibly(progress, "blue"), "red", 1)
    assert (progress.winner, progress.commander("blue"), len(progress.fought)) == ("blue", "Ann", 5)
    assert sum(bool(battle.joins) for battle, _ in progress.history()) == 2


def test_between_two_players_both_armies_go_on_and_the_loser_chooses(tmp_path):
    progress = generate(str(put(tmp_path / "club.toml", FACTION)), "sedge", 3, "human", ("Ann", "Bob"))
    assert scenario_for(progress, 0).options.withdrawal == "both"
    for loser in ("blue", "blue", "blue"):
        progress = after(progress, loser)
        assert progress.chooser == loser
    assert "Bob cannot be caught" in warnings(progress)[0]
    assert {each.battles for each in progress.armies["red"].units} == {3}
    assert after(after(progress, "red"), "red").winner == "red"


def test_the_computer_plays_one_through_the_same_way_every_time(tmp_path):
    first, second = (play_campaign(started(tmp_path, chapters=2), "random") for _ in range(2))
    assert first.winner and first == second


def test_each_defeat_thins_the_enemies_to_come(tmp_path):
    progress = after(after(after(started(tmp_path, points=100), "blue"), "red"), "blue")
    assert enemy_points(progress, progress.chapter.battles[0]) == 81


def test_a_last_battle_that_is_out_of_reach_is_told_at_once(tmp_path):
    progress = started(tmp_path)
    file = replace(
        progress.campaign.file, chapters=(*progress.campaign.file.chapters[:3], convert(chapter(4, 600), Chapter))
    )
    (warning,) = warnings(replace(progress, campaign=replace(progress.campaign, file=file)))
    assert "would bring 315 points to the last battle, against about 600" in warning
