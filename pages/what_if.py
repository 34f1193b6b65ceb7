"""What if: commit to a prediction and then see why; or work a problem by hand."""

from functools import partial

from normnorm import ui
from normnorm.parts.known import Known
from normnorm.parts.question import question
from normnorm.parts.what_if.practice import Practice
from normnorm.parts.what_if.predict import Prediction
from normnorm.parts.what_if.teachers import for_teachers


@ui.page("What if", order=20, menu="Known SD", model="known")
def what_if(page: ui.Page) -> None:
    known = Known(page)
    predicting, practising = page.tabs({"predict": "Predict", "practice": "Practice"})
    prior, likelihood, posterior = (ui.term(name) for name in ("prior", "likelihood", "posterior"))
    precision, interval = ui.term("precision"), ui.term("credible interval")
    has_prior = ~known.prior.awaited

    with page.when(predicting):
        page.question("Set a prior first", show=~has_prior)
        with page.when(has_prior):
            prediction = Prediction(known)
            prediction.ask()
            prediction.explain()
            prediction.draw()
        known.notices()
        known.fold(*known.sliders)
        page.guide(
            see=f"The chart shows the {prior}, the {likelihood} and the {posterior}. The bar under it is the "
            f"{interval}. We will change one number. Predict how the interval will change, and then check.",
            tries={
                "Change the sample size": prediction.turn_to("n"),
                "Change the sample mean: does the width change?": prediction.turn_to("ybar"),
                "Change the prior SD": prediction.turn_to("tau0"),
            },
            why=f"More {precision}, from the prior or from the data, makes the interval narrower. Its centre is "
            "closer to whichever of the prior mean and the sample mean has more precision.",
        )
        with page.when(has_prior):
            misconceptions(known)
            known.code(**prediction.shown._asdict())

    with page.when(practising):
        practice = Practice(known, practising)
        practice.pose()
        practice.mark()
        practice.solve()
        practice.go_on()
        page.guide(
            see=f"The chart shows a {prior} and a {likelihood}, and your task is to find the {posterior}. If you make "
            "a mistake, we still tell you whether your method is right in the boxes that depend on it.",
            tries={"Start this problem again": practice.again},
            why=f"You need only two rules. Add the {precision} of the prior to the precision of the data. Then weight "
            "each mean by its share of the total precision.",
        )

    for_teachers(known, practice)


def misconceptions(known: Known) -> None:
    page, now, sigma = known.page, known.now, known.page.sd_symbol
    mu0, tau0 = known.mu0.symbol, known.tau0.symbol
    ask = partial(question, page, final=True)
    with page.at("below"), page.expander("Four questions that students often get wrong"), page.group("pair"):
        ask(
            "q_width",
            f"What is the SD of the {ui.term('likelihood')}, as it is drawn here?",
            {"sigma": sigma, "se": f"{sigma}/√n", "tau": tau0},
            "se",
            f"{sigma} = {known.rounded(known.sigma)} is the SD of one observation. With n = {now.n:,.0f}, "
            f"the SD of the sample mean is {sigma}/√n = {now.se:.3g}.",
        )
        ask(
            "q_midway",
            f"In general, where does the {ui.term('posterior mean')} lie?",
            {"midway": f"Halfway between {mu0} and ȳ", "precise": "Nearer the one with more precision", "data": "At ȳ"},
            "precise",
            f"It is an average of {mu0} and ȳ, weighted by their precisions. With n = {now.n:,.0f}, the data have "
            f"{ui.percent(now.data_weight)} of the weight.",
        )
        ask(
            "q_conflict",
            f"Suppose that {sigma} is known, and ȳ moves far away from {mu0}. What happens to the posterior's width?",
            {"wider": "It increases", "same": "It does not change", "narrower": "It decreases"},
            "same",
            f"With a Normal prior, the width depends only on {tau0}, {sigma} and n. It does not depend on ȳ.",
        )
        ask(
            "q_individuals",
            f"What is the {ui.term('credible interval')} meant to contain?",
            {"people": "Most individual values", "mean": "The population mean"},
            "mean",
            f"For an individual value, use the {ui.term('predictive interval')}. With n = {now.n:,.0f}, it is "
            f"{ui.brief(now.new.sd / now.sd)} times as wide.",
        )
