"""Events and units in the players' words. Deeds are in the past tense, which suits a name singular or plural."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from string import ascii_uppercase
from typing import NamedTuple

from game.content.profile_text import ability_text
from game.rules import abilities, command
from game.rules import events as ev
from game.rules.battle import Battle
from game.rules.combat import attacks
from game.rules.kinds.squads import FUMBLE
from game.rules.missions import briefing
from game.rules.record import Record
from game.rules.rule_ids import Rule
from game.rules.scenario import Scenario
from game.rules.table import Side, opponent
from game.rules.units import Band, Unit
from game.rules.wording import counted, inches

Harm = ev.DamageRolled | ev.Hurt | ev.Slain | ev.ResolveLost
NO_HARM = "No harm"

_MOVES = {
    "move": "moved",
    "run": "ran",
    "charge": "charged",
    "fall_back": "fell back",
    "flee": "fled",
    "give_ground": "gave ground",
    "about_face": "faced about",
    "conform": "turned to the flank",
    "reform": "reformed",
    "square_up": "squared up",
}
_ATTACKS = {"shoot": "shot at", "fight": "fought", "charge": "struck"}
# For each test: its name, and what passing and failing mean.
TESTS = {
    Rule.ATTACK_PIN: ("Discipline", "stood firm", "got pinned"),
    Rule.SQUAD_WORD: ("Discipline", "followed the leader", "hung back"),
    Rule.MOB_RESOLVE: ("Resolve", "held together", "broke and ran"),
    Rule.MOB_FLEE: ("Rally", "rallied", "kept running"),
    Rule.MOB_STRAGGLERS: ("Stragglers' Resolve", "hung on", "slunk off"),
}
_SHAKEN = {Rule.BLOCK_WAVER: "A friend scattered. ", Rule.ATTACK_DRIVE: "Cornered. "}
_WORDS = {
    "take_aim": ('heard "Take aim!"', "The leader's word."),
    "follow_me": ('heard "Follow me!"', "It acts now if it passes, and last if not."),
    "steady": ('heard "Steady!"', "No longer pinned."),
}
_FATES = {
    Rule.HORDE_RESOLVE: "scattered",
    Rule.MOB_FLEE: "ran off the table",
    Rule.TABLE_DEPLOY: "stayed away",
    Rule.MOB_STRAGGLERS: "left the battle",
}


class Line(NamedTuple):
    """A log entry: `subject` in its side's colour, then `deed`, over a `detail`."""

    side: Side | None
    subject: str
    deed: str
    detail: str
    rule: Rule | None


class HarmDone(NamedTuple):
    deed: str
    detail: str
    in_short: str


def describe(unit: Unit) -> str:
    if isinstance(unit, Band):
        return "Lone model" if unit.kind == "lone" else f"{unit.kind.title()} of {len(unit.models)}"
    return f"{unit.kind.title()} of {unit.companies}"


def plainly(battle: Battle, message: str) -> str:
    """A refusal for the eye. Models' ids are not written on the table, where the one at fault is marked instead."""
    bands = [unit for unit in (*battle.units.values(), *battle.reserves) if isinstance(unit, Band)]
    named = {model.id: band for band in bands for model in band.models if model.id in message}
    if not named:
        return message
    others = iter(("a model", "the next"))

    def name(id: re.Match[str]) -> str:
        band = named[id[0]]
        return band.name if band.kind == "lone" else "the leader" if id[0] == band.leader else next(others, "another")

    message = re.sub(rf"(?<!\S)(?:{'|'.join(map(re.escape, named))})(?!\d)", name, message)
    return message[:1].upper() + message[1:]


def objective_name(scenario: Scenario, number: int) -> str:
    names = scenario.decor.objective_names
    return names[number] if number < len(names) and names[number] else f"Objective {ascii_uppercase[number]}"


def verdict(battle: Battle, ended: ev.BattleEnded) -> str:
    """Why the battle ended as it did."""
    if ended.winner == "draw":
        return "The score is level, and so are the losses."
    loser, score = opponent(ended.winner).title(), sorted(battle.score.values(), reverse=True)
    return {
        "wipe_out": f"{loser} has nothing left on the table.",
        "army_broken": f"{loser} has lost more than {battle.scenario.mission.breaking_point}% of its army.",
        "mission": f"{ended.winner.title()} has achieved its goal.",
        "score": f"On objectives, {score[0]} to {score[1]}.",
    }.get(ended.by, f"The score is level, and {loser} has lost more points.")


def scenes(events: Sequence[ev.Event]) -> Iterator[list[ev.Event]]:
    """The events in the lots that are told and shown together: a unit's harm, and the roll for initiative."""

    def lot(event: ev.Event) -> object:
        if isinstance(event, Harm):
            return event.unit
        return Rule.ROUND_INITIATIVE if isinstance(event, ev.InitiativeRolled | ev.RoundBegan) else id(event)

    return (list(scene) for _, scene in groupby(events, lot))


