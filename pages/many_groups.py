"""Many groups: each estimate shrinks towards the overall mean, and the least precise ones shrink most."""

from normnorm import ui
from normnorm.parts.curves import mixture_curve
from normnorm.parts.groups.conflicts import warn_of_conflicts
from normnorm.parts.groups.forest import forest
from normnorm.parts.groups.many import ManyGroupsModel
from normnorm.parts.groups.scripts import many_groups_code
from normnorm.parts.known import weight_bar
from normnorm.parts.summaries import Summary


@ui.page("Many groups", order=90, menu="Groups")
def many_groups(page: ui.Page) -> None:
    model = ManyGroupsModel(page)
    ask_and_answer(page, model)
    warn_about_the_priors(page, model)
    suggest_what_to_try(page, model)
    place_the_controls(page, model)
    forest(model)
    draw_the_spread(page, model)
    give_the_figures(page, model)
    with page.at("below"):
        with page.group("pair"):
            draw_one_group(page, model)
            state_the_model(page, model)
        list_every_group(page, model)
    many_groups_code(model)
    offer_to_lessons(page, model)


def ask_and_answer(page: ui.Page, model: ManyGroupsModel) -> None:
    count, own, units = model.count, model.own, model.in_units
    groups = ui.where(count == 1, "There is one group. It has", f"There are {count} groups. Each has")
    model.tell(f"What is the true value{model.of_name} in each group?", f"{groups} an estimate and a standard error.")
    about = ui.b(f"For {model.chosen_name}, the true value is about {own.about}{units}. ")
    between = ui.b(f"{own.between}{units}", cls="posterior")
    estimate = model.estimate_text(model.chosen)
    page.answer(about, f"With {model.sure}, it is between {between}. Its own estimate is {estimate}.")
    pooled = f"The standard errors come from the pooled SD, {model.pooled_sd:.4g}, which is treated as known."
    page.story(pooled, show=ui.is_set(model.pooled_sd))
    model.table.say_what_is_left_out()


def warn_about_the_priors(page: ui.Page, model: ManyGroupsModel) -> None:
    warn_of_conflicts(model)
    with page.when(model.learned):
        model.scale_prior.warn_if_cut_off(model.learned_tau)
        two_peaks = "The posterior of τ has two peaks: both a small spread and a larger one are plausible."
        page.warn(two_peaks, show=model.tau_curve.has_two_peaks)


def suggest_what_to_try(page: ui.Page, model: ManyGroupsModel) -> None:
    others = model.opening["groups"][1:]
    outlier: ui.Changes = {"example": "schools", "tab": "learn", "groups": [["School A", 80, 15], *others]}
    page.guide(
        see=f"Each row shows one group's own {ui.term('estimate')}, and below it the {ui.term('posterior')} for its "
        f"true value. The line that joins them shows how far {ui.term('pooling')} moves the estimate. Tap a dot to "
        "select a group. Drag a ring to change an estimate, and watch the other posteriors.",
        tries={
            "Set τ to 0: all groups have the same true value (complete pooling)": {"tab": "fixed", "tau": 0},
            "Make τ large: each posterior is close to its own estimate": {"tab": "fixed", "tau": model.large_tau},
            "Estimate τ from the data": {"tab": "learn"},
            "Open the eight schools with School A at 80: τ is larger, so there is less pooling": outlier,
        },
        why="The highest and lowest estimates are usually extreme partly by chance. "
        f"A {ui.term('hierarchical model')} moves each estimate towards the overall mean, and gives the least precise "
        "estimates the least weight. A random-effects meta-analysis uses the same model.",
    )


def place_the_controls(page: ui.Page, model: ManyGroupsModel) -> None:
    model.place_menu()
    model.state_priors("the overall mean", scale=False)
    with page.when(model.fixed), page.at("controls"):
        page.add(model.tau)
        meaning = "τ is the SD of the groups' true values. At 0 they are all equal. A larger τ gives less pooling."
        page.say(meaning, quiet=True)
    with page.when(model.learned):
        model.scale_prior.place()
    page.add(model.focus)
    with page.expander("Type or paste the groups", open=model.menu == "own"):
        model.table.place(model.changes_with)
        page.add(model.name, model.unit, show=model.is_example)
    with page.expander("Show more"):
        page.add(model.mu0, model.tau0, model.level)


