"""The live figure: one of the applet's pages and the values of its link, which come back as the user changes them."""

import os
from collections.abc import Mapping
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from normnorm.build import bundle, links, site
from normnorm.build.catalogue import Entry
from normnorm.core.limits import check_type
from normnorm.figures import frames, link_values, queries
from normnorm.link_text import read_query
from normnorm.ui.formula import Json

if TYPE_CHECKING:
    from normnorm.figures.in_notebook import FigureWidget

OWN_NUMBERS = {"example": "own", "name": "Value", "unit": "", "level": 0.95}


class Figure:
    """Made by `model.figure(sample)` or `normnorm.figure(link)`. Its values are those that the user last left."""

    def __init__(self, entry: Entry, panel: Json, query: Mapping[str, str]) -> None:
        self._entry, self._panel, self._query = entry, panel, urlencode(query)
        self._frame = frames.frame(entry, panel, query)

    @property
    def link(self) -> str:
        """The path and query, which open the same picture in any copy of the applet."""
        return f"/{self._entry.path}?{self._query}"

    @property
    def model(self) -> link_values.Model:
        return self._read()[0]

    @property
    def sample(self) -> Any:
        """A `Sample`. For two groups it is a pair of them, and for many groups the estimates and their errors."""
        data = self._read()[1]
        return data[0] if len(data) == 1 else data

    @property
    def posterior(self) -> Any:
        model, data = self._read()
        return model.posterior(*data)

    @cached_property
    def widget(self) -> "FigureWidget":
        """The anywidget that a notebook shows. Its `query` changes after each drag."""
        from normnorm.figures.in_notebook import FigureWidget

        widget = FigureWidget(frame=self._frame, query=self._query)
        widget.observe(lambda change: setattr(self, "_query", change.new), "query")
        return widget

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it as one HTML file, which needs no Python and no network."""
        if not isinstance(path, str | os.PathLike) or Path(path).suffix.lower() not in (".html", ".htm"):
            raise ValueError(f"path must be the name of an .html file; got {path!r}.")
        site.export_picture(Path(path), f"http://localhost{self.link}")

    def _with(self, query: str) -> "Figure":
        """A copy with other values. The figure itself may be cached, and so shared by all of an app's visitors."""
        other = copy(self)
        vars(other).pop("widget", None)
        other._query = query
        return other

    def _read(self) -> tuple[link_values.Model, tuple[Any, ...]]:
        values = links.state(self._panel["controls"], read_query(self._query))
        return link_values.read(self._entry.model or self._entry.name, values)

    def __repr__(self) -> str:
        return f"<live figure: {self._entry.title}>"

    def _repr_html_(self) -> str:
        return frames.without_python(self._frame, self._query)

    def _repr_mimebundle_(self, **_: object) -> object:
        """Jupyter adds `_repr_html_` to this, and an exported notebook shows that."""
        from normnorm.figures.in_notebook import is_interactive

        if not is_interactive():
            return {}
        data, metadata = self.widget._repr_mimebundle_() or ({}, {})
        return data | {"text/plain": repr(self)}, metadata

    def _display_(self) -> object:
        """What marimo shows."""
        return self.widget


def from_values(page: str, values: Mapping[str, object], options: Mapping[str, object]) -> Figure:
    if twice := [key for key in options if key in values]:
        raise ValueError(f"{twice[0]} is already given by the model or its data. Change it there.")
    return _figure(bundle.source(), page, {}, {**OWN_NUMBERS, **values, **options})


def from_link(link: str, options: Mapping[str, object]) -> Figure:
    check_type("link", link, str)
    source = bundle.source()
    try:
        page, query = links.page_and_query(link, source.pages, source.scripts)
    except ValueError as fault:
        raise ValueError(str(fault).replace("--link", "link")) from None
    if page == "lessons":
        raise ValueError("link is to a lesson, which needs the whole applet. Copy the link of one of its pictures.")
    return _figure(source, page, query, options)


def _figure(source: bundle.Source, page: str, query: Mapping[str, str], values: Mapping[str, object]) -> Figure:
    panel = source.panel(page).result().panel
    if "error" in panel:
        raise ValueError(f"The page {page} has a mistake.\n{panel['error']}")
    if query and not query.keys() & panel["controls"].keys():
        raise ValueError(f"link has nothing that the page {page} knows: {', '.join(query)}.")
    query = {**query, **queries.written(panel, values)}
    links.state(panel["controls"], query)  # Refuses a bad value.
    links.check_parts(panel, query)
    return Figure(source.pages[page], panel, query)