def lines(after: Battle, events: Sequence[ev.Event]) -> list[Line]:
    """The log of an order. `after` supplies the names."""
    told: list[Line] = []
    for scene in scenes(events):
        if isinstance(first := scene[0], Harm):
            harm = harm_done(scene)
            told.append(_about(after, first.unit, harm.deed, harm.detail, scene[-1].rule))
            people, side = dict(after.scenario.decor.people), after.roster[first.unit].side
            slain = (event for event in scene if isinstance(event, ev.Slain) and event.model in people)
            told += [Line(side, people[event.model], "fell", "", event.rule) for event in slain]
        else:
            told += [
                line._replace(deed=f"leader {line.deed}") if _by_leader_alone(after, event) else line
                for event in scene
                if (line := _line(after, event))
            ]
    return told


def reason_line(side: Side, reason: str) -> Line:
    return Line(side, side.title(), "thinks:", reason, None)


def log_of(record: Record, orders: int | None = None) -> list[Line]:
    """The whole log, or that of the first so many orders."""
    log: list[Line] = []
    for number, entry in enumerate(record.entries[:orders]):
        if entry.reason and (side := record.after(number).side_to_act):
            log.append(reason_line(side, entry.reason))
        log += lines(entry.after, entry.events)
    return log


def harm_done(scene: Sequence[ev.Event]) -> HarmDone:
    rolls = [event for event in scene if isinstance(event, ev.DamageRolled)]
    damage = ", ".join(str(roll.damage) for roll in rolls[:8]) + (", ..." if len(rolls) > 8 else "")
    detail = f"Damage {damage} v Resilience {rolls[0].resilience}." if rolls else ""
    slain = {event.model for event in scene if isinstance(event, ev.Slain)}
    hurt = [event for event in scene if isinstance(event, ev.Hurt)]
    shock = max((event.shock for event in hurt if event.model not in slain), default=0)
    if isinstance(last := scene[-1], ev.ResolveLost):
        return HarmDone(
            f"lost {last.lost} Resolve",
            detail or f"{_SHAKEN.get(last.rule, '')}{last.left} left.",
            f"-{last.lost} Resolve",
        )
    if slain:
        cause = "Removed by Shock." if last.rule in (Rule.ATTACK_SHOCK, Rule.MOB_SHOCK) else ""
        return HarmDone(
            f"lost {counted(len(slain), 'model')}" + f", Shock {shock}" * bool(shock),
            detail or cause,
            f"{len(slain)} slain",
        )
    if any(event.rule == Rule.ATTACK_DAMAGE for event in hurt):
        return HarmDone("took a wound" + f", Shock {shock}" * bool(shock), detail, "Wounded")
    return (
        HarmDone(f"reached Shock {shock}", detail, f"Shock {shock}")
        if hurt
        else HarmDone("took no harm", detail, NO_HARM)
    )


def initiative_detail(event: ev.InitiativeRolled) -> str:
    if event.score is None:
        return "Its leader rolled a 1, so it misses this round."
    if event.leader_score is None:
        return f"Rolled {event.dice[0]}, with Initiative {event.score - event.dice[0]}: {event.score}."
    leader = f"The leader rolled {event.dice[0]}, with Initiative {event.leader_score - event.dice[0]}"
    squad = f"The squad adds its lowest die, {min(event.dice)}, to its own Initiative, but is never before its leader"
    return f"{leader}: {event.leader_score}.\n{squad}: {event.score}."


def _about(battle: Battle, unit: str, deed: str, detail: str, rule: Rule) -> Line:
    listing = battle.roster[unit]
    return Line(listing.side, listing.name, deed, detail, rule)


def _line(battle: Battle, event: ev.Event) -> Line | None:
    match event:
        case ev.RoundBegan():
            return Line(None, f"Round {event.round}", "begins", "Every unit rolls for initiative.", event.rule)
        case ev.ObjectiveScored():
            name, strength = objective_name(battle.scenario, event.objective), event.strength
            detail = f"Strength: Blue {strength['blue']}, Red {strength['red']}."
            if event.side:
                return Line(event.side, event.side.title(), f"scored {name}", detail, event.rule)
            return Line(None, name, "is contested", detail, event.rule) if strength["red"] else None
        case ev.BattleEnded():
            if event.winner == "draw":
                return Line(None, "A draw", "", verdict(battle, event), event.rule)
            return Line(event.winner, event.winner.title(), "wins", verdict(battle, event), event.rule)
        case ev.Attacked():
            attack, result = event.attack, counted(event.hits, "hit") if event.hits else "a miss"
            detail = (
                f"{counted(len(event.dice), 'die', 'dice')}: {counted(event.icons, 'Icon')} v {event.dn}, {result}."
            )
            return _about(
                battle, attack.unit, f"{_ATTACKS[attack.how]} {battle.roster[attack.target].name}", detail, event.rule
            )
        case ev.GoalAchieved():
            title = next(report.title for report in briefing.reports(battle) if report.goal == event.goal)
            deed = f"scored {event.worth} for a goal" if event.worth else "achieved its goal"
            return Line(event.side, event.side.title(), deed, title, event.rule)
        case ev.Carried():
            if event.unit:
                name = briefing.objective_name(battle.scenario, event.objective)
                return _about(battle, event.unit, f"took up {name}", "", event.rule)
            return Line(None, objective_name(battle.scenario, event.objective), "was dropped", "", event.rule)
        case ev.HeroJoined() | ev.HeroLeft() | ev.HeroFell():
            verb = {ev.HeroJoined: "joined", ev.HeroLeft: "left", ev.HeroFell: "fell with"}[type(event)]
            return _about(battle, event.hero, f"{verb} {battle.roster[event.unit].name}", "", event.rule)
        case ev.RoundEnded() | ev.TurnBegan():
            return None
    told = _deed(battle, event)
    return told and _about(battle, event.unit, *told, event.rule)


