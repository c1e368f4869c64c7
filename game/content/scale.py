"""The game's scale of stats, taken from the bundled factions: what is usual, what is far off, and rescaling."""

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from statistics import median, median_low
from typing import Any, NamedTuple, get_args

from msgspec.structs import replace

from game.content.factions import bundled_factions, profile_name, read_faction
from game.rules.profiles import LARGE_ROLES, Melee, Profile, Role, Shooting

_RANK_AND_FILE: tuple[Role, ...] = ("goon", "troop", "company")
# Whose stats each role is held against. Any other is held against all.
_PEERS: dict[Role, tuple[Role, ...]] = {
    "goon": ("goon",),
    "troop": ("goon", "troop"),
    "company": _RANK_AND_FILE,
    "hero": (*_RANK_AND_FILE, "hero"),
}
_USUAL_BASES: dict[Role, float] = {"monster": 2.0, "vehicle": 3.0, "machine": 2.0}
# Far off is more than so many times the greatest among its peers, or less than this share of the least.
_TOO_HIGH, _TOO_HIGH_IF_LARGE, _TOO_LOW = 1.5, 2.0, 0.65
_MOST_NAMED = 3


class _Stat(NamedTuple):
    """`keys` are where it stands in a profile. A stat with no `if_low` is never too low."""

    name: str
    keys: tuple[str, ...]
    if_high: str
    if_low: str = ""


def _in(weapons: Iterable[str], *keys: str) -> tuple[str, ...]:
    return tuple(f"{each}.{key}" for weapon in weapons for each in (weapon, f"second_{weapon}") for key in keys)


_RESILIENCE = _Stat("Resilience", ("resilience",), "little can hurt them", "any hit will kill")
_DAMAGE = _Stat("Damage", _in(("melee", "shooting"), "damage"), "no armour will matter", "their hits will seldom hurt")
_DICE = (
    _Stat("Melee dice", _in(["melee"], "dice"), "one fight will wipe a unit out"),
    _Stat("Shooting dice", _in(["shooting"], "short", "long"), "one volley will wipe a unit out"),
)
_STATS = (
    _Stat("Move", ("move",), "they will cross the table at once", "they will hardly reach the fight"),
    _Stat("Initiative", ("initiative",), "they will always act first"),
    _Stat("Defence", ("defence",), "they will hardly ever be hit", "every attack will hit them"),
    _RESILIENCE,
    _Stat("Wounds", ("wounds",), "they will outlast the battle"),
    _Stat("Resolve", ("resolve",), "they will never break"),
    *_DICE,
    _DAMAGE,
    _Stat("Range", _in(["shooting"], "range"), "nothing will be out of reach"),
)


class _Span(NamedTuple):
    """What is usual for a role, the least and most among its peers, and the bounds past which a stat is far off."""

    least: float
    usual: float
    most: float
    floor: float
    ceiling: float


@cache
def bundled_profiles() -> tuple[Profile, ...]:
    return tuple(each for path in bundled_factions().values() for each in read_faction(path).profiles.values())


def _values(profile: Profile, stat: _Stat) -> dict[str, float]:
    """Those that it has. A 0 says that it cannot, which is so on any scale."""
    places = ((key, *key.rpartition(".")[::2]) for key in stat.keys)
    found = {key: getattr(getattr(profile, weapon) if weapon else profile, last, None) for key, weapon, last in places}
    return {key: value for key, value in found.items() if value and value > 0}


def _among(profiles: Iterable[Profile], roles: Iterable[Role], stat: _Stat) -> list[float]:
    return [value for profile in profiles if profile.role in roles for value in _values(profile, stat).values()]


@cache
def _span(role: Role, stat: _Stat) -> _Span:
    every = get_args(Role)
    values = _among(bundled_profiles(), _PEERS.get(role, every), stat) or _among(bundled_profiles(), every, stat)
    least, most = min(values), max(values)
    ceiling = max(most + 1, math.floor(most * (_TOO_HIGH_IF_LARGE if role in LARGE_ROLES else _TOO_HIGH)))
    # A machine may well crawl, and be easy to hit.
    floor = math.ceil(least * _TOO_LOW) if stat.if_low and role not in ("machine", "vehicle") else 0
    return _Span(least, median(_among(bundled_profiles(), [role], stat) or values), most, floor, ceiling)


def _alike(role: Role) -> list[Profile]:
    """The bundled profiles of that role or, failing those, of the nearest."""
    nearest = [(role,), *[LARGE_ROLES, ("hero",)] * (role in LARGE_ROLES), get_args(Role)]
    return next(filter(None, ([each for each in bundled_profiles() if each.role in roles] for roles in nearest)))


def _medians(structs: Iterable[object], *keys: str) -> dict[str, Any]:
    values = [[getattr(each, key) for key in keys] for each in structs]
    return {key: median_low([each[n] for each in values if each[n] is not None] or [4]) for n, key in enumerate(keys)}


