"""A page's state. Like a spreadsheet, a page is written once and then recalculates in the browser."""

import inspect
import re
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import TracebackType
from typing import Literal, TypeAlias, get_args

from normnorm.ui.formula import Changes, Expr, Flag, Json, Text, Value, live, written
from normnorm.ui.functions import all_of, either, is_set, same, where
from normnorm.ui.markup import Node, div

# Where a value is kept: in the link; there, and shared with the pages of the same model, or with all pages;
# in the address but not in a copied link; in this tab alone; or only while the page is open.
Scope: TypeAlias = Literal["link", "model", "all", "address", "tab", "page"]


def state_of(key: str) -> Expr:
    return written(f'$("{key}")')


class Control(Expr):
    """One piece of state. In a formula it stands for its value; `spec` drives its widget, its link and its errors."""

    def __init__(self, spec: Json, value: Expr, also: Changes) -> None:
        super().__init__(value.pieces, value.parts)
        self.spec = spec
        self.key: str = spec["key"]
        self.label: str = spec["label"]
        self.noun = self.label[:1].lower() + self.label[1:]  # As it stands in a sentence.
        self.also = dict(also)  # What else is set when the user sets this.
        self.shown = value  # What its widget shows.
        self.widget: Node = div()
        self.look: Json = {}  # For a slider: the arguments that make another like it.


@dataclass(frozen=True, eq=False)
class Answer:
    """What Python last said, and to which values. Whatever shows `value` fades, and cannot be saved, unless current."""

    value: Expr
    asked: Expr
    ready: Expr
    current: Expr
    refusal: Expr  # Why Python refuses the present values, or "".


class Sheet:
    def __init__(self) -> None:
        self.controls: dict[str, Control] = {}
        self.memories: dict[str, Value] = {}
        self.eases: dict[str, Value] = {}
        self.rules: list[tuple[Expr, list[str]]] = []
        self.requests: list[Json] = []
        self.handlers: dict[str, str] = {}
        self._mentions: list[tuple[Changes, TracebackType | None]] = []
        # Each is true for one change: fit the axes afresh; and the sliders' ranges; this is a new problem.
        self.refit, self.rescale, self.anew = (self.momentary(key) for key in ("refit", "rescale", "anew"))
        self.playing, self.pointer = self.state("playing", False), self.state("pointer", 0)
        self.server = self.state("server", "none")  # "up" or "down" in the app, and "none" on the static site.

    def declare(
        self,
        key: str,
        kind: str,
        label: str,
        default: object,
        scope: Scope = "link",
        also: Changes | None = None,
        value: Expr | None = None,
        **spec: object,
    ) -> Control:
        if not re.fullmatch("[a-z][a-z0-9_]*", key):
            raise ValueError(f"A key takes small letters, digits and _, and starts with a letter; got {key!r}.")
        if key in self.controls:
            raise ValueError(f"The key {key!r} is taken on this page. Choose another.")
        if scope not in get_args(Scope):
            raise ValueError(f"scope must be one of {', '.join(get_args(Scope))}; got {scope!r}.")
        spec |= {"key": key, "kind": kind, "label": label, "default": default, "scope": scope}
        spec |= {"linked": scope not in ("tab", "page"), "shared": scope == "model"}
        self.controls[key] = Control(spec, state_of(key) if value is None else value, also or {})
        self.mention(also or {})
        return self.controls[key]

    def mention(self, changes: Changes | Expr) -> None:
        """Note keys to be checked once all controls are declared, with the lines that led here."""
        if isinstance(changes, Mapping) and changes:
            lines = None
            for frame, number in traceback.walk_stack(inspect.currentframe()):
                lines = TracebackType(lines, frame, frame.f_lasti, number)
                if frame.f_globals["__name__"].startswith("pages."):
                    break
            self._mentions.append((changes, lines))

    def check_mentions(self) -> None:
        for changes, lines in self._mentions:
            for key in changes.keys() - self.controls.keys():
                raise ValueError(f"This sets a value, but no control has the key {key!r}.").with_traceback(lines)

    def state(self, key: str, default: object = None, scope: Literal["tab", "page"] = "page") -> Control:
        """A value of any shape, with no widget and no place in the link."""
        return self.declare(key, "private", key, default, scope)

    def momentary(self, key: str) -> Control:
        """True only for the change that sets it."""
        self.remember(flag := self.state(key, False), False)
        return flag

    def remember(self, control: Control, value: Value) -> None:
        """Set the control to this value whenever the page comes to rest, and so never during a drag."""
        self.memories[control.key] = value

    def moved(self, value: Value) -> Expr:
        """Whether a value differs from what it was when the page last came to rest."""
        self.remember(before := self.state(f"before{len(self.controls)}"), value)
        return is_set(before) & ~same(before, value)

    def eased(self, numbers: Value) -> Expr:
        """A list of numbers that glides to each new value."""
        shown = self.state(f"eased{len(self.eases)}")
        self.eases[shown.key] = numbers
        return either(shown, numbers)

    def forbid(self, broken: Flag, message: Text, *blamed: Control) -> None:
        """Refuse a change that makes `broken` true. A link loses the blamed values, in order, until it is not."""
        self.rules.append((where(broken, message, ""), [control.key for control in blamed]))

    def handler(self, function: Callable[..., object]) -> str:
        """The name under which the server offers a function to this page."""
        if "<" in function.__qualname__:
            raise ValueError("Python can be asked only through a function at the top level of a file.")
        self.handlers[function.__name__] = f"{function.__module__}:{function.__name__}"
        return function.__name__

    def ask(self, function: Callable[..., object], /, *, when: Flag = True, **values: Value) -> Answer:
        """Have the server call function(**values) whenever the page rests on new values. It refuses by ValueError."""
        reply, refused = (self.state(f"{what}{len(self.requests)}") for what in ("reply", "refused"))
        current = same(reply["asked"], values)
        refusal = where(same(refused["asked"], values), refused["error"], "")
        wanted = all_of(when, ~current, refusal == "")
        self.requests.append(
            {"name": self.handler(function), "values": live(values), "wanted": wanted}
            | {"reply": reply.key, "refused": refused.key}
            | {"keys": {name: value.key for name, value in values.items() if isinstance(value, Control)}}
        )
        value = Expr(("", ""), (reply["answer"],))
        value.answers = frozenset([current])
        return Answer(value, reply["asked"], is_set(reply), current, refusal)
