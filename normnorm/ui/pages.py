"""What a page is written with. Calls add to it from top to bottom."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import reduce

from normnorm.ui import blocks
from normnorm.ui.blocks import button
from normnorm.ui.charts import Charts
from normnorm.ui.formula import Changes, Expr, Flag, Number, Text, Value, is_live, live
from normnorm.ui.functions import any_of, first, maximum, minimum, pick, replace, where
from normnorm.ui.inputs import Common, Sets
from normnorm.ui.layout import Region
from normnorm.ui.markup import Content, Later, Node, Repeat, div, element, h1, h2, p, pre, small, span
from normnorm.ui.state import Answer, Control, as_linked

NEXT_KEYS, BACK_KEYS = "ArrowRight,PageDown, ", "ArrowLeft,PageUp"
RUN_THE_APP = "python3 -m venv .venv && .venv/bin/pip install . && .venv/bin/normnorm"
NORMALS = {"sd": "Normal(mean, SD)", "variance": "N(mean, SD²)"}
SYMBOLS = ("θ", "σ", "μ₀", "τ₀")  # Pages are written with these.
# Each choice of notation has its label, and the symbols that it writes differently.
BOOKS = {
    "theta": ("θ", {}),
    "mu": ("μ", {"θ": "μ"}),
    "m": ("m", {"θ": "m", "σ": "s"}),
    "bayes_rules": ("μ ~ N(θ, τ²)", {"θ": "μ", "μ₀": "θ", "τ₀": "τ"}),
}


class Page(Charts):
    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title
        everywhere: Common = {"show": False, "shared": True}
        self.present = self.checkbox("present", "Presenter mode", **everywhere)
        self._embed = self.checkbox("embed", "Hide the navigation", **everywhere)
        self.parts_shown = self.text_input("show", "The parts to show", kind="view", show=False)
        themes = {"auto": "Auto", "light": "Light", "dark": "Dark"}
        self._theme = self.radio("theme", "Theme", themes, **everywhere)
        self._notation = self.radio("notation", "A Normal is written", NORMALS, **everywhere)
        self._symbol = self.radio(
            "symbol", "The mean is called", {key: book[0] for key, book in BOOKS.items()}, **everywhere
        )
        self._symbols = {
            usual: pick(self._symbol, {key: own.get(usual, usual) for key, (_, own) in BOOKS.items()})
            for usual in SYMBOLS
        }
        self.mean_symbol, self.sd_symbol = self._symbols["θ"], self._symbols["σ"]

        self.header: Flag = True
        self.wide: Flag = False  # While it holds there is no side column.
        self.withheld: Flag = False  # While it holds there is only the question and the controls.
        # If so, its own values say where the reader is: Back changes them, and Undo and Reset do not.
        self.follows_address = False
        self._steps: list[Control] = []
        self._on_reset: dict[str, Value] = {}
        self._on_copy: dict[str, Value] = {}
        self._handover: dict[str, Changes] = {}
        self.values: dict[str, Value] = {}
        self._captions: list[tuple[Flag, Text]] = []
        self._clickers: list[tuple[Flag, Content]] = []

    def normal_text(self, mean: Text, sd: Text) -> Expr:
        """A Normal distribution, in the notation of the teacher's book."""
        return where(self._notation == "sd", f"Normal({mean}, {sd})", f"N({mean}, {sd}²)")

    def in_notation(self, words: Text) -> Text:
        """Words that are written with θ, σ, μ₀ and τ₀, in the symbols of the teacher's book."""
        if isinstance(words, str):
            return re.sub("|".join(SYMBOLS), lambda found: str(self._symbols[found[0]]), words)
        return reduce(lambda text, usual: replace(text, usual, self._symbols[usual]), SYMBOLS, words)

    # Words

    def question(self, *words: Content, show: Flag = True) -> None:
        self.add(h1(*words, data_part="words"), to="intro", show=show)

    def answer(self, *words: Content, show: Flag = True) -> None:
        """The page's point in plain words. A screen reader hears it when a slider comes to rest."""
        self.add(p(*words, cls="answer", data_part="words"), to="intro", show=show)

    def story(self, *words: Content, source: Text = "", show: Flag = True) -> None:
        self.add(p(*words, " ", small(source), cls="story", data_part="words"), to="intro", show=show)

    def say(self, *words: Content, quiet: bool = False, at: Region | None = None, show: Flag = True) -> None:
        with self.at(at) if at else nullcontext():
            self.add(p(*words, cls="quiet" if quiet else None, data_part="words"), show=show)

    def warn(self, *words: Content, show: Flag = True) -> None:
        """Right under the chart, where it is in sight on a projector and on a phone."""
        self.add(blocks.note(*words, data_part="words"), to="warnings", show=show)

    def table(
        self,
        name: str,
        columns: Sequence[Content],
        rows: Sequence[Node | Repeat] | Repeat,
        tints: Sequence[str] = (),
        *,
        show: Flag = True,
    ) -> None:
        self.add(blocks.table(name, columns, rows, tints), show=show)

    def caption(self, words: Text) -> None:
        """What is written under a saved chart. The last one in sight is used."""
        self._captions.insert(0, (self.in_sight(), words))

    def offers(self, **values: Value) -> None:
        """Name live text that a lesson's words may quote."""
        self.values |= values

    # Links and Reset

    def on_reset(self, changes: Changes) -> None:
        """What Reset sets, in place of the defaults."""
        self._mention(changes)
        self._on_reset |= changes

    def on_copy(self, changes: Changes) -> None:
        """What a copied link holds, in place of the page's own values."""
        self._mention(changes)
        self._on_copy |= changes

    def hand_over(self, model: str, values: Changes) -> None:
        """Passing values that the menu takes along to another model's pages."""
        self._handover[model] = values

    # Buttons and parts

    def button(
        self, words: Content, sets: Changes | Expr, *, primary: bool = False, disabled: Flag = False, show: Flag = True
    ) -> None:
        self._mention(sets)
        self.add(button(words, sets, cls="primary" if primary else None, disabled=disabled), to="controls", show=show)

    def download(self, words: Content, function: Callable[..., object], /, **values: Value) -> None:
        """Saves what function(**values) gives on the server: {"name", and "text" or "base64"}."""
        request = Later({"name": self._handler(function), "values": as_linked(values)})
        self.add(button(words, data_download=request), to="controls", show=self.server != "none")

    def tabs(self, titles: Mapping[str, str], *, sets: Sets | None = None, unless: Flag = False) -> list[Expr]:
        """Gives, for each, whether it is open. `sets` gives the values that come with a tab, `unless` that holds."""
        with self.at("intro"):
            rows = [tab := self.radio("tab", "Part", titles, sets=sets, also={"refit": True}, show=~live(unless))]
            if is_live(unless):  # A second row takes the place of the first, and only changes the tab.
                only_tab: Sets = {key: {"tab": key, "refit": True} for key in titles}
                rows.append(self.radio("only_tab", "Part", titles, sets=only_tab, kind=None, show=unless))
                self.show_as(rows[1], tab)
        for row in rows:
            row.widget.attributes["cls"] = "segments tabs"
        self.on_reset({"tab": tab})
        return [tab == key for key in titles]

    def waiting(self, answer: Answer, words: str) -> None:
        """Progress while Python works, which shows only once the wait is noticeable."""
        working = span(element("progress")(aria_label=words), f" {words}", cls="waiting", show=self.server == "up")
        away = blocks.note(
            "The server is not answering. This result will update when it is back.", show=self.server == "down"
        )
        self.add(div(working, away, cls="status"), to="top", show=~answer.current & (answer.refusal == ""))

    def needs_app(self, what: str, show: Flag = True) -> None:
        """On the static site, say that something takes Python."""
        words = f"{what} needs the full app, since this site runs in your browser alone. Ask your teacher for its link,"
        told = p(words, " or get normnorm's source and run this in its folder:")
        self.add(div(told, pre(RUN_THE_APP, tabindex=0), cls="note"), show=(self.server == "none") & show)

    # Teaching

    def guide(self, see: Content, tries: Mapping[str, Changes], why: Content) -> None:
        """For a student who is alone. Each try is a button, and a clicker goes through them.

        A try acts on the problem in hand. One that comes straight after another takes its place.
        """
        for sets in tries.values():
            self._mention(sets)
        tried = self.state(f"tried{len(self.controls)}", 0, kind="problem")
        changes = [{}, *({"refit": True, "rescale": True, **sets} for sets in tries.values())]

        def trying(number: Number) -> dict[str, Value | Later]:
            return {"data_try": Later({"key": tried.key, "number": number, "changes": changes})}

        buttons = [button(words, None, **trying(number)) for number, words in enumerate(tries, 1)]
        with self.at("controls"), self.group("guide extra"), self.expander("What am I looking at?", part="guide"):
            self.add(h2("What you see"), p(see), h2("Try this"), buttons, h2("Why it matters"), p(why))
        with self.when(~any_of(*(shown for shown, _ in self._clickers))):
            forward, back = trying(minimum(tried + 1, len(tries))), trying(maximum(tried - 1, 0))
            self._arrows(forward, back, span(live(["Try this", *tries])[tried]))

    def clicker(self, forward: Changes | Expr, back: Changes | Expr, between: Content = ()) -> None:
        """What a clicker, the arrows and the space bar set in Present. Call it before `guide`."""
        self._arrows({"data_set": Later(forward)}, {"data_set": Later(back)}, between)

    def _arrows(
        self, forward: Mapping[str, Value | Later], back: Mapping[str, Value | Later], between: Content
    ) -> None:
        arrow = element("button")
        arrows = [
            arrow("←", type="button", data_keys=BACK_KEYS, aria_label="Back", **back),
            between,
            arrow("→", type="button", data_keys=NEXT_KEYS, aria_label="Next", **forward),
        ]
        self._clickers.append((self.in_sight(), arrows))

    def steps(self, control: Control, names: Sequence[Text]) -> None:
        """In Present, number keys and a clicker move `control` through 1, 2, 3… Exit puts it back to its default."""
        key = control.key
        self._steps.append(control)
        control.spec["steps"] = [name for name in names if not is_live(name)]  # For a lesson's editor.
        numbered = [
            button(name, {key: number}, data_keys=number, aria_pressed=control == number)
            for number, name in enumerate(names, 1)
        ]
        self.clicker({key: minimum(control + 1, len(names))}, {key: maximum(control - 1, 1)}, numbered)

    def _shown_caption(self) -> Expr:
        return first(*self._captions, otherwise=self._title)


@dataclass(frozen=True)
class Definition:
    title: str
    write: Callable[[Page], None]


def page(
    title: str, *, order: float = 100, menu: str | None = "More", model: str = ""
) -> Callable[[Callable[[Page], None]], Definition]:
    """Marks a file's page. It is listed by `order`, under the heading `menu`. Pages of one `model` share a scenario.

    The server reads these from the file's text, so write them as plain values.
    """
    return lambda write: Definition(title, write)
