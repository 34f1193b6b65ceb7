"""The unknown-SD model on a page: its controls, its exact posterior, and its scripts."""

import math
import tomllib
from collections.abc import Callable, Sequence

from normnorm import ui
from normnorm.core import limits
from normnorm.core.mixture import Mixture
from normnorm.core.quadrature import ScalePosterior
from normnorm.core.unknown_sd.density import NEEDS_SPREAD, TOO_WIDE, SampleLikelihood, falls_to_zero, is_too_wide
from normnorm.parts.code import SCRIPTS, filled, script, show_the_code
from normnorm.parts.curves import covered
from normnorm.parts.sample_conflict import far_from_priors
from normnorm.parts.scale_prior import ALL_AT_ZERO, ONE_SAMPLE_FAMILIES, ScalePriorMenu
from normnorm.parts.scenario import Scenario
from normnorm.parts.summaries import Bell, Summary
from normnorm.parts.unknown.posterior import UnknownPosterior
from normnorm.parts.unset_prior import SLIDERS

MEAN_PRIORS = {"normal": "Normal", "flat": "Flat"}
FLAT_WORDS = (
    "Every value of the population mean is equally likely. The area under this prior is infinite, so it has no mean, "
    "SD or interval."
)


class Unknown(Scenario):
    other_model = "known"

    def __init__(self, page: ui.Page) -> None:
        no_sd_prior = dict.fromkeys(["s_prior", "s_min", "s_max"])
        super().__init__(page, "unknown", ("sd", "Sample SD", "", limits.SD_OR_ZERO), no_sd_prior)
        self.sd, defaults = self.controls["sd"], self.keyed({key: self.opening[key] for key in no_sd_prior})
        self.s_prior = ScalePriorMenu(
            page,
            f"{self.prefix}s",
            page.sd_symbol,
            self.spread,
            defaults,
            families=ONE_SAMPLE_FAMILIES,
            level=self.level,
            shared=not self.prefix,
        )
        self.s_controls = [self.s_prior.family, *self.s_prior.controls.values()]
        refits = self.common | ui.Common(also={"refit": True})
        self.m_prior = page.selectbox(f"{self.prefix}m_prior", "Prior on the average", MEAN_PRIORS, **refits)
        self.is_flat = self.m_prior == "flat"
        # A flat prior has no sliders to wait for.
        self.unset, self.awaited = self.prior.unset & ~self.is_flat, self.prior.awaited & ~self.is_flat
        mu0, tau0 = ui.where(self.is_flat, self.ybar, self.mu0), ui.where(self.is_flat, math.inf, self.tau0)
        self.data = SampleLikelihood(mu0, tau0, self.n, self.ybar, self.sd)
        self._forbid_what_has_no_posterior()
        prior, one = self.s_prior.kernel, self.data._replace(n=1)
        self.slide_n(*self.n_limits, start=ui.where(falls_to_zero(prior, one) | is_too_wide(prior, one), 2, 1))

        self.has_mean_prior = self.unchanged(self.mu0, self.tau0) & ~self.is_flat
        self.has_sd_prior = self.unchanged(*self.s_controls)
        page.show_as(self.example, ui.where(self.has_sd_prior & ~self.is_flat, self.example.shown, "own"))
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
        self.sd_title = ui.with_unit(f"Population SD {page.sd_symbol}", self.unit)
        normal = page.normal_text(self.rounded(self.mu0), self.rounded(self.tau0))
        self.laws = (
            f"{page.mean_symbol} ~ {ui.where(self.is_flat, 'Flat', normal)}",
            self._sd_law(page.sd_symbol, "²", "~"),
        )
        # A sample's SD can be far smaller than the last digit that its posterior is given to.
        places = ui.where(self.sd > 0, ui.maximum(self.s.places, 1 - ui.magnitude(self.sd)), 0)
        self.sd_text = ui.fixed(self.sd, places)
        self.sample_text = f"n = {self.n:,.0f}, mean {self.rounded(self.ybar)}, SD {self.rounded(self.sd)}"
        self.caption = f"{self.variable}: {self.laws[0]}, {self.laws[1]}; {self.sample_text}"
        page.caption(self.caption)

    def _forbid_what_has_no_posterior(self) -> None:
        page, menu = self.page, self.s_prior
        no_spread = falls_to_zero(menu.kernel, self.data)
        page.forbid(no_spread & ~menu.is_improper, ALL_AT_ZERO, self.sd)
        page.forbid(no_spread & menu.is_improper, NEEDS_SPREAD.format(sd=page.sd_symbol), menu.family)
        page.forbid(is_too_wide(menu.kernel, self.data), TOO_WIDE.format(sd=page.sd_symbol), self.m_prior)

    def _sd_law(self, symbol: ui.Text, squared: str, verb: str) -> ui.Expr:
        proper = f"{symbol}{ui.where(self.s_prior.is_on_variance, squared, '')} {verb} {self.s_prior.text}"
        return ui.where(self.s_prior.is_improper, f"log {symbol} {verb} Flat", proper)

    def notices(self, sliders: Sequence[str] | ui.Expr = SLIDERS) -> None:
        self._exchange()
        with self.page.when(~self.is_flat):
            self.prior.request(sliders)

    def state_prior(self, words: ui.Text) -> None:
        self.page.add(ui.p(words, cls="quiet", data_part="prior"), to="controls", show=~self.awaited)

    def warn_of_conflict(self, show: ui.Flag, *, of_sd: ui.Flag = True) -> None:
        """Say if the sample's mean or SD is far from its prior, and offer to widen that prior."""
        far_mean, far_sd = far_from_priors(self.data, self.s_prior)
        mean = f"the sample mean is far from the values that the prior on {self.page.mean_symbol} expects"
        sd = f"the sample SD is far larger than the prior on {self.page.sd_symbol} expects"
        for what, far, wide in ((mean, far_mean, self.wide_prior), (sd, far_sd & of_sd, self.s_prior.wide)):
            widen = ui.button("Widen that prior", wide, cls="extra")
            self.page.warn(f"Prior and data are far apart: {what}. ", widen, show=show & far)

    def figures(self, distribution: Mixture | ScalePosterior | Bell) -> Summary:
        return Summary(distribution, self.level, usual=2)

    def reasons(self) -> tuple[ui.Expr, ui.Expr]:
        """Why each prior: the example's reasons while they are true of it, or else the prior in words."""
        mean, sd = (f"{self.rounded(control)}{self.in_units}" for control in (self.mu0, self.tau0))
        expected = f"The prior on {self.page.mean_symbol} has mean {mean} and SD {sd}."
        expected_or_flat = ui.where(self.is_flat, FLAT_WORDS, expected)
        why_m = self.of_example(lambda example: example.words.get("mean_prior"), expected)
        why_s = self.of_example(lambda example: example.words.get("sd_prior"), self.s_prior.words)
        why_m = ui.where(self.has_mean_prior, why_m, expected_or_flat)
        return why_m, ui.where(self.has_sd_prior, why_s, self.s_prior.words)

    def place_mean_prior(self) -> None:
        self.page.add(self.m_prior)
        self.page.add(self.mu0, self.tau0, show=~self.is_flat)
        self.page.add(ui.p(FLAT_WORDS, cls="quiet", data_part=self.m_prior.key), to="controls", show=self.is_flat)

    def place_sd_prior(self) -> None:
        """The familiar Uniform needs no words under its sliders."""
        self.s_prior.place(words=~self.s_prior.is_uniform)
        words = f"The prior on {self.page.sd_symbol} is not set yet, so a wide prior is used, chosen to fit your data."
        self.page.add(
            ui.p(words, cls="quiet", data_part=self.s_prior.family.key), to="controls", show=self.s_prior.unset
        )

    def missing_moments(self, m: ui.Text, s: ui.Text) -> ui.Expr:
        """What the posterior lacks, in words, when the SD of s is infinite."""
        return ui.first(
            (
                ~self.m.has_mean,
                f"The posteriors of {m} and {s} have such long tails that neither has a finite mean or SD.",
            ),
            (
                ~ui.is_finite(self.m.sd),
                f"The posteriors of {m} and {s} have such long tails that their SDs are infinite.",
            ),
            otherwise=f"The posterior of {s} has such a long tail that its SD is infinite.",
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
            "s_start": ui.first(
                (self.s_prior.is_on_variance, "precision_s = 1 / s_starts[k]^2"),
                (self.s_prior.is_improper, "log_s = log(s_starts[k])"),
                otherwise="s = s_starts[k]",
            ),
            "exact": ui.where(
                self.s.has_mean,
                f"m has mean {self.m.cells[0]}, and s has mean {self.s.cells[0]}",
                "neither m nor s has a finite mean",
            ),
            "caveat": ui.where(
                ui.is_finite(self.s.sd), "", f"\n# {self.missing_moments('m', 's')} A grid cannot show that."
            ),
        }
        languages = {"Python": "py", "R": "R", "RJAGS": "rjags", "brms": "brms"}
        show_the_code(self.page, {title: [f"unknown_sd.{end}"] for title, end in languages.items()}, values, show)

    def _for_scripts(self) -> dict[str, ui.Value]:
        lines = tomllib.loads((SCRIPTS / "unknown_sd.toml").read_text("utf-8"))
        size = abs(self.ybar) + self.sd + self.s_prior.kernel.large
        prior: ui.Changes = {
            "mu0": self.mu0,
            "tau0": self.tau0,
            "level": self.level,
            "precision": f"{1 / self.tau0**2:.12g}",
            "tiny_precision": f"{10 ** (-2 * ui.magnitude(1e7 * size)):.1g}",
        }
        return {
            **self.data._asdict(),
            **{
                name: ui.pick(self.m_prior, {key: filled(lines[key][name], prior) for key in MEAN_PRIORS})
                for name in lines["normal"]
            },
            **self.s_prior.scripts("s", "s", "sigma", "sigma"),
            "s_law": self._sd_law("s", "^2", "is"),
            "level": self.level,
            "variable": self.variable,
        }
