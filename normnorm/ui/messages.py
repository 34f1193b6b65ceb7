"""What the host says. It fills in the braces."""

MESSAGES = {
    "typed": "{label} must be {allowed}, not “{text}”. It stays {kept}.",
    "blank": "{label} cannot be empty. It must be {allowed}. It stays {kept}.",
    "not_number": "{label}: “{text}” is not a number. Write one such as {example}. It stays {kept} for now.",
    "clock": "{label}: “{text}” looks like a time. Write it as one number, such as {decimal}. It stays {kept} for now.",
    "other_unit": "{label}: “{text}” has “{extra}” with the number, but the unit here is {unit}. "
    "Write the value in {unit}. It stays {kept} for now.",
    "no_unit": "{label}: “{text}” has “{extra}” with the number. Write the number alone. It stays {kept} for now.",
    "linked": "In the link, {label} ({key}) must be {allowed}, not “{text}”. Using {used} instead.",
    "ambiguous": "{label}: “{text}” could mean {whole} or {decimal}, because a comma or a point can separate "
    "thousands or decimals. Write one of those. Using {used} for now.",
    "refused": "{problem} The change was not made.",
    "broken": "{problem} The page shows no results until you correct this.",
    "repaired": "{problem} Using {key} = {used} instead.",
    "at": "at {used}",
    "empty": "empty",
    "unset": "nothing",
    "toggle": "1 or 0",
    "choice": "one of {options}",
    "words": "one line of at most {longest} characters",
    "lines": "text of at most {longest} characters",
    "numbers": "{count} numbers joined by _, each within its limits",
    "rows": "The table must have {fewest} to {most} rows, but it has {count}. The rows in use have not changed.",
    "cells": "Row {row} of the table: “{text}” should have {count} cells ({names}). The rows in use have not changed.",
    "cell": "Row {row} of the table: {name} must be {allowed}, not “{text}”. The rows in use have not changed.",
    "heading": "Row {row} of the table: “{text}” does not name the columns {names}. If they are the same, in that "
    "order, delete this row. The rows in use have not changed.",
    "unclear": "Row {row} of the table: in “{text}” it is not clear where the name ends. Put semicolons between "
    "the {count} cells ({names}). The rows in use have not changed.",
    "total": "Row {row} of the table: “{text}” looks like a total of the other rows. Delete it, or give it another "
    "name. The rows in use have not changed.",
    "no_table": "Paste or type a table in the box first.",
    "large_table": "That table is too large. It may have up to {lines} lines and {columns} columns.",
    "either": "written as {whole} or as {decimal}",
    "part": "The link asks to show “{text}”, which is not a part of this page. The parts are {parts}.",
    "offline": "That needs the server, which is not answering. This page's sliders still work.",
    "outdated": "This was not saved, because it still shows the result for the earlier settings.",
    "no_chart": "There is no chart on the page to save yet.",
    "copied": "Link copied.",
    "embedded": "Embed code copied.",
    "uncopied": "Select the text and copy it.",
    "too_long": "This link is too long for a QR code. Copy it instead.",
}
