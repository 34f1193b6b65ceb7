"""What Explore says: its question and answer, its guide, and its warning."""

from normnorm import ui
from normnorm.core.known_sd import FAR_APART
from normnorm.parts.explore.measuring import Measuring
from normnorm.parts.known import Known


def question(known: Known, measuring: Measuring, has_data: ui.Expr) -> None:
    """An example's question quotes no number, so it stays for as long as the example's name does."""
    page, name = known.page, known.given_name
    of_example = ui.pick(known.example, {key: example.question for key, example in known.examples.items()})
    own = ui.where(name == "", "What is the population mean?", f"What is the population mean of {name}?")
    with page.when(~measuring.on):
        page.question(ui.where((of_example != "") & (name == known.start["name"]), of_example, own))
        known.story(show=has_data & ~known.batches.exist)
    with page.when(measuring.on):
        page.question("What is the hidden true mean?")
        page.story(
            "The true mean was drawn at random from your starting prior. Each measurement adds a random error to it."
        )


def answer(known: Known, has_data: ui.Expr, answered: ui.Expr) -> None:
    """The answer so far: the prior's, the data's, or the posterior's."""
    page, now, units, batches = known.page, known.now, known.in_units, known.batches
    mean, sd = (
        ui.where(batches.exist, ui.fixed(carried, ui.places_for(now.tau0)), known.rounded(typed))
        for carried, typed in zip(now.prior, known.prior_sliders, strict=True)
    )
    believed = ui.b(f"mean {mean}{units} and SD {sd}", cls="prior")
    before = ui.where(batches.exist, f"Before batch {batches.count + 1}", "Before any data")
    request = ui.where(batches.awaited, " That batch has no data yet: set its sample size and sample mean.", "")
    page.answer(f"{before}, the {ui.term('prior')} has {believed}.{request}", show=~known.unset & ~has_data)

    measured = ui.b(f"{now.text(now.ybar)}{units}", cls="data")
    alone = ui.where(batches.exist, f"Batch {batches.count + 1} alone estimates", "The data alone estimate")
    page.answer(
        f"{alone} it as {measured}, with {ui.term('standard error')} {now.text(now.se)}.", show=has_data & ~answered
    )

    between = ui.b(f"{now.stretch(now.ends, 'and')}{units}", cls="posterior")
    chance = ui.term(f"{known.level_text} probability", "credible interval")
    page.answer(f"With {chance}, it is between {between}.", show=answered)


def guide(known: Known, measuring: Measuring) -> None:
    now = known.now
    prior, likelihood, posterior = map(ui.term, ["prior", "likelihood", "posterior"])
    away = ui.where(now.ybar > now.mu0, 4, -4) * ui.hypot(now.tau0, now.se)
    further, vague = ui.round_to(known.ybar + away, abs(away) / 5), 10 * ui.maximum(known.tau0, now.se)
    known.page.guide(
        see=f"The {prior} shows what you believe about the {ui.term('population mean')} before you see the data. The "
        f"{likelihood} shows how well each value fits the data. The {posterior} combines the two.",
        tries={
            "Use only 5 observations: see how much weight the prior gets": {**measuring.stop, "n": 5},
            "Make the prior wide: the data get nearly all the weight": {"tau0": ui.round_to(vague, vague)},
            "Move the sample mean: the posterior SD stays the same": {**measuring.stop, "ybar": further},
        },
        why="The posterior mean is a weighted average of the prior mean and the sample mean. The one with more "
        f"{ui.term('precision')} gets more weight. The posterior is narrower than both the prior and the likelihood.",
    )


def conflict_warning(known: Known) -> None:
    now, has_batches = known.now, known.batches.exist
    widen = {**known.wide_prior, "refit": True, "rescale": True}
    doubted = ui.where(has_batches, "that the batches come from the same population", "the prior and the model")
    known.page.warn(
        f"Prior and data are far apart: the sample mean is {ui.brief(now.surprise)} "
        f"{ui.term('SDs', 'sd of the prediction')} from the value that the prior predicts. The posterior does not get "
        f"wider to show this, so check {doubted}. ",
        ui.button("Widen the prior", widen, cls="extra", show=~has_batches),
        show=now.surprise > FAR_APART,
    )
