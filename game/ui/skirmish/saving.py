"""Saves mustered armies, and asks before one is overwritten or lost."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.content.skirmish.armies import save_army
from game.content.skirmish.plan import Plan
from game.content.user_paths import own_path
from game.content.writing import free_path
from game.rules.table import Side
from game.ui.app import App
from game.ui.dialog import CANCEL, Answer, Dialog
from game.ui.skirmish.picker import attempt


def save_armies(app: App, plan: Plan, sides: Sequence[Side], then: Callable[[], object] = lambda: None) -> None:
    """One after another. `then` is called only once all are saved."""
    if not sides:
        then()
        return
    force = plan.forces[sides[0]]
    name = force.army.name.strip() or f"{force.faction_name}, {force.army.points} points"[-80:]
    army, path = replace(force.army, name=name), own_path("armies", name)

    def write(to: Path, overwrite: bool = False) -> None:
        if attempt(app, "The army could not be saved", partial(save_army, army, to, overwrite)):
            plan.set_army(sides[0], army, saved=True)
            app.toast(f"Saved {name}.")
            save_armies(app, plan, sides[1:], then)

    if path != free_path(path):
        both = Answer("Keep both", partial(write, free_path(path)), "K")
        over = Answer("Replace", partial(write, path, True), "Enter", primary=True)
        app.push(Dialog("Replace the saved army?", f"There is already one called {name}.", CANCEL, both, over))
    else:
        write(path)


def ask_before_leaving(app: App, plan: Plan, sides: Sequence[Side], leave: Callable[[], object]) -> None:
    message = "\n".join(f"{side.title()}'s army was mustered by hand, and has not been saved." for side in sides)
    save = Answer("Save", partial(save_armies, app, plan, sides, leave), "Enter", primary=True)
    app.push(Dialog("Save before leaving?", message, CANCEL, Answer("Discard", leave, "D"), save))
