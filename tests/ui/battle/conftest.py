import pytest

from game.rules.record import Record
from game.ui.battle.screen import BattleScreen
from tests.ui.battle.player import Player


@pytest.fixture
def sit_down(drive):
    """`sit_down(battle)` opens the battle screen, for two humans unless told otherwise."""

    def start(battle, red="human", blue="human", size=(1280, 720), speed="instant", keep=False, asks_always=False):
        screen = BattleScreen(Record(battle, {"red": red, "blue": blue}), keep=keep)
        screen.asks_always = asks_always
        player = Player(drive(screen, size).app, screen)
        player.app.settings.animation_speed = speed
        player.settle()
        return player

    return start
