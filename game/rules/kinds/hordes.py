"""Hordes, and what regiments share with them: their shape, their extra dice, and shoving through friends."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from game.geometry.shapes import Box, gap, overlap, within
from game.rules.battle import Battle
from game.rules.events import Crossed, ResolveLost, Wavered
from game.rules.modifiers import Modifier
from game.rules.profiles import Profile
from game.rules.refusal import Refusal
from game.rules.resolution import Resolution
from game.rules.rule_ids import Rule
from game.rules.tape import engaged_with
from game.rules.units import Block, Formation, Unit
from game.rules.wording import counted

HORDE_SIZES = (6, 8)
LARGEST_REGIMENT = 4
# `block.waver`: the share of its Resolve at which a block wavers, and what its scattering does to those near.
WAVERING = Fraction(1, 3)
SHAKE_REACH = 6.0
SHAKE = 2
SURGE_DICE = 2
MOST_SURGE_DICE = 12


def horde_shape(profile: Profile, companies: int, formation: Formation) -> tuple[int, int]:
    """`horde.formation`: files and ranks."""
    if companies not in HORDE_SIZES:
        raise Refusal(Rule.HORDE_FORMATION, f"A horde has 6 or 8 companies, not {companies}.")
    if "irregular" not in profile.traits:
        raise Refusal(Rule.HORDE_FORMATION, "Only companies with the trait irregular form a horde.")
    if formation != "line":
        raise Refusal(Rule.HORDE_FORMATION, "A horde stands in line, two deep, never in column.")
    return companies // 2, 2


def regiment_shape(companies: int, formation: Formation) -> tuple[int, int]:
    return (companies, 1) if formation == "line" else (1, companies)


def full_resolve(profile: Profile, companies: int) -> int:
    """`horde.resolve`: a block stacks its companies' Resolve."""
    return profile.resolve * companies


def lose_resolve(now: Resolution, block_id: str, points: int, rule: Rule) -> None:
    """A block fights on until its Resolve is gone, and then scatters whole. It may have scattered already."""
    if block_id not in now.battle.units:
        return
    block = now.block(block_id)
    if lost := min(points, block.resolve):
        now.put(after := replace(block, resolve=block.resolve - lost))
        now.tell(ResolveLost(block_id, lost, after.resolve, rule=rule))
        if not after.resolve:
            now.lose(block_id, Rule.HORDE_RESOLVE)
            for friend in shaken_by(now.battle, block):
                lose_resolve(now, friend.id, SHAKE, Rule.BLOCK_WAVER)
        elif is_wavering(now.battle, after) and not is_wavering(now.battle, block):
            now.tell(Wavered(block_id, rule=Rule.BLOCK_WAVER))


def is_wavering(battle: Battle, unit: Unit) -> bool:
    """`block.waver`."""
    if not (isinstance(unit, Block) and battle.scenario.options.wavering):
        return False
    full = full_resolve(battle.profile(unit), unit.companies)
    return unit.resolve * WAVERING.denominator <= full * WAVERING.numerator


def shaken_by(battle: Battle, block: Block) -> list[Block]:
    """The friends who lose Resolve if it scatters."""
    friends = [unit for unit in battle.army(block.side) if isinstance(unit, Block) and unit.id != block.id]
    return [
        each for each in friends if battle.scenario.options.wavering and within(gap(each.box, block.box), SHAKE_REACH)
    ]


def surge_dice(battle: Battle, crossings: Sequence[Crossed]) -> int:
    """`horde.surge`: a charge through friends has dice for each point of Resolve that it costs them and itself."""
    paid = sum(crossing.own_loss + crossing.their_loss for crossing in crossings)
    return min(SURGE_DICE * paid, MOST_SURGE_DICE) if battle.scenario.options.surge else 0


def melee_dice(block: Block, front_rank_fighters: int, charging: bool) -> list[Modifier]:
    """`horde.melee`: for a fight against an enemy ahead."""
    if block.kind != "horde" or not front_rank_fighters:
        return []
    companies = counted(front_rank_fighters, "front company", "front companies")
    reasons = ["Melee", "charge bonus"] if charging else ["Melee"]
    return [Modifier(front_rank_fighters, Rule.HORDE_MELEE, f"horde: +1 {reason}, {companies}") for reason in reasons]


def shooting_dice(block: Block, factor: int) -> list[Modifier]:
    """`horde.shooting`: a factor of 0 stays 0."""
    if block.kind != "horde" or not factor:
        return []
    return [Modifier(block.files, Rule.HORDE_SHOOTING, f"horde: +1 Shooting, {block.files} front companies")]


def why_not_cross(battle: Battle, mover: Block, friend: Block) -> Refusal | None:
    """`horde.interpenetrate`."""
    if "horde" not in (mover.kind, friend.kind) and not _either_is_nebulous(battle, mover, friend):
        message = f"{friend.name} is in the way: regiments cross only if one is flying, ephemeral or skirmishers."
        return Refusal(Rule.HORDE_INTERPENETRATE, message)
    if engaged_with(battle, friend):
        return Refusal(Rule.HORDE_INTERPENETRATE, f"{friend.name} is engaged, and cannot be passed through.")
    return None


def _either_is_nebulous(battle: Battle, one: Block, other: Block) -> bool:
    return battle.profile(one).is_nebulous or battle.profile(other).is_nebulous


def crossing(battle: Battle, mover: Block, trails: Sequence[Sequence[Box]], friend: Block) -> Crossed | None:
    """`horde.disorder` and `horde.nebulous`. `trails` has the ground that each of the mover's companies covers."""
    touching = [[box for box in trail if overlap(friend.box, box)] for trail in trails]
    own = tuple(number for number, boxes in enumerate(touching) if boxes)
    if not own:
        return None
    theirs = tuple(
        number
        for number, company in enumerate(friend.bases)
        if any(overlap(box, company) for boxes in touching for box in boxes)
    )
    if _either_is_nebulous(battle, mover, friend):
        return Crossed(mover.id, friend.id, own, theirs, 0, 0, rule=Rule.HORDE_NEBULOUS)
    # Each loses a point for every company of the other's that was involved.
    return Crossed(mover.id, friend.id, own, theirs, len(theirs), len(own), rule=Rule.HORDE_DISORDER)
