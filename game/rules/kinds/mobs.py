"""Mobs: how Troops band together, part, fight as one and lose their nerve."""

import math
from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from game.geometry.shapes import Shape
from game.rules import abilities
from game.rules.battle import Battle, Listing, Turn
from game.rules.coherency import chain_of
from game.rules.events import MobFormed, MobSplit, Slain, Tested, Trampled
from game.rules.kinds.stragglers import are_stragglers
from game.rules.modifiers import Modifier
from game.rules.orders import Group
from game.rules.refusal import Refusal
from game.rules.resolution import Resolution
from game.rules.rule_ids import Rule
from game.rules.tape import distance, round_for_comparing
from game.rules.units import Band, Model, Unit
from game.rules.wording import counted

RESOLVE_DN = 3
MOST_FERVOUR = 4


def as_troops(battle: Battle, unit: Unit) -> Band | None:
    return unit if isinstance(unit, Band) and battle.profile(unit).role == "troop" else None


def why_not_join(battle: Battle, active: Unit, unit: Unit) -> Refusal | None:
    """`mob.form`: what keeps this unit out of a mob formed on the active unit's turn, distance aside."""
    troops = as_troops(battle, unit)
    if troops is None:
        return Refusal(Rule.MOB_FORM, f"Only Troops form mobs, and {unit.name} has none.")
    if troops.profile != active.profile:
        return Refusal(Rule.MOB_FORM, f"{unit.name} and {active.name} have different profiles.")
    if troops.pinned:
        return Refusal(Rule.MOB_FORM, f"{unit.name} is pinned.")
    if unit.id == active.id and battle.has_moved:
        return Refusal(Rule.MOB_FORM, f"{unit.name} has already moved this round.")
    if not battle.has_turn_left(unit):
        return Refusal(Rule.MOB_FORM, f"{unit.name} has had its turn this round.")
    return _too_shaken(troops, "join")


def check_form(battle: Battle, active: Unit, others: Sequence[str]) -> list[Band]:
    """The bands that will make the mob, the active one first."""
    if not others or active.id in others or len(set(others)) < len(others):
        raise Refusal(Rule.INPUT, "Name at least one other unit to join, each once.")
    if strangers := [id for id in others if id not in battle.units or battle.units[id].side != active.side]:
        raise Refusal(Rule.INPUT, f"There is no friendly unit {strangers[0]!r}.")
    units = [active, *(battle.units[id] for id in others)]
    for unit in units:
        if refusal := why_not_join(battle, active, unit):
            raise refusal
    bands = [unit for unit in units if isinstance(unit, Band)]
    if sum(band.hero is not None for band in bands) > 1:
        raise Refusal(Rule.HERO_JOIN, "A mob has room for one hero.")
    chain_of(battle, _joined(battle, bands)).check(Rule.MOB_FORM)
    return bands


def form(now: Resolution, bands: Sequence[Band]) -> None:
    mob = _joined(now.battle, bands)
    for band in bands:
        now.end_aim(band.id)
    for band in bands[1:]:
        now.take_off(band.id)
    now.put(mob)
    turn = now.battle.queue[0]
    now.battle = now.battle.with_turn(replace(turn, fervour=max(turn.fervour, fervour(now.battle, bands))))
    now.tell(MobFormed(mob.id, tuple(band.id for band in bands[1:]), len(mob.models), rule=Rule.MOB_FORM))


