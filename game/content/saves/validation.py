"""Whether what a save holds could be a battle at all.

These ask only what the rest of the game takes for granted, and never whether a rule was kept: rules may change.
"""

from collections.abc import Iterable, Sequence

from game.content import schema
from game.content.scenario_builder import too_intricate
from game.content.units import ROLES
from game.geometry.polygons import flaw
from game.geometry.shapes import Point
from game.rules import events as happened
from game.rules.battle import Battle, PendingHits, Turn
from game.rules.events import Attack, Event
from game.rules.modifiers import total
from game.rules.rule_ids import Rule
from game.rules.scenario import Scenario
from game.rules.table import SIDES
from game.rules.units import Band, Block, Unit

_FAR = 2_000
_MANY = 1_000_000
_MOST_DICE = 50_000
_LONGEST_NAME = 1_000
_MOST_COMPANIES = 8
_FACES = frozenset(range(1, 7))


class Nonsense(Exception):
    pass


def check(condition: object, cause: str) -> None:
    if not condition:
        raise Nonsense(cause)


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
    for line in (scenario.objectives, *decor.roads, *polygons, *scenario.zones.values()):
        _check_points(line)
    for outlines in (polygons, *([zone] for zone in scenario.zones.values())):
        check(all(len(outline) >= 3 for outline in outlines), "a polygon has too few points")
        cause = too_intricate(outlines) or next(filter(None, map(flaw, outlines)), None)
        check(not cause, f"its terrain or a zone {cause}")
    for id, profile in scenario.profiles.items():
        for weapon in filter(None, (profile.melee, profile.shooting)):
            check((weapon.damage is None) != (weapon.shock is None), f"{id[:80]!r} has an impossible weapon")
    _check_muster(everyone)
    for unit in everyone:
        _check_unit(scenario, unit)


def check_state(before: Battle, battle: Battle) -> None:
    """`before` is blank, or has been checked."""
    scenario, units = battle.scenario, battle.units
    check(1 <= battle.round <= scenario.rounds and battle.round >= before.round, "the round is out of range")
    check(0 <= battle.dice.rolled < 2**63, "the dice are out of range")
    check(len(battle.score) == len(SIDES) and _counts(*battle.score.values()), "the score is impossible")
    if battle.roster is not before.roster:
        check(len(battle.roster) <= _MANY, "it lists too many units")
        for id, listing in battle.roster.items():
            if listing is not before.roster.get(id):
                known = listing.profile in scenario.profiles and len(listing.name) <= _LONGEST_NAME
                check(known and before.roster.get(id, listing) == listing, f"{id[:80]!r} is wrongly listed")
    if not before.roster:
        check(all(unit.id in battle.roster for unit in scenario.units + scenario.reserves), "a unit is not listed")
        check({listing.side for listing in battle.roster.values()} == set(SIDES), "a side has no units")
    if units is not before.units or battle.reserves is not before.reserves:
        _check_units(before, battle)
    check(all(turn.unit in units for turn in battle.queue), "a unit that is not on the table has a turn")
    for turn in battle.queue:
        if turn.leader is not None:
            _check_early_turn(units[turn.unit], turn)
    turns = battle.queue + battle.played
    check(all(turn.unit in battle.roster and -_MANY < turn.score < _MANY for turn in turns), "a turn is impossible")
    check(all(id in battle.roster for id in battle.fumbled), "an unknown unit fumbled")
    check(len(turns) + len(battle.fumbled) <= 3 * len(battle.roster), "there are more turns than units")
    _check_phase(battle)
    if battle.pending:
        _check_pending(battle, battle.pending)


def check_events(before: Battle, events: Sequence[Event], after: Battle) -> None:
    check(not events or before.phase != "over", "something happens after the battle is over")
    for event in events:
        check(_fits(before, event, after), f"its event {type(event).__struct_config__.tag!r} does not fit the battle")


def _check_units(before: Battle, battle: Battle) -> None:
    fresh = [(id, unit) for id, unit in battle.units.items() if unit is not before.units.get(id)]
    known = {unit.id: unit for unit in before.reserves}
    fresh += [(unit.id, unit) for unit in battle.reserves if unit is not known.get(unit.id)]
    for id, unit in fresh:
        listing = battle.roster.get(id)
        check(id == unit.id and listing and listing.side == unit.side, f"{id[:80]!r} is not listed")
        _check_unit(battle.scenario, unit)
    if battle.reserves is not before.reserves or any(_grew(before.units.get(id), unit) for id, unit in fresh):
        _check_muster([*battle.units.values(), *battle.reserves])
    for unit in (*battle.units.values(), *battle.reserves):
        if unit.aiming_at is not None:
            target = battle.units.get(unit.aiming_at)
            check(target and target.side != unit.side, f"{unit.name} aims at no enemy")


def _grew(old: Unit | None, new: Unit) -> bool:
    if isinstance(old, Band) and isinstance(new, Band):
        return not {model.id for model in new.models} <= {model.id for model in old.models}
    return type(old) is not type(new)


def _check_muster(units: Sequence[Unit]) -> None:
    models = [model.id for unit in units if isinstance(unit, Band) for model in unit.models]
    bases = len(models) + sum(isinstance(unit, Block) for unit in units)
    check(bases <= schema.MAX_BASES, f"it has more than {schema.MAX_BASES:,} bases")
    check(len({unit.id for unit in units}) == len(units) and len(set(models)) == len(models), "an id is used twice")


