"""What a faction can field, and "muster for me"."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from game.content.schema import MAX_MODELS_IN_UNIT, ArmyUnit
from game.content.skirmish.armies import MAX_BASES_IN_ARMY, Army, points_of, size_of
from game.content.units import LEADER_ROLES, ROLES
from game.rules.kinds.hordes import HORDE_SIZES, LARGEST_REGIMENT
from game.rules.profiles import LARGE_ROLES, Profile
from game.rules.units import COMPANY, Kind

SIZES: dict[Kind, Sequence[int]] = {
    "lone": (1,),
    "squad": range(2, MAX_MODELS_IN_UNIT + 1),
    "mob": range(2, MAX_MODELS_IN_UNIT + 1),
    "regiment": range(1, LARGEST_REGIMENT + 1),
    "horde": HORDE_SIZES,
}
# The sizes that play well, the usual one first; and those to make do with when points or room are short.
_GOOD_SIZES: dict[Kind, Sequence[int]] = {
    "lone": (1,),
    "squad": (6, 5, 7),
    "mob": (10, 8, 9, 11, 12),
    "regiment": (3, 4),
    "horde": (6, 8),
}
_SMALL_SIZES: dict[Kind, Sequence[int]] = {"squad": (4, 3, 2), "mob": (7, 6, 5, 4), "regiment": (2, 1)}
_LARGEST: dict[Kind, int] = {"squad": 10, "mob": 20}
_MOST_UNITS = 40
_POINTS_A_HERO = 200
_TRIES = 30
# The share of mustered squads that look for a specialist.
_SPECIALISTS = 0.7


class _Cost(NamedTuple):
    points: int = 0
    area: float = 0.0
    bases: int = 0


def kinds_for(profile: Profile) -> list[Kind]:
    """The kinds of unit that it can make, the usual one first."""
    usual: tuple[Kind, ...] = ("horde", "regiment", "squad", "mob", "lone")
    return [
        kind for kind in usual if profile.role in ROLES[kind] and (kind != "horde" or "irregular" in profile.traits)
    ]


def leaders_for(goon: str, profiles: Mapping[str, Profile]) -> list[str | None]:
    """None stands for one of the goons themselves. Heroes come before other goons."""
    others = [id for id, profile in profiles.items() if profile.role in LEADER_ROLES and id != goon]
    return [None, *sorted(others, key=lambda id: profiles[id].role != "hero")]


def specialists_for(goon: str, profiles: Mapping[str, Profile]) -> dict[str, Profile]:
    return {id: profile for id, profile in profiles.items() if profile.role == "goon" and id != goon}


def recruit(profile: str, kind: Kind) -> ArmyUnit:
    """A unit of the usual size."""
    return resized(ArmyUnit(kind=kind, profile=profile), _GOOD_SIZES[kind][0])


def resized(unit: ArmyUnit, size: int) -> ArmyUnit:
    if unit.kind in ("regiment", "horde"):
        return replace(unit, companies=size)
    return unit if unit.kind == "lone" else replace(unit, count=size, specialists=unit.specialists[: size - 1])


def area_taken(unit: ArmyUnit, profiles: Mapping[str, Profile]) -> float:
    """The square inches under its bases."""
    if unit.companies:
        return unit.companies * COMPANY**2
    others = [unit.leader or unit.profile, *unit.specialists]
    rest = profiles[unit.profile].base ** 2 * (size_of(unit) - len(others))
    return math.pi / 4 * (sum(profiles[id].base ** 2 for id in others) + rest)


def muster(
    army: Army, points: int, seed: int, area: float = math.inf, fits: Callable[[ArmyUnit], bool] = lambda unit: True
) -> Army:
    """A varied army of units in useful sizes, as near the points as it can get without passing them.

    Its bases cover at most `area`, and each unit `fits`. It has no units if not even one can be had.
    """
    random, fits, cost = Random(seed), cache(fits), cache(partial(_cost, army.profiles))
    good = list(filter(fits, _choices(army.profiles, _GOOD_SIZES)))
    small = list(filter(fits, _choices(army.profiles, _SMALL_SIZES)))
    singles = [recruit(id, "lone") for id, profile in army.profiles.items() if "lone" in kinds_for(profile)]
    tries = []
    for _ in range(_TRIES):
        roll = _Roll(army.profiles, points, area, fits, cost, random)
        roll.fill(good)
        if len(roll.units) < 3 or random.random() < 0.3:
            roll.fill(small)
        if not roll.units:
            roll.fill(list(filter(fits, singles)))
        roll.top_up()
        tries.append(roll)
    order = list(army.profiles)
    units = sorted(max(tries, key=_Roll.merit).units, key=lambda unit: (order.index(unit.profile), -size_of(unit)))
    return replace(army, units=tuple(units))


def _choices(profiles: Mapping[str, Profile], sizes: Mapping[Kind, Sequence[int]]) -> Iterator[ArmyUnit]:
    heroes = [id for id, profile in profiles.items() if profile.role == "hero"][:3]
    for id, profile in profiles.items():
        for kind in kinds_for(profile):
            if kind != "lone" or profile.role in ("hero", *LARGE_ROLES):
                for size in sizes.get(kind, ()):
                    for leader in (None, *heroes) if kind == "squad" else (None,):
                        yield replace(resized(recruit(id, kind), size), leader=leader)


def _cost(profiles: Mapping[str, Profile], unit: ArmyUnit) -> _Cost:
    return _Cost(points_of(unit, profiles), area_taken(unit, profiles), size_of(unit))


class _Roll:
    """One try at an army."""

    def __init__(
        self,
        profiles: Mapping[str, Profile],
        points: int,
        area: float,
        fits: Callable[[ArmyUnit], bool],
        cost: Callable[[ArmyUnit], _Cost],
        random: Random,
    ) -> None:
        self.profiles, self.limit, self.fits, self.random = profiles, points, fits, random
        self._cost = cost
        self.points_left, self.area_left, self.bases_left = points, area, MAX_BASES_IN_ARMY
        self.units: list[ArmyUnit] = []

    def fill(self, choices: Sequence[ArmyUnit]) -> None:
        """Profiles that it has least of are likeliest, and those that can make a horde mostly do."""
        choices = self.random.sample(choices, min(len(choices), 80))
        has_ranks = any(unit.kind != "lone" for unit in choices)
        while len(self.units) < _MOST_UNITS and (choices := list(filter(self._affords, choices))):
            # Where room is short, the points would otherwise all go on heroes.
            full = has_ranks and sum(unit.kind == "lone" for unit in self.units) >= max(3, self.limit // _POINTS_A_HERO)
            if full and not (choices := [unit for unit in choices if unit.kind != "lone"]):
                break
            had = Counter(unit.profile for unit in self.units)
            ways = Counter(unit.profile for unit in choices)
            weights = [self._appeal(unit) / ways[unit.profile] / (1 + had[unit.profile]) ** 2 for unit in choices]
            self.units.append(self._with_specialist(*self.random.choices(choices, weights)))
            self._pay(self.units[-1], 1)

    def top_up(self) -> None:
        """Spends what is left on making the smallest units larger."""
        growing, self.units = self.units, []
        while growing:
            unit = min(growing, key=size_of)
            growing.remove(unit)
            if larger := self._larger(unit):
                self._pay(unit, -1)
                self._pay(larger, 1)
                growing.append(larger)
            else:
                self.units.append(unit)

    def merit(self) -> float:
        if not self.units:
            return -math.inf
        count = len(self.units)
        fielded = {id for unit in self.units for id in (unit.profile, unit.leader) if id}
        variety = min(1, len(fielded) / min(count, len(self.profiles)))
        shooting = sum(self.profiles[unit.profile].shooting is not None for unit in self.units) / count
        runts = sum(size_of(unit) < min(_GOOD_SIZES[unit.kind]) for unit in self.units) / count
        heroes = max(0, sum(unit.kind == "lone" for unit in self.units) - 1) / count
        unspent = self.points_left / self.limit
        # It takes three units to contest three objectives.
        return min(count, 3) + variety - abs(shooting - 0.45) - runts - 2 * heroes - 20 * unspent

    def _with_specialist(self, unit: ArmyUnit) -> ArmyUnit:
        """A squad often has one: a dearer goon, who has a gun only if the others have."""
        if unit.kind != "squad" or size_of(unit) < min(_GOOD_SIZES["squad"]) or self.random.random() > _SPECIALISTS:
            return unit
        goon = self.profiles[unit.profile]
        squads = [
            replace(unit, specialists=(id,))
            for id, other in specialists_for(unit.profile, self.profiles).items()
            if other.points > goon.points and bool(other.shooting) == bool(goon.shooting)
        ]
        return self.random.choice([each for each in squads if self._affords(each) and self.fits(each)] or [unit])

    def _appeal(self, unit: ArmyUnit) -> float:
        if unit.kind == "regiment" and "horde" in kinds_for(self.profiles[unit.profile]):
            return 0.2
        return {"lone": 0.3, "horde": 2.5}.get(unit.kind, 1.0)

    def _affords(self, unit: ArmyUnit, instead_of: ArmyUnit | None = None) -> bool:
        cost, back = self._cost(unit), self._cost(instead_of) if instead_of else _Cost()
        return (
            cost.points <= self.points_left + back.points
            and cost.area <= self.area_left + back.area
            and cost.bases <= self.bases_left + back.bases
        )

    def _larger(self, unit: ArmyUnit) -> ArmyUnit | None:
        size = next((size for size in SIZES[unit.kind] if size > size_of(unit)), None)
        if size is None or size > _LARGEST.get(unit.kind, size):
            return None
        larger = resized(unit, size)
        return larger if self._affords(larger, unit) and self.fits(larger) else None

    def _pay(self, unit: ArmyUnit, times: int) -> None:
        points, area, bases = self._cost(unit)
        self.points_left -= times * points
        self.area_left -= times * area
        self.bases_left -= times * bases
