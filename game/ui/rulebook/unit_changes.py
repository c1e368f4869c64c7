"""Changes that Try it makes to the units of a battle under way. Each raises `Refusal` if it cannot be made."""

from functools import partial
from itertools import count

from msgspec.structs import replace

from game.content.factions import profile_faults, profile_name
from game.content.schema import UnitEntry
from game.content.skirmish.armies import entry_for
from game.content.skirmish.mustering import kinds_for, recruit
from game.content.units import free_id, make_unit
from game.geometry.shapes import Point, centroid, rounded, shifted
from game.rules.battle import Battle, Listing, Turn
from game.rules.deployment import check_room
from game.rules.kinds.hordes import full_resolve
from game.rules.movement.placing import compass
from game.rules.profiles import Profile
from game.rules.refusal import Refusal
from game.rules.rule_ids import Rule
from game.rules.table import Side, opponent
from game.rules.tape import engaged_with
from game.rules.units import Band, Block, Unit, models_in
from game.ui.battle.tools.tool import refusal_of
from game.ui.editor.unit_edits import stood, withdrawn
from game.ui.table.figures import facing_the_enemy

_FARTHEST_SEARCH = 24


def with_profile(battle: Battle, id: str, profile: Profile) -> Battle:
    """Its units keep their harm, short of what would now destroy them."""
    for _, cause in profile_faults(profile):
        raise Refusal(Rule.INPUT, f"{profile_name(id, profile)}: {cause}.")
    old, profiles = battle.scenario.profiles.get(id, profile), battle.scenario.profiles | {id: profile}

    def refitted(unit: Unit) -> Unit:
        make_unit(_entry_of(unit), profiles)  # It refuses a role or traits that do not suit the unit.
        if isinstance(unit, Block):
            gained = full_resolve(profile, unit.companies) - full_resolve(old, unit.companies)
            return replace(unit, resolve=max(1, unit.resolve + gained)) if unit.profile == id else unit
        models = (
            replace(
                model,
                radius=profile.base / 2,
                wounds=min(model.wounds, profile.wounds - 1),
                shock=min(model.shock, profile.max_shock),
            )
            if model.profile == id
            else model
            for model in unit.models
        )
        return replace(unit, models=tuple(models))

    scenario = replace(battle.scenario, profiles=profiles, units=tuple(map(refitted, battle.scenario.units)))
    battle = replace(battle, scenario=scenario, units={key: refitted(unit) for key, unit in battle.units.items()})
    for unit in battle.units.values() if profile.base > old.base else ():
        check_room(battle, unit)
    return battle


def with_new_unit(battle: Battle, side: Side, id: str, profile: Profile) -> Battle:
    """Of the usual kind and size, on free ground near its friends. It acts last in this round."""
    name, known = profile_name(id, profile), battle.scenario.profiles
    if known.get(id, profile) != profile:
        profile, id = replace(profile, name=name, figure=profile.figure or id), free_id(id, known, "_")
    battle = with_profile(battle, id, profile)
    name = free_id(name, [listing.name for listing in battle.roster.values()], " ")
    entry = entry_for(recruit(id, kinds_for(profile)[0]), free_id(id, battle.roster), side, name)
    middle = centroid([unit.centre for unit in battle.army(side) or battle.army(opponent(side))])
    battle = _with_drawn_up(battle, entry, middle, facing_the_enemy(battle.scenario, side), may_engage=False)
    return replace(battle, queue=(*battle.queue, Turn(entry.id, battle.queue[-1].score))) if battle.queue else battle


def with_size(battle: Battle, unit: Unit, size: int) -> Battle:
    """Drawn up afresh and unharmed, as near as it fits to where it stood."""
    entry = withdrawn(_entry_of(unit), size)
    facing = unit.facing if isinstance(unit, Block) else facing_the_enemy(battle.scenario, unit.side)
    battle = _with_drawn_up(battle, entry, unit.centre, facing, may_engage=bool(engaged_with(battle, unit)))
    fresh = replace(battle.units[unit.id], hero=unit.hero, aiming_at=unit.aiming_at)
    leader = fresh.leader if isinstance(fresh, Band) else None
    queue = (replace(turn, leader=leader) if turn.unit == unit.id and turn.leader else turn for turn in battle.queue)
    return replace(battle.with_unit(fresh), queue=tuple(queue))


