"""Your data: see what was read, update a prior one observation at a time, and check the model."""

from normnorm import ui
from normnorm.parts.your_data import onward
from normnorm.parts.your_data.checking import LINEUP, SETS, STATISTICS, Checking
from normnorm.parts.your_data.data import Data
from normnorm.parts.your_data.reading import DATA_SETS
from normnorm.parts.your_data.updating import Belief, Updating
from normnorm.ui.charts import fitted

VERY_RARE, RARE = 1, 5  # How many of the simulated data sets are more extreme than the real one.
SIMULATED = ui.term("simulated from the model", "replicated data")


@ui.page("Your data", order=92, menu="Your data")
def your_data(page: ui.Page) -> None:
    tabs = page.tabs({"read": "The numbers", "update": "One at a time", "check": "Check the model"})
    data = Data(page)
    belief = Belief(page, data)
    data.loading.trouble()
    for tab, part in zip(tabs, (the_numbers, one_at_a_time, check_the_model), strict=True):
        with page.when(tab):
            part(page, data, belief)


def the_numbers(page: ui.Page, data: Data, belief: Belief) -> None:
    loading, sample = data.loading, data.sample
    is_example, is_own = ~data.from_link & ~loading.is_own, ~data.from_link & loading.is_own
    page.question(f"What is the sample mean{data.of_name}?")
    story = ui.pick(loading.key, {key: data_set.story for key, data_set in DATA_SETS.items()})
    page.story(f"Enter your own numbers, or use this example. {story}", source=loading.credit, show=is_example)
    page.story("These data came from a link, which contains their summary but not the values.", show=data.from_link)
    page.story(f"Source: {loading.title}", show=is_own)
    mean, sd, size = data.text(data.mean), data.text(data.sd), f"{data.n:,.0f}"
    subject = ui.where(data.n == 1, "The only value is", f"The mean of the {size} values is")
    page.answer(f"{subject} ", ui.b(f"{mean}{data.in_units}", cls="data"), ".")

    marks, span, tallest = data.picture()
    within_an_sd = data.mean - data.sd, data.mean + data.sd
    spread = ui.interval(*within_an_sd, ui.LIKELIHOOD, "Within 1 SD of the mean", show=data.sd > 0)
    summed_up = data.from_link & (data.sd > 0)
    bell = ui.normal(data.mean, data.sd, ui.LIKELIHOOD, "Normal with this mean and SD", show=summed_up)
    tallest = ui.where(summed_up, ui.peak(data.sd), tallest)
    page.chart(
        [marks, spread, bell, ui.upright(data.mean, ui.INK, f"Mean {mean}")],
        name="The values",
        x_title=data.variable,
        y_title=ui.where(data.from_link, "Density", "Count"),
        description=f"{ui.counted(size, 'value')} with mean {mean} and SD {sd}.",
        frame=[*fitted(ui.spanning((span, True), (spread.x, True))), 0, 1.15 * tallest],
    )
    page.caption(f"{data.variable}: n = {data.n}, mean = {mean}, SD = {sd}")
    added = ui.length(data.added)
    page.warn(sample["remarks"], show=(sample["remarks"] != "") & (added == 0))

    loading.ways_in()
    page.guide(
        see=f"Each dot is one {ui.term('observation')}; a large sample is drawn as a histogram. The model needs three "
        f"numbers: the {ui.term('sample size')}, the {ui.term('sample mean')} and the {ui.term('sample SD')}. A link "
        "to this page contains those three, and never the values.",
        tries={
            "Open Michelson's speeds of light, which are close to Normal": {"data": "michelson"},
            "Open Newcomb's light times, which have two outliers": {"data": "newcomb"},
        },
        why="A mistake in the data gives a wrong posterior, so look at the data first. A typing error, or a total "
        "that was read as an observation, changes the sample mean.",
    )
    page.add(loading.source)
    loading.choosers(~data.from_link | loading.troubled)
    with page.when(~loading.troubled):
        onward.groups(page, data)

    with page.group():
        places = ui.maximum(data.places, 5 - ui.magnitude(data.spread))
        cells = [data.n, ui.fixed(data.mean, places), ui.fixed(data.sd, places), sample["missing"]]
        page.table("What was read", ["n", "Mean", "SD", "Empty or NA"], [ui.row("Sample", *cells)])
        page.add(ui.div(ui.button("Next: set a prior", {"tab": "update", "refit": True}, cls="primary"), cls="extra"))
        page.add(onward.one_sample(data, belief))
        page.say(f"The sample includes {ui.counted(added, 'value')} that you added.", quiet=True, show=added > 0)
        picked = f"The chart shows {data.count:,.0f} of the values, picked at random."
        page.say(picked, quiet=True, show=(data.count > 0) & (data.count < data.n))
        page.add(ui.p(sample["notes"], cls="quiet extra"), show=sample["notes"] != "")
    loading.table_as_read(loading.troubled | is_own)


