"""The top bar: the round, the initiative track and the score."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from pygame import Rect

from game.rules.battle import Battle, Turn
from game.ui.kit import Run, Ui, theme

_State = Literal["played", "active", "waiting", "fumbled"]
_CHIPS: dict[_State, theme.Finish] = {
    "played": theme.Finish("#1d1a17", "#352f26", radius=99),
    "fumbled": theme.Finish("#1d1a17", "#5a3a28", radius=99),
    "waiting": theme.Finish("#332c24", theme.BRASS, "#26211b", 99),
}
_BADGE_ONLY = 32
_NAMED = 138


class _Chip(NamedTuple):
    turn: Turn
    state: _State


def draw_round(ui: Ui, bar: Rect, battle: Battle) -> None:
    """Takes its room from the left of the bar."""
    rounds = battle.scenario.rounds
    ui.text(
        [Run("Round ", style=theme.HEADING), Run(f"{battle.round}/{rounds}")],
        ui.cut_left(bar, 100 + 20 * (rounds > 9)),
        theme.STAT,
    )
    ui.rule((bar.left, bar.top + ui.px(10)), (bar.left, bar.bottom - ui.px(10)))
    ui.cut_left(bar, 12)


def draw_score(ui: Ui, bar: Rect, battle: Battle) -> None:
    """Takes its room from the right of the bar."""
    room = ui.cut_right(bar, 176, 12)
    ui.area(room, "Score", tip="From round 2, each objective scores a point at the end of the round.")
    ui.rule((room.left, bar.top + ui.px(10)), (room.left, bar.bottom - ui.px(10)))
    x, y = room.centerx + ui.px(6), room.centery
    ui.text("Blue", (x - ui.px(44), y), theme.STRONG, theme.SIDE_TEXT["blue"], "right")
    ui.text("Red", (x + ui.px(44), y), theme.STRONG, theme.SIDE_TEXT["red"])
    ui.text(":", (x, y), theme.STAT, align="centre")
    ui.badge("blue", (x - ui.px(22), y), battle.score["blue"], 34)
    ui.badge("red", (x + ui.px(22), y), battle.score["red"], 34)


def draw_track(ui: Ui, rect: Rect, battle: Battle, notes: Mapping[str, str]) -> str | None:
    """The round's turns, left to right. `notes` explain each unit's score. Returns the unit that was clicked."""
    chips = [_Chip(turn, "played") for turn in battle.played]
    chips += [_Chip(turn, "waiting" if number else "active") for number, turn in enumerate(battle.queue)]
    chips += [_Chip(Turn(unit, 0), "fumbled") for unit in battle.fumbled]
    if not chips:
        ui.text("Deployment" if battle.phase == "deploy" else "Initiative", rect, theme.HEADING)
        return None
    rect, clicked = ui.inset(rect, 0, 7), None
    room = rect.width / ui.scale
    active = min(len(battle.played), len(chips) - 1)
    active_width = min(260.0, ui.text_width(_name(battle, chips[active].turn), theme.LABEL) / ui.scale + 52)
    # Names go first to those whose turn is next. If even the badges do not fit, the oldest turns go, then the last.
    most = max(1, int((room - active_width - _NAMED - 50) / (_BADGE_ONLY + 3)))
    first = max(0, min(active - 2, len(chips) - most - 2))
    shown = chips[first : first + most + 2]
    more = len(chips) - first - len(shown)
    spare = room - active_width - (_BADGE_ONLY + 3) * (len(shown) - 1) - 50 * bool(more)
    order = [*range(active - first + 1, len(shown)), *reversed(range(active - first))]
    named = set(order[: max(0, int(spare / (_NAMED - _BADGE_ONLY)))])
    for number, chip in enumerate(shown):
        width = active_width if number == active - first else _NAMED if number in named else _BADGE_ONLY
        place = ui.cut_left(rect, width, 3)
        if ui.area(
            place,
            f"Turn of {_name(battle, chip.turn)}",
            tip=f"{_name(battle, chip.turn)}\n{notes.get(chip.turn.unit, '')}".strip(),
        ):
            clicked = chip.turn.unit
        _draw_chip(ui, place, battle, chip, width > _BADGE_ONLY)
    if more:
        ui.text(f"+{more}", ui.inset(rect, 6, 0), theme.STRONG, theme.MUTED)
    return clicked


def _name(battle: Battle, turn: Turn) -> str:
    return ("Leader of " if turn.leader else "") + battle.roster[turn.unit].name


def _draw_chip(ui: Ui, rect: Rect, battle: Battle, chip: _Chip, named: bool) -> None:
    side, done = battle.roster[chip.turn.unit].side, chip.state in ("played", "fumbled")
    if chip.state == "active":
        ui.glow(rect, "#f2c14e90", 8)
        ui.box(rect, theme.SIDE_HEADER[side]._replace(edge=theme.GOLD, radius=99, edge_width=2))
    elif named:
        ui.box(rect, _CHIPS[chip.state])
    emblem = ui.cut_left(rect, _BADGE_ONLY, 3)
    ui.badge(side, emblem.center, "-" if chip.state == "fumbled" else chip.turn.score, 27, dim=done)
    if chip.turn.leader:
        ui.star((emblem.right - ui.px(5), emblem.top + ui.px(5)), 12)
    if named:
        rect.width -= ui.px(8)
        name = _name(battle, chip.turn) if chip.state == "active" else battle.roster[chip.turn.unit].name
        style = theme.LABEL if chip.state == "active" else theme.Style(13, "regular" if done else "bold")
        written = ui.text(name, rect, style, theme.FAINT if done else None)
        if chip.state == "fumbled":
            ui.rule(written.midleft, written.midright, theme.WARNING)
