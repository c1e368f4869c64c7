"""The player's preferences, kept as JSON in the user folder."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from game.content.writing import write_file
from game.folders import user_folder

FORMAT_VERSION = 1
Speed = Literal["slow", "normal", "fast", "instant"]
_Pixels = Annotated[int, msgspec.Meta(ge=1, le=16384)]
Warn = Callable[[str], object]
_DURATIONS = {"slow": 1.7, "normal": 1.0, "fast": 0.45, "instant": 0.0}


class SideSettings(msgspec.Struct):
    leaders_stay: bool = False
    allocate_for_me: bool = False


class Settings(msgspec.Struct):
    ui_scale: Annotated[float, msgspec.Meta(ge=0.5, le=2)] = 1.0
    animation_speed: Speed = "normal"
    muted: bool = False
    full_screen: bool = False
    window_size: tuple[_Pixels, _Pixels] | None = None
    red: SideSettings = msgspec.field(default_factory=SideSettings)
    blue: SideSettings = msgspec.field(default_factory=SideSettings)
    guided_battle_done: bool = False

    def side(self, side: str) -> SideSettings:
        return self.red if side == "red" else self.blue

    def duration(self, seconds: float) -> float:
        """How long an animation lasts at the chosen speed: no time at all if that is instant."""
        return seconds * _DURATIONS[self.animation_speed]


def settings_file() -> Path:
    return user_folder() / "settings.json"


def _ignore(warning: str) -> None:
    pass


def load_settings(warn: Warn = _ignore) -> Settings:
    """Whatever can be read of the file, and defaults for the rest, of which `warn` is told. Never fails."""
    return _salvage(_stored(warn) or {}, warn)


def save_settings(settings: Settings) -> None:
    """Write atomically, keeping all that this release does not understand. Raises `OSError` or `BadFile`."""
    path, stored = settings_file(), _stored()
    path.parent.mkdir(parents=True, exist_ok=True)
    if stored is None and path.is_file():
        path.replace(path.with_suffix(".damaged"))
    merged = {"version": FORMAT_VERSION, **(stored or {})}
    understood = msgspec.to_builtins(_salvage(merged))
    for name, value in msgspec.to_builtins(settings).items():
        if name not in merged or value != understood[name]:
            old = merged.get(name)
            merged[name] = old | value if isinstance(old, dict) and isinstance(value, dict) else value
    write_file(path, msgspec.json.format(msgspec.json.encode(merged)), overwrite=True)


def _stored(warn: Warn = _ignore) -> dict[str, object] | None:
    try:
        return msgspec.json.decode(settings_file().read_text("utf-8-sig"), type=dict[str, object])
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, RecursionError, msgspec.DecodeError) as error:
        warn(f"{settings_file()} cannot be read, so the usual settings are used: {error}")
        return None


def _salvage(stored: dict[str, object], warn: Warn = _ignore) -> Settings:
    settings = Settings()
    for name in filter(stored.__contains__, Settings.__struct_fields__):
        value = stored[name]
        typed = {name: value.strip().lower() if isinstance(value, str) else value}
        try:
            setattr(settings, name, getattr(msgspec.convert(typed, Settings, strict=False), name))
        except msgspec.ValidationError as error:
            warn(f"{settings_file()}: {name} keeps its usual value: {error}")
    return settings
