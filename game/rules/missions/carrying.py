"""`mission.carry`: an objective that is picked up, carried and dropped."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from game.geometry.shapes import Disc, Point, rounded
from game.rules import tape
from game.rules.battle import Battle, Progress
from game.rules.events import Carried, DrivenBack, HeroJoined, MobFormed
from game.rules.kinds.stragglers import are_stragglers
from game.rules.missions.goals import Carry
from game.rules.resolution import Resolution
from game.rules.rule_ids import Rule
from game.rules.units import Band, Unit

PICKING_REACH = tape.ENGAGEMENT


def is_carrier(battle: Battle, unit: Unit) -> bool:
    return bool(battle.progress) and any(each.carrier == unit.id for each in battle.progress.values())


def loads(battle: Battle) -> Iterator[tuple[int, Carry, Progress]]:
    """Those still in play: each goal's number, the goal, and how it stands."""
    for number, goal in enumerate(battle.scenario.mission.goals):
        if isinstance(goal, Carry) and not (progress := battle.progress_of(number)).achieved_by:
            yield number, goal, progress


def place_of(battle: Battle, goal: Carry, progress: Progress) -> Point:
    return progress.at or battle.scenario.objectives[goal.objective - 1]


def may_carry(battle: Battle, goal: Carry, unit: Unit) -> bool:
    unfit = are_stragglers(battle, unit) or (isinstance(unit, Band) and unit.fleeing)
    return goal.side in (None, unit.side) and not unfit


def would_pick_up(battle: Battle, unit: Unit) -> int | None:
    """The number of the goal whose objective it takes if its turn ends as it stands here."""
    for number, goal, progress in loads(battle):
        if (
            not progress.carrier
            and _reaches(battle, unit, place_of(battle, goal, progress))
            and may_carry(battle, goal, unit)
            and not is_carrier(battle, unit)
            and not tape.engaged_with(battle, unit)
        ):
            return number
    return None


def _reaches(battle: Battle, unit: Unit, at: Point) -> bool:
    """As for a fight: not through a wall."""
    return any(base.gap_to(at) <= 0 for base in unit.footprint) or tape.in_reach(
        battle, unit.footprint, [Disc(at, 0.0)]
    )


def pick_up(now: Resolution, unit: Unit) -> None:
    for number, goal, _ in loads(now.battle):
        if number == would_pick_up(now.battle, unit):
            now.note_progress(number, Progress(carrier=unit.id, at=_in_the_midst(unit)))
            now.tell(Carried(goal.objective - 1, unit.id, _in_the_midst(unit), rule=Rule.MISSION_CARRY))


def follow_carriers(now: Resolution) -> None:
    """After any order. An objective goes with its carrier, and falls where that was lost, broken or driven back."""
    for number, goal, progress in loads(now.battle):
        if not (id := progress.carrier):
            continue
        for event in now.events:
            if (isinstance(event, MobFormed) and id in event.joined) or (
                isinstance(event, HeroJoined) and id == event.hero
            ):
                id = event.unit
        unit = now.battle.units.get(id)
        driven = any(isinstance(event, DrivenBack) and event.unit == id for event in now.events)
        if unit and not driven and may_carry(now.battle, goal, unit):
            now.note_progress(number, replace(progress, carrier=id, at=_in_the_midst(unit)))
        else:
            now.note_progress(number, replace(progress, carrier=None))
            now.tell(Carried(goal.objective - 1, None, place_of(now.battle, goal, progress), rule=Rule.MISSION_CARRY))


def _in_the_midst(unit: Unit) -> Point:
    """On one of its bases, since the middle of a band may be in a wall."""
    if isinstance(unit, Band):
        return min((model.at for model in unit.models), key=lambda at: round(math.dist(at, unit.centre), 6))
    return rounded(unit.centre)
