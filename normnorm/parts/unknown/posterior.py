"""The unknown-SD posterior, live. The browser works out only what a page shows of it."""

import math
from dataclasses import replace

from normnorm import ui
from normnorm.core.quadrature import SKETCH, ScalePosterior
from normnorm.core.scale_priors import Kernel
from normnorm.core.unknown_sd.density import SampleLikelihood
from normnorm.parts.curves import accuracy_for, mixture_curve, scale_curve

WIDEST = 12  # The most that axes hold of a heavy-tailed posterior, in SDs of its typical component.


class UnknownPosterior:
    def __init__(self, data: SampleLikelihood, prior: Kernel, level: ui.Number) -> None:
        self.data = data
        self.s = ScalePosterior(ui, prior, data, accuracy=accuracy_for(level))
        self.m, self.new = data.mean(self.s), data.new_observation(self.s)
        self.s_curve, self.new_curve, curve = scale_curve(self.s), mixture_curve(self.new), mixture_curve(self.m)
        # Under a flat prior a tiny sample leaves tails so long that the rest would be too narrow to see.
        reach = ui.maximum(WIDEST * self.m.typical[1], 1.1 * (self.m.interval(level)[1] - data.ybar))
        reach = ui.where(data.is_flat, reach, math.inf)
        span = ui.maximum(curve.span[0], data.ybar - reach), ui.minimum(curve.span[1], data.ybar + reach)
        self.m_curve = replace(curve, span=span)

        self.has_two_modes = self.s.trough > 0
        self.first_share = self.s.cdf(self.s.trough)  # Of the mode with the smaller s.
        self.has_spike = (data.n == 1) & (prior.lo + prior.rate == 0)  # The density of m is infinite at ȳ.

        # Each scaled likelihood is the posterior under a flat prior, with the other parameter's prior kept.
        flat = data.under_flat_prior(prior)
        self.m_likelihood = mixture_curve(flat.mean(ScalePosterior(ui, prior, flat, accuracy=SKETCH)), two_scales=False)
        # That of s ignores the prior's bounds, unless its area would then be infinite.
        self.tells_of_s = (data.size > 1) & (data.sd > 0)
        lo, hi = ui.where(self.tells_of_s, 0, prior.lo), ui.where(self.tells_of_s, math.inf, prior.hi)
        self.s_likelihood = scale_curve(
            ScalePosterior(ui, Kernel(prior.small, prior.large, lo, hi), data, accuracy=SKETCH)
        )
        self.has_s_likelihood = self.tells_of_s | (prior.hi < math.inf)
