"""Charges. The rules search long before they refuse one, so only those that look possible are put to them."""

import math
from collections.abc import Iterator
from functools import partial

from game.ai.planning.evaluation import Outlook
from game.ai.planning.marches import with_crossings
from game.ai.planning.plans import Idea, Plan, worth_of_place
from game.ai.planning.ranks import nearest_point, places_against
from game.ai.planning.strikes import single, weigh
from game.geometry.shapes import room_ahead, towards
from game.rules import engine, tape
from game.rules.battle import Battle
from game.rules.combat.odds import Odds
from game.rules.events import Attack
from game.rules.missions import objectives
from game.rules.movement import allowance, block_moves
from game.rules.movement.block_moves import Manoeuvre
from game.rules.movement.charges import may_declare
from game.rules.movement.model_paths import Walker
from game.rules.orders import Charge, Step, StopAiming
from game.rules.refusal import Refusal
from game.rules.units import Band, Block, Unit

_WHEELS = sorted(range(-60, 61, 6), key=abs)
_SCOUTS = 3
# In models or Resolve: a charge that takes less is made for another reason.
_LITTLE_HARM = 0.4
# The least that a hero's charge must be worth, as a share of the blows that will come back.
_WORTH_THE_RISK = 0.3


def ideas(outlook: Outlook, battle: Battle, unit: Unit) -> Iterator[Idea]:
    me, weights, options = outlook.me, outlook.weights, battle.scenario.options
    # Driving an enemy back and surging through friends add to what a charge may come to.
    boldness = 1 + 0.4 * options.giving_ground + 0.4 * (options.surge and isinstance(unit, Block))
    for foe in outlook.foes:
        away = math.dist(me.at, foe.at) - me.radius - foe.radius
        if away < outlook.stride + 2.0:
            at = towards(me.at, foe.at, max(away, 0.0))
            flank = isinstance(foe.unit, Block) and tape.arc_of(foe.unit, unit.footprint) != "front"
            blow = me.blow_at(foe, charging=True) * outlook.importance(foe) * weights.charge
            hope = blow * (1.7 if flank else weights.holding) * boldness - outlook.reprisal([foe])
            hope += outlook.standing(at, None, outlook.likely_claim(at))
            hope += outlook.safety(at, 0) * weights.wariness_engaged
            yield Idea(hope, partial(_charge, outlook, battle, unit, foe.unit), foe.unit.id)


def _charge(outlook: Outlook, battle: Battle, unit: Unit, target: Unit) -> Plan | None:
    if isinstance(unit, Block):
        return _laid_out(outlook, battle, target) if _has_lane(battle, unit, target) else None
    if not may_declare(battle, unit, target):
        return None
    if _has_way(battle, unit, target) or places_against(battle, unit, target):
        return _laid_out(outlook, battle, target)
    return None


def _laid_out(outlook: Outlook, battle: Battle, target: Unit) -> Plan | None:
    try:
        attack, odds, approach, watch = engine.forecast(battle, Charge(target.id))
    except Refusal:
        return None
    if attack is None or approach is None:
        return None
    if isinstance(approach, Manoeuvre) and approach.resolve_cost > outlook.resolve_to_spend:
        return None
    plan = _planned(outlook, battle, approach.block if isinstance(approach, Manoeuvre) else approach.band, attack, odds)
    if _throws_a_hero_away(outlook, battle, plan):
        return None
    if watch:
        plan = plan._replace(value=plan.value - watch[1].expected * outlook.me.price * outlook.caution)
    return with_crossings(outlook, plan, approach) if isinstance(approach, Manoeuvre) else plan


def _planned(outlook: Outlook, battle: Battle, arrived: Unit, attack: Attack, odds: Odds | None = None) -> Plan:
    strike = single(battle, weigh(outlook, battle, attack, odds))
    met = [outlook.pieces[enemy.id] for enemy in tape.engaged_with(battle, arrived)]
    value = strike.value + worth_of_place(outlook, arrived, engaged=True) - outlook.reprisal(met)
    orders = (StopAiming(), strike.order) if outlook.unit.aiming_at else (strike.order,)
    claim = objectives.claim(battle, arrived)
    words = strike.words
    # What it holds already is no reason to charge.
    if claim and outlook.claim_verb(claim) != "hold":
        words += f", to {outlook.claim_words(claim)}"
    elif strike.blows[0].odds.expected + strike.blows[0].odds.flesh_wounds < _LITTLE_HARM:
        words += ", to stop their shooting" if outlook.pieces[attack.target].range else ", to hold them up"
    return Plan(value, orders, words, arrived, strike)


def _throws_a_hero_away(outlook: Outlook, battle: Battle, plan: Plan) -> bool:
    """Only an objective is worth a charge that does far less harm than comes back."""
    me, claim = outlook.me, objectives.claim(battle, plan.unit)
    if me.unit.kind != "lone" or me.profile.role != "hero" or (claim and outlook.claim_verb(claim) == "take"):
        return False
    assert plan.strike
    blows = sum(outlook.pieces[enemy.id].blow_at(me) for enemy in tape.engaged_with(battle, plan.unit))
    return plan.strike.value < _WORTH_THE_RISK * blows


def _has_way(battle: Battle, band: Band, target: Unit) -> bool:
    """Whether one of the foremost gets within reach by heading for the target."""
    walker = Walker(battle, band, doubled=True, closing=True)
    free = [model for model in band.models if model.id != band.acted_early]
    for model in sorted(free, key=lambda model: math.dist(model.at, target.centre))[:_SCOUTS]:
        wish = towards(nearest_point(target, model.at), model.at, model.radius + tape.ENGAGEMENT - 0.1)
        if walker.fits(model, wish) and walker.way(model, wish):
            return True
    return False


def _has_lane(battle: Battle, block: Block, target: Unit) -> bool:
    """Whether the least, the greatest or the middle one of the wheels that point at the target is clear."""
    if tape.arc_of(block, target.bases) != "front":
        return False
    budget, lanes = allowance.allowance(battle, block, running=True), []
    for degrees in _WHEELS:
        wheel = Step(wheel=float(degrees))
        if (left := budget - block_moves.cost(block, wheel)) < 0:
            break
        box = block_moves.stepped(block, wheel).box
        if 0 <= (room := min([room_ahead(box, shape) for shape in target.footprint])) < left + 0.9:
            lanes.append((wheel, Step(advance=min(room, left))))
    by_wheel = sorted(lanes, key=lambda steps: steps[0].wheel or 0.0)
    for steps in dict.fromkeys(lanes[:1] + by_wheel[len(lanes) // 2 :][:1] + by_wheel[:1] + by_wheel[-1:]):
        try:
            block_moves.check_standing(
                battle, block_moves.stepped(block_moves.stepped(block, steps[0]), steps[1]), True
            )
            return block_moves.trace(battle, block, steps, "charge", target).resolve_cost < block.resolve
        except Refusal:
            continue
    return False