def one_at_a_time(page: ui.Page, data: Data, belief: Belief) -> None:
    updating, theta, sigma = Updating(page, data, belief), page.mean_symbol, page.sd_symbol
    now, player, is_set = updating.now, updating.player, ~belief.unset
    page.question(f"What is the population mean{data.of_name}?")
    in_turn = f"The {ui.term('posterior')} after each observation is the {ui.term('prior')} for the next one."
    data.tell(in_turn, show=~data.from_link)
    page.story("A link contains only a summary of the data, so they are all used in one step.", show=data.from_link)
    between = ui.b(f"{now.text(now.ends[0])} and {now.text(now.ends[1])}{data.in_units}", cls="posterior")
    so_far = ui.text(f"{player.now:,.0f} of ", ui.counted(f"{data.n:,.0f}", "observation"))
    chance = ui.term("95% probability", "credible interval")
    page.answer(f"After {so_far}, the population mean is between {between}, with {chance}.", show=is_set)
    belief.request(page)

    marks, heights = updating.curves()
    description = f"After {so_far}, the posterior has mean {now.text(now.mean)} and SD {now.text(now.sd)}."
    page.chart(
        marks,
        name="Updating",
        x_title=f"Population mean {theta}: {data.variable}",
        description=ui.where(is_set, description, "Only the likelihood is shown, because the prior is not set yet."),
        frame=page.axes("axes", updating.view(), heights),
        size=1.5,
    )
    reach = page.axes("path_axes", (0, 1), updating.reach(2))
    page.chart(
        updating.path(),
        name="The interval after each observation",
        x_title="Number of observations",
        y_title=theta,
        description=f"The posterior mean and its 95% interval, as the observations go from 0 to {player.now}.",
        frame=[0, 1.03 * data.n, reach[2], reach[3]],
        show=is_set & ~data.from_link,
    )
    prior = ui.where(is_set, page.in_notation(f"μ₀ = {belief.mu0}, τ₀ = {belief.tau0}"), "prior not set yet")
    page.caption(f"{data.variable}: {prior}, {sigma} = {belief.sigma:.6g}, after {so_far}")

    page.clicker(player.forward, player.back)
    sd = ui.round_to(data.spread, data.spread)
    doubt: ui.Changes = {"mu0": ui.round_to(data.mean - sd, sd)}
    firm = sd / ui.sqrt(data.n) / 3
    page.guide(
        see="The dotted curve is the distribution before the latest observation, and the solid curve is the posterior "
        f"after it. The band in the second chart shows the {ui.term('credible interval')} after each step.",
        tries={
            "Set a low prior mean, and use only one observation": {**doubt, "tau0": sd, "observation": 1},
            "Make that prior very narrow, and use all the observations": {
                **doubt,
                "tau0": ui.round_to(firm, firm),
                "observation": None,
            },
        },
        why="Press Shuffle to change the order. The steps change, but the final posterior does not. The same data "
        "give the same posterior, whether you use them one at a time or all together.",
    )
    page.add(*belief.controls)
    stand_in = f"Until you set {sigma}, the sample SD is used for it."
    no_stand_in = f"These data do not vary, so they cannot estimate {sigma}. Please set it."
    page.add(ui.p(ui.where(data.sd > 0, stand_in, no_stand_in), cls="quiet"), to="controls", show=belief.stands_in)
    with page.when(~data.from_link):
        player.place()
        page.button("Shuffle", {"shuffle": updating.shuffle + 1})
        data.adding({"observation": None})
    now.summary(page, (is_set, True, is_set))
    page.add(onward.one_sample(data, belief))


