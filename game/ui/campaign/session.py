"""The campaign that is open, which its screens share. Every change is saved as it is made."""

from contextlib import suppress

from game.content.campaigns import saving
from game.content.campaigns.progress import Progress
from game.content.campaigns.saving import Saved
from game.content.files import BadFile
from game.content.player_record import note_win
from game.rules.record import Record
from game.ui.app import App


class Session:
    def __init__(self, app: App, saved: Saved) -> None:
        self._app, self.saved = app, saved

    @property
    def progress(self) -> Progress:
        return self.saved.progress

    def change(self, progress: Progress) -> None:
        """If it cannot be saved, play goes on, and the next change saves both."""
        if progress is not self.progress:
            self.saved = Saved(self.saved.path, progress)
            try:
                saving.keep(*self.saved)
            except BadFile as fault:
                self._app.toast(f"The campaign is not being saved, but play goes on. {fault}", warning=True)

    def catch_up(self, record: Record | None) -> None:
        """With the record of the battle under way. A campaign counts as won only if the player fought every battle."""
        progress = saving.caught_up(self.progress, record)
        if progress.winner == "blue" and not progress.is_hotseat and not any(one.delegated for one in progress.fought):
            with suppress(BadFile):
                note_win("campaign", progress.campaign.id, progress.level)
        self.change(progress)
