"""Priors: put a belief into words, test how much it matters, and try other shapes."""

from normnorm import ui
from normnorm.core.agreement import AGREE, NEARLY, disagreement
from normnorm.core.known_sd import FAR_APART
from normnorm.parts.known import Known
from normnorm.parts.priors.discrete import discrete
from normnorm.parts.priors.flat import flat
from normnorm.parts.priors.heavy_tailed import heavy_tailed
from normnorm.parts.priors.people import People
from normnorm.parts.priors.sample_size import observations_needed
from normnorm.parts.priors.sensitivity import chart_against
from normnorm.parts.priors.shapes import Shapes, describe_the_data, worked_example
from normnorm.parts.priors.words import Words
from normnorm.parts.unset_prior import SLIDERS
from normnorm.ui.digits import level_text

SURPRISING = 2  # In SDs of the sample mean that the prior expects.
TABS = {"build": "Build", "compare": "Compare", "sensitivity": "Sensitivity", "shapes": "Other shapes"}


@ui.page("Priors", order=30, menu="Known SD", model="known")
def priors(page: ui.Page) -> None:
    mine = page.checkbox("mine", "Other shapes has my numbers", show=False)
    building, comparing, testing, shaping = page.tabs(TABS, sets={"shapes": worked_example("discrete")}, unless=mine)
    shapes = Shapes(page, shaping, mine)  # Before the examples, so that an example in a link comes after the tab's own.
    known = Known(page)
    words, people = Words(known, building), People(known)
    looked = page.checkbox("looked", "The data are shown", show=False, kind="problem")
    with page.when(building):
        build(page, known, words, looked)
    with page.when(comparing):
        compare(page, known, people)
    with page.when(testing):
        sensitivity(page, known)
    with page.when(shaping):
        other_shapes(page, known, shapes)
    known.notices(ui.where(building, words.sliders, SLIDERS))
    page.withheld = known.prior.awaited & ~building

    has_data = ~building | looked  # Someone who is still choosing a prior sees nothing of the sample.
    known.fold(known.sigma, (known.ybar, has_data & ~shaping), (known.level, ~building))
    prior = ui.where(comparing, people.edited, known.prior_sliders)
    known.code(mu0=prior[0], tau0=prior[1], show=has_data & ~shaping)


def build(page: ui.Page, known: Known, words: Words, looked: ui.Expr) -> None:
    lo, hi, guess, worth = (word.shown for word in (words.low, words.high, words.guess, words.worth))
    about, units = ui.where(words.in_charge, "", "about "), known.in_units
    between, counted = ui.b(f"{lo} and {hi}{units}", cls="prior"), ui.b(ui.counted(worth, "observation"), cls="prior")
    that_is = f"That is a {ui.term('prior')} with mean {words.figures[0]} and SD {words.figures[1]}."
    page.question("What do you believe before you see data?")
    with page.when(~known.unset):
        sure = f"I am {level_text(words.sure)} sure"
        page.answer(f"“{sure} that the population mean is between {about}{between}.” {that_is}", show=words.ranged)
        mine = f"My guess is {ui.b(f'{guess}{units}', cls='prior')}"
        page.answer(f"“{mine}, and it is worth {about}{counted}.” {that_is}", show=~words.ranged)

    words.chart(looked)
    ybar, gap = known.rounded(known.ybar), known.solved_with(mu0=words.mean, tau0=words.sd).surprise
    verdict = ui.first(
        (gap > FAR_APART, "Prior and data are far apart, so check the prior and the model."),
        (gap >= SURPRISING, "The data are surprising under this prior."),
        otherwise="The data fit this prior.",
    )
    distance = f"{ui.brief(gap)} {ui.term('SDs', 'sd of the prediction')}"
    surprise = f"The sample mean, {ybar}, is {distance} from the value that the prior predicts."
    page.say(f"{ui.b(verdict)} {surprise}", at="warnings", show=looked)

    page.clicker({"looked": True}, {"looked": False}, ui.span(ui.where(looked, "The data", "Before the data")))
    page.guide(
        see=f"The dotted curve is your {ui.term('prior')} for the {ui.term('population mean')}, written {words.prior}. "
        "Single observations vary around that mean, so their curve is wider. Drag the rings or the sliders.",
        tries={
            "Be only 50% sure of the range": {"way": "range", "sure": 0.5},
            "Make it a guess worth 4 observations": {"way": "guess", "worth": 4},
            "Look at the data: do they fit the prior?": {"looked": True},
        },
        why="Choose the prior before you see the data. Otherwise you use the data twice. To check a prior, ask "
        "whether the observations that it predicts are realistic.",
    )
    words.place()
    page.button(ui.where(looked, "Hide the data", "Now look at the data"), {"looked": ~looked})
    page.add(known.n, show=looked)
    page.add(ui.link("Take this prior to Explore", "explore", cls="button primary extra"), to="controls")
    sample = ui.where(looked, f", n = {known.n}, ȳ = {ybar}", "")
    page.caption(f"{known.variable}: prior {words.prior}, {page.sd_symbol} = {known.rounded(known.sigma)}{sample}")


