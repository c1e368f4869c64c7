"""Turns a position in a battle into a scenario: a new battle, from where this one stands."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from game.content.drafts import Draft
from game.content.schema import Edges, ScenarioFile, TerrainEntry, UnitEntry
from game.content.units import LONGEST_NAME, free_id
from game.rules.battle import Battle
from game.rules.coherency import chain_of
from game.rules.scenario import Scenario
from game.rules.units import Band, Block, Unit
from game.rules.victory import FIRST_SCORING_ROUND


def position_of(battle: Battle, name: str = "") -> Draft:
    """Every unit keeps its place, harm and status. Play starts afresh, at 0 : 0, for the rounds that were left."""
    scenario, present = battle.scenario, battle.units | {unit.id: unit for unit in battle.reserves}
    units = [present[id] for id in battle.roster if id in present]
    ids: dict[str, str] = {}
    for unit in units:
        ids[unit.id] = free_id(unit.id, ids.values())
    entries = tuple(_entry(battle, unit, ids) for unit in units)
    used = {id for entry in entries for id in (entry.profile, entry.leader)}
    file = replace(
        table_of(scenario),
        name=(name or f"{scenario.name}, round {battle.round}")[:LONGEST_NAME],
        rounds=min(scenario.rounds, max(FIRST_SCORING_ROUND, scenario.rounds - battle.round + 1)),
        profiles={id: profile for id, profile in scenario.profiles.items() if id in used},
        units=entries,
    )
    return Draft(file, scenario.decor.picture)


def table_of(scenario: Scenario) -> ScenarioFile:
    """All but its profiles, units and picture."""
    return ScenarioFile(
        name=scenario.name,
        description=scenario.description,
        size=scenario.table.size,
        rounds=scenario.rounds,
        objectives=scenario.objectives,
        objective_names=scenario.decor.objective_names,
        edges=Edges(red=scenario.edges["red"], blue=scenario.edges["blue"]),
        options=scenario.options,
        ground=scenario.decor.ground,
        roads=scenario.decor.roads,
        zones=scenario.zones,
        terrain=tuple(TerrainEntry(kind=piece.kind, polygon=piece.polygon) for piece in scenario.table.terrain),
    )


def _entry(battle: Battle, unit: Unit, ids: Mapping[str, str]) -> UnitEntry:
    entry = UnitEntry(
        id=ids[unit.id],
        name=unit.name[:LONGEST_NAME],
        side=unit.side,
        kind=unit.kind,
        profile=unit.profile,
        aiming_at=ids.get(unit.aiming_at or ""),
    )
    return _block(battle, unit, entry) if isinstance(unit, Block) else _band(battle, unit, entry)


def _block(battle: Battle, block: Block, entry: UnitEntry) -> UnitEntry:
    entry = replace(
        entry,
        companies=block.companies,
        formation="column" if block.kind == "regiment" and block.ranks > 1 else "line",
        resolve=block.resolve if block.resolve < battle.profile(block).resolve * block.companies else None,
    )
    return replace(entry, at=block.at, facing=block.facing) if block.id in battle.units else entry


def _band(battle: Battle, band: Band, entry: UnitEntry) -> UnitEntry:
    # A file lists the leader first, and a promoted goon may have stood anywhere in the list.
    models = sorted(band.models, key=lambda model: model.id != band.head.id)
    entry = replace(
        entry,
        leader=band.head.profile if band.head.profile != band.profile else None,
        wounds=_without_last_noughts(model.wounds for model in models),
        shock=_without_last_noughts(model.shock for model in models),
        losses=band.losses if band.kind == "mob" else 0,
        pinned=band.pinned,
        fleeing=band.fleeing,
    )
    if band.id not in battle.units:
        return replace(entry, count=len(models))
    return replace(entry, models=tuple(model.at for model in models), broken_chain=not chain_of(battle, band).holds)


def _without_last_noughts(amounts: Iterable[int]) -> tuple[int, ...]:
    kept = list(amounts)
    while kept and not kept[-1]:
        kept.pop()
    return tuple(kept)
