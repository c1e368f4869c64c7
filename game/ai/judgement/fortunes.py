"""Who was winning through a whole battle, and where that changed most."""

from collections.abc import Iterator, Mapping

from game.ai.judgement.positions import reds_chance
from game.content.battle_stats import MOST_TURNING_POINTS, Story, TurningPoint
from game.rules.record import Record

# The line has so many even steps, and so many of the heaviest blows are weighed as turning points.
_STEPS, _BLOWS = 150, 40


def reds_chances(record: Record, story: Story) -> Iterator[tuple[int, float]]:
    """After so many orders, Red's chance to win."""
    moments = {len(record.entries) * step // _STEPS for step in range(_STEPS + 1)}
    moments |= {orders for blow in _blows(story) for orders in (blow.orders - 1, blow.orders)}
    return ((moment, reds_chance(record.after(moment))) for moment in sorted(moments))


def turning_points(story: Story, chances: Mapping[int, float]) -> list[TurningPoint]:
    """The blows that most raised the chance of the side that they favoured, in order of time."""

    def swing(blow: TurningPoint) -> float:
        return (chances[blow.orders] - chances[blow.orders - 1]) * (1 if blow.favours == "red" else -1)

    # Of two blows in one order, the heavier stands for both.
    distinct = {blow.orders: blow for blow in reversed(_blows(story))}
    return sorted(
        sorted(distinct.values(), key=swing, reverse=True)[:MOST_TURNING_POINTS], key=lambda blow: blow.orders
    )


def _blows(story: Story) -> list[TurningPoint]:
    return sorted(story.moments, key=lambda moment: -moment.weight)[:_BLOWS]
