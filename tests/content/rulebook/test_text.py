import re
from pathlib import Path

import pytest
from msgspec.structs import asdict

from game.content.rulebook.limits import LIMITS
from game.content.rulebook.page import rules_page
from game.content.rulebook.search import find_rule, nearest, search
from game.content.rulebook.text import chapters, rule_text, with_citations
from game.folders import ASSETS
from game.rules.movement.allowance import PACE
from game.rules.options import RULE_SETS
from game.rules.rule_ids import Rule

TEXTS = [text for chapter in chapters() for text in chapter.rules]


def test_every_rule_in_the_code_has_one_text():
    assert sorted(text.id for text in TEXTS) == sorted(Rule)
    assert len({text.title for text in TEXTS}) == len(TEXTS)
    assert all(text.parts for text in TEXTS)


def test_a_ruling_reads_a_published_rule_and_gives_its_reasons():
    for text in TEXTS:
        assert all(text.source and each.reading and each.unclear and each.why for each in text.rulings), text.id


def test_every_citation_is_of_a_real_rule():
    passages = [words for text in TEXTS for part in text.parts for words in part[1:]]
    pieces = [
        piece for words in passages + [each.introduction for each in chapters()] for piece in with_citations(words)
    ]
    assert Rule.TABLE_COVER in pieces
    assert not [piece for piece in pieces if "`" in piece]


def test_the_numbers_in_our_own_chapters_are_the_engines(monkeypatch):
    for path in (ASSETS / "rulebook").glob("[5-9]*.toml"):
        assert not re.findall(r"\d+", path.read_text("utf-8")), path.name
    assert f'Move and {PACE:g}" more' in rule_text(Rule.MOVE_PACE).house
    monkeypatch.setitem(LIMITS, "PRESS_DICE", 17)
    (press,) = (text for chapter in chapters.__wrapped__() for text in chapter.rules if text.rule == Rule.COMMAND_PRESS)
    assert "adds 17 dice" in press.house


def test_each_standard_rule_names_its_switch():
    named = {switch for text in TEXTS for switch in re.findall(r"The switch is (\w+)\.", text.house)}
    classic, standard = (asdict(RULE_SETS[name]) for name in ("classic", "standard"))
    assert named == {key for key in classic if classic[key] != standard[key]}


def test_the_page_in_docs_is_not_stale():
    page = Path(__file__).parents[3] / "docs" / "rules.md"
    assert page.read_text("utf-8") == rules_page(), "run: rabble learn --rules > docs/rules.md"


def test_a_gist_leaves_out_citations():
    assert rule_text(Rule.ATTACK_DEFENCE).gist.startswith(
        "An attack's DN is the Defence of its target, with any cover added. "
    )


@pytest.mark.parametrize("name", ["mob.hits", "MOB.Hits", " mob hits ", "mob_hits", "`mob.hits`", "Hitting a mob"])
def test_a_rule_is_found_however_it_is_typed(name):
    assert find_rule(name) == Rule.MOB_HITS


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("wrath", "mob.trample"),
        ("WHEEL", "block.move"),
        ("mob morale", "mob.resolve"),
        ("interpen", "horde.interpenetrate"),
    ],
)
def test_search_puts_the_best_first(query, best):
    assert search(query)[0] == best


def test_search_needs_every_word_and_takes_any_text():
    assert search("wheel zebra") == []
    assert search("(cover[*")[0] == Rule.TABLE_COVER


@pytest.mark.parametrize(
    ("typo", "meant"), [("mob.hit", "mob.hits"), ("squad.coherancy", "squad.coherency"), ("trampel", "mob.trample")]
)
def test_a_typo_suggests_the_rule_meant(typo, meant):
    assert find_rule(typo) is None
    assert nearest(typo)[0] == meant
