"""What lies in the dice tray."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from game.rules import events as ev
from game.rules.battle import Battle
from game.rules.modifiers import total
from game.rules.record import Entry
from game.rules.rule_ids import Rule
from game.rules.table import Side, opponent
from game.rules.wording import counted
from game.ui import event_text

Mark = Literal["", "leader", "Wrath", "guard"]
_ROLL_LOOKBACK = 40

_INITIATIVE_KEY = "All of a squad roll. Point at the top bar for the sums."


class Die(NamedTuple):
    face: int
    mark: Mark = ""
    # Marked dice are in a side's colour.
    side: Side | None = None


class Roll(NamedTuple):
    """`scores` says that the dice count Icons, and so are sorted by them."""

    title: str
    dice: tuple[Die, ...]
    reading: str
    against: str
    result: str
    scores: bool = True
    awaits_harm: bool = False
    key: str = ""
    damage: tuple[tuple[int, ...], ...] = ()


def roll_of(battle: Battle, scene: Sequence[ev.Event]) -> Roll | None:
    match scene[-1]:
        case ev.Attacked(attack=attack) as event:
            attacker, target = battle.roster[attack.unit], battle.roster[attack.target]
            dice = [Die(face, "leader", attacker.side) for face in event.dice[: attack.leader_dice]]
            dice += [Die(face) for face in event.dice[attack.leader_dice :]]
            dice += [Die(face, "guard", opponent(attacker.side)) for face in event.guard]
            guard = event.dn - total(attack.defence)
            against = (
                ("with aim " if attack.free_icons else "")
                + f"v Defence {total(attack.defence)}"
                + (f"+{guard}" if guard else "")
            )
            result = counted(event.hits, "hit") if event.hits else "Miss"
            title, reading = f"{attacker.name} v {target.name}", counted(event.icons, "Icon")
            return Roll(title, tuple(dice), reading, against, result, awaits_harm=event.hits > 0)
        case ev.Tested() as event:
            unit, (name, passed, failed) = battle.roster[event.unit], event_text.TESTS[event.rule]
            wrath = event.rule == Rule.MOB_RESOLVE
            dice = [Die(face, "Wrath", "red") if wrath and not n else Die(face) for n, face in enumerate(event.dice)]
            result = (passed if event.passed else failed).capitalize()
            return Roll(
                f"{unit.name}: {name}", tuple(dice), counted(event.icons, "Icon"), f"for {event.dn} needed", result
            )
        case ev.Trampled() as event:
            title = f"{battle.roster[event.unit].name}: trampling"
            return Roll(title, (Die(event.die),), "d3", "half, rounded up", f"{event.troops} slain", scores=False)
        case ev.InitiativeRolled():
            dice = [
                Die(face)
                if number
                else Die(face, "leader" if len(rolled.dice) > 1 else "", battle.roster[rolled.unit].side)
                for rolled in scene
                if isinstance(rolled, ev.InitiativeRolled)
                for number, face in enumerate(rolled.dice)
            ]
            key = "One die for each unit." if all(die.side for die in dice) else _INITIATIVE_KEY
            return Roll("Initiative", tuple(dice), "Turn order", "is set, highest first", "", scores=False, key=key)
    return None


def with_harm(roll: Roll, scene: Sequence[ev.Event]) -> Roll:
    """An attack's roll, with the damage dice beside it and what they did."""
    damage = tuple(event.dice for event in scene if isinstance(event, ev.DamageRolled))
    return roll._replace(damage=damage, result=event_text.harm_done(scene).in_short, awaits_harm=False)


def last_roll(entries: Sequence[Entry]) -> Roll | None:
    """What lies in the dice tray after these orders."""
    roll = None
    for entry in entries[-_ROLL_LOOKBACK:]:
        for scene in event_text.scenes(entry.events):
            if roll and roll.awaits_harm and isinstance(scene[0], event_text.Harm):
                roll = with_harm(roll, scene)
            roll = roll_of(entry.after, scene) or roll
    return roll
