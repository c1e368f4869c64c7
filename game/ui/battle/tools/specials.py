"""The buttons that only some kinds of unit have."""

from collections.abc import Callable
from functools import partial

from game.rules import engine
from game.rules.kinds import mobs
from game.rules.movement import allowance, drill
from game.rules.orders import AboutFace, Conform, Order
from game.rules.refusal import Refusal
from game.rules.units import Band, Block, Unit
from game.ui.battle.tools.band_mover import BandMover
from game.ui.battle.tools.block_mover import BlockMover
from game.ui.battle.tools.dividing import Dividing
from game.ui.battle.tools.forming import Forming, why_not_form
from game.ui.battle.tools.reforming import Reforming
from game.ui.battle.tools.splitting import Splitting
from game.ui.battle.tools.tool import Action, Tool, ToolContext, refusal_of


def of(context: ToolContext, unit: Unit, mover: BandMover | BlockMover) -> list[Action]:
    if isinstance(unit, Block):
        return _of_a_block(context, unit)
    assert isinstance(mover, BandMover)
    return _of_a_band(context, unit, mover)


def divide(context: ToolContext, mover: BandMover, why_not: Refusal | None) -> Action:
    take_up = partial(Dividing.take_up, context, mover)
    return Action("Divide", "divide", "V", take_up, "Shoot or fight several targets at once.", why_not)


def _taking_up(context: ToolContext, tool: Callable[[], Tool]) -> Callable[[], None]:
    return lambda: context.use(tool())


def _of_a_block(context: ToolContext, block: Block) -> list[Action]:
    def direct(label: str, icon: str, key: str, order: Order, tip: str) -> Action:
        return Action(label, icon, key, partial(context.give, order), tip, engine.check(context.battle, order))

    reform = _taking_up(context, partial(Reforming, context, block))
    why_not = refusal_of(partial(drill.check_may_reform, context.battle, block))
    return [
        direct("About face", "about-face", "B", AboutFace(), "Turn to the rear, for the whole move."),
        direct("Conform", "wheel", "N", Conform(), "Turn to face the enemy on one flank, for the whole move."),
        Action("Reform", "form", "G", reform, "Become a line or a column, facing any way.", why_not),
    ]


def _of_a_band(context: ToolContext, band: Band, mover: BandMover) -> list[Action]:
    battle, actions = context.battle, []
    if len(mover.movers) > 1:
        tip = "A line, two ranks or a clump, in turn. Q and E, or the wheel in a drag, turn it."
        why_not = refusal_of(partial(allowance.gait, battle, band, "move"))
        actions.append(Action("Shape", "form", "G", mover.next_preset, tip, why_not))
    if mobs.as_troops(battle, band):
        tip = "Free. Band together with Troops of the same profile nearby."
        actions.append(
            Action(
                "Join",
                "join",
                "J",
                _taking_up(context, partial(Forming, context, band)),
                tip,
                why_not_form(battle, band),
            )
        )
    if band.kind == "mob":
        split, why_not = (
            _taking_up(context, partial(Splitting, context, band)),
            refusal_of(partial(mobs.check_may_split, battle, band)),
        )
        actions.append(
            Action("Split", "split", "P", split, "Free. Break the mob into parts, each with its own turn.", why_not)
        )
    if battle.early_leader and not battle.has_moved:

        def always_stay() -> None:
            context.app.settings.side(band.side).leaders_stay = True
            context.app.save_settings()

        actions.append(
            Action("Always stay", "flag", "Y", always_stay, "Never ask this player again. Options can undo it.")
        )
    return actions
