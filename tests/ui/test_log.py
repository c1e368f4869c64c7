import pytest

from game.rules.rule_ids import Rule
from game.ui.cards.log import draw_log
from game.ui.event_text import Line
from game.ui.kit import painter
from game.ui.screen import Screen


@pytest.mark.parametrize("grown", ["subject", "deed", "detail"])
def test_an_entry_has_a_tooltip_exactly_when_it_is_cut_short(drive, monkeypatch, grown):
    short = Line(side="red", subject="Orcs", deed="moved", detail="far", rule=Rule.TABLE_DEPLOY)
    drawn, render = [], painter.render
    monkeypatch.setattr(painter, "render", lambda text, *style: drawn.append(text) or render(text, *style))

    class Log(Screen):
        line = short

        def draw(self, ui):
            draw_log(ui, ui.centred(ui.rect, 330, 200), [self.line])

    player, seen = drive(Log()), set()
    for length in range(25, 90):
        Log.line = short._replace(**{grown: "i" * length})
        drawn.clear()
        player.app.redraw()
        player.frames()
        cut = any("…" in text for text in drawn)
        assert ("Log entry" in player.labels) == cut
        seen.add(cut)
    assert seen == {True, False}