def _check_unit(scenario: Scenario, unit: Unit) -> None:
    named = unit.id and unit.id == unit.id.strip() and max(len(unit.id), len(unit.name)) <= _LONGEST_NAME
    check(named, "a unit's id or name is impossible")
    profile = scenario.profiles.get(unit.profile)
    check(profile and profile.role in ROLES[unit.kind], f"{unit.name} has no fitting profile")
    if isinstance(unit, Block):
        check(min(unit.files, unit.ranks) >= 1 and unit.companies <= _MOST_COMPANIES, f"{unit.name} has no shape")
        check(unit.resolve and _counts(unit.resolve), f"{unit.name} has an impossible Resolve")
        check(0 <= unit.facing < 360, f"{unit.name} has an impossible facing")
        _check_points([unit.at])
        return
    check(unit.models and (len(unit.models) == 1) == (unit.kind == "lone"), f"{unit.name} has the wrong models")
    led = any(model.id == unit.leader for model in unit.models)
    check(led if unit.kind == "squad" else unit.leader is None, f"{unit.name} has an impossible leader")
    check(_counts(unit.losses, unit.made_in_round), f"{unit.name} has impossible losses")
    check(unit.kind == "mob" or not unit.fleeing, f"{unit.name} flees, and is no mob")
    _check_points(model.at for model in unit.models)
    for model in unit.models:
        own = scenario.profiles.get(model.profile)
        sound = own and model.radius == own.base / 2 and 0 <= model.wounds < own.wounds
        sound = sound and own and 0 <= model.shock <= own.max_shock and _counts(model.listed)
        check(sound and len(model.id) <= _LONGEST_NAME, f"a model of {unit.name} does not fit its profile")


def _check_early_turn(unit: Unit, turn: Turn) -> None:
    check(isinstance(unit, Band) and unit.head.id == turn.leader, f"{unit.name} has no such leader")


def _check_phase(battle: Battle) -> None:
    phase = battle.phase
    check(
        bool(battle.queue) == (phase in ("turn", "allocate"))
        and bool(battle.pending) == (phase == "allocate")
        and bool(battle.winner) == (phase == "over")
        and bool(battle.deploying) == (phase == "deploy")
        and (bool(battle.reserves) == (phase == "deploy") or phase == "over"),
        f"the state does not fit the phase {phase!r}",
    )
    if phase == "deploy":
        waiting = {unit.side for unit in battle.reserves}
        check(battle.deploying in waiting and waiting <= battle.scenario.zones.keys(), "a side cannot deploy")


def _check_pending(battle: Battle, pending: PendingHits) -> None:
    attacks = (pending.attack, *pending.later)
    check(1 <= pending.hits <= _MOST_DICE, "the hits to allocate are out of range")
    check(len({attack.target for attack in attacks}) == len(attacks), "a unit is attacked twice at once")
    for attack in attacks:
        check(_attack_fits(battle, attack) and attack.unit == battle.queue[0].unit, "an attack is impossible")
    check(battle.units[pending.attack.target].kind == "squad", "hits wait on a unit that is no squad")


def _attack_fits(battle: Battle, attack: Attack) -> bool:
    unit, target = battle.units.get(attack.unit), battle.units.get(attack.target)
    _check_points(attack.tape)
    modifiers = (*attack.pool, *attack.free_icons, *attack.defence)
    return (
        unit is not None
        and target is not None
        and unit.side != target.side
        and sorted(attack.line_up) == sorted(_models(target))
        and all(abs(modifier.amount) <= _MOST_DICE and len(modifier.reason) <= _LONGEST_NAME for modifier in modifiers)
        and all(0 <= dice <= _MOST_DICE for dice in (total(attack.pool), attack.guard_dice, attack.leader_dice))
        and (attack.weapon.damage is None) != (attack.weapon.shock is None)
    )


def _fits(before: Battle, event: Event, after: Battle) -> bool:
    match event:
        case happened.RoundBegan() | happened.RoundEnded():
            return event.round == before.round
        case happened.BattleEnded():
            return event.winner == after.winner
        case happened.ObjectiveScored():
            counted = len(event.strength) == len(SIDES) and _counts(*event.strength.values())
            return counted and 0 <= event.objective < len(before.scenario.objectives)
        case happened.Attacked():
            rolled = _are_dice(event.dice + event.guard) and len(event.dice) == event.attack.dice
            return rolled and _attack_fits(before, event.attack) and _counts(event.icons, event.dn, event.hits)
        case happened.Deployed() | happened.TurnBegan():
            return event.unit in after.units
        case happened.UnitLost() if event.rule == Rule.TABLE_DEPLOY:
            return any(unit.id == event.unit for unit in before.reserves)
    unit = before.units.get(event.unit)
    if unit is None:
        return False
    match event:
        case happened.InitiativeRolled():
            scores = (event.score or 0, event.leader_score or 0)
            return bool(event.dice) and _are_dice(event.dice) and _counts(*map(abs, scores))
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


def _models(unit: Unit) -> set[str]:
    return {model.id for model in unit.models} if isinstance(unit, Band) else set()


def _has_companies(unit: Unit | None, companies: Sequence[int]) -> bool:
    return isinstance(unit, Block) and all(0 <= number < unit.companies for number in companies)


def _are_dice(faces: Sequence[int]) -> bool:
    return len(faces) <= _MOST_DICE and _FACES.issuperset(faces)


def _counts(*numbers: int) -> bool:
    return all(0 <= number <= _MANY for number in numbers)


def _check_points(points: Iterable[Point]) -> None:
    check(all(abs(x) <= _FAR and abs(y) <= _FAR for x, y in points), "a place is far off the table")
