"""Grid approximation: prior times likelihood at each of a row of points. It works in logs, so nothing underflows."""

import numpy as np

from normnorm import ui
from normnorm.core import limits
from normnorm.core.approximation import log_height, suitable_grid
from normnorm.parts.known import Known
from normnorm.parts.three_ways.weighted import Weighted
from normnorm.ui.digits import from_log

USUAL_POINTS, POINTS, MOST_BARS, TABLE_ROWS = 41, limits.whole(2, 1000), 100, 5
TALL = 0.72  # The tallest bar's share of its row.
ROWS = (("Prior", ui.PRIOR), ("× Likelihood", ui.LIKELIHOOD), ("= Posterior", ui.POSTERIOR))


class Grid:
    def __init__(self, known: Known, in_sight: ui.Expr) -> None:
        self.known, page, now = known, known.page, known.now
        usual, renew = suitable_grid(ui, *known.inputs, USUAL_POINTS), page.rescale | ~in_sight
        self.lo = lo = page.number_input("grid_from", "Grid from", ui.tidy(usual[0]), renew=renew, show=False)
        self.hi = hi = page.number_input("grid_to", "Grid to", ui.tidy(usual[1]), renew=renew, show=False)
        page.keep_in_order("grid", lo, hi)
        for end, other in ((lo, hi), (hi, lo)):
            page.also(end, {other.key: other})  # Or a fresh suggestion for the other end could cross this one.
            page.slide(end, ui.around((lo + hi) / 2, hi - lo))
        self.points = points = page.number_input("points", "Grid points", USUAL_POINTS, POINTS, show=False, kind="view")
        page.slide(points, (POINTS.lo, POINTS.hi), log=True)
        self.fitted: dict[str, ui.Value] = dict.fromkeys([lo.key, hi.key, "at"])
        self.fitted |= {"points": USUAL_POINTS, "refit": True, "rescale": True}
        self.step = step = (hi - lo) / (points - 1)
        below, above = (ui.normal_cdf((inset - step / 2) / now.sd) for inset in (lo - now.mean, now.mean - hi))
        self.missed = below + above

        indices, base = ui.arange(points), ui.clamp(now.mean, lo, hi)
        thetas = lo + step * indices
        prior, likelihood = (ui.array(log_height(thetas, base, *curve)) for curve in (now.prior, now.likelihood))
        self.logs = [logs - np.max(logs) for logs in (prior, likelihood, prior + likelihood)]
        self.heights = [ui.exp(logs) for logs in self.logs]  # In each row the tallest is 1.
        self.posterior = Weighted(known, self.heights[2], indices, lo, step)

        # The point whose arithmetic is shown: the posterior's middle, unless the user picks another.
        self.picked = picked = page.number_input("at", "Selected point", None, symbol=page.mean_symbol, show=False)
        on_grid = ui.is_set(picked) & (picked >= lo) & (picked <= hi)
        self.index = ui.where(on_grid, ui.rounded((picked - lo) / step), self.posterior.index_at(0.5))
        page.show_as(picked, self.place(self.index))
        page.slide(picked, (lo, hi), follow=True)

    def place(self, index: ui.Expr) -> ui.Expr:
        return ui.round_to(self.posterior.value(index), self.step / 10)

    def arithmetic(self, index: ui.Expr) -> list[ui.Expr]:
        """Prior, likelihood, their product, and the posterior. All but the product add up to 1 over the grid."""
        prior, likelihood, posterior = (logs[index] - ui.log(np.sum(ui.exp(logs))) for logs in self.logs)
        return [from_log(log) for log in (prior, likelihood, prior + likelihood, posterior)]

    def table(self) -> None:
        page = self.known.page
        first = ui.clamp(self.index - TABLE_ROWS // 2, 0, ui.maximum(self.points - TABLE_ROWS, 0))
        rows = ui.repeat(
            ui.minimum(self.points, TABLE_ROWS),
            lambda k: ui.row(f"{page.mean_symbol} = {self.place(first + k)}", *self.arithmetic(first + k)),
        )
        heads = ["Prior", "× Likelihood", "= Product", "Posterior"]
        page.table("Part of the grid", heads, rows, ["prior", "data", "", "posterior"])

    def chart(self) -> None:
        known, now, half, here = self.known, self.known.now, self.step / 2, self.posterior.value(self.index)
        span = ui.spanning(((self.lo - half, self.hi + half), True), (now.posterior.within(3), True))
        axes = known.page.axes("axes", span, None)
        # The exact curve shares the bottom row's scale, on which its peak may be over the tallest bar.
        peak = ui.peak(now.sd) * self.posterior.total * self.step
        scales: list[ui.Number] = [TALL, TALL, TALL / ui.maximum(peak, 1)]
        known.page.chart(
            [
                [
                    ui.level(row, ui.Pen("edge", 1)),
                    self._bars(heights, row, scale, pen),
                    ui.bars(here - half, here + half, row + scale * heights[self.index], pen, to_y=row, opacity=1),
                    ui.label(name, axes[0], row + (1 + TALL) / 2, pen),
                ]
                for row, (name, pen), heights, scale in zip((2, 1, 0), ROWS, self.heights, scales, strict=True)
            ],
            ui.line(*now.posterior.points(0, scales[2] * peak), ui.Pen("posterior", 1.5)),
            ui.label("Formula", now.mean + 2.5 * now.sd + half, 0.12, ui.POSTERIOR),
            ui.rules(here, 0, here, 2 + TALL, ui.FAINT),
            ui.grip(self.picked, here, 2 + TALL, ui.INK),
            name="Grid",
            x_title=known.mean_title,
            description=f"Prior, likelihood and posterior at {self.points} points from {self.lo} to {self.hi}.",
            frame=[axes[0], axes[1], 0, 3],
        )

    def _bars(self, heights: ui.Expr, row: int, scale: ui.Number, pen: ui.Pen) -> ui.Marks:
        """The bars that are tall enough to see. If there are too many to tell apart, their outline is drawn."""
        seen = ui.array(np.flatnonzero(heights > 1e-4))
        drawn = seen[ui.rounded(ui.linspace(0, seen.size - 1, ui.minimum(seen.size, MOST_BARS)))]
        tops, value, merged = heights[drawn] * scale + row, self.posterior.value, seen.size > MOST_BARS
        return [
            ui.bars(value(drawn - 0.5), value(drawn + 0.5), tops, pen, to_y=row, show=~merged),
            ui.area(value(drawn), tops, pen, to_y=row, opacity=0.45, show=merged),
        ]
