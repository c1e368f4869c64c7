"""The menu in a battle."""

from collections.abc import Callable
from functools import partial

from game.ui.battle.controller import Match
from game.ui.kit import Ui, theme
from game.ui.screen import Screen
from game.ui.screens.options import Options


class Menu(Screen):
    overlay = True

    def __init__(self, match: Match) -> None:
        self.match = match

    def draw(self, ui: Ui) -> None:
        app, match = self.app, self.match
        items: list[tuple[str, str, str, Callable[[], object]]] = [("Back to the battle", "play", "Esc", lambda: None)]
        if match.saver:
            items.append(("Save under a name", "save", "S", partial(app.go.ask_to_save, match.saver)))
        items += [
            ("Replay so far", "step-back", "R", partial(app.go.open_replay, match.record)),
            ("Save position as a scenario", "edit", "P", partial(app.go.save_position, match.battle)),
            ("Options", "gear", "O", partial(app.push, Options())),
            ("Leave the battle", "flee", "L", app.go.leave_battle),
            ("Quit the game", "close", "Q", app.quit),
        ]
        body = ui.dialog(match.battle.scenario.name, 420, 130 + 46 * len(items))
        note = "The battle is saved after every order." if match.saver else "This battle is not saved."
        ui.text(note, ui.cut_bottom(body, 20), theme.ASIDE, align="centre")
        for number, (label, icon, key, do) in enumerate(items):
            if ui.button(ui.cut_top(body, 38, 8), label, icon=icon, key=key, primary=number == 0):
                app.pop()
                do()
