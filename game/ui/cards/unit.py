"""A unit's card."""

from collections import Counter
from collections.abc import Iterator

from pygame import Rect

from game.art.studio import Studio
from game.content.factions import profile_name
from game.content.profile_text import ability_text, gun_dice, weapon_harm, weapon_key
from game.rules import abilities
from game.rules.battle import Battle
from game.rules.coherency import chain_of
from game.rules.kinds import mobs, squads
from game.rules.kinds.stragglers import are_stragglers
from game.rules.movement import allowance
from game.rules.profiles import Melee, Shooting
from game.rules.status import statuses
from game.rules.units import Band, Block, Unit
from game.rules.wording import counted, exact_inches
from game.ui.cards.portraits import TURF
from game.ui.kit import Run, Ui, theme
from game.ui.table.figures import miniatures_of
from game.ui.table.strength import strength_of

HEIGHT = 262
_STATS = 48
_LEAST_PARADE, _MOST_PARADE = 26, 62
_SCROLL_BAR = 12
_NOTE = theme.DETAIL._replace(size=12.5)
# A line of the card, and its tooltip.
Note = tuple[list[Run], str]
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
    notes = list(_notes(battle, unit))

    def heights(width: int) -> list[int]:
        return [ui.paragraph_height(line, width, _NOTE) for line, _ in notes]

    # The miniatures give way to the words, and words that still do not fit scroll.
    spare = (body.height - sum(heights(body.width))) / ui.scale - _STATS - 4
    if spare - 6 >= _LEAST_PARADE:
        _draw_parade(ui, ui.cut_top(body, min(spare - 7, _MOST_PARADE), 6), studio, battle, unit)
    _draw_stats(ui, ui.cut_top(body, _STATS, 4), battle, unit)
    needed = heights(body.width - ui.px(_SCROLL_BAR) * (spare < 0))
    with ui.scroll(body, f"Card of {unit.id}", sum(needed)) as page:
        for (line, tip), height in zip(notes, needed, strict=True):
            row = ui.cut_top(page, height / ui.scale)
            ui.paragraph(line, row, _NOTE)
            if tip:
                ui.area(row, "Note", tip=tip)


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
    move, run = (exact_inches(allowance.allowance(battle, unit, running)) for running in (False, True))
    stats = [
        (move, "Move", f"Inches in a move. A run or a charge goes {run}."),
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


def _notes(battle: Battle, unit: Unit) -> Iterator[Note]:
    profile = battle.profile(unit)
    makeup = profile_name(unit.profile, profile)
    if isinstance(unit, Band) and (person := dict(battle.scenario.decor.people).get(unit.leader or "")):
        makeup += f", led by {person}"
    elif isinstance(unit, Band) and unit.leader and unit.head.profile != unit.profile:
        makeup += f", led by {profile_name(unit.head.profile, battle.profile(unit.head))}"
    traits = ", ".join([*profile.traits, *[f"armour {profile.armour}"] * bool(profile.armour)])
    tip = "Armour is the part of its Resilience that a piercing weapon ignores." * bool(profile.armour)
    yield [Run(makeup, theme.INK), Run(f" ({traits})" * bool(traits))], tip
    yield _condition(battle, unit), ""
    each = "" if unit.kind in ("lone", "mob") else " each"
    bonus = f" +{mobs.bonus_dice(battle, unit).amount} mob" if isinstance(unit, Band) and unit.kind == "mob" else ""
    arms = (
        ("Shoots", profile.shooting),
        ("or", profile.second_shooting),
        ("Fights", profile.melee),
        ("or", profile.second_melee),
    )
    for verb, weapon in arms:
        if weapon:
            yield _weapon(verb, weapon, each, bonus)
    specialists = Counter(model.profile for model in unit.models if model.specialist) if isinstance(unit, Band) else {}
    for id, count in specialists.items():
        theirs = battle.scenario.profiles[id]
        yield _weapon(f"{count} x {profile_name(id, theirs)}:", theirs.shooting or theirs.melee)
    if unit.hero:
        yield _weapon(f"With {unit.hero.name}:", battle.profile(unit.hero.model).melee)
    for key, ability in {ability.name: (key, ability) for key, ability in abilities.held_by(battle, unit)}.values():
        state = "" if key not in battle.used else " (in force)" if battle.used[key] == battle.round else " (spent)"
        yield [Run(f"{ability.name}{state} ", theme.GOLD), Run(ability_text(ability))], ""
    if profile.notes:
        yield [Run(profile.notes, style=_NOTE._replace(face="italic"))], ""


def _weapon(heading: str, weapon: Melee | Shooting, each: str = "", bonus: str = "") -> Note:
    if isinstance(weapon, Shooting):
        heading, dice = f"{heading} {exact_inches(weapon.range)}", gun_dice(weapon, each)
    else:
        dice = counted(weapon.dice, "die", "dice") + each
    tip = f"{weapon.name}\n{weapon_key(weapon)}".strip()
    return [Run(f"{heading} ", theme.INK), Run(f"{dice}{bonus}, {weapon_harm(weapon)}")], tip


def _condition(battle: Battle, unit: Unit) -> list[Run]:
    if unit.id not in battle.units:
        return [Run("Waiting to deploy" if unit in battle.reserves else "Not on the table")]
    worries = [_STATUS[status] for status in statuses(battle, unit)]
    if unit.aiming_at:
        worries[0] += f" at {battle.roster[unit.aiming_at].name}"
    if isinstance(unit, Band):
        deaf = len(unit.models) - len(squads.in_earshot(unit, unit.models))
        worries += ["Stragglers"] * are_stragglers(battle, unit) + ["Owes a Resolve test"] * mobs.owes_test(unit)
        if shocked := max(unit.models, key=lambda model: model.shock, default=None):
            most, worst = battle.profile(shocked).max_shock, " at worst" * (len(unit.models) > 1)
            worries += [f"Shock {shocked.shock} of {most}{worst}"] * bool(shocked.shock)
        worries += ["Chain broken"] * (not chain_of(battle, unit).holds) + [f"{deaf} out of earshot"] * bool(deaf)
    if worries:
        return [Run(", ".join(worries), theme.WARNING)]
    return [Run("In coherency" if unit.kind in ("squad", "mob") else "In good order", theme.GOOD)]
