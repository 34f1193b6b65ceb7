"""The real data beside data sets that the model itself would give."""

from normnorm import ui
from normnorm.core import limits
from normnorm.core.known_sd import standard_error, update
from normnorm.parts.your_data.data import Bins, Data
from normnorm.parts.your_data.updating import Belief

SETS, LINEUP, BINS = 200, "ABCDEF", 36
STATISTICS = {"minimum": "Minimum", "maximum": "Maximum", "skew": "Skew"}


def statistics(values: ui.Expr) -> ui.Expr:
    """[minimum, maximum, skew]"""
    count, ends = ui.length(values), ui.extent(values)
    scores = ui.mapped(values, lambda value: (value - ends[0]) / (ends[1] - ends[0]))
    mean = ui.total(count, lambda i: scores[i]) / count
    variance = ui.total(count, lambda i: (scores[i] - mean) ** 2) / count
    skew = ui.total(count, lambda i: (scores[i] - mean) ** 2 * (scores[i] - mean)) / count / variance**1.5
    return ui.live([ends[0], ends[1], ui.either(skew, 0)])


class Comparison:
    """A statistic of the real data, and the same of each drawn set."""

    def __init__(self, real: ui.Expr, drawn: ui.Expr) -> None:
        self.real, self.drawn = real, drawn
        self.lower = ui.length(ui.sift(SETS, lambda k: drawn[k] < real))
        self.as_extreme = ui.minimum(self.lower, SETS - self.lower)


class Checking:
    """Each drawn set takes a true average from the posterior, and then as many observations as the real one has."""

    def __init__(self, page: ui.Page, data: Data, belief: Belief) -> None:
        self.data, self.sigma = data, belief.sigma
        views = {"spot": "Spot it", "minimum": "Min", "maximum": "Max", "skew": "Skew"}
        self.view = page.radio("check", "What to compare", views, show=False, also={"refit": True})
        self.seed = page.number_input("seed", "Seed", 1, limits.SEED, show=False, kind="view")
        informed = update(belief.mu0, belief.tau0, belief.sigma, data.n, data.mean)
        self.mean = ui.where(belief.unset, data.mean, informed[0])
        self.sd = ui.where(belief.unset, standard_error(belief.sigma, data.n), informed[1])
        self.real_place = ui.floor(len(LINEUP) * ui.noise(self.seed, SETS, data.count))

        # On the standard scale, so that a slider's move draws nothing again.
        standard = ui.each(SETS, lambda k: statistics(self._scores(k)))
        # Where the page holds only some of the values, the minimum and the maximum are still those of all.
        self.is_sampled = data.count < data.n
        ends = ui.extent(ui.concat(data.sample["ends"], data.values))

        def extreme(k: ui.Expr, side: int) -> ui.Expr:
            """The least of n uniform numbers is distributed as 1 − u^(1/n)."""
            least = ui.normal_quantile(1 - ui.noise(self.seed, k, 1 + side) ** (1 / data.n))
            return self._value(k, ui.where(self.is_sampled, (1 - 2 * side) * least, standard[k][side]))

        self.comparisons = {
            "minimum": Comparison(ends[0], ui.each(SETS, lambda k: extreme(k, 0))),
            "maximum": Comparison(ends[1], ui.each(SETS, lambda k: extreme(k, 1))),
            "skew": Comparison(statistics(data.values)[2], ui.column(standard, 2)),
        }
        self.chosen = Comparison(
            ui.pick(self.view, {name: each.real for name, each in self.comparisons.items()}),
            ui.pick(self.view, {name: each.drawn for name, each in self.comparisons.items()}),
        )

    def _scores(self, k: ui.Expr) -> ui.Expr:
        """Set k, in SDs from its own true average."""
        return ui.each(self.data.count, lambda i: ui.normal_quantile(ui.noise(self.seed, k, i + 1)))

    def _value(self, k: ui.Expr, score: ui.Expr) -> ui.Expr:
        true_average = self.mean + self.sd * ui.normal_quantile(ui.noise(self.seed, k, 0))
        return true_average + self.sigma * score

    def lineup(self, revealed: ui.Flag) -> tuple[ui.Marks, ui.Span]:
        """A histogram for each letter, A at the top. The least bar is tall enough for a lone value to be seen."""
        rows = len(LINEUP)
        scores = ui.each(rows, self._scores)

        def drawn(k: ui.Expr) -> ui.Expr:
            return ui.mapped(scores[k], lambda score: self._value(k, score))

        sets = ui.each(rows, lambda k: ui.where(k == self.real_place, self.data.values, drawn(k)))
        ends = ui.extent(ui.gather(rows, lambda k: ui.extent(sets[k])))
        bins = Bins(ends[0], (ends[1] - ends[0]) / BINS, BINS)
        heights = ui.mapped(sets, bins.heights)
        tallest = ui.extent(ui.gather(rows, lambda k: heights[k]))[1]

        def histogram(k: ui.Expr) -> ui.Marks:
            base, is_real = rows - 1 - k, (k == self.real_place) & revealed
            tops = ui.mapped(heights[k], lambda height: base + ui.where(height > 0, 0.08 + 0.8 * height / tallest, 0))
            pen = ui.Pen(ui.where(is_real, "data", "predictive"))
            return [
                ui.bars(bins.left, bins.right, tops, pen, to_y=base, opacity=0.85),
                ui.label("The real data", ends[0], base + 0.5, pen, show=is_real),
            ]

        return ui.many(rows, histogram), (ends[0], ends[1])

    def comparison(self) -> ui.Marks:
        """A histogram of the drawn sets' statistic, and a line at the real one."""
        ends, count = ui.extent(self.chosen.drawn), BINS // 2
        bins = Bins(ends[0], (ends[1] - ends[0]) / count, count)
        heights = bins.heights(self.chosen.drawn)
        return [
            ui.bars(bins.left, bins.right, heights, ui.PREDICTIVE, opacity=0.6),
            ui.label("Drawn from the model", (ends[0] + ends[1]) / 2, ui.extent(heights)[1], ui.PREDICTIVE),
            ui.upright(self.chosen.real, ui.LIKELIHOOD, "The real data"),
        ]
