import pygame
import pytest

from game.ui.kit.keys import is_key
from game.ui.screen import Screen

NAMES = ["M", "Q", "X", "Z", "Ctrl+Z", "?", "+", "[", "Del", "Backspace"]


@pytest.mark.parametrize(
    ("cap", "place", "mod", "names"),
    [
        pytest.param("ь", pygame.KSCAN_M, 0, ["M"], id="Russian"),
        pytest.param("я", pygame.KSCAN_Z, pygame.KMOD_LCTRL, ["Ctrl+Z"], id="Russian with Ctrl"),
        pytest.param("χ", pygame.KSCAN_X, 0, ["X"], id="Greek"),
        pytest.param(";", pygame.KSCAN_Q, 0, ["Q"], id="Greek Q"),
        pytest.param("z", pygame.KSCAN_Y, 0, ["Z"], id="German goes by the cap"),
        pytest.param(",", pygame.KSCAN_M, 0, [], id="French comma"),
        pytest.param("/", pygame.KSCAN_SLASH, pygame.KMOD_LSHIFT, ["?"], id="US question mark"),
        pytest.param("ß", pygame.KSCAN_MINUS, pygame.KMOD_RSHIFT, ["?"], id="German question mark"),
        pytest.param("8", pygame.KSCAN_8, pygame.KMOD_LCTRL | pygame.KMOD_RALT, ["["], id="German bracket"),
        pytest.param("\b", pygame.KSCAN_BACKSPACE, 0, ["Del", "Backspace"], id="Mac delete"),
    ],
)
def test_shortcuts_on_other_keyboards(cap, place, mod, names):
    event = pygame.Event(pygame.KEYDOWN, key=ord(cap), scancode=place, mod=mod, unicode="")
    assert [name for name in NAMES if is_key(event, name)] == names


def test_text_input_is_on_only_while_a_field_has_the_focus(drive, monkeypatch):
    class Form(Screen):
        def draw(self, ui):
            ui.field(pygame.Rect(10, 10, 200, 30), "Name", "")

    switched = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: switched.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: switched.append("off"))
    player = drive(Form())
    player.click("Name")
    player.key("Esc")
    assert switched == ["off", "on", "off"]
