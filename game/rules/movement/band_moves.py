"""A band's move, run or fall back."""

from collections.abc import Mapping
from typing import NamedTuple

from game.geometry.shapes import SLACK, TOLERANCE, Point
from game.rules.battle import Battle
from game.rules.coherency import Chain, chain_of
from game.rules.events import Gait, Moved
from game.rules.kinds import squads
from game.rules.movement import allowance
from game.rules.movement.model_paths import Walker
from game.rules.movement.placing import finish, gather
from game.rules.refusal import Refusal
from game.rules.resolution import Resolution
from game.rules.rule_ids import Rule
from game.rules.units import Band

_RULES: dict[Gait, Rule] = {
    "move": Rule.MOVE_DISTANCE,
    "run": Rule.MOVE_DISTANCE,
    "charge": Rule.MOVE_CHARGE,
    "fall_back": Rule.MOVE_ENGAGED,
    "flee": Rule.MOB_FLEE,
    "give_ground": Rule.ATTACK_DRIVE,
}


class Walk(NamedTuple):
    """A checked move: the band where it ends, and how it got there."""

    band: Band
    event: Moved


def rule_of(gait: Gait) -> Rule:
    return _RULES[gait]


def check_move(battle: Battle, band: Band, to: Mapping[str, Point], run: bool) -> Walk:
    ids = {model.id for model in band.models}
    if strangers := [id for id in to if id not in ids]:
        raise Refusal(Rule.INPUT, f"{band.name} has no model {strangers[0]!r}.")
    gait = allowance.gait(battle, band, "run" if run else "move")
    free = {model.id for model in squads.taking_part(battle, band)}
    if held := [model.id for model in band.models if model.id not in free and to.get(model.id, model.at) != model.at]:
        reason = "only the leader moves in an early turn" if battle.early_leader else "the leader has acted already"
        raise Refusal(Rule.SQUAD_EARLY, f"{held[0]} must stay: {reason}.")
    return check_walk(Walker(battle, band, doubled=run), to, gait)


def check_walk(walker: Walker, to: Mapping[str, Point], gait: Gait) -> Walk:
    after = walker.band.moved_to(dict(to))
    for model, moved in zip(walker.band.models, after.models, strict=True):
        if not walker.fits(model, moved.at):
            raise walker.why_no_room(model, moved.at)
        if not walker.way(model, moved.at):
            raise walker.why_no_way(model, moved.at)
    chain = chain_of(walker.battle, after)
    for one, other, gap in chain.links:
        if gap < -SLACK:
            raise Refusal(Rule.TABLE_ROOM, f"{after.models[other].id} would overlap {after.models[one].id}.")
    if chain.holds:
        return walk(walker, after, gait, rule_of(gait))
    _check_regrouping(walker, chain)
    return walk(walker, after, gait, Rule.MOVE_REGROUP)


def _check_regrouping(walker: Walker, chain: Chain) -> None:
    """A move may leave the chain broken only if it was already, cannot be mended, and is now less so."""
    battle, band = walker.battle, walker.band
    before = chain_of(battle, band)
    if before.holds:
        chain.check()
    if battle.early_leader:
        # The leader alone cannot be asked to mend a gap between goons.
        leader = band.models.index(band.head)
        linked = any(leader in link[:2] and link not in chain.snapped for link in chain.links)
        if linked and chain.scatter <= before.scatter + TOLERANCE:
            return
    if finish(gather(Walker(battle, band, walker.doubled), squads.taking_part(battle, band))):
        chain.check()
    if chain.scatter >= before.scatter - TOLERANCE:
        raise Refusal(Rule.MOVE_REGROUP, f"{band.name} is scattered, and any move must bring its groups closer.")


def walk(walker: Walker, after: Band, gait: Gait, rule: Rule) -> Walk:
    pairs = zip(walker.band.models, after.models, strict=True)
    ways = {model.id: way for model, moved in pairs if moved.at != model.at and (way := walker.way(model, moved.at))}
    paths = {id: way.path.points for id, way in ways.items()}
    longest = round(max((way.path.length for way in ways.values()), default=0.0), 3)
    return Walk(after, Moved(after.id, gait, paths, longest, any(way.slowed for way in ways.values()), rule=rule))


def move(now: Resolution, checked: Walk) -> None:
    now.tell(checked.event)
    now.put_moved(checked.band, ends_turn=checked.event.how != "move")
