"""Finding a display and opening the window on it."""

import os

import pygame

from game.ui.kit import shapes
from game.ui.kit.layout import DESIGN_SIZE

SMALLEST = (1024, 576)


def has_display() -> bool:
    """Whether a window would be seen. SDL falls back on invisible drivers, which count only if they were asked for."""
    try:
        _start_display()
    except pygame.error:
        return False
    driver = pygame.display.get_driver()
    return driver not in ("offscreen", "dummy", "evdev") or driver == os.environ.get("SDL_VIDEODRIVER", "").lower()


def open_window(size: tuple[int, int] | None, remembered: tuple[int, int] | None) -> pygame.Window:
    """A window of exactly `size`; failing that, the remembered size or a comfortable one, within the desktop."""
    _start_display()
    if size is None:
        across, down = pygame.display.get_desktop_sizes()[0]
        width, height = remembered or (max(DESIGN_SIZE[0], across * 3 // 4), max(DESIGN_SIZE[1], down * 3 // 4))
        share = 1.0 if remembered else 0.9  # Room for the title bar and the task bar.
        size = (max(SMALLEST[0], min(width, int(across * share))), max(SMALLEST[1], min(height, int(down * share))))
    window = pygame.Window("Rank & Rabble", size, resizable=True)
    window.minimum_size = SMALLEST
    window.set_icon(shapes.die(6, 40, "scoring", 9))
    window.get_surface()  # This also gives `Surface.convert` its format.
    return window


def _start_display() -> None:
    # Otherwise Windows reports a scaled screen as smaller than it is, and blurs the window up to size.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    pygame.display.init()
