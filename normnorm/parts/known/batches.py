"""Earlier batches of data, as the known-SD pages share them.

μ₀ and τ₀ stay the prior before any data, and n and ȳ are the latest batch. So a batch never rewrites a number that
the user has set, and every later prior is worked out afresh.
"""

from normnorm import ui
from normnorm.core import limits
from normnorm.core.batches import pooled
from normnorm.parts.scenario import Scenario

MOST_EARLIER = 9


class Batches:
    def __init__(self, scenario: Scenario, in_use: bool) -> None:
        """Only a page that has them `in_use` holds them in its link."""
        self.page = page = scenario.page
        self.in_use = in_use
        common: ui.Common = {**scenario.common, "linked": in_use}
        columns = {"Size": limits.SIZE, "Mean": limits.MEAN}
        self.earlier = page.rows_input(
            f"{scenario.prefix}batches", "Earlier batches", columns, [], fewest=0, most=MOST_EARLIER, **common
        )
        self.count = ui.length(self.earlier)
        self.exist = self.count > 0

        # A new batch starts empty, so that no observation counts twice. Setting its size or its mean fills it.
        empty = page.checkbox(f"{scenario.prefix}batch_empty", "The latest batch has no data yet", **common)
        for control in (scenario.n, scenario.ybar):
            page.also(control, {empty.key: False})
        self.awaited = empty & self.exist

        latest = [scenario.n, scenario.ybar]
        self.filled_count = self.count + ui.where(self.awaited, 0, 1)
        self.filled = ui.each(self.filled_count, lambda k: ui.where(k < self.count, self.earlier[k], latest))
        self._is_one_sample = ui.same(self.filled, [latest])
        together = ui.fold(self.filled_count, [0, 0], lambda so_far, k: pooled(_pair(so_far), _pair(self.filled[k])))
        self.n, self.ybar = together[0], ui.tidy(together[1])

        self.start_next: ui.Changes = {self.earlier.key: self.filled, empty.key: True, "refit": True}
        self._join = scenario.keyed({"batches": [], "n": self.n, "ybar": self.ybar}) | {"refit": True, "rescale": True}

    def join_button(self) -> ui.Node:
        return ui.button("Join the batches into one sample", self._join, disabled=self.n > limits.SIZE.hi)

    def say_if_left_out(self) -> None:
        if not self.in_use:
            words = ui.p(
                "Explore has earlier batches of data. This page leaves them out, and uses only the first prior and the "
                "latest sample size and sample mean."
            )
            left_out = ~self._is_one_sample & ~self.page.demonstrating
            self.page.add(ui.div(words, self.join_button(), cls="banner row extra"), to="intro", show=left_out)


def _pair(row: ui.Expr) -> tuple[ui.Expr, ui.Expr]:
    return row[0], row[1]
