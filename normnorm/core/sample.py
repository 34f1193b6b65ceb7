"""A sample, reduced to all that a Normal model needs of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np

from normnorm.core.limits import MEAN, SD_OR_ZERO, SIZE, checked_array


@dataclass(frozen=True, kw_only=True)
class Sample:
    n: int
    mean: float
    sd: float | None = None

    def __post_init__(self) -> None:
        vars(self).update(n=int(SIZE.check("n", self.n)), mean=MEAN.check("mean", self.mean))
        if self.sd is not None:
            vars(self).update(sd=SD_OR_ZERO.check("sd", self.sd))

    @classmethod
    def of(cls, values: Iterable[float]) -> Self:
        """The summary of some observations. The SD has divisor n − 1, and is 0 for one value."""
        if not _is_list(values):
            raise ValueError(f"values must be a list of numbers; got {values!r}.")
        if isinstance(values, np.ma.MaskedArray):
            values = values.compressed()
        array = checked_array("Each value", np.asarray(values) if hasattr(values, "__array__") else list(values), MEAN)
        if array.ndim != 1 or not array.size:
            raise ValueError(f"values must be a flat list of one or more numbers; got shape {array.shape}.")
        # Offsets keep their digits far from zero, and identical values get an SD of exactly 0.
        offsets = array - array[0]
        sd = float(offsets.std(ddof=1)) if array.size > 1 else 0.0
        mean = np.clip(array.mean(), array.min(), array.max())
        return cls(n=array.size, mean=float(mean), sd=sd)


Data: TypeAlias = Sample | Iterable[float]


def as_sample(name: str, data: Data) -> Sample:
    """A list, array or Series of values stands for their summary."""
    if isinstance(data, Sample):
        return data
    if not _is_list(data):
        raise ValueError(f"{name} must be a Sample or a list of numbers; got {data!r}.")
    try:
        return Sample.of(data)
    except ValueError as fault:
        raise ValueError(f"In {name}: {fault}") from None


def _is_list(values: object) -> bool:
    return isinstance(values, Iterable) and not isinstance(values, str | bytes | Mapping)
