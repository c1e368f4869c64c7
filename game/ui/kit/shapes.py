"""Smooth shapes as cached pictures, sized in real pixels. Only numbers and parsed colours go into the SVG."""

import io
import math
from typing import Literal, NamedTuple

import pygame
from pygame import Surface

from game.ui.kit import theme
from game.ui.kit.cache import keep_pictures
from game.ui.kit.icons import ICONS

DieLook = Literal["plain", "scoring", "dull", "blue", "red"]


class _DieColours(NamedTuple):
    face: str
    side: str
    pips: str


_DICE = {
    "plain": _DieColours("#f7efdc", "#b3a586", "#221b14"),
    "scoring": _DieColours("#f7efdc", "#b3a586", "#221b14"),
    "dull": _DieColours("#a9a693", "#73715f", "#34322a"),
    "blue": _DieColours("#2f8fe0", "#14508c", theme.WHITE),
    "red": _DieColours("#e6521c", "#8c2c0c", theme.WHITE),
}
# Cells of a three by three grid, in reading order.
_PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}


def _svg(body: str, width: int, height: int) -> Surface:
    width, height = max(1, width), max(1, height)
    source = f'<svg width="{width}" height="{height}"><g stroke-linejoin="round">{body}</g></svg>'
    picture = Surface((width, height), pygame.SRCALPHA)  # The fast pixel order, which needs no window to convert to.
    picture.blit(pygame.image.load_sized_svg(io.BytesIO(source.encode()), (width, height)))
    return picture


def _emblem(body: str, size: int, span: float) -> Surface:
    """A square picture of a drawing that is `span` across and centred on the origin."""
    return _svg(f'<g transform="translate({size / 2} {size / 2}) scale({size / span})">{body}</g>', size, size)


def _paint(part: Literal["fill", "stroke", "stop"], colour: str | None) -> str:
    red, green, blue, alpha = pygame.Color(colour or "#00000000")
    name = "stop-color" if part == "stop" else part
    return f'{name}="#{red:02x}{green:02x}{blue:02x}" {part}-opacity="{alpha / 255:.3f}"'


@keep_pictures(megabytes=48)
def box(width: int, height: int, finish: theme.Finish, scale: float) -> Surface:
    radius = min(finish.radius * scale, width / 2, height / 2)
    edge = max(1, round(finish.edge_width * scale)) if finish.edge else 0
    end = math.ceil(radius) + edge + 1
    if width > 2 * end + 1:  # Stretching one column is far quicker than rasterising them all.
        narrow = box(2 * end + 1, height, finish, scale)
        picture = pygame.transform.scale(narrow.subsurface(end, 0, 1, height), (width, height))
        for left, source in ((0, 0), (width - end, end + 1)):
            picture.fill((0, 0, 0, 0), (left, 0, end, height))
            picture.blit(narrow, (left, 0), (source, 0, end, height))
        return picture
    return _svg(
        f'<linearGradient id="fade" gradientUnits="userSpaceOnUse" x1="0" y1="0" x2="0" y2="{height}">'
        f'<stop offset="0" {_paint("stop", finish.fill)}/>'
        f'<stop offset="1" {_paint("stop", finish.lower or finish.fill)}/></linearGradient>'
        f'<rect x="{edge / 2}" y="{edge / 2}" width="{width - edge}" height="{height - edge}" rx="{radius}" '
        f'fill="url(#fade)" {_paint("stroke", finish.edge)} stroke-width="{edge}"/>',
        width,
        height,
    )


