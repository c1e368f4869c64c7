"""The odds of an attack: simple first, and on demand every die and point of Defence with its rule."""

from collections.abc import Sequence

from pygame import Rect

from game.rules.battle import Battle
from game.rules.combat.odds import Odds, chance_to_break
from game.rules.events import Attack
from game.rules.modifiers import total
from game.rules.rule_ids import Rule
from game.rules.units import Band, Block
from game.rules.wording import counted
from game.ui.cards.links import rule_link
from game.ui.kit import Painter, Run, Ui, theme

WIDTH = 310
HEIGHT = 142
ROW = 20
_BARS = 10


def percent(chance: float) -> str:
    """Never rounds the possible to the impossible, or the likely to the certain."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def decisive(battle: Battle, attack: Attack, odds: Odds) -> tuple[str, float]:
    """The outcome that a player hopes for, and its chance."""
    target = battle.units[attack.target]
    if isinstance(target, Block):
        return "scatters it", odds.at_least(target.resolve)
    if target.kind == "mob":
        return "breaks the mob", chance_to_break(battle, target, odds)
    return "slays it" if target.kind == "lone" else "wipes it out", odds.at_least(len(target.models))


def draw_odds(painter: Painter, rect: Rect, battle: Battle, attack: Attack, odds: Odds, verb: str = "") -> None:
    """The simple part, `HEIGHT` tall, with no box of its own."""
    rect, target = rect.copy(), battle.units[attack.target]
    painter.text(f"{verb or attack.how.title()} {target.name}", painter.cut_top(rect, 20), theme.LABEL)
    aim, guard = " +2 Icons" * bool(attack.free_icons), " + guard" * bool(attack.guard_dice)
    test = f"{counted(attack.dice, 'die', 'dice')}{aim} v Defence {total(attack.defence)}{guard}"
    painter.text(f"{test}: {percent(odds.hit)} to hit", head := painter.cut_top(rect, 22, 6), theme.DETAIL)
    painter.rule(head.bottomleft, head.bottomright)
    foot, (outcome, chance) = painter.cut_bottom(rect, 22, 2), decisive(battle, attack, odds)
    strong = theme.LABEL
    if isinstance(target, Band) and target.kind == "lone" and battle.profile(target).wounds > 1:
        left = battle.profile(target).wounds - target.head.wounds
        painter.text(
            [Run("Wounds "), Run(f"{odds.flesh_wounds + chance * left:.1f}", theme.INK, strong)], foot, theme.DETAIL
        )
    else:
        painter.text([Run("expected "), Run(f"{odds.expected:.1f}", theme.INK, strong)], foot, theme.DETAIL)
    painter.text([Run(f"{outcome} "), Run(percent(chance), theme.GOLD, strong)], foot, theme.DETAIL, align="right")
    _draw_histogram(painter, rect, odds.losses, "Resolve" if isinstance(target, Block) else "slain")


def _draw_histogram(painter: Painter, rect: Rect, losses: Sequence[float], unit: str) -> None:
    likely = [lost for lost, chance in enumerate(losses) if chance >= 0.004]
    step = max(1, -(-(likely[-1] + 1) // (_BARS + 2))) if likely else 1
    count = min(_BARS, max(3, (likely[-1] if likely else 0) // step + 1))
    bars = [sum(losses[n * step : (n + 1) * step if n < count - 1 else None]) for n in range(count)]
    painter.text(unit, painter.cut_bottom(painter.cut_left(rect, 46), 16), theme.SMALL)
    rect.width = min(rect.width, painter.px(44) * count)
    for number, (chance, column) in enumerate(zip(bars, painter.columns(rect, count, 3), strict=True)):
        more = step > 1 or (number == count - 1 and sum(losses[count:]) > 0)
        painter.text(f"{number * step}{'+' * more}", painter.cut_bottom(column, 16).center, theme.SMALL, align="centre")
        height = max(1, round((column.height - painter.px(13)) * chance / max(bars)))
        bar = Rect(column.left, column.bottom - height, column.width, height)
        painter.box(
            bar, theme.Finish("#f2c14e", None, "#c9922b", 2) if number else theme.Finish("#8d8472", None, "#6a6253", 2)
        )
        if chance >= 0.005:
            painter.text(
                percent(chance).rstrip("%") if count > 7 else percent(chance),
                (bar.centerx, bar.top - painter.px(7)),
                theme.Style(10, "regular", theme.MUTED),
                align="centre",
            )


def workings(battle: Battle, attack: Attack) -> list[tuple[str, str, Rule]]:
    """Every part of the test: an amount, where it comes from, and its rule."""
    rows = [(counted(each.amount, "die", "dice"), each.reason, each.rule) for each in attack.pool]
    rows += [(f"+{each.amount} Icons", each.reason, each.rule) for each in attack.free_icons]
    rows += [
        (f"+{each.amount} Def." if n else f"Need {each.amount}", each.reason, each.rule)
        for n, each in enumerate(attack.defence)
    ]
    if attack.guard_dice:
        rows.append(("+? Def.", f"the Icons on {attack.guard_dice} guard dice", Rule.ATTACK_GUARD))
    weapon, target = attack.weapon, battle.units[attack.target]
    if weapon.shock:
        return [
            *rows,
            (
                f"{weapon.shock} Shock",
                "blocks ignore it" if isinstance(target, Block) else "for each hit",
                Rule.ATTACK_SHOCK,
            ),
        ]
    damage = f"damage v Resilience {battle.profile(target).resilience}"
    return [*rows, (f"{weapon.damage}+{weapon.damage_dice}d", damage, Rule.ATTACK_DAMAGE)]


def draw_workings(ui: Ui, rect: Rect, rows: Sequence[tuple[str, str, Rule]]) -> Rule | None:
    """`ROW` tall each. The rule whose link was clicked, if any."""
    rect, clicked = rect.copy(), None
    for amount, reason, rule in rows:
        row = ui.cut_top(rect, ROW)
        ui.text(amount, ui.cut_left(row, 62), theme.Style(13, "bold"))
        if rule_link(ui, row, rule):
            clicked = rule
        ui.text(reason, row, theme.SMALL)
    return clicked
