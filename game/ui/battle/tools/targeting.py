"""What the active unit could do to an enemy, and the tape and the card that show it."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace
from pygame import Rect

from game.geometry.shapes import between, bounds_of, span
from game.rules import engine, leaders_word, limits, tape
from game.rules.battle import Battle
from game.rules.engine import Forecast
from game.rules.events import Attack
from game.rules.kinds.squads import measured_at
from game.rules.movement.block_moves import Manoeuvre
from game.rules.orders import Aim, Charge, Fight, Order, Shoot, TakeAim
from game.rules.refusal import Refusal
from game.rules.spatial_index import index_of
from game.rules.units import Band, Unit
from game.rules.wording import inches
from game.ui.battle.tools.block_mover import draw_manoeuvre
from game.ui.battle.tools.tool import ToolContext
from game.ui.cards import odds as card
from game.ui.cards.links import rule_link
from game.ui.event_text import plainly
from game.ui.kit import Run, Ui, theme
from game.ui.kit.layout import hidden
from game.ui.overlays.move_preview import foresee
from game.ui.table.pen import DANGER, Pen

Verb = Literal["shoot", "fight", "charge", "aim"]
_PADDING = 12
_FOOT = 24
_WIDE = 460


class Choice(NamedTuple):
    """One thing to do to a target, in the battle as the draft would leave it."""

    verb: Verb
    battle: Battle
    order: Order
    target: Unit
    outlook: Forecast | Refusal

    @property
    def is_legal(self) -> bool:
        return isinstance(self.outlook, Forecast)

    @property
    def shoots_at_once(self) -> bool:
        """A leader's word to take aim, when the squad acts next: one click then does both."""
        return isinstance(self.order, TakeAim) and leaders_word.squad_is_next(self.battle)

    @property
    def deed(self) -> str:
        return "aim and shoot" if self.shoots_at_once else self.verb


def consider(battle: Battle, verb: Verb, target: Unit) -> Choice:
    if verb != "aim":
        order = Shoot(target.id) if verb == "shoot" else Fight(target.id) if verb == "fight" else Charge(target.id)
        return Choice(verb, battle, order, target, foresee(battle, order))
    # An aim's odds are those of the shot that it prepares.
    assert battle.active
    is_word = bool(battle.early_leader and battle.scenario.options.leaders_order)
    aim = TakeAim(target.id) if is_word else Aim(target.id)
    if refusal := engine.check(battle, aim):
        return Choice(verb, battle, aim, target, refusal)
    shooting = squads_shot(battle) if is_word else battle
    aiming = shooting.with_unit(replace(battle.active, aiming_at=target.id))
    return Choice(verb, battle, aim, target, foresee(aiming, Shoot(target.id)))


def squads_shot(battle: Battle) -> Battle:
    """From an early turn, the squad's own. Press is carried over, since the window spends it only on the shot."""
    whole = leaders_word.squads_turn(battle)
    return whole.with_turn(replace(whole.queue[0], pressed=battle.queue[0].pressed))


def draw_choice(context: ToolContext, pen: Pen, choice: Choice) -> None:
    """The tape from where the rules measure; for a charge, where everyone would end."""
    unit, target, outlook = choice.battle.active, choice.target, choice.outlook
    assert unit
    for shape in target.footprint:
        pen.outline(shape, theme.WHITE if choice.is_legal else theme.FAINT, 1.5)
    if isinstance(outlook, Refusal):
        ranged = choice.verb in ("shoot", "aim")
        ends = (measured_at(unit), measured_at(target)) if ranged else (unit.footprint, target.footprint)
        line = span(*tape.nearest_pair(*ends))
        pen.tape(*line, "#b9b2a4", limits.reading(math.dist(*line), limits.of_unit(choice.battle, unit)))
    elif isinstance(outlook.approach, Manoeuvre):
        draw_manoeuvre(context, pen, outlook.approach)
        pen.label(inches(outlook.approach.events[0].distance), between(unit.centre, outlook.approach.block.centre, 0.4))
    elif outlook.approach:
        band, moved = outlook.approach
        for points in moved.paths.values():
            pen.line(points, DANGER, 1.5, cased=False)
        context.view.draw_ghosts(pen, band, [model for model in band.models if model.id in moved.paths])
        pen.label(inches(moved.distance), between(unit.centre, band.centre, 0.4))
    elif outlook.attack and choice.verb != "fight":
        draw_shot(pen, choice.battle, outlook.attack)
        if isinstance(target, Band) and target.leader:
            pen.outline(target.head.base, theme.TAPE, 3)


def draw_shot(pen: Pen, battle: Battle, attack: Attack, label: str | None = None) -> None:
    """Range and sight are separate, so where the tape crosses something solid the line of sight is drawn too."""
    index, unit, target = index_of(battle), battle.units[attack.unit], battle.units[attack.target]
    if attack.how == "shoot" and not tape.line_is_clear(index, *attack.tape):
        lines = sorted(
            ((eye.at, mark.at) for eye in unit.bases for mark in target.bases), key=lambda line: math.dist(*line)
        )
        if line := next((line for line in lines if tape.line_is_clear(index, *line)), None):
            pen.dashes(line, theme.WHITE, 1.5)
            pen.label("line of sight", between(*line, 0.3), size=11)
    pen.tape(*attack.tape, label=label or limits.reading(math.dist(*attack.tape), limits.of_guns(battle, unit)))


