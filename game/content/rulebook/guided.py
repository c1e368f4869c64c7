"""The guided battles' files, and which tip each moment calls for. Tips follow the player's game, and never force it."""

from collections.abc import Iterable
from functools import cache

from msgspec import Struct

from game.content.rulebook.lessons import read_bundled
from game.content.rulebook.scripts import ScriptedScenario
from game.folders import ASSETS
from game.geometry.shapes import Point
from game.rules import engine
from game.rules.battle import Battle
from game.rules.events import Event
from game.rules.options import RULE_SETS, Options
from game.rules.orders import Order
from game.rules.units import Band


class Tip(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Shown in the `turn` of a unit or of its early leader, if the order that it `needs` is legal."""

    title: str
    text: str
    turn: str = ""
    round: int | None = None
    needs: Order | None = None
    # Whether it is for when a move has been laid out.
    laid_out: bool = False
    # Whether it is for a mob that has not formed or split in this round.
    whole: bool = False
    # An arrow from the active unit, and a unit to ring.
    drag_to: Point | None = None
    point_at: str = ""

    def suits(self, battle: Battle, laid_out: bool) -> bool:
        if battle.pending:
            return self.needs is not None and not engine.check(battle, self.needs)
        return (
            self.turn == (battle.early_leader or battle.queue[0].unit)
            and self.round in (None, battle.round)
            and laid_out >= self.laid_out
            and not (self.whole and _was_just_made(battle))
            and not (self.needs and engine.check(battle, self.needs))
        )


def _was_just_made(battle: Battle) -> bool:
    return isinstance(battle.active, Band) and battle.active.made_in_round == battle.round


class Note(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Shown once, while the battle waits: at the start, or `after` an event of that type, `about` that unit."""

    title: str
    text: str
    after: str = ""
    about: str = ""

    def is_due(self, events: Iterable[Event]) -> bool:
        happened = (event for event in events if event.__struct_config__.tag == self.after)
        return not self.after or any(self.about in ("", getattr(event, "unit", "")) for event in happened)


class Guided(ScriptedScenario, frozen=True, kw_only=True):
    options: Options = RULE_SETS["standard"]
    # For dice that show what the notes tell of, if the player does as the tips say.
    seed: int
    notes: tuple[Note, ...]
    # The first that suits is shown.
    tips: tuple[Tip, ...]
    farewell: str


@cache
def guided_battles() -> tuple[Guided, ...]:
    return tuple(read_bundled(path, Guided) for path in sorted((ASSETS / "guided").glob("*.toml")))
