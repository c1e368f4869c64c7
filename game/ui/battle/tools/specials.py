"""The buttons that only some kinds of unit have."""

from collections.abc import Callable
from functools import partial

from game.rules import engine, leaders_word
from game.rules.combat.odds import pass_chance
from game.rules.kinds import mobs, squads
from game.rules.movement import allowance, drill
from game.rules.orders import AboutFace, Conform, FollowMe, Steady
from game.rules.refusal import Refusal
from game.rules.units import Band, Block
from game.ui.battle.tools.band_mover import BandMover
from game.ui.battle.tools.block_mover import BlockMover
from game.ui.battle.tools.dividing import Dividing
from game.ui.battle.tools.forming import Forming, within_call
from game.ui.battle.tools.reforming import Reforming
from game.ui.battle.tools.splitting import Splitting
from game.ui.battle.tools.tool import Action, Tool, ToolContext, refusal_of
from game.ui.odds_text import percent


def of(context: ToolContext, mover: BandMover | BlockMover) -> list[Action]:
    if isinstance(mover, BlockMover):
        return _of_a_block(context, mover.block, mover)
    return _of_a_band(context, mover.band, mover)


def divide(context: ToolContext, mover: BandMover, pressing: bool, why_not: Refusal | None) -> Action:
    take_up = partial(Dividing.take_up, context, mover, pressing)
    return Action("Divide", "divide", "V", take_up, "Shoot or fight several targets at once.", why_not)


def _taking_up(context: ToolContext, tool: Callable[[], Tool]) -> Callable[[], None]:
    return lambda: context.use(tool())


def _of_a_block(context: ToolContext, block: Block, mover: BlockMover) -> list[Action]:
    def laying_out(label: str, icon: str, key: str, order: AboutFace | Conform, tip: str) -> Action:
        def toggle() -> None:
            mover.restore(None if mover.order == order else order)

        return Action(label, icon, key, toggle, tip, engine.check(context.battle, order))

    conform = laying_out("Conform", "wheel", "N", Conform(), "Turn to face the enemy on one flank, for the whole move.")
    reform = _taking_up(context, partial(Reforming, context, block))
    why_not = refusal_of(partial(drill.check_may_reform, context.battle, block))
    return [
        laying_out("About face", "about-face", "B", AboutFace(), "Turn to the rear, for the whole move."),
        *[conform] * bool(allowance.holding(context.battle, block)),
        Action("Reform", "form", "G", reform, "Become a line or a column, facing any way.", why_not),
    ]


def _of_a_band(context: ToolContext, band: Band, mover: BandMover) -> list[Action]:
    battle, actions = context.battle, []
    if len(mover.movers) > 1:
        tip = "A line, two ranks or a clump, in turn. Q and E, or the wheel in a drag, turn it."
        why_not = refusal_of(partial(allowance.gait, battle, band, "move"))
        actions.append(Action("Shape", "form", "G", mover.next_preset, tip, why_not))
    if mobs.as_troops(battle, band) and within_call(battle, band):
        tip = "Free. Band together with Troops of the same profile nearby."
        actions.append(
            Action(
                "Join",
                "join",
                "J",
                _taking_up(context, partial(Forming, context, band)),
                tip,
                mobs.why_not_join(battle, band, band),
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
        actions += _words(context)

        def always_stay() -> None:
            context.app.settings.side(band.side).leaders_stay = True
            context.app.save_settings()

        actions.append(
            Action("Always stay", "flag", "Y", always_stay, "Never ask this player again. Options can undo it.")
        )
    return actions


def _words(context: ToolContext) -> list[Action]:
    """The leader's words that need no target, where they would do something."""
    battle, actions = context.battle, []
    if isinstance(squad := battle.active, Band) and not engine.check(battle, FollowMe()):
        chance = percent(pass_chance(squads.discipline_dice(battle, squad), leaders_word.FOLLOW_DN))
        tip = "A Discipline test. If it is passed, the whole squad acts now; if not, last of all."
        actions.append(Action(f"Follow me: {chance}", "run", "W", partial(context.give, FollowMe()), tip))
    if not engine.check(battle, Steady()):
        actions.append(
            Action("Steady", "shield", "N", partial(context.give, Steady()), "The squad is no longer pinned.")
        )
    return actions
