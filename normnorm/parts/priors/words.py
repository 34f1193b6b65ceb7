"""From words to a prior, and what that prior expects to see."""

from normnorm import ui
from normnorm.core import limits
from normnorm.core.distributions import critical_z, normal_pdf
from normnorm.core.elicitation import from_interval, from_worth
from normnorm.core.known_sd import predictive_sd
from normnorm.parts.known import Known
from normnorm.ui.digits import level_text

WORTH = limits.Domain("a positive number from 1e-9 to 1e9", 1e-9, 1e9)


class _Pair:
    """Two words, and the prior that they mean."""

    def __init__(self, known: Known, one: ui.Control, other: ui.Control, meant: ui.Span) -> None:
        self.words, self.as_shown = (one, other), {one.key: one.shown, other.key: other.shown}
        sd = ui.clamp(ui.round_to(meant[1], meant[1] / 1e5), limits.SD.lo, limits.SD.hi)
        self.prior = [ui.tidy(meant[0]), sd]
        self.is_said = one.is_set | other.is_set
        self.holds = one.is_set & other.is_set & ui.same(self.prior, known.prior_sliders)


class Words:
    """Changing one of them sets the scenario's prior. Under a prior that they did not set, they describe it roughly."""

    def __init__(self, known: Known, in_sight: ui.Expr) -> None:
        self.known, page = known, known.page
        ways = {"range": "A range", "guess": "A guess"}
        self.way = page.radio("way", "How to describe your belief", ways, also={"refit": True}, show=False)
        self.ranged = self.way == "range"
        self.sure = page.number_input("sure", "How sure", 0.95, limits.LEVEL, percent=True, show=False)

        def word(key: str, label: str, usual: ui.Expr, domain: limits.Domain = limits.MEAN) -> ui.Control:
            control = page.number_input(key, label, None, domain, show=False)
            page.show_as(control, ui.either(control, ui.clamp(usual, domain.lo, domain.hi)))
            return control

        reach = ui.maximum(critical_z(ui, self.sure) * known.tau0, 1e-12 * abs(known.mu0), 1e-45)
        self.low = low = word("low", "At least", ui.round_to(known.mu0 - reach, reach / 5))
        self.high = high = word("high", "At most", ui.round_to(known.mu0 + reach, reach / 5))
        self.guess = guess = word("guess", "My guess", known.mu0)
        about = ui.round_to(known.now.worth, known.now.worth / 10)
        self.worth = worth = word("worth", "Worth, in observations", about, WORTH)
        page.keep_in_order("range", low, high)
        self.sliders = ui.where(self.ranged, [low.label, high.label], [guess.label, "Worth"])

        # `worded` holds from a change to the words until the page comes to rest, when they set the prior.
        worded = page.checkbox("worded", "The words set the prior", True, show=False, kind="problem")
        page.remember(worded, False)
        ranged = _Pair(known, low, high, from_interval(ui, low.shown, high.shown, self.sure))
        guessed = _Pair(known, guess, worth, from_worth(guess.shown, worth.shown, known.sigma))
        speaking = in_sight & worded & ui.where(self.ranged, ranged.is_said, guessed.is_said)
        for pair, is_used in ((ranged, self.ranged), (guessed, ~self.ranged)):
            for control, half in zip(pair.words, known.prior_sliders, strict=True):
                page.also(control, {**pair.as_shown, "worded": True, **known.prior.settled(half)})
                page.remember(
                    control, ui.first((speaking & is_used, control.shown), (pair.holds, control), otherwise=None)
                )
        page.also(self.sure, {**ranged.as_shown, "worded": True})
        page.also(known.sigma, {"worded": ~self.ranged & (speaking | guessed.holds)})  # A guess stays worth as much.

        self.in_charge = speaking | ui.where(self.ranged, ranged.holds, guessed.holds)
        meant = ui.where(self.ranged, ranged.prior, guessed.prior)
        self.mean, self.sd = (ui.where(speaking, meant[k], own) for k, own in enumerate(known.prior_sliders))
        self.figures = [ui.round_to(value, self.sd / 100) for value in (self.mean, self.sd)]
        self.prior = page.normal_text(*self.figures)
        page.remember(known.mu0, self.mean, when=speaking)
        page.remember(known.tau0, self.sd, when=speaking)

    def place(self) -> None:
        page, width = self.known.page, self.high.shown - self.low.shown
        page.add(self.way)
        for end in (self.low, self.high):
            page.slide(end, ui.around(self.mean, 1.5 * width), follow=~self.in_charge, tint="prior")
        page.slide(self.sure, (0.5, 0.99), step=0.01, tint="prior")
        page.slide(self.guess, ui.around(self.mean, 6 * self.sd), follow=~self.in_charge, tint="prior")
        page.slide(self.worth, ui.decades(self.worth.shown), log=True, follow=~self.in_charge, tint="prior")
        page.add(self.low, self.high, self.sure, show=self.ranged)
        page.add(self.guess, self.worth, show=~self.ranged)

    def chart(self, looked: ui.Expr) -> None:
        known, mean, sd, lo, hi = self.known, self.mean, self.sd, self.low.shown, self.high.shown

        def expected(n: ui.Number, pen: ui.Pen, what: str, show: ui.Flag = True) -> ui.Mark:
            reach = critical_z(ui, 0.95) * predictive_sd(sd, known.sigma, n)
            ends = [f"{ui.round_to(mean + side * reach, reach / 10)}" for side in (-1, 1)]
            return ui.interval(mean - reach, mean + reach, pen, f"95% of {what}", ends, show=show)

        known.page.chart(
            ui.normal_area(mean, sd, (lo, hi), ui.PRIOR, show=self.ranged),
            ui.normal(mean, predictive_sd(sd, known.sigma), ui.PREDICTIVE, "Single observations"),
            ui.normal(mean, sd, ui.PRIOR, "Prior for the mean"),
            ui.upright(known.ybar, ui.LIKELIHOOD, f"Sample mean {known.rounded(known.ybar)}", show=looked),
            ui.interval(lo, hi, ui.PRIOR, f"{level_text(self.sure)} sure", [f"{lo}", f"{hi}"], show=self.ranged),
            expected(known.n, ui.LIKELIHOOD, "sample means", looked),
            expected(1, ui.PREDICTIVE, "observations"),
            ui.grip(self.low, lo, normal_pdf(ui, lo, mean, sd), ui.PRIOR, show=self.ranged),
            ui.grip(self.high, hi, normal_pdf(ui, hi, mean, sd), ui.PRIOR, show=self.ranged),
            ui.grip(self.guess, mean, ui.peak(sd), ui.PRIOR, show=~self.ranged),
            name="What the prior expects",
            x_title=known.variable,
            description=f"The prior {self.prior}, and the wider spread of the single observations that it predicts.",
            key="axes",
        )
