"""What Explore says: its question and answer, its guide, and its warning."""

from normnorm import ui
from normnorm.core.known_sd import FAR_APART
from normnorm.parts.explore.measuring import Measuring
from normnorm.parts.known import Known


def question(known: Known, measuring: Measuring, has_data: ui.Expr) -> None:
    page, guess = known.page, f"{known.rounded(known.mu0)}{known.in_units}"
    doubt = ui.where(known.unset, "What is the true average?", f"Is {guess} really the average?")
    with page.when(~measuring.on):
        page.question(known.of_example(lambda example: example.question, doubt))
        known.story(show=has_data & ~known.batches.exist)
    with page.when(measuring.on):
        page.question("Can you find the hidden average?")
        page.story(
            "A true average has been drawn from the prior that you began with. Each measurement is that, plus noise."
        )


def answer(known: Known, measuring: Measuring, has_data: ui.Expr, answered: ui.Expr) -> None:
    """The answer so far: the prior's, the data's, or the posterior's."""
    page, now, units, batches = known.page, known.now, known.in_units, known.batches
    mean, sd = (
        ui.where(batches.exist, ui.fixed(carried, ui.places_for(now.tau0)), known.rounded(typed))
        for carried, typed in zip(now.prior, known.prior_sliders, strict=True)
    )
    believed = ui.b(f"{mean}{units}, give or take {sd}", cls="prior")
    before = ui.where(batches.exist, f"Before batch {batches.count + 1}", "Before any data")
    request = ui.where(batches.awaited, " That batch has no data yet: set its size and mean.", "")
    page.answer(f"{before}, the {ui.term('prior')} says {believed}.{request}", show=~known.unset & ~has_data)

    measured = ui.b(f"{now.text(now.ybar)}{units}, give or take {now.text(now.se)}", cls="data")
    alone = ui.where(batches.exist, f"Batch {batches.count + 1} alone says", "The data alone say")
    page.answer(f"{alone} {measured}.", show=has_data & ~answered)

    between = ui.b(f"{now.stretch(now.ends, 'and')}{units}", cls="posterior")
    distance = abs(now.mean - known.mu0) / now.sd
    doubted = ui.first((distance > 3, "No. "), (distance > 2, "Probably not. "), otherwise="Perhaps not. ")
    verdict = ui.first((distance > now.z, doubted), (distance > 2, "It just could be. "), otherwise="It could be. ")
    chance = ui.term(f"{known.level_text} probability", "credible interval")
    page.answer(ui.b(verdict, show=~measuring.on), f"With {chance}, it is between {between}.", show=answered)


def guide(known: Known, measuring: Measuring) -> None:
    now = known.now
    prior, likelihood, posterior = map(ui.term, ["prior", "likelihood", "posterior"])
    away = ui.where(now.ybar > now.mu0, 4, -4) * ui.hypot(now.tau0, now.se)
    further, vague = ui.round_to(known.ybar + away, abs(away) / 5), 10 * ui.maximum(known.tau0, now.se)
    known.page.guide(
        see=f"The {prior} is your belief about the average before the data, and the {likelihood} is what the data "
        f"alone say. The {posterior} joins the two.",
        tries={
            "Measure only 5 values: see how much weight the prior gets": {**measuring.stop, "n": 5},
            "Be vague at first: the data get nearly all the weight": {"tau0": ui.round_to(vague, vague)},
            "Move the data away: the posterior follows, but gets no wider": {**measuring.stop, "ybar": further},
        },
        why=f"Evidence does not replace a belief: it is averaged with it. Whichever has more {ui.term('precision')} "
        "counts for more, and together they are surer than either.",
    )


def conflict_warning(known: Known) -> None:
    now, has_batches = known.now, known.batches.exist
    widen = {**known.wide_prior, "refit": True, "rescale": True}
    doubted = ui.where(has_batches, "whether the batches measure the same thing", "the prior and the model")
    known.page.warn(
        f"Prior and data are far apart: the sample mean is {ui.brief(now.surprise)} SDs from where the prior "
        f"expects it. The posterior is no wider for that, so question {doubted}. ",
        ui.button("Widen the prior", widen, cls="extra", show=~has_batches),
        show=now.surprise > FAR_APART,
    )
