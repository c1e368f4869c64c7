"""Takes the fallen out of a band."""

from msgspec.structs import replace

from game.rules.kinds import mobs, squads
from game.rules.resolution import Resolution
from game.rules.rule_ids import Rule
from game.rules.units import Band, Model


def keep_survivors(now: Resolution, band: Band, survivors: tuple[Model, ...], rule: Rule) -> None:
    if not survivors:
        now.lose(band.id, rule)
    elif band.kind == "squad":
        now.put(squads.close_ranks(now, band, survivors))
    elif band.kind == "mob":
        now.put(mobs.thinned(band, survivors))
    else:
        now.put(replace(band, models=survivors))
