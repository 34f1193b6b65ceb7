"""A table that the user pastes and then edits, with a menu over each column and a switch for each row.

A table is a dict:

- `heads` and `roles`: for each column, its heading and what it holds. The role "name" may be repeated, and "" is none.
- `rows`: each has `on`, `total` (it is named like a total) and `cells`. A cell has its `text`, and then its `number`,
  or whether it is `missing`, or the `mark` that may be for decimals or for thousands.
- `mark`: the decimal mark, once the user has given it. `level`: the percentage that the header gives its intervals.
- `unsure`: the lines did not split evenly, so a cell may be in the wrong column.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from normnorm.ui.blocks import button
from normnorm.ui.formula import Expr, Flag, Value, text
from normnorm.ui.functions import each, first, length, where
from normnorm.ui.markup import Content, Later, Node, div, element, input_, label, repeat, small, span, td, th, tr
from normnorm.ui.state import Control

MOST_LINES, MOST_COLUMNS = 150, 40


class Role(NamedTuple):
    title: str
    heading: str  # A pattern for the headings that mean it. They are in small letters, with spaces for punctuation.


def entry(path: Sequence[Value], value: Value) -> Later:
    """As `data_table_entry`, ties a box or a menu to a part of the table. As `data_table_set`, makes a button."""
    return Later([path, value])


def reading_rules(roles: Mapping[str, Role], layouts: Sequence[Sequence[str]]) -> dict[str, Value]:
    """A heading takes the first role that it matches. `layouts` are the sets of roles that make a whole table."""
    headings = [[key, role.heading] for key, role in roles.items()]
    return {"headings": headings, "layouts": layouts, "lines": MOST_LINES, "columns": MOST_COLUMNS}


def table_editor(
    *content: Content,
    shown: Expr,
    proposed: Control,
    changes: Value,
    roles: Mapping[str, Role],
    layouts: Sequence[Sequence[str]],
    part: str,
) -> Node:
    """Holds the pieces below. A paste or an edit puts the new table in `proposed`, and then makes the `changes`."""
    settings = {"proposed": proposed.key, **reading_rules(roles, layouts)}
    wiring = {"data_table_editor": Later(settings), "data_shown": Later(shown), "data_changes": Later(changes)}
    return div(*content, cls="group table-editor", data_part=part, **wiring)


def paste_box(caption: str, hint: str, example: str, action: str, *outcome: Content) -> Content:
    """The `outcome` says how the table was read. Its first paragraph comes into view when the button is pressed."""
    box = element("textarea")(aria_label=caption, placeholder=example, rows=4, spellcheck="false", autocomplete="off")
    read = button(action, data_table_read=True, cls="primary")
    return [div(span(caption, cls="caption"), box, cls="field"), small(hint), read, div(*outcome, cls="outcome")]


def cells(
    name: str, table: Expr, titles: Mapping[str, str], is_used: Callable[[Expr], Flag], wrong: Sequence[Value]
) -> Content:
    """`titles` are the menus' options. `wrong` is the row and column of a cell to mark."""
    rows, roles, width = table["rows"], table["roles"], length(table["roles"])

    def look(c: Expr) -> Expr:
        return first((roles[c] == "name", "name"), (roles[c] == "", "unused"), otherwise="")

    def head(c: Expr) -> Node:
        options = [element("option")(title, value=key) for key, title in ({"": "Not used"} | dict(titles)).items()]
        heading = table["heads"][c]
        spoken = text("Column ", c + 1, where(heading == "", "", f": {heading}"))
        menu = element("select")(options, aria_label=spoken, data_table_entry=entry(["roles", c], roles[c]))
        return th(small(heading, title=heading), menu, scope="col", cls=look(c))

    def row(r: Expr) -> Node:
        def cell(c: Expr) -> Node:
            words = entry(["rows", r, "cells", c, "text"], rows[r]["cells"][c]["text"])
            spoken, is_wrong = f"Row {r + 1}, column {c + 1}", (r == wrong[0]) & (c == wrong[1])
            box = input_(type="text", aria_label=spoken, aria_invalid=is_wrong, data_table_entry=words)
            return td(box, cls=look(c))

        on = entry(["rows", r, "on"], rows[r]["on"])
        switch = input_(type="checkbox", aria_label=f"Use row {r + 1}", data_table_entry=on)
        return tr(td(label(switch, cls="check")), repeat(width, cell), cls=where(is_used(r), "", "off"))

    header = element("thead")(tr(th(span("Use", cls="unseen"), scope="col"), repeat(width, head)))
    grid = element("table")(header, element("tbody")(repeat(length(rows), row)), aria_label=name)
    empty = entry(["rows", length(rows)], {"on": True, "cells": each(width, lambda _: {"text": ""})})
    return [div(grid, cls="cells"), button("Add a row", data_table_set=empty, disabled=length(rows) >= MOST_LINES)]
