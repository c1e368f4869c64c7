"""Keys by the names on their caps: "M", "Enter", "Esc", "Ctrl+Shift+Z", "F1", "Left", "+", "?"."""

from functools import lru_cache

import pygame

_COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI  # A Mac's Command key does as Ctrl.
_MODIFIERS = {"Ctrl": pygame.KMOD_LCTRL, "Shift": pygame.KMOD_LSHIFT, "Alt": pygame.KMOD_LALT}
_SHORT_NAMES = {"Enter": "RETURN", "Esc": "ESCAPE", "Del": "DELETE", "PgUp": "PAGEUP", "PgDn": "PAGEDOWN"}


@lru_cache(maxsize=256)
def parse(name: str) -> tuple[int, int]:
    """The key code and modifier bits that a name stands for."""
    held, _, last = name[:-1].rpartition("+")
    cap = last + name[-1]
    code = ord(cap.lower()) if len(cap) == 1 else getattr(pygame, f"K_{_SHORT_NAMES.get(cap, cap.upper())}")
    return code, sum(_MODIFIERS[word] for word in held.split("+") if word)


def is_key(event: pygame.Event, name: str) -> bool:
    """Whether the event is a press of this key, with just these modifiers."""
    if event.type != pygame.KEYDOWN:
        return False
    code, wanted = parse(name)
    if len(name) == 1 and not name.isalpha() and getattr(event, "unicode", "") == name:
        return not event.mod & _COMMAND or bool(event.mod & pygame.KMOD_ALT)  # Some keyboards need Shift or AltGr.
    pressed = pygame.K_RETURN if event.key == pygame.K_KP_ENTER else event.key
    groups = (_COMMAND, pygame.KMOD_SHIFT, pygame.KMOD_ALT)
    return pressed == code and all(bool(event.mod & group) == bool(wanted & group) for group in groups)
