"""The strip under the table: who was winning through the battle, the rounds, and the place to scrub."""

from pygame import Rect

from game.ui.cards.win_probability import WinProbability
from game.ui.kit import Ui, theme
from game.ui.replay.playhead import Playhead

HEIGHT = 76
_KNOB = 9


class Timeline:
    def __init__(self, playhead: Playhead, estimate: WinProbability) -> None:
        self.playhead, self.estimate = playhead, estimate

    def draw(self, ui: Ui, rect: Rect) -> None:
        playhead, chart = self.playhead, rect.copy()
        track = ui.cut_bottom(chart, 20)
        chart = ui.inset(chart, _KNOB, 0)
        ui.box(chart, theme.WELL)
        self.estimate.draw(ui, plot := ui.inset(chart, 0, 3))
        ui.text("Who was winning", (plot.left + ui.px(6), plot.top), theme.SMALL, theme.MUTED)
        x = self._x(chart, playhead.at)
        ui.rule((x, chart.top), (x, track.centery), theme.GOLD)
        # So that the chart scrubs too, the slider reaches up over it.
        whole = Rect(rect.left, rect.top, rect.width, 2 * (track.centery - rect.top))
        with ui.clipped(rect):
            at = ui.slider(whole, "Timeline", playhead.at, 0, playhead.end, 1)
        if at != playhead.at:
            playhead.go_to(at)
        self._draw_rounds(ui, chart)
        for point in self.estimate.turning_points:
            mark = Rect(0, 0, ui.px(16), ui.px(16)).move_to(center=(self._x(chart, point.orders), chart.top))
            ui.diamond(mark.center, 15, theme.SIDE_FILL[point.favours])
            if ui.area(mark, "Turning point", tip=point.text):
                playhead.watch(point.orders)

    def _draw_rounds(self, ui: Ui, chart: Rect) -> None:
        starts = [self._x(chart, start) for start in self.playhead.rounds.values()]
        for (round, start), left, right in zip(
            self.playhead.rounds.items(), starts, [*starts[1:], chart.right], strict=True
        ):
            if start:
                ui.rule((left, chart.top), (left, chart.bottom))
            label = f"Round {round}" if right - left > ui.px(70) else str(round)
            at = (left + ui.px(6), chart.bottom - ui.px(11))
            if right - left > ui.px(24) and ui.link(label, at, tip=f"Go to the start of round {round}"):
                self.playhead.go_to(start)

    def _x(self, chart: Rect, orders: int) -> int:
        return chart.left + chart.width * orders // max(1, self.playhead.end)
