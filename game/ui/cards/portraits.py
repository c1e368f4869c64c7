"""A miniature on a patch of turf, to stand for a profile or a unit."""

from pygame import Rect

from game.art.studio import Studio
from game.art.subjects import Miniature
from game.rules.profiles import Profile
from game.rules.table import Side
from game.rules.units import COMPANY
from game.ui.kit import Ui, theme
from game.ui.table.figures import look_of

TURF = theme.Finish("#4a5a2a", "#5c5138", "#334020", 4)


def figure(id: str, profile: Profile, side: Side, leader: bool = False, variant: int = 0) -> Miniature:
    return Miniature(
        look_of(id, profile), side, COMPANY if profile.role == "company" else profile.base, 0, leader, variant
    )


def draw_portrait(ui: Ui, rect: Rect, studio: Studio, miniature: Miniature) -> None:
    ui.box(rect, TURF)
    ui.stamp(studio.portrait(miniature, min(rect.size) - ui.px(4)), rect.center)
