"""Skirmishes to train and to measure on, each drawn from its number."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from game.content.drafts import Draft, review
from game.content.factions import bundled_factions
from game.content.scenarios import bundled_scenarios, load_scenario
from game.content.skirmish import missions
from game.content.skirmish.armies import new_army
from game.content.skirmish.landscapes import generate_table, table_size_for
from game.content.skirmish.skirmishes import Battlefield
from game.rules.missions.goals import Hold, Mission
from game.rules.options import RULE_SETS, RuleSet
from game.rules.scenario import Scenario
from game.rules.table import SIDES

# Training draws numbers from 0 up, tuning from here, and published figures from `UNSEEN`.
TUNING, UNSEEN = 100_000, 500_000


def is_bundled(number: int) -> bool:
    """One in five is: those have reinforcements, doors and lopsided missions, which skirmishes lack."""
    return number % 5 == 0


def is_odd(number: int) -> bool:
    """One in five is, as users' battles may be: small or lopsided, longer or shorter, and with other stakes."""
    return number % 5 == 1


def training_scenario(number: int) -> Scenario:
    if is_odd(number):
        return _odd_scenario(number)
    if not is_bundled(number):
        return drawn_scenario(number, uneven=0.15)
    ids = list(bundled_scenarios())
    return load_scenario(ids[number // 5 % len(ids)])


def drawn_scenario(
    number: int, rules: RuleSet | None = None, mission: str | None = None, uneven: float = 0.0
) -> Scenario:
    """Unless they are given, a third have the classic rules and only objectives, and the rest any mission.

    Each army is off by up to the share `uneven`, from which the network and the prices learn what a point is worth.
    """
    return review(_draft(number, (400, 500, 500, 600), rules, mission, uneven), most=0).scenario


def _draft(number: int, sizes: Sequence[int], rules: RuleSet | None, mission: str | None, uneven: float) -> Draft:
    luck = Random(number)
    points = luck.choice(sizes)
    field = Battlefield(Draft(generate_table(number, table_size_for(points))))
    factions = {side: luck.choice(list(bundled_factions())) for side in SIDES}
    limits = {side: round(points * (luck.uniform(1 - uneven, 1 + uneven) if uneven else 1)) for side in SIDES}
    armies = {side: field.muster(side, new_army(factions[side]), limits[side], luck.randrange(10**6)) for side in SIDES}
    rules = rules or ("standard" if number % 3 else "classic")
    draft = field.with_armies(armies, RULE_SETS[rules], 6)
    mission = mission or (missions.drawn_kind(draft.file, number) if rules == "standard" else "hold")
    return replace(draft, file=missions.with_mission(draft.file, mission, number))


def _odd_scenario(number: int) -> Scenario:
    scenario, luck = review(_draft(number, (200, 250, 350), "standard", None, 0.35), most=0).scenario, Random(-number)
    goals = list(scenario.mission.goals)
    if scenario.mission.kind == "hold":
        owners = (None, None, None, *SIDES)
        numbers = range(1, len(scenario.objectives) + 1)
        goals = [Hold(objective=each, worth=luck.randint(1, 3), side=luck.choice(owners)) for each in numbers]
    elif scenario.mission.kind != "hold_out":
        # Tasks that win outright or score, for one side or both, with or without objectives.
        *tasks, holding = goals
        worth, one_sided = luck.choice((None, None, 3, 8)), luck.random() < 0.5
        goals = [replace(task, worth=worth) for task in (luck.sample(tasks, 1) if one_sided else tasks)]
        goals += [holding] * (luck.random() < 0.6)
    rounds = scenario.rounds if scenario.mission.kind == "hold_out" else luck.randint(5, 8)
    return replace(scenario, mission=Mission(tuple(goals), luck.choice((50, 50, 75, 90))), rounds=rounds)
