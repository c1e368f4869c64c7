"""Makes the battles on offer, from the seed and the army as it stands."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from random import Random

from msgspec.structs import replace

from game.content.campaigns.army import Profiles, Veteran
from game.content.campaigns.progress import Progress
from game.content.campaigns.schema import BattleEntry
from game.content.campaigns.wording import CARRIED_OVER, reward_text
from game.content.drafts import Draft, review
from game.content.factions import profile_name
from game.content.files import BadFile
from game.content.schema import ArmyUnit, UnitEntry
from game.content.skirmish.armies import Army, points_of
from game.content.skirmish.landscapes import generate_table, table_size_for
from game.content.skirmish.missions import with_mission
from game.content.skirmish.mustering import muster
from game.content.skirmish.skirmishes import Battlefield
from game.content.units import LONGEST_NAME
from game.geometry.shapes import Point
from game.rules.options import RULE_SETS
from game.rules.profiles import Profile
from game.rules.scenario import Ground, Scenario
from game.rules.table import SIDES, Side
from game.rules.units import Band

ROUNDS = 6
# No table is for fewer points: on the smallest, the armies would meet in the first round.
_LEAST_TABLE = 500
# An army that has outgrown the table for its battle gets one for so many times the points.
_LARGER_TABLES = (1, 2, 4, 100)


def unit_id(side: Side, veteran: Veteran) -> str:
    return f"{side}_{veteran.number}"


def enemy_points(progress: Progress, battle: BattleEntry) -> int:
    """The most that the computer's army may cost."""
    return max(1, round(battle.points * progress.campaign.file.difficulty * progress.enemy_share))


def why_not_fight(progress: Progress) -> str | None:
    empty = (progress.commander(side) for side, army in progress.armies.items() if not army.units)
    return next((f"{name} has no units left. Recruit one first." for name in empty), None)


def scenario_for(progress: Progress, choice: int) -> Scenario:
    """One of the next chapter's battles, ready to deploy. Spending coin never changes its enemy. Raises `BadFile`."""
    file, battle = progress.campaign.file, progress.chapter.battles[choice]
    seed = Random(f"battle {progress.seed} {len(progress.fought)} {choice}").getrandbits(30)
    armies = {side: _fielded(progress, side) for side in progress.armies}
    points = enemy_points(progress, battle)
    sizes = (table_size_for(max(points, _LEAST_TABLE) * times) for times in _LARGER_TABLES)
    fields = (_field(seed, size, battle.ground or file.ground) for size in sizes)
    field = next(fields)
    if "red" not in armies:
        profiles = progress.campaign.factions[progress.campaign.enemy_in(battle)].profiles
        armies["red"] = _mustered(field, Army("", (), profiles), points, seed)
    while cause := next(filter(None, (field.why_not(side, army, army.points) for side, army in armies.items())), None):
        if not (larger := next(fields, None)):
            raise BadFile(battle.name, "", cause)
        field = larger
    options = replace(RULE_SETS[file.rules], withdrawal="both" if progress.is_hotseat else "blue")
    table = field.with_armies(armies, options, ROUNDS).file
    entries = [entry for side in SIDES for entry in _entries(progress, side, table.units)]
    table = replace(
        table, name=battle.name, description=stakes(progress, battle), story=battle.story, units=tuple(entries)
    )
    table = with_mission(table, battle.mission, seed, defender="blue" if battle.defending else "red")
    scenario, faults = review(Draft(replace(table, breaking_point=file.breaking_point)), most=1)
    if faults:
        raise BadFile(battle.name, faults[0].place, faults[0].cause)
    return replace(scenario, decor=replace(scenario.decor, people=tuple(_leaders(progress, scenario))))


def stakes(progress: Progress, battle: BattleEntry) -> str:
    """What the battle's briefing says of the campaign."""
    if progress.battles_left == 1:
        return "This is the campaign's last battle."
    reward = reward_text(battle, progress.profiles("blue"))
    pay = f"Won or lost, this battle pays {progress.campaign.file.pay} coin."
    return " ".join([pay, *[f"The winner also gets {reward}."] * bool(reward), CARRIED_OVER])


def _leaders(progress: Progress, scenario: Scenario) -> Iterator[tuple[str, str]]:
    for side, army in progress.armies.items():
        for veteran in army.units:
            if veteran.unit.leader_name and isinstance(band := scenario.fielded[unit_id(side, veteran)], Band):
                yield band.head.id, veteran.unit.leader_name


@lru_cache(maxsize=8)
def _field(seed: int, size: Point, ground: Ground) -> Battlefield:
    return Battlefield(Draft(generate_table(seed, size, ground)))


def _mustered(field: Battlefield, army: Army, points: int, seed: int) -> Army:
    """If the points buy nothing, the enemy sends what they would if they bought its cheapest model."""
    if (mustered := field.muster("red", army, points, seed)).units:
        return mustered
    return muster(army, min(profile.points for profile in army.profiles.values()), seed)


def _fielded(progress: Progress, side: Side) -> Army:
    profiles = dict(progress.profiles(side))
    units = tuple(_taught(as_it_stands(each, profiles), each, profiles) for each in progress.armies[side].units)
    return Army("", (), profiles, units)


def as_it_stands(veteran: Veteran, profiles: Profiles) -> ArmyUnit:
    """A band without its missing models. A block keeps its companies, and begins short of Resolve."""
    unit, count = veteran.unit, veteran.strength(profiles)
    if unit.companies or unit.kind == "lone":
        return unit
    if count == 1:
        return ArmyUnit(name=unit.name, kind="lone", profile=unit.leader or unit.profile)
    return replace(unit, count=count)


def _taught(unit: ArmyUnit, veteran: Veteran, profiles: dict[str, Profile]) -> ArmyUnit:
    """With profiles that have its abilities, which are added to `profiles`. Units that have learnt alike share them."""

    def taught(id: str) -> str:
        marks = "".join(f" + {name}" for name in sorted(ability.name for ability in veteran.abilities))
        plain, new_id = profiles[id], f"{id[: max(1, LONGEST_NAME - len(marks))]}{marks}".replace(" + ", "+")
        profiles[new_id] = replace(
            plain,
            name=profile_name(id, plain),
            figure=plain.figure or id,
            abilities=(*plain.abilities, *veteran.abilities),
        )
        return new_id

    return replace(unit, profile=taught(unit.profile)) if veteran.abilities else unit


def _entries(progress: Progress, side: Side, everyone: tuple[UnitEntry, ...]) -> list[UnitEntry]:
    """A campaign's units get ids by which they are known again when the battle is over."""
    entries = [entry for entry in everyone if entry.side == side]
    if side not in progress.armies:
        return entries
    profiles = progress.profiles(side)
    return [
        replace(entry, id=unit_id(side, each), resolve=each.strength(profiles) if each.unit.companies else None)
        for entry, each in zip(entries, progress.armies[side].units, strict=True)
    ]


def reward_points(battle: BattleEntry, profiles: Mapping[str, Profile]) -> int:
    return battle.coin + (points_of(battle.joins, profiles) if battle.joins else 0)
