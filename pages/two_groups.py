"""Two groups: how much do their population means differ, and how much do their individuals still overlap?"""

from dataclasses import replace

from normnorm import ui
from normnorm.core import limits
from normnorm.parts.curves import scale_curve
from normnorm.parts.groups.scripts import two_groups_code
from normnorm.parts.groups.two import TwoGroupsModel
from normnorm.parts.question import question
from normnorm.parts.sample_conflict import far_from_priors

LARGE_WEIGHT = 0.2  # The page warns when the prior has more weight than this in a group's posterior mean.
GUESSES = {"low": "Under 30%", "even": "30 to 70%", "high": "70 to 95%", "sure": "Over 95%"}


@ui.page("Two groups", order=80, menu="Groups")
def two_groups(page: ui.Page) -> None:
    model = TwoGroupsModel(page)
    ask_and_answer(model)
    warn_about_the_priors(page, model)
    suggest_what_to_try(page, model)
    place_the_controls(page, model)
    draw_each_group(page, model)
    draw_the_difference(page, model)
    give_the_figures(page, model)
    state_the_model(page, model)
    two_groups_code(model)
    offer_to_lessons(page, model)


def ask_and_answer(model: TwoGroupsModel) -> None:
    samples = [
        f"The sample for {name} has size {group.n:,.0f} and mean {model.sample_mean(group)}."
        for name, group in ((model.name_a, model.a), (model.name_b, model.b))
    ]
    model.tell(f"Which group has the higher population mean{model.of_name}?", " ".join(samples))
    model.state_the_answer()


def warn_about_the_priors(page: ui.Page, model: TwoGroupsModel) -> None:
    (a, b), prior, shared = model.data, model.scale_prior, model.shared
    together = far_from_priors(a, prior, b), far_from_priors(b, prior, a)
    alone = far_from_priors(a, prior), far_from_priors(b, prior)
    far_mean, far_spread = (
        ui.where(shared, together[0][k] | together[1][k], alone[0][k] | alone[1][k]) for k in (0, 1)
    )
    mean, spread = (
        "a sample mean is far from the prior mean",
        "a sample SD is far larger than the prior on the SD predicts",
    )
    model.warn_of_conflict((far_mean, mean), (far_spread, spread))
    weight = model.prior_weight()
    model.offer_to_widen(
        f"The prior, with mean {model.mu0:.12g} and SD {model.tau0:.6g}, has {weight:.0%} of the weight in one "
        "group's posterior mean. It moves each posterior mean towards the prior mean.",
        (weight > LARGE_WEIGHT) & ~far_mean & ~far_spread,
    )
    two_peaks = "The posterior of the difference has two peaks, so a single number does not describe it well."
    page.warn(two_peaks, show=model.curve.has_two_peaks)
    prior.warn_if_cut_off(model.joint.s_a, show=shared)
    prior.warn_if_cut_off(model.apart.s_a, model.apart.s_b, show=~shared)


def suggest_what_to_try(page: ui.Page, model: TwoGroupsModel) -> None:
    half_an_sd = ui.round_to(model.spread / 2, model.spread / 2) * ui.where(model.difference.mean < 0, -1, 1)
    page.guide(
        see=f"The first chart shows the {ui.term('posterior')} for each group's population mean. The second shows the "
        "posterior for the difference between the two means. Its shaded area is the probability that the difference "
        "is above the threshold.",
        tries={
            "Set both sample sizes to 5, and see how the interval changes": {"n_a": 5, "n_b": 5},
            f"Move the threshold to {half_an_sd:.6g}": {"t": half_an_sd},
            "Open an example with one small sample, and assume one shared SD": {"example": "unequal", "sds": "shared"},
            "Open that example with separate SDs: the interval is wider": {"example": "unequal", "sds": "separate"},
        },
        why="You can be almost certain that two population means differ, even when individuals from the two groups "
        "are very similar. More data make the difference more precise, but they do not make individuals vary less.",
    )


def place_the_controls(page: ui.Page, model: TwoGroupsModel) -> None:
    model.place_menu()
    model.state_priors("each population mean")
    page.add(model.sds, model.t)
    both_means = ui.around((model.a.ybar + model.b.ybar) / 2, model.gap + model.spread)
    for group, letter in zip(model.groups, "AB", strict=True):
        page.slide(group.n, (1, ui.maximum(1000, 10 ** (ui.magnitude(group.n) + 1))), log=True, tint="data")
        page.slide(group.ybar, both_means, tint="data")
        page.slide(group.sd, ui.decades(ui.where(group.sd > 0, group.sd, model.spread)), log=True, tint="data")
        with page.expander(f"{letter}: {group.label}", open=letter == "A"):
            page.add(group.n, group.ybar, group.sd, group.label)
    with page.expander("The priors"):
        page.add(model.mu0, model.tau0)
        model.scale_prior.place()
    with page.expander("Show more"):
        page.add(model.level)
        page.add(model.name, model.unit, show=model.is_example)


