"""A campaign's battle, which is settled the moment that it ends, and leads back to the map."""

from game.content.campaigns.saving import SavedBattle
from game.ui.battle.result import Result, ResultButton
from game.ui.battle.screen import BattleScreen
from game.ui.battle.tools.tool import Action
from game.ui.campaign.session import Session


class CampaignBattle(BattleScreen):
    def __init__(self, session: Session, battle: SavedBattle) -> None:
        super().__init__(battle.record, battle.path)
        self._session = session
        # The record has the campaign, and not each of its battles.
        self._is_the_players_own = False

    def finished(self) -> None:
        self._session.catch_up(self.record)
        super().finished()

    def _history_actions(self) -> list[Action]:
        """A battle that has been paid for cannot be taken back."""
        return [] if self.battle.winner else super()._history_actions()

    def result(self) -> Result:
        return CampaignResult(self.record)


class CampaignResult(Result):
    def ways_on(self) -> list[ResultButton]:
        return [("Call the roll", "flag", "L", self.leave)]
