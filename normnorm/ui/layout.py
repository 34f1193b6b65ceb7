"""Where things go. Each has a natural region of the page, and a `with` block can gather, move or hide several."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from normnorm.ui.formula import Flag, live
from normnorm.ui.functions import all_of
from normnorm.ui.markup import Content, Node, details, div, summary
from normnorm.ui.rendering import render
from normnorm.ui.state import Control, State

Region: TypeAlias = Literal["top", "intro", "stage", "warnings", "results", "controls", "below"]


@dataclass
class _Block:
    node: Node
    content: list[Content]
    conditions: int  # How many were in force when it began. The block answers to those, and its content to the rest.
    placed: bool = False


class Layout(State):
    def __init__(self) -> None:
        super().__init__()
        self._regions: dict[Region, list[Content]] = {region: [] for region in get_args(Region)}
        self._blocks: list[_Block] = []
        self._conditions: list[Flag] = []
        self._region: Region | None = None

    def in_sight(self, show: Flag = True) -> Flag:
        """Whether what is being added now is shown."""
        return all_of(*self._conditions, show) if self._conditions else show

    def add(self, *content: Content, to: Region | None = None, show: Flag = True) -> None:
        """Place markup among the results, or a control's widget among the controls. `show=False` places nothing."""
        for item in [] if show is False else content:
            region = self._region or to or ("controls" if isinstance(item, Control) else "results")
            item = item.widget if isinstance(item, Control) else item
            render(item, lambda _: 0)  # So that a mistake is reported at the line that made it.
            self._place(item, region, len(self._blocks), [*self._conditions, show])

    def _place(self, item: Content, region: Region, depth: int, conditions: list[Flag]) -> None:
        target, inherited = self._regions[region], 0
        if depth:
            block = self._blocks[depth - 1]
            target, inherited = block.content, block.conditions
            if not block.placed:
                block.placed = True
                self._place(block.node, region, depth - 1, conditions[:inherited])
        if own := [condition for condition in conditions[inherited:] if condition is not True]:
            node = item if isinstance(item, Node) else div(item)
            show = all_of(*own, live(node.attributes.get("show", True)))  # type: ignore[arg-type]
            item = Node(node.tag, node.children, node.attributes | {"show": show})
        target.append(item)

    @contextmanager
    def when(self, condition: Flag) -> Iterator[None]:
        """Show what is added inside only while this holds."""
        self._conditions.append(condition)
        yield
        self._conditions.pop()

    @contextmanager
    def at(self, region: Region) -> Iterator[None]:
        """Send what is added inside to another region than its own."""
        if region not in self._regions:
            raise ValueError(f"The regions are {', '.join(self._regions)}; got {region!r}.")
        outer = self._region, self._blocks
        self._region, self._blocks = region, []
        yield
        self._region, self._blocks = outer

    @contextmanager
    def _gathered(self, node: Node, content: list[Content]) -> Iterator[None]:
        self._blocks.append(_Block(node, content, len(self._conditions)))
        yield
        self._blocks.pop()

    def expander(self, title: Content, *, open: Flag = False, part: str | None = None) -> AbstractContextManager[None]:
        content: list[Content] = []
        return self._gathered(details(summary(title), div(content), cls="fold", open=open, data_part=part), content)

    def group(self, cls: str = "group", *, part: str | None = None) -> AbstractContextManager[None]:
        """One under another; or "row" side by side, "pair" in two columns, "stack" for charts that share a column."""
        content: list[Content] = []
        return self._gathered(div(content, cls=cls, data_part=part), content)
