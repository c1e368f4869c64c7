"""Lesson files, key by key. `docs/lessons.md` describes them."""

from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from game.content.factions import read_faction
from game.content.files import BadFile, read_toml
from game.content.rulebook.text import Origin, rule_texts
from game.content.schema import Edges, ScenarioFile
from game.folders import ASSETS
from game.rules.orders import Order
from game.rules.profiles import Profile
from game.rules.rule_ids import Rule

FOLDER = ASSETS / "lessons"
LEFT_TO_RIGHT = Edges(red="east", blue="west")
_Content = TypeVar("_Content")


class Step(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`say` is a Jinja template, and `show` and `claims` are Jinja expressions, over the names in `facts.py`."""

    # Before the step, unseen: go back to the scene's start, play these orders, and pass until this unit's turn.
    again: bool = False
    first: tuple[Order, ...] = ()
    turn: str | None = None
    order: Order | None = None
    refused: Rule | None = None
    # Whose rule it shows, if that is not whose the lesson's first rule chiefly is.
    origin: Origin | None = None
    say: str
    show: tuple[str, ...] = ()
    claims: tuple[str, ...] = ()


class Scene(ScenarioFile, frozen=True, kw_only=True):
    """A scenario, with the steps to play on it."""

    name: str = ""
    size: tuple[float, float] = (32, 20)
    edges: Edges = LEFT_TO_RIGHT
    steps: tuple[Step, ...]


class Lesson(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Its file is named after the first of its rules, which is its id."""

    title: str
    rules: tuple[Rule, ...]
    scenes: tuple[Scene, ...]

    @property
    def id(self) -> str:
        return self.rules[0].value

    @property
    def path(self) -> Path:
        return FOLDER / f"{self.id}.toml"


@cache
def cast() -> dict[str, Profile]:
    """Lessons have profiles of their own, so that tuning the armies cannot spoil them."""
    return read_faction(ASSETS / "rulebook" / "cast.toml").profiles


def read_lesson(path: Path) -> Lesson:
    return read_bundled(path, Lesson)


def read_bundled(path: Path, kind: type[_Content]) -> _Content:
    """A file of the game's own, which needs none of the leniency that a player's gets."""
    try:
        return msgspec.convert(read_toml(path), kind)
    except msgspec.ValidationError as error:
        raise BadFile(path, "", str(error)) from None


@cache
def _lessons() -> dict[Rule, Lesson]:
    return {rule: lesson for lesson in map(read_lesson, sorted(FOLDER.glob("*.toml"))) for rule in lesson.rules}


def lesson_for(rule: Rule) -> Lesson:
    return _lessons()[rule]


def all_lessons() -> list[Lesson]:
    """In the order of the book."""
    return list({lesson_for(rule).id: lesson_for(rule) for rule in rule_texts()}.values())
