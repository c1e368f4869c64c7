"""What lies in the dice tray."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from game.rules import events as ev
from game.rules.battle import Battle
from game.rules.dice import icons
from game.rules.modifiers import total
from game.rules.record import Entry
from game.rules.rule_ids import Rule
from game.rules.table import Side, opponent
from game.rules.wording import counted
from game.ui import event_text
from game.ui.table.identity import Identity, identities

Mark = Literal["", "leader", "Wrath", "guard"]
# Each kind of die in a roll, in words, and the side whose colour those dice are.
DiceKinds = tuple[tuple[str, Side | None], ...]
_ROLL_LOOKBACK = 40

_INITIATIVE_KEY = "All of a squad roll; its leader's die is coloured."
# What to call the dice that each rule adds to an attack.
_BONUS_DICE = {
    Rule.MOB_ATTACK: "mob bonus",
    Rule.MOB_DIVIDE: "mob bonus",
    Rule.HORDE_MELEE: "horde bonus",
    Rule.HORDE_SHOOTING: "horde bonus",
    Rule.BLOCK_ARCS: "flank bonus",
    Rule.BLOCK_FLANKS: "flank bonus",
    Rule.BLOCK_CLOSE: "closing ranks",
    Rule.HORDE_SURGE: "surge",
    Rule.MOB_FERVOUR: "fervour",
    Rule.TABLE_HILL: "hill",
    Rule.COMMAND_PRESS: "pressed",
    Rule.HERO_JOIN: "hero",
    Rule.SQUAD_SPECIALISTS: "specialist",
    Rule.UNIT_ABILITIES: "ability",
}


class Die(NamedTuple):
    face: int
    mark: Mark = ""
    # Marked dice are in a side's colour.
    side: Side | None = None
    # Who rolled it, where several units roll together.
    owner: Identity | None = None


class Roll(NamedTuple):
    """`scores` says that the dice count Icons, and so are sorted by them. `kinds` says what the dice are for."""

    title: str
    dice: tuple[Die, ...]
    reading: str
    against: str
    result: str
    scores: bool = True
    awaits_harm: bool = False
    key: str = ""
    damage: tuple[tuple[int, ...], ...] = ()
    kinds: DiceKinds = ()
    passed: bool = False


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
            kinds = _kinds_of_dice(event, attacker.side)
            return Roll(title, tuple(dice), reading, against, result, awaits_harm=event.hits > 0, kinds=kinds)
        case ev.Tested() as event:
            unit, (name, passed, failed) = battle.roster[event.unit], event_text.TESTS[event.rule]
            wrath = event.rule == Rule.MOB_RESOLVE
            dice = [Die(face, "Wrath", "red") if wrath and not n else Die(face) for n, face in enumerate(event.dice)]
            result = (passed if event.passed else failed).capitalize()
            kinds = _named([(int(wrath), "Wrath", "red"), (len(dice) - wrath, name, None)])
            reading, against = counted(event.icons, "Icon"), f"for {event.dn} needed"
            return Roll(f"{unit.name}: {name}", tuple(dice), reading, against, result, kinds=kinds, passed=event.passed)
        case ev.Battered() as event:
            title = f"{battle.roster[event.unit].name} v {event_text.objective_name(battle.scenario, event.objective)}"
            reading, result = counted(icons(event.dice), "Icon"), f"{event.left} to go" if event.left else "Destroyed"
            kinds = _named([(len(event.dice), "attack", None)])
            return Roll(title, tuple(map(Die, event.dice)), reading, "of damage", result, kinds=kinds)
        case ev.Trampled() as event:
            title = f"{battle.roster[event.unit].name}: trampling"
            return Roll(title, (Die(event.die),), "d3", "half, rounded up", f"{event.troops} slain", scores=False)
        case ev.InitiativeRolled():
            known = identities(battle)
            dice = [
                Die(face, side=None if number else known[rolled.unit].side, owner=known[rolled.unit])
                for rolled in scene
                if isinstance(rolled, ev.InitiativeRolled)
                for number, face in enumerate(rolled.dice)
            ]
            key = "One die for each unit." if all(die.side for die in dice) else _INITIATIVE_KEY
            return Roll("Initiative", tuple(dice), "Turn order", "is set, highest first", "", scores=False, key=key)
    return None


def _kinds_of_dice(event: ev.Attacked, side: Side) -> DiceKinds:
    """Such as 2 leader, 6 attack, 3 mob bonus and 2 guard."""
    attack = event.attack
    plain = Counter({"attack": -attack.leader_dice})
    for part in attack.pool:
        plain[_BONUS_DICE.get(part.rule, "attack")] += part.amount
    kinds: list[tuple[int, str, Side | None]] = [(attack.leader_dice, "leader", side)]
    if any(count < 0 for count in plain.values()):  # Dice that were taken away are not in the tray to be named.
        plain = Counter({"attack": len(event.dice) - attack.leader_dice})
    kinds += [(count, name, None) for name, count in plain.items()]
    kinds.append((len(event.guard), "guard", opponent(side)))
    return _named(kinds)


def _named(kinds: Sequence[tuple[int, str, Side | None]]) -> DiceKinds:
    """Only the last says "dice", to keep the line short."""
    kinds = [kind for kind in kinds if kind[0] > 0]
    return tuple(
        (counted(count, f"{name} die", f"{name} dice") if number == len(kinds) else f"{count} {name}", side)
        for number, (count, name, side) in enumerate(kinds, 1)
    )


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