def fervour(battle: Battle, bands: Sequence[Band]) -> int:
    """`mob.fervour`: a die for every two Troops who join the largest band. Those just split off or joined add none."""
    sizes = sorted(len(band.models) for band in bands if band.made_in_round != battle.round)
    return min(sum(sizes[:-1]) // 2, MOST_FERVOUR) if battle.scenario.options.fervour else 0


def _joined(battle: Battle, bands: Sequence[Band]) -> Band:
    return replace(
        bands[0],
        kind="mob",
        models=tuple(sorted((model for band in bands for model in band.models), key=lambda model: model.listed)),
        aiming_at=None,
        made_in_round=battle.round,
        losses=sum(band.losses for band in bands),
        lost_this_round=any(band.lost_this_round for band in bands),
        reeling=any(band.reeling for band in bands),
        hero=next((band.hero for band in bands if band.hero), None),
    )


def check_may_split(battle: Battle, unit: Unit) -> Band:
    if not isinstance(unit, Band) or unit.kind != "mob":
        was_split = isinstance(unit, Band) and as_troops(battle, unit)
        raise Refusal(Rule.MOB_SPLIT if was_split else Rule.INPUT, f"{unit.name} is no mob, and cannot split.")
    if battle.has_moved:
        raise Refusal(Rule.ROUND_TURN, "A mob splits before it moves, not after.")
    if unit.made_in_round == battle.round:
        raise Refusal(Rule.MOB_SPLIT, f"{unit.name} was made this round, and must stay whole until the next.")
    if refusal := _too_shaken(unit, "split"):
        raise refusal
    return unit


def check_split(battle: Battle, unit: Unit, parts: Sequence[Sequence[str]]) -> list[Band]:
    """`mob.split`: the units that the mob will become."""
    mob = check_may_split(battle, unit)
    named, troops = [id for part in parts for id in part], {model.id for model in mob.models}
    if strangers := [id for id in named if id not in troops]:
        raise Refusal(Rule.INPUT, f"{mob.name} has no Troop {strangers[0]!r}.")
    if len(parts) < 2 or not all(parts) or sorted(named) != sorted(troops):
        raise Refusal(Rule.MOB_SPLIT, "A split needs two or more parts, with every Troop in exactly one.")
    numbers = (number for number in count(2) if f"{mob.id}-{number}" not in battle.roster)
    labels = [(mob.id, mob.name)]
    labels += [(f"{mob.id}-{n}", f"{mob.name} {n}") for _, n in zip(parts[1:], numbers, strict=False)]
    return [
        replace(
            mob,
            id=id,
            name=name,
            kind="mob" if len(part) > 1 else "lone",
            models=tuple(model for model in mob.models if model.id in part),
            aiming_at=None,
            made_in_round=battle.round,
            losses=math.ceil(mob.losses * len(part) / len(mob.models)),
            hero=mob.hero if id == mob.id else None,
        )
        for (id, name), part in zip(labels, parts, strict=True)
    ]


def split(now: Resolution, parts: Sequence[Band]) -> None:
    now.end_aim(parts[0].id)
    battle = now.battle
    turn, *later = battle.queue
    now.battle = replace(
        battle,
        units=battle.units | {part.id: part for part in parts},
        roster=battle.roster | {part.id: Listing(part.name, part.side, part.profile) for part in parts},
        queue=(turn, *(Turn(part.id, turn.score, waited=turn.waited) for part in parts[1:]), *later),
    )
    members = {part.id: tuple(model.id for model in part.models) for part in parts}
    now.tell(MobSplit(parts[0].id, members, rule=Rule.MOB_SPLIT))


def _too_shaken(troops: Band, deed: str) -> Refusal | None:
    if troops.fleeing or owes_test(troops):
        state = "is fleeing" if troops.fleeing else "owes a Resolve test"
        return Refusal(Rule.MOB_RESOLVE, f"{troops.name} {state}, and cannot {deed}.")
    return None


def bonus_dice(battle: Battle, mob: Band, group: int | None = None) -> Modifier:
    """`mob.attack`: one die a Troop, capped at half their number, so the cap always binds. A group rounds up."""
    if group is not None and group < len(mob.models):
        return Modifier(math.ceil(group / 2), Rule.MOB_DIVIDE, f"half a group of {group}")
    rounding = math.ceil if battle.scenario.options.mob_bonus == "up" else math.floor
    return Modifier(rounding(len(mob.models) / 2), Rule.MOB_ATTACK, f"half a mob of {len(mob.models)}")


def check_groups(unit: Unit, groups: Sequence[Group]) -> None:
    """`mob.divide`."""
    if not isinstance(unit, Band) or unit.kind != "mob":
        raise Refusal(Rule.INPUT, f"Only a mob divides its attack, and {unit.name} is none.")
    if any(group.troops < 1 for group in groups):
        raise Refusal(Rule.INPUT, "A group needs at least one Troop.")
    if len({group.target for group in groups}) < len(groups):
        raise Refusal(Rule.MOB_DIVIDE, "Only one group may go for each target.")
    if (asked := sum(group.troops for group in groups)) > len(unit.models):
        raise Refusal(
            Rule.MOB_DIVIDE, f"The groups need {counted(asked, 'Troop')}; {unit.name} has {len(unit.models)}."
        )


def hits(troops: int, margin: int) -> int:
    """`mob.hits`: each Icon over the Defence hits one more Troop, and each is hit once at most."""
    return min(1 + margin, troops)


def line_up(mob: Band, attacker: Sequence[Shape]) -> tuple[str, ...]:
    """`mob.hits`: the Troops nearest the attacker are hit first."""
    return tuple(
        model.id
        for model in sorted(mob.models, key=lambda model: round_for_comparing(distance([model.base], attacker)))
    )


def thinned(mob: Band, survivors: tuple[Model, ...]) -> Band:
    """The mob after losses. Cut to one, it is a lone Troop, past testing and past fleeing."""
    if len(survivors) == 1:
        return replace(mob, kind="lone", models=survivors, fleeing=False, losses=0, lost_this_round=False)
    lost = len(mob.models) - len(survivors)
    return replace(mob, models=survivors, losses=mob.losses + lost, lost_this_round=mob.lost_this_round or lost > 0)


def owes_test(band: Band, more_losses: int = 0) -> bool:
    """`mob.resolve`: whether it tests Resolve as this round closes, were it to lose so many more."""
    survivors = len(band.models) - more_losses
    bloodied = band.lost_this_round or more_losses > 0
    return band.kind == "mob" and not band.fleeing and bloodied and 1 < survivors <= band.losses + more_losses


def test_nerve(now: Resolution) -> None:
    """The tests at the end of a round: the mobs', and then the stragglers'."""
    for unit in now.battle.units.values():
        if isinstance(unit, Band) and unit.fleeing:
            rallied = _test_resolve(now, unit, Rule.MOB_FLEE).passed
            now.put(replace(unit, fleeing=not rallied))
        elif isinstance(unit, Band) and owes_test(unit):
            _test_not_to_flee(now, unit.id)
    for unit in now.battle.units.values():
        if are_stragglers(now.battle, unit) and not _test_resolve(now, unit, Rule.MOB_STRAGGLERS).passed:
            now.lose(unit.id, Rule.MOB_STRAGGLERS)


def resolve_dice(battle: Battle, troops: Unit) -> int:
    """A hero who has joined them lends his Discipline, if that is better (`hero.join`)."""
    lent = battle.profile(troops.hero.model).discipline if troops.hero else 0
    return abilities.nerve_dice(battle, troops, max(battle.profile(troops).resolve, lent))


def _test_resolve(now: Resolution, troops: Unit, rule: Rule) -> Tested:
    return now.test(troops, resolve_dice(now.battle, troops), RESOLVE_DN, rule)


def _test_not_to_flee(now: Resolution, mob_id: str) -> None:
    """`mob.flee`: failure routs the mob."""
    tested = _test_resolve(now, now.band(mob_id), Rule.MOB_RESOLVE)
    if not tested.passed:
        now.end_aim(mob_id)
        now.put(replace(now.band(mob_id), fleeing=True))
    wrath_die = tested.dice[0]
    if wrath_die == 1:
        _trample(now, now.band(mob_id))


def _trample(now: Resolution, mob: Band) -> None:
    """`mob.trample`."""
    (die,) = now.roll(1)
    table, edge = now.battle.scenario.table, now.battle.scenario.edges[mob.side]
    victims = sorted(mob.models, key=lambda model: round_for_comparing(table.distance_to(edge, model.at)))[
        : math.ceil(die / 2)
    ]
    now.tell(Trampled(mob.id, die, len(victims), rule=Rule.MOB_TRAMPLE))
    for model in victims:
        now.tell(Slain(mob.id, model.id, model.at, rule=Rule.MOB_TRAMPLE))
    if survivors := tuple(model for model in mob.models if model not in victims):
        now.put(thinned(mob, survivors))
    else:
        now.lose(mob.id, Rule.MOB_TRAMPLE)
