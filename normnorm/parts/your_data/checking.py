"""The real data beside data sets that the model itself would give."""

import numpy as np

from normnorm import ui
from normnorm.core import limits
from normnorm.core.known_sd import standard_error, update
from normnorm.parts.your_data.data import Data
from normnorm.parts.your_data.updating import Belief

SETS, LINEUP, BINS = 200, "ABCDEF", 36
STATISTICS = {"minimum": "Minimum", "maximum": "Maximum", "skew": "Skew"}


def statistics(values: ui.Expr) -> ui.Expr:
    """[minimum, maximum, skew]"""
    ends = ui.extent(values)
    scores = (ui.array(values) - ends[0]) / (ends[1] - ends[0])  # From 0 to 1, so that no cube overflows.
    deviations = scores - scores.mean()
    skew = (deviations**2 * deviations).mean() / (deviations**2).mean() ** 1.5
    return ui.live([ends[0], ends[1], ui.either(skew, 0)])


class Comparison:
    """A statistic of the real data, and the same of each drawn set."""

    def __init__(self, real: ui.Expr, drawn: ui.Expr) -> None:
        self.real, self.drawn = real, drawn
        self.lower = (ui.array(drawn) < real).sum()
        self.as_extreme = ui.minimum(self.lower, SETS - self.lower)


class Checking:
    """Each simulated set draws a population mean from the posterior, and then a sample of the real size."""

    def __init__(self, page: ui.Page, data: Data, belief: Belief) -> None:
        self.data, self.sigma = data, belief.sigma
        views = {"spot": "Guess", "minimum": "Min", "maximum": "Max", "skew": "Skew"}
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
            "skew": Comparison(statistics(data.values)[2], standard[:, 2]),
        }
        self.chosen = Comparison(
            ui.pick(self.view, {name: each.real for name, each in self.comparisons.items()}),
            ui.pick(self.view, {name: each.drawn for name, each in self.comparisons.items()}),
        )

    def _scores(self, k: ui.Expr) -> ui.Expr:
        """Set k, in SDs from its own true mean."""
        return ui.normal_quantile(ui.noise(self.seed, k, 1 + ui.arange(self.data.count)))

    def _value(self, k: ui.Expr, score: ui.Expr) -> ui.Expr:
        true_mean = self.mean + self.sd * ui.normal_quantile(ui.noise(self.seed, k, 0))
        return true_mean + self.sigma * score

    def lineup(self, revealed: ui.Flag) -> tuple[ui.Marks, ui.Span]:
        """A histogram for each letter, A at the top. The least bar is tall enough for a lone value to be seen."""
        rows = len(LINEUP)
        scores = ui.each(rows, self._scores)
        sets = ui.each(
            rows, lambda k: ui.where(k == self.real_place, self.data.values, self._value(k, ui.array(scores[k])))
        )
        ends = ui.extent(ui.gather(rows, lambda k: ui.extent(sets[k])))
        span, edges = (ends[0], ends[1]), ui.linspace(ends[0], ends[1], BINS + 1)
        heights = ui.mapped(sets, lambda values: np.histogram(ui.array(values), BINS, span)[0])  # type: ignore[arg-type]
        tallest = ui.extent(ui.gather(rows, lambda k: heights[k]))[1]

        def histogram(k: ui.Expr) -> ui.Marks:
            base, is_real = rows - 1 - k, (k == self.real_place) & revealed
            counts = ui.array(heights[k])
            tops = base + np.where(counts > 0, 0.08 + 0.8 * counts / tallest, 0)
            pen = ui.Pen(ui.where(is_real, "data", "predictive"))
            return [
                ui.bars(edges[:-1], edges[1:], tops, pen, to_y=base, opacity=0.85),
                ui.label("The real data", ends[0], base + 0.5, pen, show=is_real),
            ]

        return ui.many(rows, histogram), span

    def comparison(self) -> ui.Marks:
        """A histogram of the drawn sets' statistic, and a line at the real one."""
        heights, edges = np.histogram(ui.array(self.chosen.drawn), BINS // 2)
        return [
            ui.bars(edges[:-1], edges[1:], heights, ui.PREDICTIVE, opacity=0.6),
            ui.label("Simulated data sets", (edges[0] + edges[-1]) / 2, heights.max(), ui.PREDICTIVE),
            ui.upright(self.chosen.real, ui.LIKELIHOOD, "The real data"),
        ]
