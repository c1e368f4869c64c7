"""What the text of one cell means: numbers, lengths, damage, roles and traits, as people write them."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, get_args

import msgspec

from game.content.factions import title
from game.content.files import BadFile, shown
from game.content.imports.sheet_columns import COLUMNS, LENGTHS, SHOT_DICE
from game.content.typed_loading import convert
from game.content.writing import slug
from game.rules.profiles import Melee, Profile, Role, Shooting, Trait

# What a spreadsheet would run. An apostrophe before it makes it text.
FORMULA = re.compile("['\\s]*[-=+@\uff1d\uff0b\uff0d\uff20]|'*[\t\r\n]")
_NOTHING = ("", "-", "--", "\u2013", "\u2014", "\u2212", "'-", "n/a", "na", "none", "null")
_TEXT = ("name", "figure", "id", "notes", "picture")
_TYPES = {field.name: field.type for each in (Melee, Shooting, Profile) for field in msgspec.structs.fields(each)}
_UNITS = {
    "in": "in\\.?|inch|inches|[\"\u201c\u201d\u2033]|''",
    "cm": "cm|centimet(?:re|er)s?",
    "mm": "mm|millimet(?:re|er)s?",
    "metres": "m|met(?:re|er)s?",
    "feet": "ft\\.?|feet|foot",
    "squares": "sq\\.?|squares?|hex|hexes|cells?|spaces?|tiles?",
    "base widths": "bw|base ?widths?",
}
_INCHES_IN = {"in": 1.0, "cm": 1 / 2.54, "mm": 1 / 25.4}
# Units whose length on a table differs from game to game, and the inches that each may be.
_GAME_UNITS = {"squares": (1.0, 2.0), "metres": (1.0, 0.5), "feet": (0.2, 0.4), "base widths": (2.0, 1.5)}
_ROLE_WORDS: dict[Role, str] = {
    "hero": "hero heroes heroine leader character commander captain champion warlord general officer hq lord boss "
    "wizard mage magic_user sorcerer shaman witch priest psyker rogue",
    "goon": "goon infantry squad soldier trooper elite",
    "troop": "troop mob minion swarm rabble",
    "company": "company companies regiment horde block cavalry fantastic_beast",
    "monster": "monster beast creature dragon giant",
    "vehicle": "vehicle tank walker transport chariot",
    "machine": "machine artillery engine cannon catapult",
}
_ROLES = {word: role for role, words in _ROLE_WORDS.items() for word in words.split()}
_TRAITS: dict[str, str] = {trait: trait for trait in get_args(Trait)} | {"indirect": "indirect"}
_TRAITS |= dict.fromkeys(("fly", "flies", "flyer", "flier", "flight"), "flying")
_TRAITS |= {"skirmisher": "skirmishers", "skirmish": "skirmishers", "cavalry": "mounted", "horde": "irregular"}
# The Defence of a soldier who is hit on 4+, or who saves on 5+.
_EVEN_DEFENCE = 3


class Question(NamedTuple):
    """`answers` gives each its label. One with a `usual` answer need not be asked, though the player is told."""

    id: str
    text: str
    answers: dict[str, str]
    usual: str = ""


class Unclear(Exception):
    """A cell that cannot be read, and texts that its writer may have meant."""

    def __init__(self, cause: str, *mends: str) -> None:
        self.cause, self.mends = cause, mends


class Unanswered(Exception):
    """A cell that cannot be read until the question is answered."""

    def __init__(self, question: Question) -> None:
        self.question = question


def key_of(column: str) -> str:
    """Its key within its profile or its weapon."""
    return "short" if column == SHOT_DICE else COLUMNS[column].rpartition(".")[2]


def is_blank(column: str, text: str) -> bool:
    """A dash is as good as nothing, but in a name, which may be anything."""
    if key_of(column) == "range" and text.lower() in ("melee", "close", "cc"):
        return True
    return not text if column in ("name", "id") else text.lower() in _NOTHING


def is_legible(column: str, text: str) -> bool:
    try:
        if not is_blank(column, text):
            Cells({}).read(column, text)
    except Unanswered:
        return True
    except Unclear:
        return False
    return True


def checked(key: str, value: object) -> object:
    """Raises `Unclear` unless a profile or a weapon may hold it."""
    try:
        return convert(value, _TYPES[key], Path())
    except BadFile as error:
        raise Unclear(": ".join(filter(None, (error.place, error.cause)))) from None


class Cells:
    """Reads cells by the answers given, and keeps every question that a cell turned on."""

    def __init__(self, answers: Mapping[str, str]) -> None:
        self.answers, self.questions = answers, dict[str, Question]()
        self.metric: set[str] = set()

    def read(self, column: str, text: str, heading: str = "") -> dict[str, object]:
        """The keys that a cell fills, in its profile or its weapon. Raises `Unclear` or `Unanswered`."""
        key, word = key_of(column), text.lower().removeprefix("'").replace("\u2212", "-")
        if key == "figure" and re.fullmatch(r"[A-Za-z][A-Za-z _]*", text):
            return {key: checked(key, slug(text))}
        if key in _TEXT:
            text = text[1:] if text.startswith("'") and FORMULA.match(text[1:]) else text
            return {key: text if key in ("notes", "picture") else checked("name", text)}
        if key == "role":
            return self._role(text)
        if key == "abilities" and text.startswith("[{"):
            return {key: checked(key, _abilities(text))}
        if key in ("traits", "abilities"):
            return _traits(text)
        if key == "indirect":
            return {key: _yes_or_no(word)}
        if key == "damage":
            return {each: checked(each, value) for each, value in _damage(word, text).items()}
        if column in LENGTHS:
            value = self._length(column, word, text, heading)
        elif key == "defence" and re.fullmatch(r"[1-7] ?\+", word):
            value = self._defence(int(word[0]))
        else:
            value = _amount(key, word, text)
        if value == 0 and key in ("range", "shock"):
            return {}
        if key == "base" and isinstance(value, int) and 15 <= value <= 200:
            raise Unclear(f'{value}" is too wide for a base; if it is millimetres, write {value}mm', f"{value}mm")
        return dict.fromkeys(("short", "long") if column == SHOT_DICE else (key,), checked(key, value))

    def _ask(self, question: Question) -> str:
        self.questions.setdefault(question.id, question)
        if (answer := self.answers.get(question.id, question.usual)) not in question.answers:
            raise Unanswered(question)
        return answer

    def _role(self, text: str) -> dict[str, object]:
        whole = slug(text[:80])
        words = whole.split("_")
        # In "Elite company" the last word decides.
        guesses = [each for word in (whole, words[-1]) for each in (word, word.removesuffix("s"))]
        role: str | None = next((_ROLES[guess] for guess in guesses if guess in _ROLES), None)
        if role is None:
            answers = {role: title(role) for role in get_args(Role)}
            role = self._ask(Question(f"role_{whole}", f"The game has no role {shown(text)}. Which is it?", answers))
        return {"role": role, "traits": [_TRAITS[word] for word in words if word in _TRAITS]}

    def _defence(self, roll: int) -> int:
        text = f"A Defence such as {roll}+ is a roll of one die, and the game counts Icons. What is the roll for?"
        answers = {
            "hit": "To hit it: higher is harder",
            "save": "To save: lower is harder",
            "number": "Keep the number as it is",
        }
        values = {"hit": _EVEN_DEFENCE + roll - 4, "save": _EVEN_DEFENCE + 5 - roll, "number": roll}
        return max(1, values[self._ask(Question("defence", text, answers))])

    def _length(self, column: str, word: str, text: str, heading: str) -> object:
        unit = "in"
        for name, pattern in _UNITS.items():
            if re.search(rf"[(\[][^)]*(?<![a-z])(?:{pattern})(?![a-z])", heading[:80].lower()):
                unit = name
        for name, pattern in _UNITS.items():
            if written := re.fullmatch(rf"(.*[\d.,\u00bd]) ?(?:{pattern})", word[:80]):
                word, unit = written[1], name
        number = _number(re.sub("(?<=\\d) ?\u00bd$|(?<=\\d) 1/2$", ".5", word))
        if number is None or unit == "in":
            return text if number is None else number
        if unit in _INCHES_IN:
            self.metric.add(column)
            step = 0.05 if column == "base" else 0.5
            return round(round(number * _INCHES_IN[unit] / step) * step, 2)
        answers = {f"{inches:g}": f'{inches:g}" each' for inches in _GAME_UNITS[unit]}
        asking = f"Lengths are in {unit}, and the game measures in inches. How long are they on the table?"
        return round(number * float(self._ask(Question(slug(unit), asking, answers, "1" * (unit == "squares")))), 2)


def _number(word: str) -> float | None:
    word = re.sub(r"(?<=\d) (?=\d{3}$)", "", word)
    if not re.fullmatch(r"[-+]?(\d{1,18}([.,]\d{0,18})?|[.,]\d{1,18})(e[-+]?\d\d?)?", word):
        return None
    number = float(word.replace(",", "."))
    return int(number) if number.is_integer() else number


def _amount(key: str, word: str, text: str) -> object:
    """Text that is no number is passed on as it is, for the profile's own check to refuse."""
    if key in ("dice", "short", "long", "damage_dice"):
        word = re.sub(r"(?<=\d) ?(d6?|ed|dice|die)$", "", word)
    elif key == "pierce":
        # Other games write it as what it takes off: AP -2.
        word = word.strip("()-")
    elif key == "points":
        word = re.sub(r"(?<=\d) ?(pts?\.?|points?)$", "", word)
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", word):
        cause = f"{text!r} could be thousands or decimals; write it in digits alone"
        raise Unclear(cause, re.sub(r"\D", "", word), word[:-4])
    if re.fullmatch(r"[1-7] ?\+", word):
        raise Unclear(f"{text!r} is a roll to make, and the game needs an amount here")
    return text if (number := _number(word)) is None else number