def without(battle: Battle, unit: Unit) -> Battle:
    """As if it had never been fielded, so that it counts as no loss."""
    if len(battle.army(unit.side)) == 1:
        raise Refusal(Rule.INPUT, f"{unit.name} is all that {unit.side} has. Add another unit first.")
    if any(getattr(goal, "unit", None) == unit.id for goal in battle.scenario.mission.goals):
        raise Refusal(Rule.INPUT, f"The mission turns on {unit.name}.")
    units = {
        id: replace(each, aiming_at=None) if each.aiming_at == unit.id else each
        for id, each in battle.units.items()
        if id != unit.id
    }
    queue = tuple(turn for turn in battle.queue if turn.unit != unit.id)
    return replace(
        _unfielded(battle, unit.id),
        units=units,
        queue=queue,
        phase="end" if battle.queue and not queue else battle.phase,
        played=tuple(turn for turn in battle.played if turn.unit != unit.id),
        fumbled=tuple(id for id in battle.fumbled if id != unit.id),
        has_moved=battle.has_moved and not battle.turn_of(unit),
    )


def _unfielded(battle: Battle, id: str) -> Battle:
    scenario = battle.scenario
    units, reserves = (tuple(unit for unit in each if unit.id != id) for each in (scenario.units, scenario.reserves))
    return replace(battle, scenario=replace(scenario, units=units, reserves=reserves))


def _entry_of(unit: Unit) -> UnitEntry:
    """Unharmed, and with no place."""
    entry = UnitEntry(id=unit.id, name=unit.name, side=unit.side, kind=unit.kind, profile=unit.profile)
    if isinstance(unit, Block):
        column = unit.kind == "regiment" and unit.ranks > 1
        return replace(entry, companies=unit.companies, formation="column" if column else "line")
    specialists = tuple(model.profile for model in unit.models if model.specialist and model != unit.head)
    leader = unit.head.profile if unit.kind == "squad" else None
    return replace(entry, count=len(unit.models), leader=leader, specialists=specialists)


def _with_drawn_up(battle: Battle, entry: UnitEntry, middle: Point, facing: float, may_engage: bool) -> Battle:
    profiles = battle.scenario.profiles
    others = [unit for unit in (*battle.scenario.fielded.values(), *battle.units.values()) if unit.id != entry.id]
    models = [model for unit in others for model in models_in(unit)]
    listed_before = max((model.listed + 1 for model in models), default=0)
    unit = make_unit(stood(entry, profiles, middle, facing), profiles, listed_before)
    if isinstance(unit, Band):
        # After a split, another unit may hold some of the usual ids.
        taken = {model.id for model in models}
        free = (id for number in count(1) if (id := f"{unit.id}.{number}") not in taken)
        renamed = tuple(replace(model, id=next(free)) for model in unit.models)
        unit = replace(unit, models=renamed, leader=unit.leader and renamed[0].id)
    battle = _unfielded(battle, unit.id)
    battle = replace(battle, roster=battle.roster | {unit.id: Listing(unit.name, unit.side, unit.profile)})
    for far in range(_FARTHEST_SEARCH):
        for way in compass(16 if far else 1):
            moved = _shifted(unit, (way[0] * far, way[1] * far))
            placed = battle.with_placed(moved)
            if not refusal_of(partial(check_room, placed, moved)) and (may_engage or not engaged_with(placed, moved)):
                return replace(placed, scenario=replace(placed.scenario, units=(*placed.scenario.units, moved)))
    raise Refusal(Rule.TABLE_ROOM, f"There is no room for {unit.name} on this table.")


def _shifted(unit: Unit, by: Point) -> Unit:
    if isinstance(unit, Block):
        return unit.posed(shifted(unit.at, by), unit.facing)
    return unit.moved_to({model.id: rounded(shifted(model.at, by)) for model in unit.models})
