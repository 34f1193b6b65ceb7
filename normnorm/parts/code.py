"""Scripts that reproduce a page's result, from the templates in assets/scripts."""

from collections.abc import Mapping, Sequence
from string import Template

from normnorm import ui
from normnorm.paths import ASSETS

SCRIPTS = ASSETS / "scripts"


def literal(value: ui.Value) -> ui.Expr:
    """A whole number of ten digits or more gets ".0", since Stan's integers have 32 bits and NumPy's have 64."""
    return ui.live(value) if isinstance(value, str) else ui.replace(ui.text(value), r"(?<=^-?\d{10,})$", ".0")


def filled(template: str, values: Mapping[str, ui.Value]) -> ui.Expr:
    """Users' text is one line, so a template that puts it only into a comment cannot turn it into code."""
    return ui.live(Template(template).substitute({key: literal(value) for key, value in values.items()}))


def script(names: Sequence[str], values: Mapping[str, ui.Value]) -> ui.Expr:
    return filled("\n".join((SCRIPTS / f"{name}.txt").read_text("utf-8") for name in names).rstrip(), values)


def show_the_code(
    page: ui.Page,
    templates: Mapping[str, Sequence[str]],
    values: Mapping[str, ui.Value],
    show: ui.Flag = True,
    key: str = "code",
) -> None:
    with page.at("below"), page.when(show), page.expander("Show the code"):
        language = page.radio(key, "Language", {title.lower(): title for title in templates})
        for title, names in templates.items():
            page.add(ui.listing(f"{title} script", script(names, values)), show=language == title.lower())
