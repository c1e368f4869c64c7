"""Units as the computer sizes them up at a glance: a place, a bulk, some dice, and what they do on average."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from game.ai.routes import cover_at
from game.caching import cached_property
from game.geometry.shapes import Disc, Point, Shape, towards
from game.rules import abilities, losses, tape
from game.rules.abilities import Doing
from game.rules.battle import Battle
from game.rules.combat import damage, dice_pool
from game.rules.combat.attacks import GUARD_DICE
from game.rules.combat.dice_pool import Pool
from game.rules.combat.odds import icon_chances
from game.rules.kinds.stragglers import are_stragglers
from game.rules.missions import objectives
from game.rules.modifiers import total
from game.rules.movement import allowance
from game.rules.profiles import Effect, Weapon
from game.rules.scenario import Scenario
from game.rules.units import Band, Block, Kind, Unit

_REMEMBERED = 500
_SUFFERING: dict[Doing, Doing] = {"shooting": "shot_at", "fighting": "fought", "charging": "charged"}


class Build(NamedTuple):
    """What a target is made of. `size` counts models, a block's Resolve, or a lone model's Wounds."""

    kind: Kind
    size: int
    defence: int
    resilience: int
    max_shock: int
    armour: int = 0


class Arms(NamedTuple):
    """A pool of the rules'. `weapons` are in the order that they hit."""

    dice: int
    weapons: tuple[Weapon, ...]


class Edge(NamedTuple):
    """What the abilities of both sides add to an attack."""

    dice: int
    defence: int
    damage: int
    ignores_cover: bool


_NO_EDGE = Edge(0, 0, 0, False)


class Pools(NamedTuple):
    short: int
    long: int
    melee: int
    charge: int