def draw_each_group(page: ui.Page, model: TwoGroupsModel) -> None:
    a, b, individuals = model.name_a, model.name_b, model.individuals
    curve_a, curve_b = model.group_curves()
    pen = ui.Pen(ui.where(individuals, "predictive", "posterior"), 3, ui.where(individuals, ui.PREDICTIVE.dash, []))
    means = (
        f"With {model.level_text} probability, the population mean is between {model.mean_a.between} for {a}, "
        f"and between {model.mean_b.between} for {b}."
    )
    page.chart(
        curve_a.area(pen=pen),
        ui.Mark(ui.normal(model.mu0, model.tau0, ui.PRIOR, "Prior", show=~individuals).drawn),
        curve_a.line(pen, a),
        curve_b.line(replace(pen, width=1.5), b),
        name="Each group",
        x_title=f"{ui.where(individuals, 'One new individual', 'Population mean')}: {model.variable}",
        description=ui.where(individuals, "The likely values for one new individual from each group.", means),
        part="means",
    )


def draw_the_difference(page: ui.Page, model: TwoGroupsModel) -> None:
    difference, t, above = model.difference, model.t, ui.percent(model.above)
    page.chart(
        model.curve.area((t, limits.LARGEST), opacity=0.25),
        model.curve.line(ui.POSTERIOR, "Posterior"),
        ui.upright(t, ui.INK, f"{above} above {t:.12g}"),
        difference.lane(ui.POSTERIOR, f"{model.level_text} credible"),
        name="The difference",
        x_title=f"Difference: {model.name_a} − {model.name_b}",
        description=f"With {model.level_text} probability, the difference is between {difference.between}. "
        f"The probability that it is above {t:.12g} is {above}.",
        key="difference_axes",
        part="difference",
    )
    page.caption(f"{model.variable}: {model.name_a} (n = {model.a.n}) and {model.name_b} (n = {model.b.n})")


def give_the_figures(page: ui.Page, model: TwoGroupsModel) -> None:
    a, b = model.name_a, model.name_b
    rows = [model.mean_a.row(a), model.mean_b.row(b), model.difference.row("Difference")]
    model.summary(rows, ui.text(a, model.mean_a.cells[0]))
    with page.at("results"), page.group():
        sign = ui.where(model.difference.ends[0] < 0, f" It is negative if the mean is higher for {b}.", "")
        page.say(
            f"The {ui.term('difference')} is the population mean for {a} minus that for {b}.{sign} "
            f"The probability that it is above {model.t:.12g} is {ui.probability(model.above)}. "
            f"The {ui.term('effect size')} is {model.effect_size}."
        )
        ask_about_individuals(page, model)


def ask_about_individuals(page: ui.Page, model: TwoGroupsModel) -> None:
    """Students often confuse this probability with the one about the two means."""
    exceeds, individuals = model.exceeds, model.individuals
    with page.expander("Predict: how do two individuals compare?", part="individuals"):
        guess = question(
            page,
            "q_individuals",
            "Pick one new individual at random from each group. What is the probability that the one from "
            f"{model.name_a} has the higher value?",
            GUESSES,
            ui.first((exceeds < 0.3, "low"), (exceeds <= 0.7, "even"), (exceeds <= 0.95, "high"), otherwise="sure"),
            f"It is {ui.b(ui.percent(exceeds))}. The probability that this group has the higher population mean is "
            f"{ui.percent(model.above_zero)}. These are different questions, because individuals vary around their "
            "group's mean.",
        )
        page.also(guess, {individuals.key: True, "refit": True})
        page.add(individuals, show=(guess != "") | individuals)


def state_the_model(page: ui.Page, model: TwoGroupsModel) -> None:
    theta, sigma, prior, shared = page.mean_symbol, page.sd_symbol, model.scale_prior, model.shared
    with page.at("below"), page.group("pair"):
        page.chart(
            ui.Mark(prior.curve.line(ui.PRIOR, "Prior").drawn),
            scale_curve(model.joint.s_a).line(ui.POSTERIOR, "Posterior", show=shared),
            scale_curve(model.apart.s_a).line(ui.POSTERIOR, model.name_a, show=~shared),
            scale_curve(model.apart.s_b).line(ui.Pen("posterior", 1.5), model.name_b, show=~shared),
            name="The SD of individuals",
            x_title=f"SD of individuals, {sigma}",
            key="sd_axes",
            part="spread",
        )
        with page.group():
            page.add(ui.h2("The model"))
            page.add(ui.equation(ui.term("Each observation", "observation"), page.normal_text(theta, sigma), sign="~"))
            page.add(ui.equation(f"Each group's {theta}", model.mean_prior_text(), sign="~"))
            whose = ui.term(ui.where(shared, f"The shared {sigma}", f"Each group's {sigma}"), "shared sd")
            page.add(ui.equation(whose, prior.text, sign="~"))


def offer_to_lessons(page: ui.Page, model: TwoGroupsModel) -> None:
    for name, figures in (("difference", model.difference), ("a", model.mean_a), ("b", model.mean_b)):
        figures.offer(page, name)
    page.offers(credibility=model.level_text, effect_size=model.effect_size)
    page.offers(chance_above=ui.percent(model.above), a_exceeds_b=ui.percent(model.exceeds))
