"""What the guided battle teaches, and when. It follows the player's game, and never scripts it."""

from collections.abc import Callable
from typing import NamedTuple

from game.geometry.shapes import Point
from game.rules import engine
from game.rules.events import Attacked, DamageRolled, Event
from game.rules.orders import Allocate, Charge
from game.rules.table import Side, opponent
from game.ui.battle.screen import BattleScreen
from game.ui.battle.tools.commanding import Commanding
from game.ui.battle.tools.reacting import Allocating

PUPIL: Side = "blue"
Cue = Callable[[BattleScreen], object]


class Tip(NamedTuple):
    """It shows while `when` holds, until `done` has held once. With no `done`, it waits to be read.

    `drag_to` draws an arrow from the active unit, and `point_at` rings a unit.
    """

    title: str
    text: str
    when: Cue
    done: Cue | None = None
    drag_to: Point | None = None
    point_at: str | None = None


def _orders_for(screen: BattleScreen, unit_id: str | None = None) -> Commanding | None:
    """The current tool, if the player is giving orders to a whole unit, or to this one."""
    tool = screen.tool
    whole = isinstance(tool, Commanding) and not screen.battle.early_leader
    return tool if whole and isinstance(tool, Commanding) and unit_id in (None, tool.unit.id) else None


def _opening(unit_id: str) -> Cue:
    return lambda screen: screen.battle.round == 1 and _orders_for(screen, unit_id)


def _has_played(unit_id: str) -> Cue:
    return lambda screen: any(turn.unit == unit_id and not turn.leader for turn in screen.battle.played)


def _laid_out(screen: BattleScreen) -> bool:
    tool = _orders_for(screen)
    return bool(tool and tool.draft and not tool.mover.dragging)


def _events(screen: BattleScreen) -> list[Event]:
    return [event for entry in screen.record.entries for event in entry.events]


def _has_attacked(how: str) -> Cue:
    def cue(screen: BattleScreen) -> bool:
        attacks = (event.attack for event in _events(screen) if isinstance(event, Attacked))
        return any(attack.how == how and screen.battle.roster[attack.unit].side == PUPIL for attack in attacks)

    return cue


def _can_charge(screen: BattleScreen) -> bool:
    tool, battle = _orders_for(screen), screen.battle
    if tool is None or tool.unit.id != "pikes" or battle.round == 1:
        return False
    return any(engine.check(battle, Charge(enemy.id)) is None for enemy in battle.army(opponent(PUPIL)))


def _has_given(kind: type) -> Cue:
    def cue(screen: BattleScreen) -> bool:
        entries = enumerate(screen.record.entries)
        return any(
            isinstance(entry.order, kind) and screen.record.after(n).side_to_act == PUPIL for n, entry in entries
        )

    return cue


TIPS = (
    Tip(
        "You are Blue",
        "The battle lasts three rounds. Win it by holding the well, marked A.\nThe wheel zooms, and dragging "
        "the grass looks about. Home shows the whole table.",
        when=lambda screen: True,
    ),
    Tip(
        "Move",
        "The bar at the top is the order of turns. The gold rings show whose it is now.\nDrag your fusiliers up to "
        "the wall. The blue patch is how far they can go.",
        when=lambda screen: _opening("fusiliers")(screen) and not _laid_out(screen),
        done=_has_played("fusiliers"),
        drag_to=(10, 14.6),
    ),
    Tip(
        "Shoot",
        "The ghosts are only a plan: drag again to change it, or press Esc.\nPoint at the scythe mob to see the exact "
        "odds. Click it to move and shoot.",
        when=lambda screen: _orders_for(screen, "fusiliers") and _laid_out(screen),
        done=_has_attacked("shoot"),
        point_at="scythes",
    ),
    Tip(
        "Read the dice",
        "In the tray on the right, a 4 or 5 is one Icon and a 6 is two. Icons that reach the target's Defence hit.\n"
        "The log says what happened. Click any underlined rule to watch it.",
        when=lambda screen: any(isinstance(event, Attacked) for event in _events(screen)),
    ),
    Tip(
        "Damage",
        "A hit then rolls for damage. On the card, 4+2d means 4, plus the Icons on two dice.\nMore than the target's "
        "Resilience kills, or costs a block 1 Resolve.",
        when=lambda screen: any(isinstance(event, DamageRolled) for event in _events(screen)),
    ),
    Tip(
        "March a block",
        "A regiment moves in one piece. Drag it forwards; pull to one side and it wheels.\nThen press Enter, or the "
        "gold button, to make the move and end its turn.",
        when=_opening("pikes"),
        done=_has_played("pikes"),
        drag_to=(18, 14.5),
    ),
    Tip(
        "Run",
        "Press R, or Run, to go farther and not attack. Drag the ranger into the wood for cover, and press "
        "Enter.\nCtrl+Z takes back anything since the last roll.",
        when=_opening("ranger"),
        done=_has_played("ranger"),
        drag_to=(28, 13),
    ),
    Tip(
        "Take the hits",
        "Your squad is hit, and you choose who suffers. The numbers show the order.\nClick models to change it, then "
        "press Enter.",
        when=lambda screen: isinstance(screen.tool, Allocating),
        done=_has_given(Allocate),
    ),
    Tip(
        "An early leader",
        "The leader rolled better initiative than the squad, and may act alone now.\nIt is usually best to wait for "
        "the others: press Enter.",
        when=lambda screen: screen.tool and screen.battle.early_leader,
        done=lambda screen: any(turn.leader for turn in screen.battle.played),
    ),
    Tip(
        "Score",
        "From now on the well scores as each round ends, for the side with more strength inside its ring.\nA model "
        "counts 1, and a company 3.",
        when=lambda screen: screen.tool and screen.battle.round > 1,
    ),
    Tip(
        "Ask for help",
        "H shows what the computer would do, and why. X shows where the enemy can reach, and T is a tape.\nF1 opens "
        "the rulebook, and the Keys button lists the rest.",
        when=lambda screen: screen.tool and screen.battle.round == screen.battle.scenario.rounds,
    ),
    Tip(
        "Charge",
        "Pikes have no guns, but an enemy is close enough to charge. Click it.\nThey close in and fight at "
        "once, with extra dice. It may fight back, or fall back.",
        when=_can_charge,
        done=_has_attacked("charge"),
    ),
    Tip(
        "Fight",
        "This unit is engaged, so it cannot shoot.\nClick the enemy to fight, or drag away to fall back.",
        when=lambda screen: (tool := _orders_for(screen)) and tool.engaged,
        done=_has_attacked("fight"),
    ),
)
YOUR_TURN = Tip(
    "Your turn",
    "Drag the ringed unit to move it, and click an enemy to attack. Enter ends its turn.\nIf in doubt, H gives a hint.",
    when=lambda screen: screen.tool,
)
FAREWELL = Tip(
    "That is the game",
    "Play a battle, on the title screen, has larger tables and sharper opponents.\nThe rulebook shows what mobs and "
    "hordes can do.",
    when=lambda screen: screen.battle.phase == "over",
)
WATCHING = Tip("Watch", "Space, or a click on the table, skips an animation.", when=lambda screen: True)
