"""The unknown-SD model on a page: its controls, its exact posterior, and its scripts."""

from collections.abc import Callable

from normnorm import ui
from normnorm.core import limits
from normnorm.core.mixture import Mixture
from normnorm.core.quadrature import ScalePosterior
from normnorm.core.unknown_sd.density import SampleLikelihood, falls_to_zero
from normnorm.parts.code import script, show_the_code
from normnorm.parts.curves import covered
from normnorm.parts.scale_prior import ALL_AT_ZERO, ScalePriorMenu
from normnorm.parts.scenario import Scenario
from normnorm.parts.summaries import Bell, Summary
from normnorm.parts.unknown.posterior import UnknownPosterior

INFINITE_SD = "\n# The SD of s is infinite here, which no grid can show."


class Unknown(Scenario):
    other_model = "known"

    def __init__(self, page: ui.Page) -> None:
        no_sd_prior = dict.fromkeys(["s_prior", "s_min", "s_max"])
        super().__init__(page, "unknown", ("sd", "Sample SD", "", limits.SD_OR_ZERO), no_sd_prior)
        self.sd, defaults = self.controls["sd"], self.keyed({key: self.opening[key] for key in no_sd_prior})
        self.s_prior = ScalePriorMenu(
            page, f"{self.prefix}s", page.sd_symbol, self.spread, defaults, level=self.level, shared=not self.prefix
        )
        self.s_controls = [self.s_prior.family, *self.s_prior.controls.values()]
        self.data = SampleLikelihood(self.mu0, self.tau0, self.n, self.ybar, self.sd)
        page.forbid(falls_to_zero(self.s_prior.kernel, self.data), ALL_AT_ZERO, self.sd)

        self.has_mean_prior, self.has_sd_prior = self.unchanged(self.mu0, self.tau0), self.unchanged(*self.s_controls)
        page.show_as(self.example, ui.where(self.has_sd_prior, self.example.shown, "own"))
        # The story is of the data, whatever the priors. A link may give their mean and SD with fewer digits.
        close = [abs(self.controls[key] - self.start[key]) <= 1e-6 * self.start["sd"] for key in ("ybar", "sd")]
        named = (self.name == self.start["name"]) & (self.unit == self.start["unit"])
        self.story_holds = ui.all_of(self.n == self.start["n"], named, *close)

        self.live = UnknownPosterior(self.data, self.s_prior.kernel, self.level)
        self.m, self.s = self.figures(self.live.m), self.figures(self.live.s)
        self.both_modes_matter = self.live.has_two_modes & (abs(self.live.first_share - 0.5) < 0.48)
        source = self.of_example(lambda example: example.words.get("priors_source"))
        self.priors_source = ui.where(self.has_mean_prior & self.has_sd_prior, source, "")
        self.data_sliders = (self.n, self.ybar, self.sd)
        self.sd_title = ui.with_unit(f"SD {page.sd_symbol}", self.unit)
        self.laws = (
            f"{page.mean_symbol} ~ {page.normal_text(self.rounded(self.mu0), self.rounded(self.tau0))}",
            f"{page.sd_symbol}{ui.where(self.s_prior.is_on_variance, '²', '')} ~ {self.s_prior.text}",
        )
        self.sample_text = f"n = {self.n:,.0f}, mean {self.rounded(self.ybar)}, SD {self.rounded(self.sd)}"
        self.caption = f"{self.variable}: {', '.join(self.laws)}; {self.sample_text}"
        page.caption(self.caption)

    def figures(self, distribution: Mixture | ScalePosterior | Bell) -> Summary:
        return Summary(distribution, self.level, usual=2)

    def reasons(self) -> tuple[ui.Expr, ui.Expr]:
        """Why each prior: the example's reasons while they are true of it, or else the prior in words."""
        expected = f"We expect about {self.rounded(self.mu0)}{self.in_units}, give or take {self.rounded(self.tau0)}."
        why_m = self.of_example(lambda example: example.words.get("mean_prior"), expected)
        why_s = self.of_example(lambda example: example.words.get("sd_prior"), self.s_prior.words)
        return ui.where(self.has_mean_prior, why_m, expected), ui.where(self.has_sd_prior, why_s, self.s_prior.words)

    def place_sd_prior(self) -> None:
        """The familiar Uniform needs no words under its sliders."""
        self.s_prior.place(words=~self.s_prior.is_uniform)
        words = f"The prior on {self.page.sd_symbol} is not set yet, so it stays wide around your data."
        self.page.add(
            ui.p(words, cls="quiet", data_part=self.s_prior.family.key), to="controls", show=self.s_prior.unset
        )

    def mean_in_mode(self, side: int) -> ui.Expr:
        """Where there are two modes: the mean of m in the one with the smaller s (−1), or the larger (1)."""
        m, s = self.live.m, self.live.s

        def total(term: Callable[[ui.Expr], ui.Number]) -> ui.Expr:
            return ui.total(s.count, lambda k: ui.where(side * (s.s[k] - s.trough) > 0, s.weights[k] * term(k), 0))

        return total(lambda k: m.offsets[k]) / total(lambda _: 1) + m.centre

    def model(self, priors_shown: tuple[ui.Flag, ui.Flag] = (True, True)) -> list[ui.Node]:
        page = self.page
        each = page.normal_text(page.mean_symbol, page.sd_symbol)
        laws = zip(self.laws, priors_shown, strict=True)
        priors = [ui.equation([ui.term("Prior"), f": {law}"], show=shown) for law, shown in laws]
        return [ui.equation(ui.term("Each observation y", "observation"), each, sign="~"), *priors]

    def jags_model(self) -> ui.Expr:
        return script(["model.jags"], self._for_scripts())

    def code(self, show: ui.Flag, starts: tuple[ui.Value, ui.Value] | None = None, **run: ui.Value) -> None:
        """`starts` lists each chain's first m, and its first s. `run` may give draws, burn_in and seed."""
        m_starts, s_starts = starts or (self.m.ends * 2, self.s.ends + self.s.ends[::-1])
        s_from, s_to = covered(self.live.s)
        values = self._for_scripts() | {"draws": 10_000, "burn_in": 1000, "seed": 1} | run
        values |= {
            "s_from": s_from,
            "s_to": s_to,
            "m_starts": ui.join(m_starts, ", "),
            "s_starts": ui.join(s_starts, ", "),
            "s_start": ui.where(self.s_prior.is_on_variance, "precision_s = 1 / s_starts[k]^2", "s = s_starts[k]"),
            "exact": f"m has mean {self.m.cells[0]}, and s has mean {self.s.cells[0]}",
            "caveat": ui.where(ui.is_finite(self.s.sd), "", INFINITE_SD),
        }
        languages = {"Python": "py", "R": "R", "RJAGS": "rjags", "brms": "brms"}
        show_the_code(self.page, {title: [f"unknown_sd.{end}"] for title, end in languages.items()}, values, show)

    def _for_scripts(self) -> dict[str, ui.Value]:
        return {
            **self.data._asdict(),
            **self.s_prior.scripts("s", "s", "sigma", "sigma"),
            "s_law": f"s{ui.where(self.s_prior.is_on_variance, '^2', '')} is {self.s_prior.text}",
            "precision": f"{1 / self.tau0**2:.12g}",
            "level": self.level,
            "variable": self.variable,
        }
