"""What a battle came to: strength and score by round, luck, each unit's deeds, and the turning points."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import NamedTuple

from msgspec.structs import replace

from game.rules import events
from game.rules.battle import Battle
from game.rules.dice import ICONS_PER_DIE, Faces, icons
from game.rules.losses import not_lost, points_at_start, points_left, worth
from game.rules.missions import briefing
from game.rules.record import Entry, Record
from game.rules.rule_ids import Rule
from game.rules.table import SIDES, Side, opponent
from game.rules.units import Block, Unit, models_in
from game.rules.wording import counted

MOST_TURNING_POINTS = 5
# What a lost turn weighs in a side's luck: about the Icons of one squad's attack.
TURN_IN_ICONS = 6
_VARIANCE_PER_DIE = sum((icons([face]) - ICONS_PER_DIE) ** 2 for face in range(1, 7)) / 6
# Beside the share of an army's points that falls, a mob put to flight counts for half of its own, and
# taking the lead on score for a tenth of an army.
_FLIGHT, _LEAD = 0.5, 0.1
# A goal that scores counts for a quarter of an army, and one that wins for all of it.
_GOAL = 0.25
# A unit that began as this share of its army is a main one. Its end counts for all that it once was.
_MAIN_UNIT = 0.2
# One face of the leader's die loses a squad its turn.
_FUMBLE = 1 / 6


class Standing(NamedTuple):
    """How things stood as a round closed, after so many `orders`. Round 0 is the start; the last may be unfinished."""

    round: int
    orders: int
    strength: dict[Side, float]
    score: dict[Side, int]


@dataclass
class Luck:
    """All of a side's dice that count Icons (attack, guard, damage, Discipline and Resolve), and its lost turns."""

    dice: int = 0
    icons: int = 0
    # Its squads' rolls for initiative, and how many of them lost the turn.
    turns_risked: int = 0
    turns_lost: int = 0

    @property
    def expected(self) -> float:
        return self.dice * ICONS_PER_DIE

    @property
    def expected_turns_lost(self) -> float:
        return self.turns_risked * _FUMBLE

    @property
    def percentile(self) -> float:
        """The share, from 0 to 1, of battles in which so many dice would do worse (by the normal curve)."""
        ahead = self.icons - self.expected - TURN_IN_ICONS * (self.turns_lost - self.expected_turns_lost)
        variance = self.dice * _VARIANCE_PER_DIE + self.turns_risked * _FUMBLE * (1 - _FUMBLE) * TURN_IN_ICONS**2
        return NormalDist(0, math.sqrt(variance)).cdf(ahead) if variance else 0.5


@dataclass
class Deeds:
    """One unit's battle. `dealt` and `lost` are in points. Parts split from a mob count with that mob."""

    id: str
    name: str
    side: Side
    dealt: float = 0.0
    # Its share, by points, of all that was dealt by whatever units its models were in at the time.
    credit: float = 0.0
    models_slain: int = 0
    resolve_broken: int = 0
    lost: float = 0.0
    models_lost: int = 0
    resolve_lost: int = 0
    # The round in which the last of it left the table, unless it did so by joining another mob.
    fell_in_round: int | None = None
    # The round in which it left by an edge, and so was not lost.
    left_in_round: int | None = None
    withdrew_in_round: int | None = None


class TurningPoint(NamedTuple):
    """`record.after(orders)` is the battle just after it. `weight` is about the share of an army that it was worth."""

    round: int
    orders: int
    favours: Side
    weight: float
    text: str


@dataclass
class Story:
    """`moments` has every loss, rout, goal and change of lead, and `turning_points` the greatest; in order of time."""

    standings: list[Standing] = field(default_factory=list)
    luck: dict[Side, Luck] = field(default_factory=lambda: {side: Luck() for side in SIDES})
    deeds: list[Deeds] = field(default_factory=list)
    moments: list[TurningPoint] = field(default_factory=list)
    turning_points: list[TurningPoint] = field(default_factory=list)


class _Loss(NamedTuple):
    unit: str
    by: str | None
    points: float
    models: int = 0
    resolve: int = 0


