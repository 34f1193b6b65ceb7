"""A t prior, under which the posterior follows data that are far from the prior."""

from normnorm import ui
from normnorm.core import limits
from normnorm.core.distributions import critical_z
from normnorm.core.mean_priors import t_height, t_kernel, t_trough, t_update
from normnorm.core.quadrature import ScalePosterior
from normnorm.parts.curves import accuracy_for, mixture_curve
from normnorm.parts.known import Known
from normnorm.parts.priors import shapes
from normnorm.parts.summaries import Summary

DF = limits.Domain("a number from 0.5 to 1e9", 0.5, 1e9)
USUAL_DF = 2
MATCHED = 0.9  # Until its scale is set, the t prior has the same central interval of this level as the Normal prior.
POINTS = 121


class TPrior:
    """It is centred on the Normal prior's mean."""

    def __init__(self, known: Known) -> None:
        self.known, page, now = known, known.page, known.now
        self.df = page.slider(
            "t_df", "Degrees of freedom", USUAL_DF, (1, 100), log=True, domain=DF, tint="prior", show=False
        )
        self._standard = ScalePosterior(ui, t_kernel(self.df, 1)).mix(lambda sd: (0, sd))
        matched = known.tau0 * critical_z(ui, MATCHED) / self._standard.interval(MATCHED)[1]
        self.scale = page.slider(
            "t_scale",
            "Scale of the t prior",
            ui.round_to(matched, matched / 1000),
            log=True,
            tint="prior",
            renew=True,
            show=False,
        )
        self.is_matched = abs(self.scale / matched - 1) < 0.002
        inputs = self.df, now.mu0, self.scale, now.ybar, now.se
        self.posterior = t_update(ui, *inputs, accuracy_for(known.level))
        self.figures = Summary(self.posterior, known.level, shapes.PLACES)
        self.trough = t_trough(ui, *inputs)
        degrees = f"{ui.counted(self.df, 'degree')} of freedom"
        self.words = f"t prior with {degrees}, centre {known.rounded(known.mu0)} and scale {self.scale}"

    def chart(self) -> None:
        known, now, curve = self.known, self.known.now, mixture_curve(self.posterior)
        # The axes hold a prior only as far as that leaves room to see the posteriors.
        reach = ui.minimum(3 * self.scale, 2 * abs(now.ybar - now.mu0) + 6 * now.se)
        peak = self._standard.pdf(0) / self.scale
        farthest = ui.asinh(20 * (reach + abs(now.ybar - now.mu0) + now.se) / self.scale)
        z = ui.each(POINTS, lambda i: ui.sinh(farthest * (2 * i / (POINTS - 1) - 1)))
        heights = ui.mapped(z, lambda one: peak * t_height(ui, one, self.df))
        prior = ui.line(now.mu0 + self.scale * z, heights, ui.PRIOR, "t prior")
        known.page.chart(
            curve.area(self.figures.ends),
            shapes.normal_marks(known),
            prior.holding((now.mu0 - reach, now.mu0 + reach), (0, ui.minimum(peak, 1.5 * curve.peak))),
            curve.line(),
            ui.label("Posterior", curve.x[ui.index_of(curve.y, curve.peak)], 0.3 * curve.peak, ui.POSTERIOR),
            ui.normal(*now.likelihood, ui.LIKELIHOOD, "Likelihood"),
            self.figures.lane(ui.POSTERIOR, f"{known.level_text}, t prior"),
            shapes.normal_lane(known),
            ui.grip(known.ybar, now.ybar, ui.peak(now.se), ui.LIKELIHOOD),
            name="Heavy-tailed prior",
            x_title=known.mean_title,
            description=f"The posterior under a {self.words} has {self.figures.in_words()}. Under the Normal prior it "
            f"has mean {now.text(now.mean)} and SD {now.text(now.sd)}.",
            key="t_axes",
        )


def heavy_tailed(known: Known) -> None:
    page, now, prior = known.page, known.now, TPrior(known)
    figures, gap = prior.figures, now.ybar - now.mu0
    mean, normal_mean = ui.b(figures.cells[0], known.in_units, cls="posterior"), shapes.normal_figures(known).cells[0]
    share, apart = ui.percent((figures.mean - now.mu0) / gap), abs(gap) > 1e-6 * now.se
    page.question("What if the data are far from the prior?")
    page.answer(
        f"With a {ui.term('t prior')}, the posterior mean is {mean}, which is {share} of the way from the prior's "
        f"centre to the sample mean. With the Normal prior it is {normal_mean}, or {ui.percent(now.data_weight)} of "
        "the way.",
        show=apart,
    )
    same = f"The {ui.term('t prior')} and the Normal prior both give the posterior mean {mean}."
    page.answer(f"Here the sample mean equals the prior's centre. {same}", show=~apart)
    prior.chart()
    near_prior = ui.where(gap > 0, prior.posterior.cdf(prior.trough), prior.posterior.above(prior.trough))
    page.warn(
        f"The posterior has {ui.b('two modes')} (peaks). The one nearer the prior has {ui.percent(near_prior)} of the "
        "probability, and the one nearer the data has the rest. A single mean or interval does not show this.",
        show=ui.is_finite(prior.trough) & (abs(near_prior - 0.5) < 0.49),
    )
    shapes.beside_the_normal(known, "t prior", figures.cells)
    matched = ui.where(prior.is_matched, "The two priors have the same 5% and 95% quantiles. ", "")
    lacks = f"This t prior has {ui.where(prior.df > 1, 'an infinite SD', 'no mean and no SD')}."
    page.say(matched, ui.where(prior.df > 2, "", lacks), quiet=True, at="warnings")

    def away(sds: float) -> ui.Expr:
        """A sample mean so many SDs from where the Normal prior expects it."""
        spread = ui.hypot(now.tau0, now.se)
        return ui.clamp(ui.round_to(now.mu0 + sds * spread, spread / 3), limits.MEAN.lo, limits.MEAN.hi)

    narrow = ui.clamp(ui.round_to(now.se / 20, now.se / 200), limits.SD.lo, limits.SD.hi)
    two_modes: ui.Changes = {"t_df": 1, "t_scale": narrow, "ybar": ui.round_to(now.mu0 + 3.2 * now.se, now.se / 10)}
    page.guide(
        see=f"The {ui.term('t prior')} is similar to the grey Normal prior in the middle, but it has "
        f"{ui.term('heavy tails')}. Drag the sample mean away from the prior, and compare the two posteriors.",
        tries={
            "Data near the prior: compare the two posteriors": {"ybar": away(0.7)},
            "Data far away: the t prior has less effect": {"ybar": away(6)},
            "A narrow prior with heavy tails: two modes": two_modes,
        },
        why="With a Normal prior, the posterior mean always moves the same fraction of the way to the data. It can end "
        "at a value that fits neither the prior nor the data. Heavy tails allow for a prior that may be wrong.",
    )
    page.add(known.ybar, known.n, prior.df, prior.scale)
    figures.offer(page, "t")
    lo, hi = (prior.posterior.end(1e-9, side) for side in (-1, 1))
    shapes.code(known, "t", df=prior.df, scale=prior.scale, lo=lo, hi=hi)
    shapes.caption(known, f"a {prior.words}")
