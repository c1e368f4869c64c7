"""The goals that are achieved once, all of which are judged as a round ends."""

from fractions import Fraction
from typing import assert_never

from msgspec.structs import replace

from game.geometry.shapes import Disc, within
from game.rules import losses, tape
from game.rules.battle import Battle
from game.rules.combat import dice_pool
from game.rules.dice import icons
from game.rules.events import Battered, Departed, GoalAchieved
from game.rules.missions import objectives
from game.rules.missions.goals import BreakThrough, Carry, Destroy, Escort, Hold, HoldOut, Protect, Slay, Task
from game.rules.resolution import Resolution
from game.rules.rule_ids import Rule
from game.rules.scenario import Scenario, once_a_scenario
from game.rules.table import Edge, Side, opponent
from game.rules.units import Band, Block, Unit, models_in

EDGE_REACH = 2.0
RULES: dict[type[Task], Rule] = {
    BreakThrough: Rule.MISSION_BREAK_THROUGH,
    Escort: Rule.MISSION_BREAK_THROUGH,
    Slay: Rule.MISSION_SLAY,
    Protect: Rule.MISSION_SLAY,
    Carry: Rule.MISSION_CARRY,
    HoldOut: Rule.MISSION_HOLD_OUT,
    Destroy: Rule.MISSION_DESTROY,
}


def open_tasks(battle: Battle) -> list[tuple[int, Task]]:
    """Those not yet achieved, each with its place in the mission."""
    tasks = _tasks(battle.scenario)
    return [each for each in tasks if not battle.progress_of(each[0]).achieved_by] if battle.progress else list(tasks)


@once_a_scenario
def _tasks(scenario: Scenario) -> list[tuple[int, Task]]:
    return [(number, goal) for number, goal in enumerate(scenario.mission.goals) if not isinstance(goal, Hold)]


def judge(now: Resolution) -> None:
    """First whatever units do by where they stand, and then what that and the round's fighting have achieved."""
    for number, task in open_tasks(now.battle):
        if isinstance(task, Destroy):
            _batter(now, number, task)
        elif isinstance(task, BreakThrough | Escort):
            for unit in leaving(now.battle, task):
                depart(now, unit, Rule.MISSION_BREAK_THROUGH)
    for number, task in open_tasks(now.battle):
        if side := _achiever(now.battle, number, task):
            now.note_progress(number, replace(now.battle.progress_of(number), achieved_by=side, carrier=None))
            now.add_score(side, task.worth or 0)
            now.tell(GoalAchieved(number, side, task.worth, rule=RULES[type(task)]))


def winners(battle: Battle) -> set[Side]:
    """The sides that have achieved a goal that wins the battle."""
    goals = battle.scenario.mission.goals
    return {side for number, each in battle.progress.items() if (side := each.achieved_by) and not goals[number].worth}


def _achiever(battle: Battle, number: int, task: Task) -> Side | None:
    """Judges `mission.slay` and `mission.hold_out`, among others."""
    match task:
        case Carry():
            carrier = battle.units.get(battle.progress_of(number).carrier or "")
            home = carrier and is_at_edge(battle, carrier, battle.scenario.edges[carrier.side])
            return carrier.side if carrier and home else None
        case BreakThrough():
            done = losses.army_worth(battle, battle.departed, task.side) >= points_needed(battle, task)
        case Escort():
            done = any(unit in battle.departed for unit in bearers(battle, task.unit))
        case Slay():
            done = not bearers(battle, task.unit)
        case Protect():
            done = _has_lasted(battle, task.side, None) and bool(bearers(battle, task.unit))
        case HoldOut():
            holder = objectives.standings(battle)[task.objective - 1].side if task.objective else None
            done = _has_lasted(battle, task.side, task.rounds) and holder != opponent(task.side)
        case Destroy():
            done = battle.progress_of(number).damage >= task.toughness
        case _:
            assert_never(task)
    return task.side if done else None


def _has_lasted(battle: Battle, side: Side, rounds: int | None) -> bool:
    return battle.round == (rounds or battle.scenario.rounds) and not losses.is_broken(battle, side)


def bearers(battle: Battle, unit_id: str) -> list[Unit]:
    """The units, not lost, that now hold what a goal names: a block, a squad's first leader, or a band's models."""
    began = battle.scenario.fielded[unit_id]
    if isinstance(began, Block):
        return [unit for unit in losses.not_lost(battle) if unit.id == unit_id]
    marked = {began.leader} if began.leader else {model.id for model in began.models}
    return [unit for unit in losses.not_lost(battle) if any(model.id in marked for model in models_in(unit))]


def edge_of(battle: Battle, task: BreakThrough | Escort) -> Edge:
    return task.edge or battle.scenario.edges[opponent(task.side)]


def points_needed(battle: Battle, task: BreakThrough) -> Fraction:
    return losses.points_at_start(battle, task.side) * Fraction(task.percent, 100)


def inches_to_edge(battle: Battle, unit: Unit, edge: Edge) -> float:
    """From its nearest base."""
    discs = [Disc(corner, 0.0) for corner in unit.box.corners()] if isinstance(unit, Block) else unit.bases
    return min(battle.scenario.table.distance_to(edge, at) - radius for at, radius in discs)


def is_at_edge(battle: Battle, unit: Unit, edge: Edge) -> bool:
    """Whether it could leave by that edge: near enough, and neither engaged nor fleeing."""
    if not within(inches_to_edge(battle, unit, edge), EDGE_REACH):
        return False
    return not (isinstance(unit, Band) and unit.fleeing) and not tape.engaged_with(battle, unit)


def leaving(battle: Battle, task: BreakThrough | Escort) -> list[Unit]:
    """`mission.break_through`: those who go if the round ends now."""
    units = bearers(battle, task.unit) if isinstance(task, Escort) else battle.army(task.side)
    return [unit for unit in units if unit.id in battle.units and is_at_edge(battle, unit, edge_of(battle, task))]


def depart(now: Resolution, unit: Unit, rule: Rule) -> None:
    now.take_off(unit.id)
    now.battle = replace(now.battle, departed=(*now.battle.departed, replace(unit, aiming_at=None)))
    now.tell(Departed(unit.id, rule=rule))


def battering_dice(battle: Battle, task: Destroy, unit: Unit) -> int:
    """`mission.destroy`: its close-combat dice, if it stands by the objective and is not engaged."""
    at, reach = battle.scenario.objectives[task.objective - 1], objectives.reach_of(battle.scenario, task.objective - 1)
    near = unit.side == task.side and any(within(base.gap_to(at), reach) for base in unit.footprint)
    if not near or not objectives.strength_of(battle, unit) or tape.engaged_with(battle, unit):
        return 0
    return dice_pool.with_hero(battle, unit, dice_pool.melee_pool(battle, unit, charging=False)).dice


def _batter(now: Resolution, number: int, task: Destroy) -> None:
    for unit in now.battle.army(task.side):
        progress = now.battle.progress_of(number)
        if progress.damage < task.toughness and (dice := battering_dice(now.battle, task, unit)):
            faces = now.roll(dice)
            damage = min(progress.damage + icons(faces), task.toughness)
            now.note_progress(number, replace(progress, damage=damage))
            now.tell(Battered(task.objective - 1, unit.id, faces, task.toughness - damage, rule=Rule.MISSION_DESTROY))
