"""A small, crowded battle with every kind of unit, played at random. Run as a module, it prints a digest of one."""

import hashlib

import msgspec

from game.ai.players import decide
from game.rules import engine
from game.rules.routine import routine_order
from tests.tabletop import horde, lay_out, lone, mob, patch, regiment, row, squad


def crowded(seed, **options):
    units = [
        mob("rioters", "red", row(3, 8, 5, 1.5) + row(3, 6.5, 5, 1.5)),
        lone("loiterer", "red", 11, 7, "rioter"),
        horde("levy", "red", [17, 8], 180),
        regiment("riders", "red", [17, 3.5], 180, 2, "rider"),
        squad("pickets", "red", row(23, 7, 3)),
        squad("rifles", "blue", row(4, 19, 5, 1.5)),
        regiment("pikes", "blue", [17, 17], 10),
        mob("crowd", "blue", row(22, 18, 4, 1.5) + row(22, 20, 4, 1.5)),
        lone("hero", "blue", 13, 21, "captain"),
    ]
    terrain = [patch("wood", 2, 11, 7, 14), patch("rock", 10, 12, 12, 14), patch("wall", 22, 13, 27, 13.5)]
    keys = {"size": [30, 28], "rounds": 4, "objectives": [[5, 13], [17, 13]], "options": options}
    return lay_out(*units, terrain=terrain, seed=seed, baggage=False, **keys)


def at_random(battle, level="random"):
    """Each (before, order, events, after), to the battle's end."""
    while battle.phase != "over":
        for order in decide(level, battle).orders if battle.side_to_act else [routine_order(battle)]:
            after, events = engine.play(battle, order)
            yield battle, order, events, after
            battle = after


def digest(battle, orders):
    story = hashlib.sha256()
    for order in orders:
        battle, events = engine.play(battle, order)
        story.update(msgspec.json.encode([events, battle.units, battle.queue]))
    return story.hexdigest()


if __name__ == "__main__":
    from game.rules.orders import Order

    print(digest(crowded(3), msgspec.json.decode(input(), type=list[Order])))
