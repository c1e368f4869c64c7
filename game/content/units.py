"""Makes a unit from its entry in a file, if its kind allows it to be made so."""

from collections.abc import Collection, Mapping
from itertools import count, zip_longest

from msgspec.structs import replace

from game.content.factions import title
from game.content.files import suggestion
from game.content.schema import UnitEntry
from game.rules.kinds import hordes
from game.rules.profiles import LARGE_ROLES, Profile, Role
from game.rules.refusal import Refusal
from game.rules.rule_ids import Rule
from game.rules.units import Band, Block, Kind, Model, Unit

ROLES: dict[Kind, tuple[Role, ...]] = {
    "lone": ("hero", "goon", "troop", *LARGE_ROLES),
    "squad": ("goon",),
    "mob": ("troop",),
    "regiment": ("company",),
    "horde": ("company",),
}
LONGEST_NAME = 80
LEADER_ROLES: tuple[Role, ...] = ("hero", "goon")
_RULE_OF: dict[Kind, Rule] = {"squad": Rule.SQUAD_LEADER, "mob": Rule.MOB_FORM, "horde": Rule.HORDE_FORMATION}


def is_placed(entry: UnitEntry) -> bool:
    return bool(entry.models) or entry.at is not None


def free_id(wanted: str, taken: Collection[str], joint: str = "-") -> str:
    """That id or name, cut to the limit, or else the first numbered one that is not taken."""
    endings = ("" if number == 1 else f"{joint}{number}" for number in count(1))
    ids = (wanted[: LONGEST_NAME - len(ending)].rstrip() + ending for ending in endings)
    return next(id for id in ids if id not in taken)


def make_unit(entry: UnitEntry, profiles: Mapping[str, Profile], models_before: int = 0) -> Unit:
    """Raises `Refusal`. `models_before` counts the models of the units listed before it."""
    rule = _RULE_OF.get(entry.kind, Rule.INPUT)
    if entry.id != entry.id.strip() or not entry.id.isprintable():
        raise Refusal(Rule.INPUT, "An id may not begin or end with a space, or hold a control character.")
    profile = _profile(profiles, entry.profile)
    if profile.role not in ROLES[entry.kind]:
        wanted = " or ".join(ROLES[entry.kind])
        raise Refusal(rule, f"A {entry.kind} unit needs a {wanted} profile; {entry.profile!r} is a {profile.role}.")
    if entry.leader is not None and entry.kind != "squad":
        raise Refusal(Rule.SQUAD_LEADER, "Only a squad has a leader.")
    if entry.specialists and entry.kind != "squad":
        raise Refusal(Rule.SQUAD_SPECIALISTS, "Only a squad has specialists.")
    name = entry.name or title(entry.id)
    if entry.kind == "regiment" or entry.kind == "horde":
        files, ranks = _block_shape(entry, profile)
        resolve = hordes.full_resolve(profile, files * ranks)
        block = Block(entry.id, name, entry.side, entry.kind, entry.profile, (0.0, 0.0), 0.0, files, ranks, resolve)
        return _worn_block(block.posed(entry.at or (0.0, 0.0), entry.facing or 0.0), entry)
    models = _models(entry, profiles, models_before, rule)
    leader = models[0].id if entry.kind == "squad" else None
    return _worn_band(Band(entry.id, name, entry.side, entry.kind, entry.profile, models, leader), entry, profiles)


def _worn_block(block: Block, entry: UnitEntry) -> Block:
    if entry.wounds or entry.shock or entry.losses or entry.pinned or entry.fleeing or entry.broken_chain:
        raise Refusal(Rule.INPUT, "A block has resolve, and no wounds, shock, losses, pinned, fleeing or broken_chain.")
    if (resolve := entry.resolve or block.resolve) > block.resolve:
        raise Refusal(Rule.HORDE_RESOLVE, f"Its companies have {block.resolve} Resolve at most, not {resolve}.")
    return replace(block, resolve=resolve, aiming_at=entry.aiming_at, braced=entry.braced, reeling=entry.reeling)


