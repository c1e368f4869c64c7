"""The game's sounds, synthesised when they are first played."""

import io
import wave
from collections.abc import Callable

import numpy as np
import pygame
from numpy.typing import NDArray

RATE = 22050
Wave = NDArray[np.float64]


def _clock(seconds: float) -> Wave:
    return np.arange(int(seconds * RATE), dtype=np.float64) / RATE


def _ring(pitch: float, seconds: float, overtones: tuple[float, ...] = (1,)) -> Wave:
    """Something struck: higher overtones are quieter."""
    time = _clock(seconds)
    tone = np.zeros_like(time)
    for order, ratio in enumerate(overtones, 1):
        tone += np.sin(2 * np.pi * pitch * ratio * time) / order
    return tone * np.exp(-6 * time / seconds) * np.minimum(time / 0.001, 1)


def _rush(seconds: float, muffle: int) -> Wave:
    """A fading burst of noise, duller as `muffle` grows."""
    time = _clock(seconds)
    window = np.hanning(muffle + 2)
    hiss = np.convolve(np.random.default_rng(muffle).normal(size=len(time)), window / np.linalg.norm(window), "same")
    burst: Wave = 0.4 * hiss * np.exp(-6 * time / seconds)
    return burst


def _brass(pitch: float, seconds: float) -> Wave:
    time = _clock(seconds)
    swell = np.minimum(time / 0.04, 1) * np.minimum((seconds - time) / (0.4 * seconds), 1)
    phase = 2 * np.pi * pitch * time + 0.25 * np.sin(2 * np.pi * 5.5 * time)
    tone = np.zeros_like(time)
    for harmonic in range(1, 7):
        tone += np.sin(harmonic * phase) * swell ** (1 + harmonic / 3) / harmonic**1.5
    return tone


def _mix(loudness: float, *parts: tuple[float, Wave]) -> Wave:
    """Lay each part down at its time in seconds, and scale the whole to peak at `loudness`."""
    track = np.zeros(max(int(start * RATE) + len(part) for start, part in parts))
    for start, part in parts:
        track[int(start * RATE) :][: len(part)] += part
    return track * (loudness / float(np.abs(track).max()))


def _dice() -> Wave:
    bounces = (0, 0.035, 0.09, 0.12, 0.19, 0.23, 0.3, 0.34, 0.39, 0.42)
    clacks = [_ring(900 + 370 * (count * 3 % 5), 0.035, (1, 1.7)) + _rush(0.035, 4) for count in range(len(bounces))]
    return _mix(0.35, *((start, clack * (1 - 1.7 * start)) for start, clack in zip(bounces, clacks, strict=True)))


def _volley() -> Wave:
    shots = [(start, _rush(0.3, 9 + 4 * count)) for count, start in enumerate((0, 0.05, 0.08, 0.15, 0.24))]
    return _mix(0.45, *shots, (0, _ring(70, 0.4)), (0.1, _rush(0.7, 70)))


def _clash() -> Wave:
    steel = (1, 1.51, 2.32, 2.95)
    blows = [(start, _ring(pitch, 0.3, steel) + _rush(0.3, 5) / 2) for start, pitch in ((0, 1180), (0.13, 1420))]
    return _mix(0.3, *blows, (0, _ring(110, 0.15)))


def _victory() -> Wave:
    call = [(0.14 * beat, _brass(pitch, 0.16)) for beat, pitch in enumerate((262, 330, 392))]
    return _mix(0.4, *call, *((0.44, _brass(pitch, 0.9) * 0.7) for pitch in (330, 392, 523)))


RECIPES: dict[str, Callable[[], Wave]] = {
    "click": lambda: _mix(0.18, (0, _ring(880, 0.04, (1, 2.3)))),
    "dice": _dice,
    "step": lambda: _mix(0.22, *((start, _ring(150, 0.08) + _rush(0.08, 24)) for start in (0, 0.13))),
    "volley": _volley,
    "clash": _clash,
    "fall": lambda: _mix(0.3, (0, _ring(190, 0.12, (1, 2.6))), (0.09, _ring(120, 0.22) + _rush(0.22, 40))),
    "horn": lambda: _mix(0.3, (0, _brass(196, 0.22)), (0.2, _brass(294, 0.6))),
    "whistle": lambda: _mix(0.16, (0, _ring(1570, 0.1)), (0.08, _ring(2090, 0.25))),
    "drum": lambda: _mix(0.3, *((start, _ring(98, 0.25, (1, 1.6)) + _rush(0.25, 14)) for start in (0, 0.11, 0.22))),
    "brace": lambda: _mix(
        0.2, (0, _ring(130, 0.14, (1, 2.4)) + _rush(0.14, 18)), (0.02, _ring(610, 0.1, (1, 1.5)) / 3)
    ),
    "falter": lambda: _mix(0.26, (0, _brass(220, 0.2)), (0.18, _brass(208, 0.2)), (0.36, _brass(165, 0.45))),
    "refuse": lambda: _mix(0.22, (0, _ring(233, 0.14, (1, 2))), (0.09, _ring(175, 0.22, (1, 2)))),
    "victory": _victory,
}


def _recording(name: str) -> io.BytesIO:
    """As a WAV file, so that the mixer converts it to whatever the device wants."""
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes((RECIPES[name]() * 32767).astype("<i2").tobytes())
    file.seek(0)
    return file


class Sounds:
    """Plays the RECIPES by name. The audio device is opened for the first sound; without one, all is silent."""

    def __init__(self, muted: bool = False) -> None:
        self.muted = muted
        self._no_device = False
        self._made: dict[str, pygame.mixer.Sound] = {}

    def play(self, name: str) -> None:
        if self.muted or self._no_device:
            return
        if not pygame.mixer.get_init():
            self._made.clear()
            try:
                pygame.mixer.init()
            except pygame.error:
                self._no_device = True
                return
        if name not in self._made:
            self._made[name] = pygame.mixer.Sound(_recording(name))
        self._made[name].play()
