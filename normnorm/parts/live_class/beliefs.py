"""What the projector and the phones both draw: a crowd of Normal curves, each a [mean, SD]."""

from dataclasses import dataclass

from normnorm import ui
from normnorm.core.elicitation import from_interval
from normnorm.core.known_sd import update
from normnorm.parts.live_class import wording
from normnorm.parts.question import is_close
from normnorm.parts.summaries import Bell

TASKS = {"priors": "Priors", "predictions": "Predictions", "measurements": "Measurements"}
SURE = 0.95
POINTS, REACH = 33, 3.4  # Of a curve in a crowd; its reach is in SDs.
MANY = 120  # Of more curves or dots than this, each is drawn more lightly.
GUESS = ui.Pen("predictive", 3, ui.PREDICTIVE.dash)


@dataclass(frozen=True, eq=False)
class Quantity:
    name: ui.Expr
    unit: ui.Expr
    low: ui.Expr
    high: ui.Expr

    @property
    def width(self) -> ui.Expr:
        return self.high - self.low

    @property
    def title(self) -> ui.Expr:
        return ui.with_unit(self.name, self.unit)

    @property
    def span(self) -> ui.Span:
        return self.low - 0.04 * self.width, self.high + 0.04 * self.width

    def is_far(self, value: ui.Expr) -> ui.Expr:
        return (value < self.low - self.width / 2) | (value > self.high + self.width / 2)

    def is_sound(self, lo: ui.Expr, hi: ui.Expr) -> ui.Expr:
        """Whether a student's range can stand for a belief."""
        return (hi - lo > 1e-6 * self.width) & ~self.is_far(lo) & ~self.is_far(hi)

    def figure(self, value: ui.Number, blur: ui.Number | None = None) -> ui.Expr:
        """To about a hundredth of the range, or finer for a figure that is uncertain by less."""
        scale = self.width / 50 if blur is None else ui.minimum(self.width / 50, blur)
        return ui.fixed(value, ui.maximum(0, -ui.magnitude(scale)))

    def with_unit(self, figure: ui.Text) -> ui.Expr:
        return ui.text(figure, ui.in_units(self.unit))

    def range_of(self, belief: ui.Expr) -> ui.Expr:
        lo, hi = (self.figure(end, belief[1]) for end in ends(belief))
        return self.with_unit(f"between {lo} and {hi}")

    def summary(self, beliefs: ui.Expr) -> ui.Expr:
        """How far a class disagrees, as the end of a sentence."""
        centres = ui.extent(ui.column(beliefs, 0))
        gap = centres[1] - centres[0]
        differ = gap > self.width / 1e4
        least, most = (self.figure(centres[end], ui.where(differ, gap / 2, self.width)) for end in (0, 1))
        spread = f"the students' estimates range from {least} to {self.with_unit(most)}"
        return ui.where(differ, spread, f"the estimate is {self.with_unit(least)}")


def thinned(items: ui.Expr, most: int) -> ui.Expr:
    count = ui.minimum(ui.length(items), most)
    return ui.each(count, lambda k: items[k * ui.length(items) // count])


def is_right(question: ui.Expr, given: ui.Expr) -> ui.Expr:
    """A phone counts its choice from 1, and a lesson its right one from 0."""
    near = is_close(given, question["answer"], ui.either(question["tolerance"], 0))
    return ui.where(ui.length(question["choices"]) > 0, given - 1 == question["answer"], near)


def quantile(values: ui.Expr, share: float) -> ui.Expr:
    ranks, place = ui.order(values), share * (ui.length(values) - 1)
    return (values[ranks[ui.floor(place)]] + values[ranks[ui.ceil(place)]]) / 2


def belief_in(lo: ui.Expr, hi: ui.Expr) -> ui.Expr:
    return ui.array(from_interval(ui, lo, hi, SURE))


def ends(belief: ui.Expr) -> ui.Span:
    return Bell(belief[0], belief[1]).interval(SURE)


def typical(beliefs: ui.Expr) -> ui.Expr:
    """The median centre, with the median SD."""
    return ui.array([quantile(ui.column(beliefs, 0), 0.5), quantile(ui.column(beliefs, 1), 0.5)])


def updated(prior: ui.Expr, data: ui.Expr) -> ui.Expr:
    return ui.array(update(prior[0], prior[1], data["sigma"], data["n"], data["mean"]))


def top_for(beliefs: ui.Expr) -> ui.Expr:
    """A height that holds nearly all, so that one very narrow curve does not flatten the rest."""
    sds = ui.column(beliefs, 1)
    return 1.15 * ui.peak(ui.maximum(ui.extent(sds)[0], quantile(sds, 0.5) / 3))


def curve(belief: ui.Expr, pen: ui.Pen, name: ui.Text | None = None, *, show: ui.Flag = True) -> ui.Mark:
    return ui.normal(belief[0], belief[1], pen, name, show=show)


def crowd(
    beliefs: ui.Expr,
    pen: ui.Pen,
    *,
    top: ui.Number = 1,
    strength: ui.Number = 1,
    fine: bool = False,
    show: ui.Flag = True,
) -> ui.Mark:
    """The more there are, the fainter each is, so that ink gathers where they agree. Heights are divided by `top`."""
    count = ui.length(beliefs)
    z = ui.each(POINTS, lambda i: ui.sinh(ui.asinh(REACH) * (2 * i / (POINTS - 1) - 1)))
    heights = ui.mapped(z, lambda at: ui.exp(-(at**2) / 2))
    hair = (count > MANY) | (fine & (count > 20))  # A line under a pixel wide is drawn several times faster.
    thin = ui.Pen(pen.colour, ui.where(hair, 0.6, 2))
    opacity = strength * ui.where(hair, 0.7, ui.minimum(4 / ui.sqrt(count), 0.9))

    def one(k: ui.Expr) -> ui.Mark:
        mean, sd = beliefs[k][0], beliefs[k][1]
        x, y = ui.mapped(z, lambda at: mean + sd * at), ui.mapped(heights, lambda height: height * (ui.peak(sd) / top))
        return ui.line(x, y, thin, opacity=opacity)

    return ui.many(count, one, show=show)


def votes(question: ui.Expr, counts: ui.Expr, right: ui.Expr) -> ui.Node:
    """A bar for each choice. `right` is not set until the truth is shown."""
    cast = ui.maximum(1, ui.total(ui.length(counts), lambda k: counts[k]))

    def choice(k: ui.Expr) -> ui.Node:
        bar = ui.span(cls="share-bar", style=f"width:{100 * counts[k] / cast:.1f}%")
        words = ui.span(wording.choice(question, k), ui.b(" ✓ Right", show=right == k))
        return ui.div(bar, words, ui.b(counts[k]), cls=ui.where(right == k, "vote right", "vote"))

    return ui.div(ui.repeat(ui.length(counts), choice), cls="class-votes")
