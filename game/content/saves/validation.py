"""Whether what a save holds could be a battle at all.

These check structure only: that references resolve, and that numbers are within the limits that the window and the
engine take for granted. They never ask whether a rule was kept, since rules may change. Units and models are checked
in whichever field they are found, and an event that is not named here need only name things that exist.
"""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import astuple

from game.content import schema
from game.content.scenario_builder import too_intricate
from game.geometry.polygons import flaw
from game.geometry.shapes import Point
from game.rules import events as happened
from game.rules.battle import Battle, PendingHits, Turn
from game.rules.events import Attack, Event
from game.rules.modifiers import total
from game.rules.scenario import Scenario
from game.rules.table import SIDES, Table
from game.rules.units import Band, Block, Model, Unit

_FAR = 2_000
_MANY = 1_000_000
_MOST_DICE = 50_000
_LONGEST_NAME = 1_000
_MOST_COMPANIES = 100
_MOST_ROUNDS = 1_000
_MOST_TURNS_EACH = 10
_WIDEST_BASE = 12
_FACES = frozenset(range(1, 7))


class InvalidSave(Exception):
    pass


def check(condition: object, cause: str) -> None:
    if not condition:
        raise InvalidSave(cause)


def check_scenario(scenario: Scenario) -> None:
    table, decor, everyone = scenario.table, scenario.decor, scenario.units + scenario.reserves
    check(len(scenario.name) <= 80 and len(scenario.description) <= 2_000, "its name or description is too long")
    check(
        all(schema.MIN_TABLE <= length <= schema.MAX_TABLE for length in table.size), "the table's size is out of range"
    )
    check(1 <= scenario.rounds <= 100, "the number of rounds is out of range")
    check(len(scenario.edges) == len(SIDES), "a side has no table edge")
    check(len(scenario.objectives) <= 26, "it has too many objectives")
    check(all(len(name) <= 80 for name in decor.objective_names), "an objective's name is too long")
    check(len(decor.roads) <= 50 and all(2 <= len(road) <= 200 for road in decor.roads), "a road is impossible")
    check(len(table.terrain) <= schema.MAX_TERRAIN_PIECES, "it has too many pieces of terrain")
    polygons = [piece.polygon for piece in table.terrain]
    zones = {*scenario.zones.values(), *(arrival.zone for arrival in scenario.arrivals.values())}
    for line in (scenario.objectives, *decor.roads, *polygons, *zones):
        _check_points(line)
    for outlines in (polygons, *([zone] for zone in zones)):
        check(all(len(outline) >= 3 for outline in outlines), "a polygon has too few points")
        cause = too_intricate(outlines) or next(filter(None, map(flaw, outlines)), None)
        check(not cause, f"its terrain or a zone {cause}")
    for id, profile in scenario.profiles.items():
        for weapon in filter(None, (profile.melee, profile.shooting)):
            check((weapon.damage is None) != (weapon.shock is None), f"{id[:80]!r} has an impossible weapon")
    _check_muster(everyone)
    for unit in _held(scenario):
        _check_unit(scenario, unit)
    check(1 <= len(scenario.mission.goals) <= schema.MAX_GOALS, "it has no goals, or too many")
    for number, goal in enumerate(scenario.mission.goals, 1):
        objective, about = getattr(goal, "objective", None) or 0, getattr(goal, "unit", None)
        known = objective <= len(scenario.objectives) and (about is None or about in scenario.fielded)
        check(known, f"goal {number} names an unknown objective or unit")


