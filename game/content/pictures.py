"""A table's picture: judged by its header before any of it is decoded."""

import io
import math
import warnings
from pathlib import Path

from PIL import ExifTags, Image, ImageOps, ImageStat

from game.content.files import BadFile, read_bytes
from game.content.schema import MAX_PICTURE_BYTES

MAX_PICTURE_PIXELS = 64_000_000
MAX_PICTURE_SIDE = 16_384
# An imported picture is brought within these, since every save of a battle on it carries a copy.
_KEPT_PIXELS = 16_000_000
_KEPT_BYTES = 8_000_000
_PALE_GROUND, _DARK_GROUND = "#e9e0c8", "#4a463e"
_FORMATS = ("PNG", "JPEG", "WEBP")
DECODING_ERRORS = (OSError, ValueError, SyntaxError, EOFError)


def read_picture(path: Path) -> bytes:
    picture = read_bytes(path, MAX_PICTURE_BYTES)
    picture_header(picture, path)
    return picture


def picture_header(picture: bytes, file: Path | str, place: str = "") -> Image.Image:
    """The picture, not yet decoded. Raises `BadFile` unless it is a PNG, JPEG or WebP within the limits."""
    limit = f"the limit is {MAX_PICTURE_PIXELS // 10**6} million pixels, and {MAX_PICTURE_SIDE:,} a side"
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(picture), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise BadFile(file, place, f"the picture is too large; {limit}") from None
    except DECODING_ERRORS:
        raise BadFile(file, place, "is not a PNG, JPEG or WebP picture, or is damaged") from None
    if image.width * image.height > MAX_PICTURE_PIXELS or max(image.size) > MAX_PICTURE_SIDE:
        raise BadFile(file, place, f"the picture is too large, at {image.width:,} x {image.height:,}; {limit}")
    return image


def picture_suffix(picture: bytes) -> str:
    return {"PNG": ".png", "WEBP": ".webp"}.get(picture_header(picture, "picture").format or "", ".jpg")


def table_ready(picture: bytes, file: Path | str, place: str = "") -> tuple[bytes, float]:
    """Decodes it, to be sure it is whole. Returns it upright, opaque and of a handy size, and its height over width."""
    image = picture_header(picture, file, place)
    try:
        turned = image.getexif().get(ExifTags.Base.Orientation, 1) != 1
        share = math.sqrt(_KEPT_PIXELS / (image.width * image.height))
        if image.mode.startswith("I"):
            # Pillow and SDL would both cut 16-bit greys off at 255.
            image = image.point(lambda grey: grey / 256).convert("L")
        elif image.has_transparency_data and (clear := image.convert("RGBA")).getchannel("A").getextrema()[0] != 255:
            image = _on_a_ground(clear)
        elif share >= 1 and not turned and len(picture) <= _KEPT_BYTES:
            image.load()
            return picture, image.height / image.width
        image.thumbnail((image.width * share, image.height * share), Image.Resampling.BOX, reducing_gap=1)
        upright, written = ImageOps.exif_transpose(image).convert("RGB"), io.BytesIO()
        upright.save(written, "JPEG", quality=90)
    except DECODING_ERRORS as error:
        raise BadFile(file, place, f"the picture is damaged ({error})") from None
    return written.getvalue(), upright.height / upright.width


def _on_a_ground(image: Image.Image) -> Image.Image:
    """A pale one, unless what is drawn is itself so pale that it would not show."""
    drawn = image.getchannel("A")
    pale = drawn.getbbox() and ImageStat.Stat(image.convert("L"), drawn).mean[0] > 200
    ground = Image.new("RGB", image.size, _DARK_GROUND if pale else _PALE_GROUND)
    ground.paste(image, mask=drawn)
    ground.info = {key: value for key, value in image.info.items() if key == "exif"}
    return ground
