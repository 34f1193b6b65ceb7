"""A posterior's formulas, as the `Distribution` that Python callers get: checked, and for arrays too."""

from __future__ import annotations  # So that numpy.random loads only when it is used.

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

import numpy as np

from normnorm.core import numeric
from normnorm.core.distributions import Distribution
from normnorm.core.draws import draw_mixture, draw_scale
from normnorm.core.mixture import Mixture
from normnorm.core.numeric import Floats, Value
from normnorm.core.printing import rounded_text
from normnorm.core.quadrature import FixedScale, ScalePosterior

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def quietly(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """NumPy works out both branches of a `where`, and would warn of an overflow in the one not taken."""

    @wraps(function)
    def quiet(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        with np.errstate(all="ignore"):
            return function(*arguments, **named)

    return quiet


class Marginal(Distribution):
    """`spike` is where the true density is infinite, which no finite mixture can show."""

    def __init__(self, formulas: Mixture | ScalePosterior | FixedScale, spike: Value = np.nan) -> None:
        self.formulas, self._spike = formulas, spike
        self.mean, self.sd = np.array([formulas.mean, formulas.sd]).tolist()

    def __repr__(self) -> str:
        ends = self.interval(0.95)
        scale = min(self.sd, ends[1] - ends[0])  # A heavy tail can make the SD infinite.
        mean, sd, lower, upper = (rounded_text(value, scale) for value in (self.mean, self.sd, *ends))
        mean = "no mean" if np.isnan(self.mean) else f"mean {mean}"
        return f"<{mean}, SD {sd}, 95% between {lower} and {upper}>"

    def _draw(self, count: int, rng: np.random.Generator) -> Value:
        if isinstance(self.formulas, Mixture):
            return draw_mixture(self.formulas, count, rng)
        if isinstance(self.formulas, ScalePosterior):
            return draw_scale(self.formulas, count, rng)
        return np.full(count, self.mean)

    def _at_each(self, formula: Callable[[Value], Value], x: Floats) -> Floats:
        flat = x.ravel()
        return np.reshape(numeric.each(flat.size, lambda i: formula(flat[i])), x.shape)

    def _pdf(self, x: Floats) -> Value:
        return np.where(x == self._spike, np.inf, self._at_each(self.formulas.pdf, x))

    def _cdf(self, x: Floats) -> Value:
        return self._at_each(self.formulas.cdf, x)

    def _quantile(self, p: Floats) -> Value:
        ends = dict(zip((0.0, 1.0), self.formulas.support, strict=True))
        return np.reshape([ends[one] if one in ends else self.formulas.quantile(one) for one in p.flat], p.shape)

    @quietly
    def _upper_quantile(self, tail: float) -> float:
        return float(np.asarray(self.formulas.end(np.float64(tail), 1)))
