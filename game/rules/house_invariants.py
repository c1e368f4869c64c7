"""What must hold after every order, of the standard rules and the missions. `invariants.Watch` asks."""

from collections import Counter
from collections.abc import Iterator, Sequence

from game.rules import events as happened
from game.rules.battle import Battle
from game.rules.command import MOST_POINTS
from game.rules.events import Event
from game.rules.losses import not_lost
from game.rules.modifiers import total
from game.rules.rule_ids import Rule
from game.rules.table import SIDES
from game.rules.units import models_in
from game.rules.withdrawal import is_open_to

_SWITCHES = {
    Rule.ROUND_WAIT: "wait",
    Rule.SQUAD_WORD: "leaders_order",
    Rule.AIM_WATCH: "watch",
    Rule.ATTACK_DRIVE: "giving_ground",
    Rule.COMMAND_PRESS: "command",
    Rule.COMMAND_ROUSE: "command",
    Rule.COMMAND_CALL: "command",
    Rule.BLOCK_FLANKS: "flanks",
    Rule.BLOCK_WAVER: "wavering",
    Rule.BLOCK_RALLY: "rally",
    Rule.BLOCK_CLOSE: "closing_ranks",
    Rule.HORDE_SURGE: "surge",
    Rule.MOB_FERVOUR: "fervour",
    Rule.HERO_JOIN: "heroes_join",
}


def house_breaches(before: Battle, events: Sequence[Event], after: Battle) -> Iterator[str]:
    for check in (_switches, _attacks, _accounts, _whereabouts):
        yield from check(before, events, after)


def _switches(before: Battle, events: Sequence[Event], after: Battle) -> Iterator[str]:
    attacks = [event.attack for event in events if isinstance(event, happened.Attacked)]
    cited = {event.rule for event in events} | {
        each.rule for attack in attacks for each in attack.pool + attack.defence
    }
    for rule in cited & _SWITCHES.keys():
        if not getattr(after.scenario.options, _SWITCHES[rule]):
            yield f"{rule} is in play, and its switch is off"
    if not all(is_open_to(after, unit.side) for unit in after.withdrawn):
        yield "a unit withdrew, and its side may not"


def _attacks(before: Battle, events: Sequence[Event], after: Battle) -> Iterator[str]:
    for event in events:
        if isinstance(event, happened.Attacked):
            unit = before.units[event.attack.unit]
            if total(event.attack.defence) < 0:
                yield f"{event.attack.target} has a Defence below 0"
            if event.attack.how == "charge" and unit.reeling:
                yield f"{unit.id} charged while reeling"
        elif isinstance(event, happened.Watched) and not before.units[event.unit].aiming_at:
            yield f"{event.unit} shot at a charge without aiming"


def _accounts(before: Battle, events: Sequence[Event], after: Battle) -> Iterator[str]:
    """Score and command points change only as the events tell, and nothing that is for once happens twice."""
    scoring = [event for event in events if isinstance(event, happened.ObjectiveScored | happened.GoalAchieved)]
    spent = Counter(event.side for event in events if isinstance(event, happened.CommandSpent))
    refilled = any(isinstance(event, happened.RoundBegan) for event in events)
    for side in SIDES:
        if after.score[side] - before.score[side] != sum(event.worth or 0 for event in scoring if event.side == side):
            yield f"{side}'s score changed untold"
        had, has = before.command.get(side, 0), after.command.get(side, 0)
        if not 0 <= has <= MOST_POINTS or not (refilled or has == had - spent[side]):
            yield f"{side} has the wrong command points"
    for event in scoring:
        if isinstance(event, happened.GoalAchieved) and before.progress_of(event.goal).achieved_by:
            yield f"goal {event.goal} was achieved twice"
    if not before.used.keys() <= after.used.keys():
        yield "a once-a-battle ability came back"


def _whereabouts(before: Battle, events: Sequence[Event], after: Battle) -> Iterator[str]:
    """Nobody is in two places, a hero goes only as the events tell, and reinforcements come in their round."""
    were, are = (
        [model.id for unit in (*not_lost(battle), *battle.withdrawn) for model in models_in(unit)]
        for battle in (before, after)
    )
    if len(set(are)) < len(are) or not set(are) <= set(were):
        yield "a model is doubled, or back from the dead"
    fallen = {event.hero for event in events if isinstance(event, happened.HeroFell)}
    for hero in (unit.hero for unit in before.units.values() if unit.hero):
        if (hero.model.id in are) == (hero.id in fallen):
            yield f"{hero.id} fell untold, or lives on"
    due = after.scenario.round_of_arrival
    if any(due(unit) <= after.round for unit in after.expected) or any(
        due(unit) > after.round for unit in after.reserves
    ):
        yield "a reinforcement is out of its round"
    if after.phase != "over" and any(each.carrier not in (None, *after.units) for each in after.progress.values()):
        yield "a unit that is gone carries an objective"
