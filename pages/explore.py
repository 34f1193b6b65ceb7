"""Explore: drag a slider, and watch the posterior move between the prior and the data."""

from normnorm import ui
from normnorm.core import limits
from normnorm.core.known_sd import FAR_APART
from normnorm.parts.explore import extras
from normnorm.parts.explore.measuring import Measuring
from normnorm.parts.known.model import Known, weight_bar
from normnorm.parts.scenario import ZOOMS

ZOOMED_REACH = 4.2  # In posterior SDs.


@ui.page("Explore", order=10, menu="Known SD", model="known")
def explore(page: ui.Page) -> None:
    known = Known(page)
    measuring = Measuring(known)
    now, units = known.now, known.in_units
    prior, likelihood, posterior = map(ui.term, ["prior", "likelihood", "posterior"])

    # What is in sight: a presenter reveals the curves in turn, and a teacher can hide the answer.
    reveal = page.number_input("reveal", "Curves revealed", 3, limits.whole(1, 3), show=False, kind="view")
    hide = page.checkbox("hide", "Hide the answer", show=False)
    interval = page.checkbox("interval", "Draw the interval", True, show=False)
    page.steps(reveal, ["1 Prior", "2 Likelihood", "3 Posterior"])
    page.remember(hide, False, when=page.present & page.moved(reveal) & (reveal == 3))
    step = ui.where(page.present | (page.parts_shown != ""), reveal, 3)
    has_prior, has_data = ~known.unset, (step >= 2) & measuring.has_data
    answered = has_prior & has_data & (step == 3) & ~hide

    # The question, and its answer so far
    doubt = ui.where(
        has_prior, f"Is {known.rounded(known.mu0)}{units} really the average?", "What is the true average?"
    )
    with page.when(~measuring.on):
        page.question(known.of_example(lambda example: example.question, doubt))
        known.story(show=has_data)
    with page.when(measuring.on):
        page.question("Can you find the hidden average?")
        page.story(
            "A true average has been drawn from the prior that you began with. Each measurement is that, plus noise."
        )
    believed = ui.b(f"{known.rounded(now.mu0)}{units}, give or take {known.rounded(now.tau0)}", cls="prior")
    measured = ui.b(f"{now.text(now.ybar)}{units}, give or take {now.text(now.se)}", cls="data")
    between = ui.b(f"{now.stretch(now.ends, 'and')}{units}", cls="posterior")
    distance = abs(now.mean - now.mu0) / now.sd
    doubted = ui.first((distance > 3, "No. "), (distance > 2, "Probably not. "), otherwise="Perhaps not. ")
    verdict = ui.first((distance > now.z, doubted), (distance > 2, "It just could be. "), otherwise="It could be. ")
    chance = ui.term(f"{known.level_text} probability", "credible interval")
    page.answer(f"Before any data, the {prior} says {believed}.", show=has_prior & ~has_data)
    page.answer(f"The data alone say {measured}.", show=has_data & ~answered)
    page.answer(ui.b(verdict, show=~measuring.on), f"With {chance}, it is between {between}.", show=answered)

    # The controls
    away = ui.where(now.ybar > now.mu0, 4, -4) * ui.hypot(now.tau0, now.se)
    further, vague = ui.round_to(known.ybar + away, abs(away) / 5), 10 * ui.maximum(now.tau0, now.se)
    page.guide(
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
    known.place_menu()
    page.add(*known.prior_sliders)
    page.add(known.sigma, show=step >= 2)
    page.add(known.n, known.ybar, show=(step >= 2) & ~measuring.on)
    page.add(known.level, show=step == 3)
    start_here = ui.link("Start here", "lessons", {"lesson": "start"})
    hint = f"You can also drag the curves by their rings. New to this? {start_here}"
    page.add(ui.p(hint, cls="quiet extra"), to="controls")
    measuring.buttons(offered=has_prior & (step == 3), answered=answered)

    # The table, and the weights that follow from it
    in_symbols = page.checkbox("symbols", "Formulas in the table", show=False)
    now.summary(page, (has_prior, has_data, answered), in_symbols)
    with page.when(answered):
        with page.group():
            page.add(weight_bar(now.prior_weight), now.mean_equation())
            worth = ui.counted(ui.brief(now.worth), "observation")
            page.say(f"The prior is worth {worth}, and that sets its {ui.term('weight')}.", quiet=True)
        page.warn(
            f"Prior and data are far apart: the sample mean is {ui.brief(now.surprise)} SDs from where the prior "
            "expects it. The posterior is no wider for that, so question the prior and the model. ",
            ui.button("Widen the prior", {**known.wide_prior, "refit": True, "rescale": True}, cls="extra"),
            show=now.surprise > FAR_APART,
        )
    with page.expander("Show more"):
        page.add(hide, in_symbols)
        ghost, spread = extras.ghost(known, answered, due=step == 3), extras.spread(known, has_data)
        tail, new = extras.tail(known, has_prior, answered, due=step == 3), extras.predictive(known, answered)
        extras.quantiles(known, answered)
        zoom = page.radio("zoom", "Axes", ZOOMS, also={"refit": True, "lock": False})
        lock = page.checkbox("lock", "Lock the axes", kind="problem")
        known.naming(known.is_example)
    known.notices()

    # The chart. Its axes allow for curves still to come, so that they hold still as each is revealed.
    marks = [now.curves(has_prior, has_data, answered, interval), ghost, spread, tail, new, measuring.marks(has_data)]
    x, y = ui.spans_of(marks, now.curves(has_prior, True, has_prior))
    zoomed = (zoom == "posterior") & answered
    page.chart(
        marks,
        known.prior_grips(has_prior),
        ui.grip(known.ybar, now.ybar, ui.peak(now.se), ui.LIKELIHOOD, show=has_data & ~measuring.on),
        x_title=known.mean_title,
        description=now.in_words(has_prior, has_data, answered),
        x=ui.spanning((now.posterior.within(ZOOMED_REACH), zoomed), (x, ~zoomed)),
        y=y,
        lock=lock,
    )

    with page.at("below"), page.when(has_prior), page.group("pair"):
        page.add(ui.div(ui.h2("The model"), known.model(answered), cls="group"))
        page.add(ui.div(ui.h2("The two formulas"), now.equations(page, answered), cls="group"), show=has_data)
    known.code("beyond", t=page.controls["t"], show=has_prior & has_data)
