"""Lays out small positions for the tests, through the real scenario checks, and plays them."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from game.content.scenarios import build_scenario, scenario_file_of
from game.rules import engine
from game.rules.battle import begin
from game.rules.orders import EndRound, EndTurn, Flee, March, Move, RollInitiative, Step
from game.rules.refusal import Refusal


def profile(role, melee=2, shooting=None, **stats):
    """`shooting` is (short, long, range)."""
    plain = {"role": role, "points": 10, "move": 6, "initiative": 1, "defence": 3, "resilience": 4}
    guns = {"shooting": dict(zip(("short", "long", "range"), shooting, strict=True), damage=4)} if shooting else {}
    return plain | {"melee": {"dice": melee, "damage": 4}} | guns | stats


PROFILES = {
    "captain": profile("hero", 3, (3, 2, 12), initiative=3, wounds=2, discipline=4),
    "rifleman": profile("goon", 1, (2, 1, 24), initiative=2),
    "marksman": profile("hero", 3, (8, 8, 24), initiative=9, wounds=3),
    "rioter": profile("troop", 2, (2, 2, 18)),
    "levy": profile("company", 1, (1, 0, 12), defence=2, traits=["irregular"]),
    "pikeman": profile("company", 2, move=4, resolve=4, resilience=5),
    "rider": profile("company", 2, move=14, resolve=4),
    "baggage": profile("hero", points=900, initiative=-9),
}


def row(x, y, count, step=2):
    return [[x + number * step, y] for number in range(count)]


def lone(id, side, x, y, profile="marksman"):
    return {"id": id, "side": side, "kind": "lone", "profile": profile, "models": [[x, y]]}


def squad(id, side, models, profile="rifleman", leader="captain"):
    return {"id": id, "side": side, "kind": "squad", "profile": profile, "leader": leader, "models": models}


def mob(id, side, models, profile="rioter"):
    return {"id": id, "side": side, "kind": "mob", "profile": profile, "models": models}


def regiment(id, side, at, facing, companies=3, profile="pikeman", formation="line"):
    shape = {"companies": companies, "at": at, "facing": facing, "formation": formation}
    return {"id": id, "side": side, "kind": "regiment", "profile": profile, **shape}


def horde(id, side, at, facing, companies=8, profile="levy"):
    return regiment(id, side, at, facing, companies, profile) | {"kind": "horde"}


def patch(kind, left, top, right, bottom):
    return {"kind": kind, "polygon": [[left, top], [right, top], [right, bottom], [left, bottom]]}


def scoring(icons, dice):
    """Faces that score exactly so many Icons, with no 1 among them."""
    faces = [4] * (icons % 2) + [6] * (icons // 2)
    assert len(faces) <= dice
    return (2,) * (dice - len(faces)) + tuple(faces)


def scenario_data(*units, profiles=None, baggage=True, **keys):
    """Unless told otherwise, each side has dear baggage in a far corner, so that neither army breaks."""
    trains = [lone("red baggage", "red", 59, 1, "baggage"), lone("blue baggage", "blue", 59, 47, "baggage")]
    everyone = [*units, *(trains if baggage else [])]
    return {"name": "Test", "size": [60, 48], "profiles": PROFILES | (profiles or {}), "units": everyone, **keys}


def lay_out(*units, seed=1, **keys):
    file = scenario_file_of(scenario_data(*units, **keys), "test.toml")
    return begin(build_scenario(file, Path("test.toml")), seed)


def play(battle, *orders):
    for order in orders:
        battle = engine.play(battle, order).battle
    return battle


def refused(battle, order):
    """The rule that refuses the order."""
    with pytest.raises(Refusal) as caught:
        engine.play(battle, order)
    return caught.value.rule


def pass_on(battle):
    """The next moment, with nobody doing anything and every die kind."""
    if battle.phase == "initiative":
        return play(battle, RollInitiative(dice=(3,) * 200))
    if battle.phase == "end":
        return play(battle, EndRound(dice=(6,) * 200))
    return play(battle, Flee() if getattr(battle.active, "fleeing", False) else EndTurn())


def turn_of(battle, id):
    """Everyone passes until the whole of this unit is active, in the next round if need be."""
    while not (battle.phase == "turn" and battle.active.id == id and not battle.early_leader):
        battle = pass_on(battle)
    return battle


def round_end(battle):
    while battle.phase != "end":
        battle = pass_on(battle)
    return battle


def told(battle, order, kind):
    """The events of that kind that the order gives rise to."""
    return [event for event in engine.play(battle, order).events if isinstance(event, kind)]


def attack(battle, order):
    """The attack that the order would make, up to the roll."""
    return engine.forecast(battle, order).attack


def added(attack, rule):
    """The dice, Icons or Defence that a rule put into an attack."""
    return sum(each.amount for each in (*attack.pool, *attack.free_icons, *attack.defence) if each.rule == rule)


def altered(battle, id, **changes):
    return battle.with_unit(replace(battle.units[id], **changes))


def without(battle, id, *numbers):
    """The battle as if those models of the unit had fallen long ago."""
    gone = {f"{id}.{number}" for number in numbers}
    return altered(battle, id, models=tuple(model for model in battle.units[id].models if model.id not in gone))


def carry(battle, id, right, down, run=False):
    """The order that moves every model of the unit by the same amount."""
    return Move({model.id: (model.at[0] + right, model.at[1] + down) for model in battle.units[id].models}, run)


def march(*, run=False, **steps):
    """Steps in the order given, such as `march(wheel=30, advance=2)`."""
    return March(tuple(Step(**{kind: amount}) for kind, amount in steps.items()), run)


def standing(battle, id):
    """The numbers of the unit's models that are left."""
    return [int(model.id.rpartition(".")[2]) for model in battle.units[id].models]
