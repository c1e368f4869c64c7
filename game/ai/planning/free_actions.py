"""Command points, once-a-battle abilities and waiting. Each plan's value is its gain over going on without it."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from game.ai.planning.evaluation import Outlook
from game.ai.planning.lanes import is_before
from game.ai.planning.plans import Plan, best_plans
from game.ai.planning.strikes import Strike, single, weigh
from game.ai.planning.turns import ideas
from game.ai.unit_estimates import UnitEstimate
from game.rules import abilities, command, engine, tape
from game.rules.battle import Battle, Turn
from game.rules.modifiers import Modifier
from game.rules.movement import allowance
from game.rules.orders import Call, Press, Rouse, UseAbility, Wait
from game.rules.profiles import Ability
from game.rules.rule_ids import Rule
from game.rules.spatial_index import index_of
from game.rules.units import Block

# A once-a-battle ability is kept for a gain of so much, for each round that is left.
_KEEPING = 3.0
# What counts against a wait that the scripts see no reason for, but that a look ahead may.
_DOUBT = 20.0
# The share of its target that an attack must take to be worth getting in first.
_A_GOOD_BLOW = 0.15


def price_of_a_point(outlook: Outlook) -> float:
    """It is cheap when there are more than the side's turns still to come could use, or than it may keep."""
    battle, side = outlook.battle, outlook.unit.side
    kept = command.MOST_POINTS - command.POINTS_A_ROUND if outlook.rounds_left else 0
    spare = command.points(battle, side) - kept
    turns = sum(battle.units[turn.unit].side == side and not turn.leader for turn in battle.queue[1:])
    return outlook.weights.command_point * (0.9 if spare <= 0 else min(0.9, max(turns - spare + 1, 0) / 4))


def _has_a_point(outlook: Outlook) -> bool:
    return command.points(outlook.battle, outlook.unit.side) > 0 and "command" not in outlook.weights.forgoes


def rousings(outlook: Outlook) -> Iterator[Plan]:
    battle = outlook.battle
    for squad in (outlook.pieces[id] for id in battle.fumbled if id in battle.units):
        if squad.unit.side == outlook.unit.side and _has_a_point(outlook):
            gain = 0.2 * squad.worth + _best_attack(outlook, squad)[0] - price_of_a_point(outlook)
            yield Plan(
                gain, (Rouse(squad.unit.id),), f"rouse {squad.unit.name}, who would miss their turn", outlook.unit
            )


def pressed(outlook: Outlook, plan: Plan) -> Plan:
    """The plan, with a command point spent on its attack if that pays."""
    battle = outlook.battle
    if not plan.strike or not _has_a_point(outlook) or battle.queue[0].pressed:
        return plan
    blow = plan.strike.blows[0]
    harder = replace(blow.attack, pool=(*blow.attack.pool, Modifier(command.PRESS_DICE, Rule.COMMAND_PRESS, "")))
    if blow.attack.target not in battle.units:
        return plan
    heavier = weigh(outlook, battle, harder)
    gain = heavier.value - weigh(outlook, battle, blow.attack).value - price_of_a_point(outlook)
    if gain <= 0:
        return plan
    reason = plan.reason.replace(single(battle, blow).words, single(battle, heavier).words)
    reason += ", pressed with a command point"
    return plan._replace(value=plan.value + gain, orders=(Press(), *plan.orders), reason=reason)


def calls(outlook: Outlook) -> Iterator[Plan]:
    """A friend who would strike first at an enemy that is otherwise to act before it."""
    battle, side = outlook.battle, outlook.unit.side
    if not _has_a_point(outlook) or len(battle.queue) < 3 or battle.units[battle.queue[1].unit].side == side:
        return
    sooner: set[str] = set()
    for turn in battle.queue[1:]:
        piece = outlook.pieces[turn.unit]
        if piece.unit.side != side:
            sooner.add(turn.unit)
        elif not turn.leader and turn.unit != outlook.unit.id and not turn.waited:
            value, foe = _best_attack(outlook, piece, sooner)
            if foe:
                gain = 0.3 * (value + _attack(battle, foe, piece)) - price_of_a_point(outlook)
                # A friend who is in no danger from that enemy is called only if the scripts see the gain.
                doubt = _DOUBT * (outlook.weights.thorough and _attack(battle, foe, piece) > 0)
                if gain > -doubt and _would_strike(outlook, turn):
                    why = f"call {piece.unit.name} forward, to act before {foe.unit.name}"
                    yield Plan(gain, (Call(turn.unit),), why, outlook.unit)


def _would_strike(outlook: Outlook, turn: Turn) -> bool:
    """The estimate knows nothing of what stands in the way, nor of the friend's other business."""
    battle = outlook.battle
    then = replace(battle, queue=(turn, *(each for each in battle.queue if each != turn)), has_moved=False)
    friend = then.units[turn.unit]
    return bool(best_plans(ideas(Outlook(then, friend, outlook.weights._replace(thorough=False))))[0].strike)


def _best_attack(
    outlook: Outlook, piece: UnitEstimate, among: set[str] | None = None
) -> tuple[float, UnitEstimate | None]:
    foes = [
        each
        for each in outlook.pieces.values()
        if each.unit.side != piece.unit.side and (among is None or each.unit.id in among)
    ]
    value, foe = max(
        ((_attack(outlook.battle, piece, foe), foe) for foe in foes), key=lambda pair: pair[0], default=(0.0, None)
    )
    return value, foe if value else None


