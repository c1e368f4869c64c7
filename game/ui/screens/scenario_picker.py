"""Picks a scenario, and who plays each side."""

from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect

from game.content.files import BadFile
from game.content.library import own_scenarios
from game.content.player_record import wins
from game.content.scenarios import bundled_scenarios, load_scenario, read_scenario_file
from game.content.schema import ScenarioFile
from game.rules import losses
from game.rules.battle import Battle, begin
from game.rules.missions import briefing
from game.rules.missions.goals import Mission
from game.rules.options import Options
from game.rules.record import HUMAN
from game.rules.table import Side
from game.rules.wording import counted
from game.ui.cards.page import page
from game.ui.cards.players import draw_player_choice
from game.ui.cards.wins import best_beaten, next_to_try
from game.ui.kit import Ui, theme
from game.ui.rule_choice import draw_rule_choice
from game.ui.screen import Screen
from game.ui.share_dialog import SHARE_TIP, share_file
from game.ui.table.view import TableView


class _Entry(NamedTuple):
    path: Path
    name: str
    note: str
    readable: bool = True


def _entries() -> list[_Entry]:
    bundled = {path: read_scenario_file(path) for path in bundled_scenarios().values()}
    smallest_first = sorted(bundled.items(), key=lambda each: (len(each[1].units), each[1].name))
    entries = [_Entry(path, file.name, _note(file, counted(len(file.units), "unit"))) for path, file in smallest_first]
    return entries + [
        _Entry(each.path, each.name, _note(each.content, "your own"))
        if each.content
        else _Entry(each.path, each.name, "Cannot be read", readable=False)
        for each in own_scenarios()
        if not each.content or each.content.units
    ]


def _note(file: ScenarioFile, more: str) -> str:
    return f"{briefing.KINDS[Mission(file.goals).kind]}, {more}"


class ScenarioPicker(Screen):
    def __init__(self) -> None:
        self.players: dict[Side, str] = {"blue": HUMAN, "red": "regular"}
        self.entries, self._wins = _entries(), wins("scenario")
        # The rules that the player chose for a scenario, in place of its own.
        self._options: dict[Path, Options] = {}
        self._battle: Battle | None = None

    def opened(self) -> None:
        self._pick(0)
        # So that the computer's first turn does not wait for its process.
        self.app.ai_worker.warm_up()

    def resumed(self) -> None:
        self.choose(self.entries[self.picked].path)

    def choose(self, path: Path) -> None:
        self.entries, self._wins = _entries(), wins("scenario")
        self._pick(next((number for number, entry in enumerate(self.entries) if entry.path == path), 0))

    def draw(self, ui: Ui) -> None:
        bar, body, foot = page(ui, "Choose a battle")
        self._draw_record(ui, bar)
        listed, left = list(enumerate(self.entries)), ui.cut_left(body, 320, 16)
        for (number, entry), row in ui.listing(left, "Scenarios", listed, 48, gap=4, reveal=self.picked):
            if ui.card(row, entry.name, selected=number == self.picked):
                self._pick(number)
            top, bottom = ui.rows(ui.inset(row, 12, 3), 2, 0)
            if level := best_beaten(self._wins.get(entry.name, ())):
                top.width -= ui.pill(level.upper(), top.midright, theme.GOOD, align="right").width
            ui.text(entry.name, top, theme.Style(17, "bold"))
            ui.text(entry.note, bottom, theme.DETAIL)
        if step := ui.shortcut("Down") - ui.shortcut("Up"):
            self._pick((self.picked + step) % len(self.entries))
        if self._battle:
            self._draw_particulars(ui, ui.cut_right(body, 400, 20), self._battle)
            row = ui.centred(ui.cut_bottom(body, 36, 10), 460, 36)
            ui.text("Rules", ui.cut_left(row, 70), theme.HEADING)
            draw_rule_choice(ui, row, self.app, self._battle.scenario.options, self._set_options)
            self._view.draw(ui, body, self._battle, markers=False)
        else:
            ui.paragraph(self._error, ui.panel(ui.centred(body, 640, 200), padding=20), theme.PROSE, theme.WARNING)
        if ui.button(ui.cut_left(foot, 150), "Back", icon="left", key="Esc"):
            self.app.pop()
        why_not = None if self._battle else self._error
        if ui.button(ui.cut_left(ui.inset(foot, 8, 0), 150), "Share", icon="share", tip=SHARE_TIP, disabled=why_not):
            share_file(self.app, self.entries[self.picked].path)
        if (
            ui.button(ui.cut_right(foot, 240), "To battle", icon="fight", key="Enter", primary=True, disabled=why_not)
            and self._battle
        ):
            self.app.go.start_battle(self._battle.scenario, dict(self.players))

    def _draw_record(self, ui: Ui, bar: Rect) -> None:
        names = [entry.name for entry in self.entries if entry.readable]
        if suggested := next_to_try(names, self._wins):
            name, level = suggested
            label = f"Try next: {name}, against the {level}"
            if ui.button(
                ui.cut_right(bar, min(600, ui.button_width(label, "hint", "N")), 16), label, icon="hint", key="N"
            ):
                self.players = {"blue": HUMAN, "red": level}
                self._pick([entry.name for entry in self.entries].index(name))
        if won := sum(name in self._wins for name in names):
            words = f"{won} of {len(names)} won. Each shows the best level that you have beaten."
            ui.text(words, bar, colour=theme.MUTED, align="right")

    def _draw_particulars(self, ui: Ui, rect: Rect, battle: Battle) -> None:
        scenario, body = battle.scenario, ui.panel(rect, padding=18)
        ui.text(scenario.name, ui.cut_top(body, 32, 6), theme.TITLE)
        for side in ("red", "blue"):
            place, units = (
                ui.cut_bottom(body, 170, 8),
                [unit for unit in (*scenario.units, *scenario.reserves) if unit.side == side],
            )
            ui.heading(
                f"{side.title()} army",
                ui.cut_top(place, 26, 2),
                f"{counted(len(units), 'unit')}, {losses.points_at_start(battle, side)} points",
            )
            with ui.clipped(names := ui.cut_top(place, 58, 4)):
                ui.paragraph(", ".join(unit.name for unit in units[:20]), names, theme.DETAIL)
            self.players[side] = draw_player_choice(ui, place, side, self.players[side])
        terms = f"{briefing.KINDS[scenario.mission.kind]}, in {counted(scenario.rounds, 'round')}."
        text = f"{terms} {scenario.description or scenario.decor.story}".strip()
        with ui.scroll(body, "Briefing", ui.paragraph_height(text, body.width - ui.px(14), theme.PROSE)) as sheet:
            ui.paragraph(text, sheet, theme.PROSE)

    def _set_options(self, options: Options) -> None:
        self._options[self.entries[self.picked].path] = options
        if self._battle:
            self._battle = begin(replace(self._battle.scenario, options=options), 0)

    def _pick(self, number: int) -> None:
        self.picked, self._error = number, ""
        self._battle = None
        try:
            scenario = load_scenario(path := self.entries[number].path)
            self._battle = begin(replace(scenario, options=self._options.get(path, scenario.options)), 0)
            self._view = TableView(self.app.studio, self._battle.scenario)
        except BadFile as error:
            self._error = str(error)
