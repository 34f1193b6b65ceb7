"""A live value: one that the browser works out afresh as the sliders move. Python only writes its formula."""

from __future__ import annotations

import itertools
import json
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NoReturn, TypeAlias

import numpy as np

from normnorm.core import numeric

Json: TypeAlias = dict[str, Any]

_ids = itertools.count()
_known: dict[tuple[object, ...], Expr] = {}
# In an f-string, a live value or an element leaves its place in this list, between two noncharacters.
_embedded: list[object] = []
_MARKER = re.compile("\ufdd0(\\d+)\ufdd1")


def _refusal(advice: str) -> Any:
    def refuse(*_: object, **__: object) -> NoReturn:
        raise TypeError(f"This value changes with the sliders, so Python does not know it yet. {advice}")

    return refuse


def _method(function: Any) -> Callable[..., Expr]:
    return lambda *arguments, **options: function(*arguments, **options)


_NEEDS_PLAIN_VALUES = """What to write instead:
  for items[i] or items[mask]: ui.array(items)[i]
  for np.array([a, b]) or np.sum([a, b]): ui.array([a, b]) or np.sum(ui.array([a, b]))
  for range(n), np.arange(n) or np.linspace(0, 1, n): ui.arange(n) or ui.linspace(0, 1, n)
  for np.random: ui.noise(seed, 0, ui.arange(n)), which is uniform, and ui.normal_quantile of that
  for scipy.stats or math.comb: the formula, with np.exp, np.log, ui.normal_cdf, scipy.special.betaln or binom
  for anything else: page.ask, which runs Python on the server"""


