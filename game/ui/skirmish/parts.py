"""What the skirmish screens draw alike."""

from collections.abc import Mapping, Sequence

from pygame import Rect

from game.art.studio import Studio
from game.art.subjects import Miniature
from game.content.armies import size_of
from game.content.factions import profile_name
from game.content.schema import ArmyUnit
from game.rules.profiles import Profile
from game.rules.scenario import Options
from game.rules.table import Side
from game.rules.units import COMPANY
from game.ui.kit import Run, Ui, theme
from game.ui.table.figures import look_of

TURF = theme.Finish("#4a5a2a", "#5c5138", "#334020", 4)


def page(ui: Ui, title: str) -> tuple[Rect, Rect, Rect]:
    """Draws the two bars. Returns the room left in the top bar, the body, and the room in the bottom bar."""
    body = ui.rect
    top, bottom = ui.cut_top(body, 52), ui.cut_bottom(body, 58)
    for bar in (top, bottom):
        ui.box(bar, theme.BAR)
    ui.rule(top.bottomleft, top.bottomright, theme.BRASS)
    ui.rule(bottom.topleft, bottom.topright, theme.BRASS)
    top = ui.inset(top, 20, 8)
    ui.text(title, ui.cut_left(top, ui.text_width(title, theme.TITLE) / ui.scale + 4, 24), theme.TITLE)
    return top, ui.inset(body, 14), ui.inset(bottom, 14, 10)


def figure(id: str, profile: Profile, side: Side, leader: bool = False, variant: int = 0) -> Miniature:
    return Miniature(
        look_of(id, profile), side, COMPANY if profile.role == "company" else profile.base, 0, leader, variant
    )


def draw_portrait(ui: Ui, rect: Rect, studio: Studio, miniature: Miniature) -> None:
    ui.box(rect, TURF)
    ui.stamp(studio.portrait(miniature, min(rect.size) - ui.px(4)), rect.center)


def emblem(unit: ArmyUnit, profiles: Mapping[str, Profile], side: Side) -> Miniature:
    return figure(unit.profile, profiles[unit.profile], side)


def makeup(unit: ArmyUnit, profiles: Mapping[str, Profile]) -> str:
    """Such as "Squad of 6, led by a Lantern ensign"."""
    if unit.kind == "lone":
        return "Lone hero" if profiles[unit.profile].role == "hero" else "Lone model"
    words = f"{unit.kind.title()} of {size_of(unit)}"
    if unit.leader:
        return f"{words}, with {profile_name(unit.leader, profiles[unit.leader])}"
    return f"{words}, in column" if unit.formation == "column" else words


def draw_total(ui: Ui, rect: Rect, points: int, limit: int, side: Side) -> None:
    """The running total over its meter."""
    rect, over = rect.copy(), points > limit
    ui.meter(ui.cut_bottom(rect, 10, 2), points / limit, theme.WARNING if over else theme.SIDE_FILL[side])
    spent = Run(str(points), style=theme.STAT, colour=theme.WARNING if over else theme.INK)
    ui.text([spent, Run(f" of {limit} points")], rect, theme.DETAIL)
    spare = f"{points - limit} over" if over else f"{limit - points} left"
    ui.text(spare, rect, theme.STRONG, theme.WARNING if over else theme.MUTED, "right")


def draw_options(ui: Ui, places: Sequence[Rect], options: Options) -> Options:
    """The three rule switches, one in each place."""
    tip = 'On: a squad must be one linked group. Off: as published, each model only needs a squadmate within 2".'
    chain = ui.toggle(places[0], "Squads keep one chain", options.coherency == "chain", tip=tip)
    tip = "A mob's bonus dice are half its Troops. On: a mob of 7 gets 4. Off: it gets 3."
    rounds_up = ui.toggle(places[1], "Mob bonus rounds up", options.mob_bonus == "up", tip=tip)
    tip = "On: Troops in threes or fewer cannot charge, aim or hold objectives, and may slink off."
    stragglers = ui.toggle(places[2], "Stragglers", options.stragglers, tip=tip)
    return Options("chain" if chain else "pairs", "up" if rounds_up else "down", stragglers)
