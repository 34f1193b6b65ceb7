"""A prior on a few values, and the table that updates it."""

import math

from normnorm import ui
from normnorm.core import limits
from normnorm.core.distributions import ROOT_TWO_PI
from normnorm.core.mean_priors import WEIGHT, discrete_mixture, discrete_update, shares
from normnorm.parts.known import Known
from normnorm.parts.priors import shapes
from normnorm.ui.digits import from_log

MOST_VALUES = 12
USUAL_WEIGHTS = 0.1, 0.25, 0.3, 0.25, 0.1
STEP = 1 / math.sqrt(1.3)  # Between values with those weights, in SDs.
THICK = 0.26  # A bar's share of its row.


class DiscretePrior:
    """Until it is typed or dragged, it has five values with about the Normal prior's mean and SD."""

    def __init__(self, known: Known) -> None:
        self.known, page, now = known, known.page, known.now
        columns = {"Value": limits.MEAN, "Weight": WEIGHT}
        self.box = page.rows_input("bars", "Values and weights", columns, None, most=MOST_VALUES, show=False)  # type: ignore[arg-type]
        step = ui.maximum(ui.round_to(STEP * known.tau0, STEP * known.tau0 / 10), 1e-12 * abs(known.mu0))
        usual: list[list[ui.Number]] = [
            [ui.tidy(known.mu0 + (k - 2) * step), weight] for k, weight in enumerate(USUAL_WEIGHTS)
        ]
        self.rows = page.show_as(self.box, ui.either(self.box, usual))
        page.on_copy({self.box.key: ui.where(page.in_sight(), self.rows, self.box)})
        self.count, self.values, self.weights = ui.length(self.rows), ui.column(self.rows, 0), ui.column(self.rows, 1)
        values, count = self.values, self.count
        self.total = ui.total(count, lambda k: self.weights[k])
        page.forbid(self.total <= 0, "At least one weight must be above 0.", self.box)
        repeats = ui.sift(count, lambda k: ui.index_of(values, values[k]) < k)
        twice = f"The value {values[repeats[0]]} is there twice. Give each value one line."
        page.forbid(self.box.is_set & (ui.length(repeats) > 0), twice, self.box)

        self.prior = ui.array(shares(ui, self.weights))
        self.likelihood = ui.array(discrete_update(ui, values, ui.each(count, lambda _: 1), now.ybar, now.se))
        self.posterior = ui.array(discrete_update(ui, values, self.weights, now.ybar, now.se))
        moments, width = discrete_mixture(ui, values, self.posterior), values.max() - values.min()
        places = ui.places_for(ui.where(width > 0, ui.minimum(now.sd, width / 4), now.sd), shapes.PLACES)
        self.figures = ui.fixed(moments.mean, places), ui.fixed(moments.sd, places)
        self.best = ui.index_of(self.posterior, ui.extent(self.posterior)[1])

    def with_weights(self, weight: ui.Number, at: ui.Expr | None = None) -> ui.Expr:
        """The rows with this weight in one of them, or in all."""
        rows = self.rows
        return ui.each(self.count, lambda k: ui.where(True if at is None else k == at, [rows[k][0], weight], rows[k]))

    def _dragged(self, k: ui.Expr, probability: ui.Expr) -> ui.Expr:
        """Only this bar's weight changes, to what gives it that probability."""
        others, share = (
            ui.total(self.count, lambda j: ui.where(j == k, 0, self.weights[j])),
            ui.clamp(probability, 0, 0.99),
        )
        weight = ui.minimum(others * share / (1 - share), WEIGHT.hi)
        return self.with_weights(ui.where(others > 0, ui.round_to(weight, others / 100), self.weights[k]), k)

    def chart(self) -> None:
        """The bars lie sideways, as the table's rows do, and so a drag on a phone does not scroll the page."""
        known, count, top = self.known, self.count, self.count - 1
        longest = ui.extent(ui.concat(self.prior, self.likelihood, self.posterior))[1]
        right = ui.minimum(known.page.axes("discrete_axes", (0, 1.7 * longest), None)[1], 1)
        key = ui.where(self.best < count / 2, 0.2, 0.8) * count - 0.5  # Away from the longest bars.

        def bars(name: str, lengths: ui.Expr, pen: ui.Pen, place: int) -> ui.Marks:
            middles = ui.each(count, lambda k: top - k + place * THICK)
            in_key = key + 0.11 * place * count
            return [
                ui.bars(0, lengths, middles + 0.45 * THICK, pen, to_y=middles - 0.45 * THICK, opacity=0.3),
                ui.rules(0, middles, lengths, middles, pen),
                ui.line([0.72 * right, 0.92 * right], [in_key, in_key], pen),
                ui.label(name, 0.82 * right, in_key, pen),
            ]

        def grip(k: ui.Expr) -> ui.Mark:
            return ui.grip(self.box, self.prior[k], top - k + THICK, ui.PRIOR, lambda x: self._dragged(k, x))

        known.page.chart(
            ui.many(top, lambda k: ui.level(k + 0.5, ui.Pen("grid", 1))),
            bars("Prior", self.prior, ui.PRIOR, 1),
            bars("Scaled likelihood", self.likelihood, ui.LIKELIHOOD, 0),
            bars("Posterior", self.posterior, ui.POSTERIOR, -1),
            ui.many(count, grip),
            name="Discrete prior",
            x_title="Probability",
            description="For each value, three bars: its prior probability, its scaled likelihood and its posterior "
            "probability. The table Prior times likelihood has the figures.",
            frame=[0, right, -0.6, top + 0.6],
            y_names=ui.each(count, lambda k: f"{self.values[top - k]}{known.in_units}"),
        )

    def table(self) -> None:
        """In logs, so that a likelihood too small for a float still shows."""
        now, best = self.known.now, self.best

        def log_likelihood(k: ui.Expr) -> ui.Expr:
            return -(((self.values[k] - now.ybar) / now.se) ** 2) / 2 - ui.log(now.se * ROOT_TWO_PI)

        def log_product(k: ui.Expr) -> ui.Expr:
            return ui.log(self.prior[k]) + log_likelihood(k)

        def row(k: ui.Expr) -> ui.Node:
            posterior = ui.where(self.prior[k] == 1, "1", ui.probability(self.posterior[k]))
            updated = (ui.where(self.weights[k] > 0, text, "0") for text in (_cell(log_product(k)), posterior))
            return ui.row(f"{self.values[k]}", ui.brief(self.prior[k]), _cell(log_likelihood(k)), *updated)

        total = ui.row("Total", "1", "", _cell(log_product(best) - ui.log(self.posterior[best])), "1")
        heads, tints = ["Prior", "Likelihood", "Product", "Posterior"], ["prior", "data", "", "posterior"]
        rows = ui.repeat(self.count, row), total
        # Slightly smaller, so that its five columns fit on the narrowest phone.
        self.known.page.add(ui.table("Prior times likelihood", heads, rows, tints, style="font-size:0.94em"))