def check_state(before: Battle, battle: Battle) -> None:
    """`before` is blank, or has been checked."""
    scenario, units = battle.scenario, battle.units
    check(1 <= battle.round <= _MOST_ROUNDS and battle.round >= before.round, "the round is out of range")
    check(0 <= battle.dice.rolled < 2**63, "the dice are out of range")
    check(len(battle.score) == len(SIDES) and _counts(*battle.score.values()), "the score is impossible")
    if battle.roster is not before.roster:
        check(len(battle.roster) <= _MANY, "it lists too many units")
        for id, listing in battle.roster.items():
            if listing is not before.roster.get(id):
                known = listing.profile in scenario.profiles and len(listing.name) <= _LONGEST_NAME
                check(known and before.roster.get(id, listing).side == listing.side, f"{id[:80]!r} is wrongly listed")
    if not before.roster:
        check(all(unit.id in battle.roster for unit in scenario.units + scenario.reserves), "a unit is not listed")
        check({listing.side for listing in battle.roster.values()} == set(SIDES), "a side has no units")
    _check_units(before, battle)
    check(all(turn.unit in units for turn in battle.queue), "a unit that is not on the table has a turn")
    for turn in battle.queue:
        if turn.leader is not None:
            _check_early_turn(units[turn.unit], turn)
    turns = battle.queue + battle.played
    check(all(turn.unit in battle.roster and -_MANY < turn.score < _MANY for turn in turns), "a turn is impossible")
    check(all(id in battle.roster for id in battle.fumbled), "an unknown unit fumbled")
    check(len(turns) + len(battle.fumbled) <= _MOST_TURNS_EACH * len(battle.roster), "there are too many turns")
    check(_counts(*battle.command.values()), "the command points are impossible")
    for number, progress in battle.progress.items():
        known = 0 <= number < len(scenario.mission.goals) and (
            not progress.carrier or progress.carrier in battle.roster
        )
        check(known and _counts(progress.damage), "a goal's progress is impossible")
        _check_points([progress.at] if progress.at else [])
    _check_phase(battle)
    if battle.pending:
        _check_pending(battle, battle.pending)


def check_events(before: Battle, events: Sequence[Event], after: Battle) -> None:
    check(not events or before.phase != "over", "something happens after the battle is over")
    for event in events:
        check(_fits(before, event, after), f"its event {type(event).__struct_config__.tag!r} does not fit the battle")


def _held(value: object) -> Iterator[Unit | Model]:
    """The units anywhere in a value, and the models that stand in none."""
    if isinstance(value, Band | Block | Model):
        yield value
    elif isinstance(value, Struct | tuple | dict) and not isinstance(value, Table):
        parts = astuple(value) if isinstance(value, Struct) else value.values() if isinstance(value, dict) else value
        for part in parts:
            yield from _held(part)


def _check_units(before: Battle, battle: Battle) -> None:
    """Those on the table and those off it, as far as they have changed."""
    fresh = []
    if battle.units is not before.units:
        for key, unit in battle.units.items():
            if unit is not before.units.get(key):
                check(key == unit.id, f"{key[:80]!r} is not listed")
                fresh.append(unit)
            check(unit.aiming_at is None or unit.aiming_at in battle.units, f"{unit.name} aims at no unit")
    grown = any(_grew(before.units.get(unit.id), unit) for unit in fresh)
    off_table: list[Unit | Model] = []
    for old, new in zip(astuple(before), astuple(battle), strict=True):
        if new is not old and new is not battle.units:
            known = set(map(id, _held(old)))
            off_table += [each for each in _held(new) if id(each) not in known]
    for each in (*fresh, *off_table):
        if not isinstance(each, Model):
            listing = battle.roster.get(each.id)
            check(listing and listing.side == each.side, f"{each.id[:80]!r} is not listed")
            check(each.aiming_at is None or each.aiming_at in battle.roster, f"{each.name} aims at no unit")
        _check_unit(battle.scenario, each)
    if grown or battle.reserves is not before.reserves:
        _check_muster([*battle.units.values(), *battle.reserves])


def _grew(old: Unit | None, new: Unit) -> bool:
    if isinstance(old, Band) and isinstance(new, Band):
        return not {model.id for model in new.models} <= {model.id for model in old.models}
    return type(old) is not type(new)


def _check_muster(units: Sequence[Unit]) -> None:
    models = [model.id for unit in units if isinstance(unit, Band) for model in unit.models]
    bases = len(models) + sum(isinstance(unit, Block) for unit in units)
    check(bases <= schema.MAX_BASES, f"it has more than {schema.MAX_BASES:,} bases")
    check(len({unit.id for unit in units}) == len(units) and len(set(models)) == len(models), "an id is used twice")


