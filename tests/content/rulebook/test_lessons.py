import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.content.files import BadFile
from game.content.rulebook import marks
from game.content.rulebook.lessons import FOLDER, all_lessons, lesson_for, read_lesson
from game.content.rulebook.runner import run
from game.content.rulebook.text import rule_text
from game.rules.events import Crossed, ResolveLost
from game.rules.kinds import mobs
from game.rules.modifiers import Modifier
from game.rules.rule_ids import Rule

every_lesson = pytest.mark.parametrize("lesson", all_lessons(), ids=lambda lesson: lesson.id)
TYPED_NUMBER = re.compile(r"\d|\b(two|three(?! quarters)|four|five|six|seven|eight|nine|ten)\b", re.IGNORECASE)


def steps_of(lesson):
    return [step for scene in lesson.scenes for step in scene.steps]


def with_step(lesson, number, **changes):
    scene = lesson.scenes[0]
    steps = [replace(step, **changes) if n == number else step for n, step in enumerate(scene.steps)]
    return replace(lesson, scenes=(replace(scene, steps=tuple(steps)),))


def test_every_rule_has_one_lesson_and_every_file_is_named_after_its_first_rule():
    files = sorted(FOLDER.glob("*.toml"))
    assert sorted(rule for path in files for rule in read_lesson(path).rules) == sorted(Rule)
    assert sorted(lesson.path for lesson in all_lessons()) == files


@every_lesson
def test_what_a_lesson_claims_is_what_the_engine_does(lesson):
    moments = run(lesson)
    assert [(n, claim) for n, each in enumerate(moments, 1) for claim, held in each.claims.items() if not held] == []
    assert all(each.claims or each.refusal for each in moments if each.order), "every order needs a claim"
    assert all(each.after.dice.rolled == 0 for each in moments), "a lesson gives every die"


@every_lesson
def test_no_number_in_a_caption_is_typed(lesson):
    assert [step.say for step in steps_of(lesson) if TYPED_NUMBER.search(re.sub(r"{{.*?}}", "", step.say))] == []


@every_lesson
def test_a_lesson_shows_an_order_that_works_before_any_that_is_refused(lesson):
    assert not next(step for step in steps_of(lesson) if step.order).refused


@every_lesson
def test_a_bonus_is_never_called_just_dice(lesson):
    plain = re.compile(r"added\('(?!attack\.pool|squad\.specialists)[^)]*\) \| dice")
    assert [words for step in steps_of(lesson) for words in (step.say, *step.show) if plain.search(words)] == []


@every_lesson
def test_no_step_is_put_down_to_an_origin_that_its_rules_lack(lesson):
    origins = {origin for rule in lesson.rules for origin in rule_text(rule).origins}
    assert {step.origin for step in steps_of(lesson)} <= {None, *origins}


def test_the_house_half_of_a_published_rule_is_marked():
    assert [each.origin for each in run(lesson_for(Rule.SQUAD_COHERENCY))[:4]] == ["source"] * 3 + ["house"]


def test_a_changed_rule_changes_the_caption_and_breaks_the_claim(monkeypatch):
    monkeypatch.setattr(mobs, "bonus_dice", lambda battle, mob, group: Modifier(1, Rule.MOB_ATTACK, "one"))
    first = run(lesson_for(Rule.MOB_ATTACK))[0]
    assert first.caption.endswith("A mob of 4 adds 1 bonus die.")
    assert not any(first.claims.values())


def test_a_refusal_that_is_missing_or_unexpected_names_the_step():
    lesson = lesson_for(Rule.SQUAD_COHERENCY)
    with pytest.raises(BadFile, match=r"squad.coherency.toml: scenes\[1\].steps\[3\]: .*breaks the chain"):
        run(with_step(lesson, 2, refused=None))
    with pytest.raises(BadFile, match=r"steps\[2\]: The order is allowed"):
        run(with_step(lesson, 1, refused=Rule.MOVE_DISTANCE))


@pytest.mark.parametrize("fault", [{"say": "{{ attacked.hits }}"}, {"show": ("linx('squad')",)}, {"turn": "nobody"}])
def test_a_name_that_stands_for_nothing_is_an_error(fault):
    with pytest.raises(BadFile, match=r"steps\[1\]"):
        run(with_step(lesson_for(Rule.SQUAD_COHERENCY), 0, **fault))


def test_a_refused_move_is_drawn_where_it_would_end_with_the_link_that_snaps():
    moment = run(lesson_for(Rule.SQUAD_COHERENCY))[2]
    (ghost,) = [mark for mark in moment.marks if isinstance(mark, marks.Ghost)]
    assert moment.after is moment.before
    assert ghost.unit.model("squad.2").at == moment.order.to["squad.2"]
    assert [mark.label for mark in moment.marks if isinstance(mark, marks.Line) and mark.tone == "bad"] == ['2.9"']


def test_initiative_points_out_the_marked_die_and_the_lowest():
    dice = [mark[1:] for mark in run(lesson_for(Rule.SQUAD_INITIATIVE))[0].marks if isinstance(mark, marks.Die)]
    assert dice[:4] == [(5, True, False), (4, False, False), (6, False, False), (3, False, True)]


def test_interpenetration_is_the_published_example_and_then_the_same_move_with_skirmishers():
    paid, free = (
        each for each in run(lesson_for(Rule.HORDE_DISORDER)) if any(isinstance(e, Crossed) for e in each.events)
    )
    assert {event.unit: event.lost for event in paid.events if isinstance(event, ResolveLost)} == {
        "column": 2,
        "horde": 4,
    }
    assert paid == run(lesson_for(Rule.HORDE_DISORDER))[0]
    assert free.order == paid.order
    assert not any(isinstance(event, ResolveLost) for event in free.events)


def test_the_example_in_the_manual_is_a_lesson(tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "lessons.md").read_text("utf-8")
    (path := tmp_path / "example.toml").write_text(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1])
    (moment,) = run(read_lesson(path))
    assert moment.caption == "With 1 Icon against DN 3, the shot misses."
    assert all(moment.claims.values())
