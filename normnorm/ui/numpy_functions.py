"""NumPy's and scipy.special's functions on live values. NumPy calls these when an argument is live.

Each has NumPy's own names for its arguments, so that they can be given by name.
"""

import inspect
import math
import operator
from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce
from typing import Any

import numpy as np

from normnorm.ui import functions as ui
from normnorm.ui.arrays import linspace
from normnorm.ui.broadcasting import broadcast, size_of
from normnorm.ui.curves import bin_of
from normnorm.ui.formula import Expr, Value, computed, live, single, written

INSTEAD = "Write it with arithmetic or ui.each, or use page.ask, which runs Python on the server."


def _list(values: Value) -> Expr:
    """As np.atleast_1d. A value that is not set yet, such as an answer that has not come, is an empty list."""
    found = live(values)
    if (found.ndim or 0) > 1:
        raise TypeError("This takes a list of numbers, not a list of lists. Pick a column with rows[:, j].")
    return found if found.ndim else written("[].concat(§??[])", found, ndim=1)


# Functions of numbers


def _rint(x: Expr) -> Expr:
    """A half goes to the even neighbour, as in NumPy."""
    up = ui.rounded(x)
    return ui.where(up - x == 0.5, up - up % 2, up)


def _round(a: Value, decimals: Value = 0) -> Expr:
    scale = 10 ** live(decimals)
    return _rint(live(a) * scale) / scale


def _where(condition: Value, x: Value, y: Value) -> Expr:
    return broadcast(ui.where, [live(condition), live(x), live(y)])


def _clip(a: Value, a_min: Value = None, a_max: Value = None, *, min: Value = None, max: Value = None) -> Expr:
    lo, hi = (
        next(end for end in ends if end is not None) for ends in ((a_min, min, -math.inf), (a_max, max, math.inf))
    )
    return ui.minimum(ui.maximum(live(a), live(lo)), live(hi))


def _times_log(x: Expr, logarithm: Expr) -> Expr:
    return _where(x == 0, 0, x * logarithm)


def _gamma_ratio(above: Sequence[Expr], below: Sequence[Expr] = ()) -> Expr:
    """A product of gamma functions over another, by logarithms so that neither overflows."""
    size = ui.exp(reduce(operator.sub, map(ui.log_gamma, below), reduce(operator.add, map(ui.log_gamma, above))))
    signs = (_where((x < 0) & (ui.floor(x) % 2 == 1), -1, 1) for x in (*above, *below))
    return reduce(operator.mul, signs, size)


def _whole_if(value: Expr, *arguments: Expr) -> Expr:
    """So that a factorial shows as 24, and not as 24.000000000000004."""
    return _where(reduce(operator.and_, (x % 1 == 0 for x in arguments)), ui.rounded(value), value)


def _log_add_exp(x: Expr, y: Expr) -> Expr:
    return _where(x == y, x + math.log(2), ui.maximum(x, y) + ui.log1p(ui.exp(-abs(x - y))))


# Functions of lists


def _fold(a: Value, start: float, step: Callable[[Expr, Expr], Expr], loop: Callable[..., Expr] = ui.fold) -> Expr:
    values = _list(a)
    return loop(size_of(values), start, lambda running, i: step(running, values[i]))


def _sum(a: Value) -> Expr:
    return _fold(a, 0, operator.add)


def _average(a: Value, *, weights: Value = None) -> Expr:
    return _sum(a) / size_of(_list(a)) if weights is None else _dot(a, weights) / _sum(weights)


def _dot(a: Value, b: Value) -> Expr:
    return live(a) * live(b) if 0 in (live(a).ndim, live(b).ndim) else _sum(_list(a) * _list(b))


def _var(a: Value, *, ddof: float = 0) -> Expr:
    return _sum((_list(a) - _average(a)) ** 2) / (size_of(_list(a)) - ddof)


def _max(a: Value) -> Expr:
    return ui.where(size_of(_list(a)) > 0, _fold(a, -math.inf, ui.maximum), math.nan)


def _min(a: Value) -> Expr:
    return ui.where(size_of(_list(a)) > 0, _fold(a, math.inf, ui.minimum), math.nan)


def _argbest(beats: Callable[[Expr, Expr], Expr], a: Value) -> Expr:
    """The index of the first NaN, as in NumPy, or else of the first item that no other beats."""
    values = _list(a)

    def step(best: Expr, i: Expr) -> Expr:
        return ui.where(ui.is_set(values[best]) & (beats(values[i], values[best]) | ~ui.is_set(values[i])), i, best)

    return ui.fold(size_of(values), 0, step)


