"""The turn manager: rolls initiative, hands the turn on, and closes the round."""

from msgspec.structs import replace

from game.rules import victory
from game.rules.battle import Battle, Turn
from game.rules.events import InitiativeRolled, RoundBegan, RoundEnded, TurnBegan
from game.rules.kinds import mobs, squads
from game.rules.resolution import Resolution
from game.rules.rule_ids import Rule
from game.rules.table import Side
from game.rules.units import Band


def priority(battle: Battle) -> Side:
    return "red" if battle.round % 2 else "blue"


def roll_initiative(now: Resolution) -> None:
    now.tell(RoundBegan(now.battle.round, rule=Rule.ROUND_INITIATIVE))
    turns, fumbled = [], []
    for unit in now.battle.units.values():
        if isinstance(unit, Band) and unit.kind == "squad":
            rolled = squads.roll_initiative(now, unit)
            turns += rolled
            if not rolled:
                fumbled.append(unit.id)
                _unpin(now, unit.id)
        else:
            faces = now.roll(1)
            turns.append(Turn(unit.id, faces[0] + now.battle.profile(unit).initiative))
            now.tell(InitiativeRolled(unit.id, faces, turns[-1].score, rule=Rule.ROUND_INITIATIVE))
    battle = now.battle
    turns.sort(key=lambda turn: (-turn.score, battle.units[turn.unit].side != priority(battle)))
    now.battle = replace(battle, phase="turn", queue=tuple(turns), played=(), fumbled=tuple(fumbled))
    _begin_turn(now)


def carry_on(now: Resolution, declined: bool) -> None:
    """After any order within a turn. `declined` says that the unit ended it without having done anything."""
    if ended := victory.wipe_out(now.battle):
        victory.end_battle(now, ended)
        return
    turn, *later = now.battle.queue
    over = now.ends_turn or turn.unit not in now.battle.units
    if over and turn.unit in now.battle.units:
        if not turn.leader:
            _unpin(now, turn.unit)
        elif not declined:
            now.put(replace(now.band(turn.unit), acted_early=turn.leader))
    queue = tuple([each for each in later if _still_stands(now, each)])
    if over:
        now.battle = replace(now.battle, queue=queue, played=(*now.battle.played, turn), has_moved=False)
        _begin_turn(now)
    else:
        now.battle = replace(now.battle, queue=(turn, *queue))


def end_round(now: Resolution) -> None:
    mobs.test_nerve(now)
    victory.score_objectives(now)
    for unit in now.battle.units.values():
        if isinstance(unit, Band) and (unit.acted_early or unit.lost_this_round):
            now.put(replace(unit, acted_early=None, lost_this_round=False))
    now.tell(RoundEnded(now.battle.round, rule=Rule.ROUND_END))
    if ended := victory.wipe_out(now.battle) or victory.verdict(now.battle):
        victory.end_battle(now, ended)
    else:
        now.battle = replace(now.battle, round=now.battle.round + 1, phase="initiative", played=(), fumbled=())


def _begin_turn(now: Resolution) -> None:
    if now.battle.queue:
        turn = now.battle.queue[0]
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
        _unpin(now, unit.id)
        return False
    return True


def _unpin(now: Resolution, unit_id: str) -> None:
    """A pin lasts until the unit's next turn has ended or been missed."""
    unit = now.battle.units[unit_id]
    if isinstance(unit, Band) and unit.pinned:
        now.put(replace(unit, pinned=False))
