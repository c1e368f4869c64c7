"""Chooses who forms a mob."""

from functools import partial

from msgspec.structs import replace

from game.geometry.shapes import Point, within
from game.rules import engine, tape
from game.rules.battle import Battle
from game.rules.coherency import COHERENCY, chain_of
from game.rules.kinds import mobs
from game.rules.orders import FormMob
from game.rules.refusal import Refusal
from game.rules.units import Band, Unit
from game.ui.battle.tools.tool import Action, Detour, ToolContext
from game.ui.kit import theme
from game.ui.table.markers import draw_chain
from game.ui.table.pen import Pen


def within_call(battle: Battle, band: Band) -> list[Band]:
    """The free Troops that a chain from this band could take in."""
    free = [
        unit for unit in battle.army(band.side) if isinstance(unit, Band) and not mobs.why_not_join(battle, band, unit)
    ]
    linked = [band]
    for unit in linked:
        linked += [
            other for other in free if other not in linked and within(tape.distance(unit.bases, other.bases), COHERENCY)
        ]
    return linked[1:]


class Forming(Detour):
    def __init__(self, context: ToolContext, band: Band) -> None:
        super().__init__(context)
        self.band = band
        self.free = within_call(self.battle, band)
        self.chosen: list[Band] = []

    @property
    def order(self) -> FormMob:
        return FormMob(tuple(band.id for band in self.chosen or self.free))

    @property
    def mob(self) -> Band:
        return replace(self.band, kind="mob", models=sum((band.models for band in self.chosen), self.band.models))

    @property
    def prompt(self) -> str:
        bands = [self.band, *(self.chosen or self.free)]
        mob = replace(self.mob, models=tuple(model for band in bands for model in band.models))
        gain = f"A mob of {len(mob.models)} gets +{mobs.bonus_dice(self.battle, mob).amount} dice"
        if fervour := mobs.fervour(self.battle, bands):
            gain += f", and {fervour} more this turn"
        if not self.chosen:
            return f"Click the Troops that are to join, or press Enter for all that are ringed. {gain}."
        return f"Click Troops to bring them in or leave them out. {gain}."

    @property
    def problem(self) -> Refusal | None:
        return engine.check(self.battle, self.order)

    def actions(self) -> list[Action]:
        form, label = partial(self.context.give, self.order), "Form mob" if self.chosen else "Join them all"
        return [self.cancel_action, Action(label, "join", "Enter", form, refusal=self.problem, primary=True)]

    def click(self, at: Point) -> None:
        if unit := self.unit_at(at):
            self.choose(unit)

    def choose(self, unit: Unit) -> None:
        if unit.side != self.band.side or unit is self.band:
            return
        if refusal := mobs.why_not_join(self.battle, self.band, unit):
            self.context.refuse(refusal)
        elif unit in self.chosen:
            self.chosen = [band for band in self.chosen if band is not unit]
        elif isinstance(unit, Band):
            self.chosen.append(unit)

    def draw_over(self, pen: Pen) -> None:
        draw_chain(pen, chain_of(self.battle, self.mob))
        for band in self.free + self.chosen:
            for base in band.bases:
                pen.outline(base, theme.GOLD if band in self.chosen else theme.WHITE)
