"""The turn manager: rolls initiative, hands the turn on, and closes the round."""

from msgspec.structs import replace

from game.rules import command, deployment, victory
from game.rules.battle import Battle, Turn
from game.rules.events import InitiativeRolled, RoundBegan, RoundEnded, TurnBegan, Waited
from game.rules.kinds import mobs, squads
from game.rules.missions import carrying, objectives, tasks
from game.rules.refusal import Refusal, check_switch
from game.rules.resolution import Resolution
from game.rules.rule_ids import Rule
from game.rules.table import Side
from game.rules.units import Band, Unit


def priority(battle: Battle) -> Side:
    return "red" if battle.round % 2 else "blue"


def roll_initiative(now: Resolution) -> None:
    """`round.initiative`"""
    now.tell(RoundBegan(now.battle.round, rule=Rule.ROUND_INITIATIVE))
    command.refill(now)
    turns, fumbled = [], []
    for unit in now.battle.units.values():
        if isinstance(unit, Band) and unit.kind == "squad":
            rolled = squads.roll_initiative(now, unit)
            turns += rolled
            if not rolled:
                fumbled.append(unit.id)
                _recover(now, unit.id)
        else:
            faces = now.roll(1)
            turns.append(Turn(unit.id, faces[0] + now.battle.profile(unit).initiative))
            now.tell(InitiativeRolled(unit.id, faces, turns[-1].score, rule=Rule.ROUND_INITIATIVE))
    battle = now.battle
    turns.sort(key=lambda turn: (-turn.score, battle.units[turn.unit].side != priority(battle)))
    now.battle = replace(battle, phase="turn", queue=tuple(turns), played=(), fumbled=tuple(fumbled))
    _begin_turn(now)


def carry_on(now: Resolution, declined: bool) -> None:
    """`round.turn`: after any order within a turn. `declined` says that the unit ended it having done nothing."""
    if ended := victory.wipe_out(now.battle):
        victory.end_battle(now, ended)
        return
    carrying.follow_carriers(now)
    turn, *later = now.battle.queue
    over = now.ends_turn or turn.unit not in now.battle.units
    if over and turn.unit in now.battle.units:
        if not turn.leader:
            _recover(now, turn.unit)
            carrying.pick_up(now, now.battle.units[turn.unit])
        elif not declined:
            now.put(replace(now.band(turn.unit), acted_early=turn.leader))
    queue = tuple([each for each in later if _still_stands(now, each)])
    if over:
        now.battle = replace(now.battle, queue=queue, played=(*now.battle.played, turn), has_moved=False)
        _begin_turn(now)
    else:
        now.battle = replace(now.battle, queue=(turn, *queue))


def check_wait(battle: Battle, unit: Unit) -> None:
    check_switch(battle.scenario.options.wait, Rule.ROUND_WAIT)
    squads.forbid_early(battle, "wait")
    if battle.has_moved:
        raise Refusal(Rule.ROUND_WAIT, f"{unit.name} has moved, and must finish its turn.")
    if unit.side in battle.waited:
        raise Refusal(Rule.ROUND_WAIT, f"{unit.side.title()} has had its one wait of this round.")
    if len(battle.queue) == 1:
        raise Refusal(Rule.ROUND_WAIT, f"{unit.name} is the last to act in any case.")


def wait(now: Resolution) -> None:
    """`round.wait`: the unit drops to the end of the order."""
    turn, *later = now.battle.queue
    queue = (*later, replace(turn, score=later[-1].score, waited=True))
    now.battle = replace(now.battle, queue=queue, waited=(*now.battle.waited, now.battle.units[turn.unit].side))
    now.tell(Waited(turn.unit, rule=Rule.ROUND_WAIT))
    _begin_turn(now)


def end_round(now: Resolution) -> None:
    """`round.end`"""
    mobs.test_nerve(now)
    carrying.follow_carriers(now)
    objectives.score(now)
    for unit in now.battle.units.values():
        if isinstance(unit, Band) and (unit.acted_early or unit.lost_this_round):
            now.put(replace(unit, acted_early=None, lost_this_round=False))
    tasks.judge(now)
    carrying.follow_carriers(now)
    now.tell(RoundEnded(now.battle.round, rule=Rule.ROUND_END))
    if ended := victory.verdict(now.battle):
        victory.end_battle(now, ended)
    else:
        now.battle = replace(
            now.battle, round=now.battle.round + 1, phase="initiative", played=(), fumbled=(), waited=()
        )
        deployment.call_up(now)


def _begin_turn(now: Resolution) -> None:
    if now.battle.queue:
        turn = now.battle.queue[0]
        if not turn.leader and (unit := now.battle.units[turn.unit]).braced:
            now.put(replace(unit, braced=False))
        now.tell(TurnBegan(turn.unit, bool(turn.leader), rule=Rule.SQUAD_EARLY if turn.leader else Rule.ROUND_TURN))
    else:
        now.battle = replace(now.battle, phase="end")


def _still_stands(now: Resolution, turn: Turn) -> bool:
    """A turn is dropped when nobody is left to take it."""
    unit = now.battle.units.get(turn.unit)
    if not isinstance(unit, Band):
        return unit is not None
    if turn.leader:
        return unit.head.id == turn.leader
    if unit.kind == "lone" and unit.head.id == unit.acted_early:
        _recover(now, unit.id)
        return False
    return True


def _recover(now: Resolution, unit_id: str) -> None:
    """A unit is pinned, or reels, until its next turn has ended or been missed."""
    unit = now.battle.units[unit_id]
    if isinstance(unit, Band) and unit.pinned:
        now.put(unit := replace(unit, pinned=False))
    if unit.reeling:
        now.put(replace(unit, reeling=False))
