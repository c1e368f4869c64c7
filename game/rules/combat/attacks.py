"""The attacker's half: may it attack this target, with what dice, and against what Defence."""

import math
from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from game.geometry.shapes import Point, Shape, span, within
from game.rules import abilities, tape
from game.rules.abilities import Doing
from game.rules.battle import Battle
from game.rules.combat import dice_pool
from game.rules.combat.dice_pool import Pool
from game.rules.combat.odds import odds_of
from game.rules.command import PRESS_DICE
from game.rules.events import Attack
from game.rules.kinds import hordes, mobs, squads
from game.rules.kinds.stragglers import are_stragglers
from game.rules.modifiers import Modifier, total
from game.rules.orders import Fight, Shoot
from game.rules.profiles import MAX_STAT, Weapon
from game.rules.refusal import Refusal
from game.rules.rule_ids import Rule
from game.rules.units import Band, Block, Unit
from game.rules.wording import exact_inches, inches

AIM_ICONS = 2
FLANK_DICE = 2
GUARD_DICE = 2
HILL_DICE = 2
BRACE_DEFENCE = 2
WAVERING_DEFENCE = -1
How = Literal["shoot", "fight", "charge"]
_DOING: dict[How, Doing] = {"shoot": "shooting", "fight": "fighting", "charge": "charging"}
_SUFFERING: dict[How, Doing] = {"shoot": "shot_at", "fight": "fought", "charge": "charged"}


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
    groups = enumerate(zip(targets, order.groups, strict=True))
    return tuple(work_out(battle, unit, target, group.troops, first=not number) for number, (target, group) in groups)


def shot(battle: Battle, unit: Unit, target: Unit, group: int | None = None, *, first: bool = True) -> Attack:
    """The unit's shot at the target. The unit need not stand where the battle has it, nor be active.

    Of a divided attack's groups, only the `first` has what is given once a turn.
    """
    guns = dice_pool.guns(battle, unit)
    if not guns:
        raise Refusal(Rule.ATTACK_POOL, f"{unit.name} has nothing to shoot with.")
    shooter, mark = squads.measured_at(unit), squads.measured_at(target)
    ends = span(*tape.nearest_pair(shooter, mark))
    distance, farthest = math.dist(*ends), max(gun.range for gun in guns)
    if not within(distance, farthest):
        at_leader = ", measured at the leader" if "squad" in (unit.kind, target.kind) else ""
        away = f"{target.name} is {inches(distance, limit=farthest)} away{at_leader}"
        raise Refusal(Rule.ATTACK_RANGE, f"{away}; the range is {exact_inches(farthest)}.")
    if not _faces(unit, target):
        raise Refusal(Rule.BLOCK_ARCS, f"{target.name} is outside the front arc.")
    if tape.engaged_with(battle, unit):
        raise Refusal(Rule.MOVE_ENGAGED, f"{unit.name} is engaged, and cannot shoot.")
    if tape.engaged_with(battle, target):
        raise Refusal(Rule.MOVE_ENGAGED, f"{target.name} is in close combat, and cannot be shot at.")
    eyes = _acting_bases(battle, unit)
    unseen = not tape.sees(battle, eyes, target.bases)
    seconds = dice_pool.choices(battle, unit, shooting=True)
    pools = [pool for each in seconds if (pool := dice_pool.shooting_pool(battle, unit, distance, each, group, unseen))]
    if unseen and not pools:
        raise Refusal(Rule.TABLE_SIGHT, f"{unit.name} cannot see {target.name}.")
    if not pools:
        raise Refusal(Rule.SQUAD_ORDERS, f"Nobody in earshot of the leader has a weapon that reaches {target.name}.")
    cover = tape.cover(battle, target.bases, eyes)
    shots = [_shot_with(battle, unit, target, pool, ends, cover, first) for pool in pools if pool.dice]
    if not (best := _best(battle, shots)):
        raise Refusal(Rule.ATTACK_POOL, f"{unit.name} has no dice at {dice_pool.factor_at(guns[0], distance)} range.")
    return best


def watch_shot(battle: Battle, unit: Unit, charger: Unit) -> Attack | None:
    """`aim.watch`: an aiming unit's shot at one that charges it, given where the charge ends."""
    if not battle.scenario.options.watch or unit.aiming_at is None:
        return None
    if not _faces(unit, charger) or tape.engaged_with(battle, unit):
        return None
    ends = span(*tape.nearest_pair(unit.footprint, charger.footprint))
    seconds = dice_pool.choices(battle, unit, shooting=True)
    pools = [pool for each in seconds if (pool := dice_pool.shooting_pool(battle, unit, 0.0, each, on_watch=True))]
    return _best(battle, [_shot_with(battle, unit, charger, pool, ends, 0, False) for pool in pools if pool.dice])