def _travelled(event: ev.Moved | ev.Marched) -> float:
    """A block pays more than it travels for a wheel, a sidestep or a step back."""
    if isinstance(event, ev.Moved):
        return event.distance
    return sum(math.dist(start.at, end.at) for start, end in pairwise(event.poses))


def _by_leader_alone(battle: Battle, event: ev.Event) -> bool:
    if isinstance(event, ev.Attacked):
        return event.attack.leader_dice == len(event.dice)
    return isinstance(event, ev.Moved) and list(event.paths) == [battle.early_leader]


def _deed(battle: Battle, event: ev.Event) -> tuple[str, str] | None:
    match event:
        case ev.Deployed():
            return "deployed", ""
        case ev.InitiativeRolled() if event.score is None:
            return "lost a turn", "The leader rolled a 1."
        case ev.Moved() | ev.Marched():
            travelled = _travelled(event)
            distance = f" {inches(travelled)}" if event.distance else ""
            paid = f"It cost {inches(event.distance)}." if event.distance > travelled + 0.05 else ""
            # The distance is the longest of any model's, and that one may have kept to good going.
            some = isinstance(event, ev.Moved) and len(event.paths) > 1
            slowed = (
                f"{paid} Slowed." if paid else 'Any in terrain had 2" less.' if some else 'Slowed: 2" less to move.'
            )
            return _MOVES[event.how] + distance, slowed if event.slowed and event.how != "give_ground" else paid
        case ev.Crossed():
            cost = f"Resolve lost: {event.own_loss} and {event.their_loss}." if event.own_loss else "At no cost."
            return f"passed through {battle.roster[event.through].name}", cost
        case ev.Tested():
            name, passed, failed = TESTS[event.rule]
            return passed if event.passed else failed, f"{name}: {counted(event.icons, 'Icon')} for {event.dn} needed."
        case ev.Trampled():
            return f"trampled {counted(event.troops, 'Troop')}", "A 1 on the Wrath die tramples, pass or fail."
        case ev.Aimed():
            return f"aimed at {battle.roster[event.target].name}", f"+{attacks.AIM_ICONS} Icons on later shots."
        case ev.AimEnded():
            return "stopped aiming", ""
        case ev.LeaderReplaced():
            return "changed leader", "The nearest goon takes over."
        case ev.MobFormed():
            return f"formed a mob of {event.troops}", ""
        case ev.MobSplit():
            return "split", "Parts of " + ", ".join(str(len(part)) for part in event.parts.values()) + "."
        case ev.UnitLost():
            return _FATES.get(event.rule, "fell"), ""
        case ev.WordGiven():
            return _WORDS[event.word]
        case ev.Watched():
            return "met the charge with a shot", "It was aiming."
        case ev.Braced():
            return "braced", f"+{attacks.BRACE_DEFENCE} Defence if charged."
        case ev.Waited():
            return "waited", "It acts last instead."
        case ev.CommandSpent():
            return _command(event)
        case ev.DrivenBack():
            by = battle.roster[event.by].name
            if event.room:
                return "lost the fight", f"Driven back by {by}."
            return "had nowhere to give ground", f"Beaten by {by}, with no way to get clear of every enemy."
        case ev.Wavered():
            return "wavered", f"{attacks.WAVERING_DEFENCE:+} Defence, and no charging."
        case ev.Rallied():
            return "rallied", f"+{event.regained} Resolve, to {event.resolve}."
        case ev.AbilityUsed():
            unit = battle.units.get(event.unit)
            held = (ability for _, ability in abilities.held_by(battle, unit)) if unit else ()
            return f"used {event.name}", next((ability_text(each) for each in held if each.name == event.name), "")
        case ev.Departed():
            return "got through", "Off the table, and not lost."
        case ev.Withdrew():
            return "withdrew", "Safe, but lost to this battle."
        case ev.Battered():
            name = briefing.objective_name(battle.scenario, event.objective)
            return (f"battered {name}", f"{event.left} to go.") if event.left else (f"destroyed {name}", "")
        case ev.Arriving():
            return "arrived", "Reinforcements."
    return None


def _command(event: ev.CommandSpent) -> tuple[str, str]:
    left = f"{counted(event.left, 'point')} left."
    if event.rule == Rule.COMMAND_PRESS:
        return "pressed the attack", f"+{command.PRESS_DICE} dice. {left}"
    if event.rule == Rule.COMMAND_CALL:
        return "got called forward", f"It acts next. {left}"
    return "would not be roused" if event.die == FUMBLE else "got roused", f"Rolled {event.die}. {left}"
