"""What a grid and a simulation have in common: weights on sorted values, to be held against the formula."""

from collections.abc import Callable

from normnorm import ui
from normnorm.core.agreement import disagreement
from normnorm.parts.known import Known


class Weighted:
    """Value i is origin + unit × place(i), and the places ascend."""

    def __init__(
        self, known: Known, weights: ui.Expr, origin: ui.Expr, unit: ui.Expr, place: Callable[[ui.Expr], ui.Expr]
    ):
        self.now, self.weights, self.count = (now := known.now), weights, ui.length(weights)
        self._below = ui.running_total(self.count, lambda i: weights[i])
        self.total = ui.either(ui.last(self._below), 0)
        self.value: Callable[[ui.Expr], ui.Expr] = lambda i: origin + unit * place(i)
        centre = ui.total(self.count, lambda i: weights[i] * place(i)) / self.total
        squares = ui.total(self.count, lambda i: weights[i] * (place(i) - centre) ** 2)
        self.mean, self.sd = origin + unit * centre, unit * ui.sqrt(squares / self.total)
        self.ends = [self.value(self.index_at((1 + side * now.level) / 2)) for side in (-1, 1)]
        self.gap = disagreement(ui, [(self.mean, self.sd), now.posterior])
        self.told = ui.b(f"{now.text(self.mean)}{known.in_units}, give or take {now.text(self.sd)}", cls="posterior")

    def index_at(self, share: ui.Number) -> ui.Expr:
        return ui.count_below(self._below, share * self.total)

    def figures(self) -> list[ui.Expr]:
        return [ui.where(self.total > 0, self.now.text(x), "none") for x in (self.mean, self.sd, *self.ends)]

    def errors(self) -> list[ui.Expr]:
        """In the mean, in the SD, and in the worse end of the interval."""
        now = self.now
        in_ends = ui.maximum(*(abs(own - right) for own, right in zip(self.ends, now.ends, strict=True)))
        errors = abs(self.mean - now.mean), abs(self.sd - now.sd), in_ends
        return [ui.where(self.total > 0, ui.fixed(error, now.places + 1), "none") for error in errors]
