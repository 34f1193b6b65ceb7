"""Where a posterior is densest: the region of one parameter, and the contours of the mean and the SD together."""

from normnorm import ui
from normnorm.core.distributions import critical_z, normal_pdf
from normnorm.core.mixture import Mixture
from normnorm.core.quadrature import ScalePosterior
from normnorm.core.roots import root
from normnorm.parts.curves import Curve
from normnorm.parts.unknown.posterior import UnknownPosterior

CONTOURS = (0.95, 0.8, 0.5)
MOST_CREDIBLE = 0.999  # A wider region runs past the ends of the drawn curve.
DEPTH = 60  # Below the peak, in the log of the density.


class Region:
    """The highest-density region. The drawn curve brackets each end, and the true density then pins it down."""

    def __init__(self, exact: Mixture | ScalePosterior, curve: Curve, level: ui.Expr) -> None:
        self.exact, self.curve = exact, curve
        top, z = ui.log(curve.peak), critical_z(ui, level)
        guess, slope = top - z * z / 2, 2 * normal_pdf(ui, z, 0, 1) / z  # As for a bell.
        floor = root(ui, lambda floor: level - self._held(self._ends(floor)), top - DEPTH, top, guess, slope, 1e-7)
        ends = self._ends(floor)
        self.pieces = ui.length(ends) // 2
        self.lows = ui.each(self.pieces, lambda k: ends[2 * k])
        self.highs = ui.each(self.pieces, lambda k: ends[2 * k + 1])
        self.found = (level <= MOST_CREDIBLE) & (abs(self._held(ends) - level) < 1e-5)

    def _ends(self, log_floor: ui.Number) -> ui.Expr:
        x, y, floor = self.curve.x, self.curve.y, ui.exp(log_floor)
        crossed = ui.sift(ui.length(x) - 1, lambda i: (y[i] > floor) != (y[i + 1] > floor))

        def end(i: ui.Expr) -> ui.Expr:
            width, rise = x[i + 1] - x[i], y[i + 1] - y[i]
            guess = (floor - y[i]) / rise
            part = root(ui, lambda part: (self.exact.pdf(x[i] + part * width) - floor) / rise, 0, 1, guess, 1, 1e-7)
            return ui.where(width > 0, x[i] + part * width, x[i])

        return ui.mapped(crossed, end)

    def _held(self, ends: ui.Expr) -> ui.Expr:
        return ui.total(ui.length(ends), lambda k: (2 * (k % 2) - 1) * self.exact.cdf(ends[k]))


def contours(live: UnknownPosterior) -> ui.Marks:
    """Given s, m is Normal, so each contour lies a number of its SDs to either side of its mean."""
    s, curve = live.s, live.s_curve

    def crest(density: ui.Number, sd: ui.Number) -> ui.Expr:
        return ui.log(ui.maximum(density / sd, 1e-300))

    def reach(crest: ui.Expr, floor: ui.Expr) -> ui.Expr:
        return ui.sqrt(2 * ui.clamp(crest - floor, 0, DEPTH))

    count = ui.length(curve.x) - 2  # Its first and last points only drop to the axis.
    heights = ui.each(count, lambda i: curve.x[i + 1])
    given = ui.each(count, lambda i: live.data.given(heights[i]))
    ridge = ui.each(count, lambda i: crest(curve.y[i + 1], given[i][1]))
    crests = ui.each(s.count, lambda k: crest(s.pdf(s.s[k]), live.m.sds[k]))
    top = ui.minimum(ui.extent(crests)[1], 700)

    def held(floor: ui.Expr) -> ui.Expr:
        return ui.total(s.count, lambda k: s.weights[k] * (2 * ui.normal_cdf(reach(crests[k], floor)) - 1))

    def band(share: float) -> ui.Mark:
        floor = ui.bisect(lambda floor: held(floor) > share, top - 64, top, 14)

        def edge(side: int) -> ui.Expr:
            def point(i: ui.Expr) -> ui.Expr:
                inside = (ridge[i - 1] > floor) | (ridge[i] > floor) | (ridge[i + 1] > floor)
                return ui.where(inside, given[i][0] + side * given[i][1] * reach(ridge[i], floor), None)

            return ui.each(count, point)

        def height(i: ui.Expr) -> ui.Expr:
            """A band's tip lies between two rows, where the ridge meets the floor."""
            inner = ui.where(ridge[i - 1] > floor, i - 1, i + 1)
            part = (ridge[inner] - floor) / (ridge[inner] - ridge[i])
            return ui.where(ridge[i] > floor, heights[i], heights[inner] + part * (heights[i] - heights[inner]))

        y = ui.each(count, height)
        return ui.area(edge(-1), y, ui.POSTERIOR, to_x=edge(1), outline=True, opacity=0.14).holding()

    return [band(share) for share in CONTOURS]
