"""What square brackets do to a live value."""

from typing import Any

import numpy as np

from normnorm.ui.broadcasting import broadcast, common_size, size_of
from normnorm.ui.formula import Expr, live, single, written
from normnorm.ui.script import listed, variable


def indexed(items: Expr, key: Any) -> Expr:
    if items.ndim == 0:
        raise TypeError("This is one number, not a list, so it takes no index.")
    if isinstance(key, tuple):
        return _in_rows(items, key)
    if isinstance(key, slice):
        return _sliced(items, key)
    if isinstance(key, float) and not key.is_integer():
        raise TypeError(f"An index is a whole number, not {key}.")
    # A row of a list of lists is a list. Any other item may be anything.
    inner = items.ndim - 1 if items.ndim and items.ndim > 1 and not isinstance(key, str) else None
    if isinstance(key, int | np.integer):
        _check_within(items, int(key))
        if key < 0:
            return written(f"§?.at({key})", items, ndim=inner)
    if (keys := live(key)).ndim:
        return _picked(items, key, keys)
    return written("§?.[§]", items, keys, ndim=inner)


def _check_within(items: Expr, index: int) -> None:
    size = items.known_size
    if size is not None and not -size <= index < size:
        raise IndexError(f"This list has {size} items, and the first is at 0, so there is none at {index}.")


def _picked(items: Expr, key: Any, keys: Expr) -> Expr:
    """By a mask or a list of indices. The browser tells which it is, and gives [NaN] for a mask of another length."""
    if keys.ndim != 1:
        return broadcast(lambda one: items[one], [keys])
    fixed = list(key) if isinstance(key, list | np.ndarray) else []
    if fixed and all(isinstance(one, bool | np.bool_) for one in fixed):
        common_size([items, keys])
    elif all(isinstance(one, int | np.integer) for one in fixed):
        for index in fixed:
            _check_within(items, index)
    return written("host.take(§,§)", items, keys, ndim=items.ndim or 1)


def _in_rows(rows: Expr, keys: tuple[Any, ...]) -> Expr:
    if len(keys) != 2 or any(key is None for key in keys):
        raise TypeError("A live list takes x[i], rows[i, j] or rows[:, j]. For a new axis, nest two ui.each.")
    picked, index = rows[keys[0]], variable(0)
    if not isinstance(keys[0], slice) and not live(keys[0]).ndim:
        return picked[keys[1]]
    if not isinstance(keys[1], slice):
        single(keys[1], "The second index")
    return listed(size_of(picked), 0, variable(), index, picked[index][keys[1]])


def _sliced(items: Expr, key: slice) -> Expr:
    start, stop, step = key.start, key.stop, 1 if key.step is None else key.step
    if not isinstance(step, int) or step == 0 or (step < 0 and not (start is None and stop is None)):
        raise TypeError("A slice's step is a fixed whole number. To go backwards, write x[start:stop][::-1].")
    ends = [single(end, "A slice") for end in (0 if start is None else start, stop) if end is not None]
    template = f"§?.slice({','.join('§' * len(ends))})" + (".reverse()" if step < 0 else "")
    if abs(step) > 1:
        template += f".filter((_,k)=>k%{abs(step)}===0)"
    made = written(template, items, *ends, ndim=items.ndim)
    if items.known_size is not None and all(isinstance(end, int | None) for end in (start, stop)):
        made.known_size = len(range(items.known_size)[key])
    return made
