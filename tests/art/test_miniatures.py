import io
import tomllib
from itertools import combinations
from typing import get_args

import numpy as np
import pygame
import pytest
from PIL import Image

from game.art.painting.default_figures import figure_for
from game.art.painting.figure_parts import catalogue
from game.art.painting.poses import pose_of
from game.art.studio import Studio
from game.art.subjects import FIGURES, Look, Miniature
from game.folders import ASSETS
from game.rules import scenario
from tests.art.samples import difference, model, pixels, solid


@pytest.fixture(scope="module")
def studio():
    return Studio(background=False)


def test_every_figure_has_a_kit_and_looks_unlike_the_others(studio):
    assert set(catalogue().figures) == set(FIGURES)
    portraits = [studio.portrait(model(figure), 32) for figure in FIGURES]
    assert {portrait.size for portrait in portraits} == {(32, 32)}
    assert min(difference(*pair) for pair in combinations(portraits, 2)) > 8


def test_no_file_of_figures_takes_a_name_from_another():
    files = [tomllib.loads(path.read_text("utf-8")) for path in (ASSETS / "figures").glob("*.toml")]
    for table in ("paints", "figures", "parts"):
        assert sum(len(file.get(table, ())) for file in files) == len(getattr(catalogue(), table))


def test_kits_use_every_part_and_name_no_missing_one():
    parts = catalogue().parts
    slots = [slot for kit in catalogue().figures.values() for slot in kit.parts]
    named = {name for slot in slots for name in ([slot] if isinstance(slot, str) else slot)}
    named |= {f"objective_{look}" for look in get_args(scenario.Look) if look != "marker"}
    assert named | {piece.part for pieces in parts.values() for piece in pieces if piece.part} == set(parts)
    paints = {paint for pieces in parts.values() for piece in pieces for paint in (piece.paint, piece.hem) if paint}
    assert paints == {*catalogue().paints, "coat", "bright", "dark"}


@pytest.mark.parametrize(
    ("look", "figure"),
    [
        (Look("scythehand", "company", armed=True), "scythehand"),
        (Look("mine", "goon", armed=True), "charter_fusilier"),
        (Look("mine", "troop", armed=True), "hedge_fowler"),
        (Look("mine", "troop"), "scythehand"),
        (Look("mine", "hero"), "threshing_mother"),
        (Look("mine", "company", fast=True), "postroad_lancer"),
        (Look("mine", "company", armoured=True), "sluice_guard"),
        (Look("mine", "company", fast=True, traits=("flying",)), "bittern_rider"),
        (Look("mine", "troop", traits=("ephemeral",)), "fogwalker"),
        (Look("mine", "vehicle", armed=True), "bastion_crawler"),
        (Look("mine", "vehicle", armed=True, name="War Chariot"), "strongbox_wagon"),
        (Look("mine", "monster"), "slag_troll"),
        (Look("red_dragon", "monster"), "mire_wyrm"),
        (Look("mine", "machine", armed=True), "tollhouse_mortar"),
        (Look("mine", "hero", fast=True, traits=("flying",), name="Grey Wizard"), "hedge_witch"),
        (Look("mine", "hero", armed=True, shocks=True), "hedge_witch"),
        (Look("mine", "hero", name="Goblin Shaman"), "spore_shaman"),
        (Look("mine", "company", armed=True, name="Goblin Archers"), "grub_slinger"),
        (Look("mine", "company", name="Trolls"), "slag_troll"),
        (Look("mine", "goon", armed=True, name="Tank Hunters"), "charter_fusilier"),
        (Look("mine", "company", traits=("flying",), name="Giant Bats"), "bittern_rider"),
    ],
)
def test_a_players_own_profile_gets_a_figure_that_suits_it(look, figure):
    assert figure_for(look) == figure


@pytest.mark.parametrize(
    ("look", "figure"),
    [
        (Look("mine", "hero", armed=True, armoured=True), "bastion_crawler"),
        (Look("mine", "hero"), "slag_troll"),
        (Look("mine", "hero", name="Trebuchet"), "peat_catapult"),
    ],
)
def test_a_big_base_does_not_get_a_big_man(look, figure):
    assert pose_of(Miniature(look, "red", 4)).figure == figure


def pictured(role, form="PNG"):
    """Green at the top and clear below."""
    image, file = Image.new("RGBA", (64, 64)), io.BytesIO()
    image.paste((0, 200, 0, 255), (0, 0, 64, 32))
    image.save(file, form)
    return Look("mine", role, picture=file.getvalue())


