"""The choice of what to work on."""

import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect

from game.content.drafts import Draft
from game.content.library import all_tables
from game.content.scenarios import bundled_scenarios
from game.content.schema import ScenarioFile
from game.content.skirmish.landscapes import generate_table
from game.rules.options import RULE_SETS
from game.rules.wording import counted
from game.ui.editor.document import Document
from game.ui.editor.open_file import Take, bring
from game.ui.file_browser import Browser
from game.ui.kit import Ui, theme
from game.ui.skirmish.choices import draw_sketch, table_summary
from game.ui.skirmish.picker import Choice, Picker

_SEEDS = 100_000


def empty_table() -> Document:
    return Document(Draft(ScenarioFile(name="New table", size=(48.0, 36.0), options=RULE_SETS["standard"])))


def _icon(name: str) -> Callable[[Ui, Rect], object]:
    return lambda ui, tile: ui.icon(name, tile.center, theme.GOLD, 34)


class Starting(Picker):
    def __init__(self, take: Take) -> None:
        self.take = take
        super().__init__("Start from", self._choices, "You can also drop a map, a picture or a scenario on the window.")

    def _bring(self, path: Path) -> None:
        bring(self.app, path, self.take)

    def _choices(self) -> list[Choice]:
        choices = [
            Choice("An empty table", '48" x 36" of grass.', lambda: self.take(empty_table()), _icon("plus")),
            Choice(
                "A generated table",
                "Terrain, zones and objectives that are fair to both sides.",
                lambda: self.take(Document(Draft(generate_table(secrets.randbelow(_SEEDS))))),
                _icon("dice"),
            ),
            Choice(
                "A battlemap or a picture",
                "A Universal VTT map brings its walls. On a picture, you paint the terrain.",
                lambda: self.app.push(Browser(self._bring)),
                _icon("folder"),
            ),
        ]
        bundled = bundled_scenarios().values()
        for listed in sorted(all_tables(), key=lambda listed: listed.path in bundled):
            choose, file = partial(self._bring, listed.path), listed.content
            if file is None:
                choices.append(Choice(listed.name, "", choose, error=listed.error))
                continue
            detail = f"{table_summary(file)}, {counted(len(file.units), 'unit')}"
            own = "" if listed.path in bundled else f"Your own, {listed.path.name}: "
            choices.append(Choice(listed.name, own + detail, choose, partial(draw_sketch, file)))
        return choices
