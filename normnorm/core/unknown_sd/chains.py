"""Markov chains for m and s. Each function runs one chain from a start, and returns every step."""

from __future__ import annotations  # So that numpy.random loads only when it is used.

import math
from typing import Any, NamedTuple, cast

import numpy as np

from normnorm.core.known_sd import update
from normnorm.core.numeric import Floats, Namespace
from normnorm.core.scale_priors import Kernel
from normnorm.core.unknown_sd.density import SampleLikelihood

SMALLEST_S = 1e-75  # Stands in for a bound of 0, which s never reaches.
LONG_REACH = 10.0  # In log s.
FLOATS = cast(Namespace, math)  # All that a kernel needs, and quicker than NumPy on one number at a time.


class Walk(NamedTuple):
    """Rows of (m, s): where the chain was after each step, and where that step had proposed to go."""

    visited: Floats
    proposed: Floats


def gibbs(
    data: SampleLikelihood,
    prior: Kernel,
    start: tuple[float, float],
    steps: int,
    rng: np.random.Generator,
    reach: float,
) -> Walk:
    """Draw m given s, which is the known-SD posterior, and then s given m.

    Under a Uniform or an inverse-gamma prior, half the sum of squares over s² is a Gamma, cut off where s meets its
    bounds. Under the others, s takes a step of slice sampling that looks about `reach` away in log s.
    """
    mu0, tau0, n, ybar, sd = _floats(*data)
    s_min, s_max, power, rate = _floats(prior.lo, prior.hi, prior.power, prior.rate)
    s_min = max(s_min, SMALLEST_S)
    shape, half_n, within, gap = (n - 1 + power) / 2, n / 2, (n - 1) * sd * sd / 2 + rate, mu0 - ybar
    conjugate = prior.is_conjugate
    normals = rng.standard_normal(steps).tolist()
    gammas = np.maximum(rng.standard_gamma(shape, steps), 1e-300).tolist()
    s, sqrt = start[1], math.sqrt
    offsets, sds = [], []  # m is held as its offset from ȳ, which keeps its digits far from zero.
    for normal, gamma in zip(normals, gammas, strict=True):
        mean, spread = update(gap, tau0, s, n, 0.0)
        offset = mean + spread * normal
        squares = within + half_n * offset * offset
        if conjugate:
            s = sqrt(squares / gamma)
            if not s_min <= s <= s_max:
                s = _bounded_s(shape, squares, s_min, s_max, rng)
        else:
            s = _sliced_s(shape, squares, prior, s, reach, rng)
        offsets.append(offset)
        sds.append(s)
    visited = np.column_stack([ybar + np.array(offsets), sds])
    return Walk(visited, visited)


def _floats(*values: object) -> list[Any]:
    return list(np.array(values, dtype=float).tolist())


def _sliced_s(shape: float, squares: float, prior: Kernel, s: float, reach: float, rng: np.random.Generator) -> float:
    """Neal's slice sampling in t = log(new s / s): pick a height under the density, then a point that is above it."""
    height, steepness = -rng.standard_exponential(), squares / (s * s)
    width = LONG_REACH if rng.random() < 0.1 else min(reach, LONG_REACH)  # Long steps bring a far start home.
    left = -width * rng.random()
    right = left + width
    while right - left > 1e-17:
        t = left + (right - left) * rng.random()
        if prior.tilt(FLOATS, s, t) - 2 * shape * t - steepness * math.expm1(-2 * t) >= height:
            return max(s * math.exp(t), SMALLEST_S)
        left, right = (t, right) if t < 0 else (left, t)
    return s


def _bounded_s(shape: float, squares: float, s_min: float, s_max: float, rng: np.random.Generator) -> float:
    """An exact draw of s given m, however far into the Gamma's tail the bounds lie.

    In t = log(peak² / s²) the log density, shape · t − rate · (eᵗ − 1), is concave. So a flat top that gives
    way to a straight line on each side lies above it, and closely enough that most tries succeed.
    """
    peak = min(max(math.sqrt(squares / shape) if shape else s_max, s_min), s_max)
    rate = max(squares / (peak * peak), 1e-300)

    def log_density(t: float) -> float:
        return shape * t - rate * math.expm1(t)

    # On each side: a point where the density has fallen by a factor of about e, or the bound if sooner.
    steepness = abs(shape - rate) + math.sqrt(rate) + 1e-300
    lo, hi = 2 * math.log(peak / s_max), 2 * math.log(peak / s_min)
    left = max(lo, -1 / steepness - (1 / shape if 0 < shape < 2 else 0))
    right = min(hi, math.log1p(1 / rate) if steepness < 1 else 1 / steepness)
    decay_left = log_density(left) / left if left > lo else math.inf
    decay_right = -log_density(right) / right if right < hi else math.inf
    areas = (math.exp(log_density(left)) / decay_left, right - left, math.exp(log_density(right)) / decay_right)
    while True:
        pick = rng.random() * sum(areas) - areas[0]
        if pick < 0:
            t = left - rng.standard_exponential() / decay_left
            roof = decay_left * t
        elif pick <= areas[1]:
            t, roof = left + pick, 0.0
        else:
            t = right + rng.standard_exponential() / decay_right
            roof = -decay_right * t
        if lo <= t <= hi and roof - rng.standard_exponential() <= log_density(t):
            return min(max(peak * math.exp(-t / 2), s_min), s_max)


def metropolis(
    data: SampleLikelihood,
    prior: Kernel,
    start: tuple[float, float],
    steps: int,
    rng: np.random.Generator,
    strides: tuple[float, float],
) -> Walk:
    """Propose a Normal step in m and s together, and take it with the ratio of the two densities."""
    mu0, tau0, n, ybar, sd = _floats(*data)
    s_min, s_max, power, rate = _floats(prior.lo, prior.hi, prior.power, prior.rate)
    s_min = max(s_min, SMALLEST_S)
    within, gap, conjugate = (n - 1) * sd * sd + 2 * rate, mu0 - ybar, prior.is_conjugate

    def log_density(offset: float, s: float) -> Any:
        """But for the prior's tilt, which is taken as a ratio."""
        if not s_min <= s <= s_max:
            return -math.inf
        z = (offset - gap) / tau0
        return -(n + power) * math.log(s) - (within + n * offset * offset) / (2 * s * s) - z * z / 2

    moves = rng.standard_normal((steps, 2)) * strides
    slacks = rng.standard_exponential(steps).tolist()
    offset, s = start[0] - ybar, start[1]
    here = log_density(offset, s)
    offsets, sds = [offset], [s]
    for move_m, move_s, slack in zip(moves[:, 0].tolist(), moves[:, 1].tolist(), slacks, strict=True):
        there = log_density(offset + move_m, s + move_s)
        if not conjugate and there > -math.inf:
            slack += prior.tilt(FLOATS, s, math.log((s + move_s) / s))
        if there - here > -slack:
            offset, s, here = offset + move_m, s + move_s, there
        offsets.append(offset)
        sds.append(s)
    path = np.column_stack([offsets, sds])
    return Walk(path[1:] + np.array([ybar, 0]), path[:-1] + moves + np.array([ybar, 0]))
