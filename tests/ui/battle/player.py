from tests.ui.driver import Driver


class Player(Driver):
    """A driver who points at places on the table, in inches."""

    def __init__(self, app, screen):
        super().__init__(app)
        self.screen = screen

    @property
    def battle(self):
        return self.screen.battle

    def at(self, x, y):
        return self.screen.view.camera.to_screen((x, y))

    def on(self, unit):
        return self.at(*self.battle.units[unit].bases[0].at)

    def settle(self):
        """Until a human is wanted and the previews are ready, or the battle is over."""
        screen = self.screen
        self.frames()
        self.until(lambda: (screen.tool and not screen.tasks) or self.app.screen is not screen, pause_ms=0)
        self.frames()

    def carry(self, start, end):
        self.drag(self.at(*start), self.at(*end))
        self.settle()

    def do(self, label_or_point, **how):
        self.click(label_or_point, **how)
        self.settle()

    def hit(self, key):
        self.key(key)
        self.settle()

    def orders(self):
        return [type(entry.order).__name__ for entry in self.screen.record.entries]
