"""Numbers as text, with digits that follow their scale, and round numbers."""

import math

from normnorm.ui.formula import Expr, Number, Text, Value, live, text
from normnorm.ui.functions import (
    ceil,
    clamp,
    exp,
    first,
    floor,
    formatted,
    is_finite,
    log10,
    maximum,
    minimum,
    rounded,
    to_number,
    where,
)


def magnitude(x: Number) -> Expr:
    """The power of ten of the leading digit. The nudge keeps 1000 from counting as 999.99…"""
    return floor(log10(maximum(abs(live(x)), 1e-300)) + 1e-12)


def places_for(sd: Number, usual: int = 3) -> Expr:
    """Decimal places for figures that are uncertain by `sd`: the usual where they suit, and never 0.000."""
    size = magnitude(sd)
    return maximum(4 - usual - size, minimum(usual, 4 - size))


def fixed(x: Number, places: Number) -> Expr:
    """To so many decimal places, or the same in exponent form where that would run long."""
    size = magnitude(x)
    plain, scientific = f".{clamp(places, 0, 15 - size)}f", f".{clamp(places + size, 2, 14)}e"
    return where(is_finite(x + places), formatted(x, where((size < 12) & (places <= 9), plain, scientific)), "n/a")


def significant(x: Number) -> Expr:
    """A positive figure with no neighbour to line up with, such as a precision."""
    return formatted(x, first(((x < 1) | (x >= 1e12), ".4g"), (x < 1e6, ".3f"), otherwise=".0f"))


def brief(x: Number) -> Expr:
    """About three digits, for a sentence."""
    return formatted(x, where((abs(x) >= 100) & (abs(x) < 1e12), ",.0f", ".3~g"))


def from_log(log: Number) -> Expr:
    """A number given by its logarithm, which may be too small or too large for a float."""
    power = floor(log / math.log(10))
    return first(
        (abs(log) < 600, formatted(exp(log), ".3g")),
        (abs(log) < 1e10, f"{10 ** (log / math.log(10) - power):.2f}e{power}"),
        otherwise=where(log < 0, "about 0", "vast"),
    )


def counted(number: Value, noun: str) -> Expr:
    """ "1 draw", "2 draws"."""
    return text(number, f" {noun}", where(text(number) == "1", "", "s"))


def percent(share: Number, places: Number | None = None) -> Expr:
    """A share and the rest always add to 100%. Unless given `places`, what is only nearly 0% or 100% never reads so."""
    # Only the smaller of the two is rounded. The nudge makes both agree on it, whatever their last binary digits.
    smaller = minimum(share, 1 - share) + 1e-14
    digits = where(smaller < 0.01, 1, 0) if places is None else places
    part = rounded(smaller * 10 ** (digits + 2)) / 10 ** (digits + 2)
    figure = formatted(where(share > 0.5, 1 - part, part), f".{digits}%")
    bound = where(share > 0.5, "over 99.9%", "under 0.1%")
    return where(smaller < 0.001, bound, figure) if places is None else figure


def probability(p: Number) -> Expr:
    return first((p < 0.0001, "under 0.0001"), (p > 0.9999, "over 0.9999"), otherwise=fixed(p, 4))


def level_text(level: Number) -> Expr:
    return text(formatted(100 * level, ".15~g"), "%")


def tidy(x: Number) -> Expr:
    """Without the stray last digits of binary arithmetic."""
    return to_number(formatted(x, ".15g"))


def round_to(x: Number, scale: Number) -> Expr:
    """Rounded at the leading digit of `scale`."""
    step = 10 ** magnitude(scale)
    return tidy(rounded(x / step) * step)


def outward(lo: Number, hi: Number, parts: int = 5) -> tuple[Expr, Expr]:
    """lo and hi, widened to round numbers by at most 1 / parts, and never too close for a float to cross."""
    width = maximum(hi - lo, 1e-12 * abs(live(hi)), 1e-290)
    step = 10 ** magnitude(width / parts)
    return tidy(floor(lo / step) * step), tidy(ceil((lo + width) / step - 1e-9) * step)


def around(centre: Number, reach: Number) -> tuple[Expr, Expr]:
    """A slider's range: round numbers at least `reach` to each side."""
    return outward(centre - reach, centre + reach)


def decades(value: Number) -> tuple[Expr, Expr]:
    """A slider's range: whole powers of ten that leave a value at least one of them on each side."""
    return tidy(10 ** (magnitude(value) - 1)), tidy(10 ** (1 - magnitude(1 / value)))


def in_units(unit: Expr) -> Expr:
    """To follow a number: " ms", or nothing if there is no unit."""
    return where(unit == "", "", f" {unit}")


def with_unit(name: Text, unit: Expr) -> Expr:
    """For an axis: "Time (ms)"."""
    return text(name, where(unit == "", "", f" ({unit})"))
