"""Charts, whose axes hold still during a drag and afterwards move to a new fit only if they must."""

import math
import re
from collections.abc import Sequence

from normnorm.core.limits import Domain
from normnorm.ui import digits
from normnorm.ui.blocks import save_menu
from normnorm.ui.formula import Expr, Flag, Json, Numbers, Text, Value, live
from normnorm.ui.functions import all_of, either, is_finite, maximum, minimum, where
from normnorm.ui.inputs import Inputs
from normnorm.ui.marks import Marks, Span, check_span, flat
from normnorm.ui.markup import Content, div, element

END = Domain("a finite number", -1e307, 1e307)
MARGIN, LEAST_FILLED = 0.06, 0.4
HEADROOM = 1.12  # Over a peak, for its name.


def fitted(span: Span) -> tuple[Expr, Expr]:
    """Round ends with a margin, except below an end of exactly 0, which is a floor."""
    lo, hi = map(live, span)
    margin = MARGIN * (hi - lo)
    return digits.outward(where(lo == 0, 0, lo - margin), hi + margin, 15)


def spanning(*spans: tuple[Span | None, Flag]) -> Span:
    """The least span that holds each (span, shown) that is shown."""
    given = [(span, shown) for span, shown in spans if span is not None]
    lo = minimum(*(where(shown, either(span[0], math.inf), math.inf) for span, shown in given))
    hi = maximum(*(where(shown, either(span[1], -math.inf), -math.inf) for span, shown in given))
    return where(is_finite(lo), lo, 0), where(is_finite(hi), hi, 1)


def spans_of(*marks: Marks) -> tuple[Span, Span]:
    """The x and y that hold these marks while they are shown."""
    drawn = flat(marks)
    lo, hi = spanning(*((mark.y, mark.show) for mark in drawn))
    return spanning(*((mark.x, mark.show) for mark in drawn)), (lo, lo + HEADROOM * (hi - lo))


class Charts(Inputs):
    def __init__(self) -> None:
        super().__init__()
        self._charts: list[Json] = []

    def axes(self, key: str, x: Span, y: Span | None, *, lock: Flag = False) -> Expr:
        """[left, right, bottom, top] that show the spans. They are kept in the link, so that it opens the same.

        With None for `y`, the chart's rows are not data, and its bottom and top mean nothing.
        """
        held = self._declare(key, "numbers", "The axes", None, {"kind": "problem"}, domains=[END] * 4, fitted=True)
        wanted, shown = [], []
        for start, span in ((0, x), (2, y or (0, 1))):
            (lo, hi), old_lo, old_hi, new = span, held[start], held[start + 1], fitted(span)
            still_fits = (old_lo <= lo) & (old_hi >= hi) & (LEAST_FILLED * (old_hi - old_lo) <= hi - lo)
            keep = (old_lo < old_hi) & ((still_fits & ~self.refit) | lock | (start == 2 and y is None))
            wanted += [where(keep, old_lo, new[0]), where(keep, old_hi, new[1])]
            # A slider that plays by itself may go far, so then the axes grow to keep the curves in.
            grow = self._playing & ~live(lock)
            shown += [where(grow, minimum(old_lo, lo), old_lo), where(grow, maximum(old_hi, hi), old_hi)]
        self.remember(held, where(self.in_sight(), wanted, None))
        return where(held, shown, wanted)

    def chart(
        self,
        *marks: Marks,
        name: str = "Chart",
        x_title: Text = "",
        y_title: Text | None = None,
        description: Text | None = None,
        caption: Content | None = None,
        x: Span | None = None,
        y: Span | None = None,
        key: str | None = None,
        lock: Flag = False,
        frame: Numbers | None = None,
        log_x: bool = False,
        y_names: Sequence[Text] | Expr | None = None,
        size: float = 1,
        part: str | None = None,
        show: Flag = True,
    ) -> None:
        """The axes hold the marks, or else the spans `x` and `y`, under `key` in the link; or are exactly `frame`.

        `description` is the chart in words, for a screen reader. `y_names` label the heights 0, 1, 2…
        `size` is its share of the stage, and `part` a name by which `show=` can pick it alone.
        """
        drawn = flat(marks)
        for axis, span in (("x", x), ("y", y)):
            if span is not None:
                check_span(span, axis)
        if frame is None:
            across, upward = spans_of(drawn)
            own = f"{re.sub('[^a-z0-9]+', '_', name.lower())}_{len(self._charts)}_axes" if self._charts else "axes"
            with self.when(show):
                frame = self.axes(key or own, x or across, y or upward, lock=lock)
        axes: Value = {"frame": frame, "xTitle": x_title, "yTitle": y_title, "logX": log_x, "yNames": y_names}
        answers = frozenset[Expr]().union(*(mark.drawn.answers for mark in drawn))
        canvas = div(
            cls="chart",
            role="img",
            aria_label=name if description is None else description,
            data_chart=len(self._charts),
            data_fresh=True,  # Its marks fade one by one.
            data_outdated=~all_of(*sorted(answers, key=hash)) if answers else None,
        )
        self._charts.append({"axes": live(axes), "marks": [mark.drawn for mark in drawn]})
        on_stage = self._region in (None, "stage")
        figure = element("figure")(
            canvas,
            [] if on_stage else save_menu(f"the {name} chart", ["SVG", "PNG"]),
            [] if caption is None else element("figcaption")(caption),
            data_name=None if on_stage else name,
            data_part=part,
            style=None if size == 1 else f"flex-grow:{size}",
        )
        self.add(figure, to="stage", show=show)
