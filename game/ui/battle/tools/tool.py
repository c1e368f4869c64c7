"""What every tool is, and what it may ask of the battle screen."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, Protocol

from game.geometry.shapes import Point
from game.rules.battle import Battle
from game.rules.orders import Order
from game.rules.refusal import Refusal
from game.rules.rule_ids import Rule
from game.rules.units import Unit
from game.ui.frame_tasks import FrameTasks
from game.ui.kit import Ui
from game.ui.table.pen import Pen
from game.ui.table.view import TableView

if TYPE_CHECKING:
    from game.ui.app import App


class Action(NamedTuple):
    """A button on the bottom bar. With a `refusal` it is greyed, and says why when pressed."""

    label: str
    icon: str
    key: str
    do: Callable[[], object]
    tip: str = ""
    refusal: Refusal | None = None
    selected: bool = False
    primary: bool = False


class ToolContext(Protocol):
    app: "App"
    view: TableView
    tasks: FrameTasks

    @property
    def battle(self) -> Battle: ...

    @property
    def pointer(self) -> Point | None:
        """Where on the table the mouse is, if it is there."""

    def give(self, *orders: Order, reason: str = "") -> None:
        """Plays the orders, or says why not."""

    def refuse(self, refusal: Refusal) -> None: ...

    def use(self, tool: "Tool | None") -> None:
        """Switches to another tool, or with None goes back to the usual one."""

    def open_rule(self, rule: Rule | None) -> None: ...


class Tool:
    """It is replaced whenever the battle changes. Points are inches on the table."""

    def __init__(self, context: ToolContext) -> None:
        self.context, self.battle = context, context.battle

    @property
    def prompt(self) -> str:
        """What the player can do now."""
        return ""

    @property
    def problem(self) -> Refusal | None:
        """What is wrong with what is laid out."""
        return None

    @property
    def has_draft(self) -> bool:
        """Whether `cancel` has anything to drop."""
        return False

    def actions(self) -> list[Action]:
        return []

    def extras(self) -> list[Action]:
        """The buttons of the strip over the prompt."""
        return []

    def resume(self, earlier: "Tool") -> None:
        """Takes over what is still of use from the tool that gave the last order."""

    def can_step(self, by: int) -> bool:
        """Whether it has a draft of its own to undo (-1) or to redo (1)."""
        return by < 0 and self.has_draft

    def step(self, by: int) -> None:
        self.cancel()

    def update(self) -> None:
        """Once a frame."""

    def cancel(self) -> None:
        """Drops the latest thing laid out."""

    def press(self, at: Point) -> bool:
        """Whether the tool starts a drag. If not, a drag pans, and a press that does not move is a `click`."""
        return False

    def drag(self, at: Point) -> None:
        pass

    def release(self) -> None:
        pass

    def click(self, at: Point) -> None:
        pass

    def right_click(self, at: Point) -> None:
        if self.has_draft:
            self.cancel()

    def choose(self, unit: Unit) -> None:
        """A unit was picked from a roster, or from the order of turns."""

    def turn(self, notches: int) -> None:
        """The wheel was turned during a drag, or Q or E was pressed. Positive is clockwise."""

    def draw_under(self, pen: Pen) -> None:
        pass

    def draw_over(self, pen: Pen) -> None:
        pass

    def draw_cards(self, ui: Ui) -> None:
        """Anything that floats over the table and may hold widgets."""

    def unit_at(self, at: Point | None) -> Unit | None:
        return self.context.view.unit_at(self.battle.units.values(), at) if at else None


class Detour(Tool):
    """A tool that is used for one order. Esc goes back to the usual one."""

    @property
    def has_draft(self) -> bool:
        return True

    def cancel(self) -> None:
        self.context.use(None)

    @property
    def cancel_action(self) -> Action:
        return Action("Cancel", "close", "Esc", self.cancel)


def refusal_of(attempt: Callable[[], object]) -> Refusal | None:
    try:
        attempt()
    except Refusal as refusal:
        return refusal
    return None
