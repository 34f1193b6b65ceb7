"""What each kind of number may be. The API checks with these, and the pages hand them to the browser."""

from __future__ import annotations  # So that numpy.random loads only when it is used.

import math
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, replace
from numbers import Real
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Seed: TypeAlias = "int | np.random.Generator | None"


@dataclass(frozen=True)
class Domain:
    allowed: str
    lo: float
    hi: float
    whole: bool = False
    or_zero: bool = False

    def check(self, name: str, value: object) -> float:
        """The value as a float, or a ValueError that names it and what is allowed."""
        if not isinstance(value, Real) or isinstance(value, bool):
            raise ValueError(f"{name} must be {self.allowed}; got {value!r}.")
        # An int is compared as it is, since a huge one has no float.
        number = value if isinstance(value, int) else float(value)
        inside = self.lo <= number <= self.hi and not (self.whole and number % 1)
        if not (inside or (self.or_zero and number == 0)):
            raise ValueError(f"{name} must be {self.allowed}; got {value}.")
        return float(number)


def whole(lo: int, hi: int) -> Domain:
    return Domain(f"a whole number from {lo:,} to {hi:,}", lo, hi, whole=True)


LARGEST = 1e50  # Small enough that squares and ratios of inputs are still floats.
SMALLEST = 1e-50
MEAN = Domain("a finite number, up to 1e50 in size", -LARGEST, LARGEST)
SD = Domain("a positive number from 1e-50 to 1e50", SMALLEST, LARGEST)
SD_OR_ZERO = replace(SD, allowed=f"0 or {SD.allowed}", or_zero=True)
SIZE = Domain("a whole number from 1 to 1e9", 1, 1e9, whole=True)
LEVEL = Domain("strictly between 0 and 1, such as 0.95", math.nextafter(0, 1), math.nextafter(1, 0))
PROBABILITY = Domain("a probability from 0 to 1", 0, 1)
POINT = Domain("a number", -math.inf, math.inf)
SEED = whole(0, 999_999_999)


def checked_array(name: str, values: ArrayLike, domain: Domain) -> NDArray[np.float64]:
    """The values as an array of floats, or a ValueError that names the first bad one."""
    array = np.asarray(values)
    if array.dtype.kind not in "iuf":
        for value in np.asarray(values, dtype=object).flat:
            domain.check(name, value)
    array = array.astype(float, copy=False)
    outside = ~((domain.lo <= array) & (array <= domain.hi))
    if outside.any():
        domain.check(name, array[outside].flat[0])
    return array


def checked_list(name: str, values: Iterable[float], domain: Domain) -> NDArray[np.float64]:
    """A new flat array of one or more numbers, in their order."""
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise ValueError(f"{name} must be a list of numbers; got {values!r}.")
    items = np.array(values) if hasattr(values, "__array__") else list(values)
    array = checked_array(f"Each of the {name}", items, domain)
    if array.ndim != 1 or not array.size:
        raise ValueError(f"{name} must be a flat list of one or more numbers; got shape {array.shape}.")
    return array


def generator(seed: Seed) -> np.random.Generator:
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        raise ValueError(f"seed must be a whole number from 0 up, or a Generator; got {seed!r}.") from None


def check_type(name: str, value: object, kind: type) -> None:
    if not isinstance(value, kind):
        raise ValueError(f"{name} must be a {kind.__name__}; got {value!r}.")
