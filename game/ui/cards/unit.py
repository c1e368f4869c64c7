"""A unit's card."""

from pygame import Rect

from game.art.studio import Studio
from game.content.factions import profile_name
from game.rules.battle import Battle
from game.rules.coherency import chain_of
from game.rules.kinds import mobs, squads
from game.rules.kinds.stragglers import are_stragglers
from game.rules.profiles import Weapon
from game.rules.status import statuses
from game.rules.units import Band, Block, Unit
from game.rules.wording import counted, inches
from game.ui import event_text
from game.ui.cards.portraits import TURF
from game.ui.kit import Run, Ui, theme
from game.ui.table.figures import miniatures_of
from game.ui.table.strength import strength_of

HEIGHT = 262
_STATUS = {
    "aiming": "Aiming",
    "pinned": "Pinned: cannot move",
    "fleeing": "Fleeing",
    "engaged": "Engaged",
    "braced": "Braced",
    "reeling": "Reeling: cannot charge",
    "wavering": "Wavering",
}


def draw_unit_card(ui: Ui, rect: Rect, studio: Studio, battle: Battle, unit: Unit, tag: str = "") -> None:
    ui.box(rect, theme.PANEL)
    body = rect.copy()
    head = ui.cut_top(body, 38)
    ui.box(head, theme.SIDE_HEADER[unit.side])
    head = ui.inset(head, 12, 0)
    if tag:
        head.width -= ui.pill(tag, head.midright, align="right").width + ui.px(6)
    ui.text(unit.name, head, theme.NAME)
    body = ui.inset(body, 12, 8)
    _draw_parade(ui, ui.cut_top(body, 62, 6), studio, battle, unit)
    _draw_stats(ui, ui.cut_top(body, 48, 4), battle, unit)
    for (line, tip), row in zip(_notes(battle, unit), ui.rows(body, 4, 0), strict=False):
        ui.text(line, row, theme.DETAIL)
        ui.area(row, "Note", tip=tip or "".join(run.text for run in line))


def _draw_parade(ui: Ui, rect: Rect, studio: Studio, battle: Battle, unit: Unit) -> None:
    ui.box(rect, TURF)
    *figures, foremost = [figure._replace(facing=0.0) for figure, _ in miniatures_of(battle.scenario, unit)[-7:]]
    figures.insert(len(figures) // 2, foremost)
    size = min(rect.height - ui.px(4), rect.width // len(figures))
    for number, figure in enumerate(figures):
        ui.stamp(studio.portrait(figure, size), (rect.centerx + (number - (len(figures) - 1) / 2) * size, rect.centery))


def _draw_stats(ui: Ui, rect: Rect, battle: Battle, unit: Unit) -> None:
    profile, (left, full) = battle.profile(unit), strength_of(battle, unit)
    strength = (
        "Resolve" if isinstance(unit, Block) else "Wounds" if unit.kind == "lone" and profile.wounds > 1 else "Models"
    )
    squad = " A squad takes its lowest die, and waits for a slower leader." * (unit.kind == "squad")
    stats = [
        (inches(profile.move), "Move", "Inches in a move. A run or a charge is twice that."),
        (f"{profile.initiative:+}", "Initiative", "Added to a die each round, for the order of turns." + squad),
        (str(profile.defence), "Defence", "The Icons that an attack needs to hit it."),
        (str(profile.resilience), "Resilience", "Damage must be more than this to wound."),
        (f"{left}/{full}", strength, "What it has left."),
    ]
    for (value, name, tip), cell in zip(stats, ui.columns(rect, (1, 1.1, 1, 1.2, 1.15), 4), strict=True):
        ui.box(cell, theme.CARD)
        ui.area(cell, name, tip=tip)
        top, bottom = ui.rows(ui.inset(cell, 1, 3), (1.5, 1), 0)
        ui.text(value, top, theme.STAT._replace(size=19), align="centre")
        ui.text(name, bottom, theme.SMALL._replace(size=11.5), align="centre")


def _notes(battle: Battle, unit: Unit) -> list[tuple[list[Run], str]]:
    """Each line, with a tooltip if its notation needs explaining."""
    profile = battle.profile(unit)
    makeup = profile_name(unit.profile, profile)
    if isinstance(unit, Band) and unit.leader and unit.head.profile != unit.profile:
        makeup += f", led by {profile_name(unit.head.profile, battle.profile(unit.head))}"
    traits = f" ({', '.join(profile.traits)})" if profile.traits else ""
    each = "" if unit.kind in ("lone", "mob") else " each"
    bonus = f" +{mobs.bonus_dice(battle, unit).amount} mob" if isinstance(unit, Band) and unit.kind == "mob" else ""
    notes = [([Run(makeup, theme.INK), Run(traits), Run(f"  {profile.notes}" * bool(profile.notes))], "")]
    if gun := profile.shooting:
        shots = f"{event_text.gun_dice(gun, each)}{bonus}, {event_text.weapon_harm(gun)}"
        tip = f"Far is beyond half the range. {_damage_tip(gun)}".strip()
        notes.append(([Run(f"Shoots {inches(gun.range)}  ", theme.INK), Run(shots)], tip))
    blows = f"{counted(profile.melee.dice, 'die', 'dice')}{each}{bonus}, {event_text.weapon_harm(profile.melee)}"
    notes.append(([Run("Fights  ", theme.INK), Run(blows)], _damage_tip(profile.melee)))
    return [*notes, (_condition(battle, unit), "")]


def _damage_tip(weapon: Weapon) -> str:
    return "" if weapon.shock else "Damage 4+2d is 4, plus the Icons on two dice."


def _condition(battle: Battle, unit: Unit) -> list[Run]:
    if unit.id not in battle.units:
        return [Run("Waiting to deploy")]
    worries = [_STATUS[status] for status in statuses(battle, unit)]
    if unit.aiming_at:
        worries[0] += f" at {battle.roster[unit.aiming_at].name}"
    if isinstance(unit, Band):
        deaf = len(unit.models) - len(squads.in_earshot(unit, unit.models))
        worries += ["Stragglers"] * are_stragglers(battle, unit) + ["Owes a Resolve test"] * mobs.owes_test(unit)
        worries += ["Chain broken"] * (not chain_of(battle, unit).holds) + [f"{deaf} out of earshot"] * bool(deaf)
    if worries:
        return [Run(", ".join(worries), theme.WARNING)]
    return [Run("In coherency" if unit.kind in ("squad", "mob") else "In good order", theme.GOOD)]
