"""The choice of Standard or Classic rules, and of the single switches."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect

from game.rules.options import RULE_SETS, Options, RuleSet, described
from game.rules.rule_ids import Rule
from game.rules.wording import counted
from game.ui.app import App
from game.ui.kit import Ui, theme
from game.ui.screen import Screen

Keep = Callable[[Options], object]


class Switch(NamedTuple):
    """`option` is its key in `Options`, and `values` are what that holds when it is off and on."""

    option: str
    label: str
    summary: str
    rule: Rule
    values: tuple[object, object] = (False, True)


SWITCHES = (
    Switch("pace", "Measured pace", "A run or a charge adds only a little to a move.", Rule.MOVE_PACE),
    Switch("wait", "Waiting", "Once a round, a side may put a unit's turn off.", Rule.ROUND_WAIT),
    Switch("command", "Command points", "A few a round, to press, rouse or call a unit.", Rule.COMMAND_POINTS),
    Switch("watch", "Watching", "An aiming unit shoots at one that charges it.", Rule.AIM_WATCH),
    Switch("brace", "Bracing", "A unit may stand ready for a charge.", Rule.ATTACK_BRACE),
    Switch("giving_ground", "Giving ground", "A unit that is badly beaten is driven back.", Rule.ATTACK_DRIVE),
    Switch("heroes_join", "Heroes join", "A hero may join a mob or a block, and leave it.", Rule.HERO_JOIN),
    Switch("leaders_order", "The leader's word", "An early leader may give the squad an order.", Rule.SQUAD_WORD),
    Switch(
        "coherency",
        "Squads keep one chain",
        "Off: each model needs only one squadmate near.",
        Rule.SQUAD_COHERENCY,
        ("pairs", "chain"),
    ),
    Switch("fervour", "Fervour", "Troops who join a mob add dice to its attack.", Rule.MOB_FERVOUR),
    Switch("mob_bonus", "Mob bonus rounds up", "A mob of 7 gets 4 bonus dice, not 3.", Rule.MOB_ATTACK, ("down", "up")),
    Switch("stragglers", "Stragglers", "A handful of Troops cannot charge, aim or hold.", Rule.MOB_STRAGGLERS),
    Switch("flanks", "Flanks", "A flank is worth more, and must be earned.", Rule.BLOCK_FLANKS),
    Switch("closing_ranks", "Closing ranks", "Block against block, the whole front rank fights.", Rule.BLOCK_CLOSE),
    Switch("wavering", "Wavering", "Worn blocks waver, and a rout shakes friends.", Rule.BLOCK_WAVER),
    Switch("rally", "Rallying", "A block may spend its turn to win back Resolve.", Rule.BLOCK_RALLY),
    Switch("surge", "Surge", "A charge through friends gains dice for its cost.", Rule.HORDE_SURGE),
    Switch(
        "withdrawal", "Withdrawing", "A unit may give up the battle, and live.", Rule.MOVE_WITHDRAW, ("neither", "both")
    ),
)
_SETS: dict[RuleSet | None, str] = {"standard": "Standard", "classic": "Classic"}
_COLUMNS = 3


def rules_in_words(options: Options) -> str:
    name, changed = described(options)
    if changed.keys() == {"withdrawal"}:
        return f"{name.title()} rules, with withdrawing"
    return f"{name.title()} rules" + (f", with {counted(len(changed), 'switch', 'switches')} changed" * bool(changed))


def draw_rule_choice(ui: Ui, row: Rect, app: App, options: Options, keep: Keep) -> None:
    """One row. Neither set is lit while the switches match neither."""
    row = row.copy()
    tip = f"{rules_in_words(options)}. Turn single rules on and off."
    place = ui.cut_right(row, ui.button_width("Switches", key="W"), 6)
    if ui.button(place, "Switches", key="W", tip=tip, selected=options not in RULE_SETS.values()):
        app.push(Switches(options, keep))
    if (chosen := _choose_set(ui, row, options)) != options:
        keep(chosen)


def _choose_set(ui: Ui, rect: Rect, options: Options) -> Options:
    name, changed = described(options)
    chosen = ui.choice(rect, _SETS, None if changed else name, "G")
    return RULE_SETS[chosen] if chosen else options


class Switches(Screen):
    """Each change is kept at once."""

    overlay = True

    def __init__(self, options: Options, keep: Keep) -> None:
        self.options, self._keep, self._cursor = options, keep, 0

    def draw(self, ui: Ui) -> None:
        body = ui.dialog("Rule switches", 1200, 660)
        head, foot = ui.cut_top(body, 34, 14), ui.cut_bottom(body, 36, 14)
        options = _choose_set(ui, ui.cut_left(head, 260, 16), self.options)
        ui.text("Standard adds our house rules to the three published games. Classic leaves them out.", head)
        self._cursor = ui.cursor(self._cursor, len(SWITCHES))
        columns = ui.columns(body, _COLUMNS, 8)
        cells = (cell for column in columns for cell in ui.rows(column, -(-len(SWITCHES) // _COLUMNS), 6))
        for number, (switch, cell) in enumerate(zip(SWITCHES, cells, strict=False)):
            options = self._draw_switch(ui, cell, switch, options, number == self._cursor)
        if options != self.options:
            self.options = options
            self._keep(options)
        if ui.button(ui.cut_right(foot, 150), "Done", icon="check", key="Esc", primary=True):
            self.app.pop()
        ui.text(f"{rules_in_words(options)}. Up and Down choose a switch.", foot, theme.ASIDE)

    def _draw_switch(self, ui: Ui, cell: Rect, switch: Switch, options: Options, at_cursor: bool) -> Options:
        ui.box(cell, theme.CARD)
        if at_cursor:
            ui.box(cell, theme.CURSOR)
        top, bottom = ui.rows(ui.inset(cell, 10, 7), (3, 2), 0)
        if ui.link("Rule", ui.cut_right(top, 30), tip="Read it in the rulebook."):
            self.app.go.open_rulebook(switch.rule)
        ui.text(switch.summary, bottom, theme.DETAIL)
        was_on = getattr(options, switch.option) != switch.values[False]
        is_on = ui.toggle(top, switch.label, was_on, key="Space" * at_cursor)
        return options if is_on == was_on else replace(options, **{switch.option: switch.values[is_on]})
