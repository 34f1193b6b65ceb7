"""Live lists, by their items and not their indices."""

from collections.abc import Callable

from normnorm.ui.formula import Expr, Flag, Numbers, Value
from normnorm.ui.functions import each, index_of, length, sift
from normnorm.ui.markup import Content, Node, repeat


def mapped(items: Expr, change: Callable[[Expr], Value]) -> Expr:
    return each(length(items), lambda k: change(items[k]))


def picked(items: Numbers, indices: Expr) -> Expr:
    return mapped(indices, lambda k: items[k])


def column(rows: Expr, place: int) -> Expr:
    return mapped(rows, lambda row: row[place])


def only(items: Expr, holds: Callable[[Expr], Flag]) -> Expr:
    return picked(items, sift(length(items), lambda k: holds(items[k])))


def contains(items: Expr, item: Value) -> Expr:
    return index_of(items, item) >= 0


def repeated(items: Expr, node: Callable[[Expr], Node]) -> Content:
    return repeat(length(items), lambda k: node(items[k]))
