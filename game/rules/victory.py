"""Objectives, losses and who has won."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec.structs import replace

from game.geometry.shapes import Point, Shape, within
from game.rules.battle import Battle
from game.rules.events import BattleEnded, ObjectiveScored, Winner
from game.rules.kinds import hordes, squads
from game.rules.resolution import Resolution
from game.rules.rule_ids import Rule
from game.rules.spatial_index import are_stragglers
from game.rules.table import SIDES, Side, opponent
from game.rules.tape import round_for_comparing
from game.rules.units import Block, Unit

OBJECTIVE_REACH = 3.0
COMPANY_STRENGTH = 3
FIRST_SCORING_ROUND = 2
BREAKING_POINT = Fraction(3, 4)


def worth(battle: Battle, unit: Unit) -> Fraction:
    """The points that it still stands for: a block's go with its Resolve."""
    if isinstance(unit, Block):
        profile = battle.profile(unit)
        return Fraction(profile.points * unit.companies * unit.resolve, hordes.full_resolve(profile, unit.companies))
    return Fraction(sum(battle.profile(model).points for model in unit.models))


def _army_worth(battle: Battle, units: Iterable[Unit], side: Side) -> Fraction:
    return sum((worth(battle, unit) for unit in units if unit.side == side), Fraction())


def points_at_start(battle: Battle, side: Side) -> Fraction:
    return _army_worth(battle, battle.scenario.units + battle.scenario.reserves, side)


def points_left(battle: Battle, side: Side) -> Fraction:
    return _army_worth(battle, (*battle.units.values(), *battle.reserves), side)


def points_lost(battle: Battle, side: Side) -> Fraction:
    return points_at_start(battle, side) - points_left(battle, side)


def claim(battle: Battle, unit: Unit) -> tuple[int, int] | None:
    """The number of the objective at which the unit counts, and its strength there."""
    objectives = battle.scenario.objectives
    if not objectives or are_stragglers(battle, unit) or (not isinstance(unit, Block) and unit.fleeing):
        return None
    number = min(
        range(len(objectives)), key=lambda number: round_for_comparing(_distance(unit.footprint, objectives[number]))
    )
    bases = unit.bases if isinstance(unit, Block) else [model.base for model in squads.in_earshot(unit, unit.models)]
    present = sum(within(base.gap_to(objectives[number]), OBJECTIVE_REACH) for base in bases)
    return (number, present * (COMPANY_STRENGTH if isinstance(unit, Block) else 1)) if present else None


def _distance(shapes: Iterable[Shape], point: Point) -> float:
    return max(0.0, min(shape.gap_to(point) for shape in shapes))


def standings(battle: Battle) -> list[ObjectiveScored]:
    """How each objective would score now."""
    strengths: list[dict[Side, int]] = [{"red": 0, "blue": 0} for _ in battle.scenario.objectives]
    for unit in battle.units.values():
        if held := claim(battle, unit):
            strengths[held[0]][unit.side] += held[1]
    return [
        ObjectiveScored(number, _greater(strength["red"], strength["blue"]), strength, rule=Rule.ROUND_VICTORY)
        for number, strength in enumerate(strengths)
    ]


def score_objectives(now: Resolution) -> None:
    if now.battle.round >= FIRST_SCORING_ROUND:
        score = dict(now.battle.score)
        for scored in standings(now.battle):
            now.tell(scored)
            if scored.side:
                score[scored.side] += 1
        now.battle = replace(now.battle, score=score)


def wipe_out(battle: Battle) -> BattleEnded | None:
    present = {unit.side for unit in (*battle.units.values(), *battle.reserves)}
    if len(present) == len(SIDES):
        return None
    return BattleEnded(present.pop(), "wipe_out", rule=Rule.ROUND_VICTORY) if present else _on_score(battle)


def verdict(battle: Battle) -> BattleEnded | None:
    """At the end of a round."""
    broken = [side for side in SIDES if points_lost(battle, side) > BREAKING_POINT * points_at_start(battle, side)]
    if len(broken) == 1:
        return BattleEnded(opponent(broken[0]), "army_broken", rule=Rule.ROUND_VICTORY)
    return _on_score(battle) if broken or battle.round >= battle.scenario.rounds else None


def end_battle(now: Resolution, ended: BattleEnded) -> None:
    now.tell(ended)
    now.battle = replace(now.battle, phase="over", winner=ended.winner, queue=(), pending=None, deploying=None)


def _on_score(battle: Battle) -> BattleEnded:
    if side := _greater(battle.score["red"], battle.score["blue"]):
        return BattleEnded(side, "score", rule=Rule.ROUND_VICTORY)
    winner: Winner = _greater(points_lost(battle, "blue"), points_lost(battle, "red")) or "draw"
    return BattleEnded(winner, "tie" if winner == "draw" else "points_destroyed", rule=Rule.ROUND_VICTORY)


def _greater(red: int | Fraction, blue: int | Fraction) -> Side | None:
    return "red" if red > blue else "blue" if blue > red else None
