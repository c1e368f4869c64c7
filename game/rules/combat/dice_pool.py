"""`attack.pool`: a unit's weapons and its own dice, whoever the target. Everything that needs them asks here."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Literal, NamedTuple

from game.geometry.shapes import within
from game.rules.battle import Battle
from game.rules.kinds import hordes, mobs, squads
from game.rules.modifiers import Modifier, total
from game.rules.profiles import Melee, Profile, Shooting, Weapon
from game.rules.rule_ids import Rule
from game.rules.scenario import Scenario, once_a_scenario
from game.rules.units import Band, Block, Model, Unit
from game.rules.wording import counted

Factor = Literal["melee", "short", "long"]


class Pool(NamedTuple):
    """The first `leader_dice` are a squad leader's. `specials` make the first hits, and `weapon` the rest."""

    modifiers: list[Modifier]
    weapon: Weapon
    leader_dice: int = 0
    specials: tuple[Weapon, ...] = ()

    @property
    def dice(self) -> int:
        return total(self.modifiers)


def gun_of(profile: Profile, second: bool = False) -> Shooting | None:
    return (profile.second_shooting if second else None) or profile.shooting


def blade_of(profile: Profile, second: bool = False) -> Melee:
    return (profile.second_melee if second else None) or profile.melee


def choices(battle: Battle, unit: Unit, shooting: bool) -> tuple[bool, ...]:
    """`attack.weapons`: the values of `second` that are worth trying."""
    return _choices(battle.scenario, unit.profiles, shooting)


@once_a_scenario
def _choices(scenario: Scenario, ids: frozenset[str], shooting: bool) -> tuple[bool, ...]:
    profiles = [scenario.profiles[id] for id in ids]
    has_second = any(profile.second_shooting if shooting else profile.second_melee for profile in profiles)
    return (False, True) if has_second else (False,)


def guns(battle: Battle, unit: Unit, second: bool | None = None) -> list[Shooting]:
    """Those that set its range: a leader's only in an early turn. By default, first and second weapons alike."""
    if isinstance(unit, Block) or unit.kind != "squad":
        ids = [unit.profile]
    elif acts_early(battle, unit):
        ids = [unit.head.profile]
    else:
        ids = [unit.profile, *[model.profile for model in unit.models if model.specialist]]
    return _guns(battle.scenario, tuple(ids), second)


@once_a_scenario
def _guns(scenario: Scenario, ids: tuple[str, ...], second: bool | None) -> list[Shooting]:
    profiles = [scenario.profiles[id] for id in ids]
    seconds = (False, True) if second is None else (second,)
    return list(dict.fromkeys(gun for each in seconds for profile in profiles if (gun := gun_of(profile, each))))


def longest_range(battle: Battle, unit: Unit) -> float:
    """0 for a unit with nothing to shoot with."""
    return max((gun.range for gun in guns(battle, unit)), default=0.0)


def short_range(gun: Shooting) -> float:
    return gun.range / 2


def factor_at(gun: Shooting, distance: float) -> Factor:
    """`attack.range`: which of the gun's factors applies."""
    return "short" if within(distance, short_range(gun)) else "long"


def acts_early(battle: Battle, unit: Unit) -> bool:
    return bool((turn := battle.turn_of(unit)) and turn.leader)


def makeup(battle: Battle, unit: Unit) -> Hashable:
    """All of a unit that its weapons and pools turn on, so that those of two units with the same are the same."""
    if isinstance(unit, Block):
        return unit.kind, unit.profile, unit.hero, unit.files, unit.ranks
    if unit.kind != "squad":
        return unit.kind, unit.profile, unit.hero, unit.profiles, len(unit.models)
    acting, hearing = {model.id for model in squads.taking_part(battle, unit)}, squads.in_earshot(unit, unit.models)
    models = [(each.profile, each.specialist, each is unit.head, each.id in acting) for each in unit.models]
    deaf = [each not in hearing for each in unit.models] if len(hearing) < len(models) else []
    return unit.profile, acts_early(battle, unit), *models, *deaf


def shooting_pool(
    battle: Battle,
    unit: Unit,
    distance: float,
    second: bool = False,
    group: int | None = None,
    unseen: bool = False,
    on_watch: bool = False,
) -> Pool | None:
    """None if no weapon can fire. Only an indirect one does at a target that is `unseen`, and never `on_watch`."""

    def arms(profile: Profile) -> tuple[Weapon, Factor] | None:
        gun = gun_of(profile, second)
        fires = gun and within(distance, gun.range) and not (on_watch if gun.indirect else unseen)
        return (gun, factor_at(gun, distance)) if gun and fires else None

    if isinstance(unit, Band) and unit.kind == "squad":
        profiles = {id: arms(battle.scenario.profiles[id]) for id in unit.profiles}
        return _squad_pool(battle, unit, profiles, second)
    if not (armed := arms(battle.profile(unit))):
        return None
    weapon, factor = armed
    each = _dice(battle.profile(unit), factor, second)
    if not each:
        return Pool([], weapon)
    if isinstance(unit, Band):
        return Pool(_troop_dice(battle, unit, each, factor, group), weapon)
    companies = counted(unit.files, "front company", "front companies")
    own = Modifier(each * unit.files, Rule.ATTACK_POOL, f"{companies}, {each} each {_how(factor)}")
    return Pool([own, *hordes.shooting_dice(unit, each)], weapon)


