"""From words to a prior, and what that prior expects to see."""

from normnorm import ui
from normnorm.core import limits
from normnorm.core.distributions import critical_z, normal_pdf
from normnorm.core.elicitation import from_interval, from_worth
from normnorm.core.known_sd import predictive_sd
from normnorm.parts.known import Known

WORTH = limits.Domain("a positive number from 1e-9 to 1e9", 1e-9, 1e9)


class Words:
    """They describe the scenario's prior in round numbers until the user changes one. From then on they set it."""

    def __init__(self, known: Known, in_sight: ui.Expr) -> None:
        self.known, page = known, known.page
        ways = {"range": "A range", "guess": "A guess"}
        self.way = page.radio("way", "How to say it", ways, also={"refit": True}, show=False)
        self.ranged = self.way == "range"
        worded = page.checkbox("worded", "The words set the prior", True, show=False)
        known.example.also["worded"] = False
        self.sure = page.number_input("sure", "How sure", 0.95, limits.LEVEL, percent=True, show=False)
        self.sure.also["worded"] = True
        self.low, self.high, self.guess, self.worth = (
            page.number_input(key, label, None, domain, also={"worded": True} | known.prior.settled(half), show=False)
            for key, label, domain, half in [
                ("low", "At least", limits.MEAN, "mu0"),
                ("high", "At most", limits.MEAN, "tau0"),
                ("guess", "My guess", limits.MEAN, "mu0"),
                ("worth", "Worth, in observations", WORTH, "tau0"),
            ]
        )
        self.sliders = ui.where(self.ranged, [self.low.label, self.high.label], [self.guess.label, "Worth"])
        pairs = (self.low, self.high), (self.guess, self.worth)
        said = ui.where(self.ranged, *(ui.is_set(one) | ui.is_set(other) for one, other in pairs))
        changed_elsewhere = page.anew & ~page.moved(known.data_sliders)
        self.in_charge = in_sight & worded & said & ~changed_elsewhere  # Whether the words set the prior.
        page.remember(worded, self.in_charge)

        def filled(word: ui.Control, usual: ui.Expr, is_used: ui.Expr) -> ui.Expr:
            allowed = ui.clamp(usual, word.spec["domain"].lo, word.spec["domain"].hi)
            word.shown = ui.where(self.in_charge & is_used, ui.either(word, allowed), allowed)
            page.remember(word, ui.where(in_sight & is_used, word.shown, None))
            return word.shown

        reach = ui.maximum(critical_z(ui, self.sure) * known.tau0, 1e-12 * abs(known.mu0), 1e-45)
        lo = filled(self.low, ui.round_to(known.mu0 - reach, reach / 5), self.ranged)
        hi = filled(self.high, ui.round_to(known.mu0 + reach, reach / 5), self.ranged)
        page.keep_in_order("range", self.low, self.high)
        guess = filled(self.guess, known.mu0, ~self.ranged)
        worth = filled(self.worth, ui.round_to(known.now.worth, known.now.worth / 10), ~self.ranged)

        meant = ui.where(self.ranged, from_interval(ui, lo, hi, self.sure), from_worth(guess, worth, known.sigma))
        sd = ui.clamp(ui.round_to(meant[1], meant[1] / 1e5), limits.SD.lo, limits.SD.hi)
        self.mean = ui.where(self.in_charge, ui.tidy(meant[0]), known.mu0)
        self.sd = ui.where(self.in_charge, sd, known.tau0)
        self.prior = page.normal_text(*(ui.round_to(value, self.sd / 100) for value in (self.mean, self.sd)))
        page.remember(known.mu0, self.mean)
        page.remember(known.tau0, self.sd)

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
            ui.normal(mean, sd, ui.PRIOR, "Prior for the average"),
            ui.upright(known.ybar, ui.LIKELIHOOD, f"Sample mean {known.told(known.ybar)}", show=looked),
            ui.interval(lo, hi, ui.PRIOR, f"{ui.level_text(self.sure)} sure", [f"{lo}", f"{hi}"], show=self.ranged),
            expected(known.n, ui.LIKELIHOOD, "sample means", looked),
            expected(1, ui.PREDICTIVE, "observations"),
            ui.grip(self.low, lo, normal_pdf(ui, lo, mean, sd), ui.PRIOR, show=self.ranged),
            ui.grip(self.high, hi, normal_pdf(ui, hi, mean, sd), ui.PRIOR, show=self.ranged),
            ui.grip(self.guess, mean, ui.peak(sd), ui.PRIOR, show=~self.ranged),
            name="What the prior expects",
            x_title=known.variable,
            description=f"The prior {self.prior}, and the wider spread of the single observations that it expects.",
            key="axes",
        )
