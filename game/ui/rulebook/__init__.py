"""The playable rulebook, and the guided battles."""

from game.content.rulebook.search import find_rule
from game.ui.app import App
from game.ui.rulebook.guide import choose_guided_battle
from game.ui.rulebook.screen import Rulebook


def open_rulebook(app: App, rule: str | None = None) -> None:
    """Opens the book over whatever is showing, at a rule's id if one is given. Closing it returns there, untouched."""
    app.push(Rulebook(find_rule(rule) if rule else None))


def start_guided_battle(app: App) -> None:
    """Over whatever is showing. It is not saved."""
    choose_guided_battle(app)
