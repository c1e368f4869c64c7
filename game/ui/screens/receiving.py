"""Takes in a friend's file that is dropped on the window, and offers to use it."""

from functools import partial
from pathlib import Path

from game.content.files import BadFile
from game.content.saves.format import read_summary
from game.content.scenarios import read_scenario_file
from game.content.sharing.opening import Opened, open_shared
from game.content.user_paths import Subfolder
from game.ui.app import App
from game.ui.battle.screen import BattleScreen
from game.ui.dialog import Answer, Dialog
from game.ui.screens import saves
from game.ui.screens.scenario_picker import ScenarioPicker
from game.ui.skirmish import picker
from game.ui.skirmish.muster import Muster
from game.ui.skirmish.setup import Skirmish, open_skirmish


def receive(app: App, path: Path) -> None:
    try:
        opened = open_shared(path)
    except BadFile as fault:
        app.push(Dialog("This file cannot be used", f"{BadFile(path.name, fault.place, fault.cause)}"))
        return
    # A battle in play is not left for it.
    in_battle = any(isinstance(screen, BattleScreen) for screen in app.screens)
    answers = () if in_battle else (Answer("Close", key="Esc"), _offer(app, opened)._replace(key="Enter", primary=True))
    app.push(Dialog(f"A shared {opened.kind}", str(opened), *answers))


def _offer(app: App, opened: Opened) -> Answer:
    path = opened.path
    match opened.kind:
        case "army":
            return Answer("Use it in a skirmish", partial(_use, app, "armies", path))
        case "faction":
            return Answer("Use it in a skirmish", partial(_use, app, "factions", path))
        case "save" if read_summary(path).winner:
            return Answer("Watch it", partial(saves.watch_battle, app, path))
        case "save":
            return Answer("Play on", partial(saves.continue_battle, app, path))
    if opened.fault:
        return Answer("Mend it in the editor", partial(app.go.open_editor, path))
    if read_scenario_file(path).units:
        return Answer("Play it", partial(_pick, app, path))
    return Answer("Use it in a skirmish", partial(_use, app, "scenarios", path))


def _pick(app: App, path: Path) -> None:
    if not isinstance(app.screen, ScenarioPicker):
        app.push(ScenarioPicker())
    assert isinstance(app.screen, ScenarioPicker)
    app.screen.choose(path)


def _use(app: App, subfolder: Subfolder, path: Path) -> None:
    """In the skirmish that is being set up, if there is one."""
    below = next(
        (each for each in reversed(app.screens) if not isinstance(each, Muster | picker.Picker | Dialog)), None
    )
    if isinstance(below, Skirmish):
        while app.screen is not below:
            app.pop()
    else:
        open_skirmish(app)
    assert isinstance(app.screen, Skirmish)
    picker.attempt(app, "This file cannot be used", partial(app.screen.use, subfolder, path))
