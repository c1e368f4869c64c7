"""The menu in a battle."""

from collections.abc import Callable
from functools import partial

from game.ui.battle.controller import Controller
from game.ui.kit import Ui, theme
from game.ui.screen import Screen
from game.ui.screens.briefing import Briefing
from game.ui.screens.options import Options


class Menu(Screen):
    overlay = True

    def __init__(self, controller: Controller) -> None:
        self.controller = controller

    def draw(self, ui: Ui) -> None:
        app, controller = self.app, self.controller
        items: list[tuple[str, str, str, Callable[[], object]]] = [("Back to the battle", "play", "Esc", lambda: None)]
        briefing = Briefing(controller.battle, controller.record.players, "Back to the battle")
        items.append(("Briefing", "flag", "B", partial(app.push, briefing)))
        if controller.saver:
            items.append(("Save under a name", "save", "S", partial(app.go.ask_to_save, controller.saver)))
        items += [
            ("Replay so far", "step-back", "R", partial(app.go.open_replay, controller.record)),
            ("Save position as a scenario", "edit", "P", partial(app.go.save_position, controller.battle)),
            ("Options", "gear", "O", partial(app.push, Options())),
            ("Leave the battle", "flee", "L", app.go.leave_battle),
            ("Quit the game", "close", "Q", app.quit),
        ]
        body = ui.dialog(controller.battle.scenario.name, 420, 130 + 46 * len(items))
        note = "The battle is saved after every order." if controller.saver else "This battle is not saved."
        ui.text(note, ui.cut_bottom(body, 20), theme.ASIDE, align="centre")
        for number, (label, icon, key, do) in enumerate(items):
            if ui.button(ui.cut_top(body, 38, 8), label, icon=icon, key=key, primary=number == 0):
                app.pop()
                do()