class Expr:
    """Use it as a number or a NumPy array, and in f-strings. Its JavaScript is `pieces` with `parts` between them.

    `ndim` is 0 for a number or a condition, 1 for a list and 2 for a list of lists. It is None for text, for a dict,
    and for what only the browser will know, such as a part of Python's answer. Arithmetic takes that as one number.
    """

    known_size: int | None = None  # A list's length, if no slider changes it.
    fused: tuple[Expr, Expr] | None = None  # For a list made by arithmetic: its length, and the formula of an item.

    def __init__(
        self, pieces: tuple[str, ...], parts: tuple[Expr, ...] = (), *, literal: bool = False, ndim: int | None = None
    ) -> None:
        self.id, self.pieces, self.parts, self.literal, self.ndim = next(_ids), pieces, parts, literal, ndim
        # The loop variables that it reads, and for each answer from Python that it reads, whether that is current.
        self.variables: frozenset[int] = frozenset().union(*(part.variables for part in parts))
        self.answers: frozenset[Expr] = frozenset().union(*(part.answers for part in parts))

    def __add__(self, other: Operand) -> Expr:
        return computed("(§+§)", self, other)

    def __radd__(self, other: Operand) -> Expr:
        return computed("(§+§)", other, self)

    def __sub__(self, other: Operand) -> Expr:
        return computed("(§-§)", self, other)

    def __rsub__(self, other: Operand) -> Expr:
        return computed("(§-§)", other, self)

    def __mul__(self, other: Operand) -> Expr:
        return computed("(§*§)", self, other)

    def __rmul__(self, other: Operand) -> Expr:
        if isinstance(other, list) and len(other) == 1:
            raise TypeError("[x] * n cannot repeat an item a live number of times. Write ui.each(n, lambda i: x).")
        return computed("(§*§)", other, self)

    def __truediv__(self, other: Operand) -> Expr:
        return computed("(§/§)", self, other)

    def __rtruediv__(self, other: Operand) -> Expr:
        return computed("(§/§)", other, self)

    def __floordiv__(self, other: Operand) -> Expr:
        return computed("Math.floor(§)", self / other)

    def __rfloordiv__(self, other: Operand) -> Expr:
        return live(other) // self

    def __mod__(self, other: Operand) -> Expr:
        return self - self // other * other  # JavaScript's own differs from Python's below zero.

    def __rmod__(self, other: Operand) -> Expr:
        return live(other) % self

    def __pow__(self, power: Operand) -> Expr:
        if isinstance(power, int | float) and power in (2, 0.5):  # Each is several times quicker than a power.
            return self * self if power == 2 else computed("Math.sqrt(§)", self)
        return computed("(§**§)", self, power)

    def __rpow__(self, base: Operand) -> Expr:
        return computed("(§**§)", base, self)

    def __matmul__(self, other: Operand) -> Expr:
        return _method(np.dot)(self, other)

    def __neg__(self) -> Expr:
        return computed("(-§)", self)

    def __pos__(self) -> Expr:
        return self

    def __abs__(self) -> Expr:
        return computed("Math.abs(§)", self)

    def __lt__(self, other: Operand) -> Expr:
        return computed("(§<§)", self, other)

    def __le__(self, other: Operand) -> Expr:
        return computed("(§<=§)", self, other)

    def __gt__(self, other: Operand) -> Expr:
        return computed("(§>§)", self, other)

    def __ge__(self, other: Operand) -> Expr:
        return computed("(§>=§)", self, other)

    def __eq__(self, other: Value) -> Expr:  # type: ignore[override]
        return computed("(§===§)", self, other)

    def __ne__(self, other: Value) -> Expr:  # type: ignore[override]
        return computed("(§!==§)", self, other)

    def __and__(self, other: Flag) -> Expr:
        return self if other is True else computed("(§&&§)", self, other)

    def __rand__(self, other: Flag) -> Expr:
        return self & other

    def __or__(self, other: Flag) -> Expr:
        return self if other is False else computed("(§||§)", self, other)

    def __ror__(self, other: Flag) -> Expr:
        return self | other

    def __invert__(self) -> Expr:
        return computed("(!§)", self)

    def __xor__(self, other: object) -> NoReturn:
        raise TypeError("Write ** for a power, as in x ** 2. For “one but not both”, compare two conditions with !=.")

    __rxor__ = __xor__

    # The modules that these import are written with this class, so they cannot be imported before it.

    def __getitem__(self, key: Value | slice | tuple[Value | slice, ...]) -> Expr:
        """An item of a list or a dict, a slice, or the items that a mask or a list of indices picks.

        A live index that is below 0 or past the end gives a value that is not set.
        """
        from normnorm.ui.indexing import indexed

        return indexed(self, key)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        from normnorm.ui.numpy_functions import call_ufunc

        return call_ufunc(ufunc, method, inputs, options)

    def __array_function__(self, function: Callable[..., Any], _: object, arguments: Any, options: Any) -> Any:
        from normnorm.ui.numpy_functions import call_function

        return call_function(function, arguments, options)

    sum, prod, mean, std, var, min, max = map(_method, [np.sum, np.prod, np.mean, np.std, np.var, np.min, np.max])
    argmin, argmax, any, all, dot = map(_method, [np.argmin, np.argmax, np.any, np.all, np.dot])
    cumsum, cumprod, clip, round = map(_method, [np.cumsum, np.cumprod, np.clip, np.round])
    size, shape, copy = property(_method(np.size)), property(_method(np.shape)), _method(np.copy)
    __pandas_priority__ = 5000  # So that a Series on the left hands the operation to us.

    def astype(self, dtype: type) -> Expr:
        conversions = {"f": "(+§)", "i": "Math.trunc(§)", "b": "(!!§)"}
        if (kind := np.dtype(dtype).kind) not in conversions:
            raise TypeError("A live value can become a float, an int or a bool. For text, use an f-string.")
        return computed(conversions[kind], self)

    def __repr__(self) -> str:
        return "<a value that changes with the sliders>"

    def __format__(self, pattern: str) -> str:
        if pattern:
            single(self, "A format such as {x:.2f}")
        if not is_live(pattern):
            format(1 if pattern.endswith("d") else 1.0, pattern.replace("~", ""))  # Refuses a bad one here.
        pattern = re.sub("~?g$", "~g", pattern)  # As in Python, `g` drops trailing zeros.
        return embed(written("host.format(§,§)", self, pattern) if pattern else self)

    def __str__(self) -> str:
        return embed(self)

    def __hash__(self) -> int:
        return self.id

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "This value changes with the sliders, so Python cannot tell whether it is true. Write "
            "ui.where(condition, a, b) for `if`, ui.maximum and ui.minimum for `max` and `min`, "
            "and & | ~ for `and`, `or` and `not`, with each comparison in brackets. "
            "For a list, write np.where, np.max, np.any or np.all."
        )

    __iter__ = __len__ = __contains__ = _refusal(
        "Write arithmetic on the whole list or ui.each for a loop, np.sum and np.max for sum and max, x.size for "
        "len(x), ui.contains for `in`, and x[0], x[1] to unpack it."
    )
    __float__ = __int__ = _refusal(
        "The math module, float and int need a plain number. Write np.sqrt or ui.sqrt for math.sqrt, and likewise "
        "np.exp, np.log and np.floor; scipy.special.gammaln for math.lgamma; and an f-string for text."
    )
    __index__ = __array__ = _refusal(_NEEDS_PLAIN_VALUES)
    __round__ = _refusal("Use np.round, or a format such as {x:.2f}.")
    __setitem__ = append = _refusal("Make a new list, with np.where(mask, new, old) or np.append(old, new).")


