"""Live lists that NumPy cannot make: those of a live length, and a quick search among many draws."""

from normnorm.ui.formula import Expr, Number, Numbers, live, single
from normnorm.ui.functions import array, ceil, clamp, count_below, each, length, maximum, order, sift, where


def arange(start: Number, stop: Number | None = None, step: Number = 1) -> Expr:
    """As np.arange, where any argument may be live."""
    if stop is None:
        start, stop = 0, start
    start, stop, step = (single(value, "ui.arange") for value in (start, stop, step))
    return each(ceil((stop - start) / step), lambda i: start + i * step)


def linspace(start: Number, stop: Number, num: Number = 50, endpoint: bool = True) -> Expr:
    """As np.linspace, where the number of points may be live too."""
    start, stop = single(start, "linspace"), single(stop, "linspace")
    steps = maximum(num - endpoint, 1)
    # The last point is exactly `stop`. A rounding error there could take 1 - p below 0.
    return each(num, lambda i: where(i == steps, stop, start + i * ((stop - start) / steps)))


def _ascending(draws: Numbers, paired: Numbers, count: Number | None) -> Expr:
    """`paired` in the order of `draws`. The sort does not depend on `count`, so a change to that does not repeat it."""
    ranking = order(array(draws))
    ordered = array(paired)[ranking]
    return ordered if count is None else ordered[sift(length(ranking), lambda i: ranking[i] < count)]


def draws_between(lo: Number, hi: Number, draws: Numbers, *paired: Numbers, count: Number | None = None) -> list[Expr]:
    """The draws from lo to hi in ascending order, and then the items of each paired list that go with them.

    It picks what the mask (lo <= draws) & (draws <= hi) does. But the draws are sorted once, so when lo or hi moves,
    only those that are picked take any time. With `count`, it looks only among the first so many draws.
    """
    ordered = _ascending(draws, draws, count)
    start, stop = count_below(ordered, lo), count_below(ordered, hi, or_equal=True)
    return [_ascending(draws, values, count)[start:stop] for values in (draws, *paired)]


def nearest_draw(target: Number, draws: Numbers, *, count: Number | None = None) -> Expr:
    """The draw that is nearest to the target, found as quickly as by `draws_between`."""
    ordered = _ascending(draws, draws, count)
    place = count_below(ordered, target)
    below, above = (ordered[clamp(index, 0, length(ordered) - 1)] for index in (place - 1, place))
    return where(live(target) < (below + above) / 2, below, above)
