"""Gathers what the report's page shows. The template escapes every name."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise
from string import ascii_uppercase
from typing import NamedTuple

import jinja2

from game.ai.judgement import fortunes
from game.content.battle_stats import Deeds, Standing, Story, story_of
from game.content.factions import profile_name
from game.folders import ASSETS
from game.geometry.shapes import Point
from game.rules import events, losses
from game.rules.battle import Battle
from game.rules.missions import briefing
from game.rules.record import Record
from game.rules.rule_ids import Rule
from game.rules.table import Side
from game.rules.units import Band, Unit, models_in
from game.rules.wording import counted, listed
from game.ui import event_text
from game.ui.report.annotations import Blow, Marks, labels_of, marks_of, pen_size
from game.ui.report.pictures import Pictures, data_url
from game.ui.rule_choice import rules_in_words
from game.ui.table.mission_marks import MissionMarks, mission_marks

SIDES: tuple[Side, Side] = ("blue", "red")
_NOTABLE = (
    events.ObjectiveScored,
    events.GoalAchieved,
    events.Carried,
    events.Battered,
    events.Arriving,
    events.Departed,
    events.Withdrew,
    events.UnitLost,
    events.Trampled,
    events.MobFormed,
    events.MobSplit,
    events.HeroJoined,
    events.HeroLeft,
    events.HeroFell,
)


class Muster(NamedTuple):
    """A unit as it took the field, and what became of it."""

    unit: Unit
    portrait: str
    make_up: str
    points: float
    deeds: Deeds


class Chapter(NamedTuple):
    """A round, or the deployment as round 0. `battle` is how it ended."""

    standing: Standing
    battle: Battle
    armies: str
    marks: Marks
    mission: MissionMarks
    labels: list[tuple[str, Side, Point]]
    results: dict[int, str]
    happenings: list[event_text.Line]
    log: list[event_text.Line]


def page_of(record: Record, painted: bool = True) -> str:
    """Unless `painted`, the maps have flat stand-ins, and are made at once."""
    story, scenario = story_of(record), record.start.scenario
    pictures = Pictures(scenario, painted)
    deployed = next((count for count, entry in enumerate(record.entries, 1) if entry.after.phase != "deploy"), None)
    deployed = (deployed or len(record.entries)) if record.start.phase == "deploy" else 0
    standings = [
        story.standings[0]._replace(orders=deployed),
        *(each for each in story.standings if each.orders > deployed),
    ]
    chapters = [
        _chapter(record, pictures, earlier.orders, standing)
        for earlier, standing in pairwise([standings[0], *standings])
    ]
    return template("page.html").render(
        record=record,
        scenario=scenario,
        story=story,
        turning_points=fortunes.turning_points(story, dict(fortunes.reds_chances(record, story))),
        standings=standings,
        sides=SIDES,
        headline=headline(record),
        musters=_musters(record, story, pictures),
        chapters=chapters,
        pen_size=pen_size(record.start),
        ground=pictures.ground(),
        objectives={
            letter: event_text.objective_name(scenario, number)
            for number, letter in enumerate(ascii_uppercase[: len(scenario.objectives)])
        },
        how_to_win={
            side: briefing.how_to_win(record.start, side) + briefing.reinforcements(record.start, side)
            for side in SIDES
        },
        rules=rules_in_words(scenario.options),
        font=title_font(),
    )


def headline(record: Record) -> tuple[str, str]:
    """The result, and the reason for it."""
    battle = record.battle
    last = record.entries[-1].events if record.entries else ()
    if ended := next((event for event in last if isinstance(event, events.BattleEnded)), None):
        result = "A draw" if ended.winner == "draw" else f"{ended.winner.title()} wins"
        return f"{result} in round {battle.round}", event_text.verdict(battle, ended)
    return "Still undecided", f"Play stands in round {battle.round} of {battle.scenario.rounds}."


def _musters(record: Record, story: Story, pictures: Pictures) -> list[Muster]:
    start, deeds = record.start, {each.id: each for each in story.deeds}
    musters = []
    for unit in start.scenario.fielded.values():
        make_up = f"{event_text.describe(unit)}: {profile_name(unit.profile, start.profile(unit))}"
        if isinstance(unit, Band) and unit.head.profile != unit.profile:
            make_up += f", led by {profile_name(unit.head.profile, start.profile(unit.head))}"
        if specialists := [model for model in models_in(unit) if model.specialist]:
            make_up += f", with {listed([profile_name(model.profile, start.profile(model)) for model in specialists])}"
        musters.append(Muster(unit, pictures.portrait(unit), make_up, float(losses.worth(start, unit)), deeds[unit.id]))
    return musters


def _chapter(record: Record, pictures: Pictures, first: int, standing: Standing) -> Chapter:
    battle, marks = record.after(standing.orders), marks_of(record, first, standing.orders)
    entries = record.entries[first : standing.orders]
    happenings = [line for entry in entries for line in event_text.lines(entry.after, _notable(entry.events))]
    log = [line for entry in entries for line in event_text.lines(entry.after, entry.events)]
    results = {blow.number: _result(record, blow) for blow in marks.blows}
    return Chapter(
        standing,
        battle,
        pictures.armies(battle),
        marks,
        mission_marks(battle),
        labels_of(battle, marks.blows),
        results,
        happenings,
        log,
    )


def _notable(happened: Sequence[events.Event]) -> list[events.Event]:
    """The events listed beside the attacks. Stragglers who fail their test are listed once, and not again as lost."""
    failed = [event for event in happened if isinstance(event, events.Tested) and not event.passed]
    slunk = {event.unit for event in failed if event.rule == Rule.MOB_STRAGGLERS}
    told_twice = [event for event in happened if isinstance(event, events.UnitLost) and event.unit in slunk]
    return [event for event in happened if event in failed or (isinstance(event, _NOTABLE) and event not in told_twice)]


def _result(record: Record, blow: Blow) -> str:
    """What the attack did, which for a squad is told by the next order: its owner's allocation."""
    entry = record.entries[blow.orders - 1]
    if not blow.attacked.hits:
        return "a miss"
    later = list(entry.events[entry.events.index(blow.attacked) :])
    if entry.after.pending and blow.orders < len(record.entries):
        later += record.entries[blow.orders].events
    harm = [
        event for event in later if isinstance(event, event_text.Harm) and event.unit == blow.attacked.attack.target
    ]
    hits = counted(blow.attacked.hits, "hit")
    return f"{hits}; the target {event_text.harm_done(harm).deed}" if harm else hits


@cache
def template(name: str) -> jinja2.Template:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(ASSETS / "report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"points": _svg_points, "counted": counted}
    return templates.get_template(name)


def _svg_points(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.2f},{y:.2f}" for x, y in points)


@cache
def title_font() -> str:
    (font,) = (file for file in files("fontpkg_cinzel").joinpath("files").iterdir() if file.name.endswith(".ttf"))
    return data_url(font.read_bytes(), "font/ttf")
