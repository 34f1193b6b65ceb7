"""Coverage: run one study many times, and count how often each kind of interval catches the truth."""

from normnorm import ui
from normnorm.core import limits
from normnorm.parts.coverage.classical import beside_the_classical, coverage_curve
from normnorm.parts.coverage.studies import STUDIES, Studies
from normnorm.parts.known import Known

NOTICEABLE = 0.03  # A change in how often an interval misses, as a share of how often it claims to.


@ui.page("Coverage", order=50, menu="Known SD", model="known")
def coverage(page: ui.Page) -> None:
    known = Known(page)
    studies = Studies(known)
    level, fixed, theta = known.level_text, studies.fixed, studies.theta
    credible, confidence = ui.term("credible interval"), ui.term("confidence interval")

    # The question and its answer
    page.question(f"Does a {level} interval catch the truth {level} of the time?")
    misses = (1 - studies.coverage) / (1 - known.level)
    verdict = ui.first(
        (misses > 1 + NOTICEABLE, ["Not here.", ": the prior pulls it away"]),
        (misses < 1 - NOTICEABLE, ["More often, here.", ": the prior is near enough to help"]),
        otherwise=["Just about.", ""],
    )
    how_often = ui.b(f"covers {studies.share(studies.coverage)} of the time", cls="posterior")
    if_fixed = f"If the true average is {known.rounded(theta)}{known.in_units}"
    if_drawn = "When each study's true average really comes from the prior"
    page.answer(ui.b(verdict[0]), f" {if_fixed}, the {credible} {how_often}{verdict[1]}.", show=fixed)
    page.answer(ui.b("Yes, if the prior is right."), f" {if_drawn}, the {credible} {how_often}.", show=~fixed)
    known.notices()
    page.withheld = known.prior.awaited

    # The studies, with their two buttons right under them
    with page.at("stage"), page.group("compared"):
        counts = studies.charts()
    worth = known.now.worth
    # With few observations the prior has over two thirds of the weight, and with many hardly any.
    few = ui.clamp(ui.rounded(0.45 * worth), 1, known.n)
    many = ui.clamp(ui.rounded(ui.round_to(20 * worth, 20 * worth)), 50, limits.SIZE.hi)
    # The wrong prior works on a copy of the numbers, which lasts as long as their problem does.
    copied = page.state("copied_from", kind="view")
    leave: dict[str, ui.Value] = {copied.key: None}
    page.demonstration(copied == page.problem_id, leave)
    known.say_it_is_a_copy(f"This demonstration has its own numbers, with n = {known.n:,.0f}.", leave)
    wrong: dict[str, ui.Value] = {copied.key: page.problem_id, "truth": "fixed", "n": few}
    wrong["theta"] = studies.out_of_reach(few)
    with page.at("warnings"), page.group("row", part="again"):
        page.button("Run them again", studies.seed.again)
        go_wrong = wrong | {"refit": True, "rescale": True}
        page.button(f"Try a wrong prior, with n = {few:,.0f}", go_wrong, primary=True, show=~fixed)
        page.button("Make the prior right", leave | {"truth": "drawn", "refit": True}, show=fixed)
        page.add(ui.span(ui.span("◆", cls="miss"), " marks a miss", cls="quiet"))

    # The controls
    page.guide(
        see=f"The same study is run {STUDIES} times, and each line is one study's interval. A ◆ marks one that missed "
        f"the true average. The {credible} uses the prior, and the {confidence} does not.",
        tries={
            "A wrong prior and a small sample: many intervals miss": wrong,
            "The same prior and a large sample: the data repair most of it": wrong | {"n": many},
            "A prior that is spot on: shorter intervals that miss less": wrong | {"theta": known.mu0},
        },
        why=f"A confidence interval keeps its {ui.term('coverage')} whatever the truth is. A credible interval is "
        "shorter, and keeps it on average over the prior. So it is only as good as the prior.",
    )
    page.add(studies.truth)
    page.add(theta, show=fixed)
    page.add(known.n, *known.prior_sliders)
    known.fold(known.sigma, known.level, studies.seed.control)

    with page.at("below"):
        page.add(ui.h2("Coverage at every true average"))
        coverage_curve(known, studies)
        null = beside_the_classical(known, studies)
    known.code("coverage", theta=studies.centre, spread=studies.spread, null=null)
    truth = ui.where(fixed, f"= {theta}", "drawn from the prior")
    page.caption(f"{known.caption}; {page.mean_symbol} {truth}, seed {studies.seed.control}. {counts}.")
