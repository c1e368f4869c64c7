"""Draws a campaign's map: the country, the places fought at or on offer, and the way that the army has come."""

from collections.abc import Collection

from pygame import Rect

from game.art.studio import Studio
from game.content.campaigns.progress import Progress
from game.geometry.shapes import Point
from game.rules.table import Side
from game.ui.campaign.country import SIZE, country_of
from game.ui.campaign.parts import emblem
from game.ui.kit import Painter, theme
from game.ui.table.camera import Camera
from game.ui.table.pen import Pen

_FRAME = theme.Finish("#74492a", "#2b1a0e", "#4c2f1a", 4)
_EDGE = theme.Finish(None, "#e2bd62", radius=0)
_PLATE = theme.Finish("#efe2bf", "#4a370e", "#d9c38f", 3)
_NAME = theme.Style(13, "bold", theme.ON_GOLD)
_FRAME_WIDTH, _MARKER_ZOOM, _ARMY_SIZE = 10, 3.0, 54


def draw_map(
    painter: Painter,
    rect: Rect,
    studio: Studio,
    progress: Progress,
    offered: Collection[int] = (),
    chosen: int | None = None,
) -> dict[int, Rect]:
    """Returns where each of the offered battles is shown."""
    file, camera = progress.campaign.file, Camera(SIZE)
    country, done = country_of(file), len(progress.fought)
    camera.place(painter.inset(rect, _FRAME_WIDTH))
    painter.box(camera.table_rect.inflate(*[2 * painter.px(_FRAME_WIDTH)] * 2), _FRAME)
    painter.box(camera.table_rect.inflate(2, 2), _EDGE)
    places, pen = {}, Pen(painter, camera)
    with painter.clipped(camera.table_rect):
        if painter.surface.get_clip():
            studio.draw_ground(painter.surface, country.scenery, camera.origin, camera.ppi)
        route = [country.forks[0], *(country.places[n][each.choice] for n, each in enumerate(progress.fought))]
        if done:
            pen.dashes(route, theme.WHITE, 3)
        if chosen is not None:
            pen.dashes([route[-1], country.places[done][chosen]], theme.GOLD, 3)
        for number, chapter in enumerate(file.chapters):
            for choice, battle in enumerate(chapter.battles):
                at = country.places[number][choice]
                if number < done and progress.fought[number].choice == choice:
                    winner = progress.fought[number].winner
                    _draw_place(pen, studio, at, battle.landmark, None if winner == "draw" else winner)
                    fill = theme.SIDE_HEADER.get(winner, theme.CARD)._replace(radius=3)
                    _draw_name(pen, at, battle.name, fill, theme.WHITE)
                elif number == done and choice in offered:
                    if choice == chosen:
                        pen.ring(at, 3.7, theme.GOLD, 4)
                    marker = _draw_place(pen, studio, at, battle.landmark, None)
                    finish = theme.PRIMARY.finish if choice == chosen else _PLATE
                    places[choice] = marker.union(_draw_name(pen, at, battle.name, finish, theme.ON_GOLD))
                elif battle.after != "defeat":
                    _draw_place(pen, studio, at, battle.landmark, None, 0.7)
        _draw_armies(pen, studio, progress, route[-1] if not done else (route[-1][0] - 5, route[-1][1] - 1.5))
    return places


def _draw_place(pen: Pen, studio: Studio, at: Point, look: str, owner: Side | None, scale: float = 1) -> Rect:
    picture, centre = studio.objective(owner, pen.camera.ppi * _MARKER_ZOOM * scale, look), pen.camera.to_screen(at)
    pen.painter.stamp(picture, centre)
    return Rect(0, 0, pen.camera.ppi * 6, pen.camera.ppi * 6).move_to(center=centre)


def _draw_name(pen: Pen, at: Point, name: str, finish: theme.Finish, ink: str) -> Rect:
    painter = pen.painter
    width = min(painter.text_width(name, _NAME) + painter.px(16), painter.px(190))
    plate = Rect(0, 0, width, painter.px(22)).move_to(midtop=pen.camera.to_screen((at[0], at[1] + 3.2)))
    plate.clamp_ip(pen.camera.table_rect)
    painter.glow(plate, reach=8)
    painter.box(plate, finish)
    painter.text(name, painter.inset(plate, 4, 0), _NAME, ink, "centre")
    return plate


def _draw_armies(pen: Pen, studio: Studio, progress: Progress, at: Point) -> None:
    """Each is shown by the leader of its first unit."""
    for row, (side, army) in enumerate(progress.armies.items()):
        if army.units:
            miniature = emblem(army.units[0].unit, progress.profiles(side), side)._replace(leader=True)
            centre = pen.camera.to_screen((at[0], at[1] - 5 * row))
            pen.painter.stamp(studio.portrait(miniature, pen.painter.px(_ARMY_SIZE)), centre)