def compare(page: ui.Page, known: Known, people: People) -> None:
    gap, sample = people.gap, ui.counted(f"{known.n:,.0f}", "observation")
    up_to = ui.where(people.count > 2, "up to ", "")
    began, are = (
        ui.b(
            ui.where(apart > 0, f"{up_to}{ui.round_to(apart, apart / 10)}{known.in_units} apart", "the same"), cls=tint
        )
        for apart, tint in ((people.before, "prior"), (people.after, "posterior"))
    )
    verdict = ui.b(ui.first((gap < AGREE, "Yes, they agree."), (gap < NEARLY, "Almost."), otherwise="Not yet."))
    widths = ui.where((gap >= AGREE) & (people.after < AGREE * people.least_sd), ", but their SDs differ", "")
    page.question("Do people with different priors agree after the data?")
    with page.when(people.count > 1):
        page.answer(f"{verdict} The prior means are {began}. After {sample}, the posterior means are {are}{widths}.")
    page.answer("Show at least two priors to compare them.", show=people.count < 2)

    people.chart()
    page.guide(
        see=f"Each row is one person, and all see the same data. The arrow goes from the {ui.term('prior')} (dotted) "
        f"to the {ui.term('posterior')} (solid). The shaded part is the {ui.term('credible interval')}. All curves are "
        "drawn with the same height, so compare only their positions and widths.",
        tries={
            "Give them one observation": {"n": 1},
            "Give them 30 observations": {"n": 30},
            "Give them enough observations to agree": {"n": ui.maximum(people.enough, 100)},
        },
        why="With enough data, all these priors give almost the same posterior. A narrower prior needs more data.",
    )
    people.place()
    with page.at("below"), page.group("pair"):
        people.tables()


def sensitivity(page: ui.Page, known: Known) -> None:
    now = known.now
    halved, doubled = known.solved_with(tau0=known.tau0 / 2), known.solved_with(tau0=2 * known.tau0)
    gap = disagreement(ui, [halved.posterior, now.posterior, doubled.posterior])
    half, twice = (ui.b(now.stretch(other.ends), cls="posterior") for other in (halved, doubled))
    verdict = ui.b(ui.first((gap < AGREE, "Not much."), (gap < NEARLY, "Yes, a little."), otherwise="Yes."))
    page.question(f"Does the {ui.term('prior SD')} change the answer?")
    interval = f"the {known.level_text} {ui.term('interval', 'credible interval')}"
    page.answer(
        f"{verdict} If you halve it, {interval} is {half}{known.in_units}. If you double it, the interval is {twice}."
    )

    # Each axis includes the point at which prior and data have equal weight, and goes well past it.
    chart_against(known, known.tau0, ui.minimum(now.se / 3, now.tau0 / 2), ui.maximum(30 * now.se, 2 * now.tau0))
    chart_against(known, known.n, 1, ui.clamp(ui.maximum(2 * now.n, 30 * (now.sigma / now.tau0) ** 2), 100, 1e9))
    narrow, even, vague = (ui.round_to(times * now.se, times * now.se) for times in (0.25, 1, 20))
    page.guide(
        see=f"The line is the {ui.term('posterior mean')} and the band is the {ui.term('credible interval')}. One "
        "chart changes the prior SD, and the other changes the sample size. The ring marks the current value. Drag it "
        "to try others.",
        tries={
            "A narrow prior: the posterior stays near the prior mean": {"tau0": narrow},
            "A prior about as precise as the data: the posterior is near halfway": {"tau0": even},
            "A wide prior: the posterior is near the sample mean": {"tau0": vague},
        },
        why="It is hard to choose a prior SD exactly. Where the band is horizontal and its width is constant, the "
        "exact choice does not matter.",
    )
    page.add(known.tau0, known.n, known.mu0)
    observations_needed(known)


def other_shapes(page: ui.Page, known: Known, shapes: Shapes) -> None:
    shapes.place()
    for key, shape in {"discrete": discrete, "t": heavy_tailed, "flat": flat}.items():
        with page.when(shapes.chosen == key):
            shape(known)
    describe_the_data(known)
    page.add(known.tau0, known.mu0)
    shapes.keep_on_reset()
