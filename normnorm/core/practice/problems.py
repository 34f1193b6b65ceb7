"""The numbers of a problem, from a seed and the problem's number."""

from collections.abc import Sequence
from typing import TypeVar, cast

from normnorm.core.changes import Setting
from normnorm.core.distributions import critical_z
from normnorm.core.known_sd import precisions, prior_worth, standard_error, update
from normnorm.core.numeric import Namespace, Value

T = TypeVar("T")

STORY_STREAM, QUESTION_STREAM = 7, 8  # Streams 0 to 6 give the numbers.
LEAST_GAP = 0.75  # Between ȳ and μ₀ in homework, in standard errors. Any nearer, slips give the right posterior mean.


def magnitude(xp: Namespace, x: Value) -> Value:
    """The power of ten of the leading digit. The nudge keeps 1000 from counting as 999.99…"""
    power: Value = xp.floor(xp.log10(x) + 1e-12)
    return power


def pick(xp: Namespace, chance: Value, options: Sequence[T]) -> T:
    """The option on which a chance between 0 and 1 falls."""
    picked = options[-1]
    for index in reversed(range(len(options) - 1)):
        picked = cast(T, xp.where(len(options) * chance < index + 1, options[index], picked))
    return picked


def round_numbers(xp: Namespace, seed: Value, number: Value) -> Setting:
    """A problem that is easy to work by hand. Saved links depend on these very numbers."""
    chance = [xp.noise(seed, stream, number) for stream in range(7)]
    se = pick(xp, chance[0], (2, 3, 4, 5, 6))
    root_n = pick(xp, chance[1], (3, 4, 5, 6, 8, 10))
    mu0 = 40 + 5 * xp.floor(33 * chance[2])
    gap = pick(xp, chance[3], (-1, 1)) * xp.rounded(se * pick(xp, chance[4], (2.5, 3, 3.5, 4)))
    tau0 = se * pick(xp, chance[5], (0.5, 1.5, 2))
    return Setting(mu0, tau0, se * root_n, root_n**2, mu0 + gap, pick(xp, chance[6], (0.9, 0.95, 0.99)))


def varied(xp: Namespace, base: Setting, seed: Value, number: Value) -> Setting:
    """A practice problem like `base`, with ȳ well away from μ₀. Saved links depend on these very numbers."""
    balanced = _balanced(xp, base, seed, number)
    se = standard_error(balanced.sigma, balanced.n)
    gap = xp.clamp(abs(base.ybar - base.mu0), 2 * se, 8 * se) * _factor(xp, 1.25, seed, 3, number)
    return _with_gap(xp, balanced, gap)


def for_homework(xp: Namespace, base: Setting, seed: Value, number: Value) -> Setting:
    """A problem like `base`, with ȳ about as far from μ₀, so that it stays a value that the story allows."""
    balanced = _balanced(xp, base, seed, number)
    se = standard_error(balanced.sigma, balanced.n)
    # The least gap varies too, so that there are many versions, and it allows for the rounding of ȳ.
    least = LEAST_GAP * se * 1.1 * _factor(xp, 1.1, seed, 3, number) + _second_digit(xp, se) / 2
    given = abs(base.ybar - base.mu0)
    gap = given + xp.minimum(given / 4, se) * (2 * xp.noise(seed, 3, number) - 1)
    return _with_gap(xp, balanced, xp.maximum(gap, least))


def _balanced(xp: Namespace, base: Setting, seed: Value, number: Value) -> Setting:
    """`base` with another σ, n and τ₀, at which both prior and data carry weight.

    Were either to have nearly all of it, a student who ignored the other would be marked right.
    """
    sigma = base.sigma * _factor(xp, 1.25, seed, 0, number)
    sigma = _rounded(xp, sigma, sigma)
    worth = prior_worth(base.tau0, base.sigma)
    balanced_n = xp.clamp(xp.clamp(base.n, worth / 3, 4 * worth), base.n / 4, 4 * base.n)
    n = xp.rounded(xp.clamp(balanced_n, 3, 1e8) * _factor(xp, 1.5, seed, 1, number))
    se = standard_error(sigma, n)
    tau0 = xp.clamp(base.tau0, se / 2, 2.25 * se) * _factor(xp, 1.25, seed, 2, number)
    return base._replace(tau0=_rounded(xp, tau0, tau0), sigma=sigma, n=n)


def _with_gap(xp: Namespace, setting: Setting, gap: Value) -> Setting:
    """With ȳ that far from μ₀, on the same side as before."""
    ybar = setting.mu0 + xp.where(setting.ybar < setting.mu0, -gap, gap)
    return setting._replace(ybar=_rounded(xp, ybar, standard_error(setting.sigma, setting.n)))


def _factor(xp: Namespace, most: float, seed: Value, stream: int, number: Value) -> Value:
    """A random factor between 1 / most and most."""
    return most ** (2 * xp.noise(seed, stream, number) - 1)


def _second_digit(xp: Namespace, scale: Value) -> Value:
    return 10 ** (magnitude(xp, scale) - 1)


def _rounded(xp: Namespace, value: Value, scale: Value) -> Value:
    """At the second digit of `scale`."""
    step = _second_digit(xp, scale)
    return xp.rounded(value / step) * step


class Problem:
    """A setting, worked out."""

    def __init__(self, xp: Namespace, setting: Setting) -> None:
        self.setting = setting
        self.mu0, self.tau0, self.sigma, self.n, self.ybar, self.level = setting
        self.prior_precision, self.data_precision = precisions(self.tau0, self.sigma, self.n)
        self.precision = self.prior_precision + self.data_precision
        self.se = standard_error(self.sigma, self.n)
        self.mean, self.sd = update(self.mu0, self.tau0, self.sigma, self.n, self.ybar)
        self.z = critical_z(xp, self.level)
        self.places = xp.maximum(1 - magnitude(xp, self.sd / 4), 0)
        """The decimal places that are asked of a mean or an end: the last is worth under 1/40 of the SD."""
        self.answers: dict[str, Value] = {
            "prior_precision": self.prior_precision,
            "data_precision": self.data_precision,
            "posterior_precision": self.precision,
            "prior_sd": self.tau0,
            "data_sd": self.se,
            "posterior_sd": self.sd,
            "prior_mean": self.mu0,
            "data_mean": self.ybar,
            "posterior_mean": self.mean,
            "lower": self.mean - self.z * self.sd,
            "upper": self.mean + self.z * self.sd,
        }
