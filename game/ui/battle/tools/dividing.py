"""Chooses the groups of a mob's divided attack."""

from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.geometry.shapes import Point
from game.rules import engine
from game.rules.battle import Battle
from game.rules.combat.attacks import attacks_for
from game.rules.combat.odds import odds_of
from game.rules.engine import Forecast
from game.rules.orders import Fight, Group, Order, Press, Shoot
from game.rules.refusal import Refusal
from game.rules.rule_ids import Rule
from game.rules.tape import engaged_with
from game.rules.units import Unit
from game.rules.wording import counted
from game.ui.battle.tools.band_mover import BandMover
from game.ui.battle.tools.targeting import draw_shot
from game.ui.battle.tools.tool import Action, Detour, ToolContext
from game.ui.kit import Ui, theme
from game.ui.kit.layout import hidden
from game.ui.odds_text import worth
from game.ui.overlays.move_preview import enemies_nearest_first, foresee
from game.ui.table.pen import Pen

_ROW = 34
_MOST_ROWS = 7


class Dividing(Detour):
    """`position` is the battle after the move that is laid out. Press goes to the first group."""

    def __init__(
        self,
        context: ToolContext,
        mover: BandMover,
        position: Battle,
        attack: type[Shoot] | type[Fight],
        targets: list[Unit],
        pressing: bool,
    ) -> None:
        super().__init__(context)
        self.pressing = pressing
        self.mover, self.position, self.attack, self.targets = mover, position, attack, targets
        self.size = len(mover.band.models)
        self.troops = dict.fromkeys((target.id for target in targets), 0)
        self.troops |= {targets[0].id: self.size - self.size // 2, targets[1].id: self.size // 2}
        self._divided: dict[tuple[Group, ...], dict[str, Forecast]] = {}
        if pressing:
            self.position = engine.play(position, Press()).battle
        self._whole = {target.id: engine.forecast(self.position, attack(target.id)) for target in targets}

    @classmethod
    def take_up(cls, context: ToolContext, mover: BandMover, pressing: bool) -> None:
        """Or says why there is nothing to divide."""
        battle, mob = context.battle, mover.ghost or mover.band
        position = replace(battle.with_unit(mob), has_moved=True) if mover.ghost else battle
        attack = Fight if engaged_with(battle, mover.band) else Shoot
        targets = [
            enemy
            for enemy in enemies_nearest_first(battle, mob)
            if isinstance(foresee(position, attack(enemy.id)), Forecast)
        ]
        if mover.order and (mover.order.run or attack is Fight):
            context.refuse(Refusal(Rule.ROUND_TURN, "A run or a fall back is the whole turn."))
        elif len(targets) < 2:
            context.refuse(
                Refusal(Rule.MOB_DIVIDE, f"Dividing needs two targets, and the mob has {len(targets)} from here.")
            )
        else:
            context.use(cls(context, mover, position, attack, targets, pressing))

    @property
    def groups(self) -> tuple[Group, ...]:
        return tuple(Group(id, troops) for id, troops in self.troops.items() if troops)

    @property
    def spare(self) -> int:
        return self.size - sum(self.troops.values())

    @property
    def prompt(self) -> str:
        idle = f" {counted(self.spare, 'Troop')} not attacking." if self.spare else ""
        return f"Click a target to send it one more Troop, and right-click for one fewer.{idle}"

    @property
    def problem(self) -> Refusal | None:
        return Refusal(Rule.MOB_DIVIDE, "Send at least one Troop at a target.") if self.spare == self.size else None

    def actions(self) -> list[Action]:
        draft: list[Order] = [Press()] if self.pressing else []
        draft += [self.mover.order] if self.mover.order else []
        attack = partial(self.context.give, *draft, self.attack(groups=self.groups))
        return [self.cancel_action, Action("Attack", "divide", "Enter", attack, refusal=self.problem, primary=True)]

    def click(self, at: Point) -> None:
        if (unit := self.unit_at(at)) and unit.id in self.troops:
            self._send(unit.id, self.troops[unit.id] + 1)

    def right_click(self, at: Point) -> None:
        if (unit := self.unit_at(at)) and unit.id in self.troops:
            self._send(unit.id, self.troops[unit.id] - 1)

    def draw_over(self, pen: Pen) -> None:
        self.mover.draw_over(pen)
        for target in self.targets:
            if (forecast := self._forecast(target)) and forecast.attack:
                draw_shot(pen, self.position, forecast.attack, counted(self.troops[target.id], "Troop"))
            for shape in target.footprint:
                pen.outline(shape, theme.WHITE, 1.5)

    def draw_cards(self, ui: Ui) -> None:
        camera, rows = self.context.view.camera, min(len(self.targets), _MOST_ROWS)
        view, size = ui.inset(camera.rect, 10), Rect(0, 0, ui.px(500), ui.px(rows * (_ROW + 4) + 52))
        units = [camera.rect_of(unit.bounds) for unit in (self.mover.band, *self.targets)]
        sides = "topleft", "topright", "bottomleft", "bottomright", "midleft", "midright", "midtop", "midbottom"
        spots = [size.move_to(**{side: getattr(view, side)}) for side in sides]
        body = ui.panel(min(spots, key=partial(hidden, rects=units)), theme.POPUP)
        ui.heading("Divide the attack", ui.cut_top(body, 24, 4), f"{self.size} Troops{self._in_all()}")
        for target, row in ui.listing(body, "Groups", self.targets, _ROW, gap=4):
            troops = self.troops[target.id]
            if (
                wanted := ui.stepper(ui.cut_right(row, 110, 8), f"at {target.name}", troops, 0, self.size, 1)
            ) != troops:
                self._send(target.id, wanted)
            whole = f"whole mob: {worth(self.battle, target, self._whole[target.id].odds)}"
            ui.text(whole, ui.cut_right(row, 146, 6), theme.DETAIL, align="right")
            if forecast := self._forecast(target):
                ui.text(
                    worth(self.battle, target, forecast.odds),
                    ui.cut_right(row, 90, 6),
                    theme.STRONG,
                    theme.GOLD,
                    "right",
                )
            ui.text(target.name, row, theme.STRONG)

    def _in_all(self) -> str:
        """To set against what the whole mob would do, where the groups' losses can be added up."""
        attacked = [(target, forecast) for target in self.targets if (forecast := self._forecast(target))]
        if len(attacked) < 2 or any(target.kind not in ("mob", "squad") for target, _ in attacked):
            return ""
        return f": {sum(forecast.odds.expected for _, forecast in attacked):.1f} slain in all"

    def _send(self, target: str, troops: int) -> None:
        """With none to spare, the Troop comes from the largest other group."""
        troops = max(0, min(self.size, troops))
        if troops > self.troops[target] and not self.spare:
            self.troops[max((id for id in self.troops if id != target), key=self.troops.__getitem__)] -= 1
        self.troops[target] = troops

    def _forecast(self, target: Unit) -> Forecast | None:
        if (groups := self.groups) and groups not in self._divided:
            assert self.position.active
            try:
                planned = attacks_for(self.position, self.position.active, self.attack(groups=groups))
            except Refusal:
                planned = ()
            self._divided[groups] = {each.target: Forecast(each, odds_of(self.position, each)) for each in planned}
        return self._divided.get(groups, {}).get(target.id)
