"""What only a squad decides: whether its leader acts early, and who takes the hits."""

import math
from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from game.ai.decision import Decision
from game.ai.planning import turns
from game.ai.planning.evaluation import Outlook
from game.ai.planning.plans import Plan, best_plans, worth_of_place
from game.ai.planning.strikes import single, weigh
from game.ai.planning.weights import Weights
from game.ai.unit_estimates import UnitEstimate
from game.rules import early_turns, engine, leaders_word
from game.rules.battle import Battle
from game.rules.combat import attacks, dice_pool
from game.rules.combat.odds import pass_chance
from game.rules.kinds import squads
from game.rules.missions import objectives
from game.rules.orders import Allocate, EndTurn, FollowMe, Steady, TakeAim
from game.rules.refusal import Refusal
from game.rules.table import opponent
from game.rules.units import Band, Unit

# A leader does not go ahead of the squad for less harm than this.
_LITTLE = 0.25


def allocation(battle: Battle) -> Decision:
    """The leader last, the specialists next to last, and first those who do not help to hold an objective."""
    assert battle.pending
    squad = battle.units[battle.pending.attack.target]
    assert isinstance(squad, Band)
    goons = [id for id in battle.pending.attack.line_up if id != squad.leader]
    if claim := objectives.claim(battle, squad):
        objective, reach = battle.scenario.objectives[claim[0]], objectives.reach_of(battle.scenario, claim[0])
        goons.sort(key=lambda id: squad.model(id).base.gap_to(objective) <= reach)
    goons.sort(key=lambda id: squad.model(id).specialist)
    return Decision((Allocate(tuple(goons)),), f"{squad.name}: shield the leader; the outermost take the hits.")


def early_turn(battle: Battle, squad: Band, weights: Weights) -> list[Plan]:
    """What the leader might do, the best first, each with its gain over waiting for the squad."""
    waiting = Plan(0.5, (EndTurn(),), f"the leader {'is done' if battle.has_moved else 'waits for the squad'}", squad)
    words = battle.scenario.options.leaders_order and squad.kind == "squad" and not battle.has_moved
    # Where only attacks are open to it, `_alone` finds out which are legal.
    worth_a_thought = early_turns.has_choice(battle) if words else _has_a_mark(battle, squad, weights)
    if "early turns" in weights.forgoes or not worth_a_thought:
        return [waiting]
    outlook = Outlook(battle, squad, weights)
    plans = [waiting, *_alone(outlook, squad)]
    if words:
        plans += _words(outlook, squad)
    return sorted(plans, key=lambda plan: -plan.value)


def _has_a_mark(battle: Battle, squad: Band, weights: Weights) -> bool:
    """A leader's few dice seldom do much alone, but against the last of a unit."""
    if weights.thorough or battle.has_moved:
        return bool(early_turns.near_enough(battle, squad))
    # The first question is much the quicker to answer.
    any_remnant = any(map(_is_remnant, battle.army(opponent(squad.side))))
    return any_remnant and any(map(_is_remnant, early_turns.near_enough(battle, squad)))


def _is_remnant(unit: Unit) -> bool:
    return (len(unit.models) if isinstance(unit, Band) else unit.resolve) <= 2


def _sooner(battle: Battle, squad: Band) -> set[str]:
    """Those who act between the leader and the squad."""
    return {turn.unit for turn in takewhile(lambda turn: turn.unit != squad.id, battle.queue[1:])}


def _alone(outlook: Outlook, squad: Band) -> Iterator[Plan]:
    """A leader attacks alone only if that gains more than the squad loses, in dice and in freedom to move."""
    battle, me, engaged = outlook.battle, outlook.me, bool(outlook.engaged)
    anchored = 0.0 if engaged or me.claim or squad.pinned or squad.aiming_at or battle.has_moved else 5.0
    reach = dice_pool.longest_range(battle, squad)
    for foe in outlook.engaged or [foe for foe in outlook.foes if math.dist(me.mark, foe.mark) - foe.girth - 1 < reach]:
        try:
            attack = (attacks.melee_attack if engaged else attacks.shot)(battle, squad, foe.unit)
        except Refusal:
            continue
        blow = weigh(outlook, battle, attack)
        gain = blow.value - anchored - (0.0 if battle.has_moved else _missed(me, foe, attack.dice, engaged))
        forestalled = foe.unit.id in _sooner(battle, squad) and blow.odds.at_least(
            len(attack.line_up) or foe.build.size
        )
        gain += forestalled * max(foe.blow_at(me), foe.shot_at(me, math.dist(*attack.tape)))
        strike, first = single(battle, blow), " before they can act" if forestalled > 0.2 else ""
        if blow.odds.expected < _LITTLE and not battle.has_moved and gain < 0:
            continue
        yield Plan(gain, (strike.order,), f"leader acts early to {strike.words}{first}", squad, strike)


def _missed(squad: UnitEstimate, foe: UnitEstimate, dice: int, close: bool) -> float:
    """What the squad's own attack loses without the leader's dice."""
    if close:
        return squad.blow_at(foe) - squad.blow_at(foe, more_dice=-dice)
    return squad.shot_at(foe, 0.0) - squad.shot_at(foe, 0.0, more_dice=-dice)


def _words(outlook: Outlook, squad: Band) -> Iterator[Plan]:
    """Each is judged by the turn that the squad could then play, against the one that it could play without."""
    battle, weights = outlook.battle, outlook.weights
    whole = Outlook(leaders_word.squads_turn(battle), squad, weights)
    best = best_plans(turns.ideas(whole))[0]
    if squad.pinned:
        steadied = replace(squad, pinned=False)
        freed = best_plans(turns.ideas(Outlook(whole.battle.with_unit(steadied), steadied, weights)))[0]
        yield Plan(freed.value - best.value, (Steady(),), "the leader steadies them, so that they can move", squad)
    sooner = _sooner(battle, squad)
    if not engine.check(battle, FollowMe()):
        threats = outlook.engaged or outlook.chargers(outlook.me.at)
        stake = max(
            (foe.blow_at(outlook.me, not outlook.engaged) for foe in threats if foe.unit.id in sooner), default=0.0
        )
        if best.strike and any(outlook.pieces[id].unit.side != squad.side for id in sooner):
            stake += best.strike.value
        passes = pass_chance(squads.discipline_dice(battle, squad), leaders_word.FOLLOW_DN)
        if stake:
            words = f"follow me, {passes:.0%} that the squad acts at once"
            yield Plan(0.3 * stake * (2 * passes - 1), (FollowMe(),), words, squad)
    if "aiming" in weights.forgoes or outlook.engaged or outlook.carries:
        return
    place = worth_of_place(whole, squad, moved=False)
    for foe in sorted(
        outlook.targets, key=lambda foe: -outlook.me.shot_at(foe, 0.0, foe.cover) * outlook.importance(foe)
    ):
        if not engine.check(battle, order := TakeAim(foe.unit.id)):
            aimed = attacks.shot(whole.battle, replace(squad, aiming_at=foe.unit.id), foe.unit)
            watch = turns.watching(whole, foe)
            gain = place + weigh(whole, whole.battle, aimed).value + watch - best.value
            # An aim that the squad would only give up is no use, however little it costs.
            if gain > 0:
                why = ", in case of a charge before the squad moves" * (gain <= watch)
                yield Plan(gain, (order,), f"take aim at {foe.unit.name}{why}", squad)