@pytest.mark.parametrize("form", ["PNG", "WEBP"])
def test_a_picture_stands_upright_within_its_sides_rim(studio, form):
    sprite = studio.miniature(Miniature(pictured("goon", form), "blue", 2, facing=180), 40)
    column = pixels(sprite)[sprite.width // 2, sprite.height // 2 - 38 :]
    assert column[0][2] > column[0][0] + 100
    assert column[20] == pytest.approx((0, 200, 0), abs=20)
    assert column[55] == pytest.approx((215, 200, 155), abs=25)
    assert not solid(sprite)[sprite.width // 2 - 34, sprite.height // 2 - 34]
    assert pixels(studio.portrait(Miniature(pictured("goon", form), "red"), 40))[20, 12] == pytest.approx(
        (0, 200, 0), abs=20
    )


def test_a_picture_turns_with_its_block(studio):
    sprite = studio.miniature(Miniature(pictured("company"), "red", facing=90), 40)
    row = pixels(sprite)[sprite.width // 2 - 20 :, sprite.height // 2]
    assert row[40] == pytest.approx((0, 200, 0), abs=20)
    assert row[0][0] > 180


def test_an_unreadable_picture_gives_way_to_a_figure(studio):
    plain, spoilt = (Miniature(Look("mine", "goon", picture=picture), "red") for picture in (None, b"not a picture"))
    assert difference(studio.miniature(plain, 20), studio.miniature(spoilt, 20)) == 0


def test_round_bases_share_a_few_poses_but_companies_keep_their_facing():
    assert len({pose_of(model(facing=step * 0.7 - 400, variant=step)) for step in range(2000)}) == 48
    assert pose_of(model("reed_levy", facing=33.3)).facing == pytest.approx(33.3, abs=0.13)


@pytest.mark.parametrize("side", ["red", "blue"])
@pytest.mark.parametrize(("base", "ppi"), [(1, 26.5), (1, 90), (2.5, 26.5)])
def test_a_base_is_centred_and_true_to_size(studio, side, base, ppi):
    sprite = studio.miniature(model("milestone_ranger", side, base=base), ppi)
    columns = np.flatnonzero(solid(sprite)[:, sprite.height // 2])
    assert (columns[0] + columns[-1] + 1) / 2 == pytest.approx(sprite.width / 2, abs=1)
    assert len(columns) == pytest.approx(base * ppi, rel=0.06, abs=1.5)


def test_facing_turns_clockwise_from_the_top(studio):
    for facing, (right, down) in {0: (0, -1), 90: (1, 0), 180: (0, 1), 270: (-1, 0)}.items():
        sprite = studio.miniature(model("punt_gunner", facing=facing), 30)
        places = np.argwhere(solid(sprite)) - np.array(sprite.size) / 2
        assert (places @ (right, down)).max() > 30


def test_only_red_rims_have_teeth(studio):
    def swing(side):
        sprite = studio.miniature(model("milestone_ranger", side), 100)
        bearings = np.radians(np.arange(60, 120))
        xs, ys = sprite.width / 2 + 46 * np.cos(bearings), sprite.height / 2 + 46 * np.sin(bearings)
        return np.ptp(pixels(sprite)[xs.astype(int), ys.astype(int)].max(axis=1))

    assert swing("red") > 2 * swing("blue")


def test_a_leader_carries_a_banner(studio):
    plain, leader = (solid(studio.miniature(model(leader=leader), 30)).sum() for leader in (False, True))
    assert leader > 1.3 * plain


def test_a_ghost_is_see_through_and_casts_no_shadow(studio):
    real, ghost = (pygame.surfarray.array_alpha(studio.miniature(model(), 30, ghost)) for ghost in (False, True))
    assert 150 < ghost.max() < 255
    assert not ghost[real < 170].any()


@pytest.mark.parametrize("figure", ["goaded_herd", "fogwalker"])
@pytest.mark.parametrize("role", ["hero", "company"])
def test_any_figure_stands_on_either_shape_of_base(studio, figure, role):
    sprite = studio.miniature(Miniature(Look(figure, role), "red"), 12)
    assert solid(sprite).sum() > (500 if role == "company" else 100)


def test_objectives_show_their_owner(studio):
    centres = {}
    for owner in (None, "red", "blue"):
        sprite = studio.objective(owner, 26)
        centres[owner] = sprite.get_at(sprite.get_rect().center)
    assert centres["red"].r > 150 > centres["red"].b
    assert centres["blue"].b > 150 > centres["blue"].r
    assert max(centres[None][:3]) < 80


def test_each_look_of_objective_is_its_own_and_shows_its_owner(studio):
    def drawn(owner, look):
        return pygame.transform.smoothscale(studio.objective(owner, 16, look), (32, 32))

    looks = get_args(scenario.Look)
    assert min(difference(*pair) for pair in combinations([drawn(None, look) for look in looks], 2)) > 6
    assert min(difference(drawn("red", look), drawn("blue", look)) for look in looks) > 6
