"""Small files for the readers' tests."""

import base64
import io
import json
import struct
import zlib
from pathlib import Path

import pytest
import tomli_w
from PIL import Image

from game.content.files import BadFile

SHEETS = Path(__file__).parent / "sheets"
SHEET = """\
name,role,points,move,initiative,defence,resilience,wounds,max_shock,discipline,resolve,traits,\
melee_dice,melee_damage,short,long,range,shot_damage
Musketeer,goon,10,6,2,3,4,1,2,3,3,,1,4,2,1,24,4
Jäger Captain,hero,40,6.5,-1,3,4,2,3,5,,skirmishers,2,5,2,1,12,5
Goblin,company,14,5,1,3,4,,,,3,irregular flying,1,4,,,,
"""


def put(path, content):
    """Writes bytes, text, or a dict as TOML."""
    content = tomli_w.dumps(content) if isinstance(content, dict) else content
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def complaint(read, *arguments, **keys):
    with pytest.raises(BadFile) as caught:
        read(*arguments, **keys)
    return str(caught.value)


def picture(size=(40, 30), format="PNG", colour="green", **options):
    written = io.BytesIO()
    Image.new("RGB", size, colour).save(written, format, **options)
    return written.getvalue()


def png_claiming(width, height):
    """A header of this size, with next to nothing behind it."""
    real = picture()
    header = b"IHDR" + struct.pack(">II", width, height) + real[24:29]
    return real[:12] + header + struct.pack(">I", zlib.crc32(header)) + real[33:]


def battlemap(walls=(), doors=(), props=(), origin=(0, 0), size=(20, 15), image=None, **keys):
    def cells(line):
        return [{"x": x, "y": y} for x, y in line]

    return json.dumps(
        {
            "format": 0.3,
            "resolution": {"map_origin": cells([origin])[0], "map_size": cells([size])[0], "pixels_per_grid": 2},
            "line_of_sight": [cells(wall) for wall in walls],
            "objects_line_of_sight": [cells(prop) for prop in props],
            "portals": [{"bounds": cells(door), "closed": True} for door in doors],
            "image": base64.b64encode(image or picture()).decode(),
        }
        | keys
    )
