"""Which miniatures stand for a unit, and which scenery for a scenario."""

from game.art.subjects import THINNINGS, Look, Miniature, Scenery
from game.geometry.shapes import Point, bearing
from game.rules.kinds.hordes import full_resolve
from game.rules.profiles import Profile
from game.rules.scenario import Scenario
from game.rules.table import OUTWARDS, Side
from game.rules.units import Band, Block, Model, Unit


def scenery_of(scenario: Scenario) -> Scenery:
    table, decor = scenario.table, scenario.decor
    terrain = tuple((piece.kind, piece.polygon) for piece in table.terrain)
    return Scenery(table.size, terrain, decor.ground, decor.roads, decor.picture)


def look_of(id: str, profile: Profile) -> Look:
    armed, armoured, fast = profile.shooting is not None, profile.resilience >= 5, profile.move >= 8
    shocks = profile.shooting is not None and profile.shooting.shock is not None
    return Look(profile.figure or id, profile.role, armed, armoured, fast, profile.traits, profile.name, shocks)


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
    return sorted(figures, key=lambda figure: figure[0].leader)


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
