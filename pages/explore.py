"""Explore: drag a slider, and watch the posterior move between the prior and the data."""

from normnorm import ui
from normnorm.core import limits
from normnorm.parts.explore import axes, extras, words
from normnorm.parts.explore.measuring import Measuring
from normnorm.parts.explore.sequence import BatchSequence
from normnorm.parts.known import Known
from normnorm.parts.known.equations import model_equations, update_equations, weight_bar, weighted_mean
from normnorm.parts.scenario import ZOOMS


@ui.page("Explore", order=10, menu="Known SD", model="known")
def explore(page: ui.Page) -> None:
    # Five pages share these five sliders, so Known declares them, in parts/scenario.py, and each page places them.
    known = Known(page, uses_batches=True)
    prior_mean, prior_sd = known.mu0, known.tau0
    population_sd, sample_size, sample_mean = known.sigma, known.n, known.ybar
    sequence, measuring = BatchSequence(known), Measuring(known)
    now, batches = known.now, known.batches  # `now` is the posterior, worked out from the sliders on every frame.

    # What is shown: a presenter reveals the curves in turn, and a teacher can hide the answer.
    reveal = page.number_input("reveal", "Curves revealed", 3, limits.whole(1, 3), show=False, kind="view")
    hide = page.checkbox("hide", "Hide the answer", show=False)
    interval = page.checkbox("interval", "Draw the interval", True, show=False)
    page.steps(reveal, ["1 Prior", "2 Likelihood", "3 Posterior"])
    page.remember(hide, False, when=page.present & page.moved(reveal) & (reveal == 3))
    step = ui.where(page.present | (page.parts_shown != ""), reveal, 3)
    has_prior, has_data = ~known.unset, (step >= 2) & measuring.has_data
    answered = has_prior & has_data & (step == 3) & ~hide

    # The question, and its answer so far
    words.question(known, measuring, has_data)
    sequence.story()
    words.answer(known, has_data, answered)

    # The controls
    words.guide(known, measuring)
    known.place_menu()
    page.add(prior_mean)
    page.add(prior_sd)
    page.add(population_sd, show=step >= 2)
    page.add(sample_size, show=(step >= 2) & ~measuring.on)
    page.add(sample_mean, show=(step >= 2) & ~measuring.on)
    page.add(known.level, show=step == 3)
    page.add(ui.p("Or drag the rings on the curves.", cls="quiet extra"), to="controls")
    measuring.buttons(offered=has_prior & (step == 3), answered=answered)

    # The table, and the weights that follow from it
    in_symbols = page.checkbox("symbols", "Formulas in the table", show=False)
    now.summary(page, (has_prior, has_data, answered), in_symbols)
    with page.when(answered):
        with page.when(~(page.present & batches.exist)), page.group():  # A projector has room for one or the other.
            page.add(weight_bar(now.prior_weight), weighted_mean(now))
            worth = ui.counted(ui.brief(now.worth), "observation")
            page.say(f"The prior has as much {ui.term('weight')} as {worth}.", quiet=True)
        words.conflict_warning(known)
    sequence.table(has_prior, has_data, answered)
    with page.expander("Show more"):
        sequence.button(ready=answered & ~measuring.on)
        page.add(hide, in_symbols)
        pinned, spread = extras.pinned(known, answered, due=step == 3), extras.spread(known, has_data)
        tail, new = extras.tail(known, has_prior, answered, due=step == 3), extras.predictive(known, answered)
        extras.quantiles(known, answered)
        zoom = page.radio("zoom", "Axes", ZOOMS, also={"refit": True, "lock": False})
        lock = page.checkbox("lock", "Lock the axes", kind="problem")
        known.naming(known.is_example)
    known.notices()

    # The chart
    earlier, others = sequence.marks(has_prior), [pinned, spread, tail, new, measuring.marks(has_data)]
    runs_off = axes.prior_runs_off(known, (has_data | batches.exist) & ~measuring.on)
    x, y = axes.spans(known, [earlier, others], has_prior, runs_off, zoomed=(zoom == "posterior") & answered)
    page.chart(
        [earlier, now.curves(has_prior, has_data, answered, interval), others],
        known.prior_grips(has_prior),
        ui.grip(sample_mean, now.ybar, ui.peak(now.se), ui.LIKELIHOOD, show=has_data & ~measuring.on),
        x_title=known.mean_title,
        description=now.in_words(has_prior, has_data, answered),
        x=x,
        y=y,
        lock=lock,
    )

    with page.at("below"), page.when(has_prior), page.group("pair"):
        page.add(ui.div(ui.h2("The model"), model_equations(page, now, answered), cls="group"))
        page.add(
            ui.div(ui.h2("How the posterior is calculated"), update_equations(page, now, answered), cls="group"),
            show=has_data,
        )
    known.code("beyond", t=page.controls["t"], variable=sequence.variable_for_script, show=has_prior & has_data)
