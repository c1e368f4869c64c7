"""The part of the profile form that edits abilities."""

from typing import TypeVar, get_args

from msgspec.structs import replace
from pygame import Rect

from game.content.factions import title
from game.rules.abilities import why_useless
from game.rules.profiles import MAX_ABILITIES, Ability, Condition, Foe
from game.ui.fields import Numbers, captioned
from game.ui.kit import Ui, theme

Word = TypeVar("Word", bound=str)
_BONUSES = ("melee_dice", "shooting_dice", "damage", "defence", "move", "nerve")
_MOST_BONUS = 20
_NEW = Ability(name="New ability", melee_dice=1, when="charging")


class AbilityForm:
    def __init__(self, numbers: Numbers) -> None:
        self._numbers, self._index = numbers, 0
        # An ability always has a name, though its field may be empty for a moment.
        self._nameless = False

    def draw(self, ui: Ui, body: Rect, abilities: tuple[Ability, ...]) -> tuple[Ability, ...]:
        side, edited = ui.cut_left(body, 200, 18), list(abilities)
        index = self._index = min(self._index, max(0, len(abilities) - 1))
        if abilities:
            edited[index] = self._draw_ability(ui, body, abilities[index])
        else:
            ui.text("An ability adds to its whole unit when its condition holds.", ui.cut_top(body, 34), theme.ASIDE)
        for number, ability in enumerate(abilities):
            row = ui.cut_top(side, 32, 4)
            if ui.button(ui.cut_right(row, 32, 4), "Remove ability", icon="trash"):
                del edited[number]
            if ui.card(row, f"Ability {number + 1}", selected=number == index):
                self._index, self._nameless = number, False
            ui.text(ability.name, ui.inset(row, 8, 0), theme.STRONG)
        full = f"A profile has at most {MAX_ABILITIES}." if len(abilities) >= MAX_ABILITIES else None
        if ui.button(ui.cut_top(side, 32), "Add an ability", icon="plus", disabled=full):
            self._index, self._nameless = len(edited), False
            edited.append(_NEW)
        return tuple(edited)

    def _draw_ability(self, ui: Ui, body: Rect, ability: Ability) -> Ability:
        place = captioned(ui, ui.cut_top(body, 52, 8), "Name")
        name = ui.field(place, "Ability's name", "" if self._nameless else ability.name)
        self._nameless = not name
        ability = replace(ability, name=name or ability.name)
        for key, cell in zip(_BONUSES, ui.columns(ui.cut_top(body, 52, 12), len(_BONUSES), 10), strict=True):
            place, now = captioned(ui, cell, title(key)), getattr(ability, key)
            bonus = self._numbers.whole(ui, place, f"{title(key)} bonus", now, -_MOST_BONUS, _MOST_BONUS)
            ability = replace(ability, **{key: bonus})
        when: Condition = _one_of(ui, body, "When", get_args(Condition), ability.when)
        against: Foe = _one_of(ui, body, "Against", get_args(Foe), ability.against)
        aura, cover, once = ui.columns(ui.cut_top(body, 52), 3, 16)
        ui.text((why_useless(ability) or "").capitalize(), ui.cut_top(body, 34), theme.BODY, theme.WARNING)
        return replace(
            ability,
            when=when,
            against=against,
            aura=self._numbers.edit(
                ui, captioned(ui, aura, "Friends share it within, inches"), "Aura", ability.aura, 0, 400
            ),
            ignores_cover=ui.toggle(ui.cut_bottom(cover, 32), "Ignores cover", ability.ignores_cover),
            once=ui.toggle(ui.cut_bottom(once, 32), "Once a battle", ability.once),
        )


def _one_of(ui: Ui, body: Rect, caption: str, words: tuple[Word, ...], chosen: Word) -> Word:
    ui.text(caption, ui.cut_top(body, 20), theme.DETAIL)
    cells = [cell for _ in words[::5] for cell in ui.columns(ui.cut_top(body, 32, 4), 5, 4)]
    ui.cut_top(body, 8)
    clicked = [
        word for word, cell in zip(words, cells, strict=False) if ui.button(cell, title(word), selected=word == chosen)
    ]
    return clicked[0] if clicked else chosen
