"""Draws a battle's table, and lets the player look about it."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import pygame
from msgspec.structs import replace
from pygame import Event, Rect, Surface

from game.art.studio import Studio
from game.art.subjects import Miniature
from game.geometry.shapes import Disc, Point
from game.rules.battle import Battle
from game.rules.scenario import Scenario
from game.rules.units import Band, Block, Model, Unit
from game.ui.kit import Painter, theme
from game.ui.kit.keys import is_key
from game.ui.table import outlines
from game.ui.table.camera import Camera
from game.ui.table.fallen import Remains, draw_remains
from game.ui.table.figures import miniatures_of, scenery_of
from game.ui.table.frame import FRAME, Frame
from game.ui.table.identity import identities
from game.ui.table.labels import Labels
from game.ui.table.markers import draw_harm
from game.ui.table.mission_marks import draw_loads, draw_objective, draw_zone
from game.ui.table.pen import Pen

Layer = Callable[[Pen], object]
_ZOOM_STEP = 1.2
_PAN_KEYS = {"Left": (1, 0), "Right": (-1, 0), "Up": (0, 1), "Down": (0, -1)}
_GRAB_PIXELS = 6
# Closer than this, a picture of a whole band would be too large to keep.
_MOST_RIMS_PPI = 60


@dataclass(slots=True)
class _Dressed:
    """A unit's figures and, if they are final at that `ppi`, their sprites and where on the table those begin."""

    unit: Unit
    facing: float | None
    figures: list[tuple[Miniature, Point]]
    sprites: Sequence[tuple[Surface, int, int]] = ()
    ppi: float = 0.0
    links: outlines.Links | None = None
    rims: tuple[Surface, int, int] | None = None
    rims_ppi: float = 0.0


