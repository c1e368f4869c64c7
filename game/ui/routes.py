"""Which screen each method of `Navigation` opens. Each is imported when first used, so that the title opens at once."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from game.ui.app import App

if TYPE_CHECKING:
    from game.content.saves.autosave import Autosaver
    from game.rules.battle import Battle
    from game.rules.record import Record
    from game.rules.scenario import Scenario
    from game.rules.table import Side


def open_app(size: tuple[int, int] | None = None, workers: bool = True) -> App:
    """Without `workers` no other process is started: the art stays flat, and the computer thinks in this one."""
    return App(_Routes, size, workers)


class _Routes:
    def __init__(self, app: App) -> None:
        self._app = app

    def start_battle(self, scenario: "Scenario", players: "dict[Side, str]", keep: bool = True) -> None:
        from game.ui.battle.new_record import new_record
        from game.ui.battle.screen import BattleScreen
        from game.ui.screens.briefing import first_briefing

        record = new_record(scenario, players)
        self._app.push(BattleScreen(record, keep=keep))
        if briefing := first_briefing(record):
            self._app.push(briefing)

    def leave_battle(self) -> None:
        from game.ui.screens.title import Title

        if len(self._app.screens) > 1:
            self._app.pop()
        else:
            self._app.replace(Title())

    def choose_scenario(self) -> None:
        from game.ui.screens.scenario_picker import ScenarioPicker

        self._app.push(ScenarioPicker())

    def open_rulebook(self, rule: str | None = None) -> None:
        from game.ui import rulebook

        rulebook.open_rulebook(self._app, rule)

    def start_guided_battle(self) -> None:
        from game.ui import rulebook

        rulebook.start_guided_battle(self._app)

    def open_challenges(self) -> None:
        from game.ui.challenges.challenge_list import ChallengeList

        self._app.push(ChallengeList())

    def open_campaigns(self) -> None:
        from game.ui.campaign.picker import CampaignPicker

        self._app.push(CampaignPicker())

    def open_replay(self, record: "Record") -> None:
        from game.ui import replay

        replay.open_replay(self._app, record)

    def open_saves(self) -> None:
        from game.ui.screens import saves

        self._app.push(saves.SavedBattles())

    def continue_battle(self, path: Path) -> None:
        from game.content.campaigns.saving import campaign_fought_in
        from game.ui.campaign.screen import CampaignMap
        from game.ui.screens import saves

        if campaign := campaign_fought_in(path):
            self._app.push(CampaignMap(campaign, straight_to_battle=True))
        else:
            saves.continue_battle(self._app, path)

    def ask_to_save(self, saver: "Autosaver") -> None:
        from game.ui.screens import saves

        saves.ask_to_save(self._app, saver)

    def export_report(self, record: "Record") -> None:
        from game.ui.report import export

        export.export_report(self._app, record)

    def open_skirmish(self) -> None:
        from game.ui import skirmish

        skirmish.open_skirmish(self._app)

    def quick_battle(self) -> None:
        from game.ui import skirmish

        skirmish.quick_battle(self._app)

    def open_editor(self, path: Path | None = None) -> None:
        from game.ui import editor

        editor.open_editor(self._app, path)

    def save_position(self, battle: "Battle") -> None:
        from game.ui import editor

        editor.save_position(self._app, battle)

    def open_factions(self) -> None:
        from game.ui.factions.faction_list import FactionList

        self._app.push(FactionList())

    def import_sheet(self, path: Path, done: Callable[[Path], object] | None = None) -> None:
        from game.ui.factions.sheet_import import import_sheet

        import_sheet(self._app, path, done)

    def open_help(self) -> None:
        from game.ui.battle.help import Help

        self._app.push(Help())

    def open_shared(self, path: Path) -> bool:
        from game.content.sharing.opening import is_shared
        from game.ui.screens.receiving import receive

        if shared := is_shared(path):
            receive(self._app, path)
        return shared

    def open_dropped(self, path: Path) -> None:
        from game.content.file_types import kind_of
        from game.content.files import BadFile
        from game.ui import skirmish
        from game.ui.campaign.picker import open_campaign_file

        with suppress(BadFile):
            if (kind := kind_of(path)) == "campaign":
                open_campaign_file(self._app, path)
                return
            if kind in ("sheet", "faction", "army"):
                skirmish.bring_file(self._app, path)
                return
        self.open_editor(path)