def melee_pool(
    battle: Battle,
    unit: Unit,
    charging: bool,
    second: bool = False,
    group: int | None = None,
    companies: Sequence[int] | None = None,
    ahead: bool = True,
) -> Pool:
    """For a block, `companies` are those in reach, by default its front rank, and `ahead` is where its enemy is."""
    weapon = blade_of(battle.profile(unit), second)
    if isinstance(unit, Block):
        fighters = range(unit.files) if companies is None else companies
        pool = Pool(_block_dice(unit, weapon.dice, fighters, charging, ahead), weapon)
    elif unit.kind == "squad":
        blades = {id: blade_of(battle.scenario.profiles[id], second) for id in unit.profiles}
        pool = _squad_pool(battle, unit, {id: (blade, "melee") for id, blade in blades.items()}, second) or Pool(
            [], weapon
        )
    else:
        pool = Pool(_troop_dice(battle, unit, weapon.dice, "melee", group), weapon)
    if charging and isinstance(unit, Band):
        pool.modifiers.append(Modifier(1, Rule.ATTACK_POOL, "charge"))
    return pool


def with_hero(battle: Battle, unit: Unit, pool: Pool, second: bool = False) -> Pool:
    """`hero.join`: in close combat a hero adds his dice, and makes the first hit."""
    if not unit.hero:
        return pool
    blade = blade_of(battle.profile(unit.hero.model), second)
    dice = Modifier(blade.dice, Rule.HERO_JOIN, unit.hero.name)
    return pool._replace(modifiers=[*pool.modifiers, dice], specials=(blade,)) if blade.dice else pool


def _how(factor: Factor) -> str:
    return "in close combat" if factor == "melee" else f"at {factor} range"


def _dice(profile: Profile, factor: Factor, second: bool) -> int:
    if factor == "melee":
        return blade_of(profile, second).dice
    gun = gun_of(profile, second)
    return 0 if gun is None else gun.short if factor == "short" else gun.long


def _troop_dice(battle: Battle, band: Band, each: int, factor: Factor, group: int | None) -> list[Modifier]:
    if band.kind == "lone":
        return [Modifier(each, Rule.ATTACK_POOL, f"one model {_how(factor)}")]
    return [Modifier(each, Rule.ATTACK_POOL, f"one Troop {_how(factor)}"), mobs.bonus_dice(battle, band, group)]


def _block_dice(block: Block, each: int, fighters: Sequence[int], charging: bool, ahead: bool) -> list[Modifier]:
    companies = counted(len(fighters), "company", "companies")
    dice = [Modifier(each * len(fighters), Rule.ATTACK_POOL, f"{companies} in reach, {each} each")]
    if charging:
        dice.append(Modifier(len(fighters), Rule.ATTACK_POOL, f"charge, {companies}"))
    if ahead:
        dice += hordes.melee_dice(block, sum(number < block.files for number in fighters), charging)
    return dice


def _squad_pool(
    battle: Battle, squad: Band, arms: dict[str, tuple[Weapon, Factor] | None], second: bool
) -> Pool | None:
    """`arms` has, by profile, the weapon that can be used. The leader goes by the goons' range and damage."""
    acting = squads.taking_part(battle, squad)
    fighters = squads.in_earshot(squad, acting)
    early = acts_early(battle, squad)
    specialists = [] if early else [model for model in fighters if model.specialist]
    pool = None
    if common := arms[squad.head.profile if early else squad.profile]:
        weapon, factor = common
        others = [model for model in fighters if model not in specialists] if specialists else fighters
        leads = squad.leader in [model.id for model in others]
        leader_dice = _dice(battle.profile(squad.head), factor, second) if leads else 0
        each, goons = _dice(battle.profile(squad), factor, second), len(others) - leads
        deaf = f" ({len(acting) - len(fighters)} out of earshot)" if len(fighters) < len(acting) else ""
        dice = [
            Modifier(leader_dice, Rule.ATTACK_POOL, f"the leader {_how(factor)}"),
            Modifier(each * goons, Rule.ATTACK_POOL, f"{counted(goons, 'goon')}, {each} each {_how(factor)}{deaf}"),
        ]
        pool = Pool(dice, weapon, leader_dice)
    return _with_specialists(battle, pool, specialists, arms, second) if specialists else pool


def _with_specialists(
    battle: Battle,
    pool: Pool | None,
    specialists: Sequence[Model],
    arms: dict[str, tuple[Weapon, Factor] | None],
    second: bool,
) -> Pool | None:
    """`squad.specialists`: each adds the dice of his own weapon, which makes one of the first hits."""
    dice, weapons = [], []
    for id, count in Counter(model.profile for model in specialists).items():
        profile = battle.scenario.profiles[id]
        if (armed := arms[id]) and (each := _dice(profile, armed[1], second)):
            who = f"{counted(count, 'specialist')}{f' ({armed[0].name})' if armed[0].name else ''}"
            dice.append(Modifier(each * count, Rule.SQUAD_SPECIALISTS, f"{who}, {each} each {_how(armed[1])}"))
            weapons += [armed[0]] * count
    if not weapons:
        return pool
    if pool and pool.dice:
        return pool._replace(modifiers=pool.modifiers + dice, specials=tuple(weapons))
    # With no goon's weapon in the attack, the last specialist's makes the rest of the hits.
    return Pool(dice, weapons[-1], 0, tuple(weapons[:-1]))
