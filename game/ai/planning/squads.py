"""What only a squad decides: whether its leader acts early, and who takes the hits."""

import math

from game.ai.decision import Decision
from game.ai.planning.evaluation import Outlook, Weights
from game.ai.planning.strikes import single, weigh
from game.ai.unit_estimates import UnitEstimate, expected_loss
from game.rules import tape, victory
from game.rules.battle import Battle
from game.rules.combat import attacks
from game.rules.orders import Allocate, EndTurn
from game.rules.refusal import Refusal
from game.rules.units import Band


def allocation(battle: Battle) -> Decision:
    """The leader last, and before the other goons those who do not help to hold an objective."""
    assert battle.pending
    squad = battle.units[battle.pending.attack.target]
    assert isinstance(squad, Band)
    goons = [id for id in battle.pending.attack.line_up if id != squad.leader]
    if claim := victory.claim(battle, squad):
        objective = battle.scenario.objectives[claim[0]]
        goons.sort(key=lambda id: squad.model(id).base.gap_to(objective) <= victory.OBJECTIVE_REACH)
    return Decision((Allocate(tuple(goons)),), f"{squad.name}: shield the leader; the outermost take the hits.")


def early_turn(battle: Battle, squad: Band, weights: Weights) -> Decision:
    """A leader attacks alone only if that gains more than the squad loses, in dice and in freedom to move."""
    waiting = Decision(
        (EndTurn(),), f"{squad.name}: the leader {'is done' if battle.has_moved else 'waits for the squad'}."
    )
    leader = battle.profile(squad.head)
    engaged = tape.engaged_with(battle, squad)
    if not engaged and not (leader.shooting and _has_target(battle, squad, leader.shooting.range)):
        return waiting
    outlook = Outlook(battle, squad, weights)
    me, best, best_gain = outlook.me, waiting, 0.5
    anchored = 0.0 if engaged or me.claim or squad.pinned or squad.aiming_at or battle.has_moved else 5.0
    until_squad = next((place for place, turn in enumerate(battle.queue) if place and turn.unit == squad.id), 0)
    sooner = {turn.unit for turn in battle.queue[:until_squad]}
    for foe in outlook.engaged or [foe for foe in outlook.foes if _may_reach(battle, squad, foe)]:
        try:
            attack = (attacks.melee_attack if engaged else attacks.shot)(battle, squad, foe.unit)
        except Refusal:
            continue
        blow = weigh(outlook, battle, attack)
        gain = blow.value - anchored - (0.0 if battle.has_moved else _missed(me, foe, attack.dice, bool(engaged)))
        forestalled = foe.unit.id in sooner and blow.odds.at_least(len(attack.line_up) or foe.build.size)
        gain += forestalled * max(foe.blow_at(me), foe.shot_at(me, math.dist(*attack.tape)))
        if gain > best_gain:
            strike, first = single(battle, blow), " before they can act" if forestalled > 0.2 else ""
            best, best_gain = (
                Decision((strike.order,), f"{squad.name}: leader acts early to {strike.words}{first}."),
                gain,
            )
    return best


def _has_target(battle: Battle, squad: Band, reach: float) -> bool:
    at = squad.head.at
    return any(unit.side != squad.side and math.dist(at, unit.centre) < reach + 4 for unit in battle.units.values())


def _may_reach(battle: Battle, squad: Band, foe: UnitEstimate) -> bool:
    """Whether the leader's shot is worth working out."""
    guns = battle.profile(squad.head).shooting
    distance = math.dist(squad.head.at, foe.mark) - foe.girth - 1
    if guns is None or distance > guns.range:
        return False
    return expected_loss(guns.short if 2 * distance <= guns.range else guns.long, 0, False, guns, foe.build) > 0.2


def _missed(squad: UnitEstimate, foe: UnitEstimate, dice: int, close: bool) -> float:
    """What the squad's own attack loses without the leader's dice."""
    weapon = squad.profile.melee if close else squad.profile.shooting
    if weapon is None:
        return 0.0
    pool = squad.pools.melee if close else squad.pools.short
    whole, without = (expected_loss(max(each, 0), 0, close, weapon, foe.build) for each in (pool, pool - dice))
    return (whole - without) * foe.price
