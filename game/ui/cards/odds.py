"""The odds of an attack: simple first, and on demand every die and point of Defence with its rule."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace
from pygame import Rect

from game.rules.battle import Battle
from game.rules.combat import damage
from game.rules.combat.odds import Odds, chance_to_break
from game.rules.engine import Forecast
from game.rules.events import Attack
from game.rules.kinds import hordes
from game.rules.modifiers import total
from game.rules.movement import giving_ground
from game.rules.profiles import Weapon
from game.rules.rule_ids import Rule
from game.rules.units import Band, Block, Unit
from game.rules.wording import counted
from game.ui.cards.links import rule_link
from game.ui.kit import Painter, Run, Ui, theme
from game.ui.odds_text import percent, worth, wounds_dealt

WIDTH = 320
ROW = 19
_HEIGHT = 142
_BARS = 10
# Fewer, since a span such as 10-14 needs the room.
_SPANS = 6
_USUAL = (Rule.ATTACK_POOL, Rule.ATTACK_DEFENCE)


def decisive(battle: Battle, attack: Attack, odds: Odds) -> tuple[str, float]:
    """The outcome that a player hopes for, and its chance."""
    target = battle.units[attack.target]
    if isinstance(target, Block):
        return "scatters it", odds.at_least(target.resolve)
    if target.kind == "mob":
        return "breaks the mob", chance_to_break(battle, target, odds)
    return "slays it" if target.kind == "lone" else "wipes it out", odds.at_least(len(target.models))


def consequences(battle: Battle, forecast: Forecast) -> list[tuple[str, str]]:
    """What else may come of it, each with its chance or its size."""
    attack, odds = forecast.attack, forecast.odds
    assert attack
    target, rows = battle.units[attack.target], []
    if driven := giving_ground.chance(battle, attack, odds):
        rows.append(("drives it back", percent(driven)))
    if isinstance(target, Block) and not hordes.is_wavering(battle, target):
        left = ((replace(target, resolve=target.resolve - lost), chance) for lost, chance in enumerate(odds.losses))
        if wavers := sum(chance for after, chance in left if after.resolve and hordes.is_wavering(battle, after)):
            rows.append(("leaves it wavering", percent(wavers)))
    if isinstance(target, Band) and attack.line_up:
        first = target.model(attack.line_up[0])
        if shock := attack.weapons[0].shock:
            rows.append(("each hit gives Shock", str(shock)))
        if shock or first.shock:
            rows.append(("the first to be hit has Shock", f"{first.shock} of {battle.profile(first).max_shock}"))
    if forecast.watch:
        rows.append(("it shoots first, for", worth(battle, battle.units[attack.unit], forecast.watch[1])))
    return rows


def height_of(painter: Painter, width: float, battle: Battle, forecast: Forecast, brief: bool) -> float:
    """The design units that `draw_odds` needs."""
    summary = _summary(forecast.attack) if brief and forecast.attack else ""
    lines = painter.paragraph_height(summary, painter.px(width), theme.SMALL) / painter.scale if summary else 0
    return _HEIGHT + lines + ROW * len(consequences(battle, forecast))


def _summary(attack: Attack) -> str:
    """What makes this attack other than the usual one."""
    parts = [(_dice(each.amount), each) for each in attack.pool]
    parts += [(f"{each.amount:+} Defence", each) for each in attack.defence if each.amount]
    parts += [(f"{each.amount:+} damage", each) for each in attack.more_damage]
    return "; ".join(f"{amount}: {each.reason}" for amount, each in parts if each.rule not in _USUAL)


def _dice(amount: int) -> str:
    return f"{amount:+} {'die' if abs(amount) == 1 else 'dice'}"


def draw_odds(painter: Painter, rect: Rect, battle: Battle, forecast: Forecast, verb: str, brief: bool) -> None:
    """The simple part, with no box of its own. `brief` adds the modifiers in short, for a card with no workings."""
    attack, odds = forecast.attack, forecast.odds
    assert attack
    rect, target = rect.copy(), battle.units[attack.target]
    painter.text(f"{verb} {target.name}", painter.cut_top(rect, 20), theme.LABEL)
    aim = f" +{total(attack.free_icons)} Icons" * bool(attack.free_icons)
    guard = " + guard" * bool(attack.guard_dice)
    test = f"{counted(attack.dice, 'die', 'dice')}{aim} v Defence {total(attack.defence)}{guard}"
    painter.text(f"{test}: {percent(odds.hit)} to hit", painter.cut_top(rect, 22), theme.DETAIL)
    if brief and (summary := _summary(attack)):
        painter.cut_top(rect, painter.paragraph(summary, rect, theme.SMALL).height / painter.scale)
    painter.rule(rect.move(0, painter.px(2)).topleft, rect.move(0, painter.px(2)).topright)
    painter.cut_top(rect, 6)
    for words, figure in reversed(consequences(battle, forecast)):
        line = [Run(f"{words} "), Run(figure, theme.GOLD, theme.STRONG)]
        painter.text(line, painter.cut_bottom(rect, ROW), theme.DETAIL, align="right")
    foot, (outcome, chance) = painter.cut_bottom(rect, 22, 2), decisive(battle, attack, odds)
    wounds = wounds_dealt(battle, target, odds)
    name, mean = ("expected", odds.expected) if wounds is None else ("Wounds", wounds)
    painter.text([Run(f"{name} "), Run(f"{mean:.1f}", theme.INK, theme.LABEL)], foot, theme.DETAIL)
    if chance:
        hope = [Run(f"{outcome} "), Run(percent(chance), theme.GOLD, theme.LABEL)]
        painter.text(hope, foot, theme.DETAIL, align="right")
    _draw_histogram(painter, rect, odds.losses, "Resolve" if isinstance(target, Block) else "slain")


def bars_of(losses: Sequence[float]) -> dict[str, float]:
    """Each bar's chance, by its label. Only the last may be "or more", and then it truly is."""
    most = max((lost for lost, chance in enumerate(losses) if chance >= 0.004), default=0)
    step = 1 if most < _BARS + 2 else -(-most // (_SPANS - 1))
    # No loss at all always has a bar to itself.
    last = min(most, _BARS - 1) if step == 1 else most
    starts = [0, *range(1, max(last, 2 if len(losses) > 2 else 1) + 1, step)]
    bars = {
        str(start) if end == start + 1 else f"{start}-{end - 1}": sum(losses[start:end])
        for start, end in pairwise(starts)
    }
    return bars | {f"{starts[-1]}{'+' * any(losses[starts[-1] + 1 :])}": sum(losses[starts[-1] :])}


def _draw_histogram(painter: Painter, rect: Rect, losses: Sequence[float], unit: str) -> None:
    bars = bars_of(losses)
    count = len(bars)
    painter.text(unit, painter.cut_bottom(painter.cut_left(rect, 46), 16), theme.SMALL)
    rect.width = min(rect.width, painter.px(44) * count)
    for number, ((label, chance), column) in enumerate(zip(bars.items(), painter.columns(rect, count, 3), strict=True)):
        painter.text(label, painter.cut_bottom(column, 16).center, theme.SMALL, align="centre")
        height = max(1, round((column.height - painter.px(13)) * chance / max(bars.values())))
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


def workings(battle: Battle, forecast: Forecast) -> list[tuple[str, str, Rule]]:
    """Every part of the test and of the damage: an amount, where it comes from, and its rule."""
    if not (attack := forecast.attack):
        return []
    rows = [(_dice(each.amount).removeprefix("+"), each.reason, each.rule) for each in attack.pool]
    rows += [(f"+{each.amount} Icons", each.reason, each.rule) for each in attack.free_icons]
    rows += [
        (f"{each.amount:+} Def." if n else f"Need {each.amount}", each.reason, each.rule)
        for n, each in enumerate(attack.defence)
    ]
    if attack.guard_dice:
        rows.append(("+? Def.", f"the Icons on {attack.guard_dice} guard dice", Rule.ATTACK_GUARD))
    target = battle.units[attack.target]
    for weapon in dict.fromkeys(attack.weapons):
        rows += _harm(battle, target, weapon, first=weapon != attack.weapon)
    rows += [(f"{each.amount:+} dam.", f"{each.reason}, counted above", each.rule) for each in attack.more_damage]
    if isinstance(target, Band) and not attack.weapon.shock:
        rows.append(("1 Shock", "if the damage equals Resilience", Rule.ATTACK_SHOCK))
    if forecast.watch:
        shot = forecast.watch[0]
        rows.append(
            (counted(shot.dice, "die", "dice"), f"its shot, v your Defence {total(shot.defence)}", Rule.AIM_WATCH)
        )
    return rows


def _harm(battle: Battle, target: Unit, weapon: Weapon, first: bool) -> list[tuple[str, str, Rule]]:
    profile, name = battle.profile(target), f"{weapon.name or 'its weapon'} first: " * first
    if weapon.shock:
        effect = "blocks ignore it" if isinstance(target, Block) else "for each hit"
        rows = [(f"{weapon.shock} Shock", name + effect, Rule.ATTACK_SHOCK)]
    else:
        resilience = damage.resilience_against(weapon, profile.resilience, profile.armour)
        rows = [
            (f"{weapon.damage}+{weapon.damage_dice}d", f"{name}damage v Resilience {resilience}", Rule.ATTACK_DAMAGE)
        ]
        if pierced := profile.resilience - resilience:
            rows.append((f"-{pierced} Res.", "armour pierced, counted above", Rule.ATTACK_WEAPONS))
    if weapon.area and target.kind != "lone":
        rows.append((f"+{counted(weapon.area, 'hit')}", "area", Rule.ATTACK_WEAPONS))
    return rows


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
