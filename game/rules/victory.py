"""`round.victory`: when a battle ends, and who has won."""

from msgspec.structs import replace

from game.rules.battle import Battle
from game.rules.events import BattleEnded, Winner
from game.rules.losses import is_broken, points_lost
from game.rules.missions import tasks
from game.rules.resolution import Resolution
from game.rules.rule_ids import Rule
from game.rules.table import SIDES, greater, opponent


def wipe_out(battle: Battle) -> BattleEnded | None:
    """A side with nobody here or still to come loses, unless some have left by an edge: then the score decides."""
    present = {unit.side for unit in (*battle.units.values(), *battle.reserves, *battle.expected)}
    if len(present) == len(SIDES):
        return None
    if not present or any(unit.side not in present for unit in battle.departed):
        return _on_score(battle)
    return BattleEnded(present.pop(), "wipe_out", rule=Rule.ROUND_VICTORY)


def verdict(battle: Battle) -> BattleEnded | None:
    """At the end of a round."""
    if winners := tasks.winners(battle):
        return (
            BattleEnded(winners.pop(), "mission", rule=Rule.ROUND_VICTORY) if len(winners) == 1 else _on_score(battle)
        )
    if ended := wipe_out(battle):
        return ended
    broken = [side for side in SIDES if is_broken(battle, side)]
    if len(broken) == 1:
        return BattleEnded(opponent(broken[0]), "army_broken", rule=Rule.ROUND_VICTORY)
    return _on_score(battle) if broken or battle.round >= battle.scenario.rounds else None


def end_battle(now: Resolution, ended: BattleEnded) -> None:
    now.tell(ended)
    now.battle = replace(now.battle, phase="over", winner=ended.winner, queue=(), pending=None, deploying=None)


def _on_score(battle: Battle) -> BattleEnded:
    if side := greater(battle.score["red"], battle.score["blue"]):
        return BattleEnded(side, "score", rule=Rule.ROUND_VICTORY)
    winner: Winner = greater(points_lost(battle, "blue"), points_lost(battle, "red")) or "draw"
    return BattleEnded(winner, "tie" if winner == "draw" else "points_destroyed", rule=Rule.ROUND_VICTORY)
