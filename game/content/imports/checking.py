"""Says what is wrong with any file that a player brings, and what looks like a slip though it can be played."""

from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import shapely

from game.content.campaigns.checking import check_campaign
from game.content.drafts import open_draft, review
from game.content.factions import bundled_factions, gather_profiles, read_faction
from game.content.file_types import kind_of
from game.content.files import BadFile, suggestion
from game.content.imports.battlemaps import import_battlemap, import_picture
from game.content.imports.sheet_to_faction import SheetChoices, settle
from game.content.pictures import table_ready
from game.content.pricing import price_warnings
from game.content.scale import scale_warnings
from game.content.scenario_builder import why_not_playable
from game.content.sharing.opening import check_shared, is_shared
from game.content.skirmish.armies import read_army
from game.content.skirmish.zones import open_ground
from game.content.tokens import names_a_picture
from game.rules.missions.objectives import first_scoring_round, reach_of
from game.rules.profiles import Profile
from game.rules.scenario import Scenario
from game.rules.table import SIDES
from game.rules.wording import counted

MOST_FAULTS = 20


class Verdict(NamedTuple):
    """`summary` says in a line what the file is. Only `faults` keep it from being used."""

    summary: str
    faults: list[BadFile]
    warnings: list[str]


def check_file(path: Path) -> Verdict:
    """Raises `BadFile` if it cannot even be read."""
    if is_shared(path):
        checked = check_shared(path)
        return Verdict(checked.about, [BadFile(path, "", checked.fault)] if checked.fault else [], [])
    match kind_of(path):
        case "scenario":
            return _check_scenario(path)
        case "campaign":
            return Verdict(*check_campaign(path))
        case "army":
            army = read_army(path)
            summary = f"an army of {counted(len(army.units), 'unit')}, worth {army.points} points"
            return Verdict(summary, [], profile_warnings(army.profiles))
        case "faction":
            profiles = read_faction(path).profiles
            return Verdict(
                f"a faction of {counted(len(profiles), 'profile')}", [], profile_warnings(profiles) + offers(profiles)
            )
        case "sheet":
            _, reading, faults, _ = settle(path, SheetChoices())
            summary = f"a stat sheet of {counted(len(reading.ids), 'profile')}"
            warnings = reading.warnings + profile_warnings(reading.profiles) + offers(reading.profiles)
            return Verdict(summary, faults, reading.notes + warnings)
        case "battlemap":
            draft, _, warnings, _ = import_battlemap(path)
            return Verdict("a battlemap of {:g} x {:g} cells".format(*draft.file.size), [], warnings)
        case "picture":
            import_picture(path, 24)
            return Verdict("a picture that can be imported", [], [])


def profile_warnings(profiles: Mapping[str, Profile]) -> list[str]:
    return scale_warnings(profiles) + price_warnings(profiles) + unknown_figures(profiles)


def offers(profiles: Mapping[str, Profile]) -> list[str]:
    """What can be done about the warnings of scale and price."""
    flags = ["--rescale", "--reprice"] if scale_warnings(profiles) else ["--reprice"] * bool(price_warnings(profiles))
    return [f"To mend that, import it with {' '.join(flags)}, or open Your factions in a skirmish."] * bool(flags)


def unknown_figures(profiles: Mapping[str, Profile]) -> list[str]:
    figures = list(gather_profiles(bundled_factions(), {}, Path()))
    unknown = [(id, each.figure) for id, each in profiles.items() if each.figure and each.figure not in figures]
    return [
        f"{id} gets a miniature, since {figure!r} is no readable picture in the file's folder"
        if names_a_picture(figure)
        else f"{id} gets a figure that suits it, since there is none called {figure!r}; "
        + suggestion(figure, figures, "figures")
        for id, figure in unknown[:MOST_FAULTS]
    ]


def _check_scenario(path: Path) -> Verdict:
    draft = open_draft(path)
    if draft.picture:
        table_ready(draft.picture, path, "picture")
    scenario, faults = review(draft, most=MOST_FAULTS)
    errors = [BadFile(path, fault.place, fault.cause) for fault in faults]
    warnings = [] if errors else [*islice(_slips(scenario), MOST_FAULTS), *unknown_figures(scenario.profiles)]
    size = '{:g}" x {:g}"'.format(*scenario.table.size)
    if not draft.file.units:
        pieces = counted(len(draft.file.terrain), "piece")
        return Verdict(f"a table of {size}, with {pieces} of terrain", errors, warnings)
    if not errors and (cause := why_not_playable(scenario)):
        errors.append(BadFile(path, "units", cause))
    red, blue = (sum(unit.side == side for unit in draft.file.units) for side in SIDES)
    return Verdict(f"a scenario on {size}, with {counted(red, 'red unit')} and {blue} blue", errors, warnings)


def _slips(scenario: Scenario) -> Iterator[str]:
    table, objectives = scenario.table, scenario.objectives
    if (first := first_scoring_round(scenario)) and scenario.rounds < first:
        yield f"The objectives never score, since scoring begins in round {first}."
    ground = open_ground(table) if objectives else None
    for index, objective in enumerate(objectives):
        if objective in objectives[:index]:
            yield f"objectives[{index + 1}] is in the same place as an earlier one."
        elif not scenario.goals_at[index]:
            yield f"objectives[{index + 1}] counts for nothing, since no goal uses it."
        elif not shapely.dwithin(ground, shapely.Point(objective), reach_of(scenario, index)):
            yield f"objectives[{index + 1}] lies too deep in impassable terrain for anyone to hold."
    whole = shapely.box(0, 0, *table.size)
    for number, piece in enumerate(table.terrain, 1):
        if not whole.intersects(shapely.Polygon(piece.polygon)):
            yield f"terrain[{number}] is wholly off the table."
