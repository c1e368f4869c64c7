"""Everything that is fixed before the first die is rolled."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import cached_property, wraps
from typing import Any, Literal, TypeVar, cast

from msgspec import Struct

from game.geometry.shapes import Point, Polygon
from game.rules.missions.goals import Goal, Mission
from game.rules.options import Options
from game.rules.profiles import Effect, Profile
from game.rules.table import SIDES, Edge, Side, Table
from game.rules.units import Block, Unit, models_in, profiles_in

Question = TypeVar("Question", bound=Callable[..., object])
Ground = Literal["grass", "snow", "desert"]
Look = Literal[
    "marker", "banner", "well", "chest", "shrine", "cart", "tower", "bell", "brazier", "gate", "stones", "crates"
]


class Arrival(Struct, frozen=True):
    """When and where a reinforcement comes. `edge` is None if the file gave a zone."""

    round: int
    zone: Polygon
    edge: Edge | None = None


class Decor(Struct, frozen=True, omit_defaults=True):
    """How the table looks. No rule reads this."""

    ground: Ground = "grass"
    roads: tuple[tuple[Point, ...], ...] = ()
    picture: bytes | None = None
    objective_names: tuple[str, ...] = ()
    objective_looks: tuple[Look, ...] = ()
    story: str = ""
    # The id and the name of each model who has one, as a campaign's leaders do.
    people: tuple[tuple[str, str], ...] = ()


class Scenario(Struct, frozen=True, kw_only=True, dict=True):
    name: str
    description: str = ""
    table: Table
    rounds: int = 6
    objectives: tuple[Point, ...] = ()
    mission: Mission = Mission()
    edges: dict[Side, Edge]
    options: Options = Options()
    profiles: dict[str, Profile]
    units: tuple[Unit, ...]
    # Units that their players will deploy in their zones. Where they stand until then means nothing.
    reserves: tuple[Unit, ...] = ()
    zones: dict[Side, Polygon] = {}
    # Those of the reserves that come later, by id.
    arrivals: dict[str, Arrival] = {}
    decor: Decor = Decor()

    def round_of_arrival(self, unit: Unit) -> int:
        return self.arrivals[unit.id].round if unit.id in self.arrivals else 1

    @cached_property
    def fielded(self) -> dict[str, Unit]:
        """Every unit as it begins."""
        return {unit.id: unit for unit in self.units + self.reserves}

    def worth(self, unit: Unit) -> Fraction:
        """The points that it still stands for: a company's are spread over its Resolve."""
        points = Fraction(sum([self.profiles[model.profile].points for model in models_in(unit)]))
        if isinstance(unit, Block):
            points += Fraction(self.profiles[unit.profile].points * unit.resolve, self.profiles[unit.profile].resolve)
        return points

    @cached_property
    def points(self) -> dict[Side, Fraction]:
        """Each army's, at the start."""
        units = self.fielded.values()
        return {side: sum((self.worth(unit) for unit in units if unit.side == side), Fraction()) for side in SIDES}

    @cached_property
    def effects(self) -> dict[Effect, bool]:
        """What any ability here changes, and whether one does so for friends too. It spares most questions a search."""
        effects: dict[Effect, bool] = {}
        for id in {id for unit in self.fielded.values() for id in profiles_in(unit)}:
            for ability in self.profiles[id].abilities:
                for effect in ability.effects:
                    effects[effect] = effects.get(effect, False) or ability.aura > 0
        return effects

    @cached_property
    def goals_at(self) -> tuple[tuple[Goal, ...], ...]:
        """For each objective, the goals that turn on it."""
        return tuple(self.mission.goals_at(number) for number in range(len(self.objectives)))

    @cached_property
    def answers(self) -> dict[Hashable, Any]:
        """What has been worked out about it, and cannot change."""
        return {}


def once_a_scenario(question: Question) -> Question:
    """Keeps the answers of a function of a scenario and other positional arguments. Callers must not change them."""

    @wraps(question)
    def ask(scenario: Scenario, *details: Hashable) -> object:
        try:
            return scenario.answers[question, details]
        except KeyError:
            return scenario.answers.setdefault((question, details), question(scenario, *details))

    return cast(Question, ask)
