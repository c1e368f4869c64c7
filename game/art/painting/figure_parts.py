"""Figures glued together from the parts in assets/figures/."""

from functools import cache
from itertools import product
from random import Random

import msgspec

from game.art.painting.palette import Livery
from game.art.painting.sculpt import Model, Packed, Spot, pack, vary
from game.art.subjects import Point
from game.folders import ASSETS


class Paint(msgspec.Struct, forbid_unknown_fields=True):
    colours: list[str]
    gloss: float = 0


class FigurePart(msgspec.Struct, forbid_unknown_fields=True):
    """One solid, or another part. The head of common.toml explains the fields."""

    ball: Spot | None = None
    box: Spot | None = None
    disc: Spot | None = None
    hoop: Spot | None = None
    rod: list[Spot] = []
    plate: list[Point] = []
    drape: float = 0
    part: str = ""
    size: list[float] = []
    paint: str = "coat"
    hem: str = ""
    at: Spot = (0, 0, 0)
    turn: float = 0
    scale: float = 1
    sway: float = 0
    mirror: bool = False
    ring: int = 1
    row: int = 1
    step: Spot = (0, 0, 0)


class Kit(msgspec.Struct, forbid_unknown_fields=True):
    parts: list[str | list[str]]
    alone: float = 1.02
    ranked: float = 0.74
    places: list[Point] = []
    disorder: float = 0.15
    flock: str = "#a8966a"


class Catalogue(msgspec.Struct, forbid_unknown_fields=True):
    paints: dict[str, Paint] = {}
    figures: dict[str, Kit] = {}
    parts: dict[str, list[FigurePart]] = {}


@cache
def catalogue() -> Catalogue:
    whole = Catalogue()
    for path in sorted((ASSETS / "figures").glob("*.toml")):
        file = msgspec.toml.decode(path.read_bytes(), type=Catalogue)
        whole.paints |= file.paints
        whole.figures |= file.figures
        whole.parts |= file.parts
    return whole


class Assembler:
    """Builds one figure, choosing its paints once so that its sleeves match."""

    def __init__(self, livery: Livery, chance: Random) -> None:
        self._chance = chance
        self._paints: dict[str, Packed] = {
            "coat": pack(vary(livery.coat, chance)),
            "bright": pack(livery.bright),
            "dark": pack(livery.dark),
        }

    def figure(self, model: Model, kit: Kit, variant: int) -> None:
        for slot in kit.parts:
            self.part(model, slot if isinstance(slot, str) else slot[variant % len(slot)])

    def _paint(self, name: str) -> Packed:
        if name not in self._paints:
            paint = catalogue().paints[name]
            self._paints[name] = pack(vary(self._chance.choice(paint.colours), self._chance, 0.06), paint.gloss)
        return self._paints[name]

    def part(self, model: Model, name: str) -> None:
        for piece in catalogue().parts[name]:
            for hand, spoke, number in product((1, -1) if piece.mirror else (1,), range(piece.ring), range(piece.row)):
                x, y, z = (start + number * step for start, step in zip(piece.at, piece.step, strict=True))
                turn = hand * piece.turn + 360 * spoke / piece.ring + self._chance.uniform(-1, 1) * piece.sway
                self._piece(model.at(hand * x, y, z, turn, piece.scale), piece, hand)

    def _piece(self, model: Model, piece: FigurePart, hand: int) -> None:
        paint, size = self._paint(piece.paint), piece.size
        if piece.ball:
            x, y, z = piece.ball
            wide, long, tall = size if len(size) == 3 else size * 3
            model.ball((hand * x, y, z), (wide, long, tall), paint)
        elif piece.box:
            x, y, z = piece.box
            model.at(hand * x, y, z).box(size[0], size[1], size[2], paint)
        elif piece.disc:
            x, y, z = piece.disc
            model.at(hand * x, y, z).disc(size[0], size[1], paint)
        elif piece.hoop:
            x, y, z = piece.hoop
            model.at(hand * x, y, z).hoop(size[0], size[1], paint)
        elif piece.rod:
            radii = size if len(size) > 1 else size * len(piece.rod)
            model.rod([(hand * x, y, z) for x, y, z in piece.rod], radii, paint)
        elif piece.plate:
            model.plate([(hand * x, y) for x, y in piece.plate], 0, size[0], paint)
        elif piece.drape:
            model.drape(size[0], piece.drape, size[1], paint, self._paint(piece.hem or piece.paint))
        else:
            self.part(model, piece.part)
