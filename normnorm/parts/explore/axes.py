"""What the axes of Explore's chart hold."""

from normnorm import ui
from normnorm.parts.known import Known
from normnorm.parts.summaries import Bell
from normnorm.ui.state import state_of

ZOOMED_REACH = 4.2  # In posterior SDs.
WIDE_IN_SDS, WIDE_IN_ERRORS = 3, 50  # In SDs of one observation, and in standard errors.


def prior_runs_off(known: Known, data_shown: ui.Flag) -> ui.Expr:
    """Whether the prior is so wide that axes which held it would show the posterior as a spike."""
    page, (lo, hi), axes = known.page, _prior_span(known), state_of("axes")
    is_wide = known.tau0 > ui.maximum(WIDE_IN_SDS * known.sigma, WIDE_IN_ERRORS * known.now.se)
    is_held = (axes[0] <= lo) & (hi <= axes[1]) & ~page.refit  # Such as by a saved link's own axes, which stay.
    return is_wide & data_shown & ~is_held


def spans(
    known: Known, marks: ui.Marks, has_prior: ui.Flag, runs_off: ui.Expr, zoomed: ui.Expr
) -> tuple[ui.Span, ui.Span]:
    """They allow for curves still to come, so that the axes hold still as each is revealed."""
    now, batches = known.now, known.batches
    is_coming = ~batches.awaited
    prior_held = (batches.exist | ~runs_off) & has_prior
    curves = now.curves(prior_held, is_coming, is_coming & has_prior)
    first_prior = ui.room(_prior_span(known), show=~runs_off & has_prior)
    x, y = ui.spans_of(marks, curves, first_prior)
    return ui.spanning((now.posterior.within(ZOOMED_REACH), zoomed), (x, ~zoomed)), y


def _prior_span(known: Known) -> ui.Span:
    return Bell(*known.prior_sliders).within(3)