def melee_attack(
    battle: Battle,
    unit: Unit,
    target: Unit,
    group: int | None = None,
    *,
    charging: bool = False,
    surge: int = 0,
    first: bool = True,
) -> Attack:
    """The unit's close-combat attack on the target. The unit need not stand where the battle has it.

    The target has its `attack.guard` unless it is aiming (`aim.exposed`).
    """
    bases = _acting_bases(battle, unit)
    ends = span(*tape.nearest_pair(bases, target.footprint))
    if not tape.in_reach(battle, bases, target.footprint):
        raise _out_of_reach(battle, unit, target, math.dist(*ends))
    how: How = "charge" if charging else "fight"
    arc = tape.arc_of(target, bases) if isinstance(target, Block) else "front"
    defence, guards = _defence(battle, unit, target, how), target.kind in ("lone", "squad")
    if guards and target.aiming_at is not None:
        guards = False
        defence.append(Modifier(0, Rule.AIM_EXPOSED, "aiming, so no guard"))
    if charging and target.braced and arc == "front" and not surge:
        defence.append(Modifier(BRACE_DEFENCE, Rule.ATTACK_BRACE, "braced"))
    attacks = []
    for second in dice_pool.choices(battle, unit, shooting=False):
        pool = _melee_pool(battle, unit, target, how, second, group, first)
        pool.modifiers.extend(_flank_dice(battle, unit, target, how, arc, pool.dice))
        pool.modifiers.append(Modifier(surge, Rule.HORDE_SURGE, "surging through friends"))
        attack = _attack(battle, unit, target, how, pool, defence, ends, first)
        attacks.append(replace(attack, guard_dice=GUARD_DICE * guards, line_up=_line_up(target, bases)))
    if not (best := _best(battle, attacks)):
        raise Refusal(Rule.ATTACK_POOL, f"{unit.name} has no dice in close combat.")
    return best


def after_losses(battle: Battle, attack: Attack, survivors: Band) -> Attack:
    """`aim.watch`: a charge goes in with those who are left, wherever they stand."""
    target = battle.units[attack.target]
    flank = any(modifier.rule in (Rule.BLOCK_ARCS, Rule.BLOCK_FLANKS) for modifier in attack.pool)
    arc: tape.Arc = tape.arc_of(target, survivors.bases) if flank and isinstance(target, Block) else "front"
    attacks = []
    for second in dice_pool.choices(battle, survivors, shooting=False):
        pool = _melee_pool(battle, survivors, target, "charge", second, None, True)
        pool.modifiers.extend(_flank_dice(battle, survivors, target, "charge", arc, pool.dice))
        fewer = _attack(battle, survivors, target, "charge", pool, list(attack.defence), attack.tape, True)
        attacks.append(replace(fewer, guard_dice=attack.guard_dice, line_up=attack.line_up))
    return _best(battle, attacks) or attacks[0]


def _best(battle: Battle, attacks: Sequence[Attack]) -> Attack | None:
    """`attack.weapons`: of a first and a second weapon, the one that does more harm on average."""

    def harm(attack: Attack) -> tuple[float, float]:
        odds = odds_of(battle, attack)
        return round(odds.expected, 9), round(odds.flesh_wounds, 9)

    armed = [attack for attack in attacks if attack.dice > 0]
    return max(armed, key=harm) if len(armed) > 1 else next(iter(armed), None)


def _acting_bases(battle: Battle, unit: Unit) -> Sequence[Shape]:
    return [unit.head.base] if isinstance(unit, Band) and dice_pool.acts_early(battle, unit) else unit.bases


def _faces(unit: Unit, target: Unit) -> bool:
    """`block.arcs`: blocks shoot only into their front arc."""
    mark = target.bases if isinstance(target, Block) else squads.measured_at(target)
    return not isinstance(unit, Block) or tape.arc_of(unit, mark) == "front"


def _out_of_reach(battle: Battle, unit: Unit, target: Unit, distance: float) -> Refusal:
    if within(distance, tape.ENGAGEMENT):
        return Refusal(Rule.MOVE_ENGAGED, f"{target.name} is out of reach, with solid terrain in between.")
    early = dice_pool.acts_early(battle, unit)
    away = f"{target.name} is {inches(distance, limit=tape.ENGAGEMENT)} away{' from the leader' if early else ''}"
    return Refusal(Rule.SQUAD_EARLY if early else Rule.MOVE_ENGAGED, f'{away}; a fight needs 1" or less.')


def _shot_with(
    battle: Battle, unit: Unit, target: Unit, pool: Pool, ends: tuple[Point, Point], cover: int, first: bool
) -> Attack:
    defence = _defence(battle, unit, target, "shoot")
    if cover:
        defence.append(Modifier(cover, Rule.TABLE_COVER, "cover"))
        ignoring = abilities.bonuses(battle, unit, "ignores_cover", "shooting", target)
        defence += [replace(ability, amount=-cover) for ability in ignoring[:1]]
    aimed = unit.aiming_at == target.id and not dice_pool.acts_early(battle, unit)
    return replace(
        _attack(battle, unit, target, "shoot", pool, defence, ends, first),
        free_icons=(Modifier(AIM_ICONS, Rule.AIM_BONUS, "aimed"),) if aimed else (),
        line_up=_line_up(target, squads.measured_at(unit)),
    )


