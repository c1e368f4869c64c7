import io
from html.parser import HTMLParser

import pytest
from PIL import Image

from game.rules.orders import Allocate, Move, Shoot
from game.rules.record import Record
from game.ui.report.annotations import marks_of
from game.ui.report.gif import film_of
from game.ui.report.page import page_of
from tests.soak.battles import sample_battle
from tests.tabletop import lay_out, lone, row, squad, turn_of

NASTY = '<script>alert("x")</script>{{ 7*7 }}&amp;'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def volley():
    shooter = lone("marksman", "red", 10, 10) | {"name": NASTY}
    objective = {"objectives": [[30, 30]], "objective_names": [NASTY]}
    battle = lay_out(shooter, squad("rifles", "blue", row(8, 20, 4)), name=NASTY, description=NASTY, **objective)
    record = Record(turn_of(battle, "marksman"), {"red": "human", "blue": "veteran"})
    record.play(Move({"marksman.1": (8.0, 14.0)}))
    record.play(Shoot("rifles", dice=(6, 6, 4, 1, 1, 1, 1, 1)))
    record.play(Allocate(dice=(6, 4, 4, 1, 5, 5, 2, 2)))
    return record


def test_the_map_has_the_move_the_line_of_fire_and_the_fallen(volley):
    marks = marks_of(volley, 0, 3)
    assert [(arrow.side, arrow.path) for arrow in marks.arrows] == [("red", ((10, 10), (8, 14)))]
    assert [blow.attacked.attack.tape for blow in marks.blows] == [((8, 14.5), (8, 19.5))]
    assert marks.fallen == [("blue", (14, 20)), ("blue", (12, 20))]


def test_names_stay_text_and_the_page_needs_no_other_file(volley):
    page = Page(page_of(volley, painted=False))
    assert "script" not in {tag for tag, _ in page.tags}
    assert f"{NASTY} shot at Rifles, which lost 2 models." in page.text
    assert "5 Icons v 3: 2 hits; the target lost 2 models" in page.text
    links = [value for _, attributes in page.tags for key, value in attributes.items() if key in ("src", "href")]
    assert links and all(link.startswith(("data:", "#")) for link in links)


@pytest.mark.parametrize("seed", range(1, 5))
def test_there_is_a_map_of_the_start_and_of_each_round(seed):
    record = sample_battle(seed)
    page = Page(page_of(record, painted=False))
    assert sum(attributes.get("class") == "map" for _, attributes in page.tags) == record.battle.round + 1
    assert f"in round {record.battle.round}" in page.text


def test_a_battle_with_no_orders_can_be_written_up(volley):
    record = Record(volley.start, volley.players)
    assert "Still undecided" in page_of(record, painted=False)
    assert Image.open(io.BytesIO(film_of(record, painted=False))).n_frames == 2


def test_the_gif_moves_and_lingers_on_its_ends(volley):
    gif = Image.open(io.BytesIO(film_of(volley, painted=False)))
    assert gif.n_frames > 5 and gif.info["duration"] == 1_200
    gif.seek(gif.n_frames - 1)
    assert gif.info["duration"] == 4_000
