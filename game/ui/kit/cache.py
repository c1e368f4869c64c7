"""Remembers pictures, bounded in bytes, since one panel is as large as a thousand labels."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVarTuple

from pygame import Surface

from game.art.serving.cache import PictureCache

Arguments = TypeVarTuple("Arguments")


def keep_pictures(megabytes: int) -> Callable[[Callable[[*Arguments], Surface]], Callable[[*Arguments], Surface]]:
    """Remember a function's pictures by its arguments, dropping the least recently used. Never draw on one."""

    def decorate(make: Callable[[*Arguments], Surface]) -> Callable[[*Arguments], Surface]:
        pictures: PictureCache[Surface] = PictureCache(megabytes)

        @wraps(make)
        def fetch(*arguments: *Arguments) -> Surface:
            if (picture := pictures.get(arguments)) is None:
                picture = make(*arguments)
                pictures.put(arguments, picture, picture)
            return picture

        return fetch

    return decorate
