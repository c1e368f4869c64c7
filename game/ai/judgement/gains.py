"""What has been gained so far, in the points that the network counts: Red's less Blue's, as for armies of 500."""

from collections.abc import Sequence

from game.ai.unit_estimates import muster
from game.rules import events as ev
from game.rules.battle import Battle
from game.rules.combat.odds import odds_of
from game.rules.losses import army_worth
from game.rules.rule_ids import Rule
from game.rules.scenario import Scenario, once_a_scenario
from game.rules.table import SIDES, Side

ARMY = 500.0
# The network counts points in these.
HUNDRED = 100.0
A_SCORE = 25.0
THE_WIN = 80.0
SIGNS: dict[Side, int] = {"red": 1, "blue": -1}
_BY_HITS = (Rule.ATTACK_DAMAGE, Rule.ATTACK_SHOCK, Rule.MOB_WOUNDS, Rule.MOB_SHOCK, Rule.HORDE_RESOLVE)


def armies(battle: Battle) -> dict[Side, float]:
    """Each side's points at the start."""
    return _armies(battle.scenario)


@once_a_scenario
def _armies(scenario: Scenario) -> dict[Side, float]:
    return {side: max(float(points), 1.0) for side, points in scenario.points.items()}


def scale(battle: Battle) -> float:
    return 2 * ARMY / sum(armies(battle).values())


def points_left(battle: Battle) -> dict[Side, float]:
    away = (*battle.reserves, *battle.expected, *battle.departed)
    left = {side: float(army_worth(battle, away, side)) if away else 0.0 for side in SIDES}
    for piece in muster(battle).values():
        left[piece.unit.side] += piece.worth
    return left


def lead(battle: Battle) -> float:
    left, won = points_left(battle), {"red": 1, "blue": -1}.get(battle.winner or "", 0)
    score = battle.score["red"] - battle.score["blue"]
    return (left["red"] - left["blue"]) * scale(battle) + A_SCORE * score + THE_WIN * won


def luck(before: Battle, events: Sequence[ev.Event]) -> float:
    """By how much the attacks among these events did more than their exact odds expected."""
    return -sum(SIGNS[before.units[id].side] * points for id, points in lucks(before, events).items()) * scale(before)


def lucks(before: Battle, events: Sequence[ev.Event]) -> dict[str, float]:
    """The army points that each target lost, beyond what the odds expected."""
    found: dict[str, float] = {}
    for event in events:
        if isinstance(event, ev.Attacked):
            target = muster(before)[event.attack.target]
            lost = sum(_loss(each, target.unit.id) for each in events)
            price = target.worth if target.unit.kind == "lone" else target.price
            found[target.unit.id] = (lost - odds_of(before, event.attack).expected) * price
    return found


def _loss(event: ev.Event, unit: str) -> int:
    if isinstance(event, ev.Slain | ev.ResolveLost) and event.unit == unit and event.rule in _BY_HITS:
        return event.lost if isinstance(event, ev.ResolveLost) else 1
    return 0
