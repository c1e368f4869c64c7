"""Which miniatures stand for a unit, and which scenery for a scenario."""

import math
from collections.abc import Sequence

from game.art.subjects import THINNINGS, Look, Miniature, Scenery
from game.geometry.shapes import Point, bearing, heading, shifted
from game.rules.kinds.hordes import full_resolve
from game.rules.profiles import Profile
from game.rules.scenario import Scenario
from game.rules.table import OUTWARDS, Side
from game.rules.units import Band, Block, Model, Unit

# Larger than life, or he would be lost in the crowd.
_JOINED_HERO_RADIUS = 0.7


def scenery_of(scenario: Scenario) -> Scenery:
    table, decor = scenario.table, scenario.decor
    terrain = tuple((piece.kind, piece.polygon) for piece in table.terrain)
    return Scenery(table.size, terrain, decor.ground, decor.roads, decor.picture)


def look_of(id: str, profile: Profile) -> Look:
    armed, armoured, fast = profile.shooting is not None, profile.resilience >= 5, profile.move >= 8
    shocks = profile.shooting is not None and profile.shooting.shock is not None
    return Look(
        profile.figure or id, profile.role, armed, armoured, fast, profile.traits, profile.name, shocks, profile.picture
    )


def objective_look(looks: Sequence[str], number: int) -> str:
    return looks[number] if number < len(looks) else "marker"


def facing_the_enemy(scenario: Scenario, side: Side) -> float:
    return bearing(OUTWARDS[scenario.edges[side]], (0, 0))


def miniature_of(scenario: Scenario, band: Band, model: Model, facing: float = 0.0) -> Miniature:
    look = look_of(model.profile, scenario.profiles[model.profile])
    return Miniature(look, band.side, 2 * model.radius, facing, model.id == band.leader, model.listed)


def miniatures_of(scenario: Scenario, unit: Unit, facing: float | None = None) -> list[tuple[Miniature, Point]]:
    """In drawing order: banners last. Round bases have no facing in the rules, so theirs is for show."""
    if isinstance(unit, Block):
        look, standard = look_of(unit.profile, scenario.profiles[unit.profile]), unit.companies - 1 - unit.files // 2
        figures = [
            (Miniature(look, unit.side, 2.0, unit.facing, n == standard, n, thinned), base.at)
            for n, (base, thinned) in enumerate(zip(unit.bases, _thinnings(scenario, unit), strict=True))
        ]
    else:
        if facing is None or unit.fleeing:
            facing = (facing_the_enemy(scenario, unit.side) + 180 * unit.fleeing) % 360
        figures = [(miniature_of(scenario, unit, model, facing), model.at) for model in unit.models]
    figures.sort(key=lambda figure: figure[0].leader)
    if unit.hero:
        hero = unit.hero.model
        look = look_of(hero.profile, scenario.profiles[hero.profile])
        radius = max(hero.radius, _JOINED_HERO_RADIUS)
        miniature = Miniature(look, unit.side, 2 * radius, figures[0][0].facing, leader=True)
        figures.append((miniature, _place_for_hero(unit, radius)))
    return figures


def _place_for_hero(unit: Unit, radius: float) -> Point:
    """A hero who has joined has no base in the rules: he is shown in the front rank, or the best gap in the midst."""
    if isinstance(unit, Block):
        return shifted(unit.at, heading(unit.facing), -radius)
    nearest = sorted(unit.models, key=lambda model: math.dist(model.at, unit.centre))
    beside = [shifted(nearest[0].at, heading(way), nearest[0].radius + radius) for way in range(0, 360, 30)]

    def fault(at: Point) -> float:
        overlap = max(0.0, *(radius - model.base.gap_to(at) for model in nearest[:12]))
        return math.dist(at, unit.centre) + 3 * overlap

    return min([unit.centre, *beside], key=fault)


def _thinnings(scenario: Scenario, block: Block) -> list[int]:
    """For each company, how far it has thinned. Together they match the Resolve lost, but none is ever empty."""
    lost = 1 - block.resolve / full_resolve(scenario.profiles[block.profile], block.companies)
    # Steps of the golden ratio spread the gaps evenly over any number of companies.
    return [max(0, min(THINNINGS - 1, int(lost * THINNINGS + (0.9 + n * 0.618) % 1))) for n in range(block.companies)]


def emblem_of(scenario: Scenario, unit: Unit) -> Miniature:
    """The one miniature that stands for the unit on a card."""
    if isinstance(unit, Band):
        return miniature_of(scenario, unit, unit.head)
    return Miniature(look_of(unit.profile, scenario.profiles[unit.profile]), unit.side, 2.0)
