"""The attacker's half: may it attack, with what dice, and against what Defence."""

import math
from collections.abc import Sequence
from typing import Literal

from game.geometry.shapes import Shape, span, within
from game.rules import tape
from game.rules.battle import Battle
from game.rules.events import Attack
from game.rules.kinds import hordes, mobs, squads
from game.rules.modifiers import Modifier, total
from game.rules.orders import Fight, Shoot
from game.rules.profiles import Profile
from game.rules.refusal import Refusal
from game.rules.rule_ids import Rule
from game.rules.spatial_index import are_stragglers
from game.rules.units import Band, Block, Model, Unit
from game.rules.wording import counted, inches

AIM_ICONS = 2
FLANK_DICE = 2
GUARD_DICE = 2
Factor = Literal["melee", "short", "long"]


def enemy_of(battle: Battle, unit: Unit, id: str) -> Unit:
    target = battle.units.get(id)
    if target is None:
        raise Refusal(Rule.INPUT, f"There is no unit {id!r} on the table.")
    if target.side == unit.side:
        raise Refusal(Rule.INPUT, f"{target.name} is on the same side.")
    return target


def attacks_for(battle: Battle, unit: Unit, order: Shoot | Fight) -> tuple[Attack, ...]:
    """The one attack, or a mob's several, all checked before any die is rolled."""
    if (order.target is None) == (not order.groups):
        raise Refusal(Rule.INPUT, "Give either a target or, for a mob, groups.")
    work_out = shot if isinstance(order, Shoot) else melee_attack
    if order.target is not None:
        return (work_out(battle, unit, enemy_of(battle, unit, order.target)),)
    targets = [enemy_of(battle, unit, group.target) for group in order.groups]
    mobs.check_groups(unit, order.groups)
    return tuple(work_out(battle, unit, each, group.troops) for each, group in zip(targets, order.groups, strict=True))


def shot(battle: Battle, unit: Unit, target: Unit, group: int | None = None) -> Attack:
    """The unit's shot at the target. The unit need not stand where the battle has it, nor be active."""
    early = _early_leader(battle, unit)
    weapon = battle.profile(early or unit).shooting
    if weapon is None:
        raise Refusal(Rule.ATTACK_POOL, f"{unit.name} has nothing to shoot with.")
    shooter, mark = squads.measured_at(unit), squads.measured_at(target)
    ends = span(*tape.nearest_pair(shooter, mark))
    distance = math.dist(*ends)
    if not within(distance, weapon.range):
        at_leader = ", measured at the leader" if "squad" in (unit.kind, target.kind) else ""
        message = f"{target.name} is {inches(distance)} away{at_leader}; the range is {inches(weapon.range)}."
        raise Refusal(Rule.ATTACK_RANGE, message)
    if isinstance(unit, Block) and tape.arc_of(unit, target.bases if isinstance(target, Block) else mark) != "front":
        raise Refusal(Rule.BLOCK_ARCS, f"{target.name} is outside the front arc.")
    if tape.engaged_with(battle, unit):
        raise Refusal(Rule.MOVE_ENGAGED, f"{unit.name} is engaged, and cannot shoot.")
    if tape.engaged_with(battle, target):
        raise Refusal(Rule.MOVE_ENGAGED, f"{target.name} is in close combat, and cannot be shot at.")
    eyes = [early.base] if early else unit.bases
    if not tape.sees(battle, eyes, target.bases):
        raise Refusal(Rule.TABLE_SIGHT, f"{unit.name} cannot see {target.name}.")
    factor: Factor = "short" if within(distance, weapon.range / 2) else "long"
    if isinstance(unit, Block):
        each = _dice(battle.profile(unit), factor)
        companies = counted(unit.files, "front company", "front companies")
        pool = [Modifier(each * unit.files, Rule.ATTACK_POOL, f"{companies}, {each} each at {factor} range")]
        pool, leader_dice = pool + hordes.shooting_dice(unit, each), 0
    else:
        pool, leader_dice = _band_pool(battle, unit, factor, group)
    if not any(modifier.amount for modifier in pool if modifier.rule == Rule.ATTACK_POOL):
        raise Refusal(Rule.ATTACK_POOL, f"{unit.name} has no dice at {factor} range.")
    aimed = unit.aiming_at == target.id and not early
    cover = tape.cover(battle, target.bases, eyes)
    return Attack(
        unit=unit.id,
        target=target.id,
        how="shoot",
        pool=tuple(modifier for modifier in pool if modifier.amount),
        leader_dice=leader_dice,
        free_icons=(Modifier(AIM_ICONS, Rule.AIM_BONUS, "aimed"),) if aimed else (),
        defence=(_defence(battle, target), *([Modifier(cover, Rule.TABLE_COVER, "cover")] if cover else [])),
        weapon=weapon.plain,
        tape=ends,
        line_up=_line_up(target, shooter),
    )