class UnitEstimate:
    """A unit, summed up. `radius` is how far from its centre its edge lies, taking one way with another."""

    def __init__(self, battle: Battle, unit: Unit) -> None:
        # An estimate is kept for as long as its unit is unchanged, so nothing else in the battle may count.
        battle = replace(battle, units={}, queue=(), used={}, progress={}, has_moved=False)
        self._battle = battle
        self._edges: dict[tuple[Doing, Kind, str, int], Edge] = {}
        self._defences: dict[tuple[Doing, Kind, str], int] = {}
        self.unit, self.at = unit, unit.centre
        self.profile = profile = battle.profile(unit)
        self.straggles = are_stragglers(battle, unit)
        self.fleeing = isinstance(unit, Band) and unit.fleeing
        self._would_charge = allowance.may_charge(battle, unit) and not self.fleeing
        if isinstance(unit, Block):
            size, self.radius = unit.resolve, (2 * unit.depth + unit.width) / 6
        else:
            size = len(unit.models) if unit.kind != "lone" else profile.wounds - unit.head.wounds
            self.radius = max([math.dist(self.at, model.at) for model in unit.models]) * 0.75 + profile.base / 2
        self.strength, self.worth = objectives.strength_of(battle, unit), float(losses.worth(battle, unit))
        self.build = Build(unit.kind, size, profile.defence, profile.resilience, profile.max_shock, profile.armour)
        self.run = allowance.allowance(battle, unit, running=True)
        self._arm(battle)
        self.cover = cover_at(battle, self.at)
        self.price = self.worth / size
        # Ranges are taken this far from `mark`.
        self.mark, self.girth = self.at, self.radius
        if isinstance(unit, Band) and unit.kind == "squad":
            self.mark, self.girth = unit.head.at, unit.head.radius
        self.objective, self.objective_distance = _nearest(battle.scenario, self.at)
        self.claim = objectives.claim(battle, unit)

    @cached_property
    def middle(self) -> Shape:
        """The base that speaks for all of it, in cover."""
        bases: Sequence[Shape] = self.unit.bases
        return min(bases, key=lambda base: math.dist(base.at, self.at))

    def _arm(self, battle: Battle) -> None:
        self._shots, self._blows, self.range = _armament(battle, self.unit)
        # A gun may have dice at only one of its ranges.
        short, long = (next((arms.dice for arms in self.shots(distance)), 0) for distance in (0.0, self.range))
        melee, charge = self._blows[False].dice, self._blows[True].dice
        more = self._bonus("shooting_dice", "shooting")
        self.pools = Pools(
            _raised(short, more),
            _raised(long, more),
            _raised(melee, self._bonus("melee_dice", "fighting")),
            _raised(charge, self._bonus("melee_dice", "charging")),
        )

    def _bonus(self, effect: Effect, doing: Doing, foe: Unit | None = None) -> int:
        return total(abilities.bonuses(self._battle, self.unit, effect, doing, foe))

    def _edge(self, doing: Doing, target: "UnitEstimate") -> Edge:
        """Each side's abilities turn on its own state, and on no more of the other than its kind and profile."""
        if not self._battle.scenario.effects:
            return _NO_EDGE
        foe = target.unit
        if (key := (doing, foe.kind, foe.profile, target._defence(_SUFFERING[doing], self.unit))) not in self._edges:
            self._edges[key] = Edge(
                self._bonus("shooting_dice" if doing == "shooting" else "melee_dice", doing, foe),
                key[-1],
                self._bonus("damage", doing, foe),
                doing == "shooting" and bool(self._bonus("ignores_cover", doing, foe)),
            )
        return self._edges[key]

    def _defence(self, suffering: Doing, foe: Unit) -> int:
        if (key := (suffering, foe.kind, foe.profile)) not in self._defences:
            self._defences[key] = self._bonus("defence", suffering, foe)
        return self._defences[key]

    def shots(self, distance: float) -> list[Arms]:
        for limit, arms in self._shots:
            if distance <= limit:
                return arms
        return []

    def shot_at(self, target: "UnitEstimate", distance: float, cover: int = 0, more_dice: int = 0) -> float:
        """The points that a shot takes on average. An aim counts as negative cover."""
        if distance > self.range:
            return 0.0
        edge = self._edge("shooting", target)
        cover += edge.defence - min(target.cover, max(cover, 0)) * edge.ignores_cover
        most = 0.0
        for dice, weapons in self.shots(distance):
            loss = expected_loss(_raised(dice, edge.dice + more_dice), cover, False, weapons, target.build, edge.damage)
            if loss > most:
                most = loss
        return most * target.price

    def blow_at(self, target: "UnitEstimate", charging: bool = False, defence: int = 0, more_dice: int = 0) -> float:
        dice, weapons = self._blows[charging]
        edge = self._edge("charging" if charging else "fighting", target)
        dice = _raised(dice, edge.dice) + more_dice
        return expected_loss(dice, defence + edge.defence, True, weapons, target.build, edge.damage) * target.price

    def may_charge(self, at: Point, radius: float) -> bool:
        """Whether it could probably charge a unit of that size there in its next turn, if nothing is in the way."""
        if not self._would_charge or math.dist(self.at, at) - self.radius - radius >= self.run + tape.ENGAGEMENT:
            return False
        return self.faces(towards(at, self.at, radius / 2))

    def faces(self, at: Point) -> bool:
        return not isinstance(self.unit, Block) or tape.arc_of(self.unit, [Disc(at, 0.0)]) == "front"

    def threat_to(self, target: "UnitEstimate") -> float:
        """The most that it might take from the target in its next turn, if nothing is in the way."""
        gap = math.dist(self.at, target.at) - self.radius - target.radius
        blow = self.blow_at(target, True) if self.may_charge(target.at, target.radius) else 0.0
        return max(blow, self.shot_at(target, gap - self.profile.move / 2, target.cover))


class _Armament(NamedTuple):
    """`shots` has the pools up to each distance at which they change. `blows` is by whether it charges."""

    shots: list[tuple[float, list[Arms]]]
    blows: dict[bool, Arms]
    range: float


def _armament(battle: Battle, unit: Unit) -> _Armament:
    known, key = battle.scenario.answers, (_armament, dice_pool.makeup(battle, unit))
    if key not in known:
        limits = sorted({gun.range * share for gun in dice_pool.guns(battle, unit) for share in (0.5, 1.0)})
        seconds, shots = dice_pool.choices(battle, unit, True), []
        for limit in limits:
            pools = (dice_pool.shooting_pool(battle, unit, limit, second) for second in seconds)
            shots.append((limit, [_arms(pool) for pool in pools if pool]))
        blows = {
            charging: _arms(dice_pool.with_hero(battle, unit, dice_pool.melee_pool(battle, unit, charging)))
            for charging in (False, True)
        }
        # A specialist who is out of earshot lends it no range.
        known[key] = _Armament(shots, blows, max((limit for limit, arms in shots if arms), default=0.0))
    armament: _Armament = known[key]
    return armament


