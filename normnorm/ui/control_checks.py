"""Mistakes in a control's arguments that Python can see before the page runs."""

from collections.abc import Mapping, Sequence
from numbers import Real

from normnorm.core.limits import Domain
from normnorm.ui.formula import Expr, Value, is_live
from normnorm.ui.state import Control


def check_range(key: str, range: object, default: object, log: bool) -> None:
    if range is None or callable(range) or isinstance(range, Expr):
        return
    if not isinstance(range, Sequence) or len(range) != 2:
        raise TypeError(f"range= takes two ends, such as (0, 10); got {range!r}. Give a step with step=.")
    lo, hi = range
    if log and isinstance(lo, Real) and float(lo) <= 0:
        raise ValueError(f"With log=True, the range of {key} must start above 0; got {range!r}.")
    if isinstance(lo, Real) and isinstance(hi, Real):
        if hi < lo:
            raise ValueError(f"range= takes the lower end first; got {range!r}.")
        if isinstance(default, Real):
            Domain(f"within its range, {range}", float(lo), float(hi)).check(f"The default of {key}", default)


def check_options(options: object) -> None:
    if not isinstance(options, Mapping) or not options:
        raise TypeError("Give the options as {key: label}. The key goes into the link, and the label is shown.")
    for name in options:
        if not isinstance(name, str):
            raise TypeError(f'A key of the options is text, as it is in the link. Write "{name}" for {name}.')


def check_value(control: Control, value: Value) -> None:
    """Refuse a plain value that the control cannot hold. None leaves it unset."""
    if value is None or is_live(value):
        return
    if (type := control.spec["type"]) == "number":
        control.domain.check(control.key, value)
    elif type == "toggle" and value not in (True, False):
        raise ValueError(f"{control.key} must be True or False; got {value!r}.")
    elif type == "choice" and value not in (options := control.spec["options"]):
        raise ValueError(f"{control.key} cannot be {value!r}. Its keys are {', '.join(map(repr, options))}.")
