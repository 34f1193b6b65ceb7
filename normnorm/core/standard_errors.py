"""An estimate's standard error, from what a study reports in its place. `known_sd` has the one from n and an SD."""

from normnorm.core.distributions import critical_z
from normnorm.core.numeric import Namespace, Truth, Value

OFF_CENTRE = 0.1  # Of an interval's width. Rounding moves an estimate less than this.


def from_variance(variance: Value) -> Value:
    return variance**0.5


def from_interval(xp: Namespace, lower: Value, upper: Value, level: Value) -> Value:
    """The interval is taken to be the estimate ± z standard errors."""
    return (upper - lower) / (2 * critical_z(xp, level))


def is_off_centre(estimate: Value, lower: Value, upper: Value) -> Truth:
    """Then the interval is not of that form, as with a ratio's."""
    return abs(estimate - (lower + upper) / 2) > OFF_CENTRE * (upper - lower)