def _count_nonzero(a: Value) -> Expr:
    return _fold(a, 0, lambda count, item: count + ~~item)


def _diff(a: Value) -> Expr:
    return _list(a)[1:] - _list(a)[:-1]


def _trapezoid(y: Value, x: Value = None, dx: Value = 1) -> Expr:
    return _sum((_list(y)[1:] + _list(y)[:-1]) * (live(dx) if x is None else _diff(x))) / 2


def _sort(a: Value) -> Expr:
    return _list(a)[ui.order(_list(a))]


def _quantile(a: Value, q: Value) -> Expr:
    ordered = _sort(a)

    def at(share: Expr) -> Expr:
        place = share * (size_of(ordered) - 1)
        below, above = ordered[ui.floor(place)], ordered[ui.ceil(place)]
        return below + (place - ui.floor(place)) * (above - below)

    return broadcast(at, [live(q)])


def _interp(x: Value, xp: Value, fp: Value) -> Expr:
    xs, ys = _list(xp), _list(fp)

    def at(point: Expr) -> Expr:
        k = ui.count_below(xs, point, or_equal=True)
        between = ys[k - 1] + (point - xs[k - 1]) / (xs[k] - xs[k - 1]) * (ys[k] - ys[k - 1])
        return ui.first((~ui.is_set(point), math.nan), (k == 0, ys[0]), (k == size_of(xs), ys[-1]), otherwise=between)

    return broadcast(at, [live(x)])


def _searchsorted(a: Value, v: Value, side: str = "left") -> Expr:
    return ui.count_below(_list(a), live(v), or_equal={"left": False, "right": True}[side])


def _histogram(
    a: Value, bins: Value = 10, range: Any = None, density: bool = False, weights: Value = None
) -> tuple[Expr, Expr]:
    values, count = _list(a), single(bins, "The `bins` of a live histogram")
    lo, hi = (_min(a), _max(a)) if range is None else (live(range[0]), live(range[1]))
    lo, hi = lo - 0.5 * (lo == hi), hi + 0.5 * (lo == hi)
    slots = bin_of(values, (lo, hi), count)
    sums = ui.tally(count, slots, None if weights is None else _list(weights))
    return sums / _sum(sums) / ((hi - lo) / count) if density else sums, linspace(lo, hi, count + 1)


def _full_like(a: Value, fill_value: Value) -> Expr:
    return broadcast(lambda _, value: value, [live(a), live(fill_value)])


