"""Ready-made markup: buttons, links, tables, listings and formulas."""

from collections.abc import Mapping, Sequence

from normnorm.ui.formula import Changes, Expr, Number, Text, Value
from normnorm.ui.glossary import explained
from normnorm.ui.markup import (
    Content,
    Later,
    Node,
    Repeat,
    a,
    details,
    div,
    element,
    input_,
    p,
    pre,
    span,
    summary,
    td,
    th,
    tr,
)
from normnorm.ui.state import Control


def button(words: Content, sets: Changes | Expr | None = None, **attributes: Value | Later) -> Node:
    if not isinstance(sets, Mapping | Expr | None):
        raise TypeError('A button takes the values that it sets, such as {"n": n + 1}. It cannot call a function.')
    return element("button")(words, type="button", data_set=None if sets is None else Later(sets), **attributes)


def play(control: Control, start: Number, stop: Number, seconds: Number, words: Content, **attributes: Value) -> Node:
    """A button that moves a slider by itself, and stops it when pressed again."""
    plan: Changes = {"key": control.key, "start": start, "stop": stop, "seconds": seconds}
    return button(words, None, data_play=Later(plan), aria_pressed="false", **attributes)


def link(words: Content, page: str, values: Changes | Expr | None = None, **attributes: Value) -> Node:
    """To another page as the user left it, but for these values."""
    return a(words, data_page=page, data_carry=Later({} if values is None else values), **attributes)


def box(control: Control, on_enter: Changes | None = None, **attributes: Value) -> Node:
    """A bare box for a control, as in a table's cell. `on_enter` is what else the Enter key sets."""
    attributes = {"aria_label": control.label, "cls": "box", "maxlength": control.spec.get("longest")} | attributes
    also = None if on_enter is None else Later(on_enter)
    return input_(type="text", data_key=control.key, data_on_enter=also, autocomplete="off", **attributes)


def qr_code(words: Text, **attributes: Value) -> Node:
    return element("img")(alt="QR code", data_qr_of=Later(words), cls="qr", **attributes)


def note(*content: Content, **attributes: Value) -> Node:
    return p(*content, cls="note", **attributes)


def save_menu(what: str, formats: Sequence[str]) -> Node:
    choices = [button(name, data_save=name) for name in formats]
    return details(summary(span("Save"), aria_label=f"Save {what}", title="Save"), div(choices), cls="menu save")


def row(head: Content, *cells: Content, **attributes: Value) -> Node:
    padded = [cell if isinstance(cell, Node) and cell.tag == "td" else td(cell) for cell in cells]
    return tr(th(explained(head), scope="row"), padded, **attributes)


def table(
    name: str,
    columns: Sequence[Content],
    rows: Sequence[Node | Repeat] | Repeat,
    tints: Sequence[str] = (),
    **attributes: Value,
) -> Node:
    """`columns` head all but the first, in which each row names itself."""
    for line in rows if isinstance(rows, Sequence) else []:
        if isinstance(line, list | tuple) and not all(isinstance(item, Node | Repeat) for item in line):
            raise TypeError(f"Write each row of the table {name!r} as ui.row(head, *cells).")
        cells = line.children[-1] if isinstance(line, Node) else None
        if isinstance(cells, list) and len(cells) > len(columns):
            raise ValueError(f"The table {name!r} has a row of {len(cells)} cells under {len(columns)} headings.")
    padded = [*tints, *[None] * (len(columns) - len(tints))]
    heads = [th(explained(column), scope="col", cls=tint) for column, tint in zip(columns, padded, strict=True)]
    grid = element("table")(element("thead")(tr(td(), heads)), element("tbody")(rows), aria_label=name)
    scroller = div(grid, cls="scroll", tabindex=0, role="group", aria_label=f"{name} table")
    menu = save_menu(f"the {name} table", ["CSV", "Markdown", "LaTeX"])
    return div(menu, scroller, data_name=name, **({"cls": "table", "data_part": "table"} | attributes))


def listing(name: str, code: Text, **attributes: Value) -> Node:
    words = pre(code, tabindex=0, role="group", aria_label=name)
    return div(button("Copy", data_copy=Later(code), aria_label=f"Copy: {name}"), words, cls="listing", **attributes)


def fraction(above: Content, below: Content) -> Node:
    return span(span(above), span(" over ", cls="unseen"), span(below), cls="fraction")


def equation(*steps: Content, sign: str = "=", **attributes: Value) -> Node:
    """Steps joined by a sign, at which a long line wraps."""
    parts = [span(f" {sign} " if k else "", step) for k, step in enumerate(steps)]
    return div(parts, cls="equation", data_part="formulas", **attributes)
