import numpy as np
import pygame
import pytest

from game.art.sounds import RATE, RECIPES, Sounds


@pytest.fixture(autouse=True)
def closed_mixer():
    pygame.mixer.quit()
    yield
    pygame.mixer.quit()


@pytest.mark.parametrize("name", ["click", "dice", "step", "volley", "clash", "fall", "horn", "refuse", "victory"])
def test_a_sound_is_short_and_gentle_and_ends_without_a_pop(name):
    wave = RECIPES[name]()
    assert len(wave) < 1.5 * RATE
    assert 0.1 < np.abs(wave).max() < 0.5
    assert abs(wave[-1]) < 0.005


def test_the_device_is_opened_only_for_a_sound_that_is_heard():
    sounds = Sounds(muted=True)
    sounds.play("horn")
    assert not pygame.mixer.get_init()
    sounds.muted = False
    sounds.play("victory")
    assert pygame.mixer.get_busy()


def test_no_audio_device_is_no_error(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    Sounds().play("dice")
    assert not pygame.mixer.get_init()
