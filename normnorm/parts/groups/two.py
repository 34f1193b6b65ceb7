"""The model of Two groups on a page: its controls, its posteriors, and the words that compare the two means."""

from typing import NamedTuple

from normnorm import ui
from normnorm.core import limits
from normnorm.core.mixture import Mixture
from normnorm.core.quadrature import SKETCH, Accuracy, ScalePosterior
from normnorm.core.two_groups import Comparison
from normnorm.core.unknown_sd.density import SampleLikelihood, falls_to_zero
from normnorm.parts.curves import Curve, accuracy_for, either_mixture, mixture_curve
from normnorm.parts.groups.setup import Setup, rounded
from normnorm.parts.scale_prior import ALL_AT_ZERO
from normnorm.parts.summaries import Summary

# Separate SDs need every pair of nodes. Three nodes in a panel give the same picture as four, with far fewer pairs.
DRAWN = SKETCH._replace(order=3)


class Group(NamedTuple):
    label: ui.Control
    n: ui.Control
    ybar: ui.Control
    sd: ui.Control


class TwoGroupsModel(Setup):
    """`joint` is the posterior with one shared SD, and `apart` with separate SDs. The rest follow the user's choice."""

    def __init__(self, page: ui.Page) -> None:
        super().__init__(page, "two_groups")
        self.a, self.b = self.groups = a, b = self._group("a"), self._group("b")
        are_named = (a.label != b.label) & (a.label != "") & (b.label != "")
        self.name_a, self.name_b = (
            ui.first((are_named, group.label), (group.label == "", f"Group {g}"), otherwise=f"{group.label} ({g})")
            for group, g in zip(self.groups, "AB", strict=True)
        )
        far = [abs(group.ybar - self.start[group.ybar.key]) > 10 * self.start[group.sd.key] for group in self.groups]
        self.track_edits([a.n, a.ybar, a.sd, b.n, b.ybar, b.sd], foreign=far[0] & far[1])

        self.gap = abs(a.ybar - b.ybar)
        self.spread = ui.first((a.sd + b.sd > 0, ui.maximum(a.sd, b.sd)), (self.gap > 0, self.gap), otherwise=1)
        self.priors((ui.minimum(a.ybar, b.ybar), ui.maximum(a.ybar, b.ybar)), self.spread, "s", page.sd_symbol)
        self.sds = page.radio("sds", "The SDs", {"shared": "One shared SD", "separate": "Separate SDs"}, show=False)
        self.shared = self.sds == "shared"
        self._update()

        reach = ui.around(0, abs(self.exact.mean) + 3 * self.exact.sd)
        self.t = page.slider("t", "Threshold", 0, lambda _: reach, show=False)
        self.above_zero = ui.live(self.exact.above(0))
        self.above = ui.where(self.t == 0, self.above_zero, self.exact.above(self.t))
        self.individuals = page.checkbox(
            "individuals", "Show individuals, not means", show=False, kind="problem", also={"refit": True}
        )

    def _group(self, g: str) -> Group:
        def number(key: str, label: str, domain: limits.Domain) -> ui.Control:
            key = f"{key}_{g}"
            return self.page.number_input(key, f"{label} of {g.upper()}", self.opening[key], domain, show=False)

        return Group(
            self.word(f"label_{g}", f"Name of {g.upper()}", 60),
            number("n", "Sample size", limits.SIZE),
            number("ybar", "Sample mean", limits.MEAN),
            number("sd", "Sample SD", limits.SD_OR_ZERO),
        )

    def _update(self) -> None:
        """What is printed comes from the exact posterior, and what is only drawn from a quicker sketch."""
        kernel, shared = self.scale_prior.kernel, self.shared
        self.data = data = [SampleLikelihood(self.mu0, self.tau0, g.n, g.ybar, g.sd) for g in self.groups]
        alone = falls_to_zero(kernel, data[0]) | falls_to_zero(kernel, data[1])
        no_posterior = ui.where(shared, falls_to_zero(kernel, *data), alone)
        self.page.forbid(no_posterior, ALL_AT_ZERO, self.sds, self.a.sd, self.b.sd)

        def solve(accuracy: Accuracy) -> tuple[Comparison, Comparison]:
            both = ScalePosterior(ui, kernel, *data, accuracy=accuracy)
            s_a, s_b = (ScalePosterior(ui, kernel, one, accuracy=accuracy) for one in data)
            return Comparison.shared(data[0], data[1], both), Comparison.separate(data[0], data[1], s_a, s_b)

        self.joint, self.apart = joint, apart = solve(accuracy_for(self.level))
        self.exact = either_mixture(shared, joint.difference, apart.difference)
        self.means = either_mixture(shared, joint.a, apart.a), either_mixture(shared, joint.b, apart.b)
        self.difference, self.mean_a, self.mean_b = (Summary(one, self.level) for one in (self.exact, *self.means))
        self._sketches = solve(DRAWN)
        self.curve = mixture_curve(either_mixture(shared, *(sketch.difference for sketch in self._sketches)))
        self.exceeds = ui.where(shared, joint.a_exceeds_b, apart.a_exceeds_b)
        effect = ui.where(shared, joint.effect_size, apart.effect_size)
        places = ui.places_for(ui.maximum(abs(effect), 0.1))
        self.effect_size = ui.where(ui.is_finite(effect), ui.fixed(effect, places), "infinite")

    def group_curves(self) -> tuple[Curve, Curve]:
        """Each group's posterior for its mean or, if the user asks for individuals, for one new observation."""

        def curve(data: SampleLikelihood, shared_sd: ScalePosterior, own_sd: ScalePosterior) -> Curve:
            new = either_mixture(self.shared, data.new_observation(shared_sd), data.new_observation(own_sd))
            mean = either_mixture(self.shared, data.mean(shared_sd), data.mean(own_sd))
            return mixture_curve(either_mixture(self.individuals, new, mean))

        (a, b), (joint, apart) = self.data, self._sketches
        return curve(a, joint.s_a, apart.s_a), curve(b, joint.s_b, apart.s_b)

    def prior_weight(self) -> ui.Expr:
        """The larger of the two groups'. At a given SD, it is the posterior's variance as a share of the prior's."""

        def averaged_over_the_sd(mean: Mixture) -> ui.Expr:
            return ui.total(mean.count, lambda k: mean.weights[k] * (mean.sds[k] / self.tau0) ** 2)

        return ui.maximum(*map(averaged_over_the_sd, self.means))

    def sample_mean(self, group: Group) -> ui.Text:
        """With enough digits that two different means never read alike."""
        return rounded(group.ybar, ui.where(self.gap > 0, ui.minimum(self.spread, 100 * self.gap), self.spread))

    def state_the_answer(self) -> None:
        """It says "higher" or "lower" in place of a sign, which a reader would have to match to A minus B."""
        difference, units = self.difference, self.in_units
        lower, upper = difference.ends
        a_is_higher, is_clear = lower > 0, (lower > 0) | (upper < 0)
        higher, other = ui.where(upper < 0, self.name_b, self.name_a), ui.where(upper < 0, self.name_a, self.name_b)
        sizes = abs(lower), abs(upper)

        # With two peaks, the mean can be on the other side of 0 from the interval.
        about = ui.where(
            (difference.mean > 0) == a_is_higher, f"about {difference.spoken(abs(difference.mean))}{units} ", ""
        )
        verdict = ui.where(
            is_clear, f"The population mean is {about}higher for {higher}. ", "Either population mean could be higher. "
        )
        between = ui.where(
            is_clear,
            f"{difference.spoken(ui.minimum(*sizes))} and {difference.spoken(ui.maximum(*sizes))}{units} higher",
            f"{difference.spoken(sizes[0])}{units} lower and {difference.spoken(sizes[1])}{units} higher",
        )
        how_much = f"the mean for {higher} is between {ui.b(between, cls='posterior')} than for {other}."
        self.page.answer(ui.b(verdict), f"With {self.sure}, {how_much}")

        samples_agree = ui.where(a_is_higher, self.a.ybar > self.b.ybar, self.b.ybar > self.a.ybar)
        self.page.warn(
            f"The sample mean is not higher for {higher}. The difference comes from the prior, which has more "
            "effect on the group whose mean is less certain.",
            show=is_clear & ~samples_agree,
        )