def check_the_model(page: ui.Page, data: Data, belief: Belief) -> None:
    checking, possible = Checking(page, data, belief), data.count >= 3
    spotting = checking.view == "spot"
    page.question(ui.where(spotting, "Which data set is the real one?", "Does the Normal model fit these data?"))
    lacking = ui.where(data.from_link, "the values themselves, which a link does not contain", "at least three values")
    page.add(ui.note(f"This check needs {lacking}."), to="intro", show=~possible)
    page.guide(
        see=f"The model assumes that observations are {ui.term('Normal')} around the population mean. To simulate a "
        "data set, the page draws a population mean from the posterior, and then draws as many observations as you "
        f"have. You can compare the minimum, the maximum or the {ui.term('skew')}.",
        tries={
            "Open Newcomb's light times, and find the real data": {"data": "newcomb", "check": "spot"},
            "Open Newcomb's times, and check the lowest value": {"data": "newcomb", "check": "minimum"},
            "Open Michelson's speeds, and check the lowest value": {"data": "michelson", "check": "minimum"},
        },
        why="A posterior assumes that the model is right. If the real data look very different from the simulated "
        "data, the posterior may be misleading.",
    )
    page.add(data.loading.source)
    with page.when(possible):
        with page.when(spotting):
            lineup(page, data, checking)
        with page.when(~spotting):
            comparison(page, data, checking)
        page.caption(f"{data.variable}: the real data and data sets simulated from the model")
        page.add(checking.view)
        page.button("Simulate again", {"seed": checking.seed + 1})
        own_prior = f"your prior, {page.normal_text(belief.mu0, belief.tau0)}"
        prior = ui.where(belief.unset, "a flat prior, because yours is not set yet", own_prior)
        sigma = f"{belief.sigma:.4g}{ui.where(belief.stands_in & (data.sd > 0), ' (the sample SD)', '')}"
        page.say(f"The model uses {prior}. It assumes that {page.sd_symbol} is {sigma}.", quiet=True)
        picked = f"This view uses {data.count:,.0f} of the values, picked at random."
        page.say(picked, quiet=True, show=checking.is_sampled & (spotting | (checking.view == "skew")))


def lineup(page: ui.Page, data: Data, checking: Checking) -> None:
    data.tell(f"One histogram shows the real data. The other five were {SIMULATED}.")
    with page.at("intro"):
        letters, about = {letter: letter for letter in ["", *LINEUP]}, [data.n, data.mean, checking.seed]
        guess = page.radio("guess", "Which is real?", letters, kind="work", about=about, linked=False)
    real = ui.live(list(LINEUP))[checking.real_place]
    # A guess may be lucky or careless, so the conclusion comes from the data.
    misfits = [
        (each.as_extreme <= RARE, f"The real {name} is unusual for this model, so the model may not fit.")
        for name, each in checking.comparisons.items()
    ]
    fit = ui.first(*misfits, otherwise="The real minimum, maximum and skew are all typical for this model.")
    page.answer(ui.b(ui.where(guess == real, "Right, ", "No, ")), f"the real one is {real}. {fit}", show=guess != "")
    marks, span = checking.lineup(guess != "")
    page.chart(
        marks,
        name="Six data sets",
        x_title=data.variable,
        y_names=list(reversed(LINEUP)),
        description="Six histograms, A to F. For a check in words, compare the minimum, the maximum or the skew.",
        frame=[*fitted(span), -0.15, len(LINEUP)],
    )


def comparison(page: ui.Page, data: Data, checking: Checking) -> None:
    view, chosen, rare = checking.view, checking.chosen, checking.chosen.as_extreme
    data.tell(f"{SETS} data sets were {SIMULATED}.")
    verdict = ui.first(
        (rare <= VERY_RARE, "Probably not. "), (rare <= RARE, "It may not. "), otherwise="This check finds no problem. "
    )
    value = ui.b(ui.where(view == "skew", f"{chosen.real:.2f}", f"{chosen.real:.10g}{data.in_units}"), cls="data")
    how_many, side = ui.where(rare == 0, "none", rare), ui.where(chosen.lower < SETS / 2, "lower", "higher")
    among = ui.where(checking.is_sampled & (view == "skew"), f" of {data.count:,.0f} values", "")
    simulated = f"Of the {SETS} simulated data sets, {how_many} had a {side} {view}."
    page.answer(ui.b(verdict), f"The real {view}{among} is {value}. {simulated}")
    title = ui.where(view == "skew", "Skew", f"{ui.pick(view, STATISTICS)}: {data.variable}")
    page.chart(checking.comparison(), name="Simulated data sets", x_title=title, y_title="Data sets", key="check_axes")
