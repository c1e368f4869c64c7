"""What to press and drag in Try it, to repeat a lesson's step."""

from typing import assert_never

from game.content.rulebook.marks import Ghost
from game.content.rulebook.runner import Moment
from game.rules import orders
from game.rules.battle import Battle
from game.rules.events import Marched, Moved
from game.rules.units import Unit
from game.rules.wording import counted, inches, listed


def directions(moment: Moment) -> str:
    if moment.order is None:
        return "This step gives no order. Play on as you like."
    dice = "Click As the lesson, for the same dice. " * bool(moment.order.dice)
    refused = " The rules will not let you." * bool(moment.refusal)
    return f"{dice}{_controls(moment.before, moment.order)}{refused}"


def destination(moment: Moment) -> Unit | None:
    """The unit where the step's order puts it down, if that is for the player to choose."""
    ghost = next((mark.unit for mark in moment.marks if isinstance(mark, Ghost)), None)
    if isinstance(moment.order, orders.Deploy):
        return moment.after.units.get(moment.order.unit) or ghost
    if isinstance(moment.order, orders.Move | orders.March | orders.Reform):
        movers = (event.unit for event in moment.events if isinstance(event, Moved | Marched))
        return ghost or moment.after.units.get(next(movers, ""))
    return None


def _controls(battle: Battle, order: orders.Order) -> str:
    def name(id: str | None) -> str:
        return battle.roster[id].name if id else ""

    active = battle.active.name if battle.active else ""
    match order:
        case orders.Move():
            whole = battle.active and len(order.to) == len(battle.active.bases)
            drag = f"drag {active} to the outline" if whole else f"Shift+drag each model of {active} to its outline"
            return f"Press {'R to run' if order.run else 'M'}, {drag}, and press Enter, or click an enemy to attack."
        case orders.March():
            steps = ", then ".join(map(_step, order.steps))
            return f"Press {'R to run' if order.run else 'M'}, and drag {active} to the outline: {steps}. Press Enter."
        case orders.Shoot() | orders.Fight() if order.groups:
            groups = listed([f"{counted(each.troops, 'Troop')} at {name(each.target)}" for each in order.groups])
            return f"Press V to divide, click the targets to send {groups}, and press Enter."
        case orders.Shoot() | orders.Fight() | orders.Charge() | orders.Aim():
            verb = str(order.__struct_config__.tag)
            return f"Press {verb[0].upper()} to {verb}, and click {name(order.target)}."
        case orders.Deploy():
            return f"Pick {name(order.unit)} in the list, drag it to the outline, and press Enter."
        case orders.Reform():
            return f"Press G to reform, choose {order.formation.title()}, face it like the outline, and press Enter."
        case orders.FormMob():
            return f"Press J to join, click {listed([*map(name, order.others)])}, and press Enter."
        case orders.SplitMob():
            return f"Press P to split, click {counted(len(order.parts[-1]), 'Troop')} for the new part, and Enter."
        case orders.Allocate() if order.models:
            return "Click the model that is to be hit first, and press Enter."
        case orders.Allocate():
            return "Press Enter to take the hits in the order shown."
        case orders.TakeAim():
            return f"Click {name(order.target)}, for the leader's word Take aim."
        case orders.Rouse():
            return f"Press U to rouse {name(order.unit)}."
        case orders.Call():
            return f"Press K to call, and click {name(order.unit)}."
        case orders.Join():
            return f"Press J to join {name(order.unit)}."
        case orders.UseAbility():
            return f"Click {order.name}, under the table."
        case orders.AboutFace():
            return "Press B to face about, and then attack or press Enter."
        case orders.Conform():
            return "Press N to conform, and then attack or press Enter."
        case orders.StopAiming():
            return "Press A to stop aiming."
        case orders.FollowMe():
            return "Press W, for the leader's word Follow me."
        case orders.Steady():
            return "Press N, for the leader's word Steady."
        case orders.Wait():
            return "Press W to wait."
        case orders.Rally():
            return "Press Shift+R to rally."
        case orders.Press():
            return "Press Z to press the attack. The point is spent when you make it."
        case orders.Leave():
            return "Press Shift+J, and the hero leaves."
        case orders.Withdraw():
            return "Press Shift+W to withdraw, and then Enter."
        case orders.Brace():
            return "Press Enter to brace and end the turn."
        case orders.Flee():
            return "Press Enter to flee."
        case orders.EndTurn():
            return "Press Enter to end the turn."
        case orders.RollInitiative():
            return "Press Enter to roll initiative."
        case orders.EndRound():
            return "Press Enter to end the round."
    assert_never(order)


def _step(step: orders.Step) -> str:
    if step.wheel:
        return f"wheel {abs(step.wheel):g}° to the {'right' if step.wheel > 0 else 'left'}"
    if step.sidestep:
        return f"{inches(abs(step.sidestep))} to the {'right' if step.sidestep > 0 else 'left'}"
    ahead = step.advance or 0.0
    return f"{inches(abs(ahead))} {'ahead' if ahead > 0 else 'back'}"
