"""The known-SD posterior for one set of live values."""

from normnorm import ui
from normnorm.core.changes import Setting
from normnorm.core.distributions import critical_z
from normnorm.core.known_sd import conflict, precisions, predictive_sd, prior_worth, standard_error, update
from normnorm.parts.summaries import Bell
from normnorm.ui.digits import level_text, significant

COLUMNS = ("Prior", "Data (sample mean)", "Posterior")
TINTS = ("prior", "data", "posterior")


class Solution:
    """The posterior for one set of values, as numbers, as text and as marks."""

    def __init__(self, *values: ui.Number) -> None:
        self.values = Setting(*values)
        self.mu0, self.tau0, self.sigma, self.n, self.ybar, self.level = map(ui.live, values)
        self.prior_precision, self.data_precision = map(ui.live, precisions(self.tau0, self.sigma, self.n))
        self.precision = self.prior_precision + self.data_precision
        self.prior_weight = self.prior_precision / self.precision
        self.data_weight = self.data_precision / self.precision
        self.se = ui.live(standard_error(self.sigma, self.n))
        self.mean, self.sd = map(ui.live, update(self.mu0, self.tau0, self.sigma, self.n, self.ybar))
        self.prior, self.likelihood = Bell(self.mu0, self.tau0), Bell(self.ybar, self.se)
        self.posterior = Bell(self.mean, self.sd)
        self.new = Bell(self.mean, predictive_sd(self.sd, self.sigma))  # One new observation.
        self.worth = prior_worth(self.tau0, self.sigma)
        self.surprise = conflict(self.mu0, self.tau0, self.sigma, self.n, self.ybar)
        # How far the axes reach around a narrow likelihood, so that on a phone its name fits on its outer side.
        self.data_reach = ui.minimum(7 * self.se, 3 * self.se + abs(self.mu0 - self.ybar) / 3)
        self.z = ui.live(critical_z(ui, self.level))
        self.ends, self.width = self.posterior.within(self.z), 2 * self.z * self.sd
        self.places = ui.places_for(self.sd)

    def text(self, value: ui.Number) -> ui.Expr:
        """With the digits that this posterior's SD calls for."""
        return ui.fixed(value, self.places)

    def given(self, value: ui.Number) -> ui.Expr:
        """An input as it was typed, unless it has the many digits of a computed number."""
        typed = ui.formatted(value, ".15~g")
        return ui.where(ui.length(typed) > 12, self.text(value), typed)

    def stretch(self, ends: ui.Span, word: str = "to") -> str:
        """ "97.588 to 97.903"."""
        return f"{self.text(ends[0])} {word} {self.text(ends[1])}"

    def curves(
        self, prior: ui.Flag = True, data: ui.Flag = True, posterior: ui.Flag = True, interval: ui.Flag = True
    ) -> ui.Marks:
        return [
            ui.normal_area(*self.posterior, self.ends, show=posterior & interval),
            ui.normal(*self.prior, ui.PRIOR, "Prior", show=prior),
            ui.normal(*self.posterior, ui.POSTERIOR, "Posterior", show=posterior),
            # Last, since with much data it lies on the posterior.
            ui.normal(*self.likelihood, ui.LIKELIHOOD, "Likelihood", show=data),
            ui.room((self.ybar - self.data_reach, self.ybar + self.data_reach), show=data & prior),
            self.interval(self.ends, ui.POSTERIOR, f"{level_text(self.level)} credible", posterior & interval),
        ]

    def interval(self, ends: ui.Span, pen: ui.Pen, name: ui.Text, show: ui.Flag = True) -> ui.Mark:
        return ui.interval(*ends, pen, name, [self.text(end) for end in ends], show=show)

    def in_words(self, prior: ui.Flag = True, data: ui.Flag = True, posterior: ui.Flag = True) -> ui.Expr:
        """The curves, for a screen reader."""
        return ui.text(
            "Normal curves for the population mean. ",
            ui.where(prior, self._described("Prior", self.prior), ""),
            ui.where(data, self._described("Scaled likelihood", self.likelihood), ""),
            ui.where(posterior, self._described("Posterior", self.posterior), ""),
        )

    def _described(self, name: str, curve: Bell) -> str:
        return f"{name}: mean {self.text(curve.mean)}, SD {self.text(curve.sd)}. "

    def offer(self, page: ui.Page) -> None:
        """The values that a lesson's words may quote."""
        (prior_lower, prior_upper), (lower, upper) = self.prior.within(self.z), self.ends
        figures = {"posterior_mean": self.mean, "posterior_sd": self.sd, "standard_error": self.se}
        ends = {"lower": lower, "upper": upper, "prior_lower": prior_lower, "prior_upper": prior_upper}
        page.offers(
            **{name: self.text(value) for name, value in (figures | ends).items()},
            **{f"{whose}_precision": cell for whose, cell in zip(TINTS, self.cells()["Precision"], strict=True)},
            prior_weight=ui.percent(self.prior_weight),
            data_weight=ui.percent(self.data_weight),
            prior_worth=ui.brief(self.worth),
            credibility=level_text(self.level),
        )

    def cells(self) -> dict[str, list[ui.Expr]]:
        """The Precision / SD / Mean table, with one more digit where two SDs would otherwise read alike."""
        alike = ui.minimum(self.tau0, self.se) - self.sd < 10**-self.places
        return {
            "Precision": [significant(p) for p in (self.prior_precision, self.data_precision, self.precision)],
            "SD": [ui.fixed(sd, self.places + ui.where(alike, 1, 0)) for sd in (self.tau0, self.se, self.sd)],
            "Mean": [self.text(mean) for mean in (self.mu0, self.ybar, self.mean)],
        }

    def summary(
        self, page: ui.Page, shown: tuple[ui.Flag, ui.Flag, ui.Flag] = (True, True, True), in_symbols: ui.Flag = False
    ) -> None:
        def cell(symbol: ui.Text, is_shown: ui.Flag, figure: ui.Expr) -> ui.Expr:
            return ui.first((in_symbols, symbol), (is_shown, figure), otherwise="?")

        symbols: dict[str, list[ui.Text]] = {
            "Precision": [page.in_notation("1/τ₀²"), f"n/{page.sd_symbol}²", "their sum"],
            "SD": [page.in_notation("τ₀"), f"{page.sd_symbol}/√n", "1/√sum"],
            "Mean": [page.in_notation("μ₀"), "ȳ", "weighted mean"],
        }
        rows = [ui.row(head, *map(cell, symbols[head], shown, figures)) for head, figures in self.cells().items()]
        page.table("Summary", COLUMNS, rows, TINTS)
