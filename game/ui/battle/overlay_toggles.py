"""What a player may lay over the table at any time: the tape, lines of sight, and the enemy's threats."""

import math
from functools import partial

import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.shapes import Disc, Point, Shape, span
from game.rules import limits
from game.rules.battle import Battle
from game.rules.movement.placing import Work
from game.rules.table import Side, opponent
from game.rules.units import Unit
from game.ui.battle.tools.tool import Action
from game.ui.frame_tasks import FrameTasks
from game.ui.overlays.move_preview import enemies_nearest_first
from game.ui.overlays.sight import unseen
from game.ui.overlays.threats import threat_of
from game.ui.table.pen import DANGER, Pen, Region, region_of

_SHOTS = "#ffc23d"


class OverlayToggles:
    def __init__(self, tasks: FrameTasks) -> None:
        self.tasks = tasks
        self.measuring = self.sight = self.threats = False
        self.tape: tuple[Shape, Shape] | None = None
        self._limits: set[float] = set()
        self._looker: Unit | None = None
        self._hidden: Region | None = None
        self._threatened: tuple[Battle, str, Side] | None = None
        self._shots: Region | None = None
        self._charges: Region | None = None

    @property
    def legend(self) -> str:
        notes = ["Working out how far it can go..."] if self.tasks.is_slow("reach") else []
        if self.sight and self._looker:
            name, working = self._looker.name, "sight" in self.tasks
            notes.append(f"Working out what {name} can see..." if working else f"Dark ground is hidden from {name}.")
        if self._threatened:
            battle, id, _ = self._threatened
            who = battle.roster[id].name if id else "the enemy"
            if "threats" in self.tasks:
                notes.append(f"Working out where {who} can strike...")
            elif any(region and region[0] for region in (self._shots, self._charges)):
                notes.append(f"Red: {who} can charge there. Amber: shoot there.")
            else:
                notes.append(f"For now, {who} can neither charge nor shoot.")
        return " ".join(notes)

    @property
    def regions(self) -> tuple[Region | None, ...]:
        return self._hidden, self._shots, self._charges

    def switches(self) -> list[Action]:
        def switch(label: str, icon: str, key: str, name: str, tip: str) -> Action:
            on = getattr(self, name)
            return Action(label, icon, key, partial(setattr, self, name, not on), tip, selected=on)

        return [
            switch("Sight", "eye", "L", "sight", "Shade what the active unit, or the one under the mouse, cannot see."),
            switch("Threat", "threat", "X", "threats", "Where the enemy, or the one under the mouse, can strike."),
            switch("Tape", "tape", "T", "measuring", "Drag on the table to measure."),
        ]

    def measure(self, battle: Battle, at: Point, begin: bool) -> None:
        """An end that falls on a base measures from its edge, as the rules do."""
        shapes = (shape for unit in battle.units.values() for shape in unit.footprint if shape.gap_to(at) <= 0)
        end: Shape = next(shapes, Disc(at, 0.0))
        if begin:
            self._limits = limits.of_battle(battle)
        self.tape = (end, end) if begin or not self.tape else (self.tape[0], end)

    def update(self, battle: Battle, subject: Unit | None, side: Side) -> None:
        """`subject` is the unit in question: its sight is shown, and its threat alone if it is an enemy of `side`."""
        if not self.sight:
            self.tasks.drop("sight")
            self._looker = self._hidden = None
        elif subject and subject is not self._looker and "sight" not in self.tasks:
            self._looker, self._hidden = subject, None
            work = unseen(battle, [base.at for base in subject.bases])
            self.tasks.start("sight", work, lambda area: setattr(self, "_hidden", region_of(area)))
        wanted = (battle, subject.id if subject and subject.side != side else "", side) if self.threats else None
        if wanted != self._threatened:
            self._threatened, self._shots, self._charges = wanted, None, None
            self.tasks.drop("threats")
            if wanted:
                enemies = enemies_nearest_first(battle, subject) if subject else battle.army(opponent(side))
                self.tasks.start("threats", self._map_threats(battle, [subject] if subject and wanted[1] else enemies))

    def draw_under(self, pen: Pen) -> None:
        if self._hidden:
            pen.area(self._hidden, "#05070f96", "#0b0e18")
        if self._shots:
            pen.area(self._shots, _SHOTS + "38", _SHOTS, 2, cased=True)
        if self._charges:
            pen.area(self._charges, DANGER + "30", DANGER, 2, cased=True)

    def draw_over(self, pen: Pen) -> None:
        if self.measuring and self.tape and self.tape[0] != self.tape[1]:
            ends = span(*self.tape)
            pen.tape(*ends, label=limits.reading(math.dist(*ends), self._limits))

    def _map_threats(self, battle: Battle, enemies: list[Unit]) -> Work[None]:
        shots: BaseGeometry = shapely.Polygon()
        charges: BaseGeometry = shapely.Polygon()
        for enemy in enemies:
            threat = yield from threat_of(battle, enemy)
            yield
            shots, charges = shots.union(threat.shots), charges.union(threat.charges)
            yield
            self._shots, self._charges = region_of(shots.difference(charges)), region_of(charges)
