"""The top bar: the round, the initiative track and the score."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from pygame import Rect

from game.rules.battle import Battle, Turn
from game.rules.missions import briefing, objectives
from game.rules.table import SIDES, Side
from game.ui.cards.pointing import Pointing
from game.ui.kit import Run, Ui, theme
from game.ui.kit.painter import Align
from game.ui.table.identity import CORNER, INITIALS_WIDTH, Identity, draw_initials, identities

_State = Literal["played", "active", "waiting", "fumbled"]
_GROUND = {"blue": "#14304e", "red": "#47200f"}
_NAME = theme.Style(12.5, "bold")
_NOTE = theme.Style(10.5, "regular", theme.MUTED)
_SLOT_GAP = 3
_SHORT = INITIALS_WIDTH + 4
_LONGEST_NAME = 130
_COUNT = 34


class _Slot(NamedTuple):
    turn: Turn
    state: _State
    note: str = ""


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
    """Takes its room from the right of the bar, unless the mission has no score."""
    if not briefing.keeps_score(battle.scenario):
        return
    room, due = ui.cut_right(bar, 184, 8), _score_due(battle)
    tip = briefing.how_it_ends(battle.scenario).words
    ui.area(room, "Score", tip=tip + " What is due is scored if the round ends as things stand." * any(due.values()))
    ui.rule((room.left, bar.top + ui.px(10)), (room.left, bar.bottom - ui.px(10)))
    x, y = room.centerx + ui.px(6), room.centery
    for side in SIDES:
        edge, lift = x + ui.px(44 if side == "red" else -44), ui.px(8) * any(due.values())
        align: Align = "left" if side == "red" else "right"
        ui.text(side.title(), (edge, y - lift), theme.STRONG, theme.SIDE_TEXT[side], align)
        if lift:
            ui.text(f"+{due[side]} due", (edge, y + lift), _NOTE, theme.GOLD if due[side] else None, align)
    ui.text(":", (x, y), theme.STAT, align="centre")
    ui.badge("blue", (x - ui.px(22), y), battle.score["blue"], 34)
    ui.badge("red", (x + ui.px(22), y), battle.score["red"], 34)


def _score_due(battle: Battle) -> dict[Side, int]:
    due = dict.fromkeys(SIDES, 0)
    for held in objectives.standings(battle) if battle.queue else ():
        if held.side:
            due[held.side] += objectives.worth_to(battle.scenario, held.objective, held.side, battle.round)
    return due


def draw_track(
    ui: Ui,
    rect: Rect,
    battle: Battle,
    notes: Mapping[str, str],
    pointing: Pointing,
    was: Battle | None = None,
    share: float = 1.0,
) -> str | None:
    """The round's turns, left to right. `notes` explain each unit's score. Returns the unit that was clicked.

    The slots are `share` of the way from where they stood in the battle that `was`.
    """
    slots, known, places = _slots(battle), identities(battle), pointing.begin("track")
    if not slots:
        ui.text("Deployment" if battle.phase == "deploy" else "Initiative", rect, theme.HEADING)
        return None
    rect, clicked = ui.inset(rect, 0, 5), None
    layout, old_slots = _lay_out(ui, rect, slots, known), _slots(was) if was else []
    old_layout = _lay_out(ui, rect, old_slots, known) if old_slots else {}
    old = {(old_slots[n].turn.unit, old_slots[n].turn.leader): place for n, place in old_layout.items()}
    if earlier := min(layout):
        ui.text(f"+{earlier}", ui.cut_left(rect.copy(), _COUNT), theme.SMALL, align="centre")
    if later := len(slots) - 1 - max(layout):
        ui.text(f"+{later}", (layout[max(layout)].right + ui.px(6), rect.centery), theme.SMALL)
    for number, place in layout.items():
        slot, id = slots[number], slots[number].turn.unit
        place.left += round((old.get((id, slot.turn.leader), place).left - place.left) * (1 - share))
        name = ("Leader of " if slot.turn.leader else "") + known[id].name
        if ui.area(place, f"Turn of {name}", tip=f"{name}\n{notes.get(id, '')}".strip()):
            clicked = id
        places.append((place.copy(), id))
        _draw_slot(ui, place, slot, known[id], named=place.width > ui.px(_SHORT))
    return clicked


def _lay_out(ui: Ui, rect: Rect, slots: list[_Slot], known: Mapping[str, Identity]) -> dict[int, Rect]:
    rect, widths = rect.copy(), _widths(ui, slots, known, rect.width / ui.scale)
    ui.cut_left(rect, _COUNT * bool(min(widths)))
    return {number: ui.cut_left(rect, width, _SLOT_GAP) for number, width in sorted(widths.items())}


def _slots(battle: Battle) -> list[_Slot]:
    slots = [_Slot(turn, "played") for turn in battle.played]
    for number, turn in enumerate(battle.queue):
        slots.append(_Slot(turn, "waiting" if number else "active", {0: "NOW", 1: "NEXT"}.get(number, "")))
    return slots + [_Slot(Turn(unit, 0), "fumbled") for unit in battle.fumbled]


def _widths(ui: Ui, slots: list[_Slot], known: Mapping[str, Identity], room: float) -> dict[int, float]:
    """By number, of the slots that fit. Each has its initials, and names go first to those whose turn comes soonest."""
    active = min(sum(slot.state == "played" for slot in slots), len(slots) - 1)
    by_need = [*range(active, len(slots)), *reversed(range(active))]

    def name_width(number: int) -> float:
        name = ui.text_width(known[slots[number].turn.unit].name, _NAME) / ui.scale
        return max(ui.text_width(_caption(slots[number], True), _NOTE) / ui.scale + 6, min(name, _LONGEST_NAME)) + 12

    named = by_need[:2]
    # Each slot and each gap is rounded to whole pixels.
    room -= len(slots) / ui.scale
    room -= sum(map(name_width, named))
    if len(slots) * (_SHORT + _SLOT_GAP) > room:
        room -= 2 * _COUNT
        by_need = by_need[: max(2, int(room / (_SHORT + _SLOT_GAP)))]
    room -= len(by_need) * (_SHORT + _SLOT_GAP)
    for number in by_need[2:]:
        if (room := room - name_width(number)) < 0:
            break
        named.append(number)
    return {number: _SHORT + name_width(number) * (number in named) for number in by_need}


def _caption(slot: _Slot, named: bool) -> str:
    if slot.state == "fumbled":
        return "misses its turn" if named else "out"
    if named:
        turn = slot.turn
        return " · ".join(
            filter(None, [slot.note, "leader" * bool(turn.leader), "waited" if turn.waited else str(turn.score)])
        )
    return str(slot.turn.score)


def _draw_slot(ui: Ui, rect: Rect, slot: _Slot, identity: Identity, named: bool) -> None:
    side, done = identity.side, slot.state in ("played", "fumbled")
    finish = theme.Finish("#1d1a17", "#352f26") if done else theme.Finish(_GROUND[side], theme.SIDE_FILL[side])
    if slot.state == "active":
        finish = theme.SIDE_HEADER[side]._replace(edge=theme.GOLD, edge_width=2)
        ui.glow(rect, "#f2c14e90", 6)
    ui.box(rect, finish._replace(radius=CORNER[side] + 1))
    inner = ui.inset(rect, 2)
    if named:
        ui.cut_left(inner, 3)
        initials = ui.centred(ui.cut_left(inner, INITIALS_WIDTH, 5), INITIALS_WIDTH, 22)
        ui.text(identity.name, ui.cut_top(inner, 17), _NAME, theme.FAINT if done else theme.WHITE)
        style = _NOTE._replace(face="bold", colour=theme.GOLD if slot.state == "active" else theme.INK)
        ui.text(_caption(slot, named), inner, style if slot.note else _NOTE)
    else:
        initials = ui.cut_top(inner, 19)
        ui.text(
            _caption(slot, named), inner.center, _NOTE, theme.WARNING if slot.state == "fumbled" else None, "centre"
        )
    draw_initials(ui, initials, identity, dim=done)
    if slot.turn.leader:
        ui.star((initials.right - ui.px(1), initials.top + ui.px(1)), 12)
