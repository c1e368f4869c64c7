"""Keeps a label by each unit and by the marks of the mission, where it covers nothing."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

import pygame
from pygame import Rect

from game.geometry.shapes import Disc, Point, Shape, bounds_of, shifted
from game.rules.battle import Battle
from game.rules.table import OUTWARDS
from game.rules.units import Block, Unit
from game.ui.kit import theme
from game.ui.table import outlines
from game.ui.table.camera import Camera
from game.ui.table.free_space import FAR, NEAR, FreeSpace, Place, line_to, rects_under
from game.ui.table.identity import identities
from game.ui.table.mission_marks import MissionMarks, mission_marks
from game.ui.table.pen import CASING, Pen
from game.ui.table.plates import Note, ObjectivePlate, UnitPlate, mission_picture, plate_of, plate_picture, plate_size
from game.ui.table.strength import bar_of

# In design units to the inch. Below the first, labels would hide the army; below the second, names would.
LEAST_PPI = 6
_NAMES_PPI = 12.5
_MOST_TERRAIN = 60
_SMALL = 4.0
# How far out from the active block's front corners its wheeling handles lie, in inches, and their radius in units.
_HANDLES = 0.55, 14


@dataclass(slots=True)
class Label:
    """`offset` leads from the anchor's pixel to the label's corner, so that it can follow the camera."""

    plate: UnitPlate | ObjectivePlate | Note
    place: Place
    offset: Point
    short: bool = False


class Labels:
    """With `may_lag`, labels ride along while the camera moves, and the owner draws again until they are `settled`."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self.may_lag = False
        self.settled = True
        # What the owner will draw over the table, for labels to keep out of.
        self.reserved: Sequence[Rect] = ()
        self.units: dict[str, Label] = {}
        self.others: list[Label] = []
        # Where each was last drawn.
        self.rects: dict[str, Rect] = {}
        self.other_rects: list[Rect] = []
        self.arrows: dict[str, Rect] = {}
        self.space = FreeSpace(camera, 1.0, [])
        self._battle: Battle | None = None
        self._mission: tuple[Battle, MissionMarks] | None = None
        self._plates: dict[str, UnitPlate] = {}
        self._laid_out_for: Hashable = None
        self._last_drawn_for: Hashable = None

    def at(self, pixel: Point) -> str | None:
        """The unit whose label is there."""
        return next((id for id, rect in self.rects.items() if rect.collidepoint(pixel)), None)

    def mission_of(self, battle: Battle) -> MissionMarks:
        if not self._mission or self._mission[0] is not battle:
            self._mission = battle, mission_marks(battle)
        return self._mission[1]

    def draw(self, pen: Pen, battle: Battle, in_view: Sequence[Unit], moving: Mapping[str, Unit]) -> None:
        scale = pen.painter.scale
        self._keep_up(battle, in_view, scale)
        self.rects, self.other_rects = {}, []
        pictures = []
        for label in self.others:
            assert not isinstance(label.plate, UnitPlate)
            colour = label.plate.colour if isinstance(label.plate, Note) else theme.GOLD
            rect = self._draw_line(pen, label, label.place.anchor, colour)
            self.other_rects.append(rect)
            pictures.append((mission_picture(label.plate, scale), rect))
        for id, label in self.units.items():
            plate, anchor, unit = label.plate, label.place.anchor, battle.units[id]
            assert isinstance(plate, UnitPlate)
            if id in moving:
                anchor = shifted(shifted(anchor, moving[id].centre), unit.centre, -1)
                unit = moving[id]
                plate = plate._replace(left=bar_of(battle, unit)[0])
            if id in self.arrows and isinstance(unit, Block) and id not in moving:
                outlines.draw_arrow(pen, unit, plate.identity.colour)
            self.rects[id] = self._draw_line(pen, label, anchor, plate.identity.colour)
            pictures.append((plate_picture(plate, label.short, False, scale), self.rects[id]))
        pen.surface.fblits(pictures)

    def draw_pointed(self, pen: Pen, id: str) -> None:
        if id in self.rects and isinstance(plate := self.units[id].plate, UnitPlate):
            pen.painter.glow(self.rects[id], "#ffffffb0", 8)
            pen.surface.blit(plate_picture(plate, self.units[id].short, True, pen.painter.scale), self.rects[id])

    def _draw_line(self, pen: Pen, label: Label, anchor: Point, colour: str) -> Rect:
        """From the label to what it names, once the camera rests. Returns where the label goes."""
        x, y = pixel = self.camera.to_screen(anchor)
        rect = Rect((round(x + label.offset[0]), round(y + label.offset[1])), label.place.rect.size)
        if not self.settled:
            return rect
        line = line_to(rect, pixel)
        if label.place.gap > NEAR[0]:
            pygame.draw.aaline(pen.surface, CASING, *line, pen.painter.px(2) + 2)
            pygame.draw.aaline(pen.surface, colour, *line, pen.painter.px(2))
        else:
            pygame.draw.line(pen.surface, colour, *line, pen.painter.px(3))
        return rect

    def _keep_up(self, battle: Battle, in_view: Sequence[Unit], scale: float) -> None:
        camera = self.camera
        outlook = camera.origin, camera.ppi, *camera.rect, scale, *map(tuple, self.reserved)
        camera_moved, self._last_drawn_for = outlook != self._last_drawn_for, outlook
        if battle is self._battle:
            self.settled = outlook == self._laid_out_for
            if self.settled or (self.may_lag and camera_moved):
                return
        else:
            self._battle, self._plates = battle, {}
        self._laid_out_for, self.settled = outlook, True
        self._lay_out(battle, [battle.units[unit.id] for unit in in_view], scale)

    def _lay_out(self, battle: Battle, units: Sequence[Unit], scale: float) -> None:
        camera, known = self.camera, identities(battle)
        mission = self.mission_of(battle)
        old, self.units, self.others, self.arrows = self.units, {}, [], {}
        self.space = space = FreeSpace(camera, scale, [], self.reserved)
        if camera.ppi < LEAST_PPI * scale:
            return
        under = {unit.id: rects_under(camera, unit.footprint) for unit in units}
        space.bases = [rect for rects in under.values() for rect in rects]
        for block in units:
            if isinstance(block, Block):
                arrow = outlines.arrow_rect(camera, scale, block)
                blocked = (space.bases[n] for n in arrow.collidelistall(space.bases))
                if all(rect in under[block.id] for rect in blocked) and arrow.collidelist(space.labels) < 0:
                    self.arrows[block.id] = arrow
                    space.labels.append(arrow)
        space.scenery = _small_terrain(battle, camera)
        space.bases += rects_under(camera, _kept_clear(battle, mission, camera.ppi / scale))
        for unit in units:
            if unit.id not in self._plates:
                self._plates[unit.id] = plate_of(battle, unit, known[unit.id], mission.roles.get(unit.id, ""))
        short = camera.ppi < _NAMES_PPI * scale
        unplaced = [unit for unit in units if not self._put_back(unit, old.get(unit.id), short)]
        # A small unit in a melee has the fewest places to choose from.
        for unit in sorted(unplaced, key=lambda unit: ("engaged" not in self._plates[unit.id].marks, len(unit.bases))):
            plate = self._plates[unit.id]
            # Out of the way of a band's advance. A block's arrow and handles already keep its front clear.
            behind = (0, 0) if isinstance(unit, Block) else OUTWARDS[battle.scenario.edges[unit.side]]
            for brief, gaps in [(True, NEAR)] if short else [(False, FAR[:-2]), (True, FAR)]:
                if place := space.find(plate_size(plate, brief, scale), unit.footprint, gaps, behind):
                    self.units[unit.id] = self._label(plate, place, brief)
                    break
        self._label_mission(mission)

    def _put_back(self, unit: Unit, old: Label | None, short: bool) -> bool:
        plate, space = self._plates[unit.id], self.space
        if not old or old.short != short:
            return False
        if place := space.again(plate_size(plate, short, space.scale), unit.footprint, old.place):
            self.units[unit.id] = self._label(plate, place, short)
        return place is not None

    def _label_mission(self, mission: MissionMarks) -> None:
        wanted: list[tuple[ObjectivePlate | Note, Disc]] = []
        for mark in mission.objectives:
            marker = Disc(mark.at, mark.radius)
            if (strength := mark.strength) and (any(strength.values()) or mark.worth > 1):
                plate = ObjectivePlate(mark.letter, mark.holder, strength["blue"], strength["red"], mark.worth)
                wanted.append((plate, marker))
            if mark.note:
                wanted.append((Note(mark.note, theme.GOLD), marker))
        wanted += [(Note(zone.note, theme.SIDE_TEXT[zone.side]), Disc(zone.middle, 0.0)) for zone in mission.zones]
        for each, subject in wanted:
            if place := self.space.find(mission_picture(each, self.space.scale).size, [subject]):
                self.others.append(self._label(each, place))

    def _label(self, plate: UnitPlate | ObjectivePlate | Note, place: Place, short: bool = False) -> Label:
        self.space.take(place)
        return Label(plate, place, shifted(place.rect.topleft, self.camera.to_screen(place.anchor), -1), short)


def _small_terrain(battle: Battle, camera: Camera) -> list[Rect]:
    """The pieces that a label could hide altogether. A table with a great many has no room to spare for them."""
    terrain = battle.scenario.table.terrain
    pieces = [bounds_of(piece.polygon) for piece in terrain] if len(terrain) <= _MOST_TERRAIN else []
    return [camera.rect_of(each) for each in pieces if min(each.right - each.left, each.bottom - each.top) < _SMALL]


def _kept_clear(battle: Battle, mission: MissionMarks, units_an_inch: float) -> list[Shape]:
    """The objectives' markers, and the handles that wheel the active block."""
    shapes: list[Shape] = [Disc(mark.at, mark.radius) for mark in mission.objectives]
    if isinstance(block := battle.active, Block):
        out, radius = _HANDLES
        shapes += [Disc(corner, radius / units_an_inch) for corner in block.box.corners(-out)[:2]]
    return shapes
