"""Many groups: each estimate is pulled towards the others, and the noisy ones most."""

from normnorm import ui
from normnorm.core import limits
from normnorm.core.conflict import GroupsSummary, is_far_apart, mean_tail, spread_tail
from normnorm.core.many_groups import GroupsLikelihood, Pooling
from normnorm.core.quadrature import SKETCH, FixedScale, ScalePosterior
from normnorm.parts.curves import EitherScale, accuracy_for, mixture_curve, scale_curve
from normnorm.parts.groups.forest import forest
from normnorm.parts.groups.scripts import many_groups_code
from normnorm.parts.groups.setup import Setup, rounded
from normnorm.parts.groups.table import COLUMNS, LABEL, MOST_GROUPS, GroupTable, Reading
from normnorm.parts.known.model import weight_bar
from normnorm.parts.scale_prior import ScalePriorMenu
from normnorm.parts.summaries import Summary


def shares_a_row(rows: ui.Expr, others: ui.Expr) -> ui.Expr:
    """Whether some row is still recognisably one of the others: it has two of its three cells."""

    def alike(j: ui.Expr, k: ui.Expr) -> ui.Expr:
        return ui.where(ui.total(3, lambda cell: ui.where(rows[j][cell] == others[k][cell], 1, 0)) >= 2, 1, 0)

    return ui.total(ui.length(rows), lambda j: ui.total(ui.length(others), lambda k: alike(j, k))) > 0


def warn_of_conflict(setup: Setup, data: GroupsLikelihood, prior: ScalePriorMenu, tau: ui.Expr, fixed: ui.Expr) -> None:
    """`tau` is used while it is `fixed`, and otherwise its `prior`."""
    groups, held = GroupsSummary(ui, data.estimates, data.errors), FixedScale(ui, tau)
    from_spread = ScalePosterior(ui, prior.kernel, groups.spread_likelihood(), accuracy=SKETCH)
    far_mean = is_far_apart(mean_tail(data.mu0, data.tau0, EitherScale(fixed, held, from_spread), groups.mean))
    far_spread = is_far_apart(spread_tail(EitherScale(fixed, held, prior.prior), groups.squares, groups.size - 1))
    mean = "the estimates' average is far from where the prior expects the overall mean"
    spread = "the estimates differ far more than the prior on τ expects"
    far_prior = ~fixed & far_spread
    what = ui.first((far_prior & far_mean, f"{mean}, and {spread}"), (far_mean, mean), otherwise=spread)
    setup.warn_of_conflict(what, far_prior | far_mean)
    too_small = f"This τ and the data are far apart: the estimates differ far more than τ = {tau:.6g} would explain."
    setup.page.warn(too_small, show=fixed & far_spread)


