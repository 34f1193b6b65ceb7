"""Two groups: how far apart are their averages, and how much do their individuals still overlap?"""

from dataclasses import replace
from typing import NamedTuple

from normnorm import ui
from normnorm.core import limits
from normnorm.core.known_sd import FAR_APART, conflict
from normnorm.core.mixture import Mixture
from normnorm.core.quadrature import SKETCH, Accuracy, ScalePosterior
from normnorm.core.two_groups import Comparison
from normnorm.core.unknown_sd.density import SampleLikelihood, falls_to_zero
from normnorm.parts.curves import accuracy_for, either_mixture, mixture_curve, scale_curve
from normnorm.parts.groups.scripts import two_groups_code
from normnorm.parts.groups.setup import Setup, rounded
from normnorm.parts.question import question
from normnorm.parts.scale_prior import ALL_AT_ZERO
from normnorm.parts.summaries import Summary

HEAVY = 0.2  # With more of the weight than this in a group's average, the page says that the prior shapes it.
GUESSES = {"low": "Under 30%", "even": "30 to 70%", "high": "70 to 95%", "sure": "Over 95%"}


class Group(NamedTuple):
    label: ui.Control
    n: ui.Control
    ybar: ui.Control
    sd: ui.Control


def declare(setup: Setup, g: str) -> Group:
    page, letter = setup.page, g.upper()

    def number(key: str, label: str, domain: limits.Domain) -> ui.Control:
        return page.number_input(f"{key}_{g}", f"{label} of {letter}", setup.opening[f"{key}_{g}"], domain, show=False)

    return Group(
        setup.word(f"label_{g}", f"Name of {letter}", 60),
        number("n", "Sample size", limits.SIZE),
        number("ybar", "Sample mean", limits.MEAN),
        number("sd", "Sample SD", limits.SD_OR_ZERO),
    )


def prior_weight(mean: Mixture, tau0: ui.Expr) -> ui.Expr:
    """For a given SD it is the posterior's variance as a share of the prior's. This averages that over the SD."""
    return ui.total(mean.count, lambda k: mean.weights[k] * (mean.sds[k] / tau0) ** 2)