def story_of(record: Record) -> Story:
    story = Story([_standing(record.start, 0, 0)])
    deeds = {id: Deeds(id, listing.name, listing.side) for id, listing in record.start.roster.items()}
    story.deeds = list(deeds.values())
    armies = {side: float(points_at_start(record.start, side)) or 1.0 for side in SIDES}
    for count, entry in enumerate(record.entries, 1):
        before = record.after(count - 1)
        for side, faces in _rolls(before, entry):
            story.luck[side].dice += len(faces)
            story.luck[side].icons += icons(faces)
        for event in entry.events:
            if isinstance(event, events.InitiativeRolled) and before.units[event.unit].kind == "squad":
                luck = story.luck[before.units[event.unit].side]
                luck.turns_risked += 1
                luck.turns_lost += event.score is None
        losses = list(_losses(before, entry))
        _credit(deeds, before, entry, losses)
        story.moments += _moments(before, entry, count, losses, armies)
        if entry.after.round != before.round or count == len(record.entries):
            story.standings.append(_standing(entry.after, before.round, count))
    greatest = sorted(story.moments, key=lambda moment: -moment.weight)[:MOST_TURNING_POINTS]
    story.turning_points = sorted(greatest, key=lambda moment: moment.orders)
    return story


def _standing(battle: Battle, round: int, orders: int) -> Standing:
    return Standing(round, orders, {side: float(points_left(battle, side)) for side in SIDES}, battle.score)


def _rolls(before: Battle, entry: Entry) -> Iterator[tuple[Side, Faces]]:
    for event in entry.events:
        match event:
            case events.Attacked():
                side = before.units[event.attack.unit].side
                yield from ((side, event.dice), (opponent(side), event.guard))
            case events.DamageRolled():
                yield opponent(before.units[event.unit].side), event.dice
            case events.Tested() | events.Battered():
                yield before.units[event.unit].side, event.dice


def _losses(before: Battle, entry: Entry) -> Iterator[_Loss]:
    fallen = set()
    # A watching unit strikes in its enemy's turn.
    attackers = {each.attack.target: each.attack.unit for each in entry.events if isinstance(each, events.Attacked)}
    for event in entry.events:
        if not isinstance(event, events.Slain | events.ResolveLost | events.UnitLost | events.HeroFell):
            continue
        unit = _unit(before, event.unit)
        by = before.active.id if before.active and before.active.side != unit.side else attackers.get(unit.id)
        if isinstance(event, events.HeroFell) and unit.hero:
            yield _Loss(event.hero, by, before.profile(unit.hero.model).points, 1)
        elif isinstance(unit, Block):
            never_came = unit.resolve * (event.rule == Rule.TABLE_DEPLOY)
            if lost := event.lost if isinstance(event, events.ResolveLost) else never_came:
                yield _Loss(unit.id, by, float(worth(before, replace(unit, hero=None))) * lost / unit.resolve, 0, lost)
        else:
            gone = [unit.model(event.model)] if isinstance(event, events.Slain) else unit.models
            for model in gone:
                if model.id not in fallen:
                    fallen.add(model.id)
                    yield _Loss(unit.id, by, before.profile(model).points, 1)


def _credit(deeds: dict[str, Deeds], before: Battle, entry: Entry, losses: list[_Loss]) -> None:
    for id in entry.after.roster.keys() - deeds.keys() if entry.after.roster is not before.roster else ():
        listing = entry.after.roster[id]
        deeds[id] = deeds[before.active.id] if before.active else Deeds(id, listing.name, listing.side)
    for loss in losses:
        victim = deeds[loss.unit]
        victim.lost += loss.points
        victim.models_lost += loss.models
        victim.resolve_lost += loss.resolve
        if loss.by:
            for id, share in _members(before, before.units[loss.by]):
                deeds[id].credit += share * loss.points
            deeds[loss.by].dealt += loss.points
            deeds[loss.by].models_slain += loss.models
            deeds[loss.by].resolve_broken += loss.resolve
    for event in entry.events:
        if isinstance(event, events.HeroFell):
            deeds[event.hero].fell_in_round = before.round
        elif isinstance(event, events.Departed):
            deeds[event.unit].left_in_round = before.round
            if hero := before.units[event.unit].hero:
                deeds[hero.id].left_in_round = before.round
        elif isinstance(event, events.Withdrew):
            for id, _ in _members(before, before.units[event.unit]):
                deeds[id].withdrew_in_round = before.round
        elif isinstance(event, events.UnitLost) and all(
            deeds[unit.id] is not deeds[event.unit] for unit in not_lost(entry.after)
        ):
            deeds[event.unit].fell_in_round = before.round


