"""Battles whose enemy follows written orders, and so owes nothing to the computer's tuning."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, TypeVar

from msgspec.structs import replace

from game.content.rulebook.lessons import LEFT_TO_RIGHT
from game.content.scenarios import build_scenario
from game.content.schema import Edges, ScenarioFile
from game.folders import ASSETS
from game.rules import engine, tape
from game.rules.battle import Battle, begin
from game.rules.orders import Aim, Charge, Fight, Order, RollInitiative, Shoot
from game.rules.routine import routine_order
from game.rules.table import Side, opponent
from game.rules.units import Unit

Face = Literal[1, 2, 3, 4, 5, 6]
# Each unit's orders, the most wanted first. A leader's early turn goes by the leader's own id.
Plan = dict[str, tuple[Order, ...]]
# As an attack's target, it stands for the nearest enemy that can be attacked so.
NEAREST = "nearest"
# The player's side, and what the other is called in a record.
PUPIL: Side = "blue"
SCRIPTED = "scripted"
_USUAL_FACE: Face = 2
_Item = TypeVar("_Item")


class ScriptedScenario(ScenarioFile, frozen=True, kw_only=True):
    """`initiative` and `enemy` have an item for each round, and the last serves for any later ones."""

    id: str
    size: tuple[float, float] = (30, 20)
    edges: Edges = LEFT_TO_RIGHT
    # The dice, by unit. They are the same in every try.
    initiative: tuple[dict[str, tuple[Face, ...]], ...]
    enemy: tuple[Plan, ...] = ()

    def begin(self, seed: int) -> Battle:
        return begin(build_scenario(self, ASSETS), seed)

    def order_in(self, battle: Battle, plans: Sequence[Plan] = ()) -> Order:
        """What comes next, if the player follows those plans."""
        if battle.phase == "initiative":
            return initiative_roll(battle, _for_the_round(battle, self.initiative))
        return _planned_order(battle, plans if battle.side_to_act == PUPIL else self.enemy)


def _for_the_round(battle: Battle, items: Sequence[_Item]) -> _Item:
    return items[min(battle.round, len(items)) - 1]


def _planned_order(battle: Battle, plans: Sequence[Plan]) -> Order:
    """The first legal order in this round's plan, or else a pass."""
    unit = battle.units[battle.pending.attack.target] if battle.pending else battle.active
    if unit is None or not plans:
        return routine_order(battle)
    plan = _for_the_round(battle, plans)
    written = plan.get(unit.id if battle.pending else battle.early_leader or unit.id, ())
    orders = (aimed for order in written for aimed in _at_each_target(battle, unit, order))
    return next((order for order in orders if not engine.check(battle, order)), routine_order(battle))


def initiative_roll(battle: Battle, faces: Mapping[str, Sequence[Face]]) -> RollInitiative:
    """By unit, a squad's leader first. A unit's last face serves for the rest of its dice, and a 2 if it has none."""
    dice: list[Face] = []
    for unit in battle.units.values():
        given = faces.get(unit.id) or (_USUAL_FACE,)
        dice += [given[min(die, len(given) - 1)] for die in range(len(unit.bases) if unit.kind == "squad" else 1)]
    return RollInitiative(dice=tuple(dice))


def _at_each_target(battle: Battle, unit: Unit, order: Order) -> Iterator[Order]:
    if isinstance(order, Shoot | Fight | Charge | Aim) and order.target == NEAREST:
        enemies = sorted(battle.army(opponent(unit.side)), key=lambda enemy: tape.distance(unit.bases, enemy.bases))
        yield from (replace(order, target=enemy.id) for enemy in enemies)
    else:
        yield order
