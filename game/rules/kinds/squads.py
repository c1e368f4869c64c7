"""Squads: a leader, and goons who keep close."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.geometry.shapes import Shape, gap, within
from game.rules import abilities
from game.rules.battle import Battle, Turn
from game.rules.events import InitiativeRolled, LeaderReplaced
from game.rules.refusal import Refusal
from game.rules.resolution import Resolution
from game.rules.rule_ids import Rule
from game.rules.tape import round_for_comparing
from game.rules.units import Band, Model, Unit

EARSHOT = 6.0
FUMBLE = 1


def roll_initiative(now: Resolution, squad: Band) -> list[Turn]:
    """`squad.initiative`: the squad's turn, after its leader's if that is earlier. None after a `squad.fumble`."""
    faces = now.roll(len(squad.models))
    if faces[0] == FUMBLE:
        now.tell(InitiativeRolled(squad.id, faces, None, rule=Rule.SQUAD_FUMBLE))
        return []
    leader_score = faces[0] + now.battle.profile(squad.head).initiative
    score = min(min(faces) + now.battle.profile(squad).initiative, leader_score)
    now.tell(InitiativeRolled(squad.id, faces, score, leader_score, rule=Rule.SQUAD_INITIATIVE))
    early = [Turn(squad.id, leader_score, squad.leader)] if leader_score > score else []
    return [*early, Turn(squad.id, score)]


def taking_part(battle: Battle, band: Band) -> Sequence[Model]:
    """`squad.early`: the models whose turn this is. A leader who acts early sits the squad's turn out."""
    if battle.early_leader and battle.queue[0].unit == band.id:
        return [band.model(battle.early_leader)]
    return [model for model in band.models if model.id != band.acted_early] if band.acted_early else band.models


def discipline_dice(battle: Battle, band: Band) -> int:
    """`squad.leader`: a squad uses its leader's Discipline."""
    return abilities.nerve_dice(battle, band, battle.profile(band.head).discipline)


def forbid_early(battle: Battle, deed: str) -> None:
    if battle.early_leader:
        raise Refusal(Rule.SQUAD_EARLY, f"A leader who acts early may not {deed}.")


def in_earshot(band: Band, models: Sequence[Model]) -> Sequence[Model]:
    """`squad.orders`"""
    if band.kind != "squad":
        return models
    gaps = band.gaps_from_head
    if within(max(gaps.values()), EARSHOT):
        return models
    return [model for model in models if within(gaps[model.id], EARSHOT)]


def measured_at(unit: Unit) -> Sequence[Shape]:
    """`squad.measure`: the bases that ranges to and from the unit are taken at. For a squad, its leader's."""
    return [unit.head.base] if isinstance(unit, Band) and unit.kind == "squad" else unit.footprint


def line_up(squad: Band, named: Sequence[str] = ()) -> tuple[str, ...]:
    """`squad.allocate`: those named, then the goons farthest from the leader, the specialists, and the leader."""
    leader, gaps = squad.head, squad.gaps_from_head
    rest = sorted(
        squad.models, key=lambda model: (model is leader, model.specialist, -round_for_comparing(gaps[model.id]))
    )
    return (*named, *[model.id for model in rest if model.id not in named])


def close_ranks(now: Resolution, squad: Band, survivors: tuple[Model, ...]) -> Band:
    """`squad.leader`: the nearest goon replaces a fallen leader, and a last survivor is a lone model."""
    if len(survivors) == 1:
        return replace(squad, kind="lone", profile=survivors[0].profile, leader=None, models=survivors)
    if any(model.id == squad.leader for model in survivors):
        return replace(squad, models=survivors)
    heir = min(survivors, key=lambda model: round_for_comparing(gap(squad.head.base, model.base)))
    now.tell(LeaderReplaced(squad.id, heir.id, rule=Rule.SQUAD_LEADER))
    return replace(squad, leader=heir.id, models=survivors)
