"""`command.points`: the few points that a side has each round, and the three things that one buys."""

from msgspec.structs import replace

from game.rules.battle import Battle, Turn
from game.rules.events import CommandSpent
from game.rules.kinds.squads import FUMBLE
from game.rules.refusal import Refusal, check_switch
from game.rules.resolution import Resolution
from game.rules.rule_ids import Rule
from game.rules.table import SIDES, Side
from game.rules.units import Unit

POINTS_A_ROUND = 2
MOST_POINTS = 3
PRESS_DICE = 3


def points(battle: Battle, side: Side) -> int:
    return battle.command.get(side, 0)


def refill(now: Resolution) -> None:
    if now.battle.scenario.options.command:
        command = {side: min(points(now.battle, side) + POINTS_A_ROUND, MOST_POINTS) for side in SIDES}
        now.battle = replace(now.battle, command=command)


def check_press(battle: Battle, unit: Unit) -> None:
    _check_points(battle, unit.side)
    if battle.queue[0].pressed:
        raise Refusal(Rule.COMMAND_PRESS, f"{unit.name} is pressed already.")


def press(now: Resolution, unit: Unit) -> None:
    """`command.press`: more dice for this turn's attack."""
    now.battle = now.battle.with_turn(replace(now.battle.queue[0], pressed=True))
    _spend(now, unit, Rule.COMMAND_PRESS)


def check_rouse(battle: Battle, unit: Unit, squad: Unit) -> None:
    _check_points(battle, unit.side)
    if squad.id not in battle.fumbled:
        raise Refusal(Rule.COMMAND_ROUSE, f"{squad.name} has not fumbled this round.")


def rouse(now: Resolution, squad: Unit) -> None:
    """`command.rouse`: the leader's die is rolled again and, unless it is another fumble, the squad acts last."""
    (die,) = now.roll(1)
    _spend(now, squad, Rule.COMMAND_ROUSE, die)
    if die != FUMBLE:
        battle = now.battle
        fumbled = tuple(id for id in battle.fumbled if id != squad.id)
        now.battle = replace(battle, queue=(*battle.queue, Turn(squad.id, battle.queue[-1].score)), fumbled=fumbled)


def check_call(battle: Battle, unit: Unit, friend: Unit) -> None:
    _check_points(battle, unit.side)
    if friend.id == unit.id:
        raise Refusal(Rule.COMMAND_CALL, "A unit calls another forward, not itself.")
    places = [place for place, turn in enumerate(battle.queue) if turn.unit == friend.id and not turn.leader]
    if not places:
        raise Refusal(Rule.COMMAND_CALL, f"{friend.name} has no turn to come this round.")
    if places == [1]:
        raise Refusal(Rule.COMMAND_CALL, f"{friend.name} acts next in any case.")


def call(now: Resolution, friend: Unit) -> None:
    """`command.call`: a friend acts straight after this turn. A squad comes whole, so its leader is no longer early."""
    turn, *later = now.battle.queue
    called = next(each for each in later if each.unit == friend.id and not each.leader)
    rest = (each for each in later if each.unit != friend.id)
    now.battle = replace(now.battle, queue=(turn, replace(called, score=turn.score), *rest))
    _spend(now, friend, Rule.COMMAND_CALL)


def _check_points(battle: Battle, side: Side) -> None:
    check_switch(battle.scenario.options.command, Rule.COMMAND_POINTS)
    if not points(battle, side):
        raise Refusal(Rule.COMMAND_POINTS, "There is no command point left this round.")


def _spend(now: Resolution, on: Unit, rule: Rule, die: int | None = None) -> None:
    left = points(now.battle, on.side) - 1
    now.battle = replace(now.battle, command=now.battle.command | {on.side: left})
    now.tell(CommandSpent(on.side, on.id, left, die, rule=rule))
