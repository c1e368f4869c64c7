"""What the skirmish screens draw alike."""

from collections.abc import Mapping, Sequence

from pygame import Rect

from game.art.subjects import Miniature
from game.content.factions import profile_name
from game.content.profile_text import gun_dice, weapon_harm
from game.content.schema import ArmyUnit
from game.content.skirmish.armies import size_of
from game.rules.profiles import LARGE_ROLES, Profile, Shooting
from game.rules.table import Side
from game.rules.wording import counted, exact_inches
from game.ui.cards.portraits import figure
from game.ui.kit import Run, Ui, theme


def emblem(unit: ArmyUnit, profiles: Mapping[str, Profile], side: Side) -> Miniature:
    return figure(unit.profile, profiles[unit.profile], side)


def makeup(unit: ArmyUnit, profiles: Mapping[str, Profile]) -> str:
    """Such as "Squad of 6, with Lantern ensign"."""
    if unit.kind == "lone":
        role = profiles[unit.profile].role
        return role.title() if role in LARGE_ROLES else "Lone hero" if role == "hero" else "Lone model"
    words = f"{unit.kind.title()} of {size_of(unit)}"
    others = [profile_name(unit.leader, profiles[unit.leader])] if unit.leader else []
    others += [specialists_in_words(unit.specialists, profiles)] if unit.specialists else []
    if others:
        return f"{words}, with {' and '.join(others)}"
    return f"{words}, in column" if unit.formation == "column" else words


def draw_total(ui: Ui, rect: Rect, points: int, limit: int, side: Side) -> None:
    """The running total over its meter."""
    rect, over = rect.copy(), points > limit
    ui.meter(ui.cut_bottom(rect, 10, 2), points / limit, theme.WARNING if over else theme.SIDE_FILL[side])
    spent = Run(str(points), style=theme.STAT, colour=theme.WARNING if over else theme.INK)
    ui.text([spent, Run(f" of {limit} points")], rect, theme.DETAIL)
    spare = f"{points - limit} over" if over else f"{limit - points} left"
    ui.text(spare, rect, theme.STRONG, theme.WARNING if over else theme.MUTED, "right")


def specialists_in_words(specialists: Sequence[str], profiles: Mapping[str, Profile]) -> str:
    if len(specialists) == 1 and specialists[0] in profiles:
        return profile_name(specialists[0], profiles[specialists[0]])
    return counted(len(specialists), "specialist") if specialists else "No specialists"


def weapons(profile: Profile) -> list[Run]:
    """Each that it has, on one line."""
    runs = []
    for verb, weapon in (
        ("Fights", profile.melee),
        ("or", profile.second_melee),
        ("Shoots", profile.shooting),
        ("or", profile.second_shooting),
    ):
        if isinstance(weapon, Shooting):
            dice = f"{exact_inches(weapon.range)}, {gun_dice(weapon)}"
        elif weapon:
            dice = counted(weapon.dice, "die", "dice")
        else:
            continue
        runs += [Run(f"{verb} ", colour=theme.INK), Run(f"{dice}, {weapon_harm(weapon)}   ")]
    return runs
