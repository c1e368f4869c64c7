"""Gives a skirmish a mission. Equal armies need equal tasks, so each kind asks about the same of both sides."""

import math
from collections.abc import Mapping
from random import Random

import shapely
from msgspec.structs import replace

from game.content.schema import ScenarioFile, UnitEntry
from game.content.skirmish.zones import open_ground
from game.geometry.shapes import Point, centroid, rounded
from game.rules.missions.goals import BreakThrough, Carry, Destroy, Escort, Goal, Hold, HoldOut, Slay
from game.rules.missions.tasks import EDGE_REACH
from game.rules.profiles import Profile
from game.rules.scenario import Look
from game.rules.table import SIDES, Side, Table, Terrain, opponent

KINDS = ("hold", "break_through", "slay", "carry", "escort", "hold_out", "destroy")
_BY_AN_EDGE = ("break_through", "carry", "escort")
# What a goal scores where objectives are held too: about one of them for a whole battle.
_WORTH = 5


def kinds_for(file: ScenarioFile) -> list[str]:
    """Those that its table allows. In a dungeon no zone may come near an edge."""
    table = Table(file.size)
    at_edges = all(
        min(table.distance_to(getattr(file.edges, side), at) for at in file.zones[side]) < EDGE_REACH for side in SIDES
    )
    return [kind for kind in KINDS if (at_edges or kind not in _BY_AN_EDGE) and (file.objectives or kind == "hold")]


def drawn_kind(file: ScenarioFile, seed: int) -> str:
    return Random(f"mission {seed}").choice(kinds_for(file))


def with_mission(file: ScenarioFile, kind: str, seed: int, defender: Side | None = None) -> ScenarioFile:
    """The file has zones, objectives, and units whose profiles it holds. With no `defender`, the seed draws one."""
    goals: list[Goal]
    middle = _middle_objective(file) if file.objectives else 0
    match kind:
        case "break_through":
            goals = [BreakThrough(side=side, percent=25, worth=_WORTH) for side in SIDES]
        case "slay":
            goals = [Slay(side=side, unit=_chief(file, opponent(side)).id, worth=_WORTH) for side in SIDES]
        case "escort":
            goals = [Escort(side=side, unit=_chief(file, side).id, worth=_WORTH) for side in SIDES]
        case "carry":
            file, goals = _dressed(file, middle, "The pay chest", "chest"), [Carry(objective=middle + 1)]
        case "hold_out":
            return _last_stand(file, middle, defender or Random(f"defender {seed}").choice(SIDES))
        case "destroy":
            file, goals = _with_stores(file)
        case _:
            goals = []
    return replace(file, goals=(*goals, Hold()) if goals else ())


def _middle_objective(file: ScenarioFile) -> int:
    homes = [centroid(file.zones[side]) for side in SIDES]
    return min(
        range(len(file.objectives)), key=lambda n: round(max(math.dist(file.objectives[n], home) for home in homes), 3)
    )


def _chief(file: ScenarioFile, side: Side) -> UnitEntry:
    """The unit of the dearest hero, or else of the dearest model or company."""

    def rank(entry: UnitEntry, profiles: Mapping[str, Profile] = file.profiles) -> tuple[bool, int]:
        head = profiles[entry.leader or entry.profile]
        return head.role == "hero", head.points

    return max((entry for entry in file.units if entry.side == side), key=rank)


def _dressed(file: ScenarioFile, number: int, name: str, look: Look) -> ScenarioFile:
    plain: list[Look] = ["marker" for _ in file.objectives]
    names = [*file.objective_names, *[""] * len(file.objectives)][: len(file.objectives)]
    looks = [*file.objective_looks, *plain][: len(file.objectives)]
    names[number], looks[number] = name, look
    return replace(file, objective_names=tuple(names), objective_looks=tuple(looks))


def _last_stand(file: ScenarioFile, middle: int, defender: Side) -> ScenarioFile:
    """One objective, of which only the end of the last round counts."""
    file = replace(file, objectives=(file.objectives[middle],), objective_names=(), objective_looks=())
    goals = HoldOut(side=defender, objective=1), Hold(side=opponent(defender), objective=1, from_round=file.rounds)
    return replace(_dressed(file, 0, "The standard", "banner"), goals=goals)


def _with_stores(file: ScenarioFile) -> tuple[ScenarioFile, list[Goal]]:
    """Each side has stores in its zone, for the other to destroy."""
    kept = _middle_objective(file)
    file = replace(
        file,
        objectives=(file.objectives[kept], *(_in_zone(file, side) for side in SIDES)),
        objective_names=file.objective_names[kept : kept + 1],
        objective_looks=file.objective_looks[kept : kept + 1],
    )
    for number, side in enumerate(SIDES, 1):
        file = _dressed(file, number, f"{side.title()}'s stores", "crates")
    return file, [Destroy(side=opponent(side), objective=number, toughness=10) for number, side in enumerate(SIDES, 2)]


def _in_zone(file: ScenarioFile, side: Side) -> Point:
    """The open place in it that is nearest its middle."""
    table = Table(file.size, tuple(Terrain(piece.kind, piece.polygon) for piece in file.terrain))
    ground = open_ground(table, file.zones[side])
    roomy = ground.buffer(-1.5)
    line = shapely.shortest_line(ground if roomy.is_empty else roomy, shapely.Polygon(file.zones[side]).centroid)
    x, y = line.coords[0]
    return rounded((x, y))
