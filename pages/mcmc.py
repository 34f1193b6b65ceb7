"""MCMC: watch a Markov chain draw from the posterior, and compare its draws with the exact answer."""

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
    page.question("Can random draws approximate the posterior?")
    page.story(
        f"Most posteriors have no formula, so {ui.term('MCMC')} draws from them by random steps. Here we can check "
        f"it against the exact {posterior}."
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
        see=f"Each point in the first chart is a pair of values: a population mean {theta} and SD {sigma}. "
        f"A {ui.term('chain')} moves from pair to pair, and × marks a proposed move that was rejected. The "
        f"{ui.term('trace')} shows {theta} at each step, and the histogram counts those {ui.term('draws', 'draw')}.",
        tries={
            "Start four chains far apart, and see whether they agree": run.lessons["healthy"],
            "Take very small steps, so that the chains move slowly": run.lessons["small_steps"],
            "Take very large steps, so that most are rejected": run.lessons["large_steps"],
        },
        why=f"A step needs only a {ui.term('ratio')} of prior times likelihood, so MCMC works even when the "
        "posterior has no formula. But it can give a wrong answer with no warning, so we run several chains and check "
        "them.",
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

    # Further tables and charts
    with page.at("below"), page.when(has_prior):
        with page.when(run.finished), page.group("pair"):
            report.tables(run)
        with page.group("pair"):
            with page.group():
                page.add(ui.h2("The model, and its JAGS code"), *unknown.model())
                page.say(f"{unknown.variable}: {unknown.sample_text}.", quiet=True)
                page.say(
                    "In the code, m is the population mean and s is the population SD. In JAGS, dnorm takes a "
                    "precision (1/SD²), not an SD.",
                    quiet=True,
                )
            page.add(ui.listing("JAGS model", unknown.jags_model(), data_part="formulas"))
        with page.expander("Trace and histogram of the SD"), page.group("pair"):
            charts.trace(run.s)
            charts.histogram(run.s)
        with page.expander("Each chain separately"), page.group("pair"):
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
                "You take ten times as many draws. What becomes smaller?",
                {"posterior": "The posterior SD", "error": "The Monte Carlo error", "both": "Both"},
                "error",
                "The posterior depends on the prior and the data, not on the number of draws. More draws describe the "
                "same posterior more exactly. Drag “Draws in each”, and compare the SD with the Monte Carlo SE.",
            )
    starts = run.m.result["starts"], run.s.result["starts"]
    unknown.code(has_prior & run.answer.ready, starts, draws=run.draws, burn_in=run.burn_in, seed=run.seed.control)
    page.caption(
        f"{unknown.caption}; {run.method}, {ui.counted(run.chains, 'chain')} of {run.draws}, burn-in {run.burn_in}, "
        f"seed {run.seed.control}, at step {player.now}"
    )
    report.offer(run)
