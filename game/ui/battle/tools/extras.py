"""The strip of orders beyond a move and an attack: command points, Wait, Rally, Withdraw, abilities and heroes."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from game.content.profile_text import ability_text
from game.rules import abilities, engine, losses, withdrawal
from game.rules.battle import Battle
from game.rules.combat import rallying
from game.rules.kinds.squads import FUMBLE
from game.rules.orders import Call, Join, Leave, Order, Rally, Rouse, UseAbility, Wait, Withdraw
from game.rules.scenario import Scenario
from game.rules.units import Block, Unit
from game.ui.battle.tools.picking import Picking
from game.ui.battle.tools.tool import Action, ToolContext
from game.ui.dialog import confirm

Give = Callable[[Order], object]
_ABILITY_KEYS = ("I", "7", "8", "9", "0")


def are_in_play(scenario: Scenario) -> bool:
    """Whether the strip could ever hold anything. Its room is then kept, so that the table does not jump."""
    options = scenario.options
    once = any(ability.once for profile in scenario.profiles.values() for ability in profile.abilities)
    switches = options.command, options.wait, options.rally, options.heroes_join
    return any(switches) or options.withdrawal != "neither" or once


def of(context: ToolContext, unit: Unit, give: Give) -> list[Action]:
    """Only those that could be given now; and Withdraw, whose refusal says how to get away."""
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
    if isinstance(unit, Block) and not engine.check(battle, Rally()):
        more = rallying.regained(battle, unit)
        tip = f"Its whole turn, with no move, attack or brace. It goes back up to {unit.resolve + more} Resolve."
        actions.append(Action(f"Rally +{more}", "flag", "Shift+R", partial(context.give, Rally()), tip))
    if not engine.check(battle, Wait()):
        tip = "Your side's one wait of this round. The unit takes its turn last instead."
        actions.append(Action("Wait", "hourglass", "W", partial(context.give, Wait()), tip))
    if withdrawal.is_open_to(battle, unit.side) and not battle.early_leader:
        tip = "The unit leaves the table alive, and counts as lost for this battle."
        ask = partial(_ask_to_withdraw, context, unit)
        actions.append(Action("Withdraw", "flee", "Shift+W", ask, tip, engine.check(battle, Withdraw())))
    return actions


def _ask_to_withdraw(context: ToolContext, unit: Unit) -> None:
    battle = context.battle
    worth, spare = losses.worth(battle, unit), losses.points_to_spare(battle, unit.side)
    cost = (
        "That breaks your army when the round ends."
        if withdrawal.would_break(battle, unit)
        else f"Your army could then lose {math.floor(spare - worth)} more before it breaks."
    )
    who = f"{unit.name} leaves the table alive" + (f", with {unit.hero.name}" if unit.hero else "")
    words = f"{who}. For this battle its {round(worth)} points count as lost. {cost}"
    context.app.push(confirm("Withdraw this unit?", words, "Withdraw", partial(context.give, Withdraw())))


def could_be_roused(battle: Battle) -> list[Unit]:
    return [battle.units[id] for id in battle.fumbled if not engine.check(battle, Rouse(id))]


def _abilities(battle: Battle, unit: Unit, give: Give) -> Iterator[Action]:
    keys = iter(_ABILITY_KEYS)
    for name, ability in {ability.name: ability for ability in abilities.unspent(battle, unit).values()}.items():
        yield Action(name, "hint", next(keys, ""), partial(give, UseAbility(name)), ability_text(ability))
