"""A profile's card, as it is previewed while a faction is made."""

from pygame import Rect

from game.art.studio import Studio
from game.content.factions import profile_name
from game.content.pricing import is_mispriced, suggested_points
from game.content.profile_text import gun_dice, weapon_harm
from game.content.scale import keys_off_scale
from game.rules.profiles import Melee, Profile, Shooting
from game.rules.wording import counted, exact_inches
from game.ui.cards.portraits import draw_portrait, figure
from game.ui.kit import Run, Ui, theme

CARD_HEIGHT = 172
_LINES = 3


def draw_profile_card(ui: Ui, rect: Rect, studio: Studio, id: str, profile: Profile) -> Rect:
    """Stats that are far off the game's scale are coloured. Returns the room under the portrait, for a button."""
    ui.box(rect, theme.CARD)
    body = ui.inset(rect, 10)
    left = ui.cut_left(body, 112, 12)
    draw_portrait(ui, ui.cut_top(left, 112, 6), studio, figure(id, profile, "blue"))
    head = ui.cut_top(body, 26, 6)
    price = [
        Run(f"suggested {suggested_points(profile)}   ", colour=theme.WARNING if is_mispriced(profile) else None),
        Run(str(profile.points), style=theme.STAT, colour=theme.GOLD),
    ]
    head.width -= ui.text(price, head, theme.DETAIL, align="right").width + ui.px(8)
    about = "   " + ", ".join((profile.role, *profile.traits)).capitalize()
    ui.text([Run(profile_name(id, profile), style=theme.LABEL), Run(about)], head, theme.DETAIL)
    _draw_stats(ui, ui.cut_top(body, 46, 6), profile)
    weapons = (profile.melee, profile.second_melee), (profile.shooting, profile.second_shooting)
    lines = [[run for weapon in pair if weapon for run in _weapon(weapon)] for pair in weapons]
    notes = ". ".join(filter(None, (", ".join(ability.name for ability in profile.abilities), profile.notes)))
    for line, row in zip(filter(None, [*lines, [Run(notes)] * bool(notes)]), ui.rows(body, _LINES, 0), strict=False):
        if ui.text(line, row, theme.DETAIL).width > row.width - ui.px(20):
            ui.area(row, "In full", tip="".join(run.text for run in line))
    return left


def _draw_stats(ui: Ui, rect: Rect, profile: Profile) -> None:
    nerve = "resolve" if profile.role in ("troop", "company") else "discipline"
    keys, off = ("move", "initiative", "defence", "resilience", "wounds", nerve), keys_off_scale(profile)
    for key, cell in zip(keys, ui.columns(rect, len(keys), 4), strict=True):
        ui.box(cell, theme.WELL)
        number, caption = ui.rows(ui.inset(cell, 1, 3), (5, 4), 0)
        value = exact_inches(profile.move) if key == "move" else str(getattr(profile, key))
        ui.text(value, number, theme.LABEL, theme.WARNING if key in off else None, "centre")
        ui.text(key.title(), caption, theme.Style(11, colour=theme.MUTED), align="centre")


def _weapon(weapon: Melee | Shooting) -> list[Run]:
    if isinstance(weapon, Shooting):
        verb, words = "Shoots", f"{exact_inches(weapon.range)}, {gun_dice(weapon)}, {weapon_harm(weapon)}"
    elif weapon.dice:
        verb, words = "Fights", f"{counted(weapon.dice, 'die', 'dice')}, {weapon_harm(weapon)}"
    else:
        verb, words = "Cannot fight", ""
    return [Run(f"{weapon.name or verb} ", colour=theme.INK), Run(f"{words}    ")]
