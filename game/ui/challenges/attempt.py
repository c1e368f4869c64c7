"""One try at a challenge."""

import secrets
from functools import partial

from pygame import Rect

from game.content.challenges import Challenge, all_challenges
from game.content.rulebook.scripts import PUPIL
from game.content.rulebook.text import rule_text
from game.ui.battle.tools.tool import Action
from game.ui.dialog import Answer, Dialog
from game.ui.kit import Ui
from game.ui.rulebook.scripted_battle import ScriptedBattle


class Attempt(ScriptedBattle):
    """If it is `shown`, the answer plays itself, and counts for nothing."""

    def __init__(self, challenge: Challenge, hinted: bool = False, shown: bool = False) -> None:
        follow = partial(challenge.order_in, plans=challenge.answer) if shown else None
        # The answer is always shown with the same dice, which are tested to let it win.
        super().__init__(challenge, 0 if shown else secrets.randbits(48), follow)
        self.challenge, self.hinted, self.shown = challenge, hinted or shown, shown

    @property
    def _solved(self) -> bool:
        return self.battle.winner == PUPIL and not self.shown

    def hint_action(self) -> Action:
        toggle = partial(setattr, self, "hinted", not self.hinted)
        return Action("Hint", "hint", "H", toggle, "The idea that solves it.", selected=self.hinted)

    def finished(self) -> None:
        if self._solved:
            self.app.play_sound("victory")
            self.note_win("challenge")
        self.offer_next()

    def offer_next(self) -> None:
        challenge, table = self.challenge, Answer("See the table", key="Esc")
        leave = Answer("All challenges", self.app.go.leave_battle, "L")
        if self._solved:
            text, listed = rule_text(challenge.rules[0]), list(all_challenges().values())
            answers = [table, leave]
            for following in listed[listed.index(challenge) + 1 :][:1]:
                answers.append(Answer("Next", partial(self.app.replace, Attempt(following)), "Enter", primary=True))
            self.app.push(Dialog("Solved", f"{text.title}. {text.gist}", *answers))
            return
        retry = Answer("Try again", self._retry, "Enter", primary=True)
        if self.shown:
            self.app.push(Dialog("The answer", challenge.hint, table, leave, retry))
            return
        if self.hinted:
            help = Answer("Show me", partial(self.app.replace, Attempt(challenge, shown=True)), "S")
        else:
            help = Answer("Hint", partial(self.app.replace, Attempt(challenge, hinted=True)), "H")
        self.app.push(Dialog("Not this time", challenge.description, table, leave, help, retry))

    def draw_left(self, ui: Ui, rect: Rect) -> None:
        challenge = self.challenge
        words = [challenge.description, *[f"Hint: {challenge.hint}"] * self.hinted]
        retry, lesson = ui.columns(self.draw_left_with_card(ui, rect, challenge.name, words, 32), (3, 2), 5)
        if ui.button(retry, "Retry", key="Ctrl+R", tip="Start again, with other dice."):
            self._retry()
        if ui.button(lesson, "Lesson", tip="Watch the rule that it turns on."):
            self.open_rule(challenge.rules[0])

    def _retry(self) -> None:
        self.app.replace(Attempt(self.challenge, self.hinted))
