"""Runs a page's file, and describes the page as JSON for the host: its panel."""

import importlib
import json
import traceback
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from types import ModuleType

from normnorm.paths import APP, PACKAGE
from normnorm.ui.formula import Expr, Json, is_live
from normnorm.ui.frame import framed
from normnorm.ui.markup import pre
from normnorm.ui.messages import MESSAGES
from normnorm.ui.pages import Definition, Page
from normnorm.ui.rendering import render
from normnorm.ui.script import Program
from normnorm.ui.streamlit_calls import refusing_streamlit

SETTINGS = ("present", "embed", "show", "theme", "notation", "symbol")
LIVE_KEY = "\nPython cannot look that up in a dict. For items[key], write ui.pick(key, items)."


def describe(file: Path) -> Json:
    """A page that fails shows its error instead, and has it under "error"."""
    try:
        found = [item for item in vars(_run(file)).values() if isinstance(item, Definition)]
        if len(found) != 1:
            raise ValueError(f'A page\'s file has one function marked @ui.page("Title"); this has {len(found)}.')
        write: Callable[[Page], object] = found[0].write
        with refusing_streamlit(write):
            returned = write(page := Page(found[0].title))
        if returned is not None:
            raise TypeError("What a page's function returns is not shown. Use page.chart(...) or page.say(...).")
        page._check_mentions()
        return panel(file.stem, page)
    except Exception as error:
        page, told = Page(file.stem), _told(error, file)
        page.question("This page has a mistake")
        page.add(pre(told, role="alert", cls="mistake"), to="intro")
        return panel(file.stem, page) | {"error": told}


def handler(spec: str) -> Callable[..., object]:
    """The function behind "module:function"."""
    module, name = spec.split(":")
    is_page = module.startswith("pages.")
    found = _run(APP / f"{module.replace('.', '/')}.py") if is_page else importlib.import_module(module)
    return getattr(found, name)  # type: ignore[no-any-return]


def _run(file: Path) -> ModuleType:
    module = ModuleType(f"pages.{file.stem}")
    module.__file__ = str(file)
    exec(compile(file.read_bytes(), file, "exec", dont_inherit=True), vars(module))
    return module


def _told(error: Exception, file: Path) -> str:
    """The error, under each line of the page and of its parts that led to it."""
    frames = [(frame.filename, frame.lineno, frame.line) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        frames.append((str(error.filename), error.lineno, (error.text or "").strip()))
    places = [
        f"{Path(name).parent.name}/{Path(name).name}, line {number}\n    {line}\n"
        for name, number, line in dict.fromkeys(frames)
        if name == str(file) or (Path(name).is_relative_to(PACKAGE) and Path(name).parent.name != "ui")
    ]
    advice = LIVE_KEY if isinstance(error, KeyError) and any(map(is_live, error.args)) else ""
    return f"{''.join(places) or f'{file.parent.name}/{file.name}'}\n{type(error).__name__}: {error}{advice}"


def panel(name: str, page: Page) -> Json:
    program = Program()
    number_of = program.number_of
    html = render(framed(page), number_of)
    # The settings of all pages come last, so that a link starts with the scenario.
    controls = sorted(page.controls.values(), key=lambda control: control.key in SETTINGS)
    described = {
        "name": name,
        "title": page._title,
        "html": html,
        "controls": {
            control.key: {key: value for key, value in control.spec.items() if key != "symbol"}
            | {"also": number_of(control.spec["also"])}
            for control in controls
        },
        "charts": page._charts,
        "requests": page._requests,
        "handlers": page._handlers,
        "rules": [{"problem": problem, "keys": keys} for problem, keys in page._rules],
        "caption": page._shown_caption(),
        "handover": number_of(page._handover),
        "on_copy": number_of(page._on_copy),
        "starts_problem": number_of(page._starts_problem),
        "demonstration": {name: number_of(value) for name, value in page._demonstration.items()},
        "follows_address": page.follows_address,
        "words": MESSAGES,
    }
    for key, named in (("memories", page._memories), ("eases", page._eases), ("values", page.values)):
        described[key] = {name: number_of(value) for name, value in named.items()}
    text = json.dumps(described, default=lambda item: number_of(item) if isinstance(item, Expr) else asdict(item))
    return dict(json.loads(text), formulas=program.formulas())
