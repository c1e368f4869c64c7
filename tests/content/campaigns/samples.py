"""A small campaign for the tests' own faction, and quick ways to finish its battles."""

from game.ai.planning.deploying import deployment
from game.ai.playing import carry_out
from game.content.campaigns.aftermath import after_battle
from game.content.campaigns.battles import scenario_for
from game.content.campaigns.campaign import read_campaign
from game.content.campaigns.progress import set_out
from game.rules.battle import begin
from game.rules.record import Record
from game.rules.routine import routine_order
from tests.content.samples import put
from tests.tabletop import PROFILES

FACTION = {"name": "Our Club", "profiles": {id: each for id, each in PROFILES.items() if id != "baggage"}}
RIFLES = {
    "name": "Rifles",
    "kind": "squad",
    "profile": "rifleman",
    "count": 6,
    "leader": "captain",
    "leader_name": "Pell",
}
RIOTERS = {"kind": "mob", "profile": "rioter", "count": 6}
LEVY = {"name": "Levy", "kind": "horde", "profile": "levy", "companies": 6}


def chapter(number, points=60):
    battles = [
        {"name": f"Ford {number}", "points": points, "coin": 30},
        {"name": f"Tower {number}", "points": points, "joins": RIOTERS, "after": "victory"},
        {"name": f"Bog {number}", "points": points, "after": "defeat"},
    ]
    return {"story": "Onwards.", "after_defeat": "Alas.", "battles": battles[: 2 if number == 1 else 3]}


def campaign_file(folder, *units, chapters=4, points=60, **keys):
    put(folder / "club.toml", FACTION)
    data = {"name": "The Trial", "faction": "club.toml", "enemy": "club.toml", "pay": 25, "units": units or [RIFLES]}
    return put(folder / "trial.toml", data | {"chapters": [chapter(n + 1, points) for n in range(chapters)]} | keys)


def started(folder, *units, **keys):
    return set_out(read_campaign(campaign_file(folder, *units, **keys)), 1, "regular")


def forfeit(record, loser):
    """Plays on to the end. The other side deploys, and the loser stays away."""
    while not (battle := record.battle).winner:
        if battle.deploying not in (None, loser):
            carry_out(record, deployment(battle))
        else:
            record.play(routine_order(battle))
    return record


def after(progress, loser, choice=0):
    record = Record(begin(scenario_for(progress, choice), 1), {"blue": "human", "red": progress.level})
    return after_battle(progress, choice, forfeit(record, loser))
