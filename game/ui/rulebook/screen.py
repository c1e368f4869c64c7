"""The rulebook: contents on the left, the lesson in the middle, the rule's text on the right."""

import pygame
from pygame import Event, Rect

from game.content.rulebook.lessons import lesson_for
from game.content.rulebook.text import rule_texts
from game.rules.rule_ids import Rule
from game.ui.kit import Ui, theme
from game.ui.rulebook import pages
from game.ui.rulebook.captions import FOOTNOTE, caption_height, draw_caption
from game.ui.rulebook.lesson_player import LessonPlayer
from game.ui.rulebook.sandbox import Sandbox
from game.ui.screen import Screen

_BAR = 48


class Rulebook(Screen):
    def __init__(self, rule: Rule | None = None) -> None:
        self.rule = rule or next(iter(rule_texts()))
        self.query = ""
        self._rows = pages.contents("")
        # The rules that links were followed from.
        self._trail: list[Rule] = []
        # The rule that the contents last showed: they scroll only when a link has led elsewhere.
        self._listed: Rule | None = None
        self._table = Rect()
        self.player: LessonPlayer

    @property
    def animating(self) -> bool:
        return not (self.player.settled or self.player.paused)

    def opened(self) -> None:
        self.open(self.rule)

    def open(self, rule: Rule) -> None:
        app, self.rule = self.app, rule
        self.player = LessonPlayer(app.studio, lesson_for(rule), app.settings.duration, app.play_sound)

    def update(self, dt: float) -> None:
        player = self.player
        before = player.number, player.playing
        player.update(dt)
        if before != (player.number, player.playing):
            self.app.redraw()

    def handle(self, event: Event) -> None:
        # The keys are the lesson's, but the mouse may look about the table.
        starts = event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL)
        if event.type != pygame.KEYDOWN and (not starts or self._table.collidepoint(self.app.mouse)):
            self.player.view.handle(event, self.app.mouse)

    def draw(self, ui: Ui) -> None:
        room = ui.rect
        self._draw_bar(ui, ui.cut_top(room, _BAR))
        room = ui.inset(room, 10)
        self._draw_contents(ui, ui.cut_left(room, 270, 10))
        text = ui.cut_right(room, max(370, room.width / ui.scale * 0.27), 10)
        ui.cached(
            text,
            "Rule",
            self.rule,
            lambda rect: self._follow(pages.draw_rule(ui, ui.panel(rect, padding=16), self.rule)),
        )
        self._draw_controls(ui, ui.cut_bottom(room, 38, 8))
        strip = ui.cut_bottom(room, caption_height(ui, room.width, self.player), 8)
        self._table = room
        self.player.draw(ui, room)
        for runs, place in draw_caption(ui, strip, self.player):
            if cited := ui.prose(runs, place, FOOTNOTE):
                self._follow(Rule(cited))

    def _follow(self, rule: Rule | None) -> None:
        if rule and rule != self.rule:
            self._trail.append(self.rule)
            self.open(rule)

    def _draw_bar(self, ui: Ui, rect: Rect) -> None:
        bar = ui.inset(ui.panel(rect, theme.BAR, 7), 5, 0)
        ui.text("The rulebook", ui.cut_left(bar, 280), theme.TITLE)
        pages.draw_legend(ui, bar)
        if ui.button(ui.cut_right(bar, 130, 8), "Close", icon="close", key="Esc") | ui.shortcut("F1"):
            self.app.pop()
        if self._trail:
            label = f"Back to {rule_texts()[self._trail[-1]].title}"
            if ui.button(ui.cut_right(bar, ui.button_width(label, "left")), label, icon="left"):
                self.open(self._trail.pop())

    def _draw_contents(self, ui: Ui, rect: Rect) -> None:
        query = ui.field(ui.cut_top(rect, 34, 8), "Search the rules", self.query, icon="search")
        if query != self.query:
            self.query, self._rows = query, pages.contents(query)
            ui.scroll_to("Contents")
        rules = [row for row in self._rows if isinstance(row, Rule)]
        chosen = pages.draw_contents(ui, rect, self._rows, self.rule, centred=self.rule != self._listed)
        by = ui.shortcut("Down", "Next rule") - ui.shortcut("Up", "Previous rule")
        if by:
            chosen = rules[(rules.index(self.rule) + by) % len(rules) if self.rule in rules else 0]
        if ui.shortcut("Enter", "Best match") and self.query:
            chosen = rules[0]
        if chosen:
            self._trail.clear()
            self.open(chosen)
        self._listed = self.rule

    def _draw_controls(self, ui: Ui, row: Rect) -> None:
        player = self.player
        first, last = (
            "This is the first step." * (not player.number),
            "This is the last step." * player.is_last,
        )
        if ui.button(ui.cut_left(row, 44, 6), "Step back", icon="step-back", key="Left", disabled=first):
            player.step(-1)
        label = "Pause" if player.playing else "Replay" if player.is_last and player.settled else "Play"
        if ui.button(ui.cut_left(row, 158, 6), label, icon="pause" if player.playing else "play", key="Space"):
            player.play_or_pause()
        if ui.button(ui.cut_left(row, 44, 14), "Step forward", icon="step-forward", key="Right", disabled=last):
            player.step(1)
        tip = "Take over both sides from the start of this step: move or change any unit, and choose the dice."
        if ui.button(ui.cut_right(row, 136, 14), "Try it", icon="dice", key="T", primary=True, tip=tip):
            self._try_it()
        for number, place in enumerate(ui.columns(row, len(player.moments), 4)):
            if ui.area(place, f"Step {number + 1}", tip=player.moments[number].caption):
                player.step(number - player.number)
            colour = theme.GOLD if number == player.number else theme.BRASS if number < player.number else theme.LINE
            ui.box(ui.inset(place, 0, 12 if ui.hovering(place) else 15), theme.Finish(colour, radius=4))

    def _try_it(self) -> None:
        self.player.playing = False
        self.app.push(Sandbox(self.player.moment))
