"""Random obstacles, both in an index and for shapely to judge."""

import shapely

from game.geometry.index import Index
from game.geometry.polygons import convex_pieces
from game.geometry.shape_store import ShapeStore
from game.geometry.shapes import Box, Disc, heading
from tests.rules.positions import blob

SIZE = (24.0, 24.0)


class Things:
    """Each is a shape and a rim round it, so that discs are exact."""

    def __init__(self, things):
        self.things = things

    def distance(self, geometry):
        return min(max(0.0, shape.distance(geometry) - rim) for shape, rim in self.things)

    def grown(self, by):
        return shapely.union_all([shape.buffer(rim + by, quad_segs=8) for shape, rim in self.things])


def spot(rng):
    return rng.uniform(0.5, SIZE[0] - 0.5), rng.uniform(0.5, SIZE[1] - 0.5)


def outline(box):
    return shapely.Polygon(box.corners())


def clutter(rng, each=4):
    index, things = Index(ShapeStore()), []
    for number in range(each):
        polygon = tuple(map(tuple, blob(rng, *spot(rng), 4)))
        disc, box = Disc(spot(rng), rng.uniform(0.5, 1.2)), Box(spot(rng), heading(rng.uniform(0, 360)), 2, 1)
        index.store.put(f"piece {number}", convex_pieces([polygon]), 1)
        index.store.put(f"bases {number}", [disc, box], 1)
        things += [(shapely.Polygon(polygon), 0.0), (shapely.Point(disc.at), disc.radius), (outline(box), 0.0)]
    return index, Things(things)
