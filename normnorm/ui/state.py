"""A page's state. Like a spreadsheet, a page is written once and then recalculates in the browser."""

import inspect
import re
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import TracebackType
from typing import Any, Literal, TypeAlias, TypedDict, Unpack, get_args

from normnorm.core.limits import Domain
from normnorm.ui.formula import Changes, Expr, Flag, Json, Text, Value, is_live, live, written
from normnorm.ui.functions import all_of, either, is_set, same, where
from normnorm.ui.markup import Node, div

# A problem's values are in the link, and a new problem resets them. A view's are in the link, and are kept.
# A student's work is in no link, and Undo leaves it alone. A passing value lasts only while its page is open.
Kind: TypeAlias = Literal["problem", "view", "work", "passing"]


class Keeping(TypedDict, total=False):
    """How a value is kept. host/page/keeper.js applies the rules."""

    kind: Kind | None  # With None it is in no link, no rule touches it, and it lasts while its page is open.
    shared: bool  # A problem's value with the pages of the same model, and a view's with all pages.
    linked: bool  # False if no link may hold it or give it.
    about: Value  # For work: the question that it answers, if that is not simply the problem.
    also: Changes  # What else is set whenever an action sets this.


def state_of(key: str) -> Expr:
    return written(f'$("{key}")')


class Control(Expr):
    """One piece of state. In a formula it stands for its value. `spec` is what the browser is told of it."""

    def __init__(self, spec: Json, value: Expr) -> None:
        super().__init__(value.pieces, value.parts, ndim={"number": 0, "toggle": 0, "rows": 2}.get(spec["type"]))
        self.spec = spec
        self.key: str = spec["key"]
        self.label: str = spec["label"]
        self.noun = self.label[:1].lower() + self.label[1:]  # As it stands in a sentence.
        self.given = state_of(self.key)  # What has been set. It is None while the value is only suggested.
        self.is_set = is_set(self.given)
        self.widget: Node = div()
        self.look: Json = {}  # For a slider: the arguments that make another like it.

    @property
    def shown(self) -> Expr:
        """What its widget shows."""
        return live(self.spec["shown"])

    @property
    def default(self) -> Value:
        return self.spec["default"]  # type: ignore[no-any-return]

    @property
    def symbol(self) -> Text:
        return self.spec.get("symbol", "")  # type: ignore[no-any-return]

    @property
    def domain(self) -> Domain:
        return self.spec["domain"]  # type: ignore[no-any-return]

    def __eq__(self, other: Value) -> Expr:  # type: ignore[override]
        return super().__eq__(self._comparable(other))

    def __ne__(self, other: Value) -> Expr:  # type: ignore[override]
        return super().__ne__(self._comparable(other))

    __hash__ = Expr.__hash__

    def _comparable(self, other: Value) -> Value:
        options = self.spec.get("options")
        if options and not is_live(other) and other not in options:
            raise ValueError(f"{self.key} is never {other!r}. Its keys are {', '.join(map(repr, options))}.")
        return other


def as_linked(values: Changes) -> dict[str, Value]:
    """For a request. A control is as a link holds it, so that an export can prepare the answer from a link alone."""
    linked = {name: x.spec.get("written", x) if isinstance(x, Control) else x for name, x in values.items()}
    return {name: either(value, None) for name, value in linked.items()}  # JSON would drop a value that is missing.


@dataclass(frozen=True, eq=False)
class Answer:
    """What Python last said, and to which values. Whatever shows `value` fades, and cannot be saved, unless current."""

    value: Expr
    asked: Expr
    ready: Expr
    current: Expr
    refusal: Expr  # Why Python refuses the present values, or "".


