"""Whether a leader's early turn holds anything worth asking a player about."""

from itertools import takewhile

from game.geometry.shapes import within
from game.rules import engine, tape
from game.rules.battle import Battle
from game.rules.combat import dice_pool
from game.rules.kinds import squads
from game.rules.leaders_word import squads_turn
from game.rules.movement import allowance
from game.rules.orders import Fight, Shoot, TakeAim
from game.rules.table import opponent
from game.rules.units import Band, Unit


def has_choice(battle: Battle) -> bool:
    """The leader could attack, or give a word that might change something. Only to step about alone is no choice."""
    squad = battle.active
    assert isinstance(squad, Band)
    if battle.has_moved:
        return True
    enemies = battle.army(opponent(squad.side))
    if battle.scenario.options.leaders_order and squad.kind == "squad":
        if squad.pinned or (
            not squad.aiming_at and any(not engine.check(battle, TakeAim(each.id)) for each in enemies)
        ):
            return True
        if _stands_to_lose_by_waiting(battle, squad):
            return True
    order = Fight if tape.engaged_with(battle, squad) else Shoot
    return any(not engine.check(battle, order(each.id)) for each in near_enough(battle, squad))


def near_enough(battle: Battle, squad: Band) -> list[Unit]:
    """The only enemies whom the leader might attack. A refusal is slow to word, so the others are not asked about."""
    if engaged := tape.engaged_with(battle, squad):
        return engaged
    reach, leader = dice_pool.longest_range(battle, squad), [squad.head.base]
    enemies = battle.army(opponent(squad.side))
    return [each for each in enemies if within(tape.distance(leader, squads.measured_at(each)), reach)]


def _stands_to_lose_by_waiting(battle: Battle, squad: Band) -> bool:
    """Whether an enemy who acts before the squad is near enough for either to attack the other."""
    whole = squads_turn(battle)
    sooner = (battle.units[turn.unit] for turn in takewhile(lambda turn: turn.unit != squad.id, battle.queue[1:]))
    for enemy in (unit for unit in sooner if unit.side != squad.side):
        reaches = [
            ask(whole, unit) for unit in (squad, enemy) for ask in (allowance.charge_reach, dice_pool.longest_range)
        ]
        near = within(tape.distance(squad.footprint, enemy.footprint), max(reaches))
        if near and tape.sees(battle, squad.bases, enemy.bases):
            return True
    return False
