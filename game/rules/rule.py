"""The id of every rule, and the two ways to cite one: a refusal and a modifier."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct


class Rule(StrEnum):
    INPUT = "input"
    TABLE_MEASURE = "table.measure"
    TABLE_ROOM = "table.room"
    TABLE_TERRAIN = "table.terrain"
    TABLE_SIGHT = "table.sight"
    TABLE_COVER = "table.cover"
    UNIT_TRAITS = "unit.traits"
    DICE_ICONS = "dice.icons"
    ROUND_INITIATIVE = "round.initiative"
    ROUND_TURN = "round.turn"
    ROUND_END = "round.end"
    ROUND_VICTORY = "round.victory"
    MOVE_DISTANCE = "move.distance"
    MOVE_BLOCKED = "move.blocked"
    MOVE_ENGAGED = "move.engaged"
    MOVE_CHARGE = "move.charge"
    MOVE_REGROUP = "move.regroup"
    BLOCK_MOVE = "block.move"
    BLOCK_REFORM = "block.reform"
    BLOCK_ARCS = "block.arcs"
    ATTACK_POOL = "attack.pool"
    ATTACK_RANGE = "attack.range"
    ATTACK_DEFENCE = "attack.defence"
    ATTACK_GUARD = "attack.guard"
    ATTACK_HITS = "attack.hits"
    ATTACK_DAMAGE = "attack.damage"
    ATTACK_SHOCK = "attack.shock"
    ATTACK_PIN = "attack.pin"
    AIM_BONUS = "aim.bonus"
    AIM_STILL = "aim.still"
    AIM_EXPOSED = "aim.exposed"
    SQUAD_COHERENCY = "squad.coherency"
    SQUAD_LEADER = "squad.leader"
    SQUAD_ORDERS = "squad.orders"
    SQUAD_INITIATIVE = "squad.initiative"
    SQUAD_FUMBLE = "squad.fumble"
    SQUAD_EARLY = "squad.early"
    SQUAD_MEASURE = "squad.measure"
    SQUAD_ALLOCATE = "squad.allocate"
    MOB_FORM = "mob.form"
    MOB_SPLIT = "mob.split"
    MOB_COHERENCY = "mob.coherency"
    MOB_STRAGGLERS = "mob.stragglers"
    MOB_ATTACK = "mob.attack"
    MOB_DIVIDE = "mob.divide"
    MOB_HITS = "mob.hits"
    MOB_WOUNDS = "mob.wounds"
    MOB_SHOCK = "mob.shock"
    MOB_RESOLVE = "mob.resolve"
    MOB_FLEE = "mob.flee"
    MOB_TRAMPLE = "mob.trample"
    HORDE_FORMATION = "horde.formation"
    HORDE_RIGID = "horde.rigid"
    HORDE_CONFORM = "horde.conform"
    HORDE_RESOLVE = "horde.resolve"
    HORDE_MELEE = "horde.melee"
    HORDE_SHOOTING = "horde.shooting"
    HORDE_INTERPENETRATE = "horde.interpenetrate"
    HORDE_DISORDER = "horde.disorder"
    HORDE_NEBULOUS = "horde.nebulous"
    TABLE_DEPLOY = "table.deploy"


class Refusal(Exception):
    """An order that breaks a rule. Nothing has changed, and no die was used."""

    def __init__(self, rule: Rule, message: str) -> None:
        super().__init__(rule, message)
        self.rule, self.message = rule, message

    def __str__(self) -> str:
        return f"{self.message} [{self.rule}]"


class Modifier(Struct, frozen=True):
    """Some dice, Icons or Defence, and where they come from."""

    amount: int
    rule: Rule
    reason: str


def total(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.amount for modifier in modifiers)


def inches(distance: float, places: int = 2) -> str:
    return f'{round(distance, places) + 0.0:g}"'


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"
