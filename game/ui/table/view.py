"""Draws a battle's table, and lets the player look about it."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from string import ascii_uppercase

import pygame
import shapely
from msgspec.structs import replace
from pygame import Event, Rect, Surface

from game.art.studio import Studio
from game.art.subjects import Miniature
from game.geometry.shapes import Bounds, Point, Polygon
from game.rules import victory
from game.rules.battle import Battle
from game.rules.scenario import Scenario
from game.rules.spatial_index import BLOCKS, index_of
from game.rules.table import Side
from game.rules.units import Band, Model, Unit
from game.ui.kit import Painter, theme
from game.ui.kit.keys import is_key
from game.ui.table.camera import Camera
from game.ui.table.figures import miniatures_of, scenery_of
from game.ui.table.frame import FRAME, draw_frame
from game.ui.table.markers import LEAST_PPI, Counters, counters_of, draw_huddle, draw_markers, in_motion
from game.ui.table.pen import Pen, region_of

Layer = Callable[[Pen], object]
_ZOOM_STEP = 1.2
_PAN_KEYS = {"Left": (1, 0), "Right": (-1, 0), "Up": (0, 1), "Down": (0, -1)}
_GRAB_PIXELS = 6
_SMOOTH_PPI = 12


@dataclass(slots=True)
class _Dressed:
    """A unit's figures and, if they are final at that `ppi`, their sprites and where on the table those begin."""

    unit: Unit
    facing: float | None
    figures: list[tuple[Miniature, Point]]
    huddle: tuple[Polygon, ...] = ()
    sprites: Sequence[tuple[Surface, int, int]] = ()
    ppi: float = 0.0


