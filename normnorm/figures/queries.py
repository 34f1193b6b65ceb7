"""Writes Python values as the query of a link, and refuses whatever the page would not take."""

import re
import reprlib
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


def _rows(control: Json, rows: Any) -> str:
    key, columns = control["key"], control["columns"]
    cells = np.array(rows, dtype=object)
    if cells.shape != (0,) and cells.shape[1:] != (len(columns),):
        wanted = ", ".join(column["label"].lower() for column in columns)
        raise ValueError(f"{key} must be a list of rows, each ({wanted}); got {reprlib.repr(rows)}.")
    if len(cells) > control["most"]:
        what = "estimates" if columns[0]["type"] == "words" else f"rows in {key}"
        raise ValueError(f"A live figure takes up to {control['most']} {what}; got {len(cells):,}.")
    return "\n".join("\t".join(_cell(key, *pair) for pair in zip(columns, row, strict=True)) for row in cells)


def _cell(key: str, column: Json, value: Any) -> str:
    if column["type"] == "number":
        if not isinstance(value, Real):
            raise ValueError(f"Each {column['label'].lower()} in {key} must be a number; got {value!r}.")
        return _number(value)
    if not isinstance(value, str) or len(value) > column["longest"] or NOT_ONE_LINE.search(value):
        raise ValueError(f"names must each be one line of up to {column['longest']} characters; got {value!r}.")
    return '"' + value.replace('"', '""') + '"' if '"' in value else value  # The page removes quotes around a cell.
