"""Coverage: run one study many times, and count how often each kind of interval contains the true mean."""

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
    page.question(f"Does a {level} interval contain the true mean {level} of the time?")
    misses = (1 - studies.coverage) / (1 - known.level)
    verdict = ui.first(
        (misses > 1 + NOTICEABLE, ["No, less often.", " The prior mean is too far from the true mean."]),
        (misses < 1 - NOTICEABLE, ["Here, even more often.", " The prior mean is close enough to help."]),
        otherwise=["Yes, very nearly.", ""],
    )
    how_often = ui.b(f"{studies.share(studies.coverage)} of the time", cls="posterior")
    if_fixed = f"If the true mean is {known.rounded(theta)}{known.in_units}"
    story = "Imagine many populations, whose true means vary just as the prior says. We take one sample from each."
    page.answer(ui.b(verdict[0]), f" {if_fixed}, the {credible} contains it {how_often}.{verdict[1]}", show=fixed)
    result = f"The {credible} contains that population’s mean {how_often}."
    page.answer(ui.b("Yes, if the prior is right."), f" {story} {result}", show=~fixed)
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
        page.button("New samples", studies.seed.again)
        go_wrong = wrong | {"refit": True, "rescale": True}
        page.button(f"Try a wrong prior, with n = {few:,.0f}", go_wrong, primary=True, show=~fixed)
        page.button("Make the prior right", leave | {"truth": "drawn", "refit": True}, show=fixed)
        page.add(ui.span("Each line is one interval. ", ui.span("◆", cls="miss"), " marks a miss.", cls="quiet"))

    # The controls
    page.guide(
        see=f"We simulate {STUDIES} studies, and each line is the interval from one study. A ◆ marks an interval that "
        "misses the true mean. Either each study has its own true mean, drawn at random from the prior, or all have "
        f"the same true mean. The {credible} uses the prior, and the {confidence} does not.",
        tries={
            "Use a wrong prior and a small sample: many intervals miss": wrong,
            "Use the same prior and a large sample: far fewer miss": wrong | {"n": many},
            "Make the true mean equal the prior mean: fewer miss": wrong | {"theta": known.mu0},
        },
        why=f"A confidence interval has the stated {ui.term('coverage')} for every true mean. With a Normal prior, a "
        "credible interval is shorter. But it has the stated coverage only on average, over true means that are "
        "drawn from the prior. If the prior is badly wrong, it misses often.",
    )
    page.add(studies.truth)
    page.add(theta, show=fixed)
    page.add(known.n, *known.prior_sliders)
    known.fold(known.sigma, known.level, studies.seed.control)

    with page.at("below"):
        page.add(ui.h2("How coverage depends on the true mean"))
        coverage_curve(known, studies)
        null = beside_the_classical(known, studies)
    known.code("coverage", theta=studies.centre, spread=studies.spread, null=null)
    truth = ui.where(fixed, f"= {theta}", "drawn from the prior")
    page.caption(f"{known.caption}; {page.mean_symbol} {truth}, seed {studies.seed.control}. {counts}.")