def draw_the_spread(page: ui.Page, model: ManyGroupsModel) -> None:
    curve, spread, prior = model.tau_curve, model.spread, model.scale_prior
    page.chart(
        curve.area(spread.ends),
        ui.Mark(prior.curve.line(ui.PRIOR, "Prior").drawn),
        curve.line(ui.POSTERIOR, "Posterior"),
        spread.lane(ui.POSTERIOR, f"{model.level_text} credible"),
        name="The spread between groups",
        x_title="SD between groups, τ",
        description=f"With {model.level_text} probability, τ is between {spread.between}.",
        x=(0, curve.span[1]),
        key="tau_axes",
        size=0.55,
        part="spread",
        show=model.learned,
    )
    page.caption(f"{model.variable}: τ {ui.where(model.fixed, f'= {model.tau:.6g}', f'~ {prior.text}')}")


def give_the_figures(page: ui.Page, model: ManyGroupsModel) -> None:
    """The summary table, and the weights in the selected group's posterior mean."""
    name = model.chosen_name
    rows = [model.own.row(name), model.overall.row("Overall mean"), model.new.row("A new group")]
    model.summary([*rows, model.spread.row("τ", model.learned)], ui.text(name, model.own.cells[0]))
    with page.group():
        page.add(weight_bar(model.pull, ("Overall mean", "Its estimate")))
        error, weight = ui.term("standard error", "error of an estimate"), ui.term("weight")
        why = f"The larger this is compared with τ, the more {weight} the overall mean gets."
        averaged = ui.where(model.learned, " These weights are averages over the posterior of τ.", "")
        page.say(f"{name} has a {error} of {model.errors[model.chosen]:.4g}. {why}{averaged}", quiet=True)


def draw_one_group(page: ui.Page, model: ManyGroupsModel) -> None:
    curve = mixture_curve(model.chosen_posterior)
    page.chart(
        curve.area(model.own.ends),
        mixture_curve(model.sketch.new_group).line(ui.PREDICTIVE, "A new group"),
        curve.line(ui.POSTERIOR, "Posterior"),
        ui.normal(model.estimates[model.chosen], model.errors[model.chosen], ui.LIKELIHOOD, "Its estimate"),
        name="One group",
        x_title=f"{model.chosen_name}: {model.variable}",
        key="group_axes",
        part="group",
    )


def state_the_model(page: ui.Page, model: ManyGroupsModel) -> None:
    theta, normal, spread = f"{page.mean_symbol}ⱼ", page.normal_text, f"{ui.term('Group spread')} τ"
    with page.group():
        page.add(ui.h2("The model"))
        page.add(ui.equation([ui.term("Estimate"), " yⱼ"], normal(theta, "its standard error"), sign="~"))
        page.add(ui.equation(f"True value {theta}", normal("μ", "τ"), sign="~"))
        page.add(ui.equation([ui.term("Overall mean"), " μ"], model.mean_prior_text(), sign="~"))
        page.add(ui.equation(spread, f"{model.tau:.6g}"), show=model.fixed)
        page.add(ui.equation(spread, model.scale_prior.text, sign="~"), show=model.learned)


def list_every_group(page: ui.Page, model: ManyGroupsModel) -> None:
    cells = ui.each(model.count, lambda j: Summary(model.exact.group(j), model.level, 2).cells)

    def row(j: ui.Expr) -> ui.Node:
        return ui.row(model.labels[j], model.estimate_text(j), *(cells[j][c] for c in range(len(model.columns))))

    with page.expander("Results for every group"):
        page.table("Every group", ["Estimate", *model.columns], ui.repeat(model.count, row))


def offer_to_lessons(page: ui.Page, model: ManyGroupsModel) -> None:
    for name, figures in (("group", model.own), ("overall", model.overall), ("new", model.new), ("tau", model.spread)):
        figures.offer(page, name)
    page.offers(credibility=model.level_text, group_name=model.chosen_name, overall_weight=ui.percent(model.pull))
