"""A block's move, step by step."""

import math
from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from game.geometry import sweeps
from game.geometry.index import Entry
from game.geometry.shapes import SLACK, Box, Point, Polygon, bounds_of, rotated, shifted, within
from game.rules import tape
from game.rules.battle import Battle
from game.rules.casualties import keep_survivors
from game.rules.events import Crossed, Gait, Marched, Slain
from game.rules.kinds import hordes
from game.rules.kinds.stragglers import are_stragglers
from game.rules.movement import allowance
from game.rules.movement.band_moves import rule_of
from game.rules.orders import Step
from game.rules.refusal import Refusal
from game.rules.resolution import Resolution
from game.rules.rule_ids import Rule
from game.rules.spatial_index import ALL_BASES, BASES, BLOCKS, IMPASSABLE, SLOWING, called, index_of
from game.rules.table import opponent
from game.rules.units import Band, Block
from game.rules.wording import exact_inches, inches

# A wheel is looked at this often, in inches of its far corner's travel, to count the companies that cross.
_CROSSING_SAMPLE = 0.05


class Manoeuvre(NamedTuple):
    """A checked move: the block where it ends, how it got there, and whom it ran into."""

    block: Block
    events: tuple[Marched, ...]
    crossings: tuple[Crossed, ...] = ()
    # Stragglers' unit and model ids.
    crushed: frozenset[tuple[str, str]] = frozenset()

    @property
    def resolve_cost(self) -> int:
        return sum(crossing.own_loss for crossing in self.crossings)


def pivot(block: Block, degrees: float) -> Point:
    """The front corner that stands still in a wheel."""
    return block.box.corners()[1 if degrees > 0 else 0]


def stepped(block: Block, step: Step, share: float = 1.0) -> Block:
    """The block after a step, or that share of it."""
    if step.wheel:
        return block.posed(
            rotated(block.at, pivot(block, step.wheel), step.wheel * share), block.facing + step.wheel * share
        )
    x, y = block.box.ahead
    at = shifted(shifted(block.at, (x, y), (step.advance or 0) * share), (-y, x), (step.sidestep or 0) * share)
    return block.posed(at, block.facing)


def cost(block: Block, step: Step) -> float:
    """A wheel pays its outer corner's arc; sideways and backwards cost double."""
    advance = step.advance or 0.0
    arc = math.radians(abs(step.wheel or 0.0)) * block.width
    return arc + 2 * abs(step.sidestep or 0.0) + (advance if advance > 0 else -2 * advance)


def check_march(battle: Battle, block: Block, steps: Sequence[Step], run: bool) -> Manoeuvre:
    if any([step.advance, step.wheel, step.sidestep].count(None) != 2 for step in steps):
        raise Refusal(Rule.INPUT, "Each step is exactly one of advance, wheel and sidestep.")
    return trace(battle, block, steps, allowance.gait(battle, block, "run" if run else "move"))


def trace(
    battle: Battle, block: Block, steps: Sequence[Step], gait: Gait, charged: Band | Block | None = None
) -> Manoeuvre:
    """Follows the steps, and refuses them if they are too long, blocked, or end where the block may not stand."""
    steps = [step for step in steps if cost(block, step) > 1e-9]
    running, spent = gait in ("run", "charge"), sum(cost(block, step) for step in steps)
    # A block that is driven back pays nothing of its own move.
    spent *= gait != "give_ground"
    if not within(spent, whole := allowance.allowance(battle, block, running)):
        message = f"These steps cost {inches(spent, limit=whole)}; {block.name} has {exact_inches(whole)}."
        raise Refusal(Rule.MOVE_DISTANCE, message)
    stages = [block]
    for step in steps:
        stages.append(stepped(stages[-1], step))
    ground = [polygon for stage, step in zip(stages, steps, strict=False) for polygon in _covered(stage, step)]
    extent = bounds_of(chain(block.box.corners(SLACK), *ground))
    if ground and not all(battle.scenario.table.holds(corner, SLACK) for corner in (extent[:2], extent[2:])):
        raise Refusal(Rule.MOVE_BLOCKED, f"{block.name} would leave the table.")
    solid, slowing = hindrances(battle, block)
    index, layers = index_of(battle), solid | slowing | BLOCKS[block.side]
    met = sorted({entry for polygon in ground for entry in index.under(polygon, layers, block.id)})
    for entry in met:
        if (entry.layer & solid and not is_straggler(battle, entry)) or (charged and entry.key == charged.id):
            raise Refusal(Rule.MOVE_BLOCKED, f"{block.name} would run into {called(battle, entry)}.")
    slowed = any(entry.layer & slowing for entry in met)
    if not within(spent, left := allowance.allowance(battle, block, running, slowed)):
        message = f"These steps cost {inches(spent, limit=left)}, and slowing terrain leaves {block.name}"
        raise Refusal(Rule.MOVE_DISTANCE, f"{message} {exact_inches(left)}.")
    check_standing(battle, stages[-1], may_engage=gait == "charge")
    in_the_way = (battle.units[entry.key] for entry in met if entry.layer & BLOCKS[block.side])
    friends = [friend for friend in in_the_way if isinstance(friend, Block)]
    for friend in friends:
        if refusal := hordes.why_not_cross(battle, block, friend):
            raise refusal
    trails = _trails(stages, steps) if friends else []
    crossings = (hordes.crossing(battle, block, trails, friend) for friend in friends)
    crossed = [(battle.units[entry.key], entry.number) for entry in met if is_straggler(battle, entry)]
    crushed = frozenset((unit.id, unit.models[number].id) for unit, number in crossed if isinstance(unit, Band))
    poses = tuple(stage.pose for stage in stages)
    event = Marched(
        block.id,
        gait,
        poses,
        round(spent, 3),
        slowed,
        rule=Rule.BLOCK_MOVE if gait in ("move", "run") else rule_of(gait),
    )
    return Manoeuvre(stages[-1], (event,), tuple(crossing for crossing in crossings if crossing), crushed)


