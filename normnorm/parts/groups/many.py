"""The model of Many groups on a page: its controls and its posteriors."""

import numpy as np

from normnorm import ui
from normnorm.core import limits
from normnorm.core.many_groups import GroupsLikelihood, Pooling
from normnorm.core.quadrature import SKETCH, FixedScale, ScalePosterior
from normnorm.parts.curves import EitherScale, accuracy_for, scale_curve
from normnorm.parts.groups.setup import Setup, rounded
from normnorm.parts.groups.table import COLUMNS, LABEL, MOST_GROUPS, GroupTable, Reading
from normnorm.parts.summaries import Summary
from normnorm.ui.digits import outward


def shares_a_row(rows: ui.Expr, others: ui.Expr) -> ui.Expr:
    """Whether some row is still recognisably one of the others: it has two of its three cells."""

    def has_a_match(row: ui.Expr) -> ui.Expr:
        name, estimate, error = (ui.column(others, cell) == row[cell] for cell in range(len(COLUMNS)))
        return ui.live(np.any((name & estimate) | (name & error) | (estimate & error)))

    return ui.live(np.any(ui.mapped(rows, has_a_match)))


class ManyGroupsModel(Setup):
    """The spread τ is `fixed` or `learned`, by the page's tab. `chosen` is the place of the group in focus."""

    def __init__(self, page: ui.Page) -> None:
        super().__init__(page, "many_groups")
        self.groups = page.rows_input("groups", LABEL, COLUMNS, self.opening["groups"], most=MOST_GROUPS, show=False)
        self.table = GroupTable(page, self.groups)
        self.count = ui.length(self.table.rows)
        self.labels, self.estimates, self.errors = (ui.column(self.table.rows, place) for place in range(len(COLUMNS)))
        self.track_edits([self.groups], foreign=~shares_a_row(self.groups, self.start["groups"]))
        self.pooled_sd = page.number_input("pooled_sd", "The pooled SD", None, limits.SD, show=False)

        self.fixed, self.learned = page.tabs({"fixed": "Set the spread τ", "learn": "Estimate the spread"})
        ends, errors = ui.extent(self.estimates), ui.extent(self.errors)
        spread = ui.maximum((ends[1] - ends[0]) / 2, errors[0])
        self.priors((ends[0], ends[1]), spread, "tau", "τ")
        half, large = ui.round_to(spread / 2, spread / 2), 3 * ui.maximum(spread, errors[1])
        self.large_tau, reach = ui.round_to(large, spread), outward(0, large, 3)
        self.tau = self.prior_slider(
            "tau", "Group spread", half, range=lambda _: reach, domain=limits.SD_OR_ZERO, symbol="τ"
        )

        options = ui.each(self.count, lambda j: [ui.text(j), self.labels[j]])
        self.focus = page.selectbox("focus", "Selected group", options, show=False, kind="problem")
        self.chosen = ui.clamp(ui.either(ui.floor(ui.to_number(self.focus)), 0), 0, self.count - 1)
        self.chosen_name = self.labels[self.chosen]
        page.show_as(self.focus, ui.text(self.chosen))
        self._update()

    def _update(self) -> None:
        """What is printed comes from the exact posterior, and what is only drawn from a quicker sketch."""
        self.data = data = GroupsLikelihood(ui, self.mu0, self.tau0, self.estimates, self.errors)
        self.learned_tau = ScalePosterior(ui, self.scale_prior.kernel, data, accuracy=accuracy_for(self.level))
        rough_tau, held = ScalePosterior(ui, self.scale_prior.kernel, data, accuracy=SKETCH), FixedScale(ui, self.tau)
        self.exact = exact = Pooling(data, EitherScale(self.fixed, held, self.learned_tau))
        self.sketch = Pooling(data, EitherScale(self.fixed, held, rough_tau))
        self.tau_curve, self.chosen_posterior = scale_curve(self.learned_tau), exact.group(self.chosen)
        self.own, self.overall, self.new, self.spread = (
            Summary(one, self.level, 2) for one in (self.chosen_posterior, exact.mu, exact.new_group, self.learned_tau)
        )
        # The overall mean's weight in the chosen group's posterior, averaged over τ.
        self.pull = ui.total(exact.tau.count, lambda k: exact.tau.weights[k] * exact.pull(self.chosen, exact.tau.s[k]))

    def estimate_text(self, j: ui.Expr) -> ui.Text:
        return rounded(self.estimates[j], self.errors[j])

    def changes_with(self, new: Reading) -> ui.Value:
        """What else a new table sets. It starts a new problem, unless it is an edit or the user's first table."""
        groups, prior = self.groups, self.scale_prior
        is_first = ~self.is_example & ui.same(groups, self.opening["groups"])
        kept = {
            "focus": ui.text(ui.maximum(ui.index_of(new.names[new.used], self.chosen_name), 0)),
            "pooled_sd": ui.where(ui.same(new.groups[:, 2], groups[:, 2]), self.pooled_sd, None),
        }
        wide = {prior.family.key: "half_cauchy"}  # With few groups, any upper bound on τ would shape the answer.
        first = ui.merged(kept, ui.where(prior.unset, wide, {}))
        return ui.first(
            (is_first, first), (shares_a_row(new.groups, groups), kept), otherwise={"example": "own", **wide}
        )
