"""Scripts that reproduce the page's result, from the templates in assets/scripts."""

from collections.abc import Mapping
from string import Template

from normnorm.numeric import Value
from normnorm.panels.kit import vega as xp
from normnorm.panels.kit.blocks import fold, listing
from normnorm.panels.kit.markup import Node
from normnorm.panels.kit.sheet import Json, Sheet
from normnorm.panels.kit.widgets import segments
from normnorm.paths import ASSETS


def script(name: str, values: Json) -> Value:
    """The variable's name is one line, and goes only into a comment, so it cannot become code."""
    template = Template((ASSETS / "scripts" / f"{name}.txt").read_text("utf-8").rstrip())
    parts = template.substitute({key: f"\0{key}\0" for key in values}).split("\0")
    return xp.text(*(values[part] if k % 2 else part for k, part in enumerate(parts)))


def show_the_code(sheet: Sheet, templates: Mapping[str, str], values: Json, show: Value = True) -> Node:
    language = sheet.choice("code", "Language", {title.lower(): title for title in templates})
    listings = [
        listing(f"{title} script", script(name, values), show=language == title.lower())
        for title, name in templates.items()
    ]
    return fold("Show the code", segments(language), listings, show=show)
