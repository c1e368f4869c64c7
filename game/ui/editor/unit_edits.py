"""The changes that apply to units alone."""

from collections.abc import Mapping

from msgspec.structs import replace

from game.content.factions import profile_name, title
from game.content.schema import ScenarioFile, UnitEntry
from game.content.skirmish.armies import entry_for
from game.content.skirmish.layout import default_zones, spots_in
from game.content.skirmish.mustering import recruit
from game.content.units import free_id, make_unit
from game.content.writing import slug
from game.geometry.shapes import Point, heading, rounded, shifted
from game.rules.movement.formations import Preset, drawn_up
from game.rules.profiles import Profile
from game.rules.scenario import Scenario
from game.rules.table import Side
from game.rules.units import Band, Kind
from game.ui.editor.edits import swapped, without_stale_aims

Profiles = Mapping[str, Profile]
_LONGEST_LINE = 7


def size_of(entry: UnitEntry) -> int:
    """Its models, or its companies."""
    return len(entry.models) or entry.count or entry.companies or 0


def cost_of(entry: UnitEntry, profiles: Profiles) -> int:
    others = [entry.leader or entry.profile, *entry.specialists]
    if not {entry.profile, *others} <= profiles.keys():
        return 0
    return sum(profiles[id].points for id in others) + profiles[entry.profile].points * (size_of(entry) - len(others))


def makeup(entry: UnitEntry) -> str:
    return "Lone model" if entry.kind == "lone" else f"{entry.kind.title()} of {size_of(entry)}"


def with_entry(file: ScenarioFile, number: int, entry: UnitEntry) -> ScenarioFile:
    return without_stale_aims(replace(file, units=swapped(file.units, number, entry)))


def adopted(file: ScenarioFile, known: Profiles, id: str, profile: Profile) -> tuple[ScenarioFile, str]:
    """The file with a faction's profile in it, and its id there, which is another if this one means other stats."""
    if known.get(id, profile) != profile:
        profile = replace(profile, name=profile_name(id, profile), figure=profile.figure or id)
        id = next((other for other in known if known[other] == profile), None) or free_id(id, known, "_")
    return (file if id in known else replace(file, profiles=file.profiles | {id: profile})), id


def enlisted(file: ScenarioFile, id: str, profile: Profile, kind: Kind, side: Side) -> UnitEntry:
    """A unit of the usual size, with a name of its own and no place yet."""
    name = free_id(profile_name(id, profile), [entry.name or title(entry.id) for entry in file.units], " ")
    return entry_for(recruit(id, kind), free_id(slug(name) or "unit", [entry.id for entry in file.units]), side, name)


def reformed(entry: UnitEntry, kind: Kind) -> UnitEntry:
    """As a fresh unit of another kind, with no place yet."""
    fresh = entry_for(recruit(entry.profile, kind), entry.id, entry.side, entry.name)
    return replace(fresh, arrives=entry.arrives, edge=entry.edge, zone=entry.zone)


def withdrawn(entry: UnitEntry, size: int | None = None) -> UnitEntry:
    """Left for its player to deploy; at another size, if one is given."""
    size = size or size_of(entry)
    if entry.kind in ("regiment", "horde"):
        resolve = entry.resolve if size == entry.companies else None
        return replace(entry, at=None, facing=None, companies=size, resolve=resolve)
    entry = replace(entry, specialists=entry.specialists[: size - 1])
    return replace(entry, models=(), count=size, wounds=entry.wounds[:size], shock=entry.shock[:size])


def arriving(entry: UnitEntry, round: int | None) -> UnitEntry:
    """As a reinforcement in that round or, with None, as a unit that is there from the start."""
    return replace(withdrawn(entry), arrives=round) if round else replace(entry, arrives=None, edge=None, zone=None)


def rested(entry: UnitEntry) -> UnitEntry:
    """Without the harm and status that a saved position gave it."""
    entry = replace(entry, braced=False, reeling=False)
    return replace(entry, wounds=(), shock=(), resolve=None, losses=0, aiming_at=None, pinned=False, fleeing=False)


def stood(
    entry: UnitEntry, profiles: Profiles, middle: Point, facing: float, preset: Preset | None = None
) -> UnitEntry:
    """Drawn up afresh about a spot. Raises `Refusal` if no such unit can be made."""
    unit = make_unit(withdrawn(entry), profiles)
    if not isinstance(unit, Band):
        return replace(entry, at=rounded(shifted(middle, heading(facing), unit.depth / 2)), facing=facing)
    usual: Preset = "clump" if unit.kind == "mob" else "line" if len(unit.models) <= _LONGEST_LINE else "two ranks"
    places = drawn_up(unit, unit.models, preset or usual, facing)
    models = tuple(rounded(shifted(middle, places[model.id])) for model in unit.models)
    return replace(entry, models=models, count=None, broken_chain=False)


def with_zone(file: ScenarioFile, scenario: Scenario, side: Side) -> ScenarioFile:
    """With the usual zone for a side that has none."""
    usual = default_zones(scenario.table, scenario.edges, spots_in(scenario.zones))
    return replace(file, zones={side: usual[side]} | file.zones)
