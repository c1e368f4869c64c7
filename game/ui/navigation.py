"""The places that any screen can send the player to, as `app.go`.

Screens lead to each other in circles (battle, replay, battle), so they cannot all import each other. They call these
methods, and `routes.py`, which no screen imports, carries them out.
"""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from game.content.saves.autosave import Autosaver
    from game.rules.battle import Battle
    from game.rules.record import Record
    from game.rules.scenario import Scenario
    from game.rules.table import Side


class Navigation(Protocol):
    def start_battle(self, scenario: "Scenario", players: "dict[Side, str]", keep: bool = True) -> None:
        """Opens it and its briefing over what is showing, to which leaving returns. Without `keep` it is not saved."""

    def leave_battle(self) -> None:
        """Closes the battle on top. If nothing is under it, the title takes its place."""

    def choose_scenario(self) -> None: ...

    def open_rulebook(self, rule: str | None = None) -> None:
        """At a rule's id, if one is given."""

    def start_guided_battle(self) -> None: ...

    def open_challenges(self) -> None: ...

    def open_campaigns(self) -> None: ...

    def open_replay(self, record: "Record") -> None: ...

    def open_saves(self) -> None: ...

    def continue_battle(self, path: Path) -> None:
        """A campaign's battle is opened over its map."""

    def ask_to_save(self, saver: "Autosaver") -> None: ...

    def export_report(self, record: "Record") -> None: ...

    def open_skirmish(self) -> None: ...

    def quick_battle(self) -> None: ...

    def open_editor(self, path: Path | None = None) -> None:
        """`path` may be a scenario, a battlemap or a picture."""

    def save_position(self, battle: "Battle") -> None: ...

    def open_factions(self) -> None: ...

    def import_sheet(self, path: Path, done: Callable[[Path], object] | None = None) -> None:
        """`done` gets the faction's file, once it is written."""

    def open_help(self) -> None: ...

    def open_shared(self, path: Path) -> bool:
        """Takes in a friend's .rabble file or a save, over any screen. False if it is some other kind of file."""

    def open_dropped(self, path: Path) -> None:
        """Armies, factions and sheets go to the skirmish screen; the rest to the editor, which explains a bad file."""
