"""`unit.abilities`: which of them are in force, and what they add."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec.structs import replace

from game.geometry.shapes import within
from game.rules import tape
from game.rules.battle import Battle
from game.rules.events import AbilityUsed
from game.rules.kinds import hordes
from game.rules.modifiers import Modifier
from game.rules.profiles import LARGE_ROLES, Ability, Condition, Effect, Foe
from game.rules.refusal import Refusal
from game.rules.resolution import Resolution
from game.rules.rule_ids import Rule
from game.rules.scenario import Scenario, once_a_scenario
from game.rules.units import Band, Block, Unit, models_in

NEAR_FRIEND = 3.0
# What a unit is doing, or having done to it, when a bonus is asked for.
Doing = Literal["shooting", "fighting", "charging", "shot_at", "fought", "charged"]
_WHILE: dict[Condition, set[Doing]] = {
    "charging": {"charging"},
    "charged": {"charged"},
    "in_melee": {"fighting", "charging", "fought", "charged"},
    "shot_at": {"shot_at"},
    "still": {"shooting", "fighting"},
}
_ASKED_WHILE: dict[Effect, set[Doing]] = {
    "melee_dice": {"fighting", "charging"},
    "shooting_dice": {"shooting"},
    "ignores_cover": {"shooting"},
    "damage": {"shooting", "fighting", "charging"},
    "defence": {"shot_at", "fought", "charged"},
    "move": set(),
    "nerve": set(),
}


def why_useless(ability: Ability) -> str | None:
    """For one that could never do what it says."""
    if not ability.effects:
        return f"it adds nothing; give it one of {', '.join(_ASKED_WHILE)}"
    for effect in ability.effects:
        if ability.when in _WHILE and not _WHILE[ability.when] & _ASKED_WHILE[effect]:
            return f"{effect} is never asked for when {ability.when}"
        if ability.against != "anyone" and not _ASKED_WHILE[effect]:
            return f"{effect} is not against anyone in particular"
    return None


def bonuses(
    battle: Battle, unit: Unit, effect: Effect, doing: Doing | None = None, foe: Unit | None = None
) -> list[Modifier]:
    """The unit need not stand where the battle has it. Two abilities of one name count once."""
    auras = battle.scenario.effects.get(effect)
    if auras is None:
        return []
    found = {}
    having, giving = _givers(battle.scenario, effect)
    sources = [unit] if _has_any(unit, having) else []
    if auras:
        sources += [friend for friend in battle.army(unit.side) if friend.id != unit.id and _has_any(friend, giving)]
    for source in sources:
        for key, ability in held_by(battle, source):
            if not getattr(ability, effect) or (ability.once and battle.used.get(key) != battle.round):
                continue
            if source is not unit and not (ability.aura and _is_within(unit, source, ability.aura)):
                continue
            if _holds(battle, unit, ability.when, doing) and _is_a(battle, foe, ability.against):
                found[ability.name] = Modifier(int(getattr(ability, effect)), Rule.UNIT_ABILITIES, ability.name)
    return list(found.values())


@once_a_scenario
def _givers(scenario: Scenario, effect: Effect) -> tuple[set[str], set[str]]:
    """The profiles with an ability that has this effect, and those of them that give it to friends."""
    having = [(id, each) for id, profile in scenario.profiles.items() for each in profile.abilities]
    having = [(id, ability) for id, ability in having if getattr(ability, effect)]
    return {id for id, _ in having}, {id for id, ability in having if ability.aura}


@once_a_scenario
def _able(scenario: Scenario) -> set[str]:
    return {id for id, profile in scenario.profiles.items() if profile.abilities}


def _has_any(unit: Unit, profiles: set[str]) -> bool:
    return not profiles.isdisjoint(unit.profiles)


def held_by(battle: Battle, unit: Unit) -> Iterator[tuple[str, Ability]]:
    """Its own abilities, each with the key by which its use is remembered: that of the unit that it began in.

    A once-a-battle ability comes once for each unit that a mob was gathered from, so that losses cannot change its key.
    """
    if not _has_any(unit, _able(battle.scenario)):
        return
    models = models_in(unit)
    own = [unit.profile] if isinstance(unit, Block) else []
    for profile in dict.fromkeys(own + [model.profile for model in models]):
        for ability in battle.scenario.profiles[profile].abilities:
            origins: Iterable[str] = [unit.id]
            if ability.once and profile not in own:
                origins = dict.fromkeys(model.id.rpartition(".")[0] for model in models if model.profile == profile)
            yield from ((f"{origin}: {ability.name}", ability) for origin in origins)


def unspent(battle: Battle, unit: Unit) -> dict[str, Ability]:
    """The once-a-battle abilities that it still has, by name."""
    if not _has_any(unit, _with_once_a_battle(battle.scenario)):
        return {}
    return {each.name: each for key, each in held_by(battle, unit) if each.once and key not in battle.used}


@once_a_scenario
def _with_once_a_battle(scenario: Scenario) -> set[str]:
    return {id for id, profile in scenario.profiles.items() if any(ability.once for ability in profile.abilities)}


def check_use(battle: Battle, unit: Unit, name: str) -> None:
    if name not in unspent(battle, unit):
        raise Refusal(Rule.UNIT_ABILITIES, f"{unit.name} has no unused once-a-battle ability {name!r}.")


def use(now: Resolution, unit: Unit, name: str) -> None:
    keys = [key for key, ability in held_by(now.battle, unit) if ability.once and ability.name == name]
    now.battle = replace(now.battle, used=now.battle.used | dict.fromkeys(keys, now.battle.round))
    now.tell(AbilityUsed(unit.id, name, rule=Rule.UNIT_ABILITIES))


def nerve_dice(battle: Battle, unit: Unit, dice: int) -> int:
    """For a Resolve or Discipline test of so many dice. Abilities never take the last."""
    return max(min(dice, 1), dice + sum(bonus.amount for bonus in bonuses(battle, unit, "nerve")))


def _is_within(unit: Unit, other: Unit, inches: float) -> bool:
    mine, theirs = unit.bounds.grown(inches + 1), other.bounds
    if mine.left > theirs.right or mine.right < theirs.left or mine.top > theirs.bottom or mine.bottom < theirs.top:
        return False
    return within(tape.distance(unit.footprint, other.footprint), inches)


def _holds(battle: Battle, unit: Unit, when: Condition, doing: Doing | None) -> bool:
    if when in _WHILE and doing not in _WHILE[when]:
        return False
    match when:
        case "still":
            stood = battle.units.get(unit.id, unit)
            return stood.centre == unit.centre and not (battle.has_moved and battle.turn_of(unit))
        case "in_cover":
            return tape.stands_in_cover(battle, unit.bases)
        case "near_friend":
            return any(each.id != unit.id and _is_within(unit, each, NEAR_FRIEND) for each in battle.army(unit.side))
        case "bloodied":
            return _is_bloodied(battle, unit)
    return True


def _is_bloodied(battle: Battle, unit: Unit) -> bool:
    """Whether it has lost half of its Resolve, its models or its Wounds."""
    if isinstance(unit, Block):
        return 2 * unit.resolve <= hordes.full_resolve(battle.profile(unit), unit.companies)
    if unit.kind == "mob":
        return unit.losses >= len(unit.models)
    began = battle.scenario.fielded.get(unit.id)
    if isinstance(began, Band) and len(began.models) > 1:
        return 2 * len(unit.models) <= len(began.models)
    return 2 * unit.head.wounds >= battle.profile(unit).wounds


def _is_a(battle: Battle, foe: Unit | None, kind: Foe) -> bool:
    if kind == "anyone" or foe is None:
        return kind == "anyone"
    profile = battle.profile(foe)
    return {
        "riders": "mounted" in profile.traits,
        "blocks": isinstance(foe, Block),
        "mobs": foe.kind == "mob",
        "squads": foe.kind == "squad",
        "lone": foe.kind == "lone",
        "large": profile.role in LARGE_ROLES,
    }[kind]
