"""Odds in a few words."""

from game.rules.combat.odds import Odds
from game.rules.units import Band, Unit


def percent(chance: float) -> str:
    """Never rounds the possible to the impossible, or the likely to the certain."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def expectation(verb: str, target: Unit, odds: Odds) -> str:
    """An attack's worth in a few words, to lie on its target."""
    return f"{verb.title()}: {worth(target, odds) if odds.hit else 'cannot hit'}"


def worth(target: Unit, odds: Odds) -> str:
    """What an attack does on average. Every choice against one target is put in the same terms."""
    if isinstance(target, Band) and target.kind == "lone":
        return f"{percent(odds.expected)} to slay" if not odds.flesh_wounds else f"{percent(odds.hit)} to hit"
    return f"{odds.expected:.1f} {'slain' if isinstance(target, Band) else 'Resolve'}"
