"""The known-SD model on a page: its controls, and all that follows from them."""

from collections.abc import Mapping

from normnorm import ui
from normnorm.core import limits
from normnorm.core.changes import Setting
from normnorm.core.distributions import critical_z
from normnorm.core.known_sd import conflict, precisions, predictive_sd, prior_worth, standard_error, update
from normnorm.parts.code import show_the_code
from normnorm.parts.scenario import Scenario
from normnorm.parts.summaries import Bell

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
        # How far the axes reach round a narrow likelihood, so that on a phone its name fits on its outer side.
        self.data_reach = ui.minimum(7 * self.se, 3 * self.se + abs(self.mu0 - self.ybar) / 3)
        self.z = ui.live(critical_z(ui, self.level))
        self.ends, self.width = self.posterior.within(self.z), 2 * self.z * self.sd
        self.places = ui.places_for(self.sd)

    def text(self, value: ui.Number) -> ui.Expr:
        """With the digits that this posterior's SD calls for."""
        return ui.fixed(value, self.places)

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
            self.interval(self.ends, ui.POSTERIOR, f"{ui.level_text(self.level)} credible", posterior & interval),
        ]

    def interval(self, ends: ui.Span, pen: ui.Pen, name: ui.Text, show: ui.Flag = True) -> ui.Mark:
        return ui.interval(*ends, pen, name, [self.text(end) for end in ends], show=show)

    def in_words(self, prior: ui.Flag = True, data: ui.Flag = True, posterior: ui.Flag = True) -> ui.Expr:
        """The curves, for a screen reader."""
        return ui.text(
            "Bell curves for the true average. ",
            ui.where(prior, self._told("Prior", self.prior), ""),
            ui.where(data, self._told("Scaled likelihood", self.likelihood), ""),
            ui.where(posterior, self._told("Posterior", self.posterior), ""),
        )

    def _told(self, name: str, curve: Bell) -> str:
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
            credibility=ui.level_text(self.level),
        )

    def cells(self) -> dict[str, list[ui.Expr]]:
        """The Precision / SD / Mean table, with one more digit where two SDs would otherwise read alike."""
        alike = ui.minimum(self.tau0, self.se) - self.sd < 10**-self.places
        return {
            "Precision": [ui.significant(p) for p in (self.prior_precision, self.data_precision, self.precision)],
            "SD": [ui.fixed(sd, self.places + ui.where(alike, 1, 0)) for sd in (self.tau0, self.se, self.sd)],
            "Mean": [self.text(mean) for mean in (self.mu0, self.ybar, self.mean)],
        }

    def summary(
        self, page: ui.Page, shown: tuple[ui.Flag, ui.Flag, ui.Flag] = (True, True, True), in_symbols: ui.Flag = False
    ) -> None:
        def cell(symbol: str, is_shown: ui.Flag, figure: ui.Expr) -> ui.Expr:
            return ui.first((in_symbols, symbol), (is_shown, figure), otherwise="?")

        symbols = {
            "Precision": ["1/τ₀²", f"n/{page.sd_symbol}²", "their sum"],
            "SD": ["τ₀", f"{page.sd_symbol}/√n", "1/√sum"],
            "Mean": ["μ₀", "ȳ", "weighted mean"],
        }
        rows = [ui.row(head, *map(cell, symbols[head], shown, figures)) for head, figures in self.cells().items()]
        page.table("Summary", COLUMNS, rows, TINTS)

    def mean_equation(self) -> ui.Node:
        least = ui.minimum(self.prior_weight, self.data_weight)
        # Enough digits that neither weight is 0%, and that the sum comes within a tenth of an SD of the mean.
        needed = ui.maximum(-2 - ui.magnitude(least), ui.ceil(ui.log10(abs(self.mu0 - self.ybar) / self.sd / 20)))
        places = ui.clamp(needed, 0, 8)
        prior = f"{self.prior_weight:.{places}%} × {self._factor(self.mu0)}"
        data = f"{self.data_weight:.{places}%} × {self._factor(self.ybar)}"
        return ui.equation(_added(prior, data), ui.b(self.text(self.mean), cls="posterior"), sign="≈")

    def equations(self, page: ui.Page, answered: ui.Flag = True) -> list[ui.Node]:
        """The two formulas, in symbols and then with the numbers put in."""

        over, total = ui.fraction, ui.where(answered, ui.significant(self.precision), "?")
        weights = [over(ui.significant(precision), total) for precision in (self.prior_precision, self.data_precision)]
        mu0, tau0, sigma, n, ybar = map(self._factor, self.values[:5])
        return [
            ui.equation(
                [ui.term("Precision"), " ", over("1", "τₙ²")],
                _added(over("1", "τ₀²"), over("n", f"{page.sd_symbol}²")),
                _added(over("1", f"{tau0}²"), over(n, f"{sigma}²")),
                ui.b(total, cls="posterior"),
            ),
            ui.equation(
                ui.term("Mean μₙ", "posterior mean"),
                _added(f"{ui.term('weight')} × μ₀", "weight × ȳ"),
                _added(f"{weights[0]} × {mu0}", f"{weights[1]} × {ybar}"),
                ui.b(ui.where(answered, self.text(self.mean), "?"), cls="posterior"),
            ),
        ]

    def _factor(self, value: ui.Number) -> ui.Expr:
        """As it was typed, unless it has the endless digits of a sample's mean."""
        typed = ui.formatted(value, ".15~g")
        short = ui.where(ui.length(typed) > 12, self.text(value), typed)
        return ui.where(value < 0, f"({short})", short)