class TableView:
    """One for each table on show. `draw` does everything; `drawing` and the parts serve those who want less."""

    def __init__(self, studio: Studio, scenario: Scenario) -> None:
        self.studio, self.scenario = studio, scenario
        self.camera = Camera(scenario.table.size)
        self.scenery = scenery_of(scenario)
        # Which way each band looks, once it has moved or attacked.
        self.facings: dict[str, float] = {}
        # Where counters and objectives were last drawn, for labels to keep clear of.
        self.counters: list[Rect] = []
        self._dressed: dict[str, _Dressed] = {}
        self._counters: dict[str, Counters] = {}
        self._marked: Battle | None = None
        self._holders: list[Side | None] = []
        self._grip: Point | None = None
        self._last_ppi = 0.0  # In mid-zoom, nobody sees whether a line is smooth.
        self._still: tuple[Hashable, Surface] | None = None

    def show_scenario(self, scenario: Scenario) -> None:
        """Change the table or its profiles, and keep the camera if the size allows."""
        if scenario.table.size != self.camera.size:
            self.camera = Camera(scenario.table.size)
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
                self._still = (key, surface.subsurface(shown).copy()) if key and not self.studio.busy else None
        if over:
            with painter.clipped(camera.table_rect.clip(camera.rect)):
                over(Pen(painter, camera))

    def _draw_battle(
        self, pen: Pen, battle: Battle, under: Layer | None, moving: Mapping[str, Unit], markers: bool
    ) -> None:
        if battle is not self._marked:
            self._marked, self._counters = battle, {}
            self._holders = [standing.side for standing in victory.standings(battle)]
        self._draw_objectives(pen, battle, covered=False)
        if under:
            under(pen)
        units = (
            self.in_view(moving.get(id, unit) for id, unit in battle.units.items()) if pen.surface.get_clip() else []
        )
        self.draw_units(pen, units, huddles=markers)
        self._draw_objectives(pen, battle, covered=True)
        if pen.surface.get_clip():
            self.counters = [self.camera.rect_of(Bounds(*at, *at).grown(0.6)) for at in battle.scenario.objectives]
        for unit in units if markers and self.camera.ppi >= LEAST_PPI else ():
            if unit.id not in self._counters:
                self._counters[unit.id] = counters_of(battle, battle.units[unit.id])
            still = unit.id not in moving or unit.centre == battle.units[unit.id].centre
            if still:
                self.counters.append(draw_markers(pen, battle, unit, self._counters[unit.id], self.counters))
            else:
                draw_markers(pen, battle, unit, in_motion(unit))

    @contextmanager
    def drawing(self, painter: Painter, rect: Rect, framed: bool = True) -> Iterator[Pen]:
        """Draws the bare table, and yields a pen that is clipped to it."""
        camera = self.camera
        camera.place(painter.inset(rect, FRAME) if framed else rect)
        if framed:
            draw_frame(painter, camera)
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

    def draw_units(self, pen: Pen, units: Iterable[Unit], *, ghost: bool = False, huddles: bool = False) -> None:
        if not pen.surface.get_clip():
            return
        (left, top), ppi = self.camera.origin, self.camera.ppi
        sprites: list[tuple[Surface, Point]] = []
        for unit in units:
            facing = self.facings.get(unit.id)
            dressed = (
                _Dressed(unit, facing, miniatures_of(self.scenario, unit, facing))
                if ghost
                else self._dress(unit, facing)
            )
            if huddles:
                draw_huddle(pen, unit.side, dressed.huddle, smooth=ppi == self._last_ppi and ppi >= _SMOOTH_PPI)
            if dressed.ppi != ppi:
                dressed.sprites = [
                    _centred(self.studio.miniature(figure, ppi, ghost), at, ppi) for figure, at in dressed.figures
                ]
                # Until the painter is done, the studio may have something better next time.
                dressed.ppi = 0.0 if self.studio.busy else ppi
            sprites += [(sprite, (left + x, top + y)) for sprite, x, y in dressed.sprites]
        pen.surface.fblits(sprites)
        self._last_ppi = ppi

    def draw_ghosts(self, pen: Pen, band: Band, models: Sequence[Model]) -> None:
        """Some of a band's models, where they might be."""
        if models:
            self.draw_units(pen, [replace(band, models=tuple(models))], ghost=True)
        for model in models:
            pen.outline(model.base, theme.GOLD if model.id == band.leader else theme.WHITE, 1.2, 0.0)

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

    def _dress(self, unit: Unit, facing: float | None) -> _Dressed:
        dressed = self._dressed.get(unit.id)
        if dressed is None or dressed.unit is not unit or dressed.facing != facing:
            huddle: tuple[Polygon, ...] = ()
            if isinstance(unit, Band) and unit.kind == "mob":
                hull = shapely.MultiPoint([model.at for model in unit.models]).convex_hull
                huddle = region_of(hull.buffer(unit.head.radius + 0.3, 4))[0]
            dressed = self._dressed[unit.id] = _Dressed(
                unit, facing, miniatures_of(self.scenario, unit, facing), huddle
            )
        return dressed

    def _draw_objectives(self, pen: Pen, battle: Battle, covered: bool) -> None:
        """One that a block stands on is drawn again on top of it, smaller."""
        ppi = self.camera.ppi * (0.6 if covered else 1)
        style = theme.Style(max(9.0, ppi * 0.62 / pen.painter.scale // 1), "bold")
        for letter, at, holder in zip(ascii_uppercase, battle.scenario.objectives, self._holders, strict=False):
            if not covered or not index_of(battle).is_clear(at, 0.1, BLOCKS["red"] | BLOCKS["blue"]):
                centre = self.camera.to_screen(at)
                pen.painter.stamp(self.studio.objective(holder, ppi), centre)
                pen.painter.text(letter, centre, style, align="centre")


def model_at(band: Band, at: Point) -> Model:
    return min(band.models, key=lambda model: model.base.gap_to(at))


def _centred(sprite: Surface, at: Point, ppi: float) -> tuple[Surface, int, int]:
    return sprite, round(at[0] * ppi - sprite.width / 2), round(at[1] * ppi - sprite.height / 2)


def _holds(unit: Unit, at: Point, grace: float) -> bool:
    left, top, right, bottom = unit.bounds
    return left - grace <= at[0] <= right + grace and top - grace <= at[1] <= bottom + grace
