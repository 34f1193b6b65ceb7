"""Writes Python values as the query of a link, and refuses whatever the page would not take."""

import re
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from normnorm.ui.formula import Json

NOT_ONE_LINE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def written(panel: Json, values: Mapping[str, object]) -> dict[str, str]:
    controls = {key: control for key, control in panel["controls"].items() if control["linked"]}
    if unknown := [key for key in values if key not in controls]:
        raise ValueError(f"{unknown[0]} is not an option of this figure. Its link's keys are {', '.join(controls)}.")
    return {key: _text(controls[key], value) for key, value in values.items()}


def _text(control: Json, value: Any) -> str:
    key = control["key"]
    if value is None:
        return ""
    if isinstance(value, bool | np.bool_) and isinstance(control["default"], bool):
        return str(int(value))
    if "columns" in control and not isinstance(value, str):
        return _rows(control, value)
    if isinstance(value, Real) and not isinstance(value, bool):
        return _number(value)
    if not isinstance(value, str):
        raise ValueError(f"{key} must be a number or text, as it is in a link; got {value!r}.")
    if "longest" in control and NOT_ONE_LINE.search(value):
        raise ValueError(f"{key} must be one line of text; got {value!r}.")
    return value


def _number(value: Real) -> str:
    return repr(float(value)).removesuffix(".0").replace("e+", "e")


def _rows(control: Json, rows: list[tuple[str, Real, Real]]) -> str:
    if len(rows) > control["most"]:
        raise ValueError(f"A live figure takes up to {control['most']} estimates; got {len(rows):,}.")
    longest, lines = control["columns"][0]["longest"], []
    for name, *numbers in rows:
        if len(name) > longest or NOT_ONE_LINE.search(name):
            raise ValueError(f"names must each be one line of up to {longest} characters; got {name!r}.")
        cell = '"' + name.replace('"', '""') + '"' if '"' in name else name  # The page removes quotes around a cell.
        lines.append("\t".join([cell, *map(_number, numbers)]))
    return "\n".join(lines)