def hindrances(battle: Battle, block: Block) -> tuple[int, int]:
    """The index's layers that stop the block, and those that slow it. Pass over any entry that `is_straggler`."""
    profile, enemy = battle.profile(block), opponent(block.side)
    solid = (0 if profile.moves_over_terrain else IMPASSABLE) | BASES[enemy]
    return solid, 0 if profile.is_nebulous else SLOWING


def is_straggler(battle: Battle, entry: Entry) -> bool:
    """`mob.stragglers`: an enemy block moves as if they were absent."""
    return entry.key in battle.units and are_stragglers(battle, battle.units[entry.key])


def check_standing(battle: Battle, block: Block, may_engage: bool) -> None:
    """`table.room` and `move.engaged` for a block in a new place. Enemy stragglers count for nothing."""
    if not all(battle.scenario.table.holds(corner) for corner in block.box.corners()):
        raise Refusal(Rule.TABLE_ROOM, f"{block.name} would not be wholly on the table.")
    for entry in index_of(battle).under(block.box.corners(SLACK), IMPASSABLE | ALL_BASES, block.id):
        if entry.layer & BASES[block.side] or not is_straggler(battle, entry):
            raise Refusal(Rule.TABLE_ROOM, f"{block.name} would overlap {called(battle, entry)}.")
    if not may_engage and (enemies := allowance.holding(battle, block)):
        raise Refusal(Rule.MOVE_ENGAGED, f'{block.name} would end within 1" of {enemies[0].name}; only a charge may.')


def march(now: Resolution, checked: Manoeuvre, sparing: str | None = None) -> None:
    """A move in the block's own turn."""
    now.put_moved(checked.block, ends_turn=checked.events[0].how in ("run", "fall_back", "charge"))
    carry_out(now, checked, sparing)


def carry_out(now: Resolution, checked: Manoeuvre, sparing: str | None = None) -> None:
    """Stragglers in the way die, unless they are the unit spared: the one charged."""
    block = checked.block
    now.put(block)
    now.events += checked.events
    near = {enemy.id for enemy in tape.engaged_with(now.battle, block) if are_stragglers(now.battle, enemy)}
    for id in sorted((near | {unit for unit, _ in checked.crushed}) - {sparing}):
        _crush(now, now.band(id), checked)
    for crossing in checked.crossings:
        now.tell(crossing)
        hordes.lose_resolve(now, crossing.through, crossing.their_loss, Rule.HORDE_DISORDER)
    hordes.lose_resolve(now, block.id, checked.resolve_cost, Rule.HORDE_DISORDER)


def _crush(now: Resolution, stragglers: Band, checked: Manoeuvre) -> None:
    survivors = []
    for model in stragglers.models:
        if (stragglers.id, model.id) in checked.crushed or tape.in_reach(now.battle, [checked.block.box], [model.base]):
            now.tell(Slain(stragglers.id, model.id, model.at, rule=Rule.MOB_STRAGGLERS))
        else:
            survivors.append(model)
    keep_survivors(now, stragglers, tuple(survivors), Rule.MOB_STRAGGLERS)


def _covered(block: Block, step: Step) -> list[Polygon]:
    if step.wheel:
        return sweeps.wheeled(block.box, pivot(block, step.wheel), step.wheel)
    return [sweeps.slid(block.box, stepped(block, step).box).corners(SLACK)]


def _trails(stages: Sequence[Block], steps: Sequence[Step]) -> list[list[Box]]:
    """The ground that each company covers."""
    trails: list[list[Box]] = [[] for _ in stages[0].bases]
    for (start, end), step in zip(pairwise(stages), steps, strict=True):
        if step.wheel:
            looks = math.ceil(math.radians(abs(step.wheel)) * math.hypot(start.width, start.depth) / _CROSSING_SAMPLE)
            hub, turns = pivot(start, step.wheel), (step.wheel * (look + 1) / looks for look in range(looks))
            places = [sweeps.turned(start.bases, hub, turn) for turn in turns]
        else:
            places = [tuple(map(sweeps.slid, start.bases, end.bases))]
        for companies in places:
            for trail, company in zip(trails, companies, strict=True):
                trail.append(company)
    return trails
