"""A profile's own picture: found, cropped to a square, and made small enough to travel in every save."""

import io
import os
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps

from game.content.file_types import PICTURE_SUFFIXES
from game.content.files import BadFile
from game.content.pictures import DECODING_ERRORS, picture_header, picture_suffix, read_picture

# What the game makes of a picture.
TOKEN_SIDE = 256
TOKEN_BYTES = 16_000
# What a file may hold ready made.
MAX_TOKEN_SIDE = 512
MAX_TOKEN_BYTES = 100_000
_WORKING_SIDE = 1_600
_FOLDERS = ("", "images", "pictures", "tokens")


class Crop(NamedTuple):
    """A square, by its centre and its side, in the picture's pixels. It may reach past the picture's edge."""

    x: float
    y: float
    side: float


def names_a_picture(figure: str) -> bool:
    return figure.lower().endswith(PICTURE_SUFFIXES)


def token_fault(picture: bytes) -> str:
    """Why a profile may not hold it, if it may not. Judged by its header."""
    try:
        size = picture_header(picture, "").size
    except BadFile as error:
        return error.cause
    if len(picture) > MAX_TOKEN_BYTES or max(size) > MAX_TOKEN_SIDE:
        return f"is past the limit of {MAX_TOKEN_SIDE} pixels a side and {MAX_TOKEN_BYTES // 1000} kB"
    return ""


def open_picture(picture: bytes, file: Path | str) -> Image.Image:
    """Upright, in RGBA, and no larger than cropping needs. Raises `BadFile`."""
    image = picture_header(picture, file)
    try:
        if image.mode.startswith("I"):
            image = image.point(lambda grey: grey / 256).convert("L")
        image.draft(None, (_WORKING_SIDE, _WORKING_SIDE))
        image = ImageOps.exif_transpose(image).convert("RGBA")
        image.thumbnail((_WORKING_SIDE, _WORKING_SIDE))
    except DECODING_ERRORS as error:
        raise BadFile(file, "", f"the picture is damaged ({error})") from None
    return image


def first_crop(image: Image.Image) -> Crop:
    """All of a cut-out or a round token, without its clear margin; the middle of a photo."""
    solid = image.getchannel("A").point(lambda alpha: 255 * (alpha > 16))
    if solid.getextrema()[0]:
        return Crop(image.width / 2, image.height / 2, min(image.size))
    left, top, right, bottom = solid.getbbox() or (0, 0, *image.size)
    return Crop((left + right) / 2, (top + bottom) / 2, max(right - left, bottom - top))


def make_token(image: Image.Image, crop: Crop) -> bytes:
    """A square WebP of at most `TOKEN_SIDE` pixels and `TOKEN_BYTES`."""
    side = max(1, round(crop.side))
    left, top = round(crop.x - side / 2), round(crop.y - side / 2)
    square = image.crop((left, top, left + side, top + side))
    # The last is so small that even noise fits.
    for pixels, quality in ((TOKEN_SIDE, 85), (TOKEN_SIDE, 60), (TOKEN_SIDE * 3 // 4, 50), (128, 50), (64, 50)):
        written = io.BytesIO()
        square.resize((pixels, pixels), Image.Resampling.LANCZOS).save(written, "WEBP", quality=quality)
        if written.tell() <= TOKEN_BYTES:
            break
    return written.getvalue()


def read_token(name: str, named_in: Path) -> bytes:
    """The picture that a file names, beside it or in a folder of pictures there. Raises `BadFile`."""
    name = name.replace("\\", "/")
    # Windows would go out to the network for such a name.
    places = () if name.startswith("//") else _FOLDERS
    for path in (named_in.parent / folder / name for folder in places):
        if os.path.isfile(path):
            return _token_at(path.absolute(), os.path.getmtime(path), os.path.getsize(path))
    raise BadFile(named_in, "", "there is no such file")


@lru_cache(maxsize=512)
def _token_at(path: Path, changed: float, size: int) -> bytes:
    picture = read_picture(path)
    image = open_picture(picture, path)
    is_small = image.width == image.height <= TOKEN_SIDE and len(picture) <= TOKEN_BYTES
    # One such as the game makes is kept as it is, so that export and import lose nothing.
    if is_small and picture_suffix(picture) == ".webp":
        return picture
    return make_token(image, first_crop(image))
