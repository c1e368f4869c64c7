"""Finds a block the wheels, sidesteps and changes of formation that take it some turns along a winding route."""

import heapq
import math
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from game.ai.routes import Route, flies_to, line_berth
from game.geometry import sweeps
from game.geometry.shapes import SLACK, Disc, Point, Polygon, bearing, shifted, shortest_turn
from game.rules.battle import Battle
from game.rules.movement import allowance, block_moves, drill
from game.rules.movement.clearance import LEEWAY, berth_of
from game.rules.orders import AboutFace, Reform, Step
from game.rules.spatial_index import BASES, BLOCKS, IMPASSABLE, index_of
from game.rules.table import opponent
from game.rules.units import Block, Formation

Action = Step | Reform | AboutFace
# It gives up after so many poses, or so many since it last found a better one.
_MOST_POSES, _MOST_IN_VAIN = 120, 20
# The search ends once it has gained so many inches; if it cannot, a gain of less than the least is none.
_HORIZON, _LEAST_GAIN = 12.0, 1.5
# Above 1, the search takes a good way sooner rather than the best.
_HASTE = 1.6
_LOOK_AHEAD = 4.0
_FORMATIONS: tuple[Formation, ...] = ("line", "column")


class _Stage(NamedTuple):
    block: Block
    spent: float
    actions: tuple[Action, ...]


def actions_towards(battle: Battle, block: Block, goal: Point, short_by: float) -> tuple[Action, ...]:
    """Empty if the block can get no nearer."""
    return _Search(battle, block, goal).run(short_by)