def _arms(pool: Pool) -> Arms:
    return Arms(pool.dice, (*pool.specials, pool.weapon))


def _raised(dice: int, more: int) -> int:
    """Abilities give no attack to a unit without dice."""
    return dice and max(dice + more, 0)


class _Estimates:
    """Remembers recent ones, since few units change from one decision, or one plan, to the next."""

    def __init__(self) -> None:
        self._scenario: Scenario | None = None
        self._units: dict[str, Unit] | None = None
        self._found: dict[str, UnitEstimate] = {}
        # Plans and sets of dice often leave a unit just the same.
        self._known: dict[Unit, UnitEstimate] = {}

    def __call__(self, battle: Battle) -> dict[str, UnitEstimate]:
        if battle.scenario is not self._scenario or len(self._known) > _REMEMBERED + len(battle.units):
            self._scenario, self._units, self._found, self._known = battle.scenario, None, {}, {}
        if battle.units is not self._units:
            before, found = self._units or {}, self._found
            self._found = {
                id: found[id] if before.get(id) is unit else self._estimate(battle, unit)
                for id, unit in battle.units.items()
            }
            self._units = battle.units
        return self._found

    def _estimate(self, battle: Battle, unit: Unit) -> UnitEstimate:
        return self._known.get(unit) or self._known.setdefault(unit, UnitEstimate(battle, unit))


muster = _Estimates()


@lru_cache(maxsize=1 << 16)
def expected_loss(
    dice: int, cover: int, close: bool, weapons: tuple[Weapon, ...], target: Build, more_damage: int = 0
) -> float:
    """About how much of the target's size an attack takes, on average."""
    if dice <= 0:
        return 0.0
    guards = icon_chances(GUARD_DICE if close and target.kind in ("lone", "squad") else 0)
    dn = target.defence + cover
    target = target._replace(resilience=target.resilience - more_damage)
    losses = [_loss(weapons, target, scored - dn) for scored in range(2 * dice + 1)]
    chances = icon_chances(dice)
    return sum(
        guard_chance * sum([chance * loss for chance, loss in zip(chances[guarded:], losses, strict=False)])
        for guarded, guard_chance in enumerate(guards)
    )


@lru_cache(maxsize=1 << 16)
def _loss(weapons: tuple[Weapon, ...], target: Build, margin: int) -> float:
    made = damage.hits_by_weapon(weapons, damage.hits(target.kind, target.size, margin, weapons))
    margin *= target.kind == "lone"
    return min(sum([hits * loss_per_hit(weapon, target, margin) for weapon, hits in made]), target.size)


@lru_cache(maxsize=1 << 14)
def loss_per_hit(weapon: Weapon, target: Build, margin: int) -> float:
    """How much of the target's size one hit takes, on average."""
    is_block = target.kind in ("regiment", "horde")
    # Shock counts as that share of a casualty, and a little less, since a shaken model fights on.
    shaken = 0.0 if is_block else 0.7 / (target.max_shock + 1)
    if weapon.shock is not None:
        return 1.0 if weapon.shock > target.max_shock and not is_block else weapon.shock * shaken
    most, taken = target.size if target.kind == "lone" else 1, 0.0
    for scored, chance in enumerate(icon_chances(damage.damage_dice(weapon, target.kind, margin))):
        excess = damage.damage(weapon, scored) - damage.resilience_against(weapon, target.resilience, target.armour)
        taken += chance * (min(excess, most) if excess > 0 else shaken if excess == 0 else 0.0)
    return taken


def _nearest(scenario: Scenario, at: Point) -> tuple[int, float]:
    """Of the objectives that are held by strength."""
    distances = [(math.dist(at, scenario.objectives[number]), number) for number in objectives.contested(scenario)]
    distance, number = min(distances, default=(math.inf, 0))
    return number, distance
