"""The `random` player: any legal order at all, so that long runs find the corners of the rules."""

import random
from collections.abc import Iterator
from itertools import pairwise

from game.ai.decision import Decision
from game.ai.planning import deploying
from game.ai.planning.ranks import places_about
from game.geometry.shapes import Point, heading, shifted, towards
from game.rules import abilities, engine, orders, withdrawal
from game.rules.battle import Battle
from game.rules.kinds import mobs
from game.rules.movement import steering
from game.rules.options import Options
from game.rules.orders import Order, Step
from game.rules.table import opponent
from game.rules.units import Band, Block, Unit


class RandomPlayer:
    def decide(self, battle: Battle) -> Decision:
        luck = random.Random(battle.dice.seed)
        if battle.phase == "deploy":
            return _deployment(battle, luck)
        if battle.pending:
            squad, line_up = battle.units[battle.pending.attack.target], battle.pending.attack.line_up
            named = luck.sample(line_up, luck.randint(0, len(line_up)))
            return Decision((orders.Allocate(tuple(named)),), f"{squad.name}: draw lots for the hits.")
        unit = battle.active
        assert unit
        order = next(order for order in _whims(battle, unit, luck) if engine.check(battle, order) is None)
        return Decision((order,), f"{unit.name}: act on a whim.")


def _deployment(battle: Battle, luck: random.Random) -> Decision:
    unit = luck.choice([unit for unit in battle.reserves if unit.side == battle.deploying])
    spots = deploying.zone_spots(battle, unit, 1.5)
    for at in luck.sample(spots, len(spots)):
        if order := next(deploying.placings(battle, unit, at), None):
            return Decision((order,), f"{unit.name}: deploy on a whim.")
    return deploying.deployment(battle)


def _whims(battle: Battle, unit: Unit, luck: random.Random) -> Iterator[Order]:
    """Orders of every kind, legal or not, in any order. The last is always legal."""
    if isinstance(unit, Band) and unit.fleeing:
        yield orders.Flee()
    enemies = battle.army(opponent(unit.side))
    targets = [enemy.id for enemy in luck.sample(enemies, min(len(enemies), 6))]
    whims: list[Order | None] = [None, None, None, orders.StopAiming()]
    for kind in (orders.Shoot, orders.Fight, orders.Charge):
        whims += [kind(target) for target in targets]
    whims += [orders.Aim(target) for target in targets[:2]]
    whims += _house_whims(battle, unit, targets, luck)
    if isinstance(unit, Block):
        reform = orders.Reform(luck.choice(("line", "column")), float(luck.randrange(360)))
        whims += [orders.Conform(), luck.choice((orders.AboutFace(), reform, None, None))]
    elif mobs.as_troops(battle, unit):
        whims += _mob_whims(battle, unit, targets, luck)
    luck.shuffle(whims)
    for whim in whims:
        if order := whim or _wander(battle, unit, (battle.units[targets[0]] if targets else unit).centre, luck):
            yield order
    yield orders.EndTurn()


def _house_whims(battle: Battle, unit: Unit, targets: list[str], luck: random.Random) -> Iterator[Order]:
    yield from (orders.UseAbility(ability.name) for ability in abilities.unspent(battle, unit).values())
    if battle.scenario.options != Options():
        friend = luck.choice(battle.army(unit.side)).id
        yield from (orders.TakeAim(target) for target in targets[:2])
        yield from (orders.Rouse(id) for id in battle.fumbled)
        yield from (orders.FollowMe(), orders.Steady(), orders.Join(friend), orders.Leave())
        yield luck.choice((orders.Brace(), orders.Rally(), orders.Wait(), orders.Press(), orders.Call(friend)))
    if withdrawal.is_open_to(battle, unit.side) and luck.random() < 0.2:
        yield orders.Withdraw()


def _mob_whims(battle: Battle, mob: Band, targets: list[str], luck: random.Random) -> Iterator[Order]:
    kin = [unit.id for unit in battle.army(mob.side) if unit.profile == mob.profile and unit.id != mob.id]
    yield from (orders.FormMob((id,)) for id in kin[:3])
    troops = [model.id for model in mob.models]
    if len(troops) > 1:
        cut = luck.randrange(1, len(troops))
        if luck.random() < 0.5:
            yield orders.SplitMob((tuple(troops[:cut]), tuple(troops[cut:])))
        for one, other in pairwise(targets):
            groups = orders.Group(one, cut), orders.Group(other, len(troops) - cut)
            yield from (orders.Shoot(groups=groups), orders.Fight(groups=groups))


def _wander(battle: Battle, unit: Unit, enemy: Point, luck: random.Random) -> Order | None:
    """A move that tends towards the enemy, or there would be few fights."""
    if battle.has_moved or unit.aiming_at:
        return None
    run = luck.random() < 0.4
    reach = battle.profile(unit).move * (1 + run)
    if isinstance(unit, Block):
        steps = [Step(wheel=luck.uniform(-40, 40)), Step(advance=luck.uniform(-0.2, 1.5) * reach)]
        steps.insert(luck.randrange(3), Step(sidestep=luck.uniform(-1, 1)))
        return orders.March(steering.cut_short(unit, steps[luck.randrange(2) :], reach * luck.uniform(0.6, 1)), run)
    goal = shifted(towards(unit.centre, enemy, reach / 2), heading(luck.uniform(0, 360)), luck.uniform(0, reach))
    places = places_about(battle, unit, goal, run, insist=True)
    return orders.Move(places, run) if places else None