@keep_pictures(megabytes=24)
def glow(width: int, height: int, reach: int, colour: str) -> Surface:
    """A soft blot that fades out `reach` pixels beyond a box of this size."""
    step = max(1, reach // 4)
    size = (width + 2 * reach, height + 2 * reach)
    small = Surface((size[0] // step, size[1] // step), pygame.SRCALPHA)
    small.fill((*pygame.Color(colour)[:3], 0))
    margin = reach // step
    pygame.draw.rect(small, colour, small.get_rect().inflate(-2 * margin, -2 * margin), border_radius=margin)
    return pygame.transform.smoothscale(pygame.transform.gaussian_blur(small, max(1, margin // 2)), size)


@keep_pictures(megabytes=4)
def icon(name: str, size: int, colour: str) -> Surface:
    pen = f'fill="none" {_paint("stroke", colour)} stroke-width="1.7" stroke-linecap="round"'
    return _emblem(f'<path transform="translate(-10 -10)" d="{ICONS[name]}" {pen}/>', size, 20)


def _spikes(count: int, outer: float, inner: float) -> str:
    corners = (pygame.Vector2(0, inner if step % 2 else outer).rotate(step * 180 / count) for step in range(2 * count))
    return "M" + "L".join(f"{corner.x:.2f} {corner.y:.2f}" for corner in corners) + "Z"


@keep_pictures(megabytes=1)
def star(size: int, colour: str, waist: float) -> Surface:
    """A four-pointed star. A waist of 0.71 makes it a diamond."""
    return _emblem(f'<path d="{_spikes(4, 10, 10 * waist)}" {_paint("fill", colour)}/>', size, 20)


@keep_pictures(megabytes=2)
def badge(side: str, size: int, dim: bool) -> Surface:
    """Round for blue and toothed for red, so that the sides differ without colour."""
    if side == "blue":
        fill, edge = ("#2a4560", "#6f8496") if dim else ("#1668b3", "#d5e9fb")
        return _emblem(f'<circle r="11" fill="{fill}" stroke="{edge}" stroke-width="1.3"/>', size, 27)
    fill, edge = ("#66341e", "#9a7560") if dim else ("#cf4a12", "#ffc9a8")
    return _emblem(f'<path d="{_spikes(10, 12.8, 10)}" fill="{fill}" stroke="{edge}"/>', size, 27)


@keep_pictures(megabytes=8)
def die(value: int, size: int, look: DieLook, angle: int) -> Surface:
    """A die `size` across, with its shadow, in the middle of a larger picture."""
    colours = _DICE[look]

    def layer(drop: float, paint: str, marks: str = "") -> str:
        square = f'<rect x="-18" y="-18" width="36" height="36" rx="7" {paint}/>'
        return f'<g transform="translate({drop * 0.7} {drop}) rotate({angle})">{square}{marks}</g>'

    marks = '<path d="M-16 10V-11Q-16 -16 -11 -16H10" fill="none" stroke="#fff" stroke-opacity=".5"/>' + "".join(
        f'<circle cx="{(cell % 3 - 1) * 9.4}" cy="{(cell // 3 - 1) * 9.4}" r="3.4" fill="{colours.pips}"/>'
        for cell in _PIPS[value]
    )
    rim = f' stroke="{theme.GOLD}" stroke-width="2.4"' if look == "scoring" else ""
    shadow = layer(6.5, _paint("fill", "#00000026")) + layer(4.5, _paint("fill", "#0000004d"))
    cube = layer(2.4, _paint("fill", colours.side)) + layer(0, _paint("fill", colours.face) + rim, marks)
    return _emblem(shadow + cube, round(size * 62 / 36), 62)


@keep_pictures(megabytes=2)
def strength(width: int, height: int, left: int, full: int, colour: str, gap: int) -> Surface:
    picture = Surface((width, height), pygame.SRCALPHA)
    spent = "#443b31"
    if full * (gap + 2) > width:  # Too many to tell apart.
        picture.fill(spent)
        picture.fill(colour, (0, 0, math.ceil(width * left / full), height))
        return picture
    for index in range(full):
        start, end = (round(edge * (width + gap) / full) for edge in (index, index + 1))
        picture.fill(colour if index < left else spent, (start, 0, end - start - gap, height))
    return picture
