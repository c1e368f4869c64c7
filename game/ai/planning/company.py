"""Places beside friends, for a unit whose ability needs a friend or helps one."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from game.ai.planning.errands import Estimates
from game.ai.unit_estimates import UnitEstimate
from game.rules import abilities
from game.rules.battle import Battle

# The share of a unit's worth that each die, or the like, of an ability is taken to add.
_A_DIE = 0.025
# Only so many of the nearest friends are weighed.
_FRIENDS = 2


class Company(NamedTuple):
    """It is worth `value` to have one's centre within `reach` of the friend's."""

    friend: UnitEstimate
    reach: float
    value: float


def company(battle: Battle, pieces: Estimates, me: UnitEstimate) -> Iterator[Company]:
    unspent = abilities.unspent(battle, me.unit)
    for _, ability in abilities.held_by(battle, me.unit):
        if not (ability.aura or ability.when == "near_friend") or (ability.once and ability.name not in unspent):
            continue
        share = _A_DIE * max(getattr(ability, effect) for effect in ability.effects) / (1 + 2 * ability.once)
        friends = (each for each in pieces.values() if each.unit.side == me.unit.side and each is not me)
        for friend in sorted(friends, key=lambda each: math.dist(each.at, me.at))[:_FRIENDS]:
            reach = (ability.aura or abilities.NEAR_FRIEND) + friend.radius + me.radius - 0.5
            yield Company(friend, reach, share * (friend if ability.aura else me).worth)
