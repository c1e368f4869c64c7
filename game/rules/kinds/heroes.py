"""`hero.join`: a hero takes a place in a mob or a block, and leaves it again."""

import math

from msgspec.structs import replace

from game.geometry.shapes import Disc, Point, heading, least_distance, rounded, shifted, towards, within
from game.rules import tape
from game.rules.battle import Battle, Turn
from game.rules.events import HeroJoined, HeroLeft
from game.rules.movement.model_paths import Walker
from game.rules.refusal import Refusal, check_switch
from game.rules.resolution import Resolution
from game.rules.rule_ids import Rule
from game.rules.table import opponent
from game.rules.units import Band, Hero, Unit
from game.rules.wording import exact_inches, inches

JOINING_REACH = 2.0
_ELBOW_ROOM = 0.1


def check_join(battle: Battle, unit: Unit, host: Unit) -> Band:
    check_switch(battle.scenario.options.heroes_join, Rule.HERO_JOIN)
    if not isinstance(unit, Band) or unit.kind != "lone" or battle.profile(unit).role != "hero":
        raise Refusal(Rule.HERO_JOIN, f"Only a lone hero joins another unit, and {unit.name} is none.")
    if host.kind in ("lone", "squad"):
        raise Refusal(Rule.HERO_JOIN, f"A hero joins a mob or a block, and {host.name} is neither.")
    if host.hero or (isinstance(host, Band) and host.fleeing):
        raise Refusal(Rule.HERO_JOIN, f"{host.name} {'has a hero already' if host.hero else 'is fleeing'}.")
    if tape.engaged_with(battle, unit):
        raise Refusal(Rule.HERO_JOIN, f"{unit.name} is engaged, and cannot join a friend.")
    if unit.pinned:
        raise Refusal(Rule.ATTACK_PIN, f"{unit.name} is pinned, and cannot join a friend.")
    if not within(away := tape.distance(unit.footprint, host.footprint), JOINING_REACH):
        far = f"{host.name} is {inches(away, limit=JOINING_REACH)} away"
        raise Refusal(Rule.HERO_JOIN, f"{far}; a hero joins from {exact_inches(JOINING_REACH)}.")
    if not tape.sees(battle, unit.bases, host.bases):
        raise Refusal(Rule.TABLE_SIGHT, f"{unit.name} cannot see {host.name}.")
    return unit


def join(now: Resolution, hero: Band, host: Unit) -> None:
    now.take_off(hero.id)
    now.put(replace(host, hero=Hero(hero.id, hero.name, hero.head)))
    now.tell(HeroJoined(host.id, hero.id, rule=Rule.HERO_JOIN))


def check_leave(battle: Battle, host: Unit) -> Band:
    """The hero where he will stand: beside the unit, as far from the enemy as may be."""
    if not (hero := host.hero):
        raise Refusal(Rule.HERO_JOIN, f"No hero is with {host.name}.")
    if battle.has_moved:
        raise Refusal(Rule.HERO_JOIN, f"{hero.name} must leave before {host.name} moves.")
    if any(turn.unit == hero.id for turn in battle.played):
        raise Refusal(Rule.HERO_JOIN, f"{hero.name} joined this round, and stays until the next.")
    alone = Band(hero.id, hero.name, host.side, "lone", hero.model.profile, (hero.model,))
    walker, radius = Walker(battle, alone), hero.model.radius
    enemies = [enemy.centre for enemy in battle.army(opponent(host.side))] or [host.centre]
    for at in sorted(_beside(host, radius), key=lambda at: -tape.round_for_comparing(least_distance(at, enemies))):
        if walker.fits(hero.model, at) and tape.in_reach(battle, [Disc(at, radius)], host.footprint):
            return alone.moved_to({hero.model.id: at})
    raise Refusal(Rule.TABLE_ROOM, f"There is no room for {hero.name} beside {host.name}.")


def leave(now: Resolution, host: Unit, hero: Band) -> None:
    """He takes his own turn straight after the unit's."""
    now.put(replace(host, hero=None))
    turn, *later = now.battle.queue
    now.battle = replace(now.battle.with_placed(hero), queue=(turn, Turn(hero.id, turn.score), *later))
    now.tell(HeroLeft(host.id, hero.id, rule=Rule.HERO_JOIN))


def _beside(host: Unit, radius: float) -> list[Point]:
    spots = []
    for base in host.bases:
        size = base.radius if isinstance(base, Disc) else math.hypot(base.half_width, base.half_depth)
        outside = (shifted(base.at, heading(degrees), size + 1) for degrees in range(0, 360, 30))
        spots += [rounded(towards(base.nearest(point), point, radius + _ELBOW_ROOM)) for point in outside]
    return spots
