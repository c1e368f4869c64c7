"""The states that a unit is marked with."""

from typing import Literal

from game.rules.battle import Battle
from game.rules.kinds import hordes
from game.rules.tape import engaged_with
from game.rules.units import Band, Unit

Status = Literal["aiming", "pinned", "fleeing", "engaged", "braced", "reeling", "wavering"]


def statuses(battle: Battle, unit: Unit) -> list[Status]:
    held: dict[Status, object] = {
        "aiming": unit.aiming_at,
        "pinned": isinstance(unit, Band) and unit.pinned,
        "fleeing": isinstance(unit, Band) and unit.fleeing,
        "engaged": engaged_with(battle, unit),
        "braced": unit.braced,
        "reeling": unit.reeling,
        "wavering": hordes.is_wavering(battle, unit),
    }
    return [status for status, holds in held.items() if holds]
