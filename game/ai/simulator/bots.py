"""Finds a player by name: a level, or a bot of the user's own."""

import runpy
import sys
from functools import cache
from pathlib import Path

import msgspec

from game.ai.players import LEVELS, Decision, Player
from game.content.files import BadFile, suggestion
from game.rules.orders import Order
from game.rules.refusal import Refusal
from game.rules.rule_ids import Rule


def find_player(name: str) -> str | Player:
    """A level, or a new bot of the class that `FILE.py:CLASS` names. Raises `BadFile`."""
    if name.lower() in LEVELS:
        return name.lower()
    file, _, class_name = name.rpartition(":")
    if not file.lower().endswith(".py"):
        hint = suggestion(name, list(LEVELS), "levels")
        raise BadFile(name, "", f"is neither a level nor a bot, given as FILE.py:CLASS; {hint}")
    bot_class = _names_in(file).get(class_name)
    if not isinstance(bot_class, type) or not hasattr(bot_class, "decide"):
        raise BadFile(file, class_name, "is not a class with a method `decide`")
    try:
        bot: Player = bot_class()
    except Exception as error:
        raise BadFile(file, class_name, f"cannot be made: {error!r}") from None
    return bot


def well_formed(decision: Decision) -> Decision:
    """A bot's decision with lists as tuples and numpy's numbers as Python's. Raises `Refusal` for any other slip."""
    try:
        orders, reason = decision
        plain = msgspec.to_builtins(orders, enc_hook=lambda value: value.tolist())
        return Decision(msgspec.convert(plain, tuple[Order, ...]), str(reason or ""))
    except (TypeError, ValueError, AttributeError, msgspec.ValidationError) as error:
        raise Refusal(Rule.INPUT, f"The answer should be Decision((order, ...), reason): {error}.") from None


@cache
def _names_in(file: str) -> dict[str, object]:
    if not Path(file).is_file():
        raise BadFile(file, "", "there is no such file")
    sys.path.append(str(Path(file).absolute().parent))
    try:
        return runpy.run_path(file)
    except Exception as error:
        raise BadFile(file, "", f"cannot be run: {type(error).__name__}: {error}") from None
