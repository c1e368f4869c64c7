"""The overlay in which a squad is given specialists."""

from collections.abc import Callable, Mapping

from pygame import Rect

from game.content.factions import profile_name
from game.content.schema import MAX_SPECIALISTS
from game.rules.profiles import Profile
from game.rules.table import Side
from game.rules.wording import counted
from game.ui.cards.portraits import draw_portrait, figure
from game.ui.kit import Run, Ui, theme
from game.ui.screen import Screen
from game.ui.skirmish.parts import weapons

_ROW = 68


def why_no_specialists(offered: Mapping[str, Profile]) -> str | None:
    return None if offered else "A specialist is a goon of another profile, and there is none."


class Specialists(Screen):
    """`size` is the whole squad's. `keep` gets the specialists' profiles once the player is done."""

    overlay = True

    def __init__(
        self,
        offered: Mapping[str, Profile],
        chosen: tuple[str, ...],
        side: Side,
        size: int,
        keep: Callable[[tuple[str, ...]], object],
    ) -> None:
        self.offered, self.side, self._keep = offered, side, keep
        self.chosen = [id for id in chosen if id in offered]
        self._before, self._most, self._cursor = chosen, min(MAX_SPECIALISTS, size - 1), 0

    def draw(self, ui: Ui) -> None:
        height = min(ui.rect.height / ui.scale - 90, 160 + (_ROW + 5) * len(self.offered))
        body = ui.dialog("Specialists", 920, height)
        foot = ui.cut_bottom(body, 36, 14)
        self._cursor = ui.cursor(self._cursor, len(self.offered))
        for (number, id), row in ui.listing(
            body, "Specialists", list(enumerate(self.offered)), _ROW, reveal=self._cursor
        ):
            self._draw_profile(ui, row, id, number == self._cursor)
        if ui.button(ui.cut_right(foot, 150, 8), "Done", icon="check", key="Enter", primary=True):
            self.app.pop()
            if tuple(self.chosen) != self._before:
                self._keep(tuple(self.chosen))
        elif ui.button(ui.cut_right(foot, 130, 16), "Cancel", key="Esc"):
            self.app.pop()
        ui.text(f"{len(self.chosen)} of {self._most}. Each takes the place of one of the goons.", foot, theme.ASIDE)

    def _draw_profile(self, ui: Ui, row: Rect, id: str, at_cursor: bool) -> None:
        profile, has = self.offered[id], self.chosen.count(id)
        ui.box(row, theme.CARD_SELECTED if has else theme.CARD)
        if at_cursor:
            ui.box(row, theme.CURSOR)
        inner, name = ui.inset(row, 6), profile_name(id, profile)
        draw_portrait(ui, ui.cut_left(inner, 56, 12), self.app.studio, figure(id, profile, self.side))
        box, most = ui.centred(ui.cut_right(inner, 130, 8), 116, 34), has + self._most - len(self.chosen)
        wanted = ui.stepper(box, name, has, 0, most, 1, keys=("Left" * at_cursor, "Right" * at_cursor))
        if wanted > has:
            self.chosen.append(id)
        elif wanted < has:
            self.chosen.remove(id)
        top, bottom = ui.rows(ui.inset(inner, 0, 5), 2, 0)
        about = ". ".join([counted(profile.points, "point"), *(ability.name for ability in profile.abilities)])
        ui.text([Run(name, style=theme.LABEL, colour=theme.INK), Run(f"   {about}")], top, theme.DETAIL)
        ui.text(weapons(profile), bottom, theme.DETAIL)