def _added(prior: ui.Content, data: ui.Content) -> str:
    return f"{ui.span(prior, cls='prior')} + {ui.span(data, cls='data')}"


def weight_bar(prior_weight: ui.Expr, names: tuple[ui.Text, ui.Text] = ("Prior", "Data")) -> ui.Node:
    return ui.div(
        ui.span(f"{names[0]} {ui.percent(prior_weight)}", cls="prior"),
        ui.div(ui.div(style=f"scale:{prior_weight:.4f} 1"), cls="bar"),
        ui.span(f"{names[1]} {ui.percent(1 - prior_weight)}", cls="data"),
        cls="weights",
        data_part="weights",
    )


class Known(Scenario):
    other_model = "unknown"

    def __init__(self, page: ui.Page) -> None:
        super().__init__(page, "known", ("sigma", "Population SD", page.sd_symbol, limits.SD))
        self.sigma = self.controls["sigma"]
        self.values = Setting(self.mu0, self.tau0, self.sigma, self.n, self.ybar, self.level)
        self.inputs = self.values[:5]  # All but the credibility, as the core's formulas take them.
        self.use(Solution(*self.values))
        self.prior_sliders, self.data_sliders = (self.mu0, self.tau0), (self.sigma, self.n, self.ybar)
        self.sliders = (*self.prior_sliders, *self.data_sliders, self.level)
        self.caption = self.caption_for(self.controls)
        page.caption(self.caption)

    def use(self, solution: Solution) -> None:
        """Make this the posterior that the page shows, that its script finds, and that lessons quote."""
        self.now = solution
        solution.offer(self.page)

    def solved_with(self, **values: ui.Number) -> Solution:
        return Solution(*self.values._replace(**values))

    def caption_for(self, values: Mapping[str, ui.Expr]) -> str:
        """The scenario in one line, with these values for its controls."""
        told = {key: f"{str(c.symbol) or c.noun} = {self.rounded(values[key])}" for key, c in self.controls.items()}
        prior = ui.where(self.unset, "no prior set", f"{told.pop('mu0')}, {told.pop('tau0')}")
        return f"{self.variable}: {prior}, {', '.join(told.values())}"

    def story(self, show: ui.Flag = True) -> None:
        """The example's, or for other numbers those numbers in words."""
        prior = ui.where(
            self.unset, "", f"The prior says {self.rounded(self.mu0)}, give or take {self.rounded(self.tau0)}. "
        )
        data = ui.where(self.n == 1, "One observation is", f"A sample of {self.n:,.0f} averages")
        words = self.of_example(lambda example: example.story, f"{prior}{data} {self.rounded(self.ybar)}.")
        self.page.story(words, source=self.of_example(lambda example: example.source), show=show)

    def model(self, answered: ui.Flag = True) -> list[ui.Node]:
        normal, theta, sigma = self.page.normal_text, self.page.mean_symbol, self.page.sd_symbol
        mean, prior = ui.term(theta, "population mean"), normal(self.rounded(self.mu0), self.rounded(self.tau0))
        found = ui.where(answered, f" = {normal(*map(self.now.text, self.now.posterior))}", "")
        return [
            ui.equation(f"{ui.term('Each observation', 'observation')}: y", normal(theta, sigma), sign="~"),
            ui.equation(f"{ui.term('Prior')}: {mean}", f"{normal('μ₀', 'τ₀')} = {prior}", sign="~"),
            ui.equation(f"{ui.term('Posterior')}: {mean}", f"{normal('μₙ', 'τₙ')}{found}", sign="~"),
        ]

    def code(self, *sequels: str, show: ui.Flag = True, **values: ui.Value) -> None:
        """The posterior's script, followed by a page's own templates with the values that they take."""
        names = ("known_sd", *sequels)
        templates = {"Python": [f"{name}.py" for name in names], "R": [f"{name}.R" for name in names]}
        values = self.now.values._asdict() | {"variable": self.variable} | values
        show_the_code(self.page, templates, values, show, key=f"{self.prefix}code")
