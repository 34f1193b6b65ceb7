"""The posterior of one scale s, by Gauss–Legendre quadrature over log s. docs/models.md explains the method."""

import math
from collections.abc import Callable
from functools import cache, cached_property
from typing import NamedTuple, TypeAlias

import numpy as np

from normnorm.core.landscape import Landscape, Likelihood, Panel
from normnorm.core.mixture import Mixture
from normnorm.core.numeric import Floats, Namespace, Truth, Value, Values
from normnorm.core.roots import root
from normnorm.core.scale_priors import Kernel

Given: TypeAlias = Callable[[Value], tuple[Value, Value]]


class Accuracy(NamedTuple):
    depth: Value = 45.0  # Panels end where the density has fallen to e^−depth of its peak.
    order: int = 8  # Nodes in a panel.
    tolerance: float = 1e-10  # Of a quantile, in SDs.


EXACT = Accuracy()
SKETCH = Accuracy(10.0, 4, 1e-3)  # For what is drawn and never printed.


@cache
def gauss_legendre(order: int) -> tuple[Floats, Floats]:
    """Nodes and weights for an integral from 0 to 1."""
    nodes, weights = np.polynomial.legendre.leggauss(order)
    return (nodes + 1) / 2, weights / 2


class Nodes:
    """`count` values `s` of a scale, with their `weights`. `middle` is the index of the median."""

    xp: Namespace
    count: Value
    s: Values
    weights: Values
    middle: Value
    moments: tuple[Value, Value]
    accuracy = EXACT

    @property
    def mean(self) -> Value:
        return self.moments[0]

    @property
    def sd(self) -> Value:
        return self.moments[1]

    @property
    def typical(self) -> Value:
        return self.s[self.middle]

    def mix(self, given: Given, centre: Value = 0.0, sd: Value | None = None) -> Mixture:
        """What is Normal given s. `given(s)` is its mean, less the centre, and its SD."""
        return self.mix_nodes(lambda k: given(self.s[k]), centre, sd)

    def mix_nodes(self, given: Given, centre: Value = 0.0, sd: Value | None = None) -> Mixture:
        """The same, where `given` takes a node's index."""
        offsets, sds = self.xp.each(self.count, lambda k: given(k)[0]), self.xp.each(self.count, lambda k: given(k)[1])
        typical = offsets[self.middle], sds[self.middle]
        return Mixture(self.xp, self.weights, offsets, sds, typical, centre, sd, self.accuracy.tolerance)


class FixedScale(Nodes):
    """A scale that is taken as known: all its probability is at one value."""

    def __init__(self, xp: Namespace, value: Value) -> None:
        self.xp, self.moments, self.support = xp, (value, 0.0), (value, value)
        self.count, self.s, self.weights, self.middle = 1, xp.array([value]), xp.array([1.0]), 0

    def pdf(self, s: Value) -> Value:
        return self.xp.where(s == self.mean, math.inf, 0.0)

    def cdf(self, s: Value) -> Value:
        return self.xp.where(s >= self.mean, 1.0, 0.0)

    def quantile(self, p: Value) -> Value:
        return self.mean

    def end(self, tail: Value, side: Value) -> Value:
        return self.mean