def _melee_pool(
    battle: Battle, unit: Unit, target: Unit, how: How, second: bool, group: int | None, first: bool
) -> Pool:
    companies, ahead = None, True
    if isinstance(unit, Block):
        companies = [
            number for number, base in enumerate(unit.bases) if tape.in_reach(battle, [base], target.footprint)
        ]
        ahead = tape.arc_of(unit, target.bases) == "front"
    pool = dice_pool.melee_pool(battle, unit, how == "charge", second, group, companies, ahead)
    if isinstance(unit, Block) and companies and _closes_ranks(battle, target, ahead):
        everyone = sorted({*companies, *range(unit.files)})
        whole = dice_pool.melee_pool(battle, unit, how == "charge", second, group, everyone, ahead)
        pool.modifiers.append(Modifier(whole.dice - pool.dice, Rule.BLOCK_CLOSE, "the rest of the front rank"))
    return dice_pool.with_hero(battle, unit, pool, second) if first else pool


def _closes_ranks(battle: Battle, target: Unit, ahead: bool) -> bool:
    """`block.close`: against a block to its front, a block's whole front rank fights."""
    return battle.scenario.options.closing_ranks and ahead and isinstance(target, Block)


def _flank_dice(battle: Battle, unit: Unit, target: Unit, how: How, arc: tape.Arc, dice: int) -> list[Modifier]:
    if arc == "front" or not isinstance(target, Block) or are_stragglers(battle, unit):
        return []
    where = "in the rear" if arc == "rear" else "in the flank"
    if not battle.scenario.options.flanks:
        return [Modifier(flank_bonus(battle, dice), Rule.BLOCK_ARCS, where)]
    if how == "charge" and tape.arc_of(target, battle.units[unit.id].bases) == "front":
        return []
    return [Modifier(flank_bonus(battle, dice), Rule.BLOCK_FLANKS, where)]


def flank_bonus(battle: Battle, dice: int) -> int:
    """What a block's flank or rear adds to so many dice."""
    return max(FLANK_DICE, math.ceil(dice / 2)) if battle.scenario.options.flanks else FLANK_DICE


def _attack(
    battle: Battle,
    unit: Unit,
    target: Unit,
    how: How,
    pool: Pool,
    defence: list[Modifier],
    ends: tuple[Point, Point],
    first: bool,
) -> Attack:
    """With all that the ground, abilities and the turn add to the unit's own dice. No dice of its own, no attack."""
    dice = pool.modifiers
    if pool.dice:
        effect: Literal["shooting_dice", "melee_dice"] = "shooting_dice" if how == "shoot" else "melee_dice"
        dice = dice + abilities.bonuses(battle, unit, effect, _DOING[how], target)
        if how != "shoot" and tape.on_hill(battle, unit.bases) and not tape.on_hill(battle, target.bases):
            dice.append(Modifier(HILL_DICE, Rule.TABLE_HILL, "from higher ground"))
        if first and (turn := battle.turn_of(unit)):
            dice.append(Modifier(turn.fervour, Rule.MOB_FERVOUR, "newly gathered"))
            dice.append(Modifier(PRESS_DICE * turn.pressed, Rule.COMMAND_PRESS, "pressed"))
    more_damage = abilities.bonuses(battle, unit, "damage", _DOING[how], target)
    return Attack(
        unit=unit.id,
        target=target.id,
        how=how,
        pool=tuple(modifier for modifier in dice if modifier.amount) if total(dice) > 0 else (),
        leader_dice=min(pool.leader_dice, max(total(dice), 0)),
        defence=tuple(defence),
        weapon=_hardened(pool.weapon, more_damage),
        specials=tuple(_hardened(weapon, more_damage) for weapon in pool.specials),
        more_damage=tuple(more_damage),
        tape=ends,
    )


def _hardened(weapon: Weapon, more_damage: Sequence[Modifier]) -> Weapon:
    if not more_damage or weapon.damage is None:
        return weapon.plain
    return replace(weapon.plain, damage=max(0, min(weapon.damage + total(more_damage), MAX_STAT)))


def _defence(battle: Battle, unit: Unit, target: Unit, how: How) -> list[Modifier]:
    """`attack.defence`."""
    defence = [Modifier(battle.profile(target).defence, Rule.ATTACK_DEFENCE, "Defence")]
    if hordes.is_wavering(battle, target):
        defence.append(Modifier(WAVERING_DEFENCE, Rule.BLOCK_WAVER, "wavering"))
    defence += abilities.bonuses(battle, target, "defence", _SUFFERING[how], unit)
    if total(defence) < 0:
        defence.append(Modifier(-total(defence), Rule.ATTACK_DEFENCE, "never below 0"))
    return defence


def _line_up(target: Unit, attacker: Sequence[Shape]) -> tuple[str, ...]:
    if isinstance(target, Block):
        return ()
    return mobs.line_up(target, attacker) if target.kind == "mob" else squads.line_up(target)