def melee_attack(
    battle: Battle, unit: Unit, target: Unit, group: int | None = None, *, charging: bool = False
) -> Attack:
    """The unit's close-combat attack on the target. The unit need not stand where the battle has it."""
    early = _early_leader(battle, unit)
    bases = [early.base] if early else unit.bases
    ends = span(*tape.nearest_pair(bases, target.footprint))
    if not tape.in_reach(bases, target.footprint):
        message = f"{target.name} is {inches(math.dist(*ends))} away{' from the leader' if early else ''}"
        raise Refusal(Rule.SQUAD_EARLY if early else Rule.MOVE_ENGAGED, f'{message}; a fight needs 1" or less.')
    if isinstance(unit, Block):
        pool, leader_dice = _block_pool(battle, unit, target, charging), 0
    else:
        pool, leader_dice = _band_pool(battle, unit, "melee", group)
        pool += [Modifier(1, Rule.ATTACK_POOL, "charge")] if charging else []
    if isinstance(target, Block) and not are_stragglers(battle, unit):
        arc = tape.arc_of(target, bases)
        if arc != "front":
            pool.append(Modifier(FLANK_DICE, Rule.BLOCK_ARCS, "in the rear" if arc == "rear" else "in the flank"))
    if not total(pool):
        raise Refusal(Rule.ATTACK_POOL, f"{unit.name} has no dice in close combat.")
    defence = [_defence(battle, target)]
    guards = target.kind in ("lone", "squad")
    if guards and target.aiming_at is not None:
        guards = False
        defence.append(Modifier(0, Rule.AIM_EXPOSED, "aiming, so no guard"))
    return Attack(
        unit=unit.id,
        target=target.id,
        how="charge" if charging else "fight",
        pool=tuple(modifier for modifier in pool if modifier.amount),
        leader_dice=leader_dice,
        defence=tuple(defence),
        guard_dice=GUARD_DICE if guards else 0,
        weapon=battle.profile(early or unit).melee.plain,
        tape=ends,
        line_up=_line_up(target, bases),
    )


def _early_leader(battle: Battle, unit: Unit) -> Model | None:
    acting_early = isinstance(unit, Band) and battle.early_leader and battle.queue[0].unit == unit.id
    return unit.head if acting_early and isinstance(unit, Band) else None


def _dice(profile: Profile, factor: Factor) -> int:
    if factor == "melee":
        return profile.melee.dice
    if profile.shooting is None:
        return 0
    return profile.shooting.short if factor == "short" else profile.shooting.long


def _band_pool(battle: Battle, band: Band, factor: Factor, group: int | None) -> tuple[list[Modifier], int]:
    """The pool, and how many of its first dice are a leader's."""
    how = "in close combat" if factor == "melee" else f"at {factor} range"
    each = _dice(battle.profile(band), factor)
    if band.kind == "lone":
        return [Modifier(each, Rule.ATTACK_POOL, f"one model {how}")], 0
    if band.kind == "mob":
        return [Modifier(each, Rule.ATTACK_POOL, f"one Troop {how}"), mobs.bonus_dice(battle, band, group)], 0
    acting = squads.taking_part(battle, band)
    fighters = squads.in_earshot(band, acting)
    leads = any(model.id == band.leader for model in fighters)
    leader_dice = _dice(battle.profile(band.head), factor) if leads else 0
    goons = len(fighters) - leads
    deaf = f" ({len(acting) - len(fighters)} out of earshot)" if len(fighters) < len(acting) else ""
    return [
        Modifier(leader_dice, Rule.ATTACK_POOL, f"the leader {how}"),
        Modifier(each * goons, Rule.ATTACK_POOL, f"{counted(goons, 'goon')}, {each} each {how}{deaf}"),
    ], leader_dice


def _block_pool(battle: Battle, block: Block, target: Unit, charging: bool) -> list[Modifier]:
    fighters = [number for number, base in enumerate(block.bases) if tape.in_reach([base], target.footprint)]
    each, companies = battle.profile(block).melee.dice, counted(len(fighters), "company", "companies")
    pool = [Modifier(each * len(fighters), Rule.ATTACK_POOL, f"{companies} in reach, {each} each")]
    if charging:
        pool.append(Modifier(len(fighters), Rule.ATTACK_POOL, f"charge, {companies}"))
    if tape.arc_of(block, target.bases) == "front":
        pool += hordes.melee_dice(block, sum(number < block.files for number in fighters), charging)
    return pool


def _defence(battle: Battle, target: Unit) -> Modifier:
    return Modifier(battle.profile(target).defence, Rule.ATTACK_DEFENCE, "Defence")


def _line_up(target: Unit, attacker: Sequence[Shape]) -> tuple[str, ...]:
    if isinstance(target, Block):
        return ()
    return mobs.line_up(target, attacker) if target.kind == "mob" else squads.line_up(target)
