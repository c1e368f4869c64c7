"""Turns the events of one order into animations: short stretches of motion, each with its sound, dice and words."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

from msgspec.structs import replace

from game.art.studio import Studio
from game.geometry.paths import Path
from game.geometry.shapes import Bounds, Point, bearing, between, bounds_of, heading, shifted, shortest_turn
from game.rules import events as ev
from game.rules.battle import Battle
from game.rules.missions import briefing, objectives
from game.rules.movement.block_moves import stepped
from game.rules.orders import Step
from game.rules.rule_ids import Rule
from game.rules.units import Band, Block, Pose, Unit
from game.ui import event_text
from game.ui.kit import theme
from game.ui.table import effects
from game.ui.table.figures import miniature_of, miniatures_of
from game.ui.table.pen import Pen
from game.ui.table.rolls import Roll, roll_of

Effect = Callable[[Pen, float], object]
_HARM = "#8f2318"
_CALM = "#3a332a"
_INCHES_A_SECOND = 11.0
_COMMANDS = {Rule.COMMAND_PRESS: "Pressed", Rule.COMMAND_CALL: "Called forward"}

# For the events whose animation has no sound of its own.
_SOUNDS: dict[type, str] = {
    ev.WordGiven: "whistle",
    ev.Watched: "whistle",
    ev.Waited: "click",
    ev.Braced: "brace",
    ev.Rallied: "horn",
    ev.CommandSpent: "drum",
    ev.AbilityUsed: "drum",
    ev.DrivenBack: "falter",
    ev.Wavered: "falter",
    ev.HeroFell: "falter",
    ev.HeroJoined: "step",
    ev.HeroLeft: "step",
    ev.Departed: "step",
    ev.Withdrew: "horn",
    ev.Carried: "step",
    ev.Arriving: "horn",
}


@dataclass
class Animation:
    """`battle` is what stands on the table meanwhile; `motion` gives the unit that moves, at a share of the beat."""

    battle: Battle
    seconds: float = 0.0
    scene: Sequence[ev.Event] = ()
    motion: Callable[[float], Unit] | None = None
    effects: list[Effect] = field(default_factory=list)
    sound: str = ""
    roll: Roll | None = None
    # Told when the beat is over, so as not to give the dice away.
    lines: list[event_text.Line] = field(default_factory=list)
    facings: dict[str, float] = field(default_factory=dict)
    focus: Bounds | None = None
    # If the order of turns changes, the battle from which the initiative track slides.
    turns_before: Battle | None = None


def animations_of(studio: Studio, before: Battle, events: Sequence[ev.Event], after: Battle) -> Iterator[Animation]:
    battle = before
    for scene in event_text.scenes(events):
        anim = Animation(battle, scene=scene, roll=roll_of(after, scene), lines=event_text.lines(after, scene))
        match event := scene[0]:
            case ev.Moved():
                _walk(anim, event)
            case ev.Marched():
                _march(anim, event, after)
            case ev.Attacked():
                yield _attack(battle, event.attack)
                anim.effects.append(
                    partial(effects.highlight, battle.units[event.attack.target].footprint, theme.WHITE)
                )
            case ev.DamageRolled() | ev.Hurt() | ev.Slain() | ev.ResolveLost():
                _harm(studio, anim, battle.units[event.unit])
            case ev.UnitLost():
                _lose(studio, anim, event.unit)
            case ev.RoundBegan():
                scoring = event.round >= (objectives.first_scoring_round(before.scenario) or math.inf)
                note = "Objectives score at its end" if scoring else "Rolling for initiative"
                anim.effects.append(partial(effects.banner, f"Round {event.round} of {before.scenario.rounds}", note))
            case ev.ObjectiveScored() if event.side and event.worth:
                _at_objective(
                    anim, event.objective, f"+{event.worth} {event.side.title()}", theme.SIDE_FILL[event.side]
                )
                anim.sound = "horn"
            case ev.Crossed():
                crossed = [battle.units[event.through].bases[number] for number in event.their_companies]
                crossed += [battle.units[event.unit].bases[number] for number in event.own_companies]
                anim.seconds, anim.effects = 0.7, [partial(effects.highlight, crossed, theme.GOLD)]
            case ev.MobFormed() | ev.MobSplit() | ev.Deployed():
                anim.battle = after
                _call_out(anim, after.units[event.unit], 0.4)
            case ev.Tested() | ev.Trampled() | ev.Aimed() | ev.LeaderReplaced() if event.unit in battle.units:
                _call_out(anim, battle.units[event.unit], 0.6)
            case _:
                _show_standing_change(anim, event, after)
        if isinstance(event, ev.Moved | ev.Marched) and event.how == "give_ground":
            _give_ground(anim, battle.units[event.unit])
        if anim.roll:
            anim.seconds, anim.sound = 1.3 if isinstance(event, ev.RoundBegan) else 1.0, "dice"
        anim.sound = anim.sound or _SOUNDS.get(type(event), "")
        yield anim
        battle = anim.battle.with_unit(anim.motion(1.0)) if anim.motion else anim.battle


def _show_standing_change(anim: Animation, event: ev.Event, after: Battle) -> None:
    """What changes a unit's state, the order of turns or the mission, without a blow or a step."""
    battle = anim.battle
    unit = battle.units.get(getattr(event, "unit", None) or "")
    match event:
        case ev.DrivenBack(room=False) if unit:
            _shake(anim, unit, "nowhere to give ground")
        case ev.Wavered() if unit:
            _shake(anim, unit, "wavering")
        case ev.Braced() if unit:
            _call_out(anim, unit, 0.35, "Braced")  # Brief, since it ends most quiet turns.
        case ev.Rallied() if unit:
            anim.battle = battle.with_unit(after.units[unit.id])
            _call_out(anim, unit, 0.9, f"Rallies: +{event.regained} Resolve")
        case ev.Waited() | ev.CommandSpent() if unit:
            anim.battle, anim.turns_before = after, battle
            words = anim.lines[0].deed if event.rule == Rule.COMMAND_ROUSE else _COMMANDS.get(event.rule, "Waits")
            _call_out(anim, unit, 0.9, words)
        case ev.HeroJoined() | ev.HeroLeft() if unit:
            anim.battle, deed = after, "joins" if isinstance(event, ev.HeroJoined) else "leaves"
            _call_out(anim, unit, 0.7, f"{after.roster[event.hero].name} {deed}")
        case ev.Departed() | ev.Withdrew() if unit:
            anim.battle = _without(battle, unit.id)
            _call_out(anim, unit, 0.9, f"{unit.name}: {'through' if isinstance(event, ev.Departed) else 'withdrawn'}")
        case ev.Carried():
            name = briefing.objective_name(battle.scenario, event.objective)
            _at_objective(anim, event.objective, f"{'Takes' if event.unit else 'Drops'} {name}", _CALM, event.at)
        case ev.Battered():
            _at_objective(anim, event.objective, "Battered", _HARM)
        case ev.GoalAchieved():
            title = next(report.title for report in briefing.reports(after) if report.goal == event.goal)
            reward = f"scores {event.worth}" if event.worth else "succeeds"
            anim.seconds, anim.sound = 1.8, "horn"
            anim.effects.append(partial(effects.banner, f"{event.side.title()} {reward}", title))
        case ev.WordGiven() if unit:
            _call_out(anim, unit, 0.6, event.word.replace("_", " ") + "!")
        case ev.Watched() if unit:
            _call_out(anim, unit, 0.6, "Meets the charge")
        case ev.AbilityUsed() if unit:
            _call_out(anim, unit, 0.8, f"{event.name}!")
        case ev.HeroFell() if unit:
            _call_out(anim, unit, 0.9, f"{battle.roster[event.hero].name} falls")
        case ev.Arriving():
            anim.seconds, arrival = 1.2, battle.roster[event.unit]
            anim.effects.append(partial(effects.banner, f"{arrival.side.title()} is reinforced", arrival.name))


