"""What a grid and a simulation have in common: weights on sorted values, to be compared with the formula."""

from collections.abc import Callable

import numpy as np

from normnorm import ui
from normnorm.core.agreement import disagreement
from normnorm.parts.known import Known


class Weighted:
    """The values are origin + unit × places, so that no digits are lost far from 0. The places ascend."""

    def __init__(self, known: Known, weights: ui.Expr, places: ui.Expr, origin: ui.Expr, unit: ui.Expr) -> None:
        self.now = now = known.now
        self.weights, self.places, self.origin, self.unit = weights, places, origin, unit
        self._cumulative = ui.array(np.cumsum(weights))
        self.total = ui.either(self._cumulative[-1], 0)
        centre = self._sum(lambda weight, place: weight * place) / self.total
        squares = self._sum(lambda weight, place: weight * (place - centre) ** 2)
        self.mean, self.sd = self.value(centre), unit * ui.sqrt(squares / self.total)
        self.ends = [self.quantile((1 + side * now.level) / 2) for side in (-1, 1)]
        self.gap = disagreement(ui, [(self.mean, self.sd), now.posterior])
        self.in_words = ui.b(f"mean {now.text(self.mean)}{known.in_units} and SD {now.text(self.sd)}", cls="posterior")
        # For random draws: how many equal draws they are worth, and the standard error of their mean.
        self.effective = ui.where(self.total > 0, self.total**2 / self._sum(lambda weight, _: weight**2), 0)
        self.noise = unit * ui.sqrt(self._sum(lambda weight, place: (weight * (place - centre)) ** 2)) / self.total

    def _sum(self, term: Callable[[ui.Expr, ui.Expr], ui.Expr]) -> ui.Expr:
        """Unlike np.sum, this makes no list of the terms, which is slow with 100,000 of them."""
        return ui.total(self.places.size, lambda i: term(self.weights[i], self.places[i]))

    def value(self, place: ui.Expr) -> ui.Expr:
        return self.origin + self.unit * place

    def index_at(self, share: ui.Number) -> ui.Expr:
        """The index of a quantile, or of each in a list."""
        return ui.count_below(self._cumulative, share * self.total)

    def quantile(self, share: ui.Number) -> ui.Expr:
        return self.value(self.places[self.index_at(share)])

    def share_below(self, value: ui.Expr) -> ui.Expr:
        count = ui.count_below(self.places, (value - self.origin) / self.unit)
        return ui.where(count > 0, self._cumulative[count - 1] / self.total, 0)

    def figures(self) -> list[ui.Expr]:
        return [ui.where(self.total > 0, self.now.text(x), "none") for x in (self.mean, self.sd, *self.ends)]

    def errors(self) -> list[ui.Expr]:
        """In the mean, in the SD, and in the worse end of the interval."""
        now = self.now
        in_ends = ui.maximum(*(abs(own - right) for own, right in zip(self.ends, now.ends, strict=True)))
        errors = abs(self.mean - now.mean), abs(self.sd - now.sd), in_ends
        return [ui.where(self.total > 0, ui.fixed(error, now.places + 1), "none") for error in errors]
