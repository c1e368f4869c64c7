"""What a block can do on the spot, for its whole move: face about, conform, reform."""

from msgspec.structs import replace

from game.geometry.shapes import Point, heading, shifted
from game.rules.battle import Battle
from game.rules.events import Drill, Marched
from game.rules.kinds import hordes
from game.rules.movement import allowance
from game.rules.movement.block_moves import Manoeuvre, check_standing
from game.rules.refusal import Refusal
from game.rules.rule_ids import Rule
from game.rules.tape import ARC_TURN, Arc, arc_of
from game.rules.units import Block, Formation


def face_of(block: Block, arc: Arc) -> Point:
    """The middle of the block's edge on that side."""
    reach = block.depth if arc in ("front", "rear") else block.width
    return shifted(block.centre, heading(block.facing + ARC_TURN[arc]), reach / 2)


def check_about_face(battle: Battle, block: Block) -> Manoeuvre:
    """`horde.rigid`: even a horde may face its rear."""
    allowance.check_free_to_move(battle, block)
    if _engaged_arcs(battle, block) - {"rear"}:
        raise Refusal(Rule.HORDE_RIGID, "An engaged block may face about only if all its enemies are in its rear arc.")
    rule = Rule.HORDE_RIGID if block.kind == "horde" else Rule.BLOCK_MOVE
    return _drilled(block, _turned_to(block, "rear"), "about_face", rule)


def check_conform(battle: Battle, block: Block) -> Manoeuvre:
    """`horde.conform`: a quarter turn to the enemies on one flank."""
    allowance.check_free_to_move(battle, block)
    arcs = _engaged_arcs(battle, block)
    if arcs not in ({"left"}, {"right"}):
        raise Refusal(Rule.HORDE_CONFORM, "A block conforms only to enemies engaged on one flank, and nowhere else.")
    after = _turned_to(block, arcs.pop())
    try:
        check_standing(battle, after, may_engage=True)
    except Refusal as no_room:
        raise Refusal(Rule.HORDE_CONFORM, f"There is no room to conform: {no_room.message}") from None
    return _drilled(block, after, "conform", Rule.HORDE_CONFORM)


def check_may_reform(battle: Battle, block: Block) -> None:
    """`block.reform`, which `horde.rigid` denies to a horde."""
    if block.kind == "horde":
        raise Refusal(Rule.HORDE_RIGID, "A horde never changes formation.")
    allowance.check_free_to_move(battle, block)
    if allowance.holding(battle, block):
        raise Refusal(Rule.BLOCK_REFORM, f"{block.name} is engaged, and cannot reform.")


def reformed(block: Block, formation: Formation, facing: float) -> Block:
    files, ranks = hordes.regiment_shape(block.companies, formation)
    after = replace(block, files=files, ranks=ranks)
    return after.posed(shifted(block.centre, heading(facing), after.depth / 2), facing)


def check_reform(battle: Battle, block: Block, formation: Formation, facing: float) -> Manoeuvre:
    check_may_reform(battle, block)
    after = reformed(block, formation, facing)
    check_standing(battle, after, may_engage=False)
    return _drilled(block, after, "reform", Rule.BLOCK_REFORM)


def _engaged_arcs(battle: Battle, block: Block) -> set[Arc]:
    return {arc_of(block, enemy.bases) for enemy in allowance.holding(battle, block)}


def _turned_to(block: Block, arc: Arc) -> Block:
    return block.posed(face_of(block, arc), block.facing + ARC_TURN[arc])


def _drilled(before: Block, after: Block, how: Drill, rule: Rule) -> Manoeuvre:
    return Manoeuvre(after, (Marched(after.id, how, (before.pose, after.pose), rule=rule),))
