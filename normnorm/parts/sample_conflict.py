"""Whether a sample with an unknown SD is far from its priors, by the rule in core/conflict.py."""

from normnorm import ui
from normnorm.core.conflict import is_far_apart, mean_tail, spread_tail
from normnorm.core.known_sd import standard_error
from normnorm.core.quadrature import SKETCH, ScalePosterior
from normnorm.core.unknown_sd.density import SampleLikelihood
from normnorm.parts.scale_prior import ScalePriorMenu


def far_from_priors(
    data: SampleLikelihood, prior: ScalePriorMenu, *others: SampleLikelihood
) -> tuple[ui.Expr, ui.Expr]:
    """Whether the sample's mean is far from its prior, and whether its SD is. `others` share that SD."""
    spreads = (sample.under_flat_prior(prior.kernel) for sample in (data, *others))
    from_spread = ScalePosterior(ui, prior.kernel, *spreads, accuracy=SKETCH)
    mean = mean_tail(data.mu0, data.tau0, from_spread, lambda s: (data.ybar, standard_error(s, data.n)))
    spread = spread_tail(prior.prior, lambda s: (data.n - 1) * (data.sd / s) ** 2, data.n - 1)
    return ui.live(is_far_apart(mean)), ~prior.is_improper & is_far_apart(spread)
