"""`attack.drive`: a unit that is badly beaten in close combat is driven back."""

import math
from itertools import combinations

from msgspec.structs import replace

from game.geometry.shapes import SLACK, gap, shifted, towards
from game.rules import tape
from game.rules.battle import Battle
from game.rules.combat.odds import Odds
from game.rules.events import Attack, DrivenBack
from game.rules.kinds import hordes
from game.rules.movement import band_moves, block_moves
from game.rules.movement.band_moves import Walk
from game.rules.movement.block_moves import Manoeuvre
from game.rules.movement.model_paths import Walker
from game.rules.movement.placing import branching_order, finish, head_for, is_sound, place_in_coherency
from game.rules.orders import Step
from game.rules.refusal import Refusal
from game.rules.resolution import Resolution
from game.rules.rule_ids import Rule
from game.rules.units import Band, Block, Model, Unit

DRIVEN = 3.0
# It is beaten by losing one in so many of its models or its Resolve, and at least so many.
ONE_IN = 4
LEAST_LOSS = 2
# The Resolve that it costs a block to have no room.
CORNERED = 2
# A block that would end on a friend goes on until it is clear, but no farther than this.
FARTHEST = 12.0
_STEP = 0.5


def size_of(unit: Unit) -> int:
    return unit.resolve if isinstance(unit, Block) else len(unit.models)


def beating(battle: Battle, unit: Unit) -> int | None:
    """The loss in one attack that drives it back. None if no loss that it could survive would."""
    loss = max(LEAST_LOSS, math.ceil(size_of(unit) / ONE_IN))
    return loss if battle.scenario.options.giving_ground and loss < size_of(unit) else None


def chance(battle: Battle, attack: Attack, odds: Odds) -> float:
    """That the attack drives its target back."""
    target = battle.units[attack.target]
    loss = beating(battle, target) if attack.how != "shoot" else None
    return sum(odds.losses[loss : size_of(target)]) if loss else 0.0


def drive_if_beaten(now: Resolution, before: Unit, attacker_id: str) -> None:
    battle = now.battle
    unit, loss = battle.units[before.id], beating(battle, before)
    if loss is None or size_of(before) - size_of(unit) < loss:
        return
    unit = replace(unit, reeling=True, braced=False)
    now.put(unit)
    attacker = battle.units[attacker_id]
    retreat = (
        block_retreat(now.battle, unit, attacker) if isinstance(unit, Block) else _walk(now.battle, unit, attacker)
    )
    now.tell(DrivenBack(unit.id, attacker_id, retreat is not None, rule=Rule.ATTACK_DRIVE))
    if isinstance(retreat, Manoeuvre):
        block_moves.carry_out(now, retreat)
    elif retreat:
        now.tell(retreat.event)
        now.put(retreat.band)
    elif isinstance(unit, Block):
        hordes.lose_resolve(now, unit.id, CORNERED, Rule.ATTACK_DRIVE)


def block_retreat(battle: Battle, block: Block, attacker: Unit) -> Manoeuvre | None:
    """Straight away from the face that was attacked: the whole way, on through a friend, or as far as there is room."""
    arc = tape.arc_of(block, attacker.bases)

    def attempt(inches: float) -> Manoeuvre:
        away = -inches if arc in ("front", "right") else inches
        step = Step(advance=away) if arc in ("front", "rear") else Step(sidestep=away)
        return block_moves.trace(battle, block, [step], "give_ground")

    farther = (DRIVEN + step * _STEP for step in range(round((FARTHEST - DRIVEN) / _STEP) + 1))
    shorter = (DRIVEN - step * _STEP for step in range(1, round(DRIVEN / _STEP)))
    for distances, worth_going_on in ((farther, {Rule.TABLE_ROOM}), (shorter, set(Rule))):
        for inches in distances:
            try:
                return attempt(inches)
            except Refusal as refusal:
                if refusal.rule not in worth_going_on:
                    break
    return None


class _Driven(Walker):
    def allowance(self, model: Model, slowed: bool = False) -> float:
        """The same for all, whatever their Move and the ground, with a little to find a place in."""
        return DRIVEN + 1


def _walk(battle: Battle, band: Band, attacker: Unit) -> Walk | None:
    walker = _Driven(battle, band)
    away = shifted(towards(band.centre, attacker.centre, -DRIVEN), band.centre, -1)
    wishes = {model.id: shifted(model.at, away) for model in band.models}
    aims = finish(head_for(walker, wishes))
    if is_sound(walker, aims):
        return band_moves.walk(walker, band.moved_to(aims), "give_ground", Rule.ATTACK_DRIVE)
    places = finish(place_in_coherency(walker, wishes, aims, branching_order(band.models, aims)))
    if places is None and all(walker.fits(model, aims[model.id]) for model in band.models):
        # The losses have broken its chain, which it need not mend now.
        places = aims if not _overlap(band.moved_to(aims)) else None
    return band_moves.walk(walker, band.moved_to(places), "give_ground", Rule.ATTACK_DRIVE) if places else None


def _overlap(band: Band) -> bool:
    return any(gap(one, other) < -SLACK for one, other in combinations(band.bases, 2))
