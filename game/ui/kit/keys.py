"""Keys by the names on their caps: "M", "Enter", "Esc", "Ctrl+Shift+Z", "F1", "Left", "+", "?"."""

import string
import sys
from functools import lru_cache

import pygame

_COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI  # A Mac's Command key does as Ctrl.
_MODIFIERS = {"Ctrl": pygame.KMOD_LCTRL, "Shift": pygame.KMOD_LSHIFT, "Alt": pygame.KMOD_LALT}
_SHORT_NAMES = {"Enter": "RETURN", "Esc": "ESCAPE", "Del": "DELETE", "PgUp": "PAGEUP", "PgDn": "PAGEDOWN"}
_TWINS = {pygame.K_KP_ENTER: pygame.K_RETURN, pygame.K_KP_PLUS: pygame.K_PLUS, pygame.K_KP_MINUS: pygame.K_MINUS}
# The caps of a US keyboard, by scancode.
_US_CAPS = dict(enumerate(string.ascii_lowercase, pygame.KSCAN_A)) | {
    pygame.KSCAN_LEFTBRACKET: "[",
    pygame.KSCAN_RIGHTBRACKET: "]",
    pygame.KSCAN_COMMA: ",",
    pygame.KSCAN_PERIOD: ".",
}
_OTHER_ALPHABETS = range(0x370, sys.maxunicode)  # Greek, and all that follows it in Unicode.
# With text input off, an event does not say what Shift or AltGr made of a key. These are the keys that bear each
# sign on the common layouts: US and British, German, French, Spanish, Italian and Russian.
_WITH_SHIFT = {"?": "/ß,'7", "+": "=", ".": ";", "~": "`"}
_WITH_ALTGR = {"[": "85(", "]": "9)"}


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
    pressed = _key_code(event)
    if len(name) == 1 and not name.isalpha() and _types_sign(event, name):
        return not event.mod & _COMMAND or bool(event.mod & pygame.KMOD_ALT)  # Windows reports AltGr as Ctrl+Alt.
    if code == pygame.K_DELETE and pressed == pygame.K_BACKSPACE:  # A Mac's delete key.
        pressed = code
    groups = (_COMMAND, pygame.KMOD_SHIFT, pygame.KMOD_ALT)
    return pressed == code and all(bool(event.mod & group) == bool(wanted & group) for group in groups)


def _key_code(event: pygame.Event) -> int:
    """On a layout without Latin letters, a key stands for the letter in its place on a US keyboard."""
    cap = _US_CAPS.get(getattr(event, "scancode", 0))
    greek_q = cap == "q" and event.key == pygame.K_SEMICOLON
    if cap and (event.key in _OTHER_ALPHABETS or greek_q):
        return ord(cap)
    return _TWINS.get(event.key, int(event.key))


def _types_sign(event: pygame.Event, sign: str) -> bool:
    keys = _WITH_SHIFT if event.mod & pygame.KMOD_SHIFT else {}
    if event.mod & (pygame.KMOD_RALT | pygame.KMOD_MODE):
        keys = _WITH_ALTGR
    return event.key in map(ord, keys.get(sign, "")) or getattr(event, "unicode", "") == sign
