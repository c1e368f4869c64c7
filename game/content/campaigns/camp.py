"""The choices between battles: refill, recruit, and teach a veteran an ability. A point costs a coin."""

from random import Random

from msgspec.structs import asdict, replace

from game.content.campaigns.army import Profiles, Veteran, enlist
from game.content.campaigns.progress import Progress
from game.content.campaigns.schema import MOST_UNITS, NamedUnit
from game.content.schema import ArmyUnit
from game.content.skirmish import mustering
from game.content.skirmish.armies import points_of
from game.rules.profiles import MAX_ABILITIES, Ability
from game.rules.table import Side

# The experience at which a unit may learn each of its abilities.
EXPERIENCE_NEEDED = (2, 5, 8)
RANKS = ("Green", "Seasoned", "Veteran", "Famous")
_RECRUITS_OFFERED = 3
_FOR_ANYONE = (
    Ability(name="Old hands", nerve=2),
    Ability(name="Hard marching", move=1),
    Ability(name="Heads down", defence=1, when="shot_at"),
    Ability(name="Back to back", defence=1, when="in_melee"),
    Ability(name="Not dead yet", defence=1, melee_dice=2, when="bloodied"),
)
_FOR_FIGHTERS = (
    Ability(name="First in", melee_dice=3, when="charging"),
    Ability(name="Blooded", melee_dice=2),
    Ability(name="Whetstones", damage=1, when="in_melee"),
    Ability(name="One great heave", melee_dice=6, once=True),
)
_FOR_SHOOTERS = (
    Ability(name="Steady hands", shooting_dice=2, when="still"),
    Ability(name="Snap shots", shooting_dice=1),
    Ability(name="Poachers' eyes", ignores_cover=True),
    Ability(name="Everything at once", shooting_dice=5, once=True),
)


def affordable_refill(progress: Progress, side: Side, veteran: Veteran) -> int:
    """As much of what it is missing as the army can pay for."""
    coin, profiles = progress.armies[side].coin, progress.profiles(side)
    return max(count for count in range(veteran.missing + 1) if veteran.price_of(count, profiles) <= coin)


def refill(progress: Progress, side: Side, veteran: Veteran) -> Progress:
    army, count = progress.armies[side], affordable_refill(progress, side, veteran)
    army = replace(army, coin=army.coin - veteran.price_of(count, progress.profiles(side)))
    return progress.with_army(side, army.with_veteran(replace(veteran, missing=veteran.missing - count)))


def recruits(progress: Progress, side: Side) -> list[NamedUnit]:
    """Those to be had before this battle, the cheapest first. The cheapest of all is always among them."""
    profiles = progress.profiles(side)
    listed = progress.campaign.file.recruits if side == "blue" else ()
    cheapest, *others = sorted(listed or usual_units(profiles), key=lambda unit: points_of(unit, profiles))
    random = Random(f"recruits {progress.seed} {len(progress.fought)} {side}")
    drawn = random.sample(others, min(len(others), _RECRUITS_OFFERED - 1))
    return [cheapest, *sorted(drawn, key=others.index)]


def usual_units(profiles: Profiles) -> list[NamedUnit]:
    return [nameless(mustering.recruit(id, mustering.kinds_for(each)[0])) for id, each in profiles.items()]


def nameless(unit: ArmyUnit) -> NamedUnit:
    return NamedUnit(**asdict(unit))


def why_not_recruit(progress: Progress, side: Side, unit: NamedUnit) -> str | None:
    army, price = progress.armies[side], points_of(unit, progress.profiles(side))
    if len(army.units) >= MOST_UNITS:
        return f"An army of {MOST_UNITS} units can take on no more."
    return f"It costs {price} coin, and there is {army.coin}." if price > army.coin else None


def recruit(progress: Progress, side: Side, unit: NamedUnit) -> Progress:
    army, profiles = progress.armies[side], progress.profiles(side)
    army = replace(army, coin=army.coin - points_of(unit, profiles))
    return progress.with_army(side, enlist(army, unit, profiles, progress.seed))


def rank_of(veteran: Veteran) -> int:
    """An index of `RANKS`, and the number of abilities that it has earned."""
    return sum(veteran.experience >= needed for needed in EXPERIENCE_NEEDED)


def abilities_offered(progress: Progress, side: Side, veteran: Veteran) -> list[Ability]:
    """The two of which it may learn one now, or none."""
    return next_abilities(progress, side, veteran) if len(veteran.abilities) < rank_of(veteran) else []


def next_abilities(progress: Progress, side: Side, veteran: Veteran) -> list[Ability]:
    """Its next choice, if it has one still to come: an ability for attack, and one for any unit."""
    profile, learnt = progress.profiles(side)[veteran.unit.profile], len(veteran.abilities)
    if learnt >= len(EXPERIENCE_NEEDED) or learnt + len(profile.abilities) >= MAX_ABILITIES:
        return []
    # Mobs of one profile are offered the same, since only those who have learnt alike can join.
    who = veteran.unit.profile if veteran.unit.kind == "mob" else veteran.number
    random = Random(f"abilities {progress.seed} {side} {who} {learnt}")
    lists = (_FOR_SHOOTERS if profile.shooting else _FOR_FIGHTERS, _FOR_ANYONE)
    return [random.choice([each for each in some if each not in veteran.abilities]) for some in lists]


def teach(progress: Progress, side: Side, veteran: Veteran, ability: Ability) -> Progress:
    taught = replace(veteran, abilities=(*veteran.abilities, ability))
    return progress.with_army(side, progress.armies[side].with_veteran(taught))


def rename(progress: Progress, side: Side, veteran: Veteran, name: str) -> Progress:
    renamed = replace(veteran, unit=replace(veteran.unit, name=name or veteran.name))
    return progress.with_army(side, progress.armies[side].with_veteran(renamed))


def spend_sensibly(progress: Progress, side: Side) -> Progress:
    """Takes each ability for attack, refills the most experienced first, and recruits the dearest that it can."""
    for number in range(len(progress.armies[side].units)):
        while offered := abilities_offered(progress, side, veteran := progress.armies[side].units[number]):
            progress = teach(progress, side, veteran, offered[0])
    for veteran in sorted(progress.armies[side].units, key=lambda each: -each.experience):
        progress = refill(progress, side, veteran)
    while units := [unit for unit in recruits(progress, side) if not why_not_recruit(progress, side, unit)]:
        progress = recruit(progress, side, units[-1])
    return progress
