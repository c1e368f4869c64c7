"""Where a regiment or a horde might go: wheels, advances, drill, and shoving through friends."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from game.ai.planning.evaluation import Outlook
from game.ai.planning.plans import Idea, Plan, after_moving
from game.ai.planning.reasons import Intent
from game.ai.routes import Route
from game.geometry.shapes import bearing, clamp, shortest_turn
from game.rules import engine, tape
from game.rules.battle import Battle
from game.rules.events import Gait
from game.rules.kinds.stragglers import are_stragglers
from game.rules.missions import objectives
from game.rules.movement import allowance, block_moves, drill, steering
from game.rules.movement.block_moves import Manoeuvre
from game.rules.orders import AboutFace, Conform, March, Order, Reform, Step
from game.rules.refusal import Refusal
from game.rules.rule_ids import Rule
from game.rules.spatial_index import IMPASSABLE, index_of
from game.rules.units import COMPANY, Block

_BACK_OFF = 1.0
# Of the most that a block will pay to cross friends, the share that a mere march is worth.
_FOR_A_MARCH = 0.7
# Wheels smaller than this are not worth their sweep.
_LEAST_WHEEL = 4.0
# A move of no more inches is worth making only if it changes something.
_SHUFFLE = 1.5
# How far outside an enemy's charge a block means to stand.
_MARGIN = 0.4


def ideas(outlook: Outlook, battle: Battle, block: Block, held: bool) -> Iterator[Idea]:
    if held:
        yield Idea(math.inf, partial(_drill, outlook, battle, block, Conform(), Intent("conform to the flank")))
        yield Idea(math.inf, partial(_drill, outlook, battle, block, AboutFace(), Intent("face about")))
        away = Intent("break off from", outlook.engaged[0].unit.name)
        yield _idea(outlook, battle, block, (Step(advance=-outlook.stride),), "fall_back", away)
        return
    seen = set()
    for route, short_by, intent in _aims(outlook):
        turn = shortest_turn(bearing(block.centre, route.ahead(block.centre, 6.0)) - block.facing)
        distance = route.distance(block.centre) - short_by
        # A horde can only face about, which is worth its while only on a straight way.
        may_turn = block.kind == "regiment" or (abs(turn) > 110 and not route.winds)
        is_there = outlook.me.claim and route.goal == battle.scenario.objectives[outlook.me.claim[0]]
        if abs(turn) > 50 and distance > 0.5 and may_turn and not is_there:
            yield from _turning_round(outlook, battle, block, block.facing + turn, intent)
        wheel = clamp(turn, -90, 90) if abs(turn) > _LEAST_WHEEL and distance > 0.5 else 0.0
        for swerve in (0, 30, -30) if distance > 4 else (0,):
            for gait in _gaits(outlook, distance):
                steps = steering.cut_short(
                    block,
                    (Step(wheel=wheel + swerve), Step(advance=max(distance, 0.0))),
                    allowance.allowance(battle, block, gait == "run"),
                )
                mark = gait, *(round((step.wheel or 0) / 12 + (step.advance or 0) / 1.5) for step in steps)
                if steps and mark not in seen:
                    seen.add(mark)
                    yield _idea(outlook, battle, block, steps, gait, intent)
    far = outlook.stride
    yield _idea(outlook, battle, block, (Step(advance=far),), "run", Intent("advance", kind="aimless"))
    if outlook.targets and outlook.chargers(block.centre):
        yield _idea(outlook, battle, block, (Step(advance=-far / 4),), "move", Intent("give ground"))
    if outlook.weights.thorough:
        yield from _sparring(outlook, battle, block)


def _sparring(outlook: Outlook, battle: Battle, block: Block) -> Iterator[Idea]:
    """Small moves in the face of the enemy, which gain no ground but decide who charges whom, and where."""
    me, walk = outlook.me, outlook.allowances[False, False]
    for foe in outlook.foes[:2]:
        gap, name = tape.distance(block.footprint, foe.unit.footprint), foe.unit.name
        if foe.fleeing or gap > foe.run + me.run + tape.ENGAGEMENT:
            continue
        turn = shortest_turn(bearing(block.centre, foe.at) - block.facing)
        facing = (Step(wheel=turn),) if 20 < abs(turn) < 110 else ()
        if facing:
            yield _idea(outlook, battle, block, facing, "move", Intent("wheel to face", name))
        if abs(turn) > 50 and (block.kind == "regiment" or abs(turn) > 110):
            yield from _turning_round(outlook, battle, block, block.facing + turn, Intent("meet", name))
        room = gap - foe.run - tape.ENGAGEMENT - _MARGIN
        if abs(turn) < 60 and room > 1:
            yield _idea(outlook, battle, block, (*facing, Step(advance=room)), "run", Intent("stop short of", name))
        elif abs(turn) < 60 and 0 < -2 * room < outlook.stride:
            yield _idea(outlook, battle, block, (Step(advance=room),), "run", Intent("step out of reach of", name))
    for goal in outlook.goals:
        right, ahead = block.box.local(goal.route.goal)
        if (
            goal.number is not None
            and goal.margin <= 0
            and 1 < math.hypot(right, ahead) < walk + me.radius
            and abs(right) > ahead
        ):
            # Wheeling on to it would show a flank.
            steps = [Step(sidestep=right)] if abs(right) > -ahead else [Step(advance=ahead)]
            yield _idea(outlook, battle, block, steps, "run", Intent("edge on to", goal.name, "arrive"))


def with_crossings(outlook: Outlook, plan: Plan, manoeuvre: Manoeuvre) -> Plan:
    """Charges the plan for the Resolve that it costs, and says so."""
    if not manoeuvre.crossings:
        return plan
    losses = [
        (plan.unit.id, manoeuvre.resolve_cost),
        *((each.through, each.their_loss) for each in manoeuvre.crossings),
    ]
    cost = 0.0
    for id, lost in losses:
        piece = outlook.pieces[id]
        share = lost / piece.build.size
        # A block that has paid much is soon wavering.
        dearer = 1 + share * outlook.battle.scenario.options.wavering
        cost += piece.price * lost * dearer if share < 1 else 2 * piece.worth + 2 * piece.profile.points
    friends = " and ".join(outlook.pieces[each.through].unit.name for each in manoeuvre.crossings)
    resolve = sum(lost for _, lost in losses)
    words = f"pass through {friends}{f' (worth the {resolve} Resolve)' if resolve else ''} to {plan.reason}"
    return plan._replace(rivals=(), value=plan.value - cost, reason=words)


def needs_a_run(battle: Battle, block: Block, steps: Sequence[Step]) -> bool:
    """A run that was cut short may be no more than a move, after which the block can still shoot or brace."""
    return sum(block_moves.cost(block, step) for step in steps) > allowance.allowance(battle, block, False, slowed=True)


def _aims(outlook: Outlook) -> Iterator[tuple[Route, float, Intent]]:
    """Where to head, how far short of it to halt, and why."""
    me = outlook.me
    for goal in outlook.goals:
        near = goal.number is not None and goal.route.distance(me.at) < outlook.stride + 3
        if goal.route.leads_there(me.at):
            intent = Intent("take", goal.name, "arrive") if near else Intent("march on", goal.name, "head")
            yield goal.route, 0.0, intent
    for target in outlook.prospects[:2]:
        yield target.route, me.radius + target.piece.radius + 2, Intent("bear down on", target.piece.unit.name)


def _gaits(outlook: Outlook, distance: float) -> tuple[Gait, ...]:
    """A block that does not run can still shoot or brace, and stays farther from harm."""
    return ("move", "run") if outlook.targets or distance < 0 or outlook.weights.thorough else ("run",)


def _turning_round(outlook: Outlook, battle: Battle, block: Block, facing: float, intent: Intent) -> Iterator[Idea]:
    order: Order = Reform("line", round(facing % 360, 1))
    if block.kind == "horde" or abs(shortest_turn(facing - block.facing)) > 160:
        order, facing = AboutFace(), block.facing + 180
    turning = intent.after("face about" if isinstance(order, AboutFace) else "reform")
    yield Idea(_hope(outlook, block, facing, True), partial(_drill, outlook, battle, block, order, turning))


def _hope(outlook: Outlook, block: Block, facing: float, may_shoot: bool) -> float:
    at = block.centre
    hope = outlook.standing(at, facing, outlook.likely_claim(at)) + outlook.safety(at, 0)
    return hope + 1.1 * outlook.best_shot(at, facing) if may_shoot else hope


def _idea(outlook: Outlook, battle: Battle, block: Block, steps: Sequence[Step], gait: Gait, intent: Intent) -> Idea:
    steps = steering.cut_short(block, steps, allowance.allowance(battle, block, gait == "run"))
    end = block
    for step in steps:
        end = block_moves.stepped(end, step)
    hope = _hope(outlook, end, end.facing, gait == "move")
    grounded = not outlook.me.profile.moves_over_terrain
    if grounded and index_of(battle).first_hit(block.centre, end.centre, COMPANY / 4, IMPASSABLE) is not None:
        hope = min(hope, _hope(outlook, block, block.facing, gait == "move"))
    return Idea(hope, partial(_march, outlook, battle, block, steps, gait, intent), intent.words)


def _march(
    outlook: Outlook, battle: Battle, block: Block, steps: Sequence[Step], gait: Gait, intent: Intent
) -> Plan | None:
    """The best of the march as far as it is legal and, if that costs Resolve, as far as it is free."""
    plans: list[Plan] = []
    for kept, manoeuvre in _legal_starts(battle, block, steps, gait):
        # Paying to end up behind another friend only changes the order of the queue.
        idle = manoeuvre.resolve_cost and (plans or outlook.lanes.friends_ahead(manoeuvre.block))
        # Only a charge, or an objective that scores now, is worth all that a block will pay.
        claim = manoeuvre.resolve_cost and objectives.claim(battle, manoeuvre.block)
        scores = claim and objectives.worth_to(battle.scenario, claim[0], block.side, battle.round)
        share = 1.0 if scores else _FOR_A_MARCH
        if manoeuvre.resolve_cost <= share * outlook.resolve_to_spend and not idle:
            runs = gait == "run" and needs_a_run(battle, block, kept)
            may_act = not runs and gait != "fall_back"
            plans.append(planned(outlook, battle, manoeuvre, March(kept, runs), intent, may_act))
        if not manoeuvre.resolve_cost:
            break
    if outlook.weights.thorough:
        # The network cannot tell a shuffle from standing still, and would pick one as often as not.
        plans = [plan for plan in plans if not _is_a_shuffle(outlook, block, plan)]
    return max(plans, key=lambda plan: plan.value, default=None)


def _is_a_shuffle(outlook: Outlook, block: Block, plan: Plan) -> bool:
    after = plan.unit
    assert isinstance(after, Block)
    if math.dist(block.centre, after.centre) > _SHUFFLE or abs(shortest_turn(after.facing - block.facing)) > 20:
        return False
    same_claim = objectives.claim(outlook.battle, after) == outlook.me.claim
    same_danger = len(outlook.chargers(after.centre)) >= len(outlook.chargers(block.centre))
    errands = (goal.route for goal in outlook.goals if goal.free and not outlook.me.claim)
    gets_on = any(route.distance(block.centre) - route.distance(after.centre) > _SHUFFLE / 2 for route in errands)
    return same_claim and same_danger and not (outlook.engaged or gets_on or outlook.is_at_an_errand(after))


def _legal_starts(
    battle: Battle, block: Block, steps: Sequence[Step], gait: Gait
) -> Iterator[tuple[tuple[Step, ...], Manoeuvre]]:
    """Ever shorter starts of the steps."""
    budget = sum(block_moves.cost(block, step) for step in steps)
    slowed = allowance.allowance(battle, block, gait == "run", slowed=True)
    while budget > 0.3 and (kept := steering.cut_short(block, steps, budget)):
        end = block
        for step in kept:
            end = block_moves.stepped(end, step)
        try:
            # Where it ends is quicker to check than how it gets there.
            block_moves.check_standing(battle, end, may_engage=False)
            yield kept, block_moves.trace(battle, block, kept, gait)
        except Refusal as refusal:
            if refusal.rule == Rule.MOVE_DISTANCE and budget > slowed:
                budget = slowed
                continue
            if refusal.rule in (Rule.MOVE_BLOCKED, Rule.HORDE_INTERPENETRATE):
                budget *= 0.7
        budget -= _BACK_OFF


def _drill(outlook: Outlook, battle: Battle, block: Block, order: Order, intent: Intent) -> Plan | None:
    check: Callable[[Battle, Block], Manoeuvre] = drill.check_about_face
    if isinstance(order, Reform):
        check = partial(drill.check_reform, formation=order.formation, facing=order.facing)
    elif isinstance(order, Conform):
        check = drill.check_conform
    try:
        plan = planned(outlook, battle, check(battle, block), order, intent, may_act=True)
    except Refusal:
        return None
    # A block that faces its enemy no longer gives it the flank's dice.
    return plan._replace(value=plan.value - 0.6 * outlook.reprisal(outlook.engaged))


def planned(
    outlook: Outlook, battle: Battle, manoeuvre: Manoeuvre, order: Order, intent: Intent, may_act: bool
) -> Plan:
    block, after, trodden = manoeuvre.block, battle, 0.0
    close = any(are_stragglers(battle, enemy) for enemy in tape.engaged_with(battle, block))
    if close or manoeuvre.crushed or manoeuvre.crossings or outlook.engaged:
        # The move itself changes who is there to attack, and may even end the battle.
        after = engine.play(battle, order).battle
        may_act = may_act and after.phase == "turn"
        for foe in outlook.foes:
            left = after.units.get(foe.unit.id)
            trodden += foe.worth * (1 - (len(left.bases) if left else 0) / len(foe.unit.bases))
    plan = after_moving(
        outlook, after, block, order, intent.after("ride down stragglers") if trodden else intent, may_act
    )
    return with_crossings(outlook, plan._replace(value=plan.value + trodden), manoeuvre)
