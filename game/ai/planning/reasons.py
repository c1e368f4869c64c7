"""What a move is for, in words that are true of where it ends."""

import math
from typing import Literal, NamedTuple

from game.ai.planning.errands import name_of_load
from game.ai.planning.evaluation import Outlook, objective_name
from game.rules import tape
from game.rules.missions import carrying, objectives
from game.rules.units import Block, Unit

# A longer move, in inches, is not called holding; one that brings a place nearer by this share of it is towards it.
_A_FEW_STEPS, _STRAIGHT_AT = 4.0, 0.7
# A smaller gain is no march, and a farther enemy is not edged round.
_NO_GROUND, _WELL_AWAY = 1.0, 12.0


class Intent(NamedTuple):
    """What a move is for. Its `kind` says how the words depend on where the move ends."""

    verb: str
    what: str = ""
    # To arrive at a place, to head for one, to fall back to one, to get into cover, or with no place in mind.
    kind: Literal["plain", "arrive", "head", "retire", "shelter", "aimless"] = "plain"

    @property
    def words(self) -> str:
        return f"{self.verb} {self.what}" if self.what else self.verb

    def after(self, deed: str) -> "Intent":
        """As the purpose of something else."""
        return Intent(f"{deed} to {self.words}")


def as_it_turned_out(outlook: Outlook, unit: Unit, intent: Intent) -> str:
    """A move may end short of what it was meant for, or on an objective that lay in its way."""
    battle = outlook.battle
    if (load := carrying.would_pick_up(battle, unit)) is not None:
        return f"pick up {name_of_load(battle, load)}"
    claim, had = objectives.claim(battle, unit), outlook.me.claim
    if outlook.carries and not outlook.engaged and (home := _errand_ahead(outlook, unit)):
        return f"make for {home}"
    if intent.kind == "plain":
        arrives = claim and not (had and had[0] == claim[0]) and not (isinstance(unit, Block) or outlook.engaged)
        return outlook.claim_words(claim) if claim and arrives else _about_a_foe(outlook, unit, intent)
    if intent.kind == "shelter":
        if not outlook.cover_of(unit):
            return "make for cover"
        return "keep to cover" if outlook.cover_of(outlook.unit) else intent.words
    if intent.kind == "retire":
        if claim:
            return f"fall back to {objective_name(battle, claim[0])}"
        return f"fall back towards {_first_on_the_way(outlook, unit, intent.what)}"
    if claim:
        name = objective_name(battle, claim[0])
        if intent.verb == "screen" and intent.what == name:
            return intent.words
        far = math.dist(unit.centre, outlook.me.at) > _A_FEW_STEPS and outlook.claim_verb(claim) == "hold"
        return f"take new ground at {name}" if far else outlook.claim_words(claim)
    if not (outlook.rounds_left or outlook.is_at_an_errand(unit)) and (foe := outlook.escaped(unit.centre)):
        # It will never get where it was going.
        return f"draw back from {foe.unit.name}"
    if intent.kind == "aimless":
        return intent.words + outlook.purpose(unit.centre, unit.facing if isinstance(unit, Block) else None)
    place = _first_on_the_way(outlook, unit, intent.what)
    words = f"{intent.verb if intent.kind == 'head' else 'make for'} {place}"
    if _ground_gained(outlook, unit, place) >= _NO_GROUND:
        return words
    before = outlook.unit
    wheels = isinstance(unit, Block) and isinstance(before, Block) and unit.facing != before.facing
    return f"{'wheel' if wheels else 'shift'}, with little room to {words}"


def _errand_ahead(outlook: Outlook, unit: Unit) -> str | None:
    """The place that the mission sends it to, if the move goes straight that way, whatever it was meant for."""
    most = max(math.dist(outlook.me.at, unit.centre) * _STRAIGHT_AT, _NO_GROUND)
    names = (goal.name for goal in outlook.goals if goal.free)
    return next((name for name in names if _ground_gained(outlook, unit, name) > most), None)


def _about_a_foe(outlook: Outlook, unit: Unit, intent: Intent) -> str:
    """Nobody edges round a distant enemy, or bears down on one while facing away."""
    foe = next((each for each in outlook.foes if each.unit.name == intent.what), None)
    if foe and intent.verb == "edge round" and math.dist(foe.at, unit.centre) > _WELL_AWAY:
        return "move across"
    if (
        foe
        and intent.verb == "bear down on"
        and isinstance(unit, Block)
        and tape.arc_of(unit, foe.unit.bases) != "front"
    ):
        return f"manoeuvre, to get at {intent.what}"
    return intent.words


def _ground_gained(outlook: Outlook, unit: Unit, place: str) -> float:
    """Along the way to the goal of that name. With no such goal, all of the move counts."""
    start, at = outlook.me.at, unit.centre
    gains = (goal.route.distance(start) - goal.route.distance(at) for goal in outlook.goals if goal.name == place)
    return next(gains, math.dist(start, at))


def _first_on_the_way(outlook: Outlook, unit: Unit, meant: str) -> str:
    """A move for a far objective is as much one for a nearer that lies the same way, which a player would name."""
    start, at = outlook.me.at, unit.centre
    places = {goal.name: goal.route.goal for goal in outlook.goals if goal.number is not None}
    if meant not in places:
        return meant
    most = math.dist(start, at) * _STRAIGHT_AT
    ahead = [name for name, place in places.items() if math.dist(start, place) - math.dist(at, place) > most]
    return min([meant, *ahead], key=lambda name: math.dist(at, places[name]))
