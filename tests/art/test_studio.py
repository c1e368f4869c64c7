import multiprocessing
import subprocess
import sys

import numpy as np
import pygame
import pytest

from game.art.serving.cache import PictureCache
from game.art.studio import Studio
from game.art.subjects import Scenery
from tests.art.samples import box, difference, model, settle, solid

POND = Scenery((12, 9), (("water", box(2, 2, 8, 6)),))


@pytest.fixture(scope="module")
def studio():
    studio = Studio()
    yield studio
    studio.close()


def screen(studio, ppi=20):
    target = pygame.Surface((240, 180))
    studio.draw_ground(target, POND, (0, 0), ppi)
    target.blit(studio.miniature(model(), ppi), (10, 10))
    target.blit(studio.objective("red", ppi), (60, 10))
    target.blit(studio.portrait(model("turncoat"), 40), (110, 10))
    target.blit(studio.swatch("wall", "grass", 30), (160, 10))
    return target


def test_stand_ins_come_first_and_then_the_finished_art(studio):
    finished = screen(Studio(background=False))
    assert difference(screen(studio), screen(Studio(painted=False))) == 0
    assert studio.busy
    assert difference(settle(studio, lambda: screen(studio)), finished) == 0
    assert not studio.poll()


def test_stand_ins_are_counted_only_until_the_art_is_painted(studio):
    before = studio.stand_ins_served
    settle(studio, lambda: studio.portrait(model("fogwalker"), 36))
    painted = studio.stand_ins_served
    studio.portrait(model("fogwalker"), 36)
    assert before < painted == studio.stand_ins_served


def test_a_new_zoom_borrows_from_the_old_one(studio):
    settle(studio, lambda: screen(studio))
    finished = screen(Studio(background=False), 40)
    assert difference(screen(studio, 40), finished) < 0.7 * difference(screen(Studio(painted=False), 40), finished)


def test_a_wheeling_company_is_shown_at_its_exact_facing_at_once(studio):
    settle(studio, lambda: studio.miniature(model("goaded_herd"), 30))
    studio.poll()
    sprite = studio.miniature(model("goaded_herd", facing=17), 30)
    places = np.argwhere(solid(sprite)) + 0.5 - np.array(sprite.size) / 2
    across = places @ pygame.Vector2(1, 0).rotate(17)
    assert (across.min(), across.max()) == pytest.approx((-30, 30), abs=1.5)


def test_a_failed_commission_keeps_its_stand_in_and_the_painter_goes_on(studio, logged_errors):
    settle(studio, lambda: studio.swatch("lava", "grass", 20))
    assert studio.swatch("lava", "grass", 20).size == (20, 20)
    assert "lava" in logged_errors.pop().getMessage()
    portrait = settle(studio, lambda: studio.portrait(model("fogwalker"), 24))
    assert difference(portrait, Studio(background=False).portrait(model("fogwalker"), 24)) == 0


def test_unpainted_and_unused_studios_start_no_process():
    before = multiprocessing.active_children()
    plain, unused = Studio(painted=False), Studio()
    settle(plain, lambda: screen(plain))
    assert not unused.poll()
    assert multiprocessing.active_children() == before
    unused.close()


def test_the_game_goes_on_when_the_painter_dies():
    before = set(multiprocessing.active_children())
    studio = Studio()
    settle(studio, lambda: studio.objective(None, 10))
    (painter,) = set(multiprocessing.active_children()) - before
    painter.kill()
    assert settle(studio, lambda: screen(studio)).get_at((100, 80)).b > 60
    studio.close()


def test_the_painter_ends_when_the_game_is_killed():
    script = """
from game.art.studio import Studio
from tests.art.samples import settle
studio = Studio()
settle(studio, lambda: studio.objective(None, 10))
print("painted", flush=True)
input()
"""
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        assert b"painted" in map(bytes.strip, game.stdout)
        game.kill()
        # The painter shares the game's output, which therefore ends only when both have gone.
        assert game.communicate(timeout=30)[0] == b""


def test_a_full_cache_drops_what_was_used_least_recently():
    pictures, picture = PictureCache(megabytes=1), pygame.Surface((280, 280))
    for name in "abc":
        pictures.put(name, name, picture)
    pictures.get("a")
    pictures.put("d", "d", picture)
    assert [pictures.get(name) for name in "abcd"] == ["a", None, "c", "d"]