def discrete(known: Known) -> None:
    page, now, units, prior = known.page, known.now, known.in_units, DiscretePrior(known)
    chance, value = prior.posterior[prior.best], ui.b(f"{prior.values[prior.best]}{units}", cls="posterior")
    tied = ui.total(prior.count, lambda k: ui.where(prior.posterior[k] > chance * (1 - 1e-9), 1, 0)) > 1
    lead, (mean, sd) = ui.where(tied, "No value is more probable than", "The most probable value is"), prior.figures
    page.question("Which of these values is the population mean?")
    page.answer(
        f"{lead} {value}, with probability {ui.where(prior.prior[prior.best] == 1, '100%', ui.percent(chance))}. "
        f"The {ui.term('posterior mean')} is {mean}. With the Normal prior it is "
        f"{shapes.normal_figures(known).cells[0]}."
    )
    prior.chart()
    far = abs(prior.values[prior.best] - now.ybar) > 4 * now.se
    page.warn(
        "Even the most probable value is far from the sample mean. A value with prior probability 0 always has "
        "posterior probability 0.",
        show=far,
    )
    prior.table()
    with page.at("below"), page.group("pair"):
        shapes.beside_the_normal(known, "Discrete prior", [mean, sd])

    page.guide(
        see=f"A {ui.term('discrete prior')} allows only a few values. For each, multiply its prior probability by its "
        f"{ui.term('likelihood')}, and then divide by the total of those products. Drag a ring to change the prior. In "
        "the chart, the likelihoods are scaled to add to 1.",
        tries={
            "Give every value the same weight: the posterior matches the likelihood": {"bars": prior.with_weights(1)},
            "Use ten times as many observations": {"n": ui.minimum(10 * known.n, limits.SIZE.hi)},
        },
        why="This table shows every step of Bayes' rule. With a Normal prior, the same steps apply to every value.",
    )
    page.add(known.ybar, known.n, prior.box)
    page.button("Match the Normal prior", {"bars": None}, disabled=~prior.box.is_set)
    page.offers(discrete_mean=mean, best_value=f"{prior.values[prior.best]}", best_chance=ui.percent(chance))
    shapes.code(known, "discrete", values=_listed(prior.values), weights=_listed(prior.weights))
    shapes.caption(known, f"a prior on {_listed(prior.values)} with weights {_listed(prior.weights)}")


def _cell(log: ui.Expr) -> ui.Expr:
    """A number from its log, short enough for a table on a phone."""
    usual = abs(log) < math.log(200)
    return ui.first((usual, ui.fixed(ui.exp(log), 4)), (log > -2000, from_log(log)), otherwise="about 0")


def _listed(numbers: ui.Expr) -> ui.Expr:
    return ui.join(ui.mapped(numbers, ui.text), ", ")
