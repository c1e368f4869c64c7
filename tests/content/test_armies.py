import pytest
from msgspec.structs import replace

from game.content.factions import bundled_factions
from game.content.skirmish.armies import Army, new_army, on_parade, read_army, save_army, size_of
from game.content.skirmish.mustering import area_taken, kinds_for, muster
from game.content.typed_loading import convert
from game.rules.profiles import Profile
from tests.content.samples import complaint, put
from tests.tabletop import PROFILES, profile

SQUAD = {"kind": "squad", "profile": "rifleman", "leader": "baggage", "count": 5}
HORDE = {"kind": "horde", "profile": "levy", "companies": 6}


def test_points_count_the_leader_in_place_of_a_goon(tmp_path):
    units = [SQUAD, HORDE, {"kind": "lone", "profile": "captain"}]
    army = read_army(put(tmp_path / "old-guard.toml", {"profiles": PROFILES, "units": units}))
    assert (army.name, army.points, army.bases) == ("Old guard", 900 + 40 + 60 + 10, 12)


@pytest.mark.parametrize(
    ("unit", "words"),
    [
        (HORDE | {"companies": 7}, "units[2]: A horde has 6 or 8 companies, not 7. [horde.formation]"),
        (HORDE | {"profile": "pikeman"}, "[horde.formation]"),
        (SQUAD | {"leader": "nobody"}, "Unknown profile 'nobody'"),
        (SQUAD | {"profile": "nobody"}, "Unknown profile 'nobody'"),
        (SQUAD | {"count": 1}, "at least two models"),
        ({"kind": "mob", "profile": "rioter"}, "the key 'count' is missing"),
        ({"kind": "regiment", "profile": "pikeman", "count": 3}, "has companies"),
    ],
)
def test_a_wrong_army_is_refused(tmp_path, unit, words):
    assert words in complaint(read_army, put(tmp_path / "army.toml", {"profiles": PROFILES, "units": [SQUAD, unit]}))


def test_a_saved_army_follows_its_faction_and_outlives_it(home, tmp_path):
    faction = put(home / "factions" / "mine.toml", {"profiles": PROFILES})
    army = muster(new_army(faction.as_posix(), "Mine"), 300, 1)
    save_army(army, path := home / "armies" / "mine.toml")
    assert read_army(path) == army and ".toml" not in path.read_text()
    put(faction, {"profiles": {id: each | {"points": 1} for id, each in PROFILES.items()}})
    assert read_army(path).points == army.bases
    assert read_army(put(tmp_path / "from-a-friend.toml", path.read_bytes())) == replace(army, factions=())
    faction.unlink()
    assert read_army(path) == replace(army, factions=())


def test_an_army_of_the_first_release_names_its_factions_file(home):
    put(home / "factions" / "mine.toml", {"profiles": PROFILES})
    army = read_army(put(home / "armies" / "old.toml", {"factions": ["../factions/mine.toml"], "units": [HORDE]}))
    assert army.points == 60


def test_only_irregular_companies_are_offered_a_horde():
    offered = {id: kinds_for(convert(PROFILES[id], Profile, "")) for id in ("levy", "pikeman", "captain")}
    assert offered == {"levy": ["horde", "regiment"], "pikeman": ["regiment"], "captain": ["lone"]}


@pytest.mark.parametrize("faction", bundled_factions())
@pytest.mark.parametrize("points", [200, 500, 2000])
def test_muster_for_me_spends_nearly_all_on_varied_legal_units(faction, points):
    army = muster(new_army(faction), points, seed=points)
    assert 0.95 * points <= army.points <= points
    assert len({unit.profile for unit in army.units}) >= min(points // 100, 4)
    assert all(on_parade(unit, army.profiles) for unit in army.units)
    assert all(size_of(unit) > 3 for unit in army.units if unit.kind == "mob"), "stragglers"
    assert army == muster(new_army(faction), points, seed=points)


def test_muster_for_me_keeps_to_the_room_and_makes_do_with_odd_factions():
    cramped = muster(new_army("sedge"), 500, 1, area=12)
    assert 0 < sum(area_taken(unit, cramped.profiles) for unit in cramped.units) <= 12
    rats = Army("", (), {"rat": convert(profile("troop", points=1), Profile, "")})
    assert 500 < muster(rats, 5000, 1).bases <= 2500
    giants = Army("", (), {"giant": convert(profile("goon", points=400), Profile, "")})
    assert [unit.kind for unit in muster(giants, 500, 1).units] == ["lone"]
    assert not muster(giants, 300, 1).units


RELEASED = {
    "chaffwake": ["scythehand", "hedge_fowler", "knell_ringer", "turncoat", "threshing_mother", "goaded_herd"],
    "charter": [
        "charter_fusilier",
        "tollgate_halberdier",
        "milestone_ranger",
        "lantern_ensign",
        "postroad_lancer",
        "bonded_porter",
    ],
    "sedge": ["reed_levy", "damp_matchlock", "sluice_guard", "bittern_rider", "fogwalker", "punt_gunner"],
}


@pytest.mark.parametrize("faction", RELEASED)
def test_no_bundled_profile_that_a_saved_army_may_name_is_ever_dropped(faction):
    assert set(RELEASED[faction]) <= set(new_army(faction).profiles)
