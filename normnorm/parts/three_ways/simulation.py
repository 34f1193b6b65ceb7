"""Draw θ from the prior and a sample mean given θ; keep the pairs whose mean is near the observed one."""

import numpy as np

from normnorm import ui
from normnorm.core import limits
from normnorm.core.approximation import log_height, slice_of_simulations, suitable_tolerance
from normnorm.core.known_sd import predictive_sd
from normnorm.parts.known import Known
from normnorm.parts.seed import Seed
from normnorm.parts.three_ways.weighted import Weighted

MOST_DRAWS, BINS = 100_000, 24
CLOUD, MOST_MARKED = 150, 30  # Dots in the scatter plot. Drawing them is a large part of a frame's work.
DRAWS = limits.whole(10, MOST_DRAWS)
PLENTY = 0.03  # The share of the draws that a suggested tolerance need not keep more than.
REACH = 6  # In standard errors. A draw that is further away has under 2e-8 of the greatest weight.


class Simulation:
    def __init__(self, known: Known, in_sight: ui.Expr) -> None:
        self.known, page = known, known.page
        ways = {"near": "Keep close draws", "weight": "Weight all draws"}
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
        self._keep_the_draws_near_ybar()

    def _keep_the_draws_near_ybar(self) -> None:
        """Or weight each by its likelihood. Here θ and the sample means are measured from μ₀, in prior SDs."""
        now, draws, weighting = self.known.now, self.draws, self.weighting
        ybar, se, tolerance = (now.ybar - now.mu0) / now.tau0, now.se / now.tau0, self.tolerance / now.tau0

        # For speed, leave out each θ that is too far from ȳ to be kept or to have any weight.
        nearest = ui.nearest_draw(ybar, self.prior_z, count=draws)
        largest_error = se * np.max(abs(self.noise_z))
        reach = ui.where(weighting, ui.hypot(nearest - ybar, REACH * se), tolerance + largest_error)
        lo, hi = ui.minimum(ybar - reach, nearest), ui.maximum(ybar + reach, nearest)
        thetas, errors = ui.draws_between(lo, hi, self.prior_z, self.noise_z, count=draws)

        # Unlike a mask, this makes no list as long as the draws.
        near = ui.sift(thetas.size, lambda i: abs(thetas[i] + se * errors[i] - ybar) <= tolerance)
        likelihoods = ui.exp(log_height(thetas, nearest, ybar, se))
        weights = ui.where(weighting, likelihoods, np.ones_like(near))
        thetas, errors = (ui.where(weighting, values, values[near]) for values in (thetas, errors))
        self.kept = kept = Weighted(self.known, weights, thetas, now.mu0, now.tau0)

        weighed = f"The {draws:,.0f} weighted draws are worth {ui.brief(kept.effective)} unweighted ones."
        self.outcome = ui.where(weighting, weighed, f"We kept {thetas.size:,.0f} of {draws:,.0f} draws.")

        # Whether any θ was drawn within 2 SDs of the posterior mean, and each one's chance of that
        centre, margin = (now.mean - now.mu0) / now.tau0, 2 * now.sd / now.tau0
        self.reached = abs(ui.nearest_draw(centre, self.prior_z, count=draws) - centre) < margin
        self.chance_to_reach = ui.normal_cdf(centre + margin) - ui.normal_cdf(centre - margin)

        # The cloud marks a few of the kept draws, evenly spread through their weight.
        count = ui.minimum(ui.ceil(kept.effective), MOST_MARKED)
        marked = kept.index_at((ui.arange(count) + 0.5) / count)
        self.marked = kept.value(thetas[marked]), kept.value(thetas[marked]) + now.se * errors[marked]

    def cloud(self) -> None:
        page, now = self.known.page, self.known.now
        curves = [ui.normal(now.mu0, predictive_sd(now.tau0, now.sigma, now.n)), ui.normal(*now.likelihood)]
        span, _ = ui.spans_of(curves)
        axes = page.axes("cloud_axes", span, span)
        shown = ui.minimum(self.draws, CLOUD)
        thetas = now.mu0 + now.tau0 * self.prior_z[:shown]
        means = thetas + now.se * self.noise_z[:shown]
        low, high = now.ybar - self.tolerance, now.ybar + self.tolerance
        name, top = ui.where(self.weighting, "High weight", "Kept"), ui.extent(self.marked[1])[1]
        page.chart(
            ui.bars(axes[0], axes[1], high, ui.LIKELIHOOD, to_y=low, opacity=0.2, show=~self.weighting),
            ui.dots(thetas, means, ui.PRIOR, size=0.3, opacity=0.5),
            ui.level(now.ybar, ui.LIKELIHOOD, "Observed mean"),
            ui.dots(*self.marked, ui.POSTERIOR, size=0.5, shape="diamond"),
            ui.label(name, self.kept.quantile(0.5), top, ui.POSTERIOR, show=self.kept.total > 0),
            name="Simulated pairs",
            x_title=f"{page.mean_symbol}, drawn from the prior",
            y_title="Simulated mean",
            description=f"A scatter plot of simulated sample means against true means. {self.outcome}",
            frame=axes,
            part="cloud",
        )

    def histogram(self) -> None:
        known, now, kept, some = self.known, self.known.now, self.kept, self.kept.total > 0
        drawn = kept.quantile(0.001) - now.sd / 2, kept.quantile(0.999) + now.sd / 2
        span, _ = ui.spans_of(ui.normal(now.mean, 1.3 * now.sd), ui.room(drawn, show=some))
        bins = ui.where(some, ui.clamp(ui.rounded(1.3 * ui.sqrt(kept.effective)), 10, BINS), 0)
        edges = ui.linspace(*span, bins + 1)
        density = np.diff(ui.mapped(edges, kept.share_below)) / ((span[1] - span[0]) / bins)
        known.page.chart(
            ui.bars(edges[:-1], edges[1:], density, ui.POSTERIOR),
            ui.normal(*now.posterior),
            ui.label("Formula", now.mean + 2.6 * now.sd, 0.3 * ui.peak(now.sd), ui.POSTERIOR),
            name="Kept draws",
            x_title=known.mean_title,
            description=f"A histogram of the kept or weighted draws, with the exact posterior. {self.outcome}",
            x=span,
            y=(0, 1.5 * ui.peak(now.sd)),
            key="kept_axes",
            part="histogram",
        )
