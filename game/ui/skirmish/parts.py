"""What the skirmish screens draw alike."""

from collections.abc import Mapping, Sequence

from pygame import Rect

from game.art.subjects import Miniature
from game.content.factions import profile_name
from game.content.schema import ArmyUnit
from game.content.skirmish.armies import size_of
from game.rules.options import Options
from game.rules.profiles import Profile
from game.rules.table import Side
from game.ui.cards.portraits import figure
from game.ui.kit import Run, Ui, theme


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
    chain = ui.toggle(places[0], "Squads keep one chain", options.coherency == "chain", key="1", tip=tip)
    tip = "A mob's bonus dice are half its Troops. On: a mob of 7 gets 4. Off: it gets 3."
    rounds_up = ui.toggle(places[1], "Mob bonus rounds up", options.mob_bonus == "up", key="2", tip=tip)
    tip = "On: Troops in threes or fewer cannot charge, aim or hold objectives, and may slink off."
    stragglers = ui.toggle(places[2], "Stragglers", options.stragglers, key="3", tip=tip)
    return Options("chain" if chain else "pairs", "up" if rounds_up else "down", stragglers)
