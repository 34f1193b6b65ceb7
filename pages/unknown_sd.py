"""Unknown SD: learn the population mean and SD together, from a prior on each."""

from normnorm import ui
from normnorm.core import limits
from normnorm.parts.scenario import ZOOMS
from normnorm.parts.summaries import Bell, Summary
from normnorm.parts.unknown import Unknown, extras
from normnorm.parts.unknown.axes import Reach
from normnorm.parts.unknown.highest_density import contours

STEPS = ["1 Model", "2 Prior: mean", "3 Prior: SD", "4 Data", "5 Posterior"]
MODEL, MEAN_PRIOR, SD_PRIOR, DATA, POSTERIOR = range(1, 6)


def prior_cells(figures: Summary, is_improper: ui.Flag) -> list[ui.Expr]:
    return [ui.where(is_improper, "none", cell) for cell in figures.cells]


def one_curve(symbol: ui.Text, prior: str) -> str:
    return f"Under this {prior}, the posterior of {symbol} has the same shape as its likelihood. One curve shows both."


@ui.page("Unknown SD", order=60, menu="Unknown SD", model="unknown")
def unknown_sd(page: ui.Page) -> None:
    unknown = Unknown(page)
    live, m, s, theta, sigma = unknown.live, unknown.m, unknown.s, page.mean_symbol, page.sd_symbol
    mu0, tau0, ybar, s_prior, units = unknown.mu0, unknown.tau0, unknown.ybar, unknown.s_prior, unknown.in_units
    prior, likelihood, posterior = (ui.term(name) for name in ("prior", "likelihood", "posterior"))

    # The model can be shown in five steps.
    step = page.number_input(
        "step", "Step of the model", POSTERIOR, limits.whole(MODEL, POSTERIOR), show=False, kind="view"
    )
    page.steps(step, STEPS)
    has_m, has_s, answered = ((step >= due) & ~unknown.unset for due in (MEAN_PRIOR, SD_PRIOR, POSTERIOR))
    has_data = step >= DATA
    page.caption(ui.where(has_data, unknown.caption, unknown.variable))

    # The question, each step's words, and the answer
    of_name = ui.where(unknown.given_name == "", "", f" of {unknown.given_name}")
    page.question(unknown.of_example(lambda example: example.question, f"What is the population mean{of_name}?"))
    sample = ui.where(
        unknown.n == 1,
        f"The one observation is {unknown.rounded(ybar)}{units}.",
        f"A sample of {unknown.n:,.0f} has mean {m.text(ybar)}{units} and SD {unknown.sd_text}{units}.",
    )
    story = unknown.of_example(lambda example: example.story, ui.where(step == POSTERIOR, sample, ""))
    page.story(story, source=unknown.of_example(lambda example: example.source), show=story != "")
    stepper = [
        ui.button("Back", {"step": step - 1}, disabled=step == MODEL),
        ui.button("Next", {"step": step + 1}, cls="primary"),
        ui.span(f"Step {step} of {POSTERIOR}", cls="quiet"),
    ]
    page.add(ui.div(stepper, cls="row extra", data_part="step"), to="intro", show=step < POSTERIOR)
    why_m, why_s = unknown.reasons()
    with page.when(step < POSTERIOR), page.group("steady"):
        model = f"The population has mean {theta} and SD {sigma}. "
        page.answer(model, f"Both are unknown, so each needs a {prior}.", show=step == MODEL)
        page.answer(ui.b(f"{unknown.laws[0]}. ", cls="prior"), why_m, show=has_m & (step == MEAN_PRIOR))
        page.answer(ui.b(f"{unknown.laws[1]}. ", cls="prior"), why_s, show=has_s & (step == SD_PRIOR))
        fits = f" The {likelihood} shows which values of {theta} and {sigma} fit these data."
        page.answer(ui.b(sample, cls="data"), fits, show=step == DATA)
    lead = ui.where(m.middle > 0, unknown.of_example(lambda example: example.words.get("answer")), "")
    chance = ui.term(f"{unknown.level_text} probability", "credible interval")
    small, large = unknown.mean_in_mode(-1), unknown.mean_in_mode(1)
    has_two_answers = (abs(small - large) > m.sd) & unknown.both_modes_matter

    def figure(text: ui.Text) -> ui.Node:
        return ui.b(f"{text}{units}", cls="posterior")

    page.answer(
        ui.b(f"{ui.where(lead == '', 'The population mean is about', lead)} {m.about}{units}."),
        f" With {chance}, it is between {figure(m.between)}.",
        show=answered & ~has_two_answers,
    )
    page.answer(
        ui.b("There are two possible answers."),
        f" The population mean is about {figure(m.spoken(small))} if the population SD is small, or "
        f"{figure(m.spoken(large))} if it is large.",
        show=answered & has_two_answers,
    )
    unknown.notices()
    extras.flat_priors(unknown, answered)
    bound_matters = extras.warnings(unknown, answered)

    # The controls
    low = ui.round_to(unknown.spread / 2, unknown.spread / 2)
    bounded: ui.Changes = {"s_prior": "uniform", "s_min": ui.where(unknown.sd > 0, 0, low / 10), "s_max": low}
    both_flat: ui.Changes = {"m_prior": "flat", "s_prior": "jeffreys", "refit": True}
    page.guide(
        see=f"There are two unknown values, and a chart for each: the population mean, and the population "
        f"{ui.term('SD')}, which says how much individuals differ. Each has a {prior}, a {likelihood} and a "
        f"{posterior}. Each likelihood takes into account that the other value is unknown.",
        tries={
            "Use only 4 observations, and compare with a known SD": {"n": 4, "known": True, "step": POSTERIOR},
            f"Allow only an SD under {low:.6g}, and see the posterior change": {**bounded, "step": POSTERIOR},
            "Open an example where prior and data disagree": {"example": "two_modes", "step": POSTERIOR},
            "Use flat priors, which give the classical t interval": {**both_flat, "step": POSTERIOR},
        },
        why="In practice the population SD is rarely known. Each possible SD gives a Normal posterior for the mean, as "
        "on the Explore page. The posterior here is a weighted average of all those curves. With few observations, "
        "it has longer tails than a Normal curve.",
    )
    unknown.place_menu(step == POSTERIOR)
    with page.when(step >= MEAN_PRIOR):
        unknown.place_mean_prior()
    with page.when(step >= SD_PRIOR):
        unknown.place_sd_prior()
    page.add(*unknown.data_sliders, show=has_data)
    page.add(unknown.level, show=step == POSTERIOR)
    with page.expander("Show more"):
        t_line, above = extras.threshold(unknown, answered)
        known = extras.as_if_known(unknown, answered)
        m_region, s_region = extras.highest_density(unknown, answered)
        new = extras.predictive(unknown, answered)
        m_draws, s_draws = extras.prior_draws(unknown, has_s)
        zoom = page.radio("zoom", "Axes", ZOOMS, also={"refit": True})
        unknown.naming(unknown.is_example)

    # The figures
    s_is_flat = s_prior.is_uniform & ~(bound_matters & live.tells_of_s)
    columns = {
        f"Prior {theta}": (prior_cells(unknown.figures(Bell(mu0, tau0)), unknown.is_flat), has_m),
        f"Prior {sigma}": (prior_cells(unknown.figures(s_prior.prior), s_prior.is_improper), has_s),
        f"Posterior {theta}": (m.cells, answered),
        f"Posterior {sigma}": (s.cells, answered),
    }
    rows = [
        ui.row(head, *(ui.where(shown, cells[k], "?") for cells, shown in columns.values()))
        for k, head in enumerate(["Mean", "SD", f"{unknown.level_text} from", f"{unknown.level_text} to"])
    ]
    with page.group("beside span"):
        page.table("Summary", list(columns), rows, ["prior", "prior", "posterior", "posterior"])
        with page.when(answered), page.group():
            page.say(f"With {chance}, the population SD is between {figure(s.between)}. {above}")
            page.say(one_curve(theta, "flat prior"), quiet=True, show=unknown.is_flat)
            page.say(one_curve(sigma, "Uniform prior"), quiet=True, show=s_is_flat)
            page.add(ui.div(ui.button("Show the model step by step", {"step": MODEL}), cls="row extra"))

    # The charts
    zoomed, credible = (zoom == "posterior") & answered, f"{unknown.level_text} credible"
    reach, seen = Reach(unknown), unknown.of_example(lambda example: example.observations, [])
    dots = ui.strip(seen, ui.LIKELIHOOD, f"{ui.length(seen)} observations", show=has_data & (ui.length(seen) > 0))
    (m_x, m_y), (s_x, s_y) = reach.of_mean(zoomed, new, ui.room(dots.x)), reach.of_sd(zoomed, bound_matters)
    page.chart(
        ui.label(f"{theta} = ?", None, None, show=step == MODEL),
        [m_draws, live.m_curve.area(m.ends, show=answered), t_line, known],
        [ui.normal(mu0, tau0, ui.PRIOR, "Prior", show=has_m & ~unknown.is_flat), reach.flat_prior(has_m)],
        live.m_curve.line(ui.POSTERIOR, "Posterior", show=answered),
        live.m_likelihood.line(ui.LIKELIHOOD, "Likelihood", show=has_data & ~(answered & unknown.is_flat)),
        [m.lane(ui.POSTERIOR, credible, answered), m_region, new, dots],
        unknown.prior_grips(has_m & ~unknown.is_flat),
        ui.grip(ybar, ybar, reach.likelihood_top, ui.LIKELIHOOD, show=has_data),
        name="The average",
        x_title=unknown.mean_title,
        description=ui.where(answered, f"The posterior of the mean has {m.in_words()}.", "Curves for the mean."),
        x=m_x,
        y=m_y,
        key="axes",
        size=1.5,
        part="mean_chart",
    )
    differs = live.has_s_likelihood & ~(answered & s_is_flat)
    page.chart(
        ui.label(f"{sigma} = ?", None, None, show=~has_s),
        [s_draws, live.s_curve.area(s.ends, show=answered)],
        reach.sd_prior(has_s),
        live.s_curve.line(ui.POSTERIOR, "Posterior", show=answered),
        live.s_likelihood.line(ui.LIKELIHOOD, "Likelihood", show=has_s & has_data & differs),
        [s.lane(ui.POSTERIOR, credible, answered), s_region],
        name="The SD",
        x_title=unknown.sd_title,
        description=ui.where(answered, f"The posterior of the SD has {s.in_words()}.", "Curves for the SD."),
        x=s_x,
        y=s_y,
        key="s_axes",
        part="sd_chart",
    )

    # The model and the joint posterior
    with page.at("below"), page.when(~unknown.unset), page.group("pair"):
        with page.group():
            page.add(ui.h2("The model"), *unknown.model((has_m, has_s)))
            page.say(why_m, " ", why_s, " ", unknown.priors_source, quiet=True, show=answered)
        page.chart(
            contours(live),
            name="Joint posterior",
            x_title=f"Population mean {theta}",
            y_title=f"Population SD {sigma}",
            description=f"The joint posterior, around a mean of {m.about} and an SD of {s.about}.",
            caption=f"The {ui.term('joint posterior')}. The three regions have 50%, 80% and 95% probability.",
            x=live.m_curve.span,
            y=live.s_curve.span,
            key="joint_axes",
            part="joint_chart",
            show=answered,
        )
    unknown.code(show=answered)
    m.offer(page, "m")
    s.offer(page, "s")
    page.offers(credibility=unknown.level_text)