class _Search:
    def __init__(self, battle: Battle, block: Block, goal: Point) -> None:
        self.battle, self.start, self.index = battle, block, index_of(battle)
        self.stride = allowance.allowance(battle, block, running=True)
        grounded = not flies_to(battle, block, block.centre, goal)
        self.narrow = Route(battle, None, goal, berth_of(block) * grounded)
        self.wide = Route(battle, None, goal, line_berth(block) * grounded)
        self.layers = IMPASSABLE * grounded | BLOCKS[block.side] | BASES[opponent(block.side)]

    def run(self, short_by: float) -> tuple[Action, ...]:
        at_first = self.narrow.distance(self.start.centre)
        enough = max(at_first - _HORIZON, short_by)
        least, best = at_first - min(_LEAST_GAIN, (at_first - short_by) / 2), _Stage(self.start, 0.0, ())
        tickets, seen = count(), set[tuple[object, ...]]()
        waiting = [(0.0, next(tickets), True, self.start, best)]
        give_up = 2 * _MOST_IN_VAIN
        while waiting and len(seen) < min(give_up, _MOST_POSES):
            _, ticket, judged, before, stage = heapq.heappop(waiting)
            if not judged:
                # A pose's way is worked out only once its straight distance says that it might be the best.
                heapq.heappush(waiting, (stage.spent + _HASTE * self._to_go(stage.block), ticket, True, before, stage))
                continue
            block, last = stage.block, stage.actions[-1] if stage.actions else None
            # A small sidestep matters, as it may line the block up with a door.
            aside = round(last.sidestep or 0.0, 1) if isinstance(last, Step) else 0.0
            pose = round(block.centre[0]), round(block.centre[1]), round(block.facing / 10) % 36, block.files, aside
            if pose in seen or (last and not self._is_open(before, last, block)):
                continue
            seen.add(pose)
            if (left := self.narrow.distance(block.centre)) < least - 0.1 * (stage.spent - best.spent):
                least, best, give_up = left, stage, len(seen) + _MOST_IN_VAIN
            if left <= enough:
                return stage.actions
            for action in dict.fromkeys(self._actions(block)):
                after, price = self._after(block, action)
                onward = _Stage(after, stage.spent + price, (*stage.actions, action))
                at_least = onward.spent + _HASTE * math.dist(after.centre, self.narrow.goal) - SLACK
                heapq.heappush(waiting, (at_least, next(tickets), False, block, onward))
        return best.actions

    def _route(self, block: Block) -> tuple[Route, float]:
        """The route that the block would take, and its length. Forming column costs a line a whole move."""
        narrow = self.narrow.distance(block.centre) + self.stride * (block.kind == "regiment" and block.files > 1)
        wide = self.wide.distance(block.centre)
        return (self.wide, wide) if wide < narrow else (self.narrow, narrow)

    def _to_go(self, block: Block) -> float:
        route, inches = self._route(block)
        turn = abs(shortest_turn(bearing(block.centre, route.ahead(block.centre, _LOOK_AHEAD)) - block.facing))
        return inches + min(math.radians(max(turn - 20, 0.0)) * block.width, self.stride, inches) / _HASTE

    def _after(self, block: Block, action: Action) -> tuple[Block, float]:
        if isinstance(action, Step):
            return block_moves.stepped(block, action), block_moves.cost(block, action) + 0.1
        if isinstance(action, Reform):
            return drill.reformed(block, action.formation, action.facing), self.stride
        return block.posed(drill.face_of(block, "rear"), block.facing + 180), self.stride

    def _is_open(self, before: Block, action: Action, after: Block) -> bool:
        ground: list[Polygon] = [after.box.corners(SLACK)]
        if isinstance(action, Step) and action.wheel:
            ground += sweeps.wheeled(before.box, block_moves.pivot(before, action.wheel), action.wheel)
        elif isinstance(action, Step):
            ground = [sweeps.slid(before.box, after.box).corners(SLACK)]
        table = self.battle.scenario.table
        return all(
            all(table.holds(point, SLACK) for point in polygon) and not self.index.under(polygon, self.layers, after.id)
            for polygon in ground
        )

    def _actions(self, block: Block) -> Iterator[Action]:
        route, left = self._route(block)
        marks = [route.ahead(block.centre, inches) for inches in (_LOOK_AHEAD, 2 * _LOOK_AHEAD)]
        wanted = bearing(block.centre, marks[0])
        for inches in (1.0, 3.0, 7.0, *(block.box.local(mark)[1] for mark in marks)):
            if 0.3 < inches < left + 1:
                yield Step(advance=round(inches, 2))
        yield Step(advance=-1.5)
        for inches in (1.5, -1.5, block.box.local(marks[0])[0], *self._sidesteps(block)):
            if abs(inches) > 0.005:
                yield Step(sidestep=round(inches, 3))
        facings = [wanted, *self._along_walls(block, wanted)]
        for turn in (40, -40, *(shortest_turn(facing - block.facing) for facing in facings)):
            if 0.01 < abs(turn) < 135:
                yield Step(wheel=round(turn, 3))
        if abs(shortest_turn(wanted - block.facing)) > 100:
            yield AboutFace()
        if block.kind == "regiment":
            yield from (Reform(shape, round(facing % 360, 3)) for shape in _FORMATIONS for facing in facings)

    def _sidesteps(self, block: Block) -> list[float]:
        """The least to either hand that would clear what is in the lane ahead."""
        box = block.box
        lane = box._replace(at=shifted(block.at, box.ahead, _LOOK_AHEAD / 2), half_depth=_LOOK_AHEAD / 2)
        across = []
        for *_, shape in self.index.under(lane.corners(SLACK), self.layers, block.id):
            if isinstance(shape, Disc):
                across += [box.local(shape.at)[0] + way * shape.radius for way in (-1, 1)]
            else:
                across += [box.local(point)[0] for point in shape.points]
        return [min(across) - box.half_width - LEEWAY, max(across) + box.half_width + LEEWAY] if across else []

    def _along_walls(self, block: Block, wanted: float) -> list[float]:
        """The two facings nearest to the wanted one that are square to the longest wall close by."""
        near = self.index.around(block.bounds.grown(_LOOK_AHEAD), IMPASSABLE)
        outlines = [shape.points for *_, shape in near if not isinstance(shape, Disc)]
        edges = [(points[end - 1], point) for points in outlines for end, point in enumerate(points)]
        longest = max(edges, key=lambda edge: math.dist(*edge), default=None)
        square = bearing(*longest) if longest and math.dist(*longest) > 1.5 else 0.0
        first = square + 90 * math.floor((wanted - square) / 90)
        return [first, first + 90]
