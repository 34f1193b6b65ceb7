"""HTML as a tree. A live value among an element's children or attributes stays live, and is only ever text."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from normnorm.ui.formula import Expr, Number, Value, embed, live
from normnorm.ui.script import variable


@dataclass(eq=False)
class Node:
    """An element. It may stand in an f-string, among words."""

    tag: str
    children: Sequence[Content]
    attributes: dict[str, Value | Later]

    def __str__(self) -> str:
        return embed(self)


@dataclass(eq=False)
class Repeat:
    count: Expr
    index: Expr
    template: Node


@dataclass(eq=False)
class Later:
    """As an attribute: a value that the host reads when it needs it, such as on a click, and not on every frame."""

    value: Value


Content: TypeAlias = Node | Repeat | Expr | str | float | Sequence["Content"]


class Element(Protocol):
    def __call__(self, *children: Content, **attributes: Value | Later) -> Node: ...


def element(tag: str) -> Element:
    """`cls` is the class, `show` hides the element while false, and `_` in an attribute's name stands for `-`."""
    return lambda *children, **attributes: Node(tag, children, attributes)


a, b, div, p, span, small = map(element, ["a", "b", "div", "p", "span", "small"])
h1, h2, details, summary, pre = map(element, ["h1", "h2", "details", "summary", "pre"])
label, input_, tr, th, td = map(element, ["label", "input", "tr", "th", "td"])


def repeat(count: Number, node: Callable[[Expr], Node]) -> Repeat:
    """One element for each index, where the count is known only in the browser."""
    index = variable(0)
    return Repeat(live(count), index, node(index))
