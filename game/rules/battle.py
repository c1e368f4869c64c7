"""The whole state of a battle, as a value. Its dicts are never changed in place."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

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


class Battle(Struct, frozen=True, kw_only=True):
    scenario: Scenario
    dice: Dice
    # As listed in the scenario, then those made by splits, oldest first.
    units: dict[str, Unit]
    roster: dict[str, Listing]
    reserves: tuple[Unit, ...] = ()
    round: int = 1
    phase: Phase = "initiative"
    deploying: Side | None = None
    # This round's turns: those still to come, the active one first; those played; the squads that fumbled.
    queue: tuple[Turn, ...] = ()
    played: tuple[Turn, ...] = ()
    fumbled: tuple[str, ...] = ()
    has_moved: bool = False
    pending: PendingHits | None = None
    score: dict[Side, int]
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

    def with_dice(self, seed: int) -> "Battle":
        """The same position with another stream of dice. Players and look-aheads only ever get such a copy."""
        return replace(self, dice=Dice(seed))


def begin(scenario: Scenario, seed: int) -> Battle:
    everyone = scenario.units + scenario.reserves
    waiting = {unit.side for unit in scenario.reserves}
    return Battle(
        scenario=scenario,
        dice=Dice(seed),
        units={unit.id: unit for unit in scenario.units},
        roster={unit.id: Listing(unit.name, unit.side, unit.profile) for unit in everyone},
        reserves=scenario.reserves,
        phase="deploy" if waiting else "initiative",
        deploying="red" if "red" in waiting else "blue" if waiting else None,
        score={"red": 0, "blue": 0},
    )
