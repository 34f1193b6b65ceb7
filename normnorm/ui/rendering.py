"""Turns markup into HTML in which each live value is the number of its formula."""

import html
import itertools
import json
from collections.abc import Callable, Iterator

from normnorm.ui.formula import Expr, Value, is_live, live, single, text, unembed
from normnorm.ui.functions import all_of
from normnorm.ui.markup import Content, Later, Node, Repeat, span
from normnorm.ui.script import listed, variable

NumberOf = Callable[[Value], int]
VOID = {"input", "img", "br", "hr"}


def render(content: Content, number_of: NumberOf) -> str:
    pieces = []
    for is_words, run in itertools.groupby(_flat(content), lambda item: isinstance(item, str | Expr)):
        items = list(run)
        if is_words and any(isinstance(item, Expr) for item in items):
            items = [span(*items)]
        for item in items:
            if isinstance(item, Node):
                pieces.append(_element(item, number_of))
            elif isinstance(item, Repeat):
                pieces.append(_repeated(item, number_of))
            else:
                pieces.append(html.escape(str(item), quote=False))
    return "".join(pieces)


def _flat(content: object) -> Iterator[Node | Repeat | Expr | str]:
    if isinstance(content, str) and is_live(content):
        content = unembed(content)
    if isinstance(content, list | tuple):
        for child in content:
            yield from _flat(child)
    elif isinstance(content, Node | Repeat | Expr | str):
        yield content
    elif isinstance(content, int | float) and not isinstance(content, bool):
        yield str(content)
    else:
        raise TypeError(f"A page can show text, live values and elements, but not {content!r}.")


def _element(node: Node, number_of: NumberOf) -> str:
    fixed: dict[str, str] = {}
    bound: dict[str, Expr] = {}
    for key, value in node.attributes.items():
        name = "class" if key == "cls" else key.rstrip("_").replace("_", "-")
        if name == "show":
            name, value = "hidden", ~single(value, "show=") if isinstance(value, Expr) else not value
        if isinstance(value, Later):
            fixed[name] = str(number_of(value.value))
        elif is_live(value):
            bound[name] = live(value)
        elif value is not None and value is not False:
            fixed[name] = "" if value is True else str(value)

    children = list(_flat(node.children))
    words = [child for child in children if isinstance(child, str | Expr)]
    if len(words) == len(children) and any(map(is_live, words)):
        bound["text"], children = text(*words), []
    # Whatever is made from an answer of Python's goes stale with it, and no page has to remember to say so.
    answers = frozenset[Expr]().union(*(value.answers for value in bound.values()))
    if answers and not fixed.keys() & {"data-key", "data-fresh"}:
        bound["data-stale"] = ~all_of(*sorted(answers, key=hash))
    if bound:
        fixed["data-live"] = json.dumps({name: number_of(value) for name, value in bound.items()}).replace(" ", "")
    opening = node.tag + "".join(f' {name}="{html.escape(value)}"' for name, value in fixed.items())
    return f"<{opening}>" if node.tag in VOID else f"<{opening}>{render(children, number_of)}</{node.tag}>"


def _repeated(repeat: Repeat, number_of: NumberOf) -> str:
    """One formula gives a row of values for each copy, and within the template a number is a place in that row."""
    places: dict[Expr, int] = {}
    template = _element(repeat.template, lambda value: places.setdefault(live(value), len(places)))
    rows = listed(repeat.count, 0, variable(), repeat.index, list(places))
    return f'<template data-repeat="{number_of(rows)}">{template}</template>'
