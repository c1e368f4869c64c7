"""Scale, prices, pictures and updates."""

import io
import random

import pytest
from msgspec.structs import replace
from PIL import Image

from game.content.factions import check_profiles, read_faction
from game.content.own_factions import updated
from game.content.pricing import WEIGHTS, measures, price_warnings, suggested_points
from game.content.scale import bundled_profiles, rescaled, scale_warnings, usual_gun, usual_profile
from game.content.schema import FactionFile
from game.content.tokens import TOKEN_BYTES, TOKEN_SIDE, first_crop, make_token
from game.content.writing import write_toml
from game.rules.profiles import Ability, Melee
from tests.content.samples import complaint, picture, put
from tests.tabletop import PROFILES

GOON = usual_profile("goon")


def test_the_bundled_profiles_are_on_their_own_scale_and_fairly_priced():
    profiles = {str(number): each for number, each in enumerate(bundled_profiles())}
    assert scale_warnings(profiles) + price_warnings(profiles) == []
    assert rescaled(profiles) == profiles
    assert measures(GOON).keys() == WEIGHTS.keys()


@pytest.mark.parametrize(
    "better",
    [
        {"move": 14},
        {"defence": GOON.defence + 2},
        {"resilience": GOON.resilience + 3},
        {"melee": Melee(dice=5, damage=6)},
        {"shooting": usual_gun("goon")},
        {"abilities": (Ability(name="Shields", defence=2, aura=6),)},
    ],
)
def test_a_better_profile_costs_more(better):
    assert suggested_points(replace(GOON, **better)) > suggested_points(GOON)


@pytest.mark.parametrize("seed", range(20))
def test_rescaling_leaves_nothing_far_off_and_keeps_the_order(seed):
    rng, profiles = random.Random(seed), {}
    for number in range(6):
        base, top = rng.choice(bundled_profiles()), rng.choice([3, 15, 200])
        stats = {key: rng.randint(1, top) for key in ("defence", "resilience", "resolve")}
        profiles[str(number)] = replace(base, armour=0, melee=Melee(dice=top, damage=rng.randint(0, top)), **stats)
    after = rescaled(profiles)
    check_profiles(after, "rescaled")
    assert scale_warnings(after) == []
    assert all(suggested_points(each) >= 1 for each in profiles.values())
    for one, old in profiles.items():
        for other, rival in profiles.items():
            if old.role == rival.role and old.resilience > rival.resilience:
                assert after[one].resilience >= after[other].resilience


def test_a_cut_out_is_cropped_to_its_figure_and_a_photo_to_its_middle():
    image = Image.new("RGBA", (400, 300))
    image.paste("red", (100, 20, 140, 120))
    assert first_crop(image) == (120, 70, 100)
    assert first_crop(Image.new("RGBA", (400, 300), "red")) == (200, 150, 300)


def test_even_noise_is_stored_within_the_limits():
    noise = Image.frombytes("RGBA", (256, 256), random.Random(1).randbytes(4 * 256**2))
    token = make_token(noise, first_crop(noise))
    assert len(token) <= TOKEN_BYTES
    assert Image.open(io.BytesIO(token)).width <= TOKEN_SIDE


def test_a_figure_may_name_a_picture_in_the_factions_folder_which_then_travels_inside(tmp_path):
    put(tmp_path / "mine" / "orc.png", picture())
    put(tmp_path / "private.png", picture())
    profiles = {name: PROFILES["captain"] | {"figure": f"{name}.png"} for name in ("orc", "../private")}
    faction = read_faction(put(tmp_path / "mine" / "orcs.toml", {"profiles": profiles}))
    assert [bool(each.picture) for each in faction.profiles.values()] == [True, False]
    write_toml(tmp_path / "copy.toml", FactionFile(profiles={"orc": faction.profiles["orc"]}))
    assert read_faction(tmp_path / "copy.toml").profiles["orc"] == faction.profiles["orc"]


@pytest.mark.parametrize(("text", "words"), [("orc.png", "under 'figure'"), ("AAAA", "is not a PNG")])
def test_a_bad_picture_in_a_file_is_refused(tmp_path, text, words):
    path = put(tmp_path / "orcs.toml", {"profiles": {"orc": PROFILES["captain"] | {"picture": text}}})
    assert words in complaint(read_faction, path)


def test_an_update_keeps_what_the_sheet_cannot_say():
    old = replace(GOON, abilities=(Ability(name="Pikes", melee_dice=1),), picture=b"mine", base=1.5, move=3)
    assert updated({"a": old, "gone": old}, {"a": GOON}, {"move", "picture"}) == {"a": replace(old, move=GOON.move)}