@ui.page("Two groups", order=80, menu="Groups")
def two_groups(page: ui.Page) -> None:
    setup = Setup(page, "two_groups")
    a, b = groups = declare(setup, "a"), declare(setup, "b")
    start, level, units = setup.start, setup.level, setup.in_units
    far = [abs(group.ybar - start[group.ybar.key]) > 10 * start[group.sd.key] for group in groups]
    numbers = [a.n, a.ybar, a.sd, b.n, b.ybar, b.sd]
    setup.settle(numbers, foreign=far[0] & far[1])
    spread = ui.first((a.sd + b.sd > 0, ui.maximum(a.sd, b.sd)), (a.ybar != b.ybar, abs(a.ybar - b.ybar)), otherwise=1)
    lowest, highest = ui.minimum(a.ybar, b.ybar), ui.maximum(a.ybar, b.ybar)
    mu0, tau0, prior = setup.priors((lowest, highest), spread, "s", page.sd_symbol)
    sds = page.radio("sds", "The SDs", {"shared": "One shared SD", "separate": "Separate SDs"}, show=False)
    shared = sds == "shared"

    # The posterior. What is printed comes from the exact one, and what is only drawn from a quicker sketch.
    data = [SampleLikelihood(mu0, tau0, group.n, group.ybar, group.sd) for group in groups]
    alone = falls_to_zero(prior.kernel, data[0]) | falls_to_zero(prior.kernel, data[1])
    page.forbid(ui.where(shared, falls_to_zero(prior.kernel, *data), alone), ALL_AT_ZERO, sds, a.sd, b.sd)

    def solve(accuracy: Accuracy) -> tuple[Comparison, Comparison]:
        both = ScalePosterior(ui, prior.kernel, *data, accuracy=accuracy)
        s_a, s_b = (ScalePosterior(ui, prior.kernel, one, accuracy=accuracy) for one in data)
        return Comparison.shared(data[0], data[1], both), Comparison.separate(data[0], data[1], s_a, s_b)

    (joint, apart), (joint_sketch, apart_sketch) = solve(accuracy_for(level)), solve(SKETCH)
    exact = either_mixture(shared, joint.difference, apart.difference)
    means = either_mixture(shared, joint.a, apart.a), either_mixture(shared, joint.b, apart.b)
    difference, mean_a, mean_b = (Summary(mixture, level) for mixture in (exact, *means))
    effect = ui.where(shared, joint.effect_size, apart.effect_size)
    exceeds = ui.where(shared, joint.a_exceeds_b, apart.a_exceeds_b)
    t = page.slider("t", "Threshold", 0, lambda _: ui.around(0, abs(exact.mean) + 3 * exact.sd), show=False)
    above_zero = ui.live(exact.above(0))
    above = ui.where(t == 0, above_zero, exact.above(t))

    # The question and its answer
    samples = [
        f"{group.label}: a sample of {group.n:,.0f}, with mean {rounded(group.ybar, spread)}." for group in groups
    ]
    setup.tell("Which group has the higher average?", " ".join(samples))
    verdict = ui.where(
        (difference.ends[0] > 0) | (difference.ends[1] < 0),
        f"The average is about {difference.spoken(abs(exact.mean))}{units} higher for "
        f"{ui.where(exact.mean > 0, a.label, b.label)}. ",
        "Either average could be the higher. ",
    )
    between = ui.b(f"{difference.between}{units}", cls="posterior")
    which = f"the {ui.term('difference')}, {a.label} minus {b.label},"
    page.answer(ui.b(verdict), f"With {setup.sure}, {which} is between {between}.")
    sigmas = [ui.where(group.n > 1, group.sd, prior.prior.typical) for group in groups]
    surprise = ui.maximum(*(conflict(mu0, tau0, sd, g.n, g.ybar) for g, sd in zip(groups, sigmas, strict=True)))
    far_mean = f"a sample mean is {ui.brief(surprise)} SDs from where the prior expects it"
    disagree = ui.any_of(surprise > FAR_APART, *(prior.expects_less(group.sd, group.n) for group in groups))
    setup.warn_of_conflict(
        ui.where(surprise > FAR_APART, far_mean, "a sample SD is far larger than its prior expects"), disagree
    )
    weight = ui.maximum(*(prior_weight(mixture, tau0) for mixture in means))
    setup.offer_to_widen(
        f"The prior, with mean {mu0:.12g} and SD {tau0:.6g}, has up to {weight:.0%} of the weight in a group's "
        "average. It pulls the two averages together.",
        (weight > HEAVY) & ~disagree,
    )
    curve = mixture_curve(either_mixture(shared, joint_sketch.difference, apart_sketch.difference))
    page.warn("The difference has two peaks, so no one number sums it up.", show=curve.has_two_peaks)
    prior.warn_if_cut_off(joint.s_a, show=shared)
    prior.warn_if_cut_off(apart.s_a, apart.s_b, show=~shared)

    # The controls
    half_an_sd = ui.round_to(spread / 2, spread / 2) * ui.where(exact.mean < 0, -1, 1)
    page.guide(
        see=f"One chart has each group's {ui.term('posterior')} for its true average. The other has the first minus "
        "the second, shaded where it is above the threshold.",
        tries={
            "Measure only 5 in each group: the difference is far less sure": {"n_a": 5, "n_b": 5},
            f"Move the threshold to {half_an_sd:.6g}": {"t": half_an_sd},
            "Open an example with a small, noisy group, and one shared SD": {"example": "unequal", "sds": "shared"},
            "Open that example with separate SDs: far less sure": {"example": "unequal", "sds": "separate"},
        },
        why="You can be sure that two averages differ while the individuals overlap almost entirely. More data "
        "sharpen the first, and do nothing about the second.",
    )
    setup.place_menu()
    setup.state_priors("each average")
    page.add(sds, t)
    for group, letter in zip(groups, "AB", strict=True):
        page.slide(group.n, (1, ui.maximum(1000, 10 ** (ui.magnitude(group.n) + 1))), log=True, tint="data")
        page.slide(group.ybar, ui.around((lowest + highest) / 2, highest - lowest + spread), tint="data")
        page.slide(group.sd, ui.decades(ui.where(group.sd > 0, group.sd, spread)), log=True, tint="data")
        with page.expander(f"{letter}: {group.label}", open=letter == "A"):
            page.add(group.n, group.ybar, group.sd, group.label)
    with page.expander("The priors"):
        page.add(mu0, tau0)
        prior.place()
    with page.expander("Show more"):
        page.add(level)
        page.add(setup.name, setup.unit, show=setup.is_example)

    # The charts
    individuals = page.checkbox(
        "individuals", "Draw individuals, not averages", show=False, kind="problem", also={"refit": True}
    )
    new_a = either_mixture(shared, data[0].new_observation(joint.s_a), data[0].new_observation(apart.s_a))
    new_b = either_mixture(shared, data[1].new_observation(joint.s_b), data[1].new_observation(apart.s_b))
    curves = [mixture_curve(either_mixture(individuals, *pair)) for pair in zip((new_a, new_b), means, strict=True)]
    pen = ui.Pen(ui.where(individuals, "predictive", "posterior"), 3, ui.where(individuals, ui.PREDICTIVE.dash, []))
    averages = f"Posteriors. {a.label}: between {mean_a.between}. {b.label}: between {mean_b.between}."
    page.chart(
        curves[0].area(pen=pen),
        ui.Mark(ui.normal(mu0, tau0, ui.PRIOR, "Prior", show=~individuals).drawn),
        curves[0].line(pen, a.label),
        curves[1].line(replace(pen, width=1.5), b.label),
        name="Each group",
        x_title=f"{ui.where(individuals, 'One new individual', 'True average')}: {setup.variable}",
        description=ui.where(individuals, "Where one new individual from each group may fall.", averages),
        part="means",
    )
    page.chart(
        curve.area((t, limits.LARGEST), opacity=0.25),
        curve.line(ui.POSTERIOR, "Difference"),
        ui.upright(t, ui.INK, f"{ui.percent(above)} above {t:.12g}"),
        difference.lane(ui.POSTERIOR, f"{setup.level_text} credible"),
        name="The difference",
        x_title=f"{a.label} − {b.label}",
        description=f"The difference is between {difference.between}. {ui.percent(above)} of it is above {t:.12g}.",
        key="difference_axes",
        part="difference",
    )
    page.caption(f"{setup.variable}: {a.label} (n = {a.n}) and {b.label} (n = {b.n})")

    # The figures, and the one that students mistake for them
    places = ui.places_for(ui.maximum(abs(effect), 0.1))
    effect_text = ui.where(ui.is_finite(effect), ui.fixed(effect, places), "infinite")
    rows = [mean_a.row(a.label), mean_b.row(b.label), difference.row("Difference")]
    setup.summary(rows, ui.text(a.label, mean_a.cells[0]))
    with page.at("results"), page.group():
        chance = f"The chance that the difference is above {t:.12g} is {ui.probability(above)}."
        page.say(f"{chance} The {ui.term('effect size')} is {effect_text}.")
        with page.expander("Predict: what about two individuals?", part="individuals"):
            guess = question(
                page,
                "q_individuals",
                f"Pick one new individual from each group. How likely is the one from {a.label} to be the higher?",
                GUESSES,
                ui.first((exceeds < 0.3, "low"), (exceeds <= 0.7, "even"), (exceeds <= 0.95, "high"), otherwise="sure"),
                f"It is {ui.b(ui.percent(exceeds))}. That is not the chance that their average is the higher, which is "
                f"{ui.percent(above_zero)}: individuals vary more than averages do.",
            )
            page.also(guess, {individuals.key: True, "refit": True})
            page.add(individuals, show=(guess != "") | individuals)

    # The model, for a second look
    theta, sigma = page.mean_symbol, page.sd_symbol
    with page.at("below"), page.group("pair"):
        page.chart(
            ui.Mark(prior.curve.line(ui.PRIOR, "Prior").drawn),
            scale_curve(joint.s_a).line(ui.POSTERIOR, "Posterior", show=shared),
            scale_curve(apart.s_a).line(ui.POSTERIOR, a.label, show=~shared),
            scale_curve(apart.s_b).line(ui.Pen("posterior", 1.5), b.label, show=~shared),
            name="The SD of individuals",
            x_title=f"SD of individuals, {sigma}",
            key="sd_axes",
            part="spread",
        )
        with page.group():
            page.add(ui.h2("The model"))
            page.add(ui.equation(ui.term("Each observation", "observation"), page.normal_text(theta, sigma), sign="~"))
            page.add(ui.equation(f"Each group's {theta}", page.normal_text(f"{mu0:.12g}", f"{tau0:.6g}"), sign="~"))
            whose = ui.term(ui.where(shared, f"The shared {sigma}", f"Each group's {sigma}"), "shared sd")
            page.add(ui.equation(whose, prior.text, sign="~"))

    two_groups_code(setup, prior, shared, joint, apart, difference.cells[0])

    for name, figures in (("difference", difference), ("a", mean_a), ("b", mean_b)):
        figures.offer(page, name)
    page.offers(credibility=setup.level_text, effect_size=effect_text)
    page.offers(chance_above=ui.percent(above), a_exceeds_b=ui.percent(exceeds))
