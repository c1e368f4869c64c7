"""Which rules an order brought into play: those that it cited, and those that only show in what happened."""

from game.rules import events, orders
from game.rules.kinds import squads
from game.rules.rule_ids import Rule


def rules_reached(before, order, happened):
    if isinstance(order, orders.Allocate):
        yield Rule.SQUAD_ALLOCATE
    if before.active and before.active.kind == "horde":
        yield Rule.HORDE_FORMATION
    for event in happened:
        yield event.rule
        if isinstance(event, events.Attacked):
            yield from _in_attack(before, event)
        elif isinstance(event, events.Moved | events.Marched):
            yield Rule.TABLE_MEASURE
            if event.how in ("run", "charge") and before.scenario.options.pace:
                yield Rule.MOVE_PACE
            if event.slowed:
                yield Rule.TABLE_TERRAIN
            if before.profile(before.units[event.unit]).is_nebulous and before.scenario.table.terrain:
                yield Rule.UNIT_TRAITS


def _in_attack(before, attacked):
    attack = attacked.attack
    unit, target = before.units[attack.unit], before.units[attack.target]
    yield Rule.DICE_ICONS
    yield from (modifier.rule for modifier in (*attack.pool, *attack.free_icons, *attack.defence))
    if any(weapon.pierce or weapon.area for weapon in attack.weapons):
        yield Rule.ATTACK_WEAPONS
    if attacked.guard:
        yield Rule.ATTACK_GUARD
    if attack.how == "shoot" and "squad" in (unit.kind, target.kind):
        yield Rule.SQUAD_MEASURE
    if attack.how != "charge" and unit.kind == "squad" and len(squads.in_earshot(unit, unit.models)) < len(unit.models):
        yield Rule.SQUAD_ORDERS
