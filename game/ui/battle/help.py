"""The overlay that lists the mouse and the keys."""

from game.ui.kit import Ui
from game.ui.screen import Screen

_COLUMNS = (
    {
        "The mouse": (
            ("Drag", "the active unit, to lay out its move"),
            ("Drag", "a ghost: adjust a model, or add a block's step"),
            ("Shift+drag", "one model alone"),
            ("Drag", "a block's corner handle, to wheel exactly"),
            ("Wheel", "in a drag, turns the formation"),
            ("Hover", "over an enemy, for the tape and the odds"),
            ("Click", "an enemy: confirm the move and attack"),
            ("Right-click", "an enemy, for every die and its rule"),
        ),
        "Looking about": (
            ("Wheel", "zoom (also + and -)"),
            ("Drag", "open ground to pan (also the arrow keys)"),
            ("Home", "the whole table"),
            ("T  L  X", "tape measure, lines of sight, the enemy's threats"),
            ("D", "the details of the odds"),
            ("H", "a hint"),
            ("Space  O", "skip an animation; change its speed"),
            ("F1  ?", "the rulebook, this page"),
            ("F11", "full screen"),
        ),
    },
    {
        "Orders": (
            ("M  R", "move or fall back, run"),
            ("S  C  F  A", "shoot, charge, fight, aim"),
            ("Q  E", "turn a formation, or wheel a block"),
            ("G", "line, two ranks or clump; a regiment reforms"),
            ("J  P  V", "Troops join, a mob splits, divides its attack"),
            ("B  N", "a block faces about, conforms"),
            ("Enter", "confirm and end the turn, bracing if it can"),
            ("Esc", "cancel what is laid out; then the menu"),
            ("Ctrl+Z  Ctrl+Y", "undo and redo, as far as the last roll"),
        ),
        "When they apply": (
            ("A  W  N", "an early leader: Take aim, Follow me, Steady"),
            ("Z", "Press the attack, for a command point"),
            ("K  U", "Call a friend, Rouse a squad, for a point each"),
            ("W  Shift+R", "Wait, and act last; Rally a block"),
            ("I", "use a once-a-battle ability"),
            ("J  Shift+J", "a hero joins a unit, leaves it"),
            ("Y", "never ask this again"),
        ),
    },
)


class Help(Screen):
    overlay = True

    def draw(self, ui: Ui) -> None:
        body = ui.dialog("Mouse and keys", 1020, 690)
        foot = ui.cut_bottom(body, 36)
        for sections, column in zip(_COLUMNS, ui.columns(body, 2, 28), strict=True):
            for title, rows in sections.items():
                ui.heading(title, ui.cut_top(column, 28, 4))
                for keys, meaning in rows:
                    row = ui.cut_top(column, 28)
                    x = ui.cut_left(row, 124).left
                    for key in keys.split():
                        x = ui.key_cap(key, (x, row.centery)).right + ui.px(4)
                    ui.text(meaning, row)
                ui.cut_top(column, 12)
        if (
            ui.button(ui.cut_right(foot, 140), "Close", key="Esc", primary=True)
            | ui.shortcut("?")
            | ui.shortcut("Enter")
        ):
            self.app.pop()