def _worn_band(band: Band, entry: UnitEntry, profiles: Mapping[str, Profile]) -> Band:
    if entry.resolve is not None:
        raise Refusal(Rule.INPUT, "Only a regiment or a horde has resolve to lose.")
    if band.kind != "mob" and (entry.fleeing or entry.losses):
        raise Refusal(Rule.MOB_RESOLVE, "Only a mob counts its losses, or flees.")
    if band.kind == "mob" and entry.pinned:
        raise Refusal(Rule.ATTACK_PIN, "A mob is never pinned.")
    if max(len(entry.wounds), len(entry.shock)) > len(band.models):
        raise Refusal(Rule.INPUT, "It lists wounds or shock for more models than it has.")
    harm = zip_longest(entry.wounds, entry.shock, range(len(band.models)), fillvalue=0)
    models = tuple(replace(band.models[number], wounds=wounds, shock=shock) for wounds, shock, number in harm)
    for model in models:
        if model.wounds >= profiles[model.profile].wounds:
            raise Refusal(Rule.ATTACK_DAMAGE, f"{model.id} would be slain by the Wounds that it has suffered.")
        if model.shock > profiles[model.profile].max_shock:
            raise Refusal(Rule.ATTACK_SHOCK, f"{model.id} has more than its Maximum Shock.")
    return replace(
        band,
        models=models,
        losses=entry.losses,
        aiming_at=entry.aiming_at,
        pinned=entry.pinned,
        fleeing=entry.fleeing,
        braced=entry.braced,
        reeling=entry.reeling,
    )


def _profile(profiles: Mapping[str, Profile], id: str) -> Profile:
    if id not in profiles:
        raise Refusal(Rule.INPUT, f"Unknown profile {id!r}; {suggestion(id, list(profiles), 'profiles')}")
    return profiles[id]


def _block_shape(entry: UnitEntry, profile: Profile) -> tuple[int, int]:
    if entry.companies is None or entry.models or entry.count:
        raise Refusal(Rule.INPUT, f"A {entry.kind} has companies, and no models or count.")
    if entry.at is not None and entry.facing is None:
        raise Refusal(Rule.INPUT, "The key 'facing' is missing.")
    if entry.kind == "horde":
        return hordes.horde_shape(profile, entry.companies, entry.formation)
    if not 1 <= entry.companies <= hordes.LARGEST_REGIMENT:
        raise Refusal(Rule.HORDE_FORMATION, f"A regiment has 1 to 4 companies, not {entry.companies}.")
    return hordes.regiment_shape(entry.companies, entry.formation)


def _models(entry: UnitEntry, profiles: Mapping[str, Profile], first: int, rule: Rule) -> tuple[Model, ...]:
    if entry.companies is not None or entry.at is not None or entry.facing is not None or entry.formation != "line":
        raise Refusal(Rule.INPUT, f"A {entry.kind} unit has models, and no companies, formation, at or facing.")
    if bool(entry.models) == bool(entry.count):
        raise Refusal(Rule.INPUT, "Give either the places of its models or, if its player deploys it, a count.")
    places = entry.models or ((0.0, 0.0),) * (entry.count or 0)
    if (len(places) == 1) != (entry.kind == "lone"):
        wanted = "exactly one model" if entry.kind == "lone" else "at least two models"
        raise Refusal(rule, f"A {entry.kind} unit has {wanted}, not {len(places)}.")
    leader = entry.leader or entry.profile
    if entry.kind == "squad" and (role := _profile(profiles, leader).role) not in LEADER_ROLES:
        raise Refusal(Rule.SQUAD_LEADER, f"A leader is a hero or a goon; {leader!r} is a {role}.")
    for id in entry.specialists:
        if (role := _profile(profiles, id).role) != "goon":
            raise Refusal(Rule.SQUAD_SPECIALISTS, f"A specialist is a goon; {id!r} is a {role}.")
    if (plain := len(places) - len(entry.specialists)) < 1:
        raise Refusal(Rule.SQUAD_SPECIALISTS, f"Its {len(places)} models cannot hold a leader and all the specialists.")
    kinds = [leader, *[entry.profile] * (plain - 1), *entry.specialists]
    return tuple(
        Model(
            f"{entry.id}.{number + 1}",
            profile,
            at,
            profiles[profile].base / 2,
            first + number,
            specialist=number >= plain,
        )
        for number, (profile, at) in enumerate(zip(kinds, places, strict=True))
    )
