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
        page.question("Set a prior, and then ask what if", show=~has_prior)
        with page.when(has_prior):
            prediction = Prediction(known)
            prediction.ask()
            prediction.explain()
            prediction.draw()
        known.notices()
        known.fold(*known.sliders)
        page.guide(
            see=f"The {posterior} lies between the {prior} and the {likelihood}, and the bar under it is the "
            f"{interval}. One thing is about to change. Say what the bar will do, and then look.",
            tries={
                "Take a smaller sample": prediction.turn_to("n"),
                "Move the data: does the width change?": prediction.turn_to("ybar"),
                "Be surer of the prior": prediction.turn_to("tau0"),
            },
            why=f"Two rules explain every case. More {precision}, from either side, narrows the interval. "
            "And its centre leans towards the side that has more.",
        )
        with page.when(has_prior):
            misconceptions(known)
            known.code(**prediction.on_show._asdict())

    with page.when(practising):
        practice = Practice(known, practising)
        practice.pose()
        practice.mark()
        practice.solve()
        practice.go_on()
        page.guide(
            see=f"A {prior} and a {likelihood}, whose {posterior} is yours to find. Each box is judged against your "
            "own earlier boxes, so one slip is blamed only once.",
            tries={"Start this problem again": practice.again},
            why=f"The whole update is two rules. Add the {precision} of the prior to that of the data, and weight "
            "each mean by its share.",
        )

    for_teachers(known, practice)


def misconceptions(known: Known) -> None:
    page, now, sigma = known.page, known.now, known.page.sd_symbol
    ask = partial(question, page, final=True)
    with page.at("below"), page.expander("Four things that students get wrong"), page.group("pair"):
        ask(
            "q_width",
            f"What is the SD of the {ui.term('likelihood')}, as it is drawn here?",
            {"sigma": sigma, "se": f"{sigma}/√n", "tau": "τ₀"},
            "se",
            f"{sigma} = {known.rounded(known.sigma)} is the spread of one observation. The mean of {now.n:,.0f} "
            f"varies by {sigma}/√n = {now.se:.3g}.",
        )
        ask(
            "q_midway",
            f"In general, where does the {ui.term('posterior mean')} lie?",
            {"midway": "Midway", "precise": "Nearer the more precise", "data": "At ȳ"},
            "precise",
            f"It weights μ₀ and ȳ by their precisions. With n = {now.n:,.0f}, the data have "
            f"{ui.percent(now.data_weight)} of the weight.",
        )
        ask(
            "q_conflict",
            f"With {sigma} known, ȳ lands far from μ₀. What happens to the posterior's width?",
            {"wider": "Wider", "same": "The same", "narrower": "Narrower"},
            "same",
            f"The width comes from τ₀, {sigma} and n alone, so conflict cannot widen it.",
        )
        ask(
            "q_individuals",
            f"What does the {ui.term('credible interval')} locate?",
            {"people": "Most individuals", "mean": "The population mean"},
            "mean",
            f"Individuals need the {ui.term('predictive interval')}. With n = {now.n:,.0f}, it is "
            f"{ui.brief(now.new.sd / now.sd)} times as wide.",
        )