def _members(battle: Battle, unit: Unit) -> list[tuple[str, float]]:
    """For a block and for each model, the id of the unit in which it began, and its share of this one's points."""
    points = [(model.id.rpartition(".")[0], float(battle.profile(model).points)) for model in models_in(unit)]
    if isinstance(unit, Block):
        points.append((unit.id, float(worth(battle, replace(unit, hero=None)))))
    whole = sum(each for _, each in points) or 1.0
    return [(id, each / whole) for id, each in points]


def _moments(
    before: Battle, entry: Entry, count: int, losses: list[_Loss], armies: dict[Side, float]
) -> Iterator[TurningPoint]:
    for id in dict.fromkeys(loss.unit for loss in losses):
        side, own = before.roster[id].side, [loss for loss in losses if loss.unit == id]
        weight = sum(loss.points for loss in own) / armies[side]
        if (began := before.scenario.fielded.get(id)) and id not in entry.after.units:
            share = float(worth(before, began)) / armies[side]
            weight = max(weight, share) if share >= _MAIN_UNIT else weight
        yield TurningPoint(before.round, count, opponent(side), weight, _blow(before, entry, own))
    for event in entry.events:
        if isinstance(event, events.Withdrew):
            unit = before.units[event.unit]
            weight = float(worth(before, unit)) / armies[unit.side]
            yield TurningPoint(before.round, count, opponent(unit.side), weight, f"{unit.name} withdrew.")
        if isinstance(event, events.GoalAchieved):
            title = next(report.title for report in briefing.reports(entry.after) if report.goal == event.goal)
            text = f"{event.side.title()} achieved a goal: {title[0].lower()}{title[1:]}."
            yield TurningPoint(before.round, count, event.side, _GOAL if event.worth else 1.0, text)
        if isinstance(event, events.Tested) and (mob := entry.after.units.get(event.unit)):
            weight = _FLIGHT * float(worth(entry.after, mob)) / armies[mob.side]
            if event.rule == Rule.MOB_RESOLVE and not event.passed:
                yield TurningPoint(before.round, count, opponent(mob.side), weight, f"{mob.name} broke and fled.")
            elif event.rule == Rule.MOB_FLEE and event.passed:
                yield TurningPoint(before.round, count, mob.side, weight, f"{mob.name} rallied.")
    for side in SIDES:
        mine, theirs = entry.after.score[side], entry.after.score[opponent(side)]
        if mine > theirs and before.score[side] <= before.score[opponent(side)]:
            text = f"{side.title()} took the lead on score, {mine} to {theirs}."
            yield TurningPoint(before.round, count, side, _LEAD, text)


def _blow(before: Battle, entry: Entry, losses: list[_Loss]) -> str:
    """One unit's losses to one order, in a sentence."""
    for event in entry.events:
        if isinstance(event, events.HeroFell) and event.hero == losses[0].unit:
            return f"{before.roster[event.hero].name} fell with {before.units[event.unit].name}."
    victim = _unit(before, losses[0].unit)
    destroyed = victim.id not in entry.after.units
    toll = counted(len(losses), "model") if losses[0].models else f"{sum(loss.resolve for loss in losses)} Resolve"
    rules = [event.rule for event in entry.events if _harms(event, victim.id)]
    if rules[0] == Rule.BLOCK_WAVER:
        return f"{victim.name} {'scattered' if destroyed else f'lost {toll}'} on seeing friends scatter."
    if losses[0].by is None:
        rule = rules[-1]
        if rule == Rule.TABLE_DEPLOY:
            return f"{victim.name} never took the field."
        if rule in (Rule.MOB_FLEE, Rule.MOB_STRAGGLERS):
            return f"{victim.name} {'fled' if rule == Rule.MOB_FLEE else 'slunk'} off the table."
        return f"{victim.name} lost {toll} {'in the panic' if losses[0].models else 'in passing through friends'}."
    attacks = [event.attack for event in entry.events if isinstance(event, events.Attacked)]
    attacks += [before.pending.attack] if before.pending else []
    how = next((attack.how for attack in attacks if attack.target == victim.id), None)
    deed = {"shoot": "shot at", "fight": "fought", "charge": "charged", None: "overran"}[how]
    outcome = "which was destroyed" if destroyed else f"which lost {toll}"
    if victim.kind == "lone":
        outcome = "who fell"
    return f"{before.units[losses[0].by].name} {deed} {victim.name}, {outcome}."


def _unit(battle: Battle, id: str) -> Unit:
    return battle.units.get(id) or next(unit for unit in not_lost(battle) if unit.id == id)


def _harms(event: events.Event, unit: str) -> bool:
    return isinstance(event, events.Slain | events.ResolveLost | events.UnitLost) and event.unit == unit
