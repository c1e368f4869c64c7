"""Which sprite a miniature gets. Many miniatures share one pose, so that few need painting."""

from typing import NamedTuple

from game.art.subjects import COMPANY_SIDE, FIGURES, Look, Miniature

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


def figure_for(look: Look) -> str:
    """The look's own figure, or else the bundled one that suits it best."""
    if look.figure in FIGURES:
        return look.figure
    company, drilled = look.role == "company", look.role == "goon"
    suits = {
        "fogwalker": "ephemeral" in look.traits,
        "bittern_rider": "flying" in look.traits,
        "postroad_lancer": look.fast and (company or not look.armed),
        "lantern_ensign": look.role == "hero" and look.armed,
        "threshing_mother": look.role == "hero",
        "damp_matchlock": company and look.armed,
        "sluice_guard": company and look.armoured,
        "reed_levy": company,
        "milestone_ranger": drilled and look.armed and "skirmishers" in look.traits,
        "charter_fusilier": drilled and look.armed,
        "hedge_fowler": look.armed,
        "tollgate_halberdier": drilled or look.armoured,
    }
    return next((figure for figure, suited in suits.items() if suited), "scythehand")


def pose_of(miniature: Miniature) -> Pose:
    look, side, base, facing, leader, variant = miniature
    square = look.role == "company"
    step = SQUARE_FACING_STEP if square else ROUND_FACING_STEP
    variant = 0 if leader else variant % VARIANTS
    base = COMPANY_SIDE if square else round(base, 2)
    return Pose(figure_for(look), side, square, base, leader, variant, round(facing / step) * step % 360)
