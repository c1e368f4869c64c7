"""A cache of pictures that is bounded by their memory, since one panel outweighs a thousand labels."""

from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from typing import TypeVarTuple

from pygame import Surface

Arguments = TypeVarTuple("Arguments")
_OVERHEAD = 500


def _weight(picture: Surface) -> int:
    return picture.width * picture.height * 4 + _OVERHEAD


def keep_pictures(megabytes: int) -> Callable[[Callable[[*Arguments], Surface]], Callable[[*Arguments], Surface]]:
    """Remember a function's pictures by its arguments, dropping the least recently used. Never draw on one."""

    def decorate(make: Callable[[*Arguments], Surface]) -> Callable[[*Arguments], Surface]:
        kept: OrderedDict[tuple[*Arguments], Surface] = OrderedDict()
        room = megabytes << 20

        @wraps(make)
        def fetch(*arguments: *Arguments) -> Surface:
            nonlocal room
            picture = kept.get(arguments)
            if picture is not None:
                kept.move_to_end(arguments)
                return picture
            picture = kept[arguments] = make(*arguments)
            room -= _weight(picture)
            while room < 0 and len(kept) > 1:
                room += _weight(kept.popitem(last=False)[1])
            return picture

        return fetch

    return decorate
