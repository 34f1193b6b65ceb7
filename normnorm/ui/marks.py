"""What a chart draws, in the data's own units. A `name` is placed by the host, clear of curves and other names."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from normnorm.ui.broadcasting import common_size
from normnorm.ui.formula import Expr, Flag, Number, Numbers, Text, Value, is_live, live, single, written
from normnorm.ui.functions import all_of, each, where
from normnorm.ui.state import Control, state_of

Span: TypeAlias = tuple[Number, Number]
Coords: TypeAlias = Numbers | Number  # A list, or a single number that serves for all.
Shape: TypeAlias = Literal["circle", "square", "diamond", "triangle", "cross"]
COLOURS = ("prior", "data", "posterior", "predictive", "ink", "muted", "miss", "edge", "grid", "paper", "panel", "warm")
COLOURS_FOR_CHAINS = ("chain0", "chain1", "chain2", "chain3")


@dataclass(frozen=True, eq=False)
class Pen:
    """`colour` is one of COLOURS, so that a chart follows the light or dark theme. Any of the three may be live."""

    colour: Text
    width: Number = 2.5
    dash: Numbers = ()

    def __post_init__(self) -> None:
        if not is_live(self.colour) and str(self.colour).removesuffix("-text") not in COLOURS + COLOURS_FOR_CHAINS:
            raise ValueError(
                f"A pen takes a colour of the theme, not {self.colour!r}. They are prior (orange), data (green), "
                "posterior (blue), predictive (pink), miss (red), ink (black), muted (grey), edge and grid (pale), "
                "and chain0 to chain3."
            )


PRIOR = Pen("prior", 3, (3, 3.5))
LIKELIHOOD = Pen("data", 2.5, (9, 4.5))
POSTERIOR = Pen("posterior", 3)
PREDICTIVE = Pen("predictive", 2.5, (11, 3, 2.5, 3))
GHOST, INK, FAINT, MISS = Pen("muted", 1.5), Pen("ink", 1.25), Pen("muted", 1), Pen("miss")


@dataclass(frozen=True, eq=False)
class Mark:
    """`x` and `y` are what axes should hold while it is shown."""

    drawn: Expr
    show: Flag = True
    x: Span | None = None
    y: Span | None = None

    def holding(self, x: Span | None = None, y: Span | None = None) -> "Mark":
        """The same mark, for which the axes hold only these spans. With none, it may run off the chart."""
        return Mark(self.drawn, self.show, x, y)


Marks: TypeAlias = Mark | Sequence["Marks"]


def flat(marks: Marks) -> list[Mark]:
    if isinstance(marks, Mark):
        return [marks]
    if not isinstance(marks, list | tuple):
        raise TypeError(f"A chart takes marks, such as ui.normal(...) or ui.line(...), not {type(marks).__name__}.")
    return [mark for inner in marks for mark in flat(inner)]


def check_span(span: Value, name: str) -> None:
    ends = live(span)
    fixed = [end for end in span if isinstance(end, int | float)] if isinstance(span, tuple | list) else []
    if ends.ndim == 0 or ends.known_size not in (None, 2) or fixed != sorted(fixed):
        raise ValueError(f"{name}= takes the two ends of a range, the lower first, such as (0, 1).")


def _check_shapes(kind: str, fields: dict[str, Expr]) -> None:
    places = {name: fields[name] for name in ("x", "y", "x2", "y2") if name in fields}
    if kind in ("line", "area") and all(place.ndim == 0 for place in places.values()):
        raise TypeError(f"ui.{kind} takes lists of x and y values, not one number for each. For a point, use ui.dots.")
    if any((place.ndim or 0) > 1 for place in places.values()):
        raise TypeError(f"ui.{kind} takes a list of numbers, not a list of lists. Use ui.many for a mark for each.")
    common_size(list(places.values()))
    if "between" in fields:
        check_span(fields["between"], "between")
    of_one_value = places.keys() if kind in ("upright", "level", "label", "grip") else set()
    for name in sorted(fields.keys() & {*of_one_value, "name", "opacity", "size", "centre"}):
        single(fields[name], f"The {name} of ui.{kind}")


def _mark(kind: str, pen: Pen, show: Flag, holds: Sequence[Value] | None = None, **fields: Value) -> Mark:
    """`holds` is the x values and the y values that the axes should hold."""
    if not isinstance(pen, Pen):
        raise TypeError(f"A mark takes a pen, such as ui.PRIOR or ui.Pen('data'), not {pen!r}.")
    given = {name: live(value) for name, value in fields.items() if value is not None}
    _check_shapes(kind, given)
    single(show, "show=")
    drawn = live({"kind": kind, "colour": pen.colour, "width": pen.width, "dash": pen.dash, **given})
    if drawn.answers:  # What comes from an answer of Python's fades with it.
        drawn = written("({...§,stale:§})", drawn, ~all_of(*sorted(drawn.answers, key=hash)))
    x, y = (written("host.finiteExtent(§.flat(2))", [values]) for values in holds) if holds else (None, None)
    spans = [None if ends is None else (ends[0], ends[1]) for ends in (x, y)]
    return Mark(where(show, drawn, None), show, *spans)


def line(x: Numbers, y: Numbers, pen: Pen, name: Text | None = None, *, opacity: Number = 1, show: Flag = True) -> Mark:
    """Through the points in order. One that is not set leaves a gap."""
    return _mark("line", pen, show, (x, y), x=x, y=y, name=name, opacity=opacity)


def area(
    x: Numbers,
    y: Numbers,
    pen: Pen,
    *,
    to_y: Coords = 0,
    to_x: Numbers | None = None,
    between: Span | Expr | None = None,
    outline: bool = False,
    opacity: Number = 0.18,
    show: Flag = True,
) -> Mark:
    """From a curve down to `to_y`, or across to `to_x`. `between` keeps only a stretch of x."""
    edge = {"x2": x, "y2": to_y} if to_x is None else {"x2": to_x, "y2": y}
    holds = ([x, edge["x2"]], [y, edge["y2"]])
    return _mark("area", pen, show, holds, x=x, y=y, between=between, outline=outline, opacity=opacity, **edge)


def bars(
    x: Coords, to_x: Coords, y: Coords, pen: Pen, *, to_y: Coords = 0, opacity: Number = 0.45, show: Flag = True
) -> Mark:
    """Rectangles."""
    return _mark("bars", pen, show, ([x, to_x], [y, to_y]), x=x, x2=to_x, y=y, y2=to_y, opacity=opacity)


def rules(
    x: Coords, y: Coords, to_x: Coords, to_y: Coords, pen: Pen, *, opacity: Number = 1, show: Flag = True
) -> Mark:
    return _mark("rules", pen, show, ([x, to_x], [y, to_y]), x=x, y=y, x2=to_x, y2=to_y, opacity=opacity)


def dots(
    x: Coords,
    y: Coords,
    pen: Pen,
    *,
    size: Number = 0.6,
    shape: Shape | Expr = "circle",
    hollow: Flag = False,
    opacity: Number = 1,
    tap: Control | None = None,
    show: Flag = True,
) -> Mark:
    """`size` is in lines of text. A tap on a dot sets `tap` to its index."""
    key = None if tap is None else tap.key
    return _mark("dots", pen, show, (x, y), x=x, y=y, size=size, shape=shape, hollow=hollow, opacity=opacity, tap=key)


def upright(x: Number, pen: Pen, name: Text | None = None, *, show: Flag = True) -> Mark:
    return _mark("upright", pen, show, x=x, name=name).holding(x=(x, x))


def level(y: Number, pen: Pen, name: Text | None = None, *, show: Flag = True) -> Mark:
    return _mark("level", pen, show, y=y, name=name).holding(y=(y, y))


def label(words: Text, x: Number | None, y: Number | None, pen: Pen = INK, *, show: Flag = True) -> Mark:
    """Next to a point. With None for x or y, it is midway along that axis."""
    return _mark("label", pen, show, x=x, y=y, name=words)


def interval(
    lo: Coords,
    hi: Coords,
    pen: Pen,
    name: Text = "",
    ends: Sequence[Text] = (),
    *,
    centre: Number | None = None,
    show: Flag = True,
) -> Mark:
    """A bar, or a list of them, in a lane of its own under the curves. `ends` are the words at its two ends."""
    mark = _mark("interval", pen, show, ([lo, hi], 0), x=lo, x2=hi, name=name, ends=ends, centre=centre)
    return mark.holding(mark.x)


def strip(x: Numbers, pen: Pen, name: Text = "", *, show: Flag = True) -> Mark:
    """Observations, as dots in a lane of their own under the curves."""
    mark = _mark("strip", pen, show, (x, 0), x=x, name=name)
    return mark.holding(mark.x)


def grip(
    control: Control,
    x: Number,
    y: Number,
    pen: Pen,
    to: Callable[[Expr], Value] = lambda position: position,
    *,
    show: Flag = True,
) -> Mark:
    """A ring at (x, y). Dragging it sideways sets the control to to(position)."""
    return _mark("grip", pen, show, x=x, y=y, key=control.key, value=to(state_of("pointer")))


def room(x: Span | None = None, y: Span | None = None, *, show: Flag = True) -> Mark:
    """Draws nothing, but has the axes hold these spans."""
    return Mark(live(None), show, x, y)


def many(count: Number, marks: Callable[[Expr], Marks], *, show: Flag = True) -> Mark:
    """Marks for each index, where the count is known only in the browser. Give the chart its `x` and `y`."""
    return Mark(where(show, each(count, lambda k: [mark.drawn for mark in flat(marks(k))]), None), show)
