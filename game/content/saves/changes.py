"""A battle's state as a change from the one before, which can be applied without knowing any rule."""

from typing import TYPE_CHECKING, Any, Generic, TypeVar, get_args, get_origin

from msgspec import UNSET, Struct, UnsetType, defstruct
from msgspec.structs import asdict, fields, replace

from game.rules.battle import Battle, Listing
from game.rules.dice import Dice
from game.rules.scenario import Scenario
from game.rules.units import Unit

T = TypeVar("T")


class Splice(Struct, Generic[T], frozen=True, omit_defaults=True):
    """In a list, `drop` items from place `at` on give way to `add`."""

    at: int = 0
    drop: int = 0
    add: tuple[T, ...] = ()


class _UnitChanges(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Only the listings and units that are new or altered. A unit that is None is no longer on the table."""

    # A list, since its order settles ties, and that of a JSON object's keys means nothing.
    roster: tuple[tuple[str, Listing], ...] = ()
    units: dict[str, Unit | None] = {}


# Every other field of `Battle` that play can alter, with its type, and those of them that are lists of any length.
_FIELDS = {each.name: each.type for each in fields(Battle) if each.name not in ("scenario", "roster", "units")}
_LISTS = {name for name, kind in _FIELDS.items() if get_origin(kind) is tuple and get_args(kind)[-1] is ...}


def _type_in_a_change(name: str) -> Any:
    kind, splice = _FIELDS[name], Splice
    return kind | splice[get_args(kind)[0]] | UnsetType if name in _LISTS else kind | UnsetType


# A change has each field of `Battle` that differs, so a new field is saved without any change here.
if TYPE_CHECKING:
    Change = _UnitChanges
else:
    Change = defstruct(
        "Change", [(name, _type_in_a_change(name), UNSET) for name in _FIELDS], bases=(_UnitChanges,), module=__name__
    )


def whole(battle: Battle) -> Change:
    """The change that makes the battle out of `blank`."""
    values = {name: getattr(battle, name) for name in Change.__struct_fields__}
    return replace(Change(**values), roster=tuple(battle.roster.items()))


def blank(scenario: Scenario) -> Battle:
    return Battle(scenario=scenario, dice=Dice(0), units={}, roster={}, score={})


def between(before: Battle, after: Battle) -> Change:
    differences: dict[str, object] = {}
    for name in Change.__struct_fields__:
        old, new = getattr(before, name), getattr(after, name)
        if old is new or old == new:
            continue
        if name == "roster":
            differences[name] = tuple((id, listing) for id, listing in new.items() if old.get(id) != listing)
        elif name == "units":
            fresh = {id: unit for id, unit in new.items() if old.get(id) != unit}
            differences[name] = fresh | {id: None for id in old if id not in new}
        else:
            differences[name] = _splice(old, new) if name in _LISTS else new
    return replace(Change(), **differences)


def applied(before: Battle, change: Change) -> Battle:
    values = {
        name: _spliced(getattr(before, name), new) if isinstance(new, Splice) else new
        for name, new in asdict(change).items()
        if new is not UNSET
    }
    roster = before.roster | dict(change.roster) if change.roster else before.roster
    units = dict(before.units) if change.units else before.units
    for id, unit in change.units.items():
        if unit is None:
            units.pop(id, None)
        else:
            units[id] = unit
    if any(unit and id not in before.units for id, unit in change.units.items()):
        places = {id: place for place, id in enumerate(roster)}
        units = {id: units[id] for id in sorted(units, key=lambda id: places.get(id, 0))}
    return replace(before, **values | {"units": units, "roster": roster})


def _splice(old: tuple[T, ...], new: tuple[T, ...]) -> tuple[T, ...] | Splice[T]:
    head = _alike(old, new)
    tail = _alike(old[head:][::-1], new[head:][::-1])
    return Splice(head, len(old) - head - tail, new[head : len(new) - tail]) if head or tail else new


def _alike(one: tuple[T, ...], other: tuple[T, ...]) -> int:
    """How many items they have in common from the start."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((place for place, (mine, theirs) in pairs if mine != theirs), min(len(one), len(other)))


def _spliced(old: tuple[T, ...], splice: Splice[T]) -> tuple[T, ...]:
    return old[: splice.at] + splice.add + old[splice.at + splice.drop :]
