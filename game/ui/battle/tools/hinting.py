"""Shows what the best computer player would do in the player's place, and why."""

from functools import partial

from game.ai.players import Decision
from game.rules import engine, orders
from game.rules import events as ev
from game.rules.units import Band, Unit
from game.ui.battle.ai_request import AiRequest
from game.ui.battle.tools.tool import Action, Detour, ToolContext
from game.ui.kit import theme
from game.ui.table.pen import Pen

ADVISER = "warlord"
_CALLS: dict[type, str] = {
    orders.TakeAim: "Take aim",
    orders.FollowMe: "Follow me",
    orders.Steady: "Steady",
    orders.Brace: "Brace",
    orders.Rally: "Rally",
    orders.Wait: "Wait",
    orders.Withdraw: "Withdraw",
    orders.Press: "Press",
    orders.Leave: "The hero leaves",
    orders.StopAiming: "Stop aiming",
}


class Hinting(Detour):
    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        self.decision: Decision | None = None
        self._events: list[ev.Event] = []
        self._ghosts: dict[str, Unit] = {}
        self._request = AiRequest(context.app, ADVISER, self.battle)

    @property
    def prompt(self) -> str:
        return f"Hint: {self.decision.reason}" if self.decision else "The warlord is thinking..."

    @property
    def _calls(self) -> list[tuple[Unit, str]]:
        """The orders that leave no ghost or tape, each with the unit that it is for."""
        units, active = self.battle.units, self.battle.active
        calls = []
        for order in self.decision.orders if self.decision and active else ():
            if isinstance(order, orders.Rouse | orders.Call | orders.Join):
                calls.append((units[order.unit], f"{type(order).__name__} {units[order.unit].name}"))
            elif active and isinstance(order, orders.UseAbility):
                calls.append((active, f"Use {order.name}"))
            elif active and type(order) in _CALLS:
                calls.append((active, _CALLS[type(order)]))
        return calls

    def actions(self) -> list[Action]:
        if not self.decision:
            return [self.cancel_action]
        return [
            self.cancel_action,
            Action("Do it", "check", "Enter", partial(self.context.give, *self.decision.orders), primary=True),
        ]

    def update(self) -> None:
        if not self.decision and (decision := self._request.answer()):
            # Played with other dice, so that it does not reveal the real ones.
            battle, self.decision = self.battle.with_dice(0), decision
            for order in decision.orders:
                battle, events = engine.play(battle, order)
                # What the decoy dice made of an attack is no part of the advice.
                events = tuple(event for event in events if getattr(event, "how", "") != "give_ground")
                self._events += events
                moved = {event.unit for event in events if isinstance(event, ev.Moved | ev.Marched | ev.Deployed)}
                self._ghosts |= {id: battle.units[id] for id in moved if id in battle.units}
            self.context.app.redraw()

    def draw_over(self, pen: Pen) -> None:
        for ghost in self._ghosts.values():
            self.context.view.draw_units(pen, [ghost], ghost=True)
            for shape in ghost.footprint:
                pen.outline(shape, theme.WHITE, 1.2, 0.0)
        for event in self._events:
            match event:
                case ev.Moved():
                    for points in event.paths.values():
                        pen.line(points, theme.WHITE, 1, cased=False)
                case ev.Marched():
                    pen.arrow([pose.at for pose in event.poses])
                case ev.Attacked() if self.battle.roster[event.attack.unit].side == self.battle.side_to_act:
                    pen.tape(*event.attack.tape, label=event.attack.how.title())
                case ev.Aimed():
                    pen.label("Aim", self.battle.units[event.target].centre, theme.TAPE, theme.ON_GOLD)
                case ev.MobSplit() if isinstance(mob := self.battle.units.get(event.unit), Band):
                    part_of = {id: number for number, part in enumerate(event.parts.values(), 1) for id in part}
                    for model in mob.models:
                        pen.label(str(part_of[model.id]), model.at, theme.TAPE, theme.ON_GOLD, 10)
        for number, (unit, words) in enumerate(self._calls):
            pen.label(words, unit.centre, theme.TAPE, theme.ON_GOLD, 13, lift=24 * number)
