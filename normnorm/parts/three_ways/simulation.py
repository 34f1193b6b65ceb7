"""Draw θ from the prior and a sample mean given θ; keep the pairs whose mean is near the observed one."""

from normnorm import ui
from normnorm.core import limits
from normnorm.core.approximation import log_height, slice_of_simulations, suitable_tolerance
from normnorm.core.known_sd import predictive_sd
from normnorm.parts.known import Known
from normnorm.parts.seed import Seed
from normnorm.parts.three_ways.weighted import Weighted

MOST_DRAWS, CLOUD, MOST_MARKED, BINS = 100_000, 300, 60, 24
DRAWS = limits.whole(10, MOST_DRAWS)
PLENTY = 0.03  # The share of the draws that a suggested tolerance need not keep more than.
REACH = 7  # In standard errors. No sample mean falls further from its θ, and a weight there is negligible.


class Simulation:
    def __init__(self, known: Known, in_sight: ui.Expr) -> None:
        self.known, page = known, known.page
        ways = {"near": "Keep the near", "weight": "Weight them all"}
        self.keep = page.radio("keep", "What to do with the draws", ways, show=False)
        self.weighting = self.keep == "weight"
        self.draws = page.slider(
            "draws", "Draws", MOST_DRAWS, (100, MOST_DRAWS), log=True, domain=DRAWS, show=False, kind="view"
        )
        best, renew = suitable_tolerance(ui, *known.inputs, PLENTY), page.rescale | ~in_sight
        self.tolerance = page.slider(
            "tolerance", "Tolerance", ui.round_to(best, best), log=True, symbol="±", renew=renew, show=False
        )
        share, self.bias = slice_of_simulations(ui, *known.inputs, self.tolerance)
        self.expected = share * self.draws
        self.seed = Seed(page)
        self.prior_z, self.noise_z = (self.seed.normals(stream, MOST_DRAWS) for stream in (0, 1))
        self._select()

    def _select(self) -> None:
        """All in the prior's SDs. The draws are sorted once for each seed, so a drag looks only at those near ȳ."""
        now, draws, weighting = self.known.now, self.draws, self.weighting
        order = ui.order(self.prior_z)
        taken = ui.sift(MOST_DRAWS, lambda i: order[i] < draws)
        z, noise = ui.picked(ui.picked(self.prior_z, order), taken), ui.picked(self.noise_z, order)
        ybar, se, tolerance = (now.ybar - now.mu0) / now.tau0, now.se / now.tau0, self.tolerance / now.tau0

        above = ui.clamp(ui.count_below(z, ybar), 1, draws - 1)
        nearest = ui.where(ybar < (z[above - 1] + z[above]) / 2, above - 1, above)
        reach = ui.where(weighting, ui.hypot(z[nearest] - ybar, REACH * se), tolerance + REACH * se)
        first = ui.minimum(ui.count_below(z, ybar - reach), nearest)
        within = ui.maximum(ui.count_below(z, ybar + reach), nearest + 1) - first
        near = ui.sift(within, lambda i: abs(z[first + i] + se * noise[taken[first + i]] - ybar) <= tolerance)
        chosen = ui.where(weighting, ui.each(within, lambda i: i), near)
        count = ui.length(chosen)
        likelihoods = ui.each(within, lambda i: ui.exp(log_height(z[first + i], z[nearest], ybar, se)))
        weights = ui.where(weighting, likelihoods, ui.each(count, lambda _: 1))
        self.kept = kept = Weighted(self.known, weights, now.mu0, now.tau0, lambda k: z[first + chosen[k]])

        # How many equal draws these are worth, and the standard error of their mean
        self.effective = ui.where(weighting, kept.total**2 / ui.total(count, lambda k: weights[k] ** 2), count)
        self.noise = ui.sqrt(ui.total(count, lambda k: (weights[k] * (kept.value(k) - kept.mean)) ** 2)) / kept.total
        lo, hi = ((end - now.mu0) / now.tau0 for end in now.posterior.within(2))
        self.reached = ui.count_below(z, hi) > ui.count_below(z, lo)
        self.chance_to_reach = ui.normal_cdf(hi) - ui.normal_cdf(lo)
        weighed = f"Weighted by the likelihood, {draws:,.0f} draws count as {ui.brief(self.effective)}."
        self.outcome = ui.where(weighting, weighed, f"Kept {count:,.0f} of {draws:,.0f} draws.")

        marked = ui.minimum(ui.ceil(self.effective), MOST_MARKED)
        picks = ui.each(marked, lambda k: kept.index_at((k + 0.5) / marked))
        thetas = ui.each(marked, lambda k: kept.value(picks[k]))
        self.marked = thetas, ui.each(marked, lambda k: thetas[k] + now.se * noise[taken[first + chosen[picks[k]]]])

    def cloud(self) -> None:
        page, now = self.known.page, self.known.now
        curves = [ui.normal(now.mu0, predictive_sd(now.tau0, now.sigma, now.n)), ui.normal(*now.likelihood)]
        span, _ = ui.spans_of(curves)
        axes = page.axes("cloud_axes", span, span)
        thetas = ui.each(ui.minimum(self.draws, CLOUD), lambda i: now.mu0 + now.tau0 * self.prior_z[i])
        means = ui.each(ui.length(thetas), lambda i: thetas[i] + now.se * self.noise_z[i])
        low, high = now.ybar - self.tolerance, now.ybar + self.tolerance
        name, top = ui.where(self.weighting, "Heaviest", "Kept"), ui.extent(self.marked[1])[1]
        page.chart(
            ui.bars(axes[0], axes[1], high, ui.LIKELIHOOD, to_y=low, opacity=0.2, show=~self.weighting),
            ui.dots(thetas, means, ui.PRIOR, size=0.3, opacity=0.5),
            ui.level(now.ybar, ui.LIKELIHOOD, "Real sample mean"),
            ui.dots(*self.marked, ui.POSTERIOR, size=0.5, shape="diamond"),
            ui.label(name, self.kept.mean, top, ui.POSTERIOR, show=self.kept.total > 0),
            name="Simulated pairs",
            x_title=f"{page.mean_symbol}, drawn from the prior",
            y_title="Sample mean",
            description=f"A cloud of simulated pairs. {self.outcome}",
            frame=axes,
            part="cloud",
        )

    def histogram(self) -> None:
        known, now, kept, some = self.known, self.known.now, self.kept, self.kept.total > 0
        span, _ = ui.spans_of(ui.normal(now.mean, 1.3 * now.sd), ui.normal(kept.mean, kept.sd, show=some))
        bins = ui.where(some, ui.clamp(ui.rounded(1.3 * ui.sqrt(self.effective)), 10, BINS), 0)
        known.page.chart(
            ui.bars(*ui.histogram(kept.count, kept.value, span, bins, kept.weights), ui.POSTERIOR),
            ui.normal(*now.posterior),
            ui.label("Formula", now.mean + 2.6 * now.sd, 0.3 * ui.peak(now.sd), ui.POSTERIOR),
            name="Kept draws",
            x_title=known.mean_title,
            description=f"A histogram of the draws that count, under the exact posterior. {self.outcome}",
            x=span,
            y=(0, 1.5 * ui.peak(now.sd)),
            key="kept_axes",
            part="histogram",
        )