def _damage(word: str, text: str) -> dict[str, object]:
    if rolled := re.fullmatch(r"(\d{1,9}) ?(?:\+ ?|/)(\d{0,9}) ?(?:ed|d|dice|die)", word):
        return {"damage": int(rolled[1]), "damage_dice": int(rolled[2] or 1)}
    if shock := re.fullmatch(r"shock (\d{1,9})|(\d{1,9}) ?shock", word):
        return {"shock": int(shock[1] or shock[2])}
    if pips := re.fullmatch(r"(?:(\d\d?) ?\+ ?)?(\d?)d([3468])(?: ?\+ ?(\d\d?))?", word):
        plus, dice = int(pips[1] or pips[4] or 0), int(pips[2] or 1)
        mean = plus + round(dice * (int(pips[3]) + 1) / 2)
        cause = f"{text!r} adds up pips, and the game's damage dice add their Icons; write damage such as 4+2d"
        raise Unclear(cause, f"{mean}+0d", *[f"{plus}+{dice}d"] * bool(plus))
    return {"damage": _amount("damage", word, text)}


def _traits(text: str) -> dict[str, object]:
    """A phrase that the game does not know is kept whole, as a note."""
    traits, notes = [], []
    for phrase in filter(None, map(str.strip, re.split(r"[,;|/](?![^(]{0,80}\))", text))):
        words = [word for word in re.split(r"[\s+&.]+", phrase.lower()) if word not in ("", "and")]
        if all(word in _TRAITS for word in words):
            traits += [_TRAITS[word] for word in words]
        elif phrase.lower() not in _NOTHING:
            notes.append(phrase)
    return {"traits": traits, "strange_traits": notes}


def _abilities(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise Unclear("is not a list of abilities as the game exports it; empty it, and add them in the game") from None


def _yes_or_no(word: str) -> bool:
    if word not in (yes := ("yes", "y", "true", "x", "1")) and word not in ("no", "n", "false", "0"):
        raise Unclear(f"should be yes or no, not {shown(word)}")
    return word in yes
