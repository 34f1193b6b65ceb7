"""A flat prior, under which the credible interval is the confidence interval."""

from normnorm import ui
from normnorm.core import limits
from normnorm.parts.known import Known
from normnorm.parts.priors import shapes
from normnorm.parts.summaries import Summary


def flat(known: Known) -> None:
    page, now, level = known.page, known.now, known.level_text
    figures = Summary(now.likelihood, known.level, shapes.PLACES)
    interval = ui.b(f"{figures.cells[2]} to {figures.cells[3]}{known.in_units}", cls="posterior")
    lower, upper = shapes.normal_figures(known).cells[2:]
    page.question("What if the prior treats all values equally?")
    page.answer(
        f"With a {ui.term('flat prior')}, the {level} {ui.term('credible interval')} equals the "
        f"{ui.term('confidence interval')}: {interval}. With the Normal prior it is {lower} to {upper}."
    )
    page.chart(
        ui.normal_area(*now.likelihood, figures.ends),
        shapes.normal_marks(known),
        ui.level(0.12 * ui.peak(now.se), ui.PRIOR, "Flat prior"),
        ui.normal(*now.likelihood, ui.POSTERIOR, "Posterior"),
        ui.normal(*now.likelihood, ui.LIKELIHOOD, "Likelihood"),
        figures.lane(ui.POSTERIOR, f"{level} credible"),
        figures.lane(ui.LIKELIHOOD, f"{level} confidence"),
        shapes.normal_lane(known),
        ui.grip(known.ybar, now.ybar, ui.peak(now.se), ui.LIKELIHOOD),
        name="Flat prior",
        x_title=known.mean_title,
        description=f"Under a flat prior the posterior is the scaled likelihood, with {figures.in_words()}. Under the "
        f"Normal prior it has mean {now.text(now.mean)} and SD {now.text(now.sd)}.",
        key="flat_axes",
    )
    shapes.beside_the_normal(known, "Flat prior", figures.cells)
    page.say(
        "The area under a flat prior is infinite, so it has no mean or SD. Its height in the chart has no meaning.",
        quiet=True,
        at="warnings",
    )

    page.guide(
        see=f"A {ui.term('flat prior')} multiplies the {ui.term('likelihood')} by the same number everywhere, so the "
        "posterior lies exactly on the likelihood. The grey curves are the Normal prior and its posterior.",
        tries={
            "Make the Normal prior very wide: the two answers agree": {
                "tau0": ui.minimum(ui.round_to(1000 * now.se, 1000 * now.se), limits.SD.hi)
            },
            "Use only one observation: a flat prior adds no precision": {"n": 1},
        },
        why="The two intervals have the same ends, but not the same meaning. Only the credible interval gives a "
        "probability for the population mean.",
    )
    page.add(known.ybar, known.n)
    figures.offer(page, "flat")
    shapes.code(known, "flat")
    shapes.caption(known, "a flat prior")
