import re

import pytest
from pygame import Rect, Surface

from game.art.studio import Studio
from game.content.rulebook.lessons import all_lessons
from game.content.scenarios import load_scenario
from game.rules.record import HUMAN
from game.rules.rule_ids import Rule
from game.ui.battle.new_record import new_record
from game.ui.battle.screen import BattleScreen
from game.ui.kit import Painter
from game.ui.rulebook.captions import caption_height, draw_caption
from game.ui.rulebook.lesson_player import LessonPlayer
from game.ui.rulebook.screen import Rulebook
from game.ui.table.strength import bar_of

RAW_ID = re.compile(r"[a-z][\w-]*\.\w|\b[a-z]+_[a-z]+\b|\b[a-z]+-\d")
ORIGINS = {"source": "PUBLISHED RULE", "ruling": "OUR RULING", "house": "HOUSE RULE"}


def test_every_step_of_every_lesson_is_drawn_with_its_caption_and_each_bar_on_its_own_unit(drive):
    book = Rulebook()
    player = drive(book, size=(1024, 576))
    for lesson in all_lessons():
        book.open(lesson.rules[0])
        for number, moment in enumerate(book.player.moments):
            book.player.step(number - book.player.number)
            book.player.settle()
            player.app.redraw()
            player.frames()
            assert player.sees(moment.caption)
            assert book.player.animator.battle.units == moment.after.units
            bars = {id: (label.plate.left, label.plate.full) for id, label in book.player.view.labels.units.items()}
            assert bars == {id: bar_of(moment.after, unit) for id, unit in moment.after.units.items()}


def test_every_caption_fits_the_narrowest_card_names_no_id_and_says_whose_rule_it_is():
    painter, studio = Painter(Surface((760, 560)), 0.85), Studio(painted=False)
    for lesson in all_lessons():
        player = LessonPlayer(studio, lesson)
        card = Rect(0, 0, painter.px(790), painter.px(caption_height(painter, painter.px(790), player)))
        for number, moment in enumerate(player.moments):
            painter.texts.clear()
            player.go_to(number)
            player.settle()
            notes = draw_caption(painter, card, player, links=False)
            assert all(card.contains(place) for _, place in notes), lesson.id
            assert ORIGINS[moment.origin] in painter.texts
            labels = (mark.label for mark in moment.marks if hasattr(mark, "label"))
            words = [*painter.texts, *labels, *(run.text for note, _ in notes for run in note)]
            assert list(filter(RAW_ID.search, words)) == [], lesson.id


def test_a_lesson_plays_to_its_end_by_itself_and_then_replays(drive):
    book = Rulebook(Rule.MOB_COHERENCY)
    player = drive(book)
    player.until(lambda: "Replay" in player.labels, dt=0.5)
    assert player.sees("Step 2 of 2")
    player.click("Replay")
    assert player.sees("Step 1 of 2")


def test_pause_holds_a_step_and_the_arrows_go_both_ways(drive):
    book = Rulebook(Rule.MOB_HITS)
    player = drive(book)
    player.key("Space")
    player.frames(40, dt=1)
    assert not book.player.settled
    player.key("Right")
    player.frames(30, dt=1)
    assert player.sees("Step 2 of 4")
    assert len(book.player.animator.battle.units["mob"].models) == 8
    player.key("Left")
    assert player.sees("Step 1 of 4")
    assert len(book.player.animator.battle.units["mob"].models) == 10


def test_companies_are_counted_as_they_cross(drive):
    book = Rulebook(Rule.HORDE_DISORDER)
    player = drive(book)
    tallies = []
    while not book.player.settled:
        player.frames(dt=0.1)
        tallies.append(tuple(text for text in player.texts if text.startswith("loses ")))
    counts = [(int(each[0][6]), int(each[1][6])) for each in dict.fromkeys(tallies) if each]
    assert counts == sorted(counts)
    assert (counts[0], counts[-1]) == ((1, 1), (2, 4))


def test_a_rule_shows_where_each_part_comes_from(drive):
    player = drive(Rulebook(Rule.SQUAD_MEASURE))
    assert all(map(player.sees, ("SOURCE", "RULING", "What was unclear", "Why we read it so", "not affiliated")))


@pytest.mark.parametrize("typed", ["wrath", "trampel"])
def test_search_opens_the_best_or_the_nearest_rule(drive, typed):
    book = Rulebook()
    player = drive(book)
    player.click("Search the rules")
    player.type(typed)
    player.key("Enter")
    assert book.rule == Rule.MOB_TRAMPLE


def test_a_citation_is_a_link_with_a_way_back(drive):
    book = Rulebook(Rule.SQUAD_COHERENCY)
    player = drive(book)
    player.click("move.regroup")
    assert book.rule == Rule.MOVE_REGROUP
    player.click('Back to The 2" chain')
    assert book.rule == Rule.SQUAD_COHERENCY


def test_a_link_in_a_battle_opens_its_lesson_and_leaves_the_battle_untouched(drive):
    screen = BattleScreen(new_record(load_scenario("crossroads"), {"red": HUMAN, "blue": HUMAN}, 1), keep=False)
    player = drive(screen)
    player.until(lambda: screen.tool, dt=1)
    battle, tool = screen.battle, screen.tool
    player.click("round.initiative")
    assert player.app.screen.rule == Rule.ROUND_INITIATIVE
    player.key("T")
    player.key("Enter")
    player.key("Esc")
    player.key("Esc")
    assert player.app.screen is screen
    assert screen.battle is battle
    assert screen.tool is tool
