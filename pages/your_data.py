"""Your data: see what was read, update a prior one observation at a time, and check the model."""

from normnorm import ui
from normnorm.parts.your_data import onward
from normnorm.parts.your_data.checking import LINEUP, SETS, STATISTICS, Checking
from normnorm.parts.your_data.data import Data
from normnorm.parts.your_data.reading import DATA_SETS
from normnorm.parts.your_data.updating import Belief, Updating

HARDLY, SELDOM = 1, 5  # Of the drawn sets, how many are as extreme as the real one.
DRAWN = ui.term("drawn from the model", "replicated data")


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
    page.question(ui.where(is_example, "What do your own numbers say?", "What do these numbers say?"))
    story = ui.pick(loading.key, {key: data_set.story for key, data_set in DATA_SETS.items()})
    page.story(f"Type or paste them in, or start from this example. {story}", source=loading.credit, show=is_example)
    page.story("They came in a link, which carries their summary but not the values.", show=data.from_link)
    page.story(f"Source: {loading.title}", show=is_own)
    mean, sd, size = data.text(data.mean), data.text(data.sd), f"{data.n:,.0f}"
    average = ui.where(data.n == 1, "the one value is", f"{size} values average")
    page.answer(f"{data.name}: {average} ", ui.b(f"{mean}{data.in_units}", cls="data"), ".")

    marks, span, tallest = data.picture()
    spread = ui.interval(data.mean - data.sd, data.mean + data.sd, ui.LIKELIHOOD, "Mean ± SD", show=data.sd > 0)
    summed_up = data.from_link & (data.sd > 0)
    bell = ui.normal(data.mean, data.sd, ui.LIKELIHOOD, "A Normal with their mean and SD", show=summed_up)
    tallest = ui.where(summed_up, ui.peak(data.sd), tallest)
    page.chart(
        [marks, spread, bell, ui.upright(data.mean, ui.INK, f"Mean {mean}")],
        name="The values",
        x_title=data.variable,
        y_title=ui.where(data.from_link, "Density", "Count"),
        description=f"{ui.counted(size, 'value')} with mean {mean} and SD {sd}.",
        frame=[*ui.fitted(ui.spanning((span, True), (spread.x, True))), 0, 1.15 * tallest],
    )
    page.caption(f"{data.variable}: n = {data.n}, mean = {mean}, SD = {sd}")
    added = ui.length(data.added)
    page.warn(sample["remarks"], show=(sample["remarks"] != "") & (added == 0))

    loading.ways_in()
    page.guide(
        see=f"Each dot is one {ui.term('observation')}. The model needs three things from them: the "
        f"{ui.term('sample size')}, the {ui.term('sample mean')} and the {ui.term('sample SD')}. A link carries "
        "those three, and never the values.",
        tries={
            "Open Michelson's speeds of light: a bell shape": {"data": "michelson"},
            "Open Newcomb's light times: two far-off values": {"data": "newcomb"},
        },
        why="A posterior is only as good as the numbers that went in. Look at them first: a slip of the finger, or "
        "a total that was read as a pupil, moves the mean.",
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
        page.say(f"The sample includes {ui.counted(added, 'value')} added by hand.", quiet=True, show=added > 0)
        picked = f"The chart shows {data.count:,.0f} of the values, picked at random."
        page.say(picked, quiet=True, show=(data.count > 0) & (data.count < data.n))
        page.add(ui.p(sample["notes"], cls="quiet extra"), show=sample["notes"] != "")
    loading.table_as_read(loading.troubled | is_own)


def one_at_a_time(page: ui.Page, data: Data, belief: Belief) -> None:
    updating, theta, sigma = Updating(page, data, belief), page.mean_symbol, page.sd_symbol
    now, player, is_set = updating.now, updating.player, ~belief.unset
    page.question("How does each observation change your mind?")
    data.tell(f"Each {ui.term('posterior')} is the {ui.term('prior')} for the next observation.", show=~data.from_link)
    page.story("These numbers came in a link, with no single values, so they go in all at once.", show=data.from_link)
    between = ui.b(f"{now.text(now.ends[0])} and {now.text(now.ends[1])}{data.in_units}", cls="posterior")
    so_far, chance = f"{player.now:,.0f} of {data.n:,.0f}", ui.term("95% probability", "credible interval")
    page.answer(f"After {so_far}, the true average is between {between}, with {chance}.", show=is_set)
    belief.request(page)

    marks, heights = updating.curves()
    told = f"After {so_far} observations the posterior has mean {now.text(now.mean)} and SD {now.text(now.sd)}."
    page.chart(
        marks,
        name="Updating",
        x_title=f"True average {theta}: {data.variable}",
        description=ui.where(is_set, told, "The likelihood alone, as the prior is not set."),
        frame=page.axes("axes", updating.view(), heights),
        size=1.5,
    )
    reach = page.axes("path_axes", (0, 1), updating.reach(2))
    page.chart(
        updating.path(),
        name="Narrowing",
        x_title="Observations",
        y_title=theta,
        description=f"The posterior mean and its 95% interval, as the observations go from 0 to {player.now}.",
        frame=[0, 1.03 * data.n, reach[2], reach[3]],
        show=is_set & ~data.from_link,
    )
    prior = ui.where(is_set, f"μ₀ = {belief.mu0}, τ₀ = {belief.tau0}", "no prior set")
    page.caption(f"{data.variable}: {prior}, {sigma} = {belief.sigma:.6g}, after {so_far}")

    page.clicker(player.forward, player.back)
    sd = ui.round_to(data.spread, data.spread)
    doubt: ui.Changes = {"mu0": ui.round_to(data.mean - sd, sd)}
    firm = sd / ui.sqrt(data.n) / 3
    page.guide(
        see="The dotted curve is what you believed one observation ago, and the solid one what you believe now. "
        f"The band shows the {ui.term('credible interval')} after each step.",
        tries={
            "Expect a lower average, then see one observation": {**doubt, "tau0": sd, "observation": 1},
            "Be very sure of that: all the data barely move you": {
                **doubt,
                "tau0": ui.round_to(firm, firm),
                "observation": None,
            },
        },
        why="Shuffle the order: the path changes, but not the end. One at a time or all at once, the same evidence "
        "gives the same posterior.",
    )
    page.add(*belief.controls)
    stand_in = f"The sample's SD stands in for {sigma}."
    no_stand_in = f"No spread is there to stand in for {sigma}, so set it."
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
    page.question(ui.where(spotting, "Can you spot the real data?", "Could the model have made these data?"))
    lacking = ui.where(data.from_link, "the values themselves, which a link does not carry", "at least three values")
    page.add(ui.note(f"This check needs {lacking}."), to="intro", show=~possible)
    page.guide(
        see=f"The model says that observations are {ui.term('Normal')} around the true average. Each drawn set takes "
        f"an average from the posterior, and then as many observations as you have. {ui.term('Skew')} measures shape.",
        tries={
            "Open Newcomb's light times, and spot the real ones": {"data": "newcomb", "check": "spot"},
            "Open Newcomb's times, and check the lowest value": {"data": "newcomb", "check": "minimum"},
            "Open Michelson's speeds, and check the lowest value": {"data": "michelson", "check": "minimum"},
        },
        why="A posterior takes the model for granted. If the real data stand out from what the model would make, "
        "doubt its answer too.",
    )
    page.add(data.loading.source)
    with page.when(possible):
        with page.when(spotting):
            lineup(page, data, checking)
        with page.when(~spotting):
            comparison(page, data, checking)
        page.caption(f"{data.variable}: the real data among sets drawn from the model")
        page.add(checking.view)
        page.button("Draw again", {"seed": checking.seed + 1})
        own_prior = f"your prior, {page.normal_text(belief.mu0, belief.tau0)}"
        prior = ui.where(belief.unset, "a flat prior, as yours is not set", own_prior)
        sigma = f"{belief.sigma:.4g}{ui.where(belief.stands_in & (data.sd > 0), ', the SD of the sample', '')}"
        page.say(f"The model has {prior}, and takes {page.sd_symbol} as known: {sigma}.", quiet=True)
        picked = f"This view uses {data.count:,.0f} of the values, picked at random."
        page.say(picked, quiet=True, show=checking.is_sampled & (spotting | (checking.view == "skew")))


def lineup(page: ui.Page, data: Data, checking: Checking) -> None:
    data.tell(f"One of these six is real, and five were {DRAWN}.")
    with page.at("intro"):
        letters, about = {letter: letter for letter in ["", *LINEUP]}, [data.n, data.mean, checking.seed]
        guess = page.radio("guess", "Which is real?", letters, kind="work", about=about, linked=False)
    real = ui.live(list(LINEUP))[checking.real_place]
    # A guess may be lucky or careless, so the conclusion comes from the data.
    misfits = [
        (each.as_extreme <= SELDOM, f"The real {name} is unusual for this model, so the model may not fit.")
        for name, each in checking.comparisons.items()
    ]
    moral = ui.first(*misfits, otherwise="The real minimum, maximum and skew are all usual for this model.")
    page.answer(ui.b(ui.where(guess == real, "Right, ", "No, ")), f"the real one is {real}. {moral}", show=guess != "")
    marks, span = checking.lineup(guess != "")
    page.chart(
        marks,
        name="Six data sets",
        x_title=data.variable,
        y_names=list(reversed(LINEUP)),
        description="Six histograms, A to F. For a check in words, compare the minimum, the maximum or the skew.",
        frame=[*ui.fitted(span), -0.15, len(LINEUP)],
    )


def comparison(page: ui.Page, data: Data, checking: Checking) -> None:
    view, chosen, rare = checking.view, checking.chosen, checking.chosen.as_extreme
    data.tell(f"{SETS} data sets were {DRAWN}.")
    verdict = ui.first((rare <= HARDLY, "Hardly. "), (rare <= SELDOM, "Seldom. "), otherwise="By this check, yes. ")
    value = ui.b(ui.where(view == "skew", f"{chosen.real:.2f}", f"{chosen.real:.10g}{data.in_units}"), cls="data")
    how_many, side = ui.where(rare == 0, "none", rare), ui.where(chosen.lower < SETS / 2, "low", "high")
    among = ui.where(checking.is_sampled & (view == "skew"), f" of {data.count:,.0f} values", "")
    page.answer(ui.b(verdict), f"The real {view}{among} is {value}, and {how_many} of the {SETS} went as {side}.")
    title = ui.where(view == "skew", "Skew", f"{ui.pick(view, STATISTICS)}: {data.variable}")
    page.chart(checking.comparison(), name="Drawn data sets", x_title=title, y_title="Data sets", key="check_axes")