def _at_objective(anim: Animation, number: int, words: str, fill: str, at: Point | None = None) -> None:
    scenario = anim.battle.scenario
    place, reach = at or scenario.objectives[number], objectives.reach_of(scenario, number)
    anim.seconds, anim.focus = 0.7, bounds_of([place]).grown(reach)
    anim.effects += [lambda pen, share: pen.ring(place, reach, fill), partial(effects.shout, words, place, fill)]


def _call_out(anim: Animation, unit: Unit, seconds: float, words: str = "") -> None:
    """By default, in the log's words."""
    words = words or anim.lines[0].deed
    shout = partial(effects.shout, words[:1].upper() + words[1:], unit.centre, _CALM)
    anim.seconds, anim.focus = seconds, unit.bounds.grown(2)
    anim.effects.append(partial(effects.highlight, unit.footprint, theme.WHITE))
    # Not until the dice have settled.
    anim.effects.append(lambda pen, share: shout(pen, share) if share > 0.5 or not anim.roll else None)


def _shake(anim: Animation, unit: Unit, words: str) -> None:
    def at(share: float) -> Unit:
        sway = 0.2 * math.sin(share * 7 * math.pi) * (1 - share), 0.0
        if share >= 1:
            return unit
        if isinstance(unit, Block):
            return unit.posed(shifted(unit.at, heading(unit.facing + 90), sway[0]), unit.facing)
        return unit.moved_to({model.id: shifted(model.at, sway) for model in unit.models})

    anim.seconds, anim.motion, anim.focus = 1.0, at, unit.bounds.grown(2)
    anim.effects.append(partial(effects.shout, f"{unit.name}: {words}", unit.centre, _HARM))


