"""A cache of pictures that is bounded in bytes."""

from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

from pygame import Surface

Item = TypeVar("Item")
_OVERHEAD_BYTES = 600


class PictureCache(Generic[Item]):
    """When it is full, the least recently used picture is dropped."""

    def __init__(self, megabytes: float) -> None:
        self._capacity = self._room = int(megabytes * 2**20)
        self._items: OrderedDict[Hashable, tuple[Item, int]] = OrderedDict()

    def widen(self, pixels: int) -> None:
        """Raise the limit, if need be, to hold this many pixels."""
        extra = max(0, 4 * pixels - self._capacity)
        self._capacity += extra
        self._room += extra

    def get(self, key: Hashable) -> Item | None:
        found = self._items.get(key)
        if found is None:
            return None
        self._items.move_to_end(key)
        return found[0]

    def put(self, key: Hashable, item: Item, picture: Surface) -> Item:
        """Store and return `item`, which counts as the size of its `picture`."""
        if replaced := self._items.pop(key, None):
            self._room += replaced[1]
        size = 4 * picture.width * picture.height + _OVERHEAD_BYTES
        self._room -= size
        while self._room < 0 and self._items:
            self._room += self._items.popitem(last=False)[1][1]
        self._items[key] = (item, size)
        return item
