"""Marks for a distribution: a Normal curve, which every page draws, and a histogram."""

from collections.abc import Callable

from normnorm.core.distributions import ROOT_TWO_PI
from normnorm.ui.formula import Expr, Flag, Number, Text, live, single
from normnorm.ui.functions import each, exp, floor, minimum, tally, total, where
from normnorm.ui.marks import POSTERIOR, Mark, Pen, Span, area, line

POINTS, REACH, IN_VIEW = 91, 4.5, 3  # The last two are in SDs.


def peak(sd: Number) -> Expr:
    return 1 / (live(sd) * ROOT_TWO_PI)


def _points(mean: Number, sd: Number) -> tuple[Expr, Expr]:
    """On the curve's own scale, so that a needle is as smooth as a hill."""
    if isinstance(sd, int | float) and not sd > 0:
        raise ValueError(f"A Normal curve's SD must be above 0; got {sd}.")
    mean, sd = single(mean, "A Normal curve's mean"), single(sd, "A Normal curve's SD")
    z = each(POINTS, lambda i: REACH * (2 * i / (POINTS - 1) - 1))
    heights = each(POINTS, lambda i: exp(-(z[i] ** 2) / 2))
    return each(POINTS, lambda i: mean + sd * z[i]), each(POINTS, lambda i: heights[i] * peak(sd))


def normal(
    mean: Number, sd: Number, pen: Pen = POSTERIOR, name: Text | None = None, *, opacity: Number = 1, show: Flag = True
) -> Mark:
    curve = line(*_points(mean, sd), pen, name, opacity=opacity, show=show)
    return curve.holding((mean - IN_VIEW * sd, mean + IN_VIEW * sd), (0, peak(sd)))


def normal_area(
    mean: Number,
    sd: Number,
    between: Span | Expr | None = None,
    pen: Pen = POSTERIOR,
    *,
    opacity: Number = 0.18,
    show: Flag = True,
) -> Mark:
    return area(*_points(mean, sd), pen, between=between, opacity=opacity, show=show).holding()


def bin_of(value: Number, span: Span, bins: Number) -> Expr:
    """Among equal bins. The last holds its upper edge, and whatever rounding would put just past that."""
    slot = floor((live(value) - span[0]) / ((span[1] - span[0]) / bins))
    return where(value <= span[1], minimum(slot, bins - 1), bins)


def histogram(
    count: Number, value: Callable[[Expr], Number], span: Span, bins: Number, weights: Expr | None = None
) -> tuple[Expr, Expr, Expr]:
    """For `bars`: each bin's two edges, and its density."""
    start, width = span[0], (span[1] - span[0]) / bins
    slots = each(count, lambda i: bin_of(value(i), span, bins))
    sums, whole = tally(bins, slots, weights), count if weights is None else total(count, lambda i: weights[i])
    left, right = each(bins, lambda k: start + width * k), each(bins, lambda k: start + width * (k + 1))
    return left, right, each(bins, lambda k: sums[k] / whole / width)
