"""Brief visual effects. Each is drawn at a point in its progress, from 0 to 1, and keeps no state."""

import math
import random
from collections.abc import Sequence

import pygame
from pygame import Rect, Surface

from game.art.studio import Studio
from game.art.subjects import Miniature
from game.geometry.shapes import Point, Shape, bearing, between, clamp, heading, rotated, shifted, towards
from game.ui.kit import theme
from game.ui.kit.cache import keep_pictures
from game.ui.table.pen import Pen

_MOST_SHOTS = 24
_MOST_SCATTERING = 24


@keep_pictures(megabytes=6)
def _puff(radius: int, alpha: int) -> Surface:
    picture = Surface((2 * radius + 2, 2 * radius + 2), pygame.SRCALPHA)
    for step in range(6):
        pygame.draw.circle(
            picture, (240, 236, 226, alpha * (step + 1) // 6), (radius + 1, radius + 1), radius * (1 - step / 9)
        )
    return picture


def volley(shooters: Sequence[Point], marks: Sequence[Point], pen: Pen, share: float) -> None:
    luck = random.Random(0)
    for shooter in shooters[:_MOST_SHOTS]:
        mark = shifted(luck.choice(marks), (luck.uniform(-0.4, 0.4), luck.uniform(-0.4, 0.4)))
        muzzle, flight = towards(shooter, mark, 0.8), (share - luck.uniform(0, 0.3)) / 0.45
        if flight <= 0:
            continue
        drift = min(flight / 2.2, 1.0)
        radius = round((0.25 + 0.45 * drift) * pen.camera.ppi / 2) * 2
        pen.painter.stamp(
            _puff(radius, round(8 * (1 - drift)) * 24), pen.camera.to_screen(towards(muzzle, mark, drift))
        )
        if flight < 0.2:
            pen.painter.star(pen.camera.to_screen(muzzle), 20, "#ffd873")
        if flight < 1:
            head = between(muzzle, mark, flight)
            pen.line([towards(head, muzzle, min(1.3, math.dist(head, muzzle))), head], "#fff1b8", 2, cased=False)
        elif flight < 1.3:
            pen.painter.star(pen.camera.to_screen(mark), 14, theme.WHITE)


def clash(at: Point, pen: Pen, share: float) -> None:
    luck = random.Random(1)
    for _ in range(7):
        spot, age = (
            shifted(at, (luck.uniform(-0.9, 0.9), luck.uniform(-0.9, 0.9))),
            (share - luck.uniform(0, 0.6)) / 0.4,
        )
        if 0 < age < 1:
            pen.painter.star(pen.camera.to_screen(spot), round(13 * math.sin(math.pi * age)) * 2 + 4, "#fff1b8")
            for turn in range(0, 360, 72):
                spark = [rotated((spot[0] + reach * age, spot[1]), spot, turn + spot[0] * 99) for reach in (0.5, 0.8)]
                pen.line(spark, theme.GOLD, 1, cased=False)


def fall(studio: Studio, fallen: Sequence[tuple[Miniature, Point]], pen: Pen, share: float) -> None:
    """They redden, topple and fade."""
    for figure, at in fallen[:60]:
        sprite = pygame.transform.rotozoom(
            studio.miniature(figure, pen.camera.ppi), -70 * share**2 * (figure.look.role != "company"), 1 - 0.3 * share
        )
        dimmed = round(255 * clamp(1 - 2.5 * share, 0.35, 1))
        sprite.fill(
            (255, dimmed, dimmed, round(255 * clamp(2 - 2 * share, 0, 1))), special_flags=pygame.BLEND_RGBA_MULT
        )
        pen.painter.stamp(sprite, pen.camera.to_screen(at))


def scatter(studio: Studio, companies: Sequence[tuple[Miniature, Point]], away: Point, pen: Pen, share: float) -> None:
    """The companies melt away, and their last figures run for it, mostly `away`."""
    luck, ppi = random.Random(2), pen.camera.ppi
    for company, at in companies[:_MOST_SCATTERING] if share < 0.25 else ():
        pen.painter.stamp(_faded(studio.miniature(company, ppi), 1 - share / 0.25), pen.camera.to_screen(at))
    dust([at for _, at in companies], pen, share)
    for company, at in list(companies[:_MOST_SCATTERING]) * 3:
        turn, pace = luck.choice((-90, -45, -45, 0, 0, 45, 45, 90)), luck.uniform(2.5, 6)
        start, facing = shifted(at, (luck.uniform(-0.7, 0.7), luck.uniform(-0.7, 0.7))), bearing((0, 0), away) + turn
        runner = Miniature(company.look._replace(role="troop"), company.side, 0.7, facing % 360)
        place = shifted(start, heading(facing + luck.uniform(-20, 20)), pace * share)
        pen.painter.stamp(_faded(studio.miniature(runner, ppi), 3 - 3 * share), pen.camera.to_screen(place))


def dust(spots: Sequence[Point], pen: Pen, share: float) -> None:
    """Kicked up by feet in disorder."""
    radius = round(min(0.5 + 0.8 * share, 90 / pen.camera.ppi) * pen.camera.ppi / 2) * 2
    for at in spots[:_MOST_SCATTERING]:
        pen.painter.stamp(_puff(radius, round(8 * math.sin(math.pi * share)) * 14), pen.camera.to_screen(at))


def _faded(sprite: Surface, opacity: float) -> Surface:
    if opacity < 1:
        sprite = sprite.copy()
        sprite.set_alpha(round(255 * opacity))
    return sprite


def shout(text: str, at: Point, fill: str, pen: Pen, share: float) -> None:
    """A word that rises from a unit."""
    pen.label(text, at, fill, size=16, lift=14 + 26 * math.sqrt(share))


def highlight(shapes: Sequence[Shape], colour: str, pen: Pen, share: float = 0.0) -> None:
    for shape in shapes:
        pen.outline(shape, colour, 2.5)


def banner(title: str, note: str, pen: Pen, share: float) -> None:
    painter, view = pen.painter, pen.camera.rect
    opening = clamp(min(share, 1 - share) * 7, 0, 1)
    band = Rect(0, 0, view.width, round(opening * 8) * painter.px(12)).move_to(center=view.center)
    with painter.clipped(band):
        painter.box(band.inflate(4, 0), theme.Finish("#14110ed8", theme.BRASS, radius=0))
        painter.text(
            title, (band.centerx, band.centery - painter.px(12)), theme.Style(34, "bold", "#ecc877"), align="centre"
        )
        painter.text(note, (band.centerx, band.centery + painter.px(24)), theme.PROSE, align="centre")
