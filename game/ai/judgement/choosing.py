"""Plays plans out on the real engine, and says what each leads to."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, chain
from typing import Any

import numpy as np
from msgspec.structs import replace

from game.ai.judgement import gains
from game.ai.judgement.network import Network
from game.ai.judgement.positions import prospects
from game.ai.judgement.rows import Numbers
from game.ai.judgement.scope import scope_of
from game.ai.planning.plans import Plan
from game.rules import engine
from game.rules.battle import Battle
from game.rules.combat.odds import icon_chances
from game.rules.events import Event
from game.rules.kinds import squads
from game.rules.orders import Allocate, FollowMe, Order, Rouse
from game.rules.units import Band

# What the whole chance to win is worth, beside the points. It is what makes a losing side gamble.
_WINNING = 300.0
# What the log of the odds is worth, down to a chance of about `_HOPELESS`.
_THE_ODDS, _HOPELESS = 30.0, 0.005
# About how many points of lead take an even chance to 73%.
_POINTS_TO_ODDS = 90.0
_TESTS = 6
# Faces for whatever is rolled after a pool, so that every plan meets the same luck. Together they are average.
_OTHER_DICE = ((4, 2, 6, 3, 5, 1), (5, 3, 1, 4, 2, 6), (2, 6, 1, 3, 4, 5))


def merits(battle: Battle, plans: Sequence[Plan], rolls: int, networks: Sequence[Network]) -> Numbers:
    """By plan and network, for the side to act, in `gains`' points.

    A plan that rolls dice is tried with so many sets, poor to good.
    """
    side = battle.side_to_act
    assert side
    outcomes = [list(_outcomes(battle, plan, rolls)) for plan in plans]
    scope = scope_of(battle, battle.active.centre if battle.active else None)
    afters, lucks = zip(*chain.from_iterable(outcomes), strict=True)
    leads, chances = prospects(afters, scope, networks)
    # A few sets of dice are seldom average, and the exact odds say by how much.
    leads, chances = leads - lucks, chances - chances * (1 - chances) * lucks / _POINTS_TO_ODDS
    # A battle that is over yields no more points, and a win must not seem the poorer for coming now.
    for winner, lead in (("red", leads.max(1)), ("blue", leads.min(1))):
        leads[:, [after.winner == winner for after in afters]] = lead[:, None]
    worths = np.split(leads + _worth_of(chances), list(accumulate(map(len, outcomes)))[:-1], axis=1)
    return np.array([gains.SIGNS[side] * each.mean(1) for each in worths])


def _worth_of(chances: Numbers) -> Numbers:
    """A slim chance is worth doubling, so the odds count too."""
    chances = chances.clip(0.0, 1.0)
    odds: Numbers = np.log((chances + _HOPELESS) / (1 - chances + _HOPELESS))
    return _WINNING * chances + _THE_ODDS * odds


def _outcomes(battle: Battle, plan: Plan, rolls: int) -> Iterator[tuple[Battle, float]]:
    """Each with the luck that it had. The battle's dice are a decoy, and these are played on a copy."""
    if not plan.orders:
        yield battle, 0.0
        return
    *first, last = plan.orders
    for order in first:
        battle = engine.play(battle, order).battle
    if not plan.strike:
        for faces in _tests(battle, last):
            yield engine.play(battle, replace(last, dice=faces)).battle, 0.0
        return
    pool = plan.strike.blows[0].attack.dice
    for number in range(rolls):
        after, events = _resolved(battle, replace(last, dice=_faces(pool, number, rolls)))
        yield after, gains.luck(battle, events)


def _tests(battle: Battle, order: Order) -> list[tuple[Any, ...]]:
    """Dice for an order that is no attack, which fail about as often as real ones."""
    if isinstance(order, FollowMe) and isinstance(squad := battle.active, Band):
        return [_faces(squads.discipline_dice(battle, squad), number, _TESTS) for number in range(_TESTS)]
    return [(face,) for face in range(1, 7)] if isinstance(order, Rouse) else [()]


def _resolved(battle: Battle, order: Order) -> tuple[Battle, list[Event]]:
    after, told = engine.play(battle, order)
    events = list(told)
    while after.pending:
        after, told = engine.play(after, Allocate(dice=order.dice[::-1]))
        events += told
    return after, events


@cache
def _faces(pool: int, number: int, rolls: int) -> tuple[Any, ...]:
    """A pool's faces from the middle of that share of its results, and then the other dice."""
    icons = bisect_left(list(accumulate(icon_chances(pool))), (number + 0.5) / rolls)
    scoring = (6,) * (icons // 2) + (4,) * (icons % 2)
    return scoring + (2,) * (pool - len(scoring)) + _OTHER_DICE[number % len(_OTHER_DICE)] * 8
