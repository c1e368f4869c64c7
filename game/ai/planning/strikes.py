"""Chooses an attack by its exact odds."""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from game.ai.planning.evaluation import Outlook
from game.ai.unit_estimates import UnitEstimate
from game.rules import tape
from game.rules.battle import Battle
from game.rules.combat import attacks
from game.rules.combat.odds import Odds, chance_of_test, chance_to_break, odds_of
from game.rules.events import Attack
from game.rules.kinds import mobs
from game.rules.movement import giving_ground
from game.rules.orders import Charge, Fight, Group, Order, Shoot
from game.rules.refusal import Refusal
from game.rules.rule_ids import Rule
from game.rules.units import Band, Block, Unit

# The share of a mob's worth that it loses by fleeing, and of a fleeing mob's that is still worth taking.
_ROUT = 0.6
_FLEEING = 0.4


class Blow(NamedTuple):
    attack: Attack
    odds: Odds
    value: float


class Strike(NamedTuple):
    """An attack order, with one blow for each of its groups."""

    order: Order
    blows: tuple[Blow, ...]
    words: str

    @property
    def value(self) -> float:
        return sum([blow.value for blow in self.blows])


def weigh(outlook: Outlook, battle: Battle, attack: Attack, odds: Odds | None = None) -> Blow:
    odds, foe = odds or odds_of(battle, attack), outlook.pieces[attack.target]
    target = foe.unit
    if target.kind == "lone":
        value = odds.expected * foe.worth + odds.flesh_wounds * foe.price * 0.7
    else:
        value = odds.expected * foe.price
    if isinstance(target, Block):
        # A block fights at full strength to the last, so its last Resolve is worth more than its points.
        value += odds.at_least(target.resolve) * foe.profile.points * target.companies * 0.3
    elif target.kind == "mob" and not mobs.owes_test(target):
        value += chance_to_break(battle, target, odds) * max(foe.worth - value, 0.0) * _ROUT
    # A hit that kills nobody may still shake or pin.
    value += odds.hit * 0.1 * foe.price
    value *= outlook.importance(foe)
    if driven := giving_ground.chance(battle, attack, odds):
        # It does not strike back, and leaves what it was holding or carrying.
        lost = outlook.weights.objective * 0.4 * bool(foe.claim) + 0.3 * outlook.premiums.get(target.id, 0.0)
        value += driven * (outlook.reprisal([foe]) + lost)
    return Blow(
        attack, odds, value * _urgency(outlook, foe) * (outlook.weights.charge if attack.how == "charge" else 1)
    )


def _urgency(outlook: Outlook, foe: UnitEstimate) -> float:
    return _FLEEING if foe.fleeing else outlook.weights.holding if foe.claim else 1.0


def single(battle: Battle, blow: Blow) -> Strike:
    target, how = battle.units[blow.attack.target], blow.attack.how
    order = Shoot(target.id) if how == "shoot" else Fight(target.id) if how == "fight" else Charge(target.id)
    manner = "".join(
        f" {each.reason}" for each in blow.attack.pool if each.rule in (Rule.BLOCK_ARCS, Rule.BLOCK_FLANKS)
    )
    return Strike(order, (blow,), f"{how} {target.name}{manner}{_hope(target, blow)}")


def strikes(outlook: Outlook, battle: Battle, unit: Unit, most: int) -> list[Strike]:
    """The best few attacks that the unit could make from where it stands, the best first."""
    enemies = tape.engaged_with(battle, unit)
    work_out = attacks.melee_attack if enemies else attacks.shot
    marks = enemies or [foe.unit for foe in _likely_targets(outlook, unit) if foe.unit.id in battle.units]
    blows: list[Blow] = []
    for target in marks:
        try:
            blows.append(weigh(outlook, battle, work_out(battle, unit, target)))
        except Refusal:
            continue
        if not enemies and len(blows) >= most + (unit.kind == "mob"):
            break
    blows = sorted((blow for blow in blows if blow.value > 0), key=lambda blow: -blow.value)
    found = [single(battle, blow) for blow in blows]
    if isinstance(unit, Band) and unit.kind == "mob" and not unit.aiming_at:
        found += _divided(outlook, battle, unit, blows[:3])
    return sorted(found, key=lambda strike: -strike.value)[:most]


def _likely_targets(outlook: Outlook, unit: Unit) -> list[UnitEstimate]:
    """Those that may be in range, the most promising first."""
    me = outlook.me
    at = unit.head.at if isinstance(unit, Band) and unit.kind == "squad" else unit.centre

    def promise(foe: UnitEstimate) -> float:
        exact = foe.unit.kind in ("squad", "lone") and unit.kind in ("squad", "lone")
        distance = math.dist(at, foe.mark) - foe.girth - me.girth - (0.0 if exact else 1.0)
        cover = foe.cover - attacks.AIM_ICONS * (unit.aiming_at == foe.unit.id)
        value = me.shot_at(foe, distance, cover) * _urgency(outlook, foe)
        if isinstance(foe.unit, Band) and not mobs.owes_test(foe.unit):
            value *= 1 + 0.8 * mobs.owes_test(foe.unit, min(math.ceil(value / foe.price), foe.build.size - 2))
        return value * outlook.importance(foe)

    promises = [(value, foe) for foe in outlook.targets if (value := promise(foe))]
    return [foe for _, foe in sorted(promises, key=lambda pair: -pair[0])]


def _divided(outlook: Outlook, battle: Battle, mob: Band, blows: list[Blow]) -> Iterator[Strike]:
    """Each group has a Troop's own dice, and an odd group rounds its bonus up."""
    troops = len(mob.models)
    for pair in combinations(blows, 2):
        shooting = pair[0].attack.how == "shoot"
        work_out = attacks.shot if shooting else attacks.melee_attack
        first = min(troops // 2 | 1, troops - 1)
        targets = [battle.units[blow.attack.target] for blow in pair]
        groups = tuple(Group(each.id, size) for each, size in zip(targets, (first, troops - first), strict=True))
        parts = tuple(
            weigh(outlook, battle, work_out(battle, mob, target, group.troops))
            for target, group in zip(targets, groups, strict=True)
        )
        words = f"divide {'fire' if shooting else 'the attack'} between {targets[0].name} and {targets[1].name}"
        yield Strike(Shoot(groups=groups) if shooting else Fight(groups=groups), parts, words)


def _hope(target: Unit, blow: Blow) -> str:
    odds = blow.odds
    if target.kind == "lone" and odds.expected < 0.2 <= odds.flesh_wounds:
        return f", for about {odds.flesh_wounds:.1f} Wounds"
    if odds.expected < 0.05:
        return ", with little hope"
    if isinstance(target, Block):
        if (scatters := odds.at_least(target.resolve)) > 0.3:
            return f", {scatters:.0%} to scatter them"
        return f", for about {odds.expected:.1f} Resolve"
    if target.kind == "lone":
        return f", {odds.expected:.0%} to slay"
    if not mobs.owes_test(target) and (tests := chance_of_test(target, odds)) > max(
        0.3, odds.at_least(len(target.models) - 1)
    ):
        return f", {tests:.0%} to force a Resolve test"
    return f", for about {odds.expected:.1f} slain"
