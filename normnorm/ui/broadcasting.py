"""Applies a function of numbers to live lists, item by item. A chain of such steps becomes one loop."""

import math
from collections.abc import Callable, Sequence
from functools import cache, reduce
from operator import and_

from normnorm.ui.formula import Expr, live, written
from normnorm.ui.script import listed, variable


@cache
def _index(ndim: int) -> Expr:
    """All lists of one depth share an index, so the formula of one's item can stand inside another's."""
    return variable(0)


def common_size(values: Sequence[Expr]) -> int | None:
    """The length of these lists, if it is known already."""
    sizes = list(dict.fromkeys(value.known_size for value in values if value.known_size is not None))
    if len(sizes) > 1:
        raise ValueError(f"These lists must be equally long, but one has {sizes[0]} items and another {sizes[1]}.")
    return sizes[0] if sizes else None


def size_of(values: Expr) -> Expr:
    if values.known_size is not None:
        return live(values.known_size)
    return values.fused[0] if values.fused else written("(§?.length??0)", values, ndim=0)


def _item(values: Expr, index: Expr) -> Expr:
    return values.fused[1] if values.fused else values[index]


def broadcast(function: Callable[..., Expr], operands: Sequence[Expr], *, fuse: bool = True) -> Expr:
    """As in NumPy, a number serves for every item, and a list for every row of a list of lists.

    If the lists turn out to differ in length in the browser, every item is NaN.
    """
    ndim = max(operand.ndim or 0 for operand in operands)
    if not ndim:
        return function(*operands)
    index, lists = _index(ndim), [operand for operand in operands if operand.ndim == ndim]
    common_size(lists)
    item = broadcast(function, [_item(x, index) if x.ndim == ndim else x for x in operands], fuse=fuse)
    count, *others = dict.fromkeys(map(size_of, lists))
    if others:
        equally_long = reduce(and_, (other == count for other in others))
        item = written("(§?§:§)", equally_long, item, math.nan, ndim=item.ndim)
        count = written("Math.max(...§)", [count, *others], ndim=0)
    made = listed(count, 0, variable(), index, item)
    if fuse:
        made.fused = count, item
    return made
