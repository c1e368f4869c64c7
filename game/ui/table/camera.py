"""Which part of the table is in view, and how large."""

from pygame import Rect

from game.geometry.shapes import Bounds, Point, between, clamp

MOST_PPI = 200.0
_GLIDE = 9.0


class Camera:
    """Shows the whole table until it is told otherwise. It never lets the table slide out of its `rect`."""

    def __init__(self, size: Point) -> None:
        self.size = size
        self.rect = Rect(0, 0, 100, 100)
        # 1 is the whole table. Kept instead of pixels to the inch, so that a resized window shows the same ground.
        self.zoom = 1.0
        self.centre: Point = (size[0] / 2, size[1] / 2)
        self._goal: tuple[Point, float] | None = None
        self.ppi = 1.0
        self.origin: Point = (0.0, 0.0)
        self._settle()

    @property
    def gliding(self) -> bool:
        return self._goal is not None

    @property
    def table_rect(self) -> Rect:
        return Rect(self.origin, (round(self.size[0] * self.ppi), round(self.size[1] * self.ppi)))

    @property
    def in_view(self) -> Bounds:
        return Bounds(*self.to_table(self.rect.topleft), *self.to_table(self.rect.bottomright))

    def to_screen(self, point: Point) -> Point:
        return self.origin[0] + point[0] * self.ppi, self.origin[1] + point[1] * self.ppi

    def to_table(self, pixel: Point) -> Point:
        return (pixel[0] - self.origin[0]) / self.ppi, (pixel[1] - self.origin[1]) / self.ppi

    def rect_of(self, bounds: Bounds) -> Rect:
        (left, top), (right, bottom) = self.to_screen(bounds[:2]), self.to_screen(bounds[2:])
        return Rect(left, top, right - left, bottom - top)

    def place(self, rect: Rect) -> None:
        self.rect = Rect(rect.topleft, (max(rect.width, 1), max(rect.height, 1)))
        self._settle()

    def zoom_about(self, pixel: Point, factor: float) -> None:
        """The spot under the pixel stays there."""
        spot, before = self.to_table(pixel), self.zoom
        self.zoom = self._allowed(self.zoom * factor)
        self.centre, self._goal = between(spot, self.centre, before / self.zoom), None
        self._settle()

    def pan(self, pixels: Point) -> None:
        self.centre = self.centre[0] - pixels[0] / self.ppi, self.centre[1] - pixels[1] / self.ppi
        self._goal = None
        self._settle()

    def frame(self, bounds: Bounds | None = None, glide: bool = False) -> None:
        """Fill the view with these bounds, or with the whole table."""
        bounds = bounds or Bounds(0, 0, *self.size)
        width, height = max(bounds.right - bounds.left, 1.0), max(bounds.bottom - bounds.top, 1.0)
        self._go(bounds.middle, min(self.rect.width / width, self.rect.height / height) / self._whole_ppi, glide)

    def reveal(self, bounds: Bounds, glide: bool = True) -> None:
        """Bring the bounds into view, if they are not, drawing back only as far as that needs."""
        wanted = self.rect_of(bounds).clip(self.table_rect)
        if wanted and not self.rect.inflate(2, 2).contains(wanted):
            fits = min(1.0, self.rect.width / wanted.width, self.rect.height / wanted.height)
            self._go(bounds.middle, self.zoom * fits, glide)

    def update(self, dt: float) -> None:
        if self._goal:
            (centre, zoom), share = self._goal, min(1.0, dt * _GLIDE)
            before = self.origin, self.ppi
            self.centre, self.zoom = between(self.centre, centre, share), self.zoom + (zoom - self.zoom) * share
            self._settle()
            if dt and before[0] == self.origin and abs(before[1] - self.ppi) < 0.01:
                self._go(centre, zoom, glide=False)

    def _go(self, centre: Point, zoom: float, glide: bool) -> None:
        self._goal = (centre, self._allowed(zoom)) if glide else None
        if not glide:
            self.centre, self.zoom = centre, zoom
            self._settle()

    @property
    def _whole_ppi(self) -> float:
        return min(self.rect.width / self.size[0], self.rect.height / self.size[1])

    def _allowed(self, zoom: float) -> float:
        return clamp(zoom, 1.0, max(1.0, MOST_PPI / self._whole_ppi))

    def _settle(self) -> None:
        self.zoom = self._allowed(self.zoom)
        self.ppi = self._whole_ppi * self.zoom
        x, y = (
            clamp(at, half := min(pixels / self.ppi, length) / 2, length - half)
            for at, pixels, length in zip(self.centre, self.rect.size, self.size, strict=True)
        )
        self.centre = x, y
        self.origin = round(self.rect.centerx - x * self.ppi), round(self.rect.centery - y * self.ppi)