_IN_MATH = ["sin", "cos", "tan", "sinh", "cosh", "tanh", "log2", "cbrt", "sign", "trunc"]
_INVERSES = ["sin", "cos", "tan", "sinh", "cosh", "tanh"]
UFUNCS: dict[str, Callable[..., Expr]] = {
    **{name: getattr(ui, name) for name in ("sqrt", "exp", "expm1", "log", "log1p", "log10", "floor", "ceil")},
    **{name: getattr(ui, name) for name in ("hypot", "maximum", "minimum")},
    **{name: partial(computed, f"Math.{name}(§)") for name in _IN_MATH},
    **{f"arc{name}": partial(computed, f"Math.a{name}(§)") for name in _INVERSES},
    "arctan2": partial(computed, "Math.atan2(§,§)"),
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": operator.truediv,
    "floor_divide": operator.floordiv,
    "remainder": operator.mod,
    "power": operator.pow,
    "matmul": _dot,
    "negative": operator.neg,
    "absolute": operator.abs,
    "fabs": operator.abs,
    "square": lambda x: x**2,
    "reciprocal": lambda x: 1 / x,
    "rint": _rint,
    "clip": _clip,
    "logaddexp": _log_add_exp,
    "less": operator.lt,
    "less_equal": operator.le,
    "greater": operator.gt,
    "greater_equal": operator.ge,
    "equal": operator.eq,
    "not_equal": operator.ne,
    "bitwise_and": operator.and_,
    "bitwise_or": operator.or_,
    "bitwise_xor": operator.xor,
    "invert": operator.invert,
    "logical_and": lambda x, y: ~(~x | ~y),
    "logical_or": lambda x, y: ~(~x & ~y),
    "logical_not": operator.invert,
    "isfinite": ui.is_finite,
    "isnan": partial(computed, "(!host.isSet(§))"),
    "isinf": lambda x: abs(x) == math.inf,
    # scipy.special
    "gammaln": ui.log_gamma,
    "betaln": lambda a, b: ui.log_gamma(a) + ui.log_gamma(b) - ui.log_gamma(a + b),
    "gamma": lambda x: _whole_if(_gamma_ratio([x]), x),
    "beta": lambda a, b: _gamma_ratio([a, b], [a + b]),
    "binom": lambda n, k: _whole_if(_gamma_ratio([n + 1], [k + 1, n - k + 1]), n, k),
    "xlogy": lambda x, y: _times_log(x, ui.log(y)),
    "xlog1py": lambda x, y: _times_log(x, ui.log1p(y)),
    "expit": lambda x: 1 / (1 + ui.exp(-x)),
    "logit": lambda p: ui.log(p / (1 - p)),
    "ndtr": ui.normal_cdf,
    "ndtri": ui.normal_quantile,
}
FUNCTIONS: dict[Callable[..., Any], Callable[..., Any]] = {
    np.where: _where,
    np.clip: _clip,
    np.round: _round,
    np.around: _round,
    np.linspace: linspace,
    np.full_like: _full_like,
    np.zeros_like: lambda a: _full_like(a, 0),
    np.ones_like: lambda a: _full_like(a, 1),
    np.size: lambda a: size_of(_list(a)),
    np.shape: lambda a: (size_of(_list(a)),),
    np.ndim: lambda a: a.ndim or 0,
    np.copy: lambda a: a,
    np.sum: _sum,
    np.prod: lambda a: _fold(a, 1, operator.mul),
    np.cumsum: lambda a: _fold(a, 0, operator.add, ui.scan),
    np.cumprod: lambda a: _fold(a, 1, operator.mul, ui.scan),
    np.mean: lambda a: _average(a),
    np.average: _average,
    np.var: _var,
    np.std: lambda a, *, ddof=0: ui.sqrt(_var(a, ddof=ddof)),
    np.max: _max,
    np.amax: _max,
    np.min: _min,
    np.amin: _min,
    np.argmax: lambda a: _argbest(operator.gt, a),
    np.argmin: lambda a: _argbest(operator.lt, a),
    np.count_nonzero: _count_nonzero,
    np.flatnonzero: lambda a: ui.sift(size_of(_list(a)), lambda i: _list(a)[i]),
    np.any: lambda a: _count_nonzero(a) > 0,
    np.all: lambda a: _count_nonzero(a) == size_of(_list(a)),
    np.dot: _dot,
    np.diff: _diff,
    np.trapezoid: _trapezoid,
    np.sort: _sort,
    np.argsort: lambda a: ui.order(_list(a)),
    np.median: lambda a: _quantile(a, 0.5),
    np.quantile: _quantile,
    np.percentile: lambda a, q: _quantile(a, live(q) / 100),
    np.interp: _interp,
    np.searchsorted: _searchsorted,
    np.histogram: _histogram,
    np.flip: lambda m: _list(m)[::-1],
    np.append: lambda arr, values: ui.concat(_list(arr), _list(values)),
    np.concatenate: lambda arrays: ui.concat(*map(_list, arrays)),
}


def call_ufunc(ufunc: np.ufunc, method: str, inputs: Sequence[Value], options: Mapping[str, Any]) -> Expr:
    name = ufunc.__name__ if method == "__call__" else f"{ufunc.__name__}.{method}"
    if name not in UFUNCS:
        raise TypeError(f"{name} does not work on a value that changes with the sliders. {INSTEAD}")
    if options.get("out") is not None:
        raise TypeError("A NumPy array cannot hold a live value. Write x = x * a for x *= a, and leave out `out`.")
    for option in options.keys() - {"out"}:
        raise TypeError(f"On a live value, {name} takes no argument {option!r}.")
    return UFUNCS[name](*map(live, inputs))


def call_function(function: Callable[..., Any], arguments: Sequence[Any], options: Mapping[str, Any]) -> Any:
    name = f"np.{function.__name__}"
    if function not in FUNCTIONS:
        raise TypeError(f"{name} does not work on a value that changes with the sliders. {INSTEAD}")
    own = inspect.signature(FUNCTIONS[function])
    try:
        own.bind(*arguments, **options)
    except TypeError:
        raise TypeError(
            f"On a live value, write {name}({', '.join(own.parameters)}), with no other argument."
        ) from None
    return FUNCTIONS[function](*arguments, **options)
