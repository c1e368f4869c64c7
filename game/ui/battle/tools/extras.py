"""The strip of orders that come on top of a move and an attack: command points, Wait, abilities and heroes."""

from collections.abc import Callable, Iterator
from functools import partial

from game.content.profile_text import ability_text
from game.rules import abilities, engine
from game.rules.battle import Battle
from game.rules.kinds.squads import FUMBLE
from game.rules.orders import Call, Join, Leave, Order, Rouse, UseAbility, Wait
from game.rules.scenario import Scenario
from game.rules.units import Unit
from game.ui.battle.tools.picking import Picking
from game.ui.battle.tools.tool import Action, ToolContext

Give = Callable[[Order], object]
_ABILITY_KEYS = ("I", "7", "8", "9", "0")


def are_in_play(scenario: Scenario) -> bool:
    """Whether the strip could ever hold anything. Its room is then kept, so that the table does not jump."""
    options = scenario.options
    once = any(ability.once for profile in scenario.profiles.values() for ability in profile.abilities)
    return options.command or options.wait or options.heroes_join or once


def of(context: ToolContext, unit: Unit, give: Give) -> list[Action]:
    """Only those that could be given now."""
    battle = context.battle

    def for_a_friend(kind: type[Rouse | Call | Join], icon: str, key: str, tip: str) -> Iterator[Action]:
        verb = kind.__name__
        friends = [friend for friend in battle.army(unit.side) if not engine.check(battle, kind(friend.id))]
        if len(friends) == 1 and kind is not Call:
            yield Action(f"{verb} {friends[0].name}", icon, key, partial(give, kind(friends[0].id)), tip)
        elif friends:
            picking = partial(Picking, context, verb, icon, friends, lambda friend: give(kind(friend.id)))
            yield Action(verb, icon, key, lambda: context.use(picking()), tip)

    rouse = f"A command point. The leader's die is rolled again and, unless it is a {FUMBLE}, the squad acts last."
    actions = [
        *for_a_friend(Rouse, "dice", "U", rouse),
        *for_a_friend(Call, "flag", "K", "A command point. A friend takes its turn straight after this one."),
        *for_a_friend(Join, "join", "J", "The hero goes with the unit, and fights at its head. It ends his turn."),
        *_abilities(battle, unit, give),
    ]
    if unit.hero and not engine.check(battle, Leave()):
        tip = "Free. The hero steps out, and takes a turn straight after this one."
        actions.append(Action(f"{unit.hero.name} leaves", "person", "Shift+J", partial(give, Leave()), tip))
    if not engine.check(battle, Wait()):
        tip = "Free, once a round. The unit takes its turn last instead."
        actions.append(Action("Wait", "hourglass", "W", partial(context.give, Wait()), tip))
    return actions


def could_be_roused(battle: Battle) -> list[Unit]:
    return [battle.units[id] for id in battle.fumbled if not engine.check(battle, Rouse(id))]


def _abilities(battle: Battle, unit: Unit, give: Give) -> Iterator[Action]:
    keys = iter(_ABILITY_KEYS)
    for name, ability in {ability.name: ability for ability in abilities.unspent(battle, unit).values()}.items():
        yield Action(name, "hint", next(keys, ""), partial(give, UseAbility(name)), ability_text(ability))
