"""`squad.word`: in place of acting alone, a leader who is early gives the squad one word of command."""

from msgspec.structs import replace

from game.rules.battle import Battle
from game.rules.combat import aiming, attacks
from game.rules.events import WordGiven
from game.rules.kinds import squads
from game.rules.orders import FollowMe, LeadersWord, TakeAim
from game.rules.refusal import Refusal, check_switch
from game.rules.resolution import Resolution
from game.rules.rule_ids import Rule
from game.rules.units import Band, Unit

FOLLOW_DN = 2


def check(battle: Battle, unit: Unit, word: LeadersWord) -> Band:
    check_switch(battle.scenario.options.leaders_order, Rule.SQUAD_WORD)
    if not (battle.early_leader and isinstance(unit, Band) and unit.kind == "squad"):
        raise Refusal(Rule.SQUAD_WORD, "Only a squad's leader gives the word, in an early turn.")
    if battle.has_moved:
        raise Refusal(Rule.SQUAD_WORD, "The leader has moved, and so is acting alone.")
    if isinstance(word, TakeAim):
        target = attacks.enemy_of(battle, unit, word.target)
        if unit.aiming_at == target.id:
            raise Refusal(Rule.AIM_BONUS, f"{unit.name} is aiming at {target.name} already.")
        attacks.shot(squads_turn(battle), unit, target)
    elif isinstance(word, FollowMe):
        if squad_is_next(battle):
            raise Refusal(Rule.SQUAD_WORD, f"{unit.name} acts next in any case.")
    elif not unit.pinned:
        raise Refusal(Rule.SQUAD_WORD, f"{unit.name} is not pinned.")
    return unit


def squad_is_next(battle: Battle) -> bool:
    """In an early turn, whether nobody acts between the leader and his squad."""
    return battle.queue[1].unit == battle.queue[0].unit


def squads_turn(battle: Battle) -> Battle:
    """From an early turn, the battle as it would be if the whole squad acted now."""
    early, *later = battle.queue
    turn = next(turn for turn in later if turn.unit == early.unit)
    return replace(battle, queue=(replace(turn, score=early.score), *(each for each in later if each is not turn)))


def give(now: Resolution, squad: Band, word: LeadersWord) -> None:
    if isinstance(word, TakeAim):
        now.tell(WordGiven(squad.id, "take_aim", rule=Rule.SQUAD_WORD))
        aiming.aim(now, squad, now.battle.units[word.target])
    elif isinstance(word, FollowMe):
        now.tell(WordGiven(squad.id, "follow_me", rule=Rule.SQUAD_WORD))
        if now.test(squad, squads.discipline_dice(now.battle, squad), FOLLOW_DN, Rule.SQUAD_WORD).passed:
            now.battle = replace(now.battle, queue=(now.battle.queue[0], *squads_turn(now.battle).queue))
        else:
            turn, *others = squads_turn(now.battle).queue
            last = replace(turn, score=now.battle.queue[-1].score)
            now.battle = replace(now.battle, queue=(now.battle.queue[0], *others, last))
    else:
        now.tell(WordGiven(squad.id, "steady", rule=Rule.SQUAD_WORD))
        now.put(replace(squad, pinned=False))
    now.ends_turn = True
