"""The two makes of unit: bands of models on round bases, and blocks of square companies."""

import math
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from game.caching import cached_property
from game.geometry.shapes import Bounds, Box, Disc, Point, bounds_of, centroid, gap, heading, shifted
from game.rules.table import Side

COMPANY = 2.0
Kind = Literal["lone", "squad", "mob", "regiment", "horde"]
Formation = Literal["line", "column"]


class Model(Struct, frozen=True, dict=True, omit_defaults=True):
    id: str
    profile: str
    at: Point
    radius: float
    # Its place among all the scenario's models, which settles ties.
    listed: int
    wounds: int = 0
    shock: int = 0
    # A squad's goon with a profile and weapons of its own.
    specialist: bool = False

    @cached_property
    def base(self) -> Disc:
        return Disc(self.at, self.radius)


class Hero(Struct, frozen=True):
    """A lone model who has joined a mob or a block, and has no base on the table until it leaves."""

    id: str
    name: str
    model: Model


class Band(Struct, frozen=True, dict=True, tag="band", omit_defaults=True):
    """A lone model, a squad or a mob. A squad's `profile` is its goons'."""

    id: str
    name: str
    side: Side
    kind: Literal["lone", "squad", "mob"]
    profile: str
    models: tuple[Model, ...]
    leader: str | None = None
    # The model that has had its turn this round, as a leader, ahead of the rest.
    acted_early: str | None = None
    aiming_at: str | None = None
    pinned: bool = False
    fleeing: bool = False
    made_in_round: int = 0
    losses: int = 0
    lost_this_round: bool = False
    braced: bool = False
    # Driven back, it may not charge until its next turn has ended.
    reeling: bool = False
    hero: Hero | None = None

    @cached_property
    def bases(self) -> tuple[Disc, ...]:
        return tuple([model.base for model in self.models])

    @property
    def footprint(self) -> tuple[Disc, ...]:
        return self.bases

    @cached_property
    def bounds(self) -> Bounds:
        return bounds_of([model.at for model in self.models]).grown(max([model.radius for model in self.models]))

    @cached_property
    def centre(self) -> Point:
        return centroid([model.at for model in self.models])

    @cached_property
    def extent(self) -> float:
        """No part of it is farther than this from its centre."""
        return max([math.dist(self.centre, model.at) + model.radius for model in self.models])

    @cached_property
    def head(self) -> Model:
        """The leader, or else the first model."""
        return self.model(self.leader) if self.leader else self.models[0]

    @cached_property
    def profiles(self) -> frozenset[str]:
        return frozenset(profiles_in(self))

    @cached_property
    def gaps_from_head(self) -> dict[str, float]:
        head = self.head.base
        return {model.id: gap(head, model.base) for model in self.models}

    def model(self, id: str) -> Model:
        return next(model for model in self.models if model.id == id)

    def moved_to(self, places: dict[str, Point]) -> "Band":
        models = [replace(model, at=places[model.id]) if model.id in places else model for model in self.models]
        return replace(self, models=tuple(models))


class Pose(Struct, frozen=True):
    """The middle of a block's front edge, and its facing."""

    at: Point
    facing: float


class Block(Struct, frozen=True, dict=True, tag="block", omit_defaults=True):
    """A regiment or a horde."""

    id: str
    name: str
    side: Side
    kind: Literal["regiment", "horde"]
    profile: str
    at: Point
    facing: float
    files: int
    ranks: int
    resolve: int
    aiming_at: str | None = None
    braced: bool = False
    reeling: bool = False
    hero: Hero | None = None

    @property
    def companies(self) -> int:
        return self.files * self.ranks

    @property
    def width(self) -> float:
        return self.files * COMPANY

    @property
    def depth(self) -> float:
        return self.ranks * COMPANY

    @property
    def pose(self) -> Pose:
        return Pose(self.at, self.facing)

    @cached_property
    def box(self) -> Box:
        ahead = heading(self.facing)
        half_depth = self.depth / 2
        return Box(shifted(self.at, ahead, -half_depth), ahead, self.width / 2, half_depth)

    @cached_property
    def bases(self) -> tuple[Box, ...]:
        """The companies: the front rank first, from left to right."""
        box, half = self.box, COMPANY / 2
        return tuple(
            Box(
                box.place((2 * file + 1 - self.files) * half, (self.ranks - 1 - 2 * rank) * half), box.ahead, half, half
            )
            for rank in range(self.ranks)
            for file in range(self.files)
        )

    @property
    def footprint(self) -> tuple[Box]:
        return (self.box,)

    @cached_property
    def bounds(self) -> Bounds:
        return bounds_of(self.box.corners())

    @property
    def centre(self) -> Point:
        return self.box.at

    @cached_property
    def profiles(self) -> frozenset[str]:
        return frozenset(profiles_in(self))

    @property
    def extent(self) -> float:
        return math.hypot(self.width, self.depth) / 2

    def posed(self, at: Point, facing: float) -> "Block":
        # Far finer than the tape, so that blocks in contact stay so, yet rid of floating point's dust.
        return replace(self, at=(round(at[0], 6) + 0.0, round(at[1], 6) + 0.0), facing=round(facing % 360, 6) % 360.0)


Unit = Band | Block


def models_in(unit: Unit) -> tuple[Model, ...]:
    """With any hero who has joined it. A block has no others."""
    own = unit.models if isinstance(unit, Band) else ()
    return (*own, unit.hero.model) if unit.hero else own


def profiles_in(unit: Unit) -> set[str]:
    return {unit.profile, *[model.profile for model in models_in(unit)]}
