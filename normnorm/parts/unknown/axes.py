"""The ranges of the axes on the unknown-SD pages, where one very tall peak could make the other curves look flat."""

from collections.abc import Callable

import numpy as np

from normnorm import ui
from normnorm.parts.curves import Curve
from normnorm.parts.unknown import Unknown

TALLEST_MODE = 6  # Times the other's height. Past that it runs off the chart.
TALLEST_LIKELIHOOD = 2  # Times the posterior's height.
HEADROOM = 1.15
IMPROPER_HEIGHT = 0.12  # A prior whose area is infinite has no height of its own. This is a share of the posterior's.


class Reach:
    def __init__(self, unknown: Unknown) -> None:
        self.unknown, self.live = unknown, (live := unknown.live)
        between_modes = (unknown.mean_in_mode(-1) + unknown.mean_in_mode(1)) / 2
        self.m_top = ui.minimum(self._showing_both(live.m_curve, between_modes), self._below_spike(live.m_curve))
        self.s_top = self._showing_both(live.s_curve, live.s.trough)
        cap = ui.where(live.has_two_modes, 1, TALLEST_LIKELIHOOD) * self.m_top
        likely = ui.where(unknown.is_flat, self.m_top, self._below_spike(live.m_likelihood))
        self.likelihood_top = ui.where(unknown.unset, likely, ui.minimum(likely, cap))

    def _showing_both(self, curve: Curve, divide: ui.Number) -> ui.Expr:
        lower = ui.minimum(_highest(curve, lambda x: x < divide), _highest(curve, lambda x: x >= divide))
        both_matter = self.unknown.both_modes_matter & (lower > 0)
        return ui.where(both_matter, ui.minimum(curve.peak, TALLEST_MODE * lower), curve.peak)

    def _below_spike(self, curve: Curve) -> ui.Expr:
        near = self.unknown.m.spread / 25
        return ui.where(self.live.has_spike, _highest(curve, lambda x: abs(x - self.unknown.ybar) > near), curve.peak)

    def flat_prior(self, show: ui.Flag) -> ui.Mark:
        return ui.level(IMPROPER_HEIGHT * self.m_top, ui.PRIOR, "Prior", show=show & self.unknown.is_flat)

    def sd_prior(self, show: ui.Flag) -> ui.Marks:
        """Flat in log s is a density proportional to 1/s."""
        menu, typical = self.unknown.s_prior, self.live.s.typical
        s = ui.array(np.geomspace(IMPROPER_HEIGHT / 2, 100, 80)) * typical
        improper = ui.line(
            s, IMPROPER_HEIGHT * self.s_top * typical / s, ui.PRIOR, "Prior", show=show & menu.is_improper
        )
        return [menu.curve.line(ui.PRIOR, "Prior", show=show & ~menu.is_improper), improper.holding()]

    def of_mean(self, zoomed: ui.Expr, *more: ui.Mark) -> tuple[ui.Span, ui.Span]:
        """x and y for all three curves, drawn yet or not, so that the axes hold still as each is revealed."""
        unknown, live, mu0, tau0 = self.unknown, self.live, self.unknown.mu0, self.unknown.tau0
        x = ui.spanning(
            (live.m_curve.span, ~unknown.unset),
            ((mu0 - 2.6 * tau0, mu0 + 2.6 * tau0), ~unknown.unset & ~unknown.is_flat & ~zoomed),
            # The likelihood of a tiny sample has tails that are too long to show.
            (live.m_likelihood.span, unknown.unset | ((unknown.n > 3) & ~unknown.is_flat & ~zoomed)),
            ((unknown.ybar, unknown.ybar), ~zoomed),
            *((mark.x, mark.show & ~zoomed) for mark in more),
        )
        others = ui.where(unknown.unset, 0, ui.maximum(self.m_top, ui.peak(self.live.data.tau0)))
        return x, (0, HEADROOM * ui.maximum(self.likelihood_top, others))

    def of_sd(self, zoomed: ui.Expr, bound_matters: ui.Expr) -> tuple[ui.Span, ui.Span]:
        menu, posterior = self.unknown.s_prior, self.live.s_curve.span
        bulk = ui.where(menu.is_uniform, menu.kernel.hi, menu.prior.quantile(0.75))
        # A very vague prior runs off the chart, or the posterior would be too narrow to see.
        prior = (menu.kernel.lo, ui.where(menu.is_improper, posterior[1], ui.minimum(bulk, 8 * posterior[1])))
        # The values that the data favour, which the bound excludes.
        sd = self.unknown.sd
        wanted = ((0.7 * sd, 1.5 * sd), bound_matters & self.live.tells_of_s & ~zoomed)
        return ui.spanning((posterior, True), (prior, ~zoomed), wanted), (0, HEADROOM * self.s_top)


def _highest(curve: Curve, counts: Callable[[ui.Expr], ui.Flag]) -> ui.Expr:
    """The greatest height among the points whose x counts."""
    return ui.fold(ui.length(curve.x), 0, lambda top, i: ui.where(counts(curve.x[i]), ui.maximum(top, curve.y[i]), top))
