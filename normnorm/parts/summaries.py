"""A distribution's mean, SD and interval, with the digits that its spread calls for."""

from typing import NamedTuple

from normnorm import ui
from normnorm.core.distributions import critical_z
from normnorm.core.mixture import Mixture
from normnorm.core.quadrature import ScalePosterior

Z_SCORES = ui.array([k / 8 for k in range(-32, 33)])


class Bell(NamedTuple):
    """A live Normal."""

    mean: ui.Number
    sd: ui.Number

    def within(self, sds: ui.Number) -> ui.Span:
        return self.mean - sds * self.sd, self.mean + sds * self.sd

    def interval(self, level: ui.Number) -> ui.Span:
        return self.within(critical_z(ui, level))

    def above(self, value: ui.Number) -> ui.Expr:
        return ui.normal_cdf((self.mean - value) / self.sd)

    def points(self, floor: ui.Number, height: ui.Number) -> tuple[ui.Expr, ui.Expr]:
        """Its x and y in a chart of rows, where each curve has its own floor and height."""
        x = ui.mapped(Z_SCORES, lambda z: self.mean + self.sd * z)
        return x, ui.mapped(Z_SCORES, lambda z: floor + height * ui.exp(-(z**2) / 2))


class Summary:
    """A table gives `usual` decimal places where they suit, and a sentence `usual` − 1 digits of the SD."""

    def __init__(self, distribution: Mixture | ScalePosterior | Bell, level: ui.Number, usual: int = 3) -> None:
        self.mean, self.sd, self.ends = distribution.mean, distribution.sd, distribution.interval(level)
        # A heavy tail can make the SD dwarf the interval, or be infinite.
        width = self.ends[1] - self.ends[0]
        self.spread = ui.where(ui.is_finite(self.sd), ui.clamp(width, self.sd / 100, self.sd), width)
        self.places = ui.places_for(self.spread, usual)
        self.cells = [self.text(value) for value in (self.mean, self.sd, *self.ends)]
        # With no mean, a sentence gives the median.
        self.has_mean, self.middle = ui.is_finite(self.mean), self.mean
        if not isinstance(distribution, Bell):
            self.middle = ui.where(self.has_mean, self.mean, distribution.quantile(0.5))
        if isinstance(distribution, Mixture):
            self.cells[0] = ui.where(self.has_mean, self.cells[0], "none")
        self._spoken_places = usual - 2 - ui.magnitude(ui.minimum(self.spread, width / 2))
        lower, upper = self.ends
        lower_places = self._spoken_places
        if isinstance(distribution, ScalePosterior):
            lower_places = ui.maximum(lower_places, -ui.magnitude(lower))  # An SD is never rounded to 0.
            # The ends of a very vague prior lie too many powers of ten apart to share their decimal places.
            vast = ~ui.is_finite(self.sd) & (upper >= 1e4 * lower)
            alone = [ui.where(ui.is_finite(end), ui.formatted(end, ".3g"), "over 1e308") for end in self.ends]
            self.cells[2:] = [ui.where(vast, own, cell) for own, cell in zip(alone, self.cells[2:], strict=True)]
        self.about = self.spoken(self.middle)
        self.between = f"{ui.fixed(lower, lower_places)} and {self.spoken(upper)}"

    def text(self, value: ui.Number) -> ui.Expr:
        return ui.where(ui.is_finite(value), ui.fixed(value, self.places), "infinite")

    def spoken(self, value: ui.Number) -> ui.Expr:
        return ui.fixed(value, self._spoken_places)

    def row(self, name: ui.Content, show: ui.Flag = True) -> ui.Node:
        return ui.row(name, *self.cells, show=show)

    def lane(self, pen: ui.Pen, name: ui.Text, show: ui.Flag = True) -> ui.Mark:
        return ui.interval(*self.ends, pen, name, self.cells[2:], show=show)

    def in_words(self) -> str:
        mean, sd, lower, upper = self.cells
        return f"{ui.where(mean == 'none', 'no mean', f'mean {mean}')}, SD {sd}, and interval {lower} to {upper}"

    def offer(self, page: ui.Page, name: str) -> None:
        parts = ("mean", "sd", "lower", "upper")
        page.offers(**{f"{name}_{part}": cell for part, cell in zip(parts, self.cells, strict=True)})