def _check_unit(scenario: Scenario, unit: Unit | Model) -> None:
    if isinstance(unit, Model):
        _check_model(scenario, unit, "a model")
        return
    named = unit.id and unit.id == unit.id.strip() and max(len(unit.id), len(unit.name)) <= _LONGEST_NAME
    check(named, "a unit's id or name is impossible")
    check(unit.profile in scenario.profiles, f"{unit.name} has no profile")
    for each in _held(astuple(unit)):
        if isinstance(each, Model):
            _check_model(scenario, each, f"a model of {unit.name}")
        else:
            _check_unit(scenario, each)
    if isinstance(unit, Block):
        check(min(unit.files, unit.ranks) >= 1 and unit.companies <= _MOST_COMPANIES, f"{unit.name} has no shape")
        check(unit.resolve and _counts(unit.resolve), f"{unit.name} has an impossible Resolve")
        check(0 <= unit.facing < 360, f"{unit.name} has an impossible facing")
        _check_points([unit.at])
        return
    check(unit.models, f"{unit.name} has no models")
    led = any(model.id == unit.leader for model in unit.models)
    check(led or (unit.leader is None and unit.kind != "squad"), f"{unit.name} has an impossible leader")
    check(_counts(unit.losses, unit.made_in_round), f"{unit.name} has impossible losses")


def _check_model(scenario: Scenario, model: Model, called: str) -> None:
    profile = scenario.profiles.get(model.profile)
    alive = profile and 0 <= model.wounds < profile.wounds and _counts(model.shock, model.listed)
    sound = alive and 0.1 <= model.radius <= _WIDEST_BASE / 2 and len(model.id) <= _LONGEST_NAME
    check(sound, f"{called} does not fit its profile")
    _check_points([model.at])


def _check_early_turn(unit: Unit, turn: Turn) -> None:
    check(turn.leader in _models(unit), f"{unit.name} has no such leader")


def _check_phase(battle: Battle) -> None:
    """A phase has what it works on. Units may wait off the table in any phase."""
    phase = battle.phase
    check(
        (battle.queue or phase not in ("turn", "allocate"))
        and bool(battle.pending) == (phase == "allocate")
        and bool(battle.winner) == (phase == "over")
        and bool(battle.deploying) == (phase == "deploy"),
        f"the state does not fit the phase {phase!r}",
    )
    if phase == "deploy":
        check(any(unit.side == battle.deploying for unit in battle.reserves), "a side has nothing to deploy")
        for unit in battle.reserves:
            has_zone = unit.id in battle.scenario.arrivals or unit.side in battle.scenario.zones
            check(has_zone, f"{unit.name} has no zone to deploy in")


def _check_pending(battle: Battle, pending: PendingHits) -> None:
    attacks = (pending.attack, *pending.later)
    check(1 <= pending.hits <= _MOST_DICE, "the hits to allocate are out of range")
    check(len({attack.target for attack in attacks}) == len(attacks), "a unit is attacked twice at once")
    for attack in attacks:
        check(_attack_fits(battle, attack), "an attack is impossible")
    check(isinstance(battle.units[pending.attack.target], Band), "hits wait on a unit that has no models")


def _attack_fits(battle: Battle, attack: Attack) -> bool:
    unit, target = battle.units.get(attack.unit), battle.units.get(attack.target)
    _check_points(attack.tape)
    modifiers = (*attack.pool, *attack.free_icons, *attack.defence)
    return (
        unit is not None
        and target is not None
        and set(attack.line_up) <= _models(target)
        and (bool(attack.line_up) or isinstance(target, Block))
        and all(abs(modifier.amount) <= _MOST_DICE and len(modifier.reason) <= _LONGEST_NAME for modifier in modifiers)
        and all(0 <= dice <= _MOST_DICE for dice in (total(attack.pool), attack.guard_dice, attack.leader_dice))
        and (attack.weapon.damage is None) != (attack.weapon.shock is None)
    )


