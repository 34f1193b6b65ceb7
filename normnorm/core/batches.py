"""Samples from one population that come one after another."""

from normnorm.core.numeric import Value


def pooled(first: tuple[Value, Value], second: tuple[Value, Value]) -> tuple[Value, Value]:
    """The size and mean of two samples taken together, from each one's size and mean."""
    n = first[0] + second[0]
    return n, first[1] + (second[1] - first[1]) * (second[0] / n)
