"""Challenges: positions of a round or two that turn on one rule. `docs/challenges.md` describes their files."""

from functools import cache
from typing import Literal

from game.content.rulebook.lessons import read_bundled
from game.content.rulebook.scripts import Plan, ScriptedScenario
from game.folders import ASSETS
from game.rules.rule_ids import Rule

FOLDER = ASSETS / "challenges"
Grade = Literal["easy", "tricky", "hard"]


class Challenge(ScriptedScenario, frozen=True, kw_only=True):
    """Its `description` sets the task. It is solved by winning the battle."""

    grade: Grade
    # The rule that it turns on comes first.
    rules: tuple[Rule, ...]
    hint: str
    # So that only the task can win it.
    breaking_point: int = 100
    # Round by round: the play that wins, and the tempting one that does not.
    answer: tuple[Plan, ...]
    obvious: tuple[Plan, ...]


@cache
def all_challenges() -> dict[str, Challenge]:
    """By id, the easiest first."""
    return {each.id: each for each in (read_bundled(path, Challenge) for path in sorted(FOLDER.glob("*.toml")))}