def draw_card(
    context: ToolContext,
    ui: Ui,
    choice: Choice,
    others: Sequence[Choice],
    comparisons: Sequence[tuple[str, str]],
    pinned: bool,
) -> Choice | None:
    """A pinned card shows its workings and has buttons. Returns the choice whose button was pressed."""
    outlook, width = choice.outlook, _WIDE if pinned else card.WIDTH
    attack = outlook.attack if isinstance(outlook, Forecast) else None
    message = (
        plainly(choice.battle, outlook.message)
        if isinstance(outlook, Refusal)
        else "The block would scatter on the way."
    )
    rows = card.workings(choice.battle, outlook) if isinstance(outlook, Forecast) and pinned else []
    top = (
        card.height_of(ui, width - 2 * _PADDING, choice.battle, outlook, brief=not pinned)
        if attack and isinstance(outlook, Forecast)
        else 26 + ui.paragraph_height(message, ui.px(width - 2 * _PADDING)) / ui.scale + card.ROW * pinned
    )
    height = (
        top + card.ROW * (len(rows) + len(comparisons)) + 6 + 6 * bool(rows) + (42 if pinned else _FOOT) + 2 * _PADDING
    )
    rect = _clear_spot(context, choice, ui.px(width), ui.px(height), ui.px(30))
    ui.glow(rect, reach=12)
    if pinned:
        ui.panel(rect, theme.POPUP)
    else:
        ui.box(rect, theme.POPUP)
    body = ui.inset(rect, _PADDING)
    head = ui.cut_top(body, top, 6 * bool(rows))
    if attack and isinstance(outlook, Forecast):
        verb = "Aim at" if choice.deed == "aim" else choice.deed.capitalize()
        card.draw_odds(ui, head, choice.battle, outlook, verb, brief=not pinned)
    else:
        ui.text(
            f"Cannot {choice.verb}" if isinstance(outlook, Refusal) else "Charge",
            ui.cut_top(head, 20, 6),
            theme.LABEL,
            theme.WARNING,
        )
        ui.paragraph(message, head)
        if pinned and isinstance(outlook, Refusal) and rule_link(ui, ui.cut_bottom(head, card.ROW), outlook.rule):
            context.open_rule(outlook.rule)
    if rule := card.draw_workings(ui, ui.cut_top(body, card.ROW * len(rows), 6), rows):
        context.open_rule(rule)
    if comparisons:
        ui.rule(body.move(0, -ui.px(3)).topleft, body.move(0, -ui.px(3)).topright)
    for key, words in comparisons:
        row = ui.cut_top(body, card.ROW)
        ui.text(key, ui.cut_left(row, 16), theme.KEY, theme.INK)
        ui.text(words, row, theme.SMALL, None if key else theme.INK)
    if pinned:
        return _draw_buttons(ui, ui.cut_bottom(body, 32), choice, others)
    foot = ui.cut_bottom(body, _FOOT - 6)
    ui.text([Run("D", theme.INK, theme.KEY), Run(" details")], foot, theme.SMALL, align="right")
    if choice.is_legal:
        ui.text([Run("Click", theme.INK, theme.KEY), Run(f" {choice.deed}")], foot, theme.SMALL)
    return None


def _draw_buttons(ui: Ui, foot: Rect, choice: Choice, others: Sequence[Choice]) -> Choice | None:
    chosen = None
    for other, place in zip(others, ui.columns(foot, len(others), 6), strict=True):
        why_not = other.outlook.message if isinstance(other.outlook, Refusal) else None
        if ui.button(
            place, f"{other.verb.title()} now", icon=other.verb, primary=other.verb == choice.verb, disabled=why_not
        ):
            chosen = other
    return chosen


def _clear_spot(context: ToolContext, choice: Choice, width: int, height: int, gap: int) -> Rect:
    """Beside the tape, hiding as little of the armies as it can and none of the two units concerned."""
    view, unit, target = context.view, choice.battle.active, choice.target
    assert unit
    # With a move laid out, `unit` is the ghost.
    camera, standing = view.camera, context.battle.units[unit.id]
    ends = [camera.rect_of(each.bounds.grown(0.6)) for each in (unit, target, standing)]
    line = camera.to_screen(unit.centre), camera.to_screen(target.centre)
    others = [camera.rect_of(each.bounds) for each in view.in_view(choice.battle.units.values())]
    middle = camera.to_screen(between(unit.centre, target.centre, 0.6))
    anchors = [camera.rect_of(bounds_of([between(unit.centre, target.centre, 0.5)])), ends[1], ends[0].union(ends[1])]
    spots = []
    for anchor in anchors:
        around = anchor.inflate(width + 2 * gap, height + 2 * gap)
        for x in (around.left, around.centerx, around.right):
            spots += [
                Rect(0, 0, width, height).move_to(center=(x, y)).clamp(camera.rect)
                for y in (around.top, around.centery, around.bottom)
            ]

    def badness(spot: Rect) -> float:
        across_tape = bool(spot.inflate(gap * 2, gap).clipline(*line)) * width * height
        return 30 * hidden(spot, ends) + hidden(spot, others) + across_tape + 25 * math.dist(spot.center, middle)

    return min(spots, key=badness)
