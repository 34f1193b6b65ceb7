"""What Many groups says when its priors do not suit the estimates."""

import numpy as np

from normnorm import ui
from normnorm.core.conflict import GroupsSummary, is_far_apart, mean_tail, spread_tail
from normnorm.core.many_groups import GroupsLikelihood
from normnorm.core.quadrature import SKETCH, FixedScale, ScalePosterior
from normnorm.parts.curves import EitherScale
from normnorm.parts.groups.many import ManyGroupsModel

MUCH_LIKELIER = 20  # A ratio of likelihoods.
UNEXPECTED = 0.05  # A share of the prior.
TRIALS = np.linspace(0, 1, 100) ** 3  # Values of τ, as shares of the largest that is tried.


def warn_of_conflicts(model: ManyGroupsModel) -> None:
    prior, fixed = model.scale_prior, model.fixed
    groups, held = GroupsSummary(ui, model.estimates, model.errors), FixedScale(ui, model.tau)
    differences = groups.spread_likelihood()
    from_spread = ScalePosterior(ui, prior.kernel, differences, accuracy=SKETCH)
    of_mean = mean_tail(model.mu0, model.tau0, EitherScale(fixed, held, from_spread), groups.mean)
    of_spread = spread_tail(EitherScale(fixed, held, prior.prior), groups.squares, groups.size - 1)
    far_mean, far_spread = ui.live(is_far_apart(of_mean)), ui.live(is_far_apart(of_spread))
    model.warn_of_conflict(
        (far_mean, "the weighted mean of the estimates is far from the prior mean"),
        (~fixed & far_spread, "the estimates differ far more than the prior on τ predicts"),
    )
    too_small = f"the estimates differ far more than τ = {model.tau:.6g} can explain"
    model.page.warn(f"This τ and the data are far apart: {too_small}.", show=fixed & far_spread)
    # A Uniform's bounds have their own warning.
    with model.page.when(model.learned & ~prior.is_uniform & (model.count > 1) & ~far_mean & ~far_spread):
        _warn_about_tau(model, differences)


def _warn_about_tau(model: ManyGroupsModel, differences: GroupsLikelihood) -> None:
    """A prior with a long tail is never far apart from the data. It may still keep τ too small, or be outweighed."""
    ends, median = ui.extent(model.estimates), model.learned_tau.quantile(0.5)
    largest = ends[1] - ends[0] + ui.extent(model.errors)[0]

    def log_likelihood(tau: ui.Number) -> ui.Number:
        return differences.log_ratio(ui, largest, ui.log(tau / largest))

    trials = largest * ui.array(TRIALS)
    best = trials[ui.live(np.argmax(ui.mapped(trials, log_likelihood)))]
    is_held = log_likelihood(best) - log_likelihood(median) > np.log(MUCH_LIKELIER)
    model.offer_to_widen(
        f"With these priors, τ is about {_roughly(median)}. The differences between the estimates alone suggest that "
        f"it is about {_roughly(best)}.",
        is_held,
    )
    share = model.scale_prior.prior.above(median)
    model.offer_to_widen(
        f"The estimates differ more than the prior on τ predicts. After the data, τ is about {_roughly(median)}. "
        f"The prior probability of a τ that large was {ui.percent(share)}.",
        ~is_held & (share < UNEXPECTED),
    )


def _roughly(tau: ui.Number) -> ui.Expr:
    return ui.brief(ui.to_number(ui.formatted(tau, ".2g")))
