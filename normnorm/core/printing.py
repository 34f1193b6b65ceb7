"""How a result is printed: with the digits that mean something."""

import math
from dataclasses import fields
from typing import Any


def rounded_text(value: float, scale: float) -> str:
    """A short number as it is, and a long one rounded at the third digit of `scale`, such as an SD."""
    if float(f"{value:.6g}") != value and 0 < scale < math.inf:
        value = round(value, 2 - math.floor(math.log10(scale))) + 0.0  # Adding 0.0 turns −0.0 into 0.0.
    return f"{value:.15g}"


class PrintedByField:
    """For a dataclass of results, which then prints one on each line."""

    def __repr__(self: Any) -> str:
        lines = [type(self).__name__]
        for field in fields(self):
            value = getattr(self, field.name)
            lines.append(f"  {field.name}: {rounded_text(value, abs(value)) if isinstance(value, float) else value}")
        return "\n".join(lines)
