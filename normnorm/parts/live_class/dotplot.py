"""Dots that pile up where values are alike."""

from normnorm import ui


def piled(values: ui.Expr, span: ui.Span, columns: int = 70, least: int = 6) -> ui.Expr:
    """Each dot's height, between 0 and 1. Later ones lie on top, and there is room for a pile of `least`."""
    slots = ui.mapped(values, lambda value: ui.rounded(columns * (value - span[0]) / (span[1] - span[0])))
    ranks = ui.order(slots)
    ascending, places = ui.picked(slots, ranks), ui.order(ranks)
    levels = ui.each(ui.length(values), lambda k: places[k] - ui.count_below(ascending, slots[k]))
    tallest = ui.maximum(ui.either(ui.extent(levels)[1], 0) + 1, least)
    return ui.mapped(levels, lambda level: (level + 0.6) / (tallest + 0.2))


def dot_size(count: ui.Expr) -> ui.Expr:
    return ui.clamp(3.2 / count ** (1 / 3), 0.35, 0.95)
