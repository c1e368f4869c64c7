"""The one door: every change to a battle is an order given to `play`."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, assert_never

from game.rules import abilities, command, deployment, leaders_word, orders, turns, withdrawal
from game.rules.battle import Battle, Phase
from game.rules.combat import aiming, attacks, bracing, charging, rallying, resolving
from game.rules.combat.odds import Odds, odds_of
from game.rules.events import Attack, Event
from game.rules.kinds import heroes, mobs
from game.rules.movement import band_moves, block_moves, drill, flight
from game.rules.movement.block_moves import Manoeuvre
from game.rules.orders import Order
from game.rules.refusal import Refusal
from game.rules.resolution import Resolution
from game.rules.rule_ids import Rule
from game.rules.units import Band, Block, Unit

_Deed = Callable[[Resolution], None]
_PHASE_OF: dict[type, Phase] = {
    orders.Deploy: "deploy",
    orders.RollInitiative: "initiative",
    orders.Allocate: "allocate",
    orders.EndRound: "end",
}
# After these a leader who was early still acts with the squad.
_NOT_ACTING = orders.EndTurn | orders.LeadersWord
_WAITING_FOR: dict[Phase, str] = {
    "deploy": "The armies are still deploying.",
    "initiative": "The round has not begun: initiative is still to roll.",
    "turn": "A unit's turn is under way.",
    "allocate": "The hits must be allocated first.",
    "end": "Every unit has had its turn: the round is to be ended.",
    "over": "The battle is over.",
}


class Outcome(NamedTuple):
    battle: Battle
    events: tuple[Event, ...]


class Forecast(NamedTuple):
    """What an attack order would come to. `attack` is None for a charge in which the block scatters on the way."""

    attack: Attack | None
    odds: Odds
    approach: band_moves.Walk | Manoeuvre | None = None
    # The shot that meets a charge, and its odds. Those of the charge allow for it.
    watch: tuple[Attack, Odds] | None = None


def play(battle: Battle, order: Order) -> Outcome:
    """The battle after the order, and what happened. Raises `Refusal` if the order breaks a rule."""
    deed = _checked(battle, order)
    now = Resolution(battle, order.dice)
    deed(now)
    if battle.queue:
        turns.carry_on(now, declined=isinstance(order, _NOT_ACTING) and not battle.has_moved)
    return Outcome(now.battle, tuple(now.events))


def check(battle: Battle, order: Order) -> Refusal | None:
    """Why `play` would refuse the order, if it would."""
    try:
        _checked(battle, order)
    except Refusal as refusal:
        return refusal
    return None


def forecast(battle: Battle, order: orders.Shoot | orders.Fight | orders.Charge) -> Forecast:
    """The exact odds of the order (of a divided attack's first group). Raises `Refusal` as `play` would."""
    _check_moment(battle, order)
    unit = _active(battle, order)
    if isinstance(order, orders.Charge):
        onset = charging.check(battle, unit, attacks.enemy_of(battle, unit, order.target))
        odds, met = charging.odds(battle, onset)
        return Forecast(onset.attack, odds, onset.approach, (onset.watch, met) if onset.watch and met else None)
    attack = attacks.attacks_for(battle, unit, order)[0]
    return Forecast(attack, odds_of(battle, attack))


def _check_moment(battle: Battle, order: Order) -> None:
    if battle.phase != _PHASE_OF.get(type(order), "turn"):
        raise Refusal(Rule.ROUND_TURN, _WAITING_FOR[battle.phase])


def _active(battle: Battle, order: Order) -> Unit:
    unit = battle.units[battle.queue[0].unit]
    fleeing = isinstance(unit, Band) and unit.fleeing
    if fleeing and not isinstance(order, orders.Flee):
        raise Refusal(Rule.MOB_FLEE, f"{unit.name} is fleeing, and can do nothing else.")
    if isinstance(order, orders.Flee) and not fleeing:
        raise Refusal(Rule.MOB_FLEE, f"{unit.name} is not fleeing.")
    return unit


def _checked(battle: Battle, order: Order) -> _Deed:
    """Does all the checking, and no more. What it returns does the rest, and cannot fail."""
    _check_moment(battle, order)
    match order:
        case orders.Deploy():
            deed = deployment.leave_out if order.leave_out else deployment.deploy
            return partial(deed, unit=deployment.check_deploy(battle, order))
        case orders.RollInitiative():
            return turns.roll_initiative
        case orders.EndRound():
            return turns.end_round
        case orders.Allocate():
            assert battle.pending
            line_up = resolving.check_allocation(battle, battle.pending, order.models)
            return partial(resolving.allocate, pending=battle.pending, line_up=line_up)
    unit = _active(battle, order)
    match order:
        case orders.Move():
            return partial(band_moves.move, checked=band_moves.check_move(battle, _band(unit), order.to, order.run))
        case orders.March():
            return partial(
                block_moves.march, checked=block_moves.check_march(battle, _block(unit), order.steps, order.run)
            )
        case orders.AboutFace():
            return partial(block_moves.march, checked=drill.check_about_face(battle, _block(unit)))
        case orders.Conform():
            return partial(block_moves.march, checked=drill.check_conform(battle, _block(unit)))
        case orders.Reform():
            reform = drill.check_reform(battle, _block(unit), order.formation, order.facing)
            return partial(block_moves.march, checked=reform)
        case orders.Shoot() | orders.Fight():
            return partial(resolving.strike, attacks=attacks.attacks_for(battle, unit, order))
        case orders.Charge():
            target = attacks.enemy_of(battle, unit, order.target)
            return partial(charging.charge, onset=charging.check(battle, unit, target))
        case orders.Aim():
            target = attacks.enemy_of(battle, unit, order.target)
            aiming.check_aim(battle, unit, target)
            return partial(aiming.aim, unit=unit, target=target)
        case orders.StopAiming():
            aiming.check_stop(battle, unit)
            return partial(Resolution.end_aim, unit_id=unit.id)
        case orders.FormMob():
            return partial(mobs.form, bands=mobs.check_form(battle, unit, order.others))
        case orders.SplitMob():
            return partial(mobs.split, parts=mobs.check_split(battle, unit, order.parts))
        case orders.Flee():
            return partial(flight.flee, mob=_band(unit))
        case orders.TakeAim() | orders.FollowMe() | orders.Steady():
            return partial(leaders_word.give, squad=leaders_word.check(battle, unit, order), word=order)
        case orders.Brace():
            bracing.check_brace(battle, unit)
            return partial(bracing.brace, unit=unit)
        case orders.Rally():
            return partial(rallying.rally, rallied=rallying.check_rally(battle, unit))
        case orders.Wait():
            turns.check_wait(battle, unit)
            return turns.wait
        case orders.Press():
            command.check_press(battle, unit)
            return partial(command.press, unit=unit)
        case orders.Rouse():
            command.check_rouse(battle, unit, friend := _friend(battle, unit, order.unit))
            return partial(command.rouse, squad=friend)
        case orders.Call():
            command.check_call(battle, unit, friend := _friend(battle, unit, order.unit))
            return partial(command.call, friend=friend)
        case orders.UseAbility():
            abilities.check_use(battle, unit, order.name)
            return partial(abilities.use, unit=unit, name=order.name)
        case orders.Join():
            host = _friend(battle, unit, order.unit)
            return partial(heroes.join, hero=heroes.check_join(battle, unit, host), host=host)
        case orders.Leave():
            return partial(heroes.leave, host=unit, hero=heroes.check_leave(battle, unit))
        case orders.Withdraw():
            withdrawal.check(battle, unit)
            return partial(withdrawal.withdraw, unit=unit)
        case orders.EndTurn():
            return _end_turn
    assert_never(order)


def _friend(battle: Battle, unit: Unit, id: str) -> Unit:
    if id not in battle.units or battle.units[id].side != unit.side:
        raise Refusal(Rule.INPUT, f"There is no friendly unit {id!r} on the table.")
    return battle.units[id]


def _end_turn(now: Resolution) -> None:
    now.ends_turn = True


def _band(unit: Unit) -> Band:
    if isinstance(unit, Block):
        raise Refusal(Rule.INPUT, f"{unit.name} is a block, and moves with `march`.")
    return unit


def _block(unit: Unit) -> Block:
    if isinstance(unit, Band):
        raise Refusal(Rule.INPUT, f"That order is for blocks, and {unit.name} is none.")
    return unit