@cache
def usual_profile(role: Role) -> Profile:
    """A middling one of that role, with no gun."""
    alike = _alike(role)
    stats = _medians(alike, "points", "move", "initiative", "defence", "resilience", "wounds", "discipline", "resolve")
    if role in LARGE_ROLES and alike[0].role == "hero":
        stats["wounds"] *= 2
    melee = Melee(**_medians((each.melee for each in alike), "dice", "damage"))
    return Profile(role=role, base=_USUAL_BASES.get(role, 1.0), melee=melee, **stats)


@cache
def usual_gun(role: Role) -> Shooting:
    guns = [each.shooting for each in _alike(role) if each.shooting]
    guns = guns or [each.shooting for each in bundled_profiles() if each.shooting]
    return Shooting(**_medians(guns, "short", "long", "range", "damage"))


def _far_off(profile: Profile, stat: _Stat) -> dict[str, float]:
    span = _span(profile.role, stat)
    return {key: value for key, value in _values(profile, stat).items() if not span.floor <= value <= span.ceiling}


def keys_off_scale(profile: Profile) -> set[str]:
    """Such as "move" and "melee.dice"."""
    return {key for stat in _STATS for key in _far_off(profile, stat)}


def scale_warnings(profiles: Mapping[str, Profile]) -> list[str]:
    """One for each stat that is far too high somewhere, or far too low."""
    return [warning for stat in _STATS for warning in _warnings(profiles, stat)]


def _warnings(profiles: Mapping[str, Profile], stat: _Stat) -> Iterator[str]:
    high, low = [], []
    for id, profile in profiles.items():
        span, values = _span(profile.role, stat), _far_off(profile, stat).values()
        if values and max(values) > span.ceiling:
            high.append(f"{profile_name(id, profile)} ({max(values):g}, against {span.most:g} at most)")
        elif values:
            low.append(f"{profile_name(id, profile)} ({min(values):g}, against {span.least:g} at least)")
    for names, side, outcome in ((high, "above", stat.if_high), (low, "below", stat.if_low)):
        if names:
            more = f" and {len(names) - _MOST_NAMED} more" * (len(names) > _MOST_NAMED)
            yield f"{stat.name}: far {side} the game's scale, so {outcome}. {', '.join(names[:_MOST_NAMED])}{more}."


def rescaled(profiles: Mapping[str, Profile]) -> dict[str, Profile]:
    """With each stat that is far off anywhere brought onto the scale. The stronger of a role is never the weaker."""
    off = {stat for stat in _STATS if any(_far_off(profile, stat) for profile in profiles.values())}
    # Damage means nothing but against Resilience.
    if off & {_DAMAGE, _RESILIENCE}:
        off |= {_DAMAGE, _RESILIENCE}
    result = dict(profiles)
    for stat in filter(off.__contains__, _STATS):
        factors = {role: _factor(list(profiles.values()), role, stat) for role in get_args(Role)}
        greatest = {role: factors[role] * max(_among(profiles.values(), [role], stat), default=0) for role in factors}
        for id, profile in profiles.items():
            for key, value in _values(profile, stat).items():
                fitted = _fitted(value * factors[profile.role], greatest[profile.role], _span(profile.role, stat))
                result[id] = _with(result[id], key, fitted)
    return result


def _factor(profiles: list[Profile], role: Role, stat: _Stat) -> float:
    """What makes the rank and file as the game's are, or 1 if they nearly are.

    They pool their dice, so the dice of those who fight alone get a factor of their own.
    """
    pairs = [(each.role, value) for each in profiles for value in _values(each, stat).values()]
    in_ranks = role in _RANK_AND_FILE or stat not in _DICE
    pairs = [pair for pair in pairs if (pair[0] in _RANK_AND_FILE) == in_ranks] or pairs
    factor = median([_span(each, stat).usual / value for each, value in pairs] or [1.0])
    return 1.0 if 0.75 <= factor <= 1 / 0.75 else factor


def _fitted(value: float, greatest: float, span: _Span) -> int:
    """What lies above the game's most is pressed into half the room that there is above it."""
    top = (span.most + span.ceiling) / 2
    if value > span.most and greatest > top:
        value = span.most + (value - span.most) * (top - span.most) / (greatest - span.most)
    return max(1, math.ceil(span.floor), round(value))


def _with(profile: Profile, key: str, value: int) -> Profile:
    """Armour keeps its share of Resilience, and piercing its share of damage."""
    name, _, last = key.rpartition(".")
    struct = getattr(profile, name) if name else profile
    changes: dict[str, float] = {last: float(value) if last in ("move", "range") else value}
    if share := {"resilience": "armour", "damage": "pierce"}.get(last):
        changes[share] = min(200, round(getattr(struct, share) * value / getattr(struct, last)))
    changed = replace(struct, **changes)
    return replace(profile, **{name: changed}) if name else changed
