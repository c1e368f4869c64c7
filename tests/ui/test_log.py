import pytest

from game.rules.rule_ids import Rule
from game.ui.cards.log import draw_log
from game.ui.event_text import Line
from game.ui.kit import painter
from game.ui.screen import Screen

SHORT = Line(side="red", subject="Orcs", deed="moved", detail="far", rule=Rule.TABLE_DEPLOY)


class Log(Screen):
    def __init__(self, lines):
        self.lines = lines

    def draw(self, ui):
        draw_log(ui, ui.centred(ui.rect, 330, 300), self.lines)


@pytest.mark.parametrize("grown", ["subject", "deed", "detail"])
def test_a_long_entry_is_shown_whole_and_pushes_the_next_down(drive, monkeypatch, grown):
    drawn, render = [], painter.render
    monkeypatch.setattr(painter, "render", lambda text, *style: drawn.append(text) or render(text, *style))
    log, tops = Log([]), []
    player = drive(log)
    for words in (1, 20, 40):
        log.lines = [SHORT._replace(**{grown: " ".join(["ZZ"] * words)}), SHORT._replace(rule=Rule.TABLE_ROOM)]
        player.app.redraw()
        drawn.clear()
        player.frames(1)
        assert "".join(drawn).count("ZZ") == words
        tops.append(player.widget(Rule.TABLE_ROOM).rect.top)
    assert tops[0] < tops[1] < tops[2]


def test_a_long_log_shows_its_end(drive):
    player = drive(Log([SHORT._replace(deed=f"moved {number}") for number in range(500)]))
    assert player.sees("moved 499") and not player.sees("moved 480")