def _give_ground(anim: Animation, unit: Unit) -> None:
    """Slower than a step, with dust and an outline where it stood, so that it is seen to be pushed."""
    anim.seconds = 1.1
    anim.effects += [
        partial(effects.dust, [base.at for base in unit.bases]),
        partial(effects.highlight, unit.footprint, theme.WARNING),
        partial(effects.shout, f"{unit.name}: driven back", unit.centre, _HARM),
    ]


def _eased(share: float) -> float:
    return share * share * (3 - 2 * share)


def _walk(anim: Animation, moved: ev.Moved) -> None:
    band = anim.battle.units[moved.unit]
    assert isinstance(band, Band)
    paths = {id: Path(points, sum(math.dist(*leg) for leg in pairwise(points))) for id, points in moved.paths.items()}
    if paths:
        longest = max(paths.values(), key=lambda path: path.length)
        anim.seconds, anim.sound = 0.25 + moved.distance / _INCHES_A_SECOND, "step"
        anim.motion = lambda share: band.moved_to(
            {id: path.point_at(path.length * _eased(share)) for id, path in paths.items()}
        )
        anim.focus = bounds_of(point for path in paths.values() for point in path.points).grown(2)
        if moved.how not in ("fall_back", "give_ground") and moved.distance > 1:
            anim.facings[band.id] = bearing(longest.points[0], longest.points[-1])


def _march(anim: Animation, marched: ev.Marched, after: Battle) -> None:
    block = anim.battle.units[marched.unit]
    assert isinstance(block, Block)
    if marched.how == "reform":
        anim.battle, anim.seconds, anim.sound = (
            anim.battle.with_unit(after.units[block.id]),
            0.4,
            "step",
        )
        return
    legs = list(pairwise(marched.poses))
    if legs:
        on_the_spot = not marched.distance

        def at(share: float) -> Unit:
            number = min(int(progress := _eased(share) * len(legs)), len(legs) - 1)
            return _between_poses(block, *legs[number], progress - number, on_the_spot)

        anim.seconds, anim.sound, anim.motion = 0.4 + marched.distance / _INCHES_A_SECOND, "step", at
        anim.focus = bounds_of(pose.at for pose in marched.poses).grown(max(block.width, block.depth))