def _attack(battle: Battle, piece: UnitEstimate, foe: UnitEstimate) -> float:
    """About what the one could do to the other in its next turn."""
    gap = math.dist(piece.at, foe.at) - piece.radius - foe.radius
    if piece.fleeing or gap > max(piece.run, piece.range):
        return 0.0
    if enemies := tape.engaged_with(battle, piece.unit):
        return piece.blow_at(foe) if any(enemy.id == foe.unit.id for enemy in enemies) else 0.0
    if not tape.line_is_clear(index_of(battle), piece.at, foe.at):
        return 0.0
    ahead = not isinstance(piece.unit, Block) or tape.arc_of(piece.unit, foe.unit.footprint) == "front"
    charge = piece.blow_at(foe, charging=True) if gap < piece.run and allowance.may_charge(battle, piece.unit) else 0.0
    return ahead * max(charge, piece.shot_at(foe, gap, foe.cover))


def waiting(outlook: Outlook, best: Plan) -> Iterator[Plan]:
    """With nothing to attack now: for a friend to get out of the way, or for an enemy to come within reach."""
    battle, me = outlook.battle, outlook.me
    if not battle.scenario.options.wait or "waiting" in outlook.weights.forgoes:
        return
    if engine.check(battle, Wait()) or _was_brought_forward(battle):
        return
    later = [outlook.pieces[turn.unit] for turn in battle.queue[1:] if not turn.waited]
    # Nobody waits on stragglers.
    later = [each for each in later if each.unit.side == me.unit.side or not each.straggles]
    if plan := None if best.strike or outlook.engaged else _plain_wait(outlook, later):
        yield plan
    elif outlook.weights.thorough and (foes := [foe for foe in outlook.foes if foe in later and not foe.fleeing]):
        if best.strike and _gives_up_the_first_blow(outlook, best.strike, foes):
            return
        yield Plan(-_DOUBT, (Wait(),), f"wait, to act last, with {foes[0].unit.name} still to move", me.unit)


def _gives_up_the_first_blow(outlook: Outlook, strike: Strike, foes: list[UnitEstimate]) -> bool:
    """Whether to wait would let the target of a good attack strike first."""
    blow, me = strike.blows[0], outlook.me
    target = next((foe for foe in foes if foe.unit.id == blow.attack.target), None)
    if target is None or blow.odds.expected * target.price < _A_GOOD_BLOW * target.worth:
        return False
    return _attack(outlook.battle, target, me) > _A_GOOD_BLOW * me.worth


def _was_brought_forward(battle: Battle) -> bool:
    """A call or a leader's word gives it the score of the friend's turn before it. To wait would throw that away."""
    score, side = battle.queue[0].score, battle.side_to_act
    return any(last.score == score and battle.roster[last.unit].side == side for last in battle.played[-1:])


def _plain_wait(outlook: Outlook, later: list[UnitEstimate]) -> Plan | None:
    me = outlook.me
    aimed_at = any(each.unit.aiming_at == me.unit.id for each in later)
    if aimed_at or any(foe in later for foe in outlook.chargers(me.at)):
        return None
    if isinstance(me.unit, Block):
        for friend in (each for each in later if each.unit.side == me.unit.side):
            if is_before(me.unit, friend.at, friend.radius, outlook.stride) and not outlook.lanes.stays(friend.unit):
                return Plan(5.0, (Wait(),), f"wait for {friend.unit.name} to move first", me.unit)
    # Whoever has somewhere to get to gains nothing by letting the enemy move first.
    if any(goal.free for goal in outlook.goals):
        return None
    for foe in (each for each in outlook.foes if each in later and not (each.claim or each.fleeing)):
        if math.dist(foe.at, me.at) - foe.radius - me.radius < foe.run + max(me.run, me.range / 2) - 2:
            return Plan(2.0, (Wait(),), f"wait, to see what {foe.unit.name} will do", me.unit)
    return None


def ability_uses(outlook: Outlook, best: Plan) -> Iterator[Plan]:
    battle, unit = outlook.battle, outlook.unit
    for ability in abilities.unspent(battle, unit).values():
        order = UseAbility(ability.name)
        gain = _for_others(outlook, ability)
        if {"melee_dice", "shooting_dice", "damage", "ignores_cover", "move"} & set(ability.effects):
            empowered = Outlook(engine.play(battle, order).battle, unit, outlook.weights)
            gain += best_plans(ideas(empowered))[0].value - best.value
        yield Plan(gain - _KEEPING * outlook.rounds_left - 0.5, (order,), f"use {ability.name}", unit)


def _for_others(outlook: Outlook, ability: Ability) -> float:
    """What it is worth in the turns still to come this round: to friends under its aura, and against attacks."""
    battle, me = outlook.battle, outlook.me
    to_come = [outlook.pieces[id] for id in dict.fromkeys(turn.unit for turn in battle.queue[1:])]
    value = 0.0
    for friend in (each for each in outlook.pieces.values() if each.unit.side == me.unit.side):
        gap = math.dist(friend.at, me.at) - friend.radius - me.radius
        if friend is not me and not (ability.aura and gap < ability.aura):
            continue
        threat = sum(_attack(battle, foe, friend) for foe in to_come if foe.unit.side != me.unit.side)
        value += min(threat, friend.worth) * (0.12 * ability.defence + 0.03 * ability.nerve)
        if friend is not me and friend in to_come:
            more = max(ability.melee_dice, ability.shooting_dice) + 2 * ability.damage + ability.move / 2
            value += 0.08 * more * _best_attack(outlook, friend)[0]
    return value