class TableView:
    """One for each table on show. `draw` does everything; `drawing` and the parts serve those who want less."""

    def __init__(self, studio: Studio, scenario: Scenario) -> None:
        self.studio, self.scenario = studio, scenario
        self.camera = Camera(scenario.table.size)
        self.scenery = scenery_of(scenario)
        # Which way each band looks, once it has moved or attacked.
        self.facings: dict[str, float] = {}
        self.remains: list[Remains] = []
        self.labels = Labels(self.camera)
        self._dressed: dict[str, _Dressed] = {}
        self._frame = Frame()
        self._grip: Point | None = None
        self._last_ppi = 0.0  # In mid-zoom, nobody sees whether a line is smooth.
        self._still: tuple[Hashable, Surface] | None = None

    @property
    def moving(self) -> bool:
        """Whether the next frame will look different, even if the battle does not."""
        return self.camera.gliding or not self.labels.settled

    def show_scenario(self, scenario: Scenario) -> None:
        """Change the table or its profiles, and keep the camera if the size allows."""
        if scenario.table.size != self.camera.size:
            self.camera = self.labels.camera = Camera(scenario.table.size)
        self.scenario, self.scenery, self._dressed = scenario, scenery_of(scenario), {}

    def draw(
        self,
        painter: Painter,
        rect: Rect,
        battle: Battle,
        *,
        under: Layer | None = None,
        over: Layer | None = None,
        moving: Mapping[str, Unit] | None = None,
        framed: bool = True,
        markers: bool = True,
        still: Hashable = None,
    ) -> None:
        """`under` draws beneath the miniatures and `over` above. `moving` stands in for units in motion.

        Frames with an equal `still` promise the same `under`, so that only `over` need be drawn again.
        """
        camera, surface = self.camera, painter.surface
        camera.place(painter.inset(rect, FRAME) if framed else rect)
        shown = rect.clip(surface.get_clip())
        key = None if still is None or moving else (still, battle, camera.origin, camera.ppi, *shown, painter.scale)
        if key and self._still and self._still[0] == key:
            surface.blit(self._still[1], shown)
        else:
            with self.drawing(painter, rect, framed) as pen:
                self._draw_battle(pen, battle, under, moving or {}, markers)
            if shown:
                final = key and not self.studio.busy and self.labels.settled
                self._still = (key, surface.subsurface(shown).copy()) if final else None
        if over:
            with painter.clipped(camera.table_rect.clip(camera.rect)):
                over(Pen(painter, camera))

    def _draw_battle(
        self, pen: Pen, battle: Battle, under: Layer | None, moving: Mapping[str, Unit], markers: bool
    ) -> None:
        if not pen.surface.get_clip():
            if under:
                under(pen)
            return
        units = self.in_view(moving.get(id, unit) for id, unit in battle.units.items())
        draw_remains(pen, self.remains)
        mission = self.labels.mission_of(battle)
        for zone in mission.zones if markers else ():
            draw_zone(pen, zone)
        for mark in mission.objectives:
            draw_objective(pen, self.studio, mark, ringed=markers)
        if markers:
            self.draw_armies(pen, battle, units, under, moving)
            return
        if under:
            under(pen)
        self.draw_units(pen, units)

    def draw_armies(
        self, pen: Pen, battle: Battle, units: Sequence[Unit], under: Layer | None, moving: Mapping[str, Unit]
    ) -> None:
        """Each unit in its own colour, with its label. Those `moving` are not where the battle has them."""
        known = identities(battle)
        for unit in units:
            if isinstance(unit, Band):
                self._draw_rims(pen, unit, known[unit.id].colour, unit.id in moving)
        if under:
            under(pen)
        self.draw_units(pen, units)
        for unit in units:
            if isinstance(unit, Block):
                outlines.draw_edge(pen, unit, known[unit.id].colour)
            elif unit.kind != "lone" or unit.head.shock:
                draw_harm(pen, unit)
            if unit.hero:
                hero, at = self._dress(unit).figures[-1]
                pen.outline(Disc(at, hero.base / 2), theme.GOLD, 2.5, 0.0)
        draw_loads(pen, self.studio, battle, units)
        self.labels.draw(pen, battle, units, moving)
        self._last_ppi = self.camera.ppi

    def _draw_rims(self, pen: Pen, band: Band, colour: str, moving: bool) -> None:
        dressed, (left, top), ppi = self._dress(band), self.camera.origin, self.camera.ppi
        if dressed.links is None:
            dressed.links = outlines.links_of(band)
        if dressed.rims_ppi != ppi:
            in_mid_zoom = self.labels.may_lag and ppi != self._last_ppi
            if moving or in_mid_zoom or ppi > _MOST_RIMS_PPI:
                outlines.draw_rims(pen.surface, (left, top), ppi, band, [] if in_mid_zoom else dressed.links, colour)
                return
            dressed.rims, dressed.rims_ppi = outlines.rims_picture(band, dressed.links, colour, ppi), ppi
        if dressed.rims:
            pen.surface.blit(dressed.rims[0], (left + dressed.rims[1], top + dressed.rims[2]))

    @contextmanager
    def drawing(self, painter: Painter, rect: Rect, framed: bool = True) -> Iterator[Pen]:
        """Draws the bare table, and yields a pen that is clipped to it."""
        camera = self.camera
        camera.place(painter.inset(rect, FRAME) if framed else rect)
        if framed:
            self._frame.draw(painter, camera)
        with painter.clipped(camera.table_rect.clip(camera.rect)):
            if painter.surface.get_clip():
                self.studio.draw_ground(painter.surface, self.scenery, camera.origin, camera.ppi)
            yield Pen(painter, camera)

    def in_view(self, units: Iterable[Unit]) -> list[Unit]:
        left, top, right, bottom = self.camera.in_view.grown(2)
        return [
            unit
            for unit in units
            if (edge := unit.bounds).right > left and edge.left < right and edge.bottom > top and edge.top < bottom
        ]

    def draw_units(self, pen: Pen, units: Iterable[Unit], *, ghost: bool = False) -> None:
        if not pen.surface.get_clip():
            return
        (left, top), ppi = self.camera.origin, self.camera.ppi
        sprites: list[tuple[Surface, Point]] = []
        for unit in units:
            dressed = self._dress(unit, keep=not ghost)
            if dressed.ppi != ppi:
                dressed.sprites = [
                    _centred(self.studio.miniature(figure, ppi, ghost), at, ppi) for figure, at in dressed.figures
                ]
                # Until the painter is done, the studio may have something better next time.
                dressed.ppi = 0.0 if self.studio.busy else ppi
            sprites += [(sprite, (left + x, top + y)) for sprite, x, y in dressed.sprites]
        pen.surface.fblits(sprites)

    def draw_ghosts(self, pen: Pen, band: Band, models: Sequence[Model]) -> None:
        """Some of a band's models, where they might be."""
        if models:
            self.draw_units(pen, [replace(band, models=tuple(models))], ghost=True)
        for model in models:
            pen.outline(model.base, theme.GOLD if model.id == band.leader else theme.WHITE, 1.2, 0.0)

    def draw_pointed(self, pen: Pen, unit: Unit) -> None:
        """Lights up a unit and its label."""
        for shape in unit.footprint:
            pen.outline(shape, theme.WHITE, 2.5, margin=0.04)
        self.labels.draw_pointed(pen, unit.id)

    def unit_under(self, battle: Battle, pixel: Point) -> str | None:
        """The id of the unit whose label or base is at that pixel."""
        unit = self.unit_at(battle.units.values(), self.camera.to_table(pixel))
        return self.labels.at(pixel) or (unit.id if unit else None)

    def unit_at(self, units: Iterable[Unit], at: Point) -> Unit | None:
        """The unit with a base at that spot or within a few pixels; failing that, a band whose midst it is."""
        grace = max(0.15, _GRAB_PIXELS / self.camera.ppi)
        close = [unit for unit in units if _holds(unit, at, grace)]
        gaps = [min(shape.gap_to(at) for shape in unit.footprint) for unit in close]
        if close:
            gap, unit = min(zip(gaps, close, strict=True), key=lambda pair: pair[0])
            if gap <= (max(grace, 0.7) if isinstance(unit, Band) and unit.kind != "lone" else grace):
                return unit
        return None

    def handle(self, event: Event, mouse: Point) -> bool:
        """Zooms on the wheel and pans on any drag. Offer it what nothing else wanted; says if it took the event."""
        camera = self.camera
        if event.type == pygame.MOUSEWHEEL:
            camera.zoom_about(mouse, _ZOOM_STEP ** max(-10, min(10, getattr(event, "precise_y", event.y))))
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self._grip = event.pos
        elif event.type == pygame.MOUSEMOTION and self._grip:
            camera.pan((event.pos[0] - self._grip[0], event.pos[1] - self._grip[1]))
            self._grip = event.pos
        elif event.type == pygame.MOUSEBUTTONUP and self._grip:
            self._grip = None
        elif is_key(event, "+") or is_key(event, "=") or is_key(event, "-"):
            camera.zoom_about(camera.rect.center, _ZOOM_STEP ** (-2 if is_key(event, "-") else 2))
        elif is_key(event, "Home") or is_key(event, "0"):
            camera.frame(glide=True)
        elif way := next((way for key, way in _PAN_KEYS.items() if is_key(event, key)), None):
            camera.pan((way[0] * camera.rect.width / 5, way[1] * camera.rect.height / 5))
        else:
            return False
        return True

    def _dress(self, unit: Unit, keep: bool = True) -> _Dressed:
        dressed, facing = self._dressed.get(unit.id) if keep else None, self.facings.get(unit.id)
        if dressed is None or dressed.unit is not unit or dressed.facing != facing:
            dressed = _Dressed(unit, facing, miniatures_of(self.scenario, unit, facing))
            if keep:
                self._dressed[unit.id] = dressed
        return dressed


def model_at(band: Band, at: Point) -> Model:
    return min(band.models, key=lambda model: model.base.gap_to(at))


def _centred(sprite: Surface, at: Point, ppi: float) -> tuple[Surface, int, int]:
    return sprite, round(at[0] * ppi - sprite.width / 2), round(at[1] * ppi - sprite.height / 2)


def _holds(unit: Unit, at: Point, grace: float) -> bool:
    left, top, right, bottom = unit.bounds
    return left - grace <= at[0] <= right + grace and top - grace <= at[1] <= bottom + grace
