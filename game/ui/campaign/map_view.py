"""Draws a campaign's map: the country, the places fought at or on offer, and the way that the army has come."""

from collections.abc import Collection

from pygame import Rect

from game.art.studio import Studio
from game.content.campaigns.progress import Progress
from game.geometry.shapes import Point
from game.rules.table import Side
from game.ui.campaign.country import SIZE, Country, country_of
from game.ui.campaign.parts import emblem
from game.ui.kit import Painter, theme
from game.ui.table.camera import Camera
from game.ui.table.pen import Pen

_FRAME = theme.Finish("#74492a", "#2b1a0e", "#4c2f1a", 4)
_EDGE = theme.Finish(None, "#e2bd62", radius=0)
_PLATE = theme.Finish("#efe2bf", "#4a370e", "#d9c38f", 3)
_NAME = theme.Style(13, "bold", theme.ON_GOLD)
_AHEAD = theme.Finish("#17130dc0", radius=3)
_FRAME_WIDTH, _MARKER_ZOOM, _ARMY_SIZE = 10, 3.0, 64
# In the map's inches.
_WIDEST_NAME = 28.0


def draw_map(
    painter: Painter,
    rect: Rect,
    studio: Studio,
    progress: Progress,
    offered: Collection[int] = (),
    chosen: int | None = None,
) -> dict[tuple[int, int], Rect]:
    """Returns where each named place is shown, by its chapter and its place in that."""
    file, camera = progress.campaign.file, Camera(SIZE)
    country, done = country_of(file), len(progress.fought)
    camera.place(painter.inset(rect, _FRAME_WIDTH))
    painter.box(camera.table_rect.inflate(*[2 * painter.px(_FRAME_WIDTH)] * 2), _FRAME)
    painter.box(camera.table_rect.inflate(2, 2), _EDGE)
    places, pen = {}, Pen(painter, camera)
    with painter.clipped(camera.table_rect):
        if painter.surface.get_clip():
            studio.draw_ground(painter.surface, country.scenery, camera.origin, camera.ppi)
        army = _draw_route(pen, country, progress, chosen)
        for number, chapter in enumerate(file.chapters):
            for choice, battle in enumerate(chapter.battles):
                at = country.lanes[number][choice][-1]
                room = _WIDEST_NAME if number == done else min(_WIDEST_NAME, SIZE[0] * 1.1 / len(file.chapters))
                if number < done and progress.fought[number].choice == choice:
                    winner = progress.fought[number].winner
                    marker = _draw_place(pen, studio, at, battle.landmark, None if winner == "draw" else winner)
                    plate, ink = theme.SIDE_HEADER.get(winner, theme.CARD)._replace(radius=3), theme.WHITE
                elif number == done and choice in offered:
                    if choice == chosen:
                        pen.ring(at, 3.9, theme.GOLD, 4)
                    marker = _draw_place(pen, studio, at, battle.landmark, None)
                    plate, ink = theme.PRIMARY.finish if choice == chosen else _PLATE, theme.ON_GOLD
                else:
                    ahead = number >= done + bool(offered) and battle.after != "defeat" and not progress.winner
                    marker = _draw_place(pen, studio, at, battle.landmark, None, 0.75 if ahead else 0.5)
                    if not ahead:
                        continue
                    plate, ink = _AHEAD, theme.INK
                places[number, choice] = marker.union(_draw_name(pen, marker, battle.name, room, plate, ink))
        _draw_armies(pen, studio, progress, army)
    return places


def _draw_route(pen: Pen, country: Country, progress: Progress, chosen: int | None) -> Point:
    """The roads that the army has taken, and those to the chosen battle. Returns where it stands."""
    done, eastings = len(progress.fought), [x for x, _ in country.forks]
    halt = (eastings[done] + eastings[done + 1]) / 2 if done and progress.battles_left else eastings[done]
    marched = country.road_between(0, halt)
    for road in (marched, *(country.lanes[number][each.choice] for number, each in enumerate(progress.fought))):
        pen.dashes(road, theme.WHITE, 3)
    if chosen is not None:
        pen.dashes([*country.road_between(halt, eastings[done + 1]), *country.lanes[done][chosen][1:]], theme.GOLD, 4)
    return marched[-1]


def _draw_place(pen: Pen, studio: Studio, at: Point, look: str, owner: Side | None, scale: float = 1) -> Rect:
    picture, centre = studio.objective(owner, pen.camera.ppi * _MARKER_ZOOM * scale, look), pen.camera.to_screen(at)
    pen.painter.stamp(picture, centre)
    return Rect(0, 0, *[pen.camera.ppi * 6.4 * scale] * 2).move_to(center=centre)


def _draw_name(pen: Pen, marker: Rect, name: str, room: float, finish: theme.Finish, ink: str) -> Rect:
    painter = pen.painter
    width = min(painter.text_width(name, _NAME) + painter.px(16), room * pen.camera.ppi)
    plate = Rect(0, 0, width, painter.px(22)).move_to(midtop=marker.midbottom)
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
            centre = pen.camera.to_screen((at[0], at[1] + 6 * ((len(progress.armies) - 1) / 2 - row)))
            pen.painter.stamp(studio.portrait(miniature, pen.painter.px(_ARMY_SIZE)), centre)
