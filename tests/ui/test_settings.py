import json

import pytest

from game.ui.screen import Screen
from game.ui.screens.options import Options
from game.ui.settings import Settings, SideSettings, load_settings, save_settings, settings_file


def store(content):
    settings_file().parent.mkdir(parents=True)
    settings_file().write_bytes(content)


def test_settings_come_back_as_saved():
    assert load_settings() == Settings()
    settings = Settings(ui_scale=1.2, window_size=(1400, 800), red=SideSettings(allocate_for_me=True))
    save_settings(settings)
    assert load_settings() == settings
    assert json.loads(settings_file().read_text())["version"] == 1


@pytest.mark.parametrize("content", [b"", b"[1]", b'{"muted": tr', b"\xff\xfe", b'{"a":' + b"[" * 99_999], ids=len)
def test_a_damaged_file_gives_defaults_and_is_set_aside(content):
    store(content)
    assert load_settings() == Settings()
    save_settings(Settings(muted=True))
    assert load_settings().muted and settings_file().with_suffix(".damaged").read_bytes() == content


def test_a_newer_file_is_read_where_it_can_be_and_loses_nothing():
    newer = {"version": 9, "muted": True, "animation_speed": "warp", "ui_scale": 0, "pets": 2, "red": {"flag": "x"}}
    store(b"\xef\xbb\xbf" + json.dumps(newer).encode())
    settings = load_settings()
    assert settings == Settings(muted=True)
    settings.red.leaders_stay = True
    save_settings(settings)
    newer["red"] |= {"leaders_stay": True, "allocate_for_me": False}
    assert newer.items() <= json.loads(settings_file().read_text()).items()


def test_values_typed_by_hand_are_understood(drive):
    store(b'{"animation_speed": " Fast", "ui_scale": "1.25", "window_size": [1400.0, 900]}')
    assert load_settings() == Settings(ui_scale=1.25, animation_speed="fast", window_size=(1400, 900))
    assert not drive(Screen()).sees("settings.json")


@pytest.mark.parametrize(
    ("content", "cause"), [(b'{"muted": true,}', "trailing comma"), (b'{"ui_scale": 9}', "ui_scale keeps its usual")]
)
def test_the_player_is_told_what_could_not_be_read(drive, content, cause):
    store(content)
    assert drive(Screen()).sees(cause)


def test_options_are_saved_as_they_change(drive):
    player = drive(Screen(), (1920, 1080))
    player.app.push(Options())
    player.frames()
    for label in ("Fast", "Sound", "More size"):
        player.click(label)
    player.click("Allocate for me", nth=1)
    player.key("Esc")
    red = SideSettings(allocate_for_me=True)
    assert load_settings() == Settings(ui_scale=1.1, animation_speed="fast", muted=True, red=red)
    assert player.app.scale == 1.1 and len(player.app.screens) == 1


def test_a_folder_that_cannot_be_written_is_only_a_warning(drive, home):
    home.write_text("a file is in the way")
    player = drive(Options())
    player.click("Sound")
    assert player.app.settings.muted and player.sees("could not be saved")
