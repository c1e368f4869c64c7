"""What a computer player cares about. The levels differ in these."""

from typing import Literal, NamedTuple

Tactic = Literal["aiming", "early turns", "forming and splitting", "crossing", "command", "waiting"]


class Weights(NamedTuple):
    # For an objective held through one round.
    objective: float = 25.0
    # The share of next turn's attack that counts now.
    eagerness: float = 0.6
    # The share of the blows that will come back in close combat, and of all other threats, that counts.
    prudence: float = 0.5
    wariness: float = 0.0
    cover: float = 2.0
    # How many times its expected harm a charge counts, and an attack on an enemy who holds an objective.
    charge: float = 1.0
    holding: float = 1.25
    # The share of other threats that counts in close combat, into which nobody shoots.
    wariness_engaged: float = 0.3
    # The share of what an open flank would add to an enemy's charge that counts.
    flanks: float = 0.0
    # Of the harm that an enemy could do to a friend instead, the share that is taken off its threat.
    shared_danger: float = 0.0
    # How many times their estimates count: the errands that win a mission, and an aim.
    errands: float = 1.0
    aiming: float = 1.0
    # About what a command point buys when it is well spent.
    command_point: float = 17.0
    # Whether it also thinks of the ideas whose merit only a look ahead would show.
    thorough: bool = False
    # What it never does. The benchmarks measure what each is worth by this.
    forgoes: frozenset[Tactic] = frozenset()

    def careful(self) -> "Weights":
        """For a hero, or a unit that the mission turns on: neither is risked as the rank and file are."""
        prudence = max(self.prudence, 0.35)
        return self._replace(charge=1.0, prudence=prudence, wariness_engaged=0.3, shared_danger=0.0, errands=1.0)
