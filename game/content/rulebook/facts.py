"""The names that a lesson's captions, drawings and claims may use. All answer from the engine's events and state."""

from collections.abc import Sequence

from game.content.rulebook import marks
from game.content.rulebook.limits import LIMITS
from game.content.rulebook.marks import Count, Mark, Outline, Ring, Tag, Tone
from game.geometry.shapes import Shape, shifted
from game.rules import coherency, deployment, dice, tape
from game.rules.battle import Battle
from game.rules.events import Attacked, Event, InitiativeRolled, Slain
from game.rules.missions import objectives, tasks
from game.rules.modifiers import total
from game.rules.profiles import Profile
from game.rules.status import Status, statuses
from game.rules.table import Edge
from game.rules.units import Band, Block, Model, Unit


class Position:
    """Questions about one moment. An id is a unit's or a model's."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.queue = [turn.leader or turn.unit for turn in battle.queue]

    def unit(self, id: str) -> Unit:
        return self.battle.units[id]

    def model(self, id: str) -> Model:
        bands = (unit for unit in self.battle.units.values() if isinstance(unit, Band))
        return {model.id: model for band in bands for model in band.models}[id]

    def stats(self, id: str) -> Profile:
        return self.battle.profile(self.battle.units.get(id) or self.model(id))

    def size(self, id: str) -> int:
        """Its models or companies, which are none if it is gone."""
        return len(self.unit(id).bases) if id in self.battle.units else 0

    def status(self, id: str) -> list[Status]:
        return statuses(self.battle, self.unit(id))

    def gap(self, one: str, other: str) -> float:
        return round(tape.distance(self._bases(one), self._bases(other)), 3)

    def widest_link(self, id: str) -> float:
        return round(max(link.gap for link in coherency.chain_of(self.battle, self._band(id)).links), 3)

    def tape(self, one: str, other: str, tone: Tone = "plain", note: str = "") -> list[Mark]:
        return [marks.measured(self.battle, self._bases(one), self._bases(other), tone, note)]

    def links(self, id: str) -> Sequence[Mark]:
        return marks.links(self.battle, self._band(id))

    def sight(self, one: str, other: str) -> Sequence[Mark]:
        return marks.sight_lines(self.battle, self._bases(one), self._bases(other))

    def arcs(self, id: str) -> list[Mark]:
        return marks.arcs(self._block(id))

    def ring(self, id: str, reach: float = 0.2, tone: Tone = "plain") -> list[Mark]:
        """So far out from a model's base."""
        model = self.model(id)
        return [Ring(model.at, model.radius + reach, tone)]

    def objective_rings(self) -> list[Mark]:
        places = enumerate(objectives.places(self.battle))
        return [Ring(at, objectives.reach_of(self.battle.scenario, number)) for number, at in places if at]

    def edge(self, edge: Edge) -> list[Mark]:
        """The strip from which a unit leaves by that edge."""
        return [Outline(deployment.along_edge(self.battle.scenario.table, edge, tasks.EDGE_REACH))]

    def arrival(self, id: str) -> list[Mark]:
        return [Outline(self.battle.scenario.arrivals[id].zone, label="arrives here")]

    def zones(self) -> list[Mark]:
        return [Outline(zone, label=f"{side}'s zone") for side, zone in self.battle.scenario.zones.items()]

    def tag(self, id: str, label: object, tone: Tone = "plain") -> list[Mark]:
        """Words under a unit or a model."""
        if unit := self.battle.units.get(id):
            return [
                Tag((unit.centre[0], unit.bounds.bottom + (2.3 if isinstance(unit, Block) else 1.4)), str(label), tone)
            ]
        model = self.model(id)
        return [Tag(shifted(model.at, (0, model.radius + 0.6)), str(label), tone)]

    def each(self, id: str, label: object, count: int | None = None, tone: Tone = "plain") -> list[Mark]:
        """The same words on each of a unit's bases, or on its first few: a block's front rank comes first."""
        return [Tag(base.at, str(label), tone) for base in self.unit(id).bases[:count]]

    def numbered(self, ids: Sequence[str], tone: Tone = "plain") -> list[Mark]:
        return [Count(self.model(id).at, number, tone) for number, id in enumerate(ids, 1)]

    def _bases(self, id: str) -> Sequence[Shape]:
        return self.unit(id).bases if id in self.battle.units else [self.model(id).base]

    def _band(self, id: str) -> Band:
        unit = self.unit(id)
        assert isinstance(unit, Band), f"{id} has no models"
        return unit

    def _block(self, id: str) -> Block:
        unit = self.unit(id)
        assert isinstance(unit, Block), f"{id} is no block"
        return unit


def facts(before: Battle, after: Battle, events: Sequence[Event]) -> dict[str, object]:
    """Each kind of event goes by its `type`: alone for the first of them, and under `every` for the list."""
    now = Position(after)
    every: dict[str, list[Event]] = {}
    for event in events:
        every.setdefault(str(event.__struct_config__.tag), []).append(event)
    attacks = [event.attack for event in events if isinstance(event, Attacked)]

    def added(rule: str, attack: int = 0) -> int:
        """The dice, Icons or Defence that a rule put into an attack."""
        made = attacks[attack]
        return total(modifier for modifier in made.pool + made.free_icons + made.defence if modifier.rule == rule)

    return {
        **LIMITS,
        **{name: getattr(now, name) for name in dir(now) if not name.startswith("_")},
        **{kind: found[0] for kind, found in every.items()},
        **({"attack": attacks[0]} if attacks else {}),
        "goal": after.scenario.mission.goals[0],
        "was": Position(before),
        "every": every,
        "added": added,
        "dead": [event.model for event in events if isinstance(event, Slain)],
        "rolled": {event.unit: event for event in events if isinstance(event, InitiativeRolled)},
        "icons": dice.icons,
    }
