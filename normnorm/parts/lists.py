"""Live lists, by their items and not their indices."""

from collections.abc import Callable

from normnorm import ui


def mapped(items: ui.Expr, change: Callable[[ui.Expr], ui.Value]) -> ui.Expr:
    return ui.each(ui.length(items), lambda k: change(items[k]))


def picked(items: ui.Numbers, indices: ui.Expr) -> ui.Expr:
    return mapped(indices, lambda k: items[k])


def column(rows: ui.Expr, place: int) -> ui.Expr:
    return mapped(rows, lambda row: row[place])


def only(items: ui.Expr, holds: Callable[[ui.Expr], ui.Flag]) -> ui.Expr:
    return picked(items, ui.sift(ui.length(items), lambda k: holds(items[k])))


def contains(items: ui.Expr, item: ui.Value) -> ui.Expr:
    return ui.index_of(items, item) >= 0


def repeated(items: ui.Expr, node: Callable[[ui.Expr], ui.Node]) -> ui.Content:
    return ui.repeat(ui.length(items), lambda k: node(items[k]))