def _between_poses(block: Block, start: Pose, end: Pose, share: float, on_the_spot: bool) -> Block:
    first, last = block.posed(start.at, start.facing), block.posed(end.at, end.facing)
    turn = shortest_turn(end.facing - start.facing)
    if share >= 1:
        return last
    if turn and not on_the_spot:
        return stepped(first, Step(wheel=turn), share)
    facing = start.facing + turn * share
    return block.posed(shifted(between(first.centre, last.centre, share), heading(facing), block.depth / 2), facing)


def _attack(battle: Battle, attack: ev.Attack) -> Animation:
    unit, target = battle.units[attack.unit], battle.units[attack.target]
    anim = Animation(battle, 0.75, facings={unit.id: bearing(unit.centre, target.centre)})
    anim.focus = bounds_of([unit.centre, target.centre]).grown(3)
    if attack.how == "shoot":
        bases = (
            unit.bases[: unit.files]
            if isinstance(unit, Block)
            else [unit.head.base]
            if battle.early_leader
            else unit.bases
        )
        anim.sound = "volley"
        anim.effects.append(partial(effects.volley, [base.at for base in bases], [base.at for base in target.bases]))
    else:
        anim.sound, anim.facings[target.id] = "clash", bearing(target.centre, unit.centre)
        anim.effects.append(partial(effects.clash, between(*attack.tape, 0.5)))
    return anim


def _harm(studio: Studio, anim: Animation, unit: Unit) -> None:
    battle, text = anim.battle, event_text.harm_done(anim.scene).in_short
    anim.seconds, anim.focus = 0.85, unit.bounds.grown(2)
    if isinstance(unit, Block):
        if isinstance(last := anim.scene[-1], ev.ResolveLost):
            anim.sound = "fall"
            anim.motion = lambda share: replace(unit, resolve=round(unit.resolve - last.lost * min(1.0, 1.5 * share)))
    elif slain := {event.model for event in anim.scene if isinstance(event, ev.Slain)}:
        fallen = [(miniature_of(battle.scenario, unit, model), model.at) for model in unit.models if model.id in slain]
        survivors = tuple(model for model in unit.models if model.id not in slain)
        leader = None if unit.leader in slain else unit.leader
        anim.battle = (
            battle.with_unit(replace(unit, models=survivors, leader=leader, losses=unit.losses + len(slain)))
            if survivors
            else _without(battle, unit.id)
        )
        anim.sound = "fall"
        anim.effects.append(partial(effects.fall, studio, fallen))
    anim.effects.append(partial(effects.shout, text, unit.centre, _CALM if text == event_text.NO_HARM else _HARM))


def _lose(studio: Studio, anim: Animation, id: str) -> None:
    if unit := anim.battle.units.get(id):
        figures, scatters = miniatures_of(anim.battle.scenario, unit), isinstance(unit, Block)
        if isinstance(unit, Block):
            anim.effects.append(partial(effects.scatter, studio, figures, heading(unit.facing + 180)))
        else:
            anim.effects.append(partial(effects.fall, studio, figures))
        # Ahead of a block, so as not to hide those who run from it.
        at = shifted(unit.at, unit.box.ahead, 2) if isinstance(unit, Block) else unit.centre
        anim.effects.append(partial(effects.shout, anim.lines[0].deed.capitalize(), at, _HARM))
        anim.battle, anim.seconds, anim.sound = _without(anim.battle, id), 1.6 if scatters else 0.9, "fall"
        anim.focus = unit.bounds.grown(3)


def _without(battle: Battle, id: str) -> Battle:
    """For show only."""
    units = {other: unit for other, unit in battle.units.items() if other != id}
    return replace(battle, units=units, queue=tuple(turn for turn in battle.queue if turn.unit != id), pending=None)
