"""The whole state of a battle, as a value. Its dicts are never changed in place."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from game.geometry.shapes import Point
from game.rules.dice import Dice
from game.rules.events import Attack, Winner
from game.rules.profiles import Profile
from game.rules.scenario import Scenario
from game.rules.table import Side
from game.rules.units import Model, Unit

Phase = Literal["deploy", "initiative", "turn", "allocate", "end", "over"]


class Turn(Struct, frozen=True, omit_defaults=True):
    unit: str
    score: int
    # The model that acts alone, in a leader's early turn.
    leader: str | None = None
    waited: bool = False
    pressed: bool = False
    # The dice that a mob has for having formed in this turn.
    fervour: int = 0


class Listing(Struct, frozen=True):
    """What is remembered of a unit, even once it is gone."""

    name: str
    side: Side
    profile: str


class PendingHits(Struct, frozen=True):
    """Hits on a squad that wait for its owner, and the groups of a mob that are still to attack."""

    attack: Attack
    hits: int
    later: tuple[Attack, ...]


class Progress(Struct, frozen=True, omit_defaults=True):
    """How one of the mission's goals stands."""

    achieved_by: Side | None = None
    # The Icons that an objective has taken.
    damage: int = 0
    # Who has an objective that can be carried, and where it is once it has been moved.
    carrier: str | None = None
    at: Point | None = None


class Battle(Struct, frozen=True, kw_only=True):
    scenario: Scenario
    dice: Dice
    # As listed in the scenario, then those made by splits, oldest first.
    units: dict[str, Unit]
    roster: dict[str, Listing]
    # Off the table: to be deployed now; to come in a later round; gone by an edge, and not lost.
    reserves: tuple[Unit, ...] = ()
    expected: tuple[Unit, ...] = ()
    departed: tuple[Unit, ...] = ()
    # Alive, but lost as far as this battle goes.
    withdrawn: tuple[Unit, ...] = ()
    round: int = 1
    phase: Phase = "initiative"
    deploying: Side | None = None
    # This round's turns: those still to come, the active one first; those played; the squads that fumbled.
    queue: tuple[Turn, ...] = ()
    played: tuple[Turn, ...] = ()
    fumbled: tuple[str, ...] = ()
    # The sides that have had their one wait of the round.
    waited: tuple[Side, ...] = ()
    has_moved: bool = False
    pending: PendingHits | None = None
    score: dict[Side, int]
    command: dict[Side, int] = {}
    # The round in which each once-a-battle ability was used.
    used: dict[str, int] = {}
    # By the goal's place in the mission. A goal that nothing has happened to has none.
    progress: dict[int, Progress] = {}
    winner: Winner | None = None

    @property
    def active(self) -> Unit | None:
        return self.units[self.queue[0].unit] if self.queue else None

    @property
    def early_leader(self) -> str | None:
        """The model that acts alone, if this is a leader's early turn."""
        return self.queue[0].leader if self.queue else None

    @property
    def side_to_act(self) -> Side | None:
        """Whose order the game waits for. None between rounds, when the order is nobody's choice."""
        if self.pending:
            return self.units[self.pending.attack.target].side
        return self.active.side if self.active else self.deploying

    def profile(self, of: Unit | Model) -> Profile:
        return self.scenario.profiles[of.profile]

    def army(self, side: Side) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side == side]

    def with_unit(self, unit: Unit) -> "Battle":
        return replace(self, units=self.units | {unit.id: unit})

    def with_placed(self, unit: Unit) -> "Battle":
        """With a unit that comes on to the table. The order of listing, which settles ties, stays the roster's."""
        units = self.units | {unit.id: unit}
        return replace(self, units={id: units[id] for id in self.roster if id in units})

    def progress_of(self, goal: int) -> Progress:
        return self.progress.get(goal) or Progress()

    def turn_of(self, unit: Unit) -> Turn | None:
        """The turn under way, if it is this unit's."""
        return self.queue[0] if self.queue and self.queue[0].unit == unit.id else None

    def has_turn_left(self, unit: Unit) -> bool:
        """In this round. The turn under way counts."""
        return any(turn.unit == unit.id for turn in self.queue)

    def with_turn(self, turn: Turn) -> "Battle":
        return replace(self, queue=(turn, *self.queue[1:]))

    def with_dice(self, seed: int) -> "Battle":
        """The same position with another stream of dice. Players and look-aheads only ever get such a copy."""
        return replace(self, dice=Dice(seed))


def begin(scenario: Scenario, seed: int) -> Battle:
    everyone = scenario.units + scenario.reserves
    expected = tuple(unit for unit in scenario.reserves if scenario.round_of_arrival(unit) > 1)
    reserves = tuple(unit for unit in scenario.reserves if unit not in expected)
    waiting = {unit.side for unit in reserves}
    return Battle(
        scenario=scenario,
        dice=Dice(seed),
        units={unit.id: unit for unit in scenario.units},
        roster={unit.id: Listing(unit.name, unit.side, unit.profile) for unit in everyone},
        reserves=reserves,
        expected=expected,
        phase="deploy" if waiting else "initiative",
        deploying="red" if "red" in waiting else "blue" if waiting else None,
        score={"red": 0, "blue": 0},
    )