Number: TypeAlias = numeric.Value  # A float or a live number, and so whatever a formula of the core gives.
Flag: TypeAlias = numeric.Truth
Text: TypeAlias = Expr | str
Numbers: TypeAlias = numeric.Values
Operand: TypeAlias = Number | Numbers | Sequence[Number]
Value: TypeAlias = Number | Flag | Numbers | str | Sequence["Value"] | Mapping[str, "Value"] | None
Changes: TypeAlias = Mapping[str, Value]  # New values for controls, by key.


def joined(pieces: Sequence[str], parts: Sequence[Value], literal: bool = False, ndim: int | None = None) -> Expr:
    """The same formula is always the same object, which is how it comes to be worked out only once."""
    expressions = tuple(map(live, parts))
    key = (ndim, *pieces, *(part.id for part in expressions))
    if key not in _known:
        _known[key] = Expr(tuple(pieces), expressions, literal=literal, ndim=ndim)
    return _known[key]


def written(template: str, *parts: Value, ndim: int | None = None) -> Expr:
    """JavaScript with a part at each §."""
    return joined(template.split("§"), parts, ndim=ndim)


def computed(template: str, *operands: Value, slow: bool = False) -> Expr:
    """As `written`, for a function of numbers. Lists go through it item by item, as in NumPy.

    A chain of these makes one loop, but the results of a `slow` one are kept, and not worked out again in that loop.
    """
    if any(operand is None for operand in operands) and "==" not in template:
        raise TypeError("This takes numbers, but one of them is None.")
    values = [live(operand) for operand in operands]
    if not any(value.ndim for value in values):
        may_be_text = template in ("(§+§)", "(§&&§)", "(§||§)") and any(value.ndim is None for value in values)
        return written(template, *values, ndim=None if may_be_text else 0)
    from normnorm.ui.broadcasting import broadcast

    return broadcast(lambda *items: computed(template, *items, slow=slow), values, fuse=not slow)


def single(value: Value, what: str) -> Expr:
    """Refuses a list where `what` takes one value."""
    if (found := live(value)).ndim:
        raise TypeError(
            f"{what} takes one value, but this is a list. Pick an item with x[i], or sum the list up with np.sum, "
            "np.mean, np.max, np.any or the like."
        )
    return found


def live(value: Value) -> Expr:
    """Any value as a live one, so that a list or a dict can take a live index."""
    if isinstance(value, Expr):
        return value
    if hasattr(value, "__array__"):
        value = np.asarray(value).tolist()
    if isinstance(value, str) and is_live(value):
        return text(*unembed(value))  # type: ignore[arg-type]
    if value is None or isinstance(value, str | int | float):
        code = json.dumps(value, ensure_ascii=False)
        ndim = 0 if isinstance(value, int | float) else None
        return joined([f"({code})" if code.startswith("-") else code], [], literal=True, ndim=ndim)
    if isinstance(value, Mapping):
        items = ",".join("§:§" if live(key).literal else "[§]:§" for key in value)
        return written(f"({{{items}}})", *itertools.chain(*value.items()))
    if isinstance(value, Sequence):
        members = [live(item) for item in value]
        ndim = 1 + min((item.ndim or 0 for item in members), default=0)
        made = written(f"[{','.join('§' * len(members))}]", *members, ndim=ndim)
        made.known_size = len(members)
        return made
    if callable(value):
        raise TypeError("This is a function, where a value is needed. Call it, as in f(x) or x.mean().")
    raise TypeError(
        f"A {type(value).__name__} cannot stand inside a live value. For markup that comes and goes, use show=."
    )


def text(*parts: Value) -> Expr:
    return written('§.join("")', parts)


def is_live(value: object) -> bool:
    return isinstance(value, Expr) or (isinstance(value, str) and bool(_MARKER.search(value)))


def embed(thing: object) -> str:
    _embedded.append(thing)
    return f"\ufdd0{len(_embedded) - 1}\ufdd1"


def unembed(string: str) -> list[object]:
    """An f-string's plain stretches, and the things that were put between them."""
    return [_embedded[int(part)] if k % 2 else part for k, part in enumerate(_MARKER.split(string)) if part]
