"""Odds in a few words."""

from game.rules.battle import Battle
from game.rules.combat.odds import Odds
from game.rules.units import Band, Unit


def percent(chance: float) -> str:
    """Never rounds the possible to the impossible, or the likely to the certain."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def expectation(battle: Battle, verb: str, target: Unit, odds: Odds) -> str:
    """An attack's worth in a few words, to lie on its target."""
    return f"{verb.title()}: {worth(battle, target, odds) if odds.hit else 'cannot hit'}"


def wounds_dealt(battle: Battle, target: Unit, odds: Odds) -> float | None:
    """On average, if the target is a lone model that takes more than one."""
    if isinstance(target, Band) and target.kind == "lone" and (wounds := battle.profile(target).wounds) > 1:
        return odds.flesh_wounds + odds.expected * (wounds - target.head.wounds)
    return None


def worth(battle: Battle, target: Unit, odds: Odds) -> str:
    """What an attack does on average. Every choice against one target is put in the same terms."""
    if (wounds := wounds_dealt(battle, target, odds)) is not None:
        return f"{wounds:.1f} Wounds"
    if target.kind == "lone":
        return f"{percent(odds.expected)} to slay"
    return f"{odds.expected:.1f} {'slain' if isinstance(target, Band) else 'Resolve'}"
