"""The rules in words: the one source of the text in the game and of `docs/rules.md`."""

import re
from collections.abc import Iterator
from functools import cache
from string import Template
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.content.files import read_toml
from game.content.rulebook.limits import LIMITS
from game.content.typed_loading import convert
from game.folders import ASSETS
from game.rules.rule_ids import Rule
from game.rules.wording import exact_inches

Origin = Literal["source", "ruling", "house"]
ORIGINS: dict[Origin, str] = {
    "source": "What the published game says, in our words. We never change it.",
    "ruling": "Our reading, where the published rule is silent or at odds with itself.",
    "house": "Our own rule, to join the three games into one.",
}
CREDIT = (
    "The mobs are from Wrath & Glory (Cubicle 7), the squads and aiming from a homebrew skirmish game of 2009, and the "
    "hordes from Fantastic Battles (1.2 playtest). Rank & Rabble is not affiliated with their authors or publishers, "
    "nor endorsed by them."
)
# One rule cites another by its id in backticks.
CITATION = re.compile(r"`([a-z._]+)`")


class Ruling(Struct, frozen=True, forbid_unknown_fields=True):
    reading: str
    unclear: str
    why: str


class Part(NamedTuple):
    """Only a ruling has `unclear` and `why`. A new line in `text` begins a paragraph."""

    origin: Origin
    text: str
    unclear: str = ""
    why: str = ""


class RuleText(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    id: str
    title: str
    # A heading for this rule and those that follow it.
    section: str = ""
    # Other words that a player might search for.
    keywords: str = ""
    source: str = ""
    rulings: tuple[Ruling, ...] = ()
    house: str = ""

    @property
    def rule(self) -> Rule:
        return Rule(self.id)

    @property
    def parts(self) -> list[Part]:
        rulings = (Part("ruling", ruling.reading, ruling.unclear, ruling.why) for ruling in self.rulings)
        return [part for part in (Part("source", self.source), *rulings, Part("house", self.house)) if part.text]

    @property
    def origins(self) -> list[Origin]:
        return list(dict.fromkeys(part.origin for part in self.parts))

    @property
    def gist(self) -> str:
        """The first paragraph, without its citations: enough for a tooltip."""
        return re.sub(r" \(`[^)]*`\)", "", self.parts[0].text.partition("\n")[0]).replace("`", "")


class Chapter(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    introduction: str
    rules: tuple[RuleText, ...]


@cache
def chapters() -> tuple[Chapter, ...]:
    written = (convert(read_toml(path), Chapter, path) for path in sorted((ASSETS / "rulebook").glob("[0-9]*.toml")))
    return tuple(replace(chapter, rules=tuple(map(_with_numbers, chapter.rules))) for chapter in written)


def _with_numbers(text: RuleText) -> RuleText:
    """A house rule names the engine's numbers, as `$PRESS_DICE`, so that tuning one cannot leave its text behind."""
    numbers = {name: exact_inches(value) if isinstance(value, float) else value for name, value in LIMITS.items()}
    return replace(text, house=Template(text.house).substitute(numbers))


@cache
def rule_texts() -> dict[Rule, RuleText]:
    """In the order of the book."""
    return {text.rule: text for chapter in chapters() for text in chapter.rules}


def rule_text(rule: Rule) -> RuleText:
    return rule_texts()[rule]


def chapter_of(rule: Rule) -> Chapter:
    return next(chapter for chapter in chapters() if rule_text(rule) in chapter.rules)


def with_citations(text: str) -> Iterator[str | Rule]:
    """The text in pieces: plain words, and the rules that it cites."""
    for number, piece in enumerate(CITATION.split(text)):
        yield Rule(piece) if number % 2 else piece
