"""Picks a challenge, and shows which are solved."""

from pygame import Rect

from game.content.challenges import Challenge, Grade, all_challenges
from game.content.player_record import wins
from game.content.rulebook.text import chapter_of, rule_text
from game.rules.wording import counted
from game.ui.cards.page import page
from game.ui.challenges.attempt import Attempt
from game.ui.kit import Ui, theme
from game.ui.screen import Screen
from game.ui.table.view import TableView

_GRADE_COLOURS: dict[Grade, str] = {"easy": theme.GOOD, "tricky": theme.GOLD, "hard": theme.WARNING}


class ChallengeList(Screen):
    def __init__(self) -> None:
        self.challenges = list(all_challenges().values())
        self.solved: set[str] = set()

    def opened(self) -> None:
        self._pick(0)
        self.resumed()

    def resumed(self) -> None:
        """After a success it moves on to the easiest that is left."""
        before, self.solved = self.solved, wins("challenge").keys() & all_challenges().keys()
        if self.solved != before:
            left = (number for number, each in enumerate(self.challenges) if each.id not in self.solved)
            self._pick(next(left, self.picked))

    def draw(self, ui: Ui) -> None:
        top, body, foot = page(ui, "Challenges")
        ui.text(f"{len(self.solved)} of {len(self.challenges)} solved", top, theme.LABEL, theme.MUTED, "right")
        listed = list(enumerate(self.challenges))
        for (number, each), row in ui.listing(ui.cut_left(body, 340, 20), "Challenges", listed, 50, reveal=self.picked):
            if ui.card(row, each.name, selected=number == self.picked):
                self._pick(number)
            self._draw_row(ui, ui.inset(row, 10, 5), number, each)
        if step := ui.shortcut("Down") - ui.shortcut("Up"):
            self._pick((self.picked + step) % len(self.challenges))
        challenge = self.challenges[self.picked]
        self._draw_task(ui, ui.panel(ui.cut_bottom(body, 140, 14), padding=16), challenge)
        self._view.draw(ui, body, self._battle)
        if ui.button(ui.cut_left(foot, 150), "Back", icon="left", key="Esc"):
            self.app.pop()
        if ui.button(ui.cut_right(foot, 240), "Try it", icon="fight", key="Enter", primary=True):
            self.app.push(Attempt(challenge))

    def _draw_row(self, ui: Ui, row: Rect, number: int, challenge: Challenge) -> None:
        mark = ui.cut_left(row, 28, 8)
        if challenge.id in self.solved:
            ui.icon("check", mark.center, theme.GOOD, 22)
        else:
            ui.text(str(number + 1), mark, theme.LABEL, theme.MUTED, "centre")
        grade = ui.cut_right(row, 64)
        ui.pill(challenge.grade.upper(), grade.midright, _GRADE_COLOURS[challenge.grade], align="right")
        name, detail = ui.rows(row, 2, 0)
        ui.text(challenge.name, name, theme.LABEL)
        ui.text(f"{chapter_of(challenge.rules[0]).title}, {counted(challenge.rounds, 'round')}", detail, theme.SMALL)

    def _draw_task(self, ui: Ui, body: Rect, challenge: Challenge) -> None:
        ui.text(challenge.name, ui.cut_top(body, 30, 4), theme.TITLE)
        links = ui.cut_bottom(body, 20)
        ui.paragraph(challenge.description, body, theme.PROSE)
        ui.text("Lessons:", ui.cut_left(links, 64), theme.DETAIL)
        for rule in challenge.rules:
            title = rule_text(rule).title
            if ui.link(title, ui.cut_left(links, ui.text_width(title, theme.DETAIL) / ui.scale + 20), theme.DETAIL):
                self.app.go.open_rulebook(rule)

    def _pick(self, number: int) -> None:
        self.picked, self._battle = number, self.challenges[number].begin(0)
        self._view = TableView(self.app.studio, self._battle.scenario)
