"""Orders of the right shape, chosen with no thought for the rules. Most are refused, which is their purpose."""

import math

from game.rules import orders
from game.rules.units import Band


def wild_order(battle, rng):
    unit = battle.active
    if battle.pending:
        models = battle.pending.attack.line_up
        return orders.Allocate(tuple(rng.sample(models, rng.randint(0, len(models)))))
    if battle.deploying:
        return _deployment(battle, rng)
    if unit is None or rng.random() < 0.02:
        return rng.choice([orders.RollInitiative(), orders.EndRound(), orders.Flee(), orders.Allocate()])
    enemies = [other.id for other in battle.units.values() if other.side != unit.side]
    target = rng.choice(enemies if enemies and rng.random() < 0.97 else [unit.id, "nobody"])
    choices = [orders.Shoot(target), orders.Fight(target), orders.Charge(target), orders.Aim(target)]
    choices += _band_orders(battle, unit, enemies, rng) if isinstance(unit, Band) else _block_orders(rng)
    return rng.choice([*choices, orders.StopAiming(), *rng.sample(_house_orders(battle, target, rng), 3)])


def _house_orders(battle, target, rng):
    friend = rng.choice(battle.army(battle.active.side)).id
    plain = (orders.FollowMe, orders.Steady, orders.Brace, orders.Wait, orders.Press, orders.Leave, orders.Withdraw)
    return [
        *(kind() for kind in plain),
        *(kind(friend) for kind in (orders.Rouse, orders.Call, orders.Join)),
        orders.Rally(),
        orders.TakeAim(target),
        orders.UseAbility(rng.choice(["Zeal", "Dread"])),
    ]


def _deployment(battle, rng):
    unit, (x, y) = rng.choice(battle.reserves), (rng.uniform(0, length) for length in battle.scenario.table.size)
    if rng.random() < 0.2:
        return orders.Deploy(unit.id, leave_out=True)
    if isinstance(unit, Band):
        return orders.Deploy(unit.id, tuple((x + 2 * number, y) for number in range(len(unit.models))))
    return orders.Deploy(unit.id, at=(x, y), facing=rng.uniform(0, 360))


def _band_orders(battle, band, enemies, rng):
    turn, far, scatter = rng.uniform(0, math.tau), rng.uniform(0, 8), rng.choice([0, 0, 0.5, 2])

    def shifted(x, y):
        return x + far * math.cos(turn) + rng.gauss(0, scatter), y + far * math.sin(turn) + rng.gauss(0, scatter)

    movers = rng.choice([band.models, [band.head], rng.sample(band.models, rng.randint(1, len(band.models)))])
    move = orders.Move({model.id: shifted(*model.at) for model in movers}, run=rng.random() < 0.3)
    if battle.profile(band).role != "troop":
        return [move] * 3
    models, cut = rng.sample([model.id for model in band.models], len(band.models)), rng.randint(0, len(band.models))
    friends = [other.id for other in battle.army(band.side) if other.profile == band.profile and other is not band]
    groups = tuple(orders.Group(id, rng.randint(1, 4)) for id in rng.sample(enemies, min(2, len(enemies))))
    return [
        *[move] * 3,
        orders.SplitMob((tuple(models[:cut]), tuple(models[cut:]))),
        orders.FormMob(tuple(rng.sample(friends, rng.randint(0, len(friends))))),
        rng.choice([orders.Shoot, orders.Fight])(groups=groups),
    ]


def _block_orders(rng):
    steps = [
        orders.Step(advance=rng.uniform(-2, 9)),
        orders.Step(wheel=rng.uniform(-90, 90)),
        orders.Step(sidestep=rng.uniform(-2, 2)),
    ]
    march = orders.March(tuple(rng.choices(steps, [3, 1, 1], k=rng.randint(1, 3))), run=rng.random() < 0.5)
    reform = orders.Reform(rng.choice(["line", "column"]), rng.randrange(0, 360, 15))
    return [*[march] * 3, reform, orders.AboutFace(), orders.Conform()]