class ScalePosterior(Nodes):
    """The prior times the likelihoods. With no likelihood, it is the prior."""

    def __init__(self, xp: Namespace, prior: Kernel, *likelihoods: Likelihood, accuracy: Accuracy = EXACT) -> None:
        self.xp, self.prior, self.accuracy, order = xp, prior, accuracy, accuracy.order
        self.support = prior.lo, prior.hi
        self.landscape = land = Landscape(xp, prior, likelihoods, accuracy.depth)
        self._places, self._rule = map(xp.array, gauss_legendre(order))
        self.count = count = order * land.panels

        def by_node(item: Callable[[Panel, Value], Value]) -> Values:
            return xp.each(count, lambda k: item(land.panel(k // order), k))

        peaks = by_node(lambda panel, _: panel.peak)
        t = by_node(lambda panel, k: panel.start + panel.width * self._places[k % order])
        mass = by_node(lambda panel, k: land.density(panel, t[k]) * panel.width * self._rule[k % order])
        at_ceiling = xp.where(land.tail_power < math.inf, xp.exp(land.height(land.ceiling)), 0.0)
        self._total = xp.total(count, lambda k: mass[k]) + at_ceiling / land.tail_power
        self._at_ceiling = at_ceiling / self._total
        self.s = xp.each(count, lambda k: peaks[k] * xp.exp(t[k]))
        self.weights = xp.each(count, lambda k: mass[k] / self._total)
        self._upto = xp.running_total(count, lambda k: self.weights[k])
        self.middle = self.node_at(0.5)
        self.moments = self._moments(xp.each(count, lambda k: peaks[k] - land.summit + peaks[k] * xp.expm1(t[k])))

    @property
    def has_mean(self) -> Truth:
        return self.landscape.tail_power > 1

    def _past_ceiling(self, power: int) -> Value:
        """What the tail beyond the last panel adds to the mean of s to this power. It may be infinite."""
        land = self.landscape
        finite = self._at_ceiling * land.ceiling**power / (land.tail_power - power)
        return self.xp.where(land.tail_power > power, finite, math.inf)

    def _moments(self, distances: Values) -> tuple[Value, Value]:
        """The mean and SD, from each node's distance from the summit."""
        xp, summit = self.xp, self.landscape.summit
        shift = xp.total(self.count, lambda k: self.weights[k] * distances[k])
        shift = shift + self._past_ceiling(1) - summit * self._past_ceiling(0)
        # In units of a panel, since the square of a tiny distance would underflow.
        unit = self.typical * self.landscape.panel(self.middle // self.accuracy.order).width
        squares = xp.total(self.count, lambda k: self.weights[k] * ((distances[k] - shift) / unit) ** 2)
        far = self._past_ceiling(2)
        return summit + shift, xp.where(far < math.inf, xp.hypot(unit * xp.sqrt(squares), xp.sqrt(far)), math.inf)

    def pdf(self, s: Value) -> Value:
        xp, inside = self.xp, (self.prior.lo <= s) & (s <= self.prior.hi) & (s < math.inf)
        s = xp.maximum(s, self.landscape.floor)
        panel = self.landscape.panel(self._panel_at(s))
        return xp.where(inside, self.landscape.density(panel, xp.log(s / panel.peak)) / s / self._total, 0.0)

    def cdf(self, s: Value) -> Value:
        xp, land, index = self.xp, self.landscape, self._panel_at(s)
        panel = land.panel(index)
        part = xp.clamp((xp.log(xp.maximum(s, land.floor) / panel.peak) - panel.start) / panel.width, 0.0, 1.0)
        within = xp.where(s <= self.prior.lo, 0.0, xp.minimum(self._before(index) + self._within(panel, part), 1.0))
        # At a bound the power is infinite, and a browser takes 1 to that power as NaN.
        beyond = xp.where(s > land.ceiling, (land.ceiling / xp.maximum(s, land.ceiling)) ** land.tail_power, 1.0)
        return xp.where(s < land.ceiling, within, 1 - self._past_ceiling(0) * beyond)

    def above(self, s: Value) -> Value:
        return 1 - self.cdf(s)

    def quantile(self, p: Value) -> Value:
        xp, land, order = self.xp, self.landscape, self.accuracy.order
        node = self.node_at(p)
        panel, before = land.panel(node // order), self._before(node // order)
        held = xp.maximum(self._before(node // order + 1) - before, 1e-300)
        # A node stands near the middle of its weight, which gives a close first guess.
        slope = self.weights[node] / self._rule[node % order]
        guess = self._places[node % order] + (p - self._upto[node] + self.weights[node] / 2) / slope
        tolerance = self.accuracy.tolerance * held
        part = root(xp, lambda part: self._within(panel, part) - (p - before), 0.0, 1.0, guess, slope, tolerance)
        within = xp.clamp(panel.peak * xp.exp(panel.start + part * panel.width), self.prior.lo, self.prior.hi)
        past = self._past_ceiling(0)
        return xp.where(1 - p < past, land.ceiling * (past / (1 - p)) ** (1 / land.tail_power), within)

    def end(self, tail: Value, side: Value) -> Value:
        """The value with `tail` beyond it: below for side −1, above for 1."""
        return self.quantile(self.xp.where(side < 0, tail, 1 - tail))

    def interval(self, level: Value) -> tuple[Value, Value]:
        return self.end((1 - level) / 2, -1), self.end((1 - level) / 2, 1)

    @cached_property
    def trough(self) -> Value:
        """The s that parts two modes, where each side holds 0.1% and there is a real dip between. Otherwise 0."""
        xp, land = self.xp, self.landscape

        def parting(found: Value, k: Value) -> Value:
            left, s, right = (land.turns[2 * k + place] for place in range(3))
            dips = land.height(s) < xp.minimum(land.height(left), land.height(right)) - 0.2
            return xp.where(dips & (abs(self.cdf(s) - 0.5) < 0.499), s, found)

        trough: Value = xp.fold(land.modes - 1, 0.0, parting)
        return trough

    def node_at(self, p: Value) -> Value:
        return self.xp.minimum(self.xp.count_below(self._upto, p), self.count - 1)

    def _panel_at(self, s: Value) -> Value:
        """The panel that holds s, or else the nearest below it."""
        xp, land = self.xp, self.landscape
        starts = xp.each(land.panels, lambda k: land.panel(k).peak * xp.exp(land.panel(k).start))
        return xp.maximum(xp.count_below(starts, s) - 1, 0)

    def _before(self, panel: Value) -> Value:
        """The probability of the panels before this one."""
        return self.xp.where(panel > 0, self._upto[self.accuracy.order * panel - 1], 0.0)

    def _within(self, panel: Panel, part: Value) -> Value:
        """The probability of the first `part` of a panel."""
        land, width = self.landscape, panel.width * part
        area = self.xp.total(
            self.accuracy.order, lambda k: self._rule[k] * land.density(panel, panel.start + width * self._places[k])
        )
        return area * width / self._total
