"""Positions as numbers, all from stats and geometry. Changing any of them calls for a retraining."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.ai.judgement import gains, goal_inputs, pair_inputs, unit_inputs
from game.ai.judgement.goal_inputs import COULD_BRING, MOST_ROUNDS, STAKES, THERE, TURNS
from game.ai.judgement.pair_inputs import CHARGE, ENGAGED, FIGHT, HARM, MOVING_SHOT, SHOT
from game.ai.judgement.rows import Numbers, blank, unpacked
from game.ai.judgement.scope import Scope
from game.ai.judgement.unit_inputs import IS_BLOCK, ORDER, PRESENT, RADIUS, TO_ACT, WORTH, X, Y
from game.geometry.shapes import clamp
from game.rules import command
from game.rules.battle import Battle
from game.rules.table import SIDES

# Each has some more than its rows, worked out here from several rows at once.
UNIT_INPUTS = unit_inputs.COLUMNS - PRESENT + 4
PAIR_INPUTS = pair_inputs.COLUMNS + 7
PART_INPUTS = goal_inputs.PART_COLUMNS + 3
GOAL_INPUTS = goal_inputs.GOAL_COLUMNS - STAKES + 4
SIDE_INPUTS = 12


class Inputs(NamedTuple):
    """Each is by position, and then has Red's and Blue's view. A unit or a goal that begins with 0 is padding.

    After those two axes, `units` is [unit, :], `pairs` [own unit, enemy, :], `parts` [unit, goal, :], `goals` and
    `stakes` [goal, :], and `sides` and `tallies` [:].
    """

    units: Numbers
    pairs: Numbers
    parts: Numbers
    goals: Numbers
    sides: Numbers
    stakes: Numbers
    tallies: Numbers


def inputs_of(battles: Sequence[Battle], scopes: Sequence[Scope]) -> Inputs:
    """The scopes must have the same goals."""
    units, pairs, parts, goals, sides = _rows(battles, scopes)
    to_act, present = units[..., TO_ACT], units[..., PRESENT]
    engaged = pairs[..., ENGAGED].max(3)
    harm = _harm(pairs, engaged)
    worths = np.maximum(units[:, ::-1, None, :, WORTH], 0.01) * (gains.HUNDRED / HARM)
    most = harm.max(3)
    more_of_pairs = [
        harm,
        np.minimum(harm / worths, 1),
        harm / (most[..., None] + 0.05),
        harm * to_act[..., None],
        np.sign(units[:, ::-1, None, :, ORDER] - units[..., ORDER, None]),
        *_screens(units),
    ]
    suffered = (harm * more_of_pairs[2] ** 2).sum(2)[:, ::-1] / worths[:, ::-1, 0]
    more_of_units = [engaged, most, np.minimum(suffered, 2), engaged * to_act]
    more_of_parts, more_of_goals = _contests(parts, goals, sides, to_act * (1 - 0.7 * engaged), present)
    return Inputs(
        _joined(units[..., PRESENT:], more_of_units),
        _joined(pairs, more_of_pairs),
        _joined(parts, more_of_parts),
        _joined(goals[..., STAKES:], more_of_goals),
        sides[..., :SIDE_INPUTS],
        goals[..., :STAKES],
        sides[..., SIDE_INPUTS:],
    )


def _joined(rows: Numbers, more: Sequence[Numbers]) -> Numbers:
    return np.concatenate([rows, np.stack(more, -1)], -1, dtype=np.float32)


def _rows(battles: Sequence[Battle], scopes: Sequence[Scope]) -> tuple[Numbers, ...]:
    seen = [scope.armies(battle) for battle, scope in zip(battles, scopes, strict=True)]
    most = max(1, *(len(army) for armies in seen for army in armies))
    count = len(scopes[0].objectives) + len(scopes[0].tasks)
    no_unit, no_pair = blank(unit_inputs.COLUMNS), blank(2 * pair_inputs.COLUMNS)
    no_parts, no_goal = blank(max(count, 1) * goal_inputs.PART_COLUMNS), blank(goal_inputs.GOAL_COLUMNS)
    units, pairs, parts, goals, sides = [], [], [], [], []
    for battle, scope, (reds, blues) in zip(battles, scopes, seen, strict=True):
        for army, played in zip((reds, blues), goal_inputs.part_rows(battle, scope, (reds, blues)), strict=True):
            units += [*unit_inputs.unit_rows(battle, army), no_unit * (most - len(army))]
            parts += [*played, no_parts * (most - len(army) * bool(count))]
        for red in reds:
            pairs += [pair_inputs.pair_row(battle, red, blue) for blue in blues]
            pairs.append(no_pair * (most - len(blues)))
        pairs.append(no_pair * (most * (most - len(reds))))
        goals += goal_inputs.goal_rows(battle, scope) or [no_goal] * 2
        sides.append(_sides(battle))
    size, both = (len(battles), 2), unpacked(pairs, len(battles), most, most, 2)
    return (
        unpacked(units, *size, most),
        np.stack([both[:, :, :, 0], both[:, :, :, 1].swapaxes(1, 2)], 1),
        unpacked(parts, *size, most, max(count, 1)),
        unpacked(goals, *size, max(count, 1)),
        np.array(sides, np.float32),
    )


def _harm(pairs: Numbers, engaged: Numbers) -> Numbers:
    """What each could do to each in its next turn. One who is engaged can only fight, and cannot be shot at."""
    shot = np.maximum(pairs[..., SHOT], pairs[..., MOVING_SHOT]) * (1 - engaged[:, ::-1, None])
    harm: Numbers = pairs[..., FIGHT] + np.maximum(pairs[..., CHARGE], shot) * (1 - engaged[..., None])
    return harm


def _screens(units: Numbers) -> list[Numbers]:
    """How much a friend, and how much another enemy, stands in each unit's way to each enemy."""
    at, radius = units[..., X] + 1j * units[..., Y], units[..., RADIUS]
    way = at[:, ::-1, None, :] - at[..., None]
    length = np.maximum(abs(way), 0.01)
    ahead, found = (way / length).conj()[..., None], []
    berth = (radius * (0.3 + 0.7 * units[..., IS_BLOCK]))[..., None, None]
    for view in (slice(None), slice(None, None, -1)):
        local = (at[:, view, None, :] - at[..., None])[:, :, :, None] * ahead
        across = berth + radius[:, view, None, None] - abs(local.imag)
        between = (local.real > 0.5) & (local.real < length[..., None] - 1)
        found.append((across.clip(0, 1.5) * between * units[:, view, None, None, :, PRESENT]).max(4) / 1.5)
    return found