def _fits(before: Battle, event: Event, after: Battle) -> bool:
    # Whatever its kind, what it names must exist.
    units = [getattr(event, name, None) for name in ("unit", "target", "hero")]
    if not all(id in after.roster for id in units if isinstance(id, str)):
        return False
    for name, things in (("objective", before.scenario.objectives), ("goal", before.scenario.mission.goals)):
        if isinstance(number := getattr(event, name, None), int) and not 0 <= number < len(things):
            return False
    match event:
        case happened.RoundBegan() | happened.RoundEnded():
            return 1 <= event.round <= _MOST_ROUNDS
        case happened.BattleEnded():
            return event.winner == after.winner
        case happened.ObjectiveScored():
            return len(event.strength) == len(SIDES) and _counts(*event.strength.values())
        case happened.Attacked():
            rolled = _are_dice(event.dice + event.guard)
            return rolled and _attack_fits(before, event.attack) and _counts(event.icons, event.dn, event.hits)
        case happened.Deployed() | happened.TurnBegan():
            return event.unit in after.units
        case happened.InitiativeRolled():
            scores = (event.score or 0, event.leader_score or 0)
            return bool(event.dice) and _are_dice(event.dice) and _counts(*map(abs, scores))
        case happened.Battered():
            return _are_dice(event.dice) and _counts(event.left)
        case happened.CommandSpent():
            return event.die is None or _are_dice([event.die])
        case happened.DrivenBack():
            return event.by in after.roster
    about = getattr(event, "unit", "")
    unit = before.units.get(about) or after.units.get(about)
    match event:
        case happened.Moved():
            _check_points(point for path in event.paths.values() for point in path)
            walked = isinstance(unit, Band) and event.paths.keys() <= _models(unit) and all(event.paths.values())
            return walked and 0 <= event.distance <= _MANY
        case happened.Marched():
            _check_points(pose.at for pose in event.poses)
            posed = bool(event.poses) and all(abs(pose.facing) <= _MANY for pose in event.poses)
            return isinstance(unit, Block) and posed and 0 <= event.distance <= _MANY
        case happened.Crossed():
            other = before.units.get(event.through)
            crossed = _has_companies(unit, event.own_companies) and _has_companies(other, event.their_companies)
            return crossed and _counts(event.own_loss, event.their_loss)
        case happened.DamageRolled():
            rolled = _are_dice(event.dice) and _counts(event.damage, event.resilience)
            return rolled and set(event.models) <= _models(unit)
        case happened.Hurt():
            return event.model in _models(unit) and _counts(event.wounds, event.shock)
        case happened.Slain():
            _check_points([event.at])
            return event.model in _models(unit)
        case happened.ResolveLost():
            return isinstance(unit, Block) and _counts(event.lost, event.left)
        case happened.Rallied():
            return isinstance(unit, Block) and _counts(event.regained, event.resolve)
        case happened.Tested():
            return _are_dice(event.dice) and _counts(event.icons, event.dn)
        case happened.Trampled():
            return _are_dice([event.die]) and _counts(event.troops)
        case happened.Aimed():
            return event.target in before.units
        case happened.LeaderReplaced():
            return event.leader in _models(unit)
        case happened.MobFormed():
            return all(isinstance(before.units.get(id), Band) for id in event.joined) and _counts(event.troops)
        case happened.MobSplit():
            return all(id in after.units and set(part) <= _models(unit) for id, part in event.parts.items())
    return True


def _models(unit: Unit | None) -> set[str]:
    """The ids of its own models, and of any that it carries."""
    found = set()
    for each in _held(astuple(unit)) if unit else ():
        found |= {each.id} if isinstance(each, Model) else _models(each)
    return found


def _has_companies(unit: Unit | None, companies: Sequence[int]) -> bool:
    return isinstance(unit, Block) and all(0 <= number < unit.companies for number in companies)


def _are_dice(faces: Sequence[int]) -> bool:
    return len(faces) <= _MOST_DICE and _FACES.issuperset(faces)


def _counts(*numbers: int) -> bool:
    return all(0 <= number <= _MANY for number in numbers)


def _check_points(points: Iterable[Point]) -> None:
    check(all(abs(x) <= _FAR and abs(y) <= _FAR for x, y in points), "a place is far off the table")
