"""The mission as it lies on the table: the objectives, the edges to reach and where reinforcements will come."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from game.art.studio import Studio
from game.geometry.shapes import Point, Polygon, between, centroid, shifted
from game.rules.battle import Battle
from game.rules.deployment import along_edge
from game.rules.missions import briefing, carrying, objectives, tasks
from game.rules.missions.goals import BreakThrough, Carry, Destroy, Escort, Protect, Slay
from game.rules.table import OUTWARDS, Edge, Side
from game.rules.units import Unit
from game.rules.wording import listed
from game.ui.kit import theme
from game.ui.table.figures import objective_look
from game.ui.table.pen import Pen

_INCHES_AN_ARROW = 5


class ObjectiveMark(NamedTuple):
    """One that is held by strength has each side's; any other has a `note` on what is to be done with it."""

    letter: str
    at: Point
    reach: float
    holder: Side | None
    strength: dict[Side, int] | None
    worth: int
    note: str
    look: str

    @property
    def radius(self) -> float:
        """Of what is drawn, for labels to keep clear of."""
        return 0.75 if self.look == "marker" else 1.4


class Zone(NamedTuple):
    """With an `edge`, where a side must get to. Without, where its reinforcements will come."""

    side: Side
    polygon: Polygon
    note: str
    edge: Edge | None = None

    @property
    def middle(self) -> Point:
        return centroid(self.polygon)


class MissionMarks(NamedTuple):
    """`roles` has, by unit id, the part that a unit plays in the mission."""

    objectives: list[ObjectiveMark]
    zones: list[Zone]
    roles: dict[str, str]


def mission_marks(battle: Battle) -> MissionMarks:
    return MissionMarks(_objectives(battle), [*_exits(battle), *_arrivals(battle)], _roles(battle))


def _objectives(battle: Battle) -> list[ObjectiveMark]:
    scenario, notes, carried = battle.scenario, {}, set()
    reports = {report.goal: report for report in briefing.reports(battle)}
    for number, task in tasks.open_tasks(battle):
        if isinstance(task, Destroy):
            notes[task.objective - 1] = f"Destroy: {reports[number].standing}"
        elif isinstance(task, Carry) and battle.progress_of(number).carrier:
            carried.add(task.objective - 1)
        elif isinstance(task, Carry):
            notes[task.objective - 1] = f"Carry {briefing.objective_name(scenario, task.objective - 1)} home"
    contested = objectives.contested(scenario)
    return [
        ObjectiveMark(
            ascii_uppercase[number],
            at,
            objectives.reach_of(scenario, number),
            standing.side,
            standing.strength if number in contested else None,
            objectives.worth_now(battle, number, None),
            notes.get(number, ""),
            objective_look(scenario.decor.objective_looks, number),
        )
        for number, (at, standing) in enumerate(
            zip(objectives.places(battle), objectives.standings(battle), strict=True)
        )
        if at and number not in carried
    ]


def _exits(battle: Battle) -> list[Zone]:
    notes: dict[tuple[Side, Edge], str] = {}
    for number, task in tasks.open_tasks(battle):
        if isinstance(task, BreakThrough):
            notes[task.side, tasks.edge_of(battle, task)] = f"{task.side.title()} breaks through here"
        elif isinstance(task, Escort):
            notes[task.side, tasks.edge_of(battle, task)] = f"{battle.roster[task.unit].name}: leave here"
        elif carrier := battle.units.get(battle.progress_of(number).carrier or ""):
            notes[carrier.side, battle.scenario.edges[carrier.side]] = f"{carrier.name}: bring it here"
    table = battle.scenario.table
    return [Zone(side, along_edge(table, edge, tasks.EDGE_REACH), note, edge) for (side, edge), note in notes.items()]


def _arrivals(battle: Battle) -> list[Zone]:
    """For each zone, the next to come there."""
    coming: dict[tuple[Side, Polygon], dict[int, list[str]]] = {}
    for unit in battle.expected:
        arrival = battle.scenario.arrivals[unit.id]
        coming.setdefault((unit.side, arrival.zone), {}).setdefault(arrival.round, []).append(unit.name)
    zones = []
    for (side, polygon), rounds in coming.items():
        round, names = min(rounds.items())
        zones.append(
            Zone(side, polygon, f"Round {round}: {listed(names) if len(names) < 3 else f'{len(names)} units'}")
        )
    return zones


def _roles(battle: Battle) -> dict[str, str]:
    roles: dict[str, str] = {}
    for _, task in tasks.open_tasks(battle):
        if isinstance(task, Slay | Protect | Escort):
            role = f"{task.side.title()}'s target" if isinstance(task, Slay) else "Must survive"
            role = "Must get through" if isinstance(task, Escort) else role
            roles |= {unit.id: role for unit in tasks.bearers(battle, task.unit)}
    for _, goal, progress in carrying.loads(battle):
        if progress.carrier:
            roles[progress.carrier] = f"Has {briefing.objective_name(battle.scenario, goal.objective - 1)}"
    return roles


def draw_zone(pen: Pen, zone: Zone) -> None:
    colour = theme.SIDE_TEXT[zone.side]
    if not zone.edge:
        pen.line(zone.polygon, colour, 1, closed=True, cased=False)
        pen.patch(zone.polygon, theme.SIDE_FILL[zone.side] + "20")
        return
    pen.patch(zone.polygon, theme.SIDE_FILL[zone.side] + "58", colour)
    outwards, (left, top), (right, bottom) = OUTWARDS[zone.edge], min(zone.polygon), max(zone.polygon)
    x, y = zone.middle
    ends = ((left, y), (right, y)) if outwards[1] else ((x, top), (x, bottom))
    arrows = max(1, round(max(right - left, bottom - top) / _INCHES_AN_ARROW))
    for number in range(arrows):
        at = between(*ends, (number + 0.5) / arrows)
        pen.pointer(shifted(at, outwards, 0.5), at, colour, 18)


def draw_objective(pen: Pen, studio: Studio, mark: ObjectiveMark, ringed: bool) -> None:
    if ringed:
        pen.faint_ring(mark.at, mark.reach, theme.SIDE_TEXT[mark.holder] if mark.holder else theme.GOLD)
    draw_marker(pen, studio, mark.at, mark.letter, mark.holder, mark.look)


def draw_marker(pen: Pen, studio: Studio, at: Point, letter: str, holder: Side | None, look: str) -> None:
    """The letter is on the plain marker; any other look wears a small one on its rim."""
    ppi = pen.camera.ppi
    if look != "marker":
        pen.painter.stamp(studio.objective(holder, ppi, look), pen.camera.to_screen(at))
        at = shifted(at, (0.8, 0.6), 1.3)
    centre = pen.camera.to_screen(at)
    pen.painter.stamp(studio.objective(holder, ppi if look == "marker" else ppi * 0.62), centre)
    height = ppi * (0.62 if look == "marker" else 0.48)
    pen.painter.text(letter, centre, theme.Style(max(9.0, height / pen.painter.scale // 1), "bold"), align="centre")


def draw_loads(pen: Pen, studio: Studio, battle: Battle, units: Sequence[Unit]) -> None:
    """Each objective that is being carried, small, in the midst of those who have it."""
    for _, goal, progress in carrying.loads(battle):
        look = objective_look(battle.scenario.decor.objective_looks, goal.objective - 1)
        for unit in (unit for unit in units if unit.id == progress.carrier):
            at = pen.camera.to_screen(shifted(unit.centre, (-0.8, 0.6), 0.7))
            pen.painter.stamp(studio.objective(unit.side, pen.camera.ppi * 0.55, look), at)
