"""Turns a position in a battle into a scenario: a new battle, from where this one stands."""

import math
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from game.content.drafts import Draft
from game.content.schema import Edges, ScenarioFile, TerrainEntry, UnitEntry
from game.content.units import LONGEST_NAME, free_id
from game.rules import losses
from game.rules.battle import Battle
from game.rules.coherency import chain_of
from game.rules.kinds import heroes
from game.rules.missions import objectives, tasks
from game.rules.missions.goals import BreakThrough, Destroy, Escort, Goal, Hold, HoldOut, Protect, Slay
from game.rules.refusal import Refusal
from game.rules.scenario import Scenario
from game.rules.units import Band, Block, Unit


def position_of(battle: Battle, name: str = "") -> Draft:
    """Every unit keeps its place, harm and status. Play starts afresh, at 0 : 0, for the rounds that were left."""
    battle = _with_heroes_apart(battle)
    scenario, present = battle.scenario, battle.units | {unit.id: unit for unit in battle.reserves + battle.expected}
    units = [present[id] for id in battle.roster if id in present]
    ids: dict[str, str] = {}
    for unit in units:
        ids[unit.id] = free_id(unit.id, ids.values())
    entries = tuple(_entry(battle, unit, ids) for unit in units)
    used = {id for entry in entries for id in (entry.profile, entry.leader, *entry.specialists)}
    rounds = min(scenario.rounds, max(Hold().from_round, scenario.rounds - battle.round + 1))
    places = {number: at for number, at in enumerate(objectives.places(battle)) if at}
    names, looks = scenario.decor.objective_names, scenario.decor.objective_looks
    goals = tuple(_goals_left(battle, scenario.rounds - rounds, list(places), ids))
    file = replace(
        table_of(scenario),
        name=(name or f"{scenario.name}, round {battle.round}")[:LONGEST_NAME],
        rounds=rounds,
        objectives=tuple(places.values()),
        objective_names=tuple(names[number] for number in places if number < len(names)),
        objective_looks=tuple(looks[number] for number in places if number < len(looks)),
        goals=() if goals == (Hold(),) else goals,
        profiles={id: profile for id, profile in scenario.profiles.items() if id in used},
        units=entries,
    )
    return Draft(file, scenario.decor.picture)


def table_of(scenario: Scenario) -> ScenarioFile:
    """All but its profiles, units, goals and picture."""
    return ScenarioFile(
        name=scenario.name,
        description=scenario.description,
        story=scenario.decor.story,
        size=scenario.table.size,
        rounds=scenario.rounds,
        objectives=scenario.objectives,
        objective_names=scenario.decor.objective_names,
        objective_looks=scenario.decor.objective_looks,
        breaking_point=scenario.mission.breaking_point,
        edges=Edges(red=scenario.edges["red"], blue=scenario.edges["blue"]),
        options=scenario.options,
        ground=scenario.decor.ground,
        roads=scenario.decor.roads,
        zones=scenario.zones,
        terrain=tuple(TerrainEntry(kind=piece.kind, polygon=piece.polygon) for piece in scenario.table.terrain),
    )


def _with_heroes_apart(battle: Battle) -> Battle:
    """A file has no key for a hero who has joined a unit. Each stands beside it or, with no room there, arrives."""
    for host in list(battle.units.values()):
        if hero := host.hero:
            try:
                battle = battle.with_placed(heroes.check_leave(replace(battle, has_moved=False, played=()), host))
            except Refusal:
                alone = Band(hero.id, hero.name, host.side, "lone", hero.model.profile, (hero.model,))
                battle = replace(battle, expected=(*battle.expected, alone))
            battle = replace(battle, units=battle.units | {host.id: replace(host, hero=None)})
    return battle


def _goals_left(battle: Battle, rounds_gone: int, kept: list[int], ids: Mapping[str, str]) -> Iterator[Goal]:
    """Those that are still open, less what has been done towards them. `kept` are the objectives that remain."""
    for number, goal in enumerate(battle.scenario.mission.goals):
        progress = battle.progress_of(number)
        if progress.achieved_by:
            continue
        if objective := getattr(goal, "objective", None):
            goal = replace(goal, objective=kept.index(objective - 1) + 1)
        match goal:
            case Hold():
                yield replace(
                    goal, from_round=max(goal.from_round - rounds_gone, min(goal.from_round, Hold().from_round))
                )
            case Slay() | Protect() | Escort():
                if bearers := [unit for unit in tasks.bearers(battle, goal.unit) if unit.id in ids]:
                    yield replace(goal, unit=ids[bearers[0].id])
            case BreakThrough():
                gone = losses.army_worth(battle, battle.departed, goal.side)
                needed, left = tasks.points_needed(battle, goal) - gone, losses.points_left(battle, goal.side) - gone
                if 0 < needed <= left:
                    yield replace(goal, percent=math.ceil(100 * needed / left))
            case HoldOut(rounds=int(rounds)):
                if rounds >= battle.round:
                    yield replace(goal, rounds=rounds - battle.round + 1)
            case Destroy():
                yield replace(goal, toughness=goal.toughness - progress.damage)
            case _:
                yield goal


def _entry(battle: Battle, unit: Unit, ids: Mapping[str, str]) -> UnitEntry:
    entry = UnitEntry(
        id=ids[unit.id],
        name=unit.name[:LONGEST_NAME],
        side=unit.side,
        kind=unit.kind,
        profile=unit.profile,
        aiming_at=ids.get(unit.aiming_at or ""),
        braced=unit.braced,
        reeling=unit.reeling,
    )
    if unit.id not in battle.units and (arrival := battle.scenario.arrivals.get(unit.id)):
        round = max(1, arrival.round - battle.round + 1)
        entry = replace(entry, arrives=round, edge=arrival.edge, zone=None if arrival.edge else arrival.zone)
    elif unit in battle.expected:
        entry = replace(entry, arrives=1)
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
    # A file lists the leader first and the specialists last, and a promoted goon may have stood anywhere in the list.
    models = sorted(band.models, key=lambda model: (model.id != band.head.id, model.specialist))
    entry = replace(
        entry,
        leader=band.head.profile if band.head.profile != band.profile else None,
        specialists=tuple(model.profile for model in models[1:] if model.specialist),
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
