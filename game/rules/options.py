"""The switches that choose among the rules. Classic is the defaults; standard turns the tactical house rules on."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

RuleSet = Literal["classic", "standard"]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    coherency: Literal["chain", "pairs"] = "chain"
    mob_bonus: Literal["up", "down"] = "up"
    stragglers: bool = True
    pace: bool = False
    leaders_order: bool = False
    watch: bool = False
    brace: bool = False
    command: bool = False
    wait: bool = False
    giving_ground: bool = False
    wavering: bool = False
    flanks: bool = False
    closing_ranks: bool = False
    rally: bool = False
    surge: bool = False
    fervour: bool = False
    heroes_join: bool = False
    # Who may withdraw units. It is for an army that fights again, so only a campaign turns it on by itself.
    withdrawal: Literal["neither", "red", "blue", "both"] = "neither"


RULE_SETS: dict[RuleSet, Options] = {
    "classic": Options(),
    "standard": Options(
        pace=True,
        leaders_order=True,
        watch=True,
        brace=True,
        command=True,
        wait=True,
        giving_ground=True,
        wavering=True,
        flanks=True,
        closing_ranks=True,
        rally=True,
        surge=True,
        fervour=True,
        heroes_join=True,
    ),
}


def described(options: Options) -> tuple[RuleSet, dict[str, object]]:
    """The nearest set of rules, and the switches that differ from it."""
    mine = asdict(options)
    differences = {
        name: {key: value for key, value in mine.items() if value != getattr(rules, key)}
        for name, rules in RULE_SETS.items()
    }
    return min(differences.items(), key=lambda pair: len(pair[1]))