def _contests(
    parts: Numbers, goals: Numbers, sides: Numbers, free: Numbers, present: Numbers
) -> tuple[list[Numbers], list[Numbers]]:
    """Who is at each goal now, who could be by the end of the round, and who by the end of the battle."""
    there, turns = parts[..., THERE], parts[..., TURNS]
    coming = (parts[..., COULD_BRING] - there) * free[..., None]
    turns_left = MOST_ROUNDS * sides[:, :, None, None, 0] + free[..., None]
    # The second column of a goal says that it is an objective.
    nearest = (turns + 9 * (1 - goals[:, :, None, :, STAKES + 1])).min(3, keepdims=True)
    in_time = (turns_left - 3 * turns).clip(-1.5, 1.5) * present[..., None]
    now, more = there.sum(2), coming.sum(2)
    lead = now - now[:, ::-1]
    margins = [12 * lead, 2 * lead, 4 * (lead + more), 4 * (lead - more[:, ::-1])]
    return [coming, in_time, (turns - nearest).clip(0, 1)], [each.clip(-1, 1) for each in margins]


def _sides(battle: Battle) -> list[list[float]]:
    """Each side's inputs, and then its tally."""
    scenario, start, left = battle.scenario, gains.armies(battle), gains.points_left(battle)
    rounds_left, turns = scenario.rounds - battle.round, len(battle.queue) + len(battle.played)
    to_come = len(battle.queue) / turns if turns else float(battle.phase != "end")
    views = []
    for side in SIDES:
        spare = left[side] / start[side] - 1 + scenario.mission.breaking_point / 100
        away = sum(len(unit.bases) for unit in (*battle.reserves, *battle.expected) if unit.side == side)
        numbers = [
            min(rounds_left / MOST_ROUNDS, 1.0),
            rounds_left == 0,
            rounds_left == 1,
            to_come,
            2 * spare,
            clamp(1 - 5 * spare, 0, 1),
            spare < 0,
            command.points(battle, side) / 2,
            scenario.options.giving_ground,
            battle.side_to_act == side,
            min(away / 20, 2.0),
            battle.phase in ("deploy", "initiative"),
        ]
        views.append(numbers + goal_inputs.tally_row(battle, side, left[side]))
    return views