class State:
    def __init__(self) -> None:
        self.controls: dict[str, Control] = {}
        self._memories: dict[str, Value] = {}
        self._eases: dict[str, Value] = {}
        self._rules: list[tuple[Expr, list[str]]] = []
        self._requests: list[Json] = []
        self._handlers: dict[str, str] = {}
        self._mentions: list[tuple[Changes, TracebackType | None]] = []
        self._demonstration: dict[str, Value] = {"on": False, "leave": {}}
        self._starts_problem: Flag = False
        # Each is true for one change: fit the axes afresh; fit the sliders' ranges too; a link is being opened.
        self.refit, self.rescale, self.opens_link = (self.momentary(key) for key in ("refit", "rescale", "opens_link"))
        self.problem_id, self.demonstrating = self.state("problem_id", ""), self.state("demonstrating", False)
        self._playing, self._pointer = self.state("playing", False), self.state("pointer", 0)
        self.server = self.state("server", "none")  # "up" or "down" in the app, and "none" on the static site.

    def _declare(
        self, key: str, type: str, label: str, default: object, keeping: Keeping, value: Expr | None = None, **spec: Any
    ) -> Control:
        """`value` is what it stands for in a formula, if that is not simply what has been set."""
        if not re.fullmatch("[a-z][a-z0-9_]*", key):
            raise ValueError(f"A key takes small letters, digits and _, and starts with a letter; got {key!r}.")
        if key in self.controls:
            raise ValueError(f"The key {key!r} is taken on this page. Choose another.")
        kind, value = keeping.get("kind"), state_of(key) if value is None else value
        if kind not in (None, *get_args(Kind)):
            raise ValueError(f"kind must be one of {', '.join(get_args(Kind))}; got {kind!r}.")
        spec = {"key": key, "type": type, "label": label, "default": default, "optional": default is None} | spec
        spec |= {
            "kind": kind,
            "shared": keeping.get("shared", False),
            "linked": keeping.get("linked", kind is not None),
        }
        spec |= {"shown": value, "also": {}} | ({"about": live(keeping["about"])} if "about" in keeping else {})
        self.controls[key] = control = Control(spec, value)
        self.also(control, keeping.get("also", {}))
        return control

    def also(self, control: Control, changes: Changes) -> None:
        """The same as `also=`, for changes that depend on what is declared later."""
        self._mention(changes)
        control.spec["also"] |= changes

    def show_as(self, control: Control, value: Value) -> Expr:
        """Have a control's widget show this in place of its value. That changes no value, and no link."""
        control.spec["shown"] = live(value)
        return control.shown

    def _mention(self, changes: Changes | Expr) -> None:
        """Note keys to be checked once all controls are declared, with the lines that led here."""
        if isinstance(changes, Mapping) and changes:
            lines = None
            for frame, number in traceback.walk_stack(inspect.currentframe()):
                lines = TracebackType(lines, frame, frame.f_lasti, number)
                if frame.f_globals["__name__"].startswith("pages."):
                    break
            self._mentions.append((changes, lines))

    def _check_mentions(self) -> None:
        for changes, lines in self._mentions:
            for key in changes.keys() - self.controls.keys():
                raise ValueError(f"This sets a value, but no control has the key {key!r}.").with_traceback(lines)

    def state(self, key: str, default: object = None, **keeping: Unpack[Keeping]) -> Control:
        """A value of any shape, with no widget and no place in the link."""
        return self._declare(key, "private", key, default, keeping | {"linked": False})

    def _fitted(self, key: str) -> Control:
        """A value that the page fits to the problem by itself, so that a change to it alone is nothing to undo."""
        return self._declare(key, "private", key, None, {"kind": "problem", "linked": False}, fitted=True)

    def momentary(self, key: str) -> Control:
        """True only for the change that sets it."""
        self.remember(flag := self.state(key, False), False)
        return flag

    def remember(self, control: Control, value: Value, *, when: Flag = True) -> None:
        """Set the control to this value whenever the page comes to rest, and so never during a drag."""
        self._memories[control.key] = where(when, value, self._memories.get(control.key, control.given))

    def moved(self, value: Value) -> Expr:
        """Whether the action under way has changed a value. Undo and opening the page change none."""
        before = self._declare(f"before{len(self.controls)}", "private", "", None, {}, previous=True)
        self.remember(before, value)
        return before.is_set & ~same(before, value)

    def start_problem(self, when: Flag) -> None:
        """Start a new problem if this holds as the page comes to rest, such as when new data have been read."""
        self._starts_problem = when

    def demonstration(self, on: Flag, leave: Changes) -> None:
        """While `on` holds, the page works on a copy of the problem. `on` may read views, but no problem's values."""
        self._mention(leave)
        self._demonstration = {"on": on, "leave": leave}

    def eased(self, numbers: Value) -> Expr:
        """A list of numbers that glides to each new value."""
        shown = self.state(f"eased{len(self._eases)}")
        self._eases[shown.key] = numbers
        return either(shown, numbers)

    def forbid(self, broken: Flag, message: Text, *blamed: Control) -> None:
        """Refuse a change that makes `broken` true. A link loses the blamed values, in order, until it is not."""
        if isinstance(broken, str) or not all(isinstance(control, Control) for control in blamed):
            raise TypeError("Give the condition, the message and then the controls: page.forbid(y > n, message, y).")
        self._rules.append((where(broken, message, ""), [control.key for control in blamed]))

    def _handler(self, function: Callable[..., object]) -> str:
        """The name under which the server offers a function to this page."""
        if "<" in function.__qualname__:
            raise ValueError("Python can be asked only through a function at the top level of a file.")
        self._handlers[function.__name__] = f"{function.__module__}:{function.__name__}"
        return function.__name__

    def ask(self, function: Callable[..., object], /, *, when: Flag = True, **values: Value) -> Answer:
        """Have the server call function(**values) whenever the page rests on new values. It refuses by ValueError."""
        keys = {name: value.key for name, value in values.items() if isinstance(value, Control)}
        values = as_linked(values)
        reply, refused = (self.state(f"{what}{len(self._requests)}") for what in ("reply", "refused"))
        current = same(reply["asked"], values)
        refusal = where(same(refused["asked"], values), refused["error"], "")
        wanted = all_of(when, ~current, refusal == "")
        self._requests.append(
            {"name": self._handler(function), "values": live(values), "wanted": wanted}
            | {"reply": reply.key, "refused": refused.key, "keys": keys}
        )
        value = Expr(("", ""), (reply["answer"],))
        value.answers = frozenset([current])
        return Answer(value, reply["asked"], is_set(reply), current, refusal)
