"""What else could be done to a target, in the same terms as the attack in hand."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.rules import engine
from game.rules.battle import Battle
from game.rules.engine import Forecast
from game.rules.orders import Charge, Conform, Fight, Press, Shoot, TakeAim
from game.ui.battle.tools.targeting import Choice, consider, squads_shot
from game.ui.odds_text import expectation, worth
from game.ui.overlays.move_preview import foresee


def tag_for(choice: Choice) -> str:
    """A legal choice's worth, to lie on its target. An aim says when, since it does nothing now."""
    assert isinstance(choice.outlook, Forecast)
    if choice.verb != "aim":
        return expectation(choice.battle, choice.verb, choice.target, choice.outlook.odds)
    if choice.shoots_at_once:
        return f"Aim and shoot: {worth(choice.battle, choice.target, choice.outlook.odds)}"
    when = "this round" if isinstance(choice.order, TakeAim) else "next turn"
    return f"Aim: {worth(choice.battle, choice.target, choice.outlook.odds)} {when}"


def comparisons(choice: Choice, others: Sequence[Choice], may_conform: bool) -> list[tuple[str, str]]:
    """Rows for the odds card: a key, and what it would come to."""
    battle, target, rows = choice.battle, choice.target, []

    def worth_of(position: Battle, order: Shoot | Fight | Charge) -> str:
        outlook = foresee(position, order)
        return worth(battle, target, outlook.odds) if isinstance(outlook, Forecast) else "nothing"

    for other in (choice, *(other for other in others if other.verb != choice.verb)):
        if not isinstance(other.outlook, Forecast):
            continue
        key, gain = "" if other is choice else other.verb[0].upper(), worth(battle, target, other.outlook.odds)
        if isinstance(other.order, TakeAim):
            squad = squads_shot(other.battle)
            assert squad.active
            unaimed = worth_of(squad.with_unit(replace(squad.active, aiming_at=None)), Shoot(target.id))
            rows.append((key, f"Squad's shot: {gain} aimed, {unaimed} not"))
        elif other.verb == "aim":
            if other.battle.units[battle.queue[0].unit].aiming_at != target.id:
                rows.append((key, f"Aim: nothing now, then {gain} a turn"))
        elif other.verb == "shoot" and battle.early_leader and other is not choice:
            rows.append((key, f"The leader shoots alone: {gain}"))
        elif other.verb == "shoot" and choice.verb == "aim":
            rows.append((key, f"Shoot: {gain} now, and every turn"))
        elif other is not choice:
            rows.append((key, f"{other.verb.title()}: {gain}"))
    if may_conform:
        rows.append(("N", f"Conform, then fight: {worth_of(engine.play(battle, Conform()).battle, Fight(target.id))}"))
    if choice.is_legal and choice.deed != "aim" and not engine.check(battle, Press()):
        pressed = consider(engine.play(battle, Press()).battle, choice.verb, target).outlook
        if isinstance(pressed, Forecast):
            rows.append(("Z", f"Press, for a command point: {worth(battle, target, pressed.odds)}"))
    return rows
