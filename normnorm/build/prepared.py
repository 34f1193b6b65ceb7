"""Answers in advance what a page would ask Python, for the pictures that an export is known to show.

That takes a request whose values are plain controls, since formulas run only in a browser.
"""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress

from normnorm.build import links
from normnorm.build.document import as_json
from normnorm.ui.formula import Json
from normnorm.ui.loading import handler


def with_answers(panel: Json, queries: Iterable[Mapping[str, str]]) -> Json:
    """For these queries, for the page as it opens, and for each option of its own menus that sets values."""
    controls = panel["controls"]
    menus = [control for control in controls.values() if control.get("sets") and not control["shared"]]
    pictures = [{}, *({menu["key"]: option} for menu in menus for option in menu["sets"]), *queries]
    prepared = []
    for request in panel["requests"]:
        function = handler(panel["handlers"][request["name"]])
        for values in distinct_values(request, controls, pictures):
            with suppress(ValueError, TypeError):  # It refuses these, or also takes a formula's value.
                answer = json.loads(as_json(function(**values)))
                prepared.append({"page": panel["name"], "name": request["name"], "values": values, "answer": answer})
    return panel | {"prepared": prepared}


def distinct_values(request: Json, controls: Json, queries: Iterable[Mapping[str, str]]) -> list[Json]:
    """What the page would send on opening each query."""
    found: list[Json] = []
    for query in queries:
        with suppress(ValueError):  # The page itself says what is wrong with a lesson's picture.
            state = links.state(controls, query)
            values = {argument: state[key] for argument, key in request["keys"].items()}
            if values and values not in found:
                found.append(values)
    return found
