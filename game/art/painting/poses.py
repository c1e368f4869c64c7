"""Which sprite a miniature gets. Many miniatures share one pose, so that few need painting."""

from typing import NamedTuple

from game.art.painting.default_figures import figure_for
from game.art.subjects import COMPANY_SIDE, Miniature

VARIANTS = 3
ROUND_FACING_STEP = 22.5
# Under a pixel at a corner of the square, at the closest zoom.
SQUARE_FACING_STEP = 0.25


class Pose(NamedTuple):
    figure: str
    side: str
    square: bool
    base: float
    leader: bool
    variant: int
    facing: float
    picture: bytes | None = None
    thinned: int = 0


def pose_of(miniature: Miniature) -> Pose:
    look, side, base, facing, leader, variant, thinned = miniature
    square = look.role == "company"
    step = SQUARE_FACING_STEP if square else ROUND_FACING_STEP
    variant = 0 if leader or look.picture else variant % VARIANTS
    base = COMPANY_SIDE if square else round(base, 2)
    # A round base's facing is only for show, and a picture is easier to know upright.
    facing = 0 if look.picture and not square else round(facing / step) * step % 360
    return Pose(figure_for(look, base), side, square, base, leader, variant, facing, look.picture, thinned)