@ui.page("Many groups", order=90, menu="Groups")
def many_groups(page: ui.Page) -> None:
    setup = Setup(page, "many_groups")
    level, units = setup.level, setup.in_units
    opening = setup.opening["groups"]
    groups = page.rows_input("groups", LABEL, COLUMNS, opening, most=MOST_GROUPS, show=False)
    table = GroupTable(page, groups)
    rows = table.rows
    count = ui.length(rows)
    names, estimates, errors = (ui.column(rows, place) for place in range(3))
    setup.settle([groups], foreign=~shares_a_row(groups, setup.start["groups"]))
    pooled_sd = page.number_input("pooled_sd", "The pooled SD", None, limits.SD, show=False)

    fixed, learned = page.tabs({"fixed": "Set the spread τ", "learn": "Let the data choose it"})
    ends = ui.extent(estimates)
    spread = ui.maximum((ends[1] - ends[0]) / 2, ui.extent(errors)[0])
    mu0, tau0, prior = setup.priors((ends[0], ends[1]), spread, "tau", "τ")
    half, reach = ui.round_to(spread / 2, spread / 2), ui.outward(0, 3 * ui.maximum(spread, ui.extent(errors)[1]), 3)
    tau = setup.prior_slider("tau", "Group spread", half, range=lambda _: reach, domain=limits.SD_OR_ZERO, symbol="τ")
    menu = ui.each(count, lambda j: [ui.text(j), names[j]])
    focus = page.selectbox("focus", "Look closer at", menu, show=False, kind="problem")
    j = ui.clamp(ui.either(ui.floor(ui.to_number(focus)), 0), 0, count - 1)
    page.show_as(focus, ui.text(j))

    # The posterior. What is printed comes from the exact one, and what is only drawn from a quicker sketch.
    data = GroupsLikelihood(ui, mu0, tau0, estimates, errors)
    learned_tau = ScalePosterior(ui, prior.kernel, data, accuracy=accuracy_for(level))
    rough_tau = ScalePosterior(ui, prior.kernel, data, accuracy=SKETCH)
    exact, sketch = (Pooling(data, EitherScale(fixed, FixedScale(ui, tau), one)) for one in (learned_tau, rough_tau))
    group = exact.group(j)
    own, overall, new, spread_out = (Summary(one, level, 2) for one in (group, exact.mu, exact.new_group, learned_tau))

    # The question and its answer
    summary = ui.where(count == 1, "One group, with a noisy estimate.", f"{count} groups, each with a noisy estimate.")
    setup.tell("What is each group's true value?", summary)
    between = ui.b(f"{own.between}{units}", cls="posterior")
    moved = f"{names[j]}: about {own.about}{units}, from an estimate of {rounded(estimates[j], errors[j])}. "
    page.answer(ui.b(moved), f"With {setup.sure}, it is between {between}.")
    pooled = f"The standard errors come from the pooled SD, {pooled_sd:.4g}, which was taken as known."
    page.story(pooled, show=ui.is_set(pooled_sd))
    table.say_what_is_left_out()
    warn_of_conflict(setup, data, prior, tau, fixed)
    tau_curve = scale_curve(learned_tau)
    with page.when(learned):
        prior.warn_if_cut_off(learned_tau)
        page.warn("The posterior of τ has two peaks: the groups may be alike, or not.", show=tau_curve.has_two_peaks)

    # The controls
    large = ui.round_to(3 * ui.maximum(spread, ui.extent(errors)[1]), spread)
    outlier: ui.Changes = {"example": "schools", "tab": "learn", "groups": [["School A", 80, 15], *opening[1:]]}
    page.guide(
        see=f"Each group has its own {ui.term('estimate')}, and under it the {ui.term('posterior')} for its true "
        f"value. The line between them is the pull of {ui.term('pooling')}. Tap a dot to choose a group. "
        "Drag a ring, and the others follow.",
        tries={
            "Set τ to 0: complete pooling, and one value for all": {"tab": "fixed", "tau": 0},
            "Make τ large: almost no pooling": {"tab": "fixed", "tau": large},
            "Let the data choose τ": {"tab": "learn"},
            "Open the eight schools with School A at 80: τ grows, and all are pulled less": outlier,
        },
        why=f"The most extreme estimates are usually part luck. A {ui.term('hierarchical model')} discounts each by "
        "how noisy it is. A random-effects meta-analysis is the very same model.",
    )
    setup.place_menu()
    setup.state_priors("the overall mean", scale=False)
    page.add(tau, show=fixed)
    with page.at("controls"):
        page.say("At 0 the groups are pooled into one. Further right, each stands more alone.", quiet=True, show=fixed)
    with page.when(learned):
        prior.place()
    page.add(focus)

    def with_groups(new: Reading) -> ui.Value:
        """A whole new table is a new problem, unless it is the first one of the user's own."""
        is_first = ~setup.is_example & ui.same(groups, opening)
        kept = {
            "focus": ui.text(ui.maximum(ui.index_of(ui.picked(new.names, new.used), names[j]), 0)),
            "pooled_sd": ui.where(ui.same(ui.column(new.groups, 2), ui.column(groups, 2)), pooled_sd, None),
        }
        wide = {prior.family.key: "half_cauchy"}  # With few groups, any upper bound on τ would shape the answer.
        first = ui.merged(kept, ui.where(prior.unset, wide, {}))
        return ui.first(
            (is_first, first), (shares_a_row(new.groups, groups), kept), otherwise={"example": "own", **wide}
        )

    with page.expander("Type or paste the groups", open=setup.menu == "own"):
        table.place(with_groups)
        page.add(setup.name, setup.unit, show=setup.is_example)
    with page.expander("Show more"):
        page.add(mu0, tau0, level)

    # The charts
    forest(page, setup, table, sketch, focus, j)
    page.chart(
        tau_curve.area(spread_out.ends),
        ui.Mark(prior.curve.line(ui.PRIOR, "Prior").drawn),
        tau_curve.line(ui.POSTERIOR, "Posterior"),
        spread_out.lane(ui.POSTERIOR, f"{setup.level_text} credible"),
        name="The spread between groups",
        x_title="Group spread τ",
        description=f"With {setup.level_text} probability, τ is between {spread_out.between}.",
        x=(0, tau_curve.span[1]),
        key="tau_axes",
        size=0.55,
        part="spread",
        show=learned,
    )
    page.caption(f"{setup.variable}: τ {ui.where(fixed, f'= {tau:.6g}', f'~ {prior.text}')}")

    # The figures, and why this group moves as far as it does
    shown = [own.row(names[j]), overall.row("Overall mean"), new.row("A new group"), spread_out.row("τ", learned)]
    setup.summary(shown, ui.text(names[j], own.cells[0]))
    pull = ui.total(exact.tau.count, lambda k: exact.tau.weights[k] * exact.pull(j, exact.tau.s[k]))
    with page.group():
        page.add(weight_bar(pull, ("Overall mean", "Its estimate")))
        error, weight = ui.term("standard error", "error of an estimate"), ui.term("weight")
        why = f"The larger that is beside τ, the more {weight} goes to the overall mean."
        averaged = ui.where(learned, " These weights are averaged over τ.", "")
        page.say(f"{names[j]} has a {error} of {errors[j]:.4g}. {why}{averaged}", quiet=True)

    # A second look
    with page.at("below"):
        with page.group("pair"):
            curve = mixture_curve(group)
            page.chart(
                curve.area(own.ends),
                mixture_curve(sketch.new_group).line(ui.PREDICTIVE, "A new group"),
                curve.line(ui.POSTERIOR, "Posterior"),
                ui.normal(estimates[j], errors[j], ui.LIKELIHOOD, "Its estimate"),
                name="One group",
                x_title=f"{names[j]}: {setup.variable}",
                key="group_axes",
                part="group",
            )
            with page.group():
                theta, normal = f"{page.mean_symbol}ⱼ", page.normal_text
                page.add(ui.h2("The model"))
                page.add(ui.equation([ui.term("Estimate"), " yⱼ"], normal(theta, "its standard error"), sign="~"))
                page.add(ui.equation(f"True value {theta}", normal("μ", "τ"), sign="~"))
                page.add(ui.equation([ui.term("Overall mean"), " μ"], normal(f"{mu0:.12g}", f"{tau0:.6g}"), sign="~"))
                spread_name = f"{ui.term('Group spread')} τ"
                page.add(ui.equation(spread_name, f"{tau:.6g}"), show=fixed)
                page.add(ui.equation(spread_name, prior.text, sign="~"), show=learned)
        with page.expander("Every group's figures"):
            cells = ui.each(count, lambda k: Summary(exact.group(k), level, 2).cells)
            every = ui.repeat(
                count, lambda k: ui.row(names[k], rounded(estimates[k], errors[k]), *(cells[k][c] for c in range(4)))
            )
            page.table("Every group", ["Estimate", *setup.columns], every)

    many_groups_code(setup, prior, data, ui.where(fixed, tau, None), learned_tau, overall.cells[0])

    for name, figures in (("group", own), ("overall", overall), ("new", new), ("tau", spread_out)):
        figures.offer(page, name)
    page.offers(credibility=setup.level_text, group_name=names[j], overall_weight=ui.percent(pull))
