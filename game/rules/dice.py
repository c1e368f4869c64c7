"""The battle's dice, and what they score."""

from collections.abc import Iterable

from msgspec import Struct

Faces = tuple[int, ...]
_ICONS = (0, 0, 0, 0, 1, 1, 2)
ICONS_PER_DIE = sum(_ICONS) / 6
_WORD = 2**64 - 1


class Dice(Struct, frozen=True):
    """A stream of d6 that is a value: the same seed gives the same faces in any process and any version."""

    seed: int
    rolled: int = 0

    def roll(self, count: int) -> tuple[Faces, "Dice"]:
        start = _mix(self.seed & _WORD)
        numbers = range(self.rolled + 1, self.rolled + count + 1)
        faces = tuple([_mix((start + number * 0x9E3779B97F4A7C15) & _WORD) % 6 + 1 for number in numbers])
        return faces, Dice(self.seed, self.rolled + count)


def _mix(word: int) -> int:
    """SplitMix64's finaliser."""
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & _WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB & _WORD
    return word ^ word >> 31


def icons(faces: Iterable[int]) -> int:
    """`dice.icons`: a 4 or a 5 scores one, and a 6 two."""
    return sum([_ICONS[face] for face in faces])
