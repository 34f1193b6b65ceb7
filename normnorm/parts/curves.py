"""Posteriors that are not Normal, as points to draw: a mixture's, and a scale's."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any

from normnorm import ui
from normnorm.core.mixture import Mixture
from normnorm.core.numeric import Value
from normnorm.core.quadrature import SKETCH, Accuracy, Nodes, ScalePosterior

NARROW_POINTS, WIDE_POINTS = 101, 61
UNSEEN = 1e-5  # A share of a curve's area, and of its height.


def accuracy_for(level: ui.Number) -> Accuracy:
    """Right to every digit shown: deep enough that what is left out does not touch the interval's ends."""
    return Accuracy(depth=20 - ui.log(1 - ui.maximum(level, 0.999)), tolerance=1e-8)


class EitherScale(Nodes):
    """A live `if` between two scales."""

    def __init__(self, choice: ui.Flag, yes: Nodes, no: Nodes) -> None:
        self.xp, self.accuracy = ui, no.accuracy
        parts = attrgetter("count", "s", "weights", "middle")
        chosen = [ui.where(choice, one, other) for one, other in zip(parts(yes), parts(no), strict=True)]
        self.count, self.s, self.weights, self.middle = chosen
        self.moments = ui.where(choice, yes.mean, no.mean), ui.where(choice, yes.sd, no.sd)


def either_mixture(choice: ui.Flag, yes: Mixture, no: Mixture) -> Mixture:
    """A live `if` between two mixtures."""

    def chosen(part: Callable[[Mixture], Any]) -> ui.Expr:
        return ui.where(choice, part(yes), part(no))

    weights, offsets, sds = (chosen(attrgetter(name)) for name in ("weights", "offsets", "sds"))
    typical, centre, sd, has_mean = (chosen(attrgetter(name)) for name in ("typical", "centre", "sd", "has_mean"))
    return Mixture(ui, weights, offsets, sds, (typical[0], typical[1]), centre, sd, yes.tolerance, has_mean)


@dataclass(frozen=True, eq=False)
class Curve:
    """`span` is the stretch of x that axes should hold."""

    x: ui.Expr
    y: ui.Expr
    span: ui.Span

    @property
    def peak(self) -> ui.Expr:
        return ui.extent(self.y)[1]

    @property
    def has_two_peaks(self) -> ui.Expr:
        """Whether it has a dip that can be seen."""
        y, count = self.y, ui.length(self.y)
        from_left = ui.scan(count, 0, lambda highest, i: ui.maximum(highest, y[i]))
        from_right = ui.scan(count, 0, lambda highest, i: ui.maximum(highest, y[count - 1 - i]))
        dips = ui.each(count, lambda i: ui.minimum(from_left[i], from_right[count - 1 - i]) - y[i])
        return ui.extent(dips)[1] > 0.05 * self.peak

    def line(self, pen: ui.Pen = ui.POSTERIOR, name: ui.Text | None = None, *, show: ui.Flag = True) -> ui.Mark:
        return ui.line(self.x, self.y, pen, name, show=show).holding(self.span, (0, self.peak))

    def area(
        self, between: ui.Span | None = None, pen: ui.Pen = ui.POSTERIOR, *, opacity: float = 0.18, show: ui.Flag = True
    ) -> ui.Mark:
        return ui.area(self.x, self.y, pen, between=between, opacity=opacity, show=show).holding()


def mixture_curve(mixture: Mixture, *, two_scales: bool = True) -> Curve:
    """Points crowd round the tallest component and, with `two_scales`, round the one that spreads it most."""
    weights, offsets, sds, (_, typical_sd) = mixture.weights, mixture.offsets, mixture.sds, mixture.typical
    rough = replace(mixture, tolerance=SKETCH.tolerance)
    lo, hi = rough.interval(0.997)
    margin = 0.4 * (hi - lo)

    def best(score: Callable[[ui.Expr], Value]) -> ui.Expr:
        scores = ui.each(mixture.count, score)
        return ui.index_of(scores, ui.extent(scores)[1])

    def around(component: ui.Expr, count: int) -> ui.Expr:
        middle, sd = mixture.centre + offsets[component], 2 * sds[component]
        left, right = ui.asinh((lo - margin - middle) / sd), ui.asinh((hi + margin - middle) / sd)
        return ui.each(count, lambda i: middle + sd * ui.sinh(left + (right - left) * i / (count - 1)))

    narrow = best(lambda k: weights[k] / (sds[k] + typical_sd / 1000))
    x = around(narrow, NARROW_POINTS)
    if two_scales:
        wide = best(lambda k: weights[k] * ui.hypot(offsets[k] - offsets[narrow], sds[k]))
        scattered = ui.concat(x, around(wide, WIDE_POINTS))
        x = ui.picked(scattered, ui.order(scattered))
    # Half of the components add too little to see, anywhere, and each would cost an exponential at every point.
    seen = ui.sift(mixture.count, lambda k: weights[k] * ui.maximum(1, typical_sd / sds[k]) > UNSEEN)
    weights, offsets, sds = (ui.picked(values, seen) for values in (weights, offsets, sds))
    drawn = replace(mixture, weights=weights, offsets=offsets, sds=sds)
    return Curve(x, ui.mapped(x, drawn.pdf), (lo, hi))


def scale_curve(scale: ScalePosterior) -> Curve:
    """It follows the quadrature's panels. Its first and last points are on the axis, so a bound is drawn as a cliff."""
    land, order = scale.landscape, scale.accuracy.order
    first, last = (scale.node_at(p) // order for p in (1e-5, 1 - 1e-5))
    panels = last - first + 1
    steps = panels * ui.clamp(ui.ceil(160 / panels), 8, 160)

    def point(i: ui.Expr) -> Value:
        place = first + ui.clamp(i - 1, 0, steps) / steps * panels
        index = ui.minimum(ui.floor(place), last)
        panel = land.panel(index)
        return ui.clamp(panel.peak * ui.exp(panel.start + panel.width * (place - index)), *scale.support)

    x = ui.each(steps + 3, point)
    y = ui.each(steps + 3, lambda i: ui.where((i == 0) | (i > steps + 1), 0, scale.pdf(x[i])))
    lo, bulk, hi = (scale.s[scale.node_at(p)] for p in (0.001, 0.9, 0.999))
    # A heavy tail is let run off the chart, but not a second mode.
    return Curve(x, y, (lo, ui.where(scale.trough > 0, hi, ui.minimum(hi, 3 * bulk))))


def covered(scale: ScalePosterior) -> ui.Span:
    """The range that holds all of the posterior that matters, for a script's grid."""
    first, last = scale.landscape.panel(0), scale.landscape.panel(scale.landscape.panels - 1)
    return first.peak * ui.exp(first.start), last.peak * ui.exp(last.start + last.width)
