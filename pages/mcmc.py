"""MCMC: watch a random walk find the posterior, and check it against the exact answer."""

from normnorm import ui
from normnorm.parts.mcmc import report, sampling
from normnorm.parts.mcmc.charts import Charts
from normnorm.parts.mcmc.run import Run
from normnorm.parts.question import question
from normnorm.parts.unknown import Unknown


@ui.page("MCMC", order=70, menu="Unknown SD", model="unknown")
def mcmc(page: ui.Page) -> None:
    unknown = Unknown(page)
    run = Run(unknown)
    charts, player = Charts(run), run.player
    theta, sigma, posterior = page.mean_symbol, page.sd_symbol, ui.term("posterior")

    # The question, and what the chains are doing
    page.question("Can a random walk find the posterior?")
    page.story(
        f"Most posteriors have no formula, so {ui.term('MCMC')} wanders about, lingering where the {posterior} is "
        "high. Here we can check it."
    )
    unknown.notices()
    unknown.say_it_is_a_copy("This lesson has its own data.", run.leave)
    has_prior, page.withheld = ~unknown.unset, unknown.awaited
    with page.when(has_prior):
        with page.group("steady"):
            report.step(run)
            report.verdict(run)
        unknown.warn_of_conflict(~page.demonstrating)  # The lesson with two modes is a conflict on purpose.
        page.waiting(run.answer, "Running the chains…")
        with page.at("intro"):
            page.needs_app("A run with numbers or settings of your own", show=~run.answer.current)
            ready_made = ui.button("Use the sleep study instead", {"example": "sleep", "lesson": "first"})
            page.add(ui.div(ready_made, cls="row"), show=(page.server == "none") & ~run.answer.current)
        charts.walk()
        with page.at("stage"), page.group("stack abreast"):
            charts.trace(run.m, part="trace")
            charts.histogram(run.m, part="histogram")

    # The controls
    run.clicker()
    with page.when(~unknown.awaited):
        player.place()
        page.add(run.lesson)
    with page.at("controls"), page.when(has_prior & run.finished):
        report.checks(run)
    page.guide(
        see=f"Each point on the map is a pair: an average {theta} and an SD {sigma}. A {ui.term('chain')} hops from "
        f"pair to pair, and × marks a hop that it refused. The {ui.term('trace')} follows {theta} from step to step, "
        f"and the histogram piles up those {ui.term('draws', 'draw')}.",
        tries={
            "Run four chains from far apart: do they end up alike?": run.lessons["healthy"],
            "Take tiny steps: the chains creep": run.lessons["small_steps"],
            "Take huge steps: nearly all are rejected": run.lessons["large_steps"],
        },
        why=f"A step needs only a {ui.term('ratio')} of prior times likelihood, so MCMC works for models that no one "
        "can solve. But it can go wrong without a word, which is why we run several chains and check them.",
    )
    page.add(run.hide)
    unknown.state_prior(
        f"The priors are {ui.b(unknown.laws[0], cls='prior')} and {ui.b(unknown.laws[1], cls='prior')}."
    )
    with page.expander("1. Define the model", open=unknown.prior.was_needed):
        unknown.place_mean_prior()
        unknown.place_sd_prior()
        page.add(unknown.level)
    with page.expander("2. Compile: data, starts, seed"):
        page.add(unknown.example)
        unknown.naming(~unknown.is_example)
        page.add(*unknown.data_sliders, run.starts)
        with page.group("row ends"):
            page.add(run.seed.control, ui.button("New seed", run.seed.again))
    with page.expander("3. Simulate"):
        page.add(run.method, run.chains, run.draws, run.burn_in)
        page.add(run.stride, show=run.method == "metropolis")
        page.add(charts.first_100)

    # For a second look
    with page.at("below"), page.when(has_prior):
        with page.when(run.finished), page.group("pair"):
            report.tables(run)
        with page.group("pair"):
            with page.group():
                page.add(ui.h2("The model, and the same for JAGS"), *unknown.model())
                page.say(f"{unknown.variable}: {unknown.sample_text}.", quiet=True)
                page.say(
                    "JAGS's dnorm takes a precision, not an SD. Its m is the average, and its s the SD.", quiet=True
                )
            page.add(ui.listing("JAGS model", unknown.jags_model(), data_part="formulas"))
        with page.expander("The SD's trace and histogram"), page.group("pair"):
            charts.trace(run.s)
            charts.histogram(run.s)
        with page.expander("Chain by chain"), page.group("pair"):
            charts.by_chain(run.m)
            charts.by_chain(run.s)
        with page.expander("Autocorrelation"), page.group("pair"):
            charts.autocorrelation(run.m)
            charts.autocorrelation(run.s)
        with page.when(run.answer.ready), page.expander("The draws"), page.group("pair"):
            report.first_rows(run)
            page.download("Save all the draws as CSV", sampling.all_draws, **run.settings)
        with page.expander("A question"):
            question(
                page,
                "q_draws",
                "You run ten times as many draws. What gets narrower?",
                {"posterior": "The posterior", "error": "The Monte Carlo error", "both": "Both"},
                "error",
                "Only more data narrow the posterior. More draws describe the same posterior more exactly: drag "
                "Draws in each, and compare the SD with the Monte Carlo SE.",
            )
    starts = run.m.result["starts"], run.s.result["starts"]
    unknown.code(has_prior & run.answer.ready, starts, draws=run.draws, burn_in=run.burn_in, seed=run.seed.control)
    page.caption(
        f"{unknown.caption}; {run.method}, {ui.counted(run.chains, 'chain')} of {run.draws}, burn-in {run.burn_in}, "
        f"seed {run.seed.control}, at step {player.now}"
    )
    report.offer(run)
