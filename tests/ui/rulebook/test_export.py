from io import BytesIO

from PIL import Image, ImageChops, ImageSequence

from game.art.studio import Studio
from game.content.rulebook.lessons import lesson_for
from game.rules.rule_ids import Rule
from game.ui.rulebook.export import film_of, strip_of

LESSON = lesson_for(Rule.MOB_COHERENCY)


def test_a_strip_has_a_different_picture_for_each_step():
    strip = Image.open(BytesIO(strip_of(LESSON, Studio(painted=False))))
    first, second = (strip.crop((0, top, 760, top + 560)) for top in (0, 560))
    assert strip.size == (760, 2 * 560)
    assert ImageChops.difference(first, second).getbbox()


def test_a_film_moves_and_then_rests_on_each_caption():
    film = Image.open(BytesIO(film_of(LESSON, Studio(painted=False))))
    durations = [frame.info["duration"] for frame in ImageSequence.Iterator(film)]
    assert len(durations) > 10
    assert sum(milliseconds > 2000 for milliseconds in durations) == 2
