"""`block.rally`: spending a block's whole turn to win back Resolve."""

import math

from msgspec.structs import replace

from game.rules import tape
from game.rules.battle import Battle
from game.rules.events import Rallied
from game.rules.kinds import hordes
from game.rules.refusal import Refusal, check_switch
from game.rules.resolution import Resolution
from game.rules.rule_ids import Rule
from game.rules.units import Block, Unit

# It wins back one in so many of the points of Resolve that it has lost.
RALLY_ONE_IN = 4


def regained(battle: Battle, block: Block) -> int:
    return math.ceil((hordes.full_resolve(battle.profile(block), block.companies) - block.resolve) / RALLY_ONE_IN)


def check_rally(battle: Battle, unit: Unit) -> Block:
    """The block as it will be."""
    check_switch(battle.scenario.options.rally, Rule.BLOCK_RALLY)
    if not isinstance(unit, Block):
        raise Refusal(Rule.BLOCK_RALLY, f"Only a block rallies like this, and {unit.name} is none.")
    if battle.has_moved:
        raise Refusal(Rule.BLOCK_RALLY, f"{unit.name} has moved, and rallying takes a whole turn.")
    if tape.engaged_with(battle, unit):
        raise Refusal(Rule.BLOCK_RALLY, f"{unit.name} is engaged, and cannot rally.")
    if not (more := regained(battle, unit)):
        raise Refusal(Rule.BLOCK_RALLY, f"{unit.name} has lost no Resolve.")
    return replace(unit, resolve=unit.resolve + more, aiming_at=None)


def rally(now: Resolution, rallied: Block) -> None:
    more = rallied.resolve - now.block(rallied.id).resolve
    now.end_aim(rallied.id)
    now.put(rallied)
    now.tell(Rallied(rallied.id, more, rallied.resolve, rule=Rule.BLOCK_RALLY))
    now.ends_turn = True
