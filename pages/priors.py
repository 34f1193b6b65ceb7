"""Priors: put a belief into words, test how much it matters, and try other shapes."""

from normnorm import ui
from normnorm.core.agreement import AGREE, NEARLY, disagreement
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

SURPRISE, SHOCK = 2, 3  # In SDs of the sample mean that the prior expects.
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
    that_is = f"That is the {ui.term('prior')} {words.prior}."
    page.question("What do you believe, before any data?")
    with page.when(~known.unset):
        sure = f"I am {ui.level_text(words.sure)} sure"
        page.answer(f"“{sure} that the average is between {about}{between}.” {that_is}", show=words.ranged)
        mine = f"My guess is {ui.b(f'{guess}{units}', cls='prior')}"
        page.answer(f"“{mine}, and it is worth {about}{counted}.” {that_is}", show=~words.ranged)

    words.chart(looked)
    ybar, gap = known.rounded(known.ybar), known.solved_with(mu0=words.mean, tau0=words.sd).surprise
    shock = "A shock: question the prior and the model."
    verdict = ui.b(ui.first((gap < SURPRISE, "No surprise."), (gap < SHOCK, "A surprise."), otherwise=shock))
    surprise = f"The sample mean, {ybar}, is {ui.brief(gap)} SDs from where this prior expects it."
    page.say(f"{verdict} {surprise}", at="warnings", show=looked)

    page.clicker({"looked": True}, {"looked": False}, ui.span(ui.where(looked, "The data", "Before the data")))
    page.guide(
        see=f"The dotted curve is your {ui.term('prior')} for the true average. Single observations vary round that "
        "average, so the prior expects them to spread more widely. Drag the rings, or the sliders.",
        tries={
            "Be only half sure of the range": {"way": "range", "sure": 0.5},
            "Make it a guess worth 4 observations": {"way": "guess", "worth": 4},
            "Look at the data: did the prior expect them?": {"looked": True},
        },
        why="A prior has to come before the data, or the data count twice. Check it by asking whether the "
        "observations that it expects are ones that you would believe.",
    )
    words.place()
    page.button(ui.where(looked, "Hide the data", "Now look at the data"), {"looked": ~looked})
    page.add(known.n, show=looked)
    page.add(ui.link("Take this prior to Explore", "explore", cls="button primary extra"), to="controls")
    sample = ui.where(looked, f", n = {known.n}, ȳ = {ybar}", "")
    page.caption(f"{known.variable}: prior {words.prior}, {page.sd_symbol} = {known.rounded(known.sigma)}{sample}")


def compare(page: ui.Page, known: Known, people: People) -> None:
    gap, sample = people.gap, ui.counted(f"{known.n:,.0f}", "observation")
    began, are = (
        ui.b(ui.where(apart > 0, f"{ui.round_to(apart, apart / 10)}{known.in_units} apart", "the same"), cls=tint)
        for apart, tint in ((people.before, "prior"), (people.after, "posterior"))
    )
    verdict = ui.b(ui.first((gap < AGREE, "Yes, they agree."), (gap < NEARLY, "Nearly."), otherwise="Not yet."))
    widths = ui.where((gap >= AGREE) & (people.after < AGREE * people.least_sd), ", but they are not equally sure", "")
    page.question("Do different priors come to agree?")
    with page.when(people.count > 1):
        page.answer(f"{verdict} Their best guesses began {began}. After {sample} they are {are}{widths}.")
    page.answer("Show at least two priors to compare them.", show=people.count < 2)

    people.chart()
    page.guide(
        see=f"Each row is one person. The same data carry their dotted {ui.term('prior')} along the arrow to their "
        f"solid {ui.term('posterior')}, shaded over its {ui.term('credible interval')}. All curves are drawn equally "
        "tall, so compare their places and widths.",
        tries={
            "Give them one observation": {"n": 1},
            "Give them thirty": {"n": 30},
            "Give them far more": {"n": ui.maximum(people.enough, 100)},
        },
        why="Enough data bring any of these priors to the same answer. The surer the prior, the more it takes.",
    )
    people.place()
    with page.at("below"), page.group("pair"):
        people.tables()


def sensitivity(page: ui.Page, known: Known) -> None:
    now = known.now
    halved, doubled = known.solved_with(tau0=known.tau0 / 2), known.solved_with(tau0=2 * known.tau0)
    gap = disagreement(ui, [halved.posterior, now.posterior, doubled.posterior])
    half, twice = (ui.b(now.stretch(other.ends), cls="posterior") for other in (halved, doubled))
    verdict = ui.b(ui.first((gap < AGREE, "Hardly."), (gap < NEARLY, "A little."), otherwise="Yes."))
    page.question(f"Does the {ui.term('prior SD')} matter?")
    interval = f"the {known.level_text} {ui.term('interval', 'credible interval')}"
    page.answer(f"{verdict} Halve it, and {interval} is {half}{known.in_units}. Double it, and it is {twice}.")

    # Each axis takes in the point at which prior and data weigh the same, and goes well past it.
    chart_against(known, known.tau0, ui.minimum(now.se / 3, now.tau0 / 2), ui.maximum(30 * now.se, 2 * now.tau0))
    chart_against(known, known.n, 1, ui.clamp(ui.maximum(2 * now.n, 30 * (now.sigma / now.tau0) ** 2), 100, 1e9))
    stubborn, even, vague = (ui.round_to(times * now.se, times * now.se) for times in (0.25, 1, 20))
    page.guide(
        see=f"The line is the {ui.term('posterior mean')} and the band its {ui.term('credible interval')}, for every "
        "prior SD and for every sample size. The ring is where you are now: drag it to read off other values.",
        tries={
            "A stubborn prior: the answer stays near it": {"tau0": stubborn},
            "A prior about as sure as the data: the answer lies between": {"tau0": even},
            "A vague prior: the answer follows the data": {"tau0": vague},
        },
        why="Nobody knows their prior exactly. Where the band is level and keeps its width, you do not need to.",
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
