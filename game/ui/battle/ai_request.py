"""A request for the computer's decision. All screens share one worker, which answers one request at a time."""

from game.ai.players import Decision
from game.rules.battle import Battle
from game.ui.app import App


class AiRequest:
    """If another request has replaced it meanwhile, it is sent again."""

    def __init__(self, app: App, level: str, battle: Battle) -> None:
        self._app, self._level, self.battle = app, level, battle
        self._decision: Decision | None = None
        self._ask()

    def answer(self) -> Decision | None:
        if self._decision is None:
            if self._app.ai_request is not self:
                self._ask()
            self._decision = self._app.ai_worker.poll()
        return self._decision

    def _ask(self) -> None:
        self._app.ai_request = self
        self._app.ai_worker.ask(self._level, self.battle)
