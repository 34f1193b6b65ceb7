"""Step, play and scrub through a sequence of moments."""

from normnorm import ui
from normnorm.core import limits


class Player:
    """`moments` ascends from 0. The player opens at the end, and returns there when its control is cleared."""

    def __init__(self, page: ui.Page, key: str, label: str, moments: ui.Expr, *, linked: bool = True) -> None:
        self.page, self.moments, self.last = page, moments, ui.last(moments)
        self.control = page.number_input(key, label, None, limits.SIZE, show=False, linked=linked)
        self.index = ui.count_below(moments, ui.either(self.control, self.last) + 0.5) - 1
        self.now = page.show_as(self.control, moments[self.index])
        # A drag ends on a moment. A typed number stays, and `place` says which moment stands in for it.
        self._dragged = page.moved(ui.either(self.control, 0)) & ~page.rescale
        page.remember(self.control, self.now, when=self._dragged & self.control.is_set)
        page.slide(self.control, (1, ui.maximum(self.last, 2)), log=True, follow=True)
        self.forward = {key: ui.either(moments[self.index + 1], 1)}
        self.back = {key: moments[ui.maximum(self.index - 1, 1)]}

    def place(self) -> None:
        start = ui.where(self.now >= self.last, 1, self.now)
        play = ui.play(self.control, start, self.last, 1 + 4 * ui.log10(self.last / start), "Play")
        key, step = self.control.key, ui.button("Step", self.forward, cls="primary")
        buttons = ui.div(ui.button("Restart", {key: 1}), step, play, ui.button("End", {key: self.last}), cls="row")
        with self.page.group(part=self.control.key):
            self.page.add(self.control, buttons)
            why = ui.where(self.control > self.last, "is past the end", "was not kept")
            is_missed = self.control.is_set & (self.control != self.now) & ~self._dragged & (self.last > 1)
            self.page.say(f"{self.control:,.0f} {why}, so this shows {self.now:,.0f}.", quiet=True, show=is_missed)
