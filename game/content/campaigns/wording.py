"""What a campaign promises, in words."""

from game.content.campaigns.army import Profiles
from game.content.campaigns.schema import BattleEntry, NamedUnit
from game.content.factions import profile_name
from game.content.skirmish.armies import size_of
from game.rules.wording import listed

# `aftermath.py` keeps this promise.
CARRIED_OVER = (
    "A unit that is destroyed is gone for good, so withdraw it in time. Any other comes home with half of its losses "
    "healed. It gains 1 experience for holding the field to the end, and 1 for destroying half its own worth."
)


def makeup(unit: NamedUnit, profiles: Profiles) -> str:
    """Such as "Charter fusilier, squad of 6"."""
    name = profile_name(unit.profile, profiles[unit.profile])
    return name if unit.kind == "lone" else f"{name}, {unit.kind} of {size_of(unit)}"


def reward_text(battle: BattleEntry, profiles: Profiles) -> str:
    parts = [f"{battle.coin} coin"] * bool(battle.coin)
    if joins := battle.joins:
        parts.append(f"{joins.name} ({makeup(joins, profiles)})" if joins.name else makeup(joins, profiles))
    return listed(parts)
