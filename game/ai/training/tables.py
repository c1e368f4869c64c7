"""Skirmishes to train and to measure on, each drawn from its number."""

from random import Random

from msgspec.structs import replace

from game.content.drafts import Draft, review
from game.content.factions import bundled_factions
from game.content.scenarios import bundled_scenarios, load_scenario
from game.content.skirmish import missions
from game.content.skirmish.armies import new_army
from game.content.skirmish.landscapes import generate_table, table_size_for
from game.content.skirmish.skirmishes import Battlefield
from game.rules.options import RULE_SETS, RuleSet
from game.rules.scenario import Scenario
from game.rules.table import SIDES

# Training draws numbers from 0 up, tuning from here, and published figures from `UNSEEN`.
TUNING, UNSEEN = 100_000, 500_000


def is_bundled(number: int) -> bool:
    """One in five is: those have reinforcements, doors and lopsided missions, which skirmishes lack."""
    return number % 5 == 0


def training_scenario(number: int) -> Scenario:
    if not is_bundled(number):
        return drawn_scenario(number, uneven=True)
    ids = list(bundled_scenarios())
    return load_scenario(ids[number // 5 % len(ids)])


def drawn_scenario(
    number: int, rules: RuleSet | None = None, mission: str | None = None, uneven: bool = False
) -> Scenario:
    """Unless they are given, a third have the classic rules and only objectives, and the rest any mission.

    `uneven` armies differ in points, from which the network and the prices learn what a point is worth.
    """
    luck = Random(number)
    points = luck.choice((400, 500, 500, 600))
    field = Battlefield(Draft(generate_table(number, table_size_for(points))))
    factions = {side: luck.choice(list(bundled_factions())) for side in SIDES}
    limits = {side: round(points * (luck.uniform(0.85, 1.15) if uneven else 1)) for side in SIDES}
    armies = {side: field.muster(side, new_army(factions[side]), limits[side], luck.randrange(10**6)) for side in SIDES}
    rules = rules or ("standard" if number % 3 else "classic")
    draft = field.with_armies(armies, RULE_SETS[rules], 6)
    mission = mission or (missions.drawn_kind(draft.file, number) if rules == "standard" else "hold")
    return review(replace(draft, file=missions.with_mission(draft.file, mission, number)), most=0).scenario
