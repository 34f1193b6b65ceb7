"""Three ways: a grid, a simulation and algebra each find the same posterior."""

from normnorm import ui
from normnorm.core import limits
from normnorm.core.agreement import AGREE, NEARLY
from normnorm.parts.known import Known
from normnorm.parts.three_ways.derivation import STEPS, Derivation
from normnorm.parts.three_ways.grid import Grid
from normnorm.parts.three_ways.parabolas import parabolas
from normnorm.parts.three_ways.same_mean import SameMean
from normnorm.parts.three_ways.simulation import MOST_DRAWS, Simulation

COARSE, MISSED = 1.5, 0.005  # A grid's step in posterior SDs, and the share of the posterior that it leaves out.
FEW = 20  # With fewer draws than this, neither the posterior nor the noise can be estimated.


@ui.page("Three ways", order=40, menu="Known SD", model="known")
def three_ways(page: ui.Page) -> None:
    known = Known(page)
    on_grid, simulating, deriving = page.tabs({"grid": "Grid", "simulation": "Simulation", "formula": "Formula"})
    grid, simulation, now = Grid(known, on_grid), Simulation(known, simulating), known.now
    formula = f"The formula gives {now.text(now.mean)} and {now.text(now.sd)}."
    with page.when(on_grid):
        multiply(page, grid, formula)
    with page.when(simulating):
        simulate(page, simulation, formula)
    with page.when(deriving):
        derive(page, known)
    known.notices()
    page.withheld = known.prior.awaited
    known.fold(*((slider, ~deriving) for slider in (*known.prior_sliders, *known.data_sliders)), known.level)

    methods = {"Grid": grid.posterior, "Simulation": simulation.kept}
    exact = ui.row("Formula", *map(now.text, [*now.posterior, *now.ends]), cls="exact")
    with page.at("below"), page.group("pair"):
        rows = [exact, *(ui.row(name, *found.figures()) for name, found in methods.items())]
        page.table("Three ways compared", ["Mean", "SD", f"{known.level_text} from", "To"], rows)
        with page.expander("How large is each method’s error?"):
            rows = [ui.row(name, *found.errors()) for name, found in methods.items()]
            page.table("Errors", ["Error in mean", "Error in SD", "Error in the interval’s ends"], rows)
    settings = ("grid_from", "grid_to", "points", "draws", "tolerance", "seed")
    known.code("grid", "simulation", **{key: page.controls[key] for key in settings})


def multiply(page: ui.Page, grid: Grid, formula: str) -> None:
    now, points = grid.known.now, f"{grid.points:,.0f}"
    coarse, misses = grid.step / now.sd > COARSE, grid.missed > MISSED
    is_good = ~coarse & ~misses & (grid.posterior.gap < AGREE)
    page.question("Can a grid approximate the posterior?")
    verdict = ui.b(ui.where(is_good, "Yes.", "Not this one."))
    page.answer(f"{verdict} A {ui.term('grid')} of {points} points gives {grid.posterior.in_words}. {formula}")

    grid.chart()
    prior, likelihood, product, share = grid.arithmetic(grid.index)
    factors, result = f"{ui.b(prior, cls='prior')} × {ui.b(likelihood, cls='data')}", ui.b(share, cls="posterior")
    here = f"At {page.mean_symbol} = {grid.picked.shown}"
    scaled = f"Divide by the sum of all {points} products to get the posterior probability, {result}."
    page.say(f"{here}, prior × likelihood is {factors} = {product}. {scaled}", at="warnings")
    apart = f"its points are {ui.brief(grid.step / now.sd)} posterior SDs apart"
    page.warn(f"The grid is too coarse: {apart}. Add points, or make it narrower.", show=coarse)
    cover = now.stretch(now.posterior.within(4))
    page.warn(f"The grid misses {ui.percent(grid.missed)} of the posterior. Make it cover {cover}.", show=misses)

    halfway = ui.round_to(now.mean, now.sd / 10)
    page.guide(
        see=f"Each column is one possible value of the population mean. We multiply its {ui.term('prior')} bar by its "
        f"{ui.term('likelihood')} bar. Then we scale the products so that they add up to 1, which gives the "
        f"{ui.term('posterior')}. Each row has its own scale. Drag the ring to see the numbers for another column.",
        tries={
            "Use only 5 points: they are too far apart to show the posterior": grid.fitted | {"points": 5},
            "End the grid too early: it misses half of the posterior": grid.fitted | {"grid_to": halfway},
            "Use 1,000 points: the bars match the exact curve": grid.fitted | {"points": 1000},
        },
        why="A grid applies Bayes’ rule at each point. It needs no algebra, so it works for a prior of any shape.",
    )
    page.add(grid.points, grid.lo, grid.hi, grid.picked)
    page.button("Fit the grid to the posterior", grid.fitted, show=~is_good)
    with page.at("below"), page.expander("The arithmetic, point by point"):
        grid.table()
    page.caption(f"{grid.known.caption}; {points} grid points from {grid.lo} to {grid.hi}")


def simulate(page: ui.Page, run: Simulation, formula: str) -> None:
    now, kept, weighting = run.known.now, run.kept, run.weighting
    is_enough = (kept.effective >= FEW) & run.reached
    page.question("Can simulation approximate the posterior?")
    verdict = ui.b(ui.first((kept.gap < AGREE, "Yes."), (kept.gap < NEARLY, "Roughly."), otherwise="Not this one."))
    draws = f"{ui.where(weighting, 'weighted', 'kept')} {ui.term('draws', 'simulated draws')}"
    page.answer(f"{verdict} The {draws} have {kept.in_words}. {formula}", show=is_enough)
    failure = ui.where(run.reached, "Too few draws count towards the answer.", "No draw was near the posterior mean.")
    exact = f"The formula gives mean {now.text(now.mean)}{run.known.in_units} and SD {now.text(now.sd)}."
    page.answer(ui.b("Not this one."), f" {failure} {exact}", show=~is_enough)

    run.cloud()
    run.histogram()
    noise, bias = (ui.round_to(error, error / 10) for error in (kept.noise, abs(run.bias)))
    advice = ui.where(run.draws < MOST_DRAWS, ", and more draws would reduce it", "")
    noisy = f"{run.outcome} The {ui.term('noise')} in their mean is about {noise}{advice}."
    biased = ui.first(
        (weighting, "small, because weighting needs no tolerance"),
        (now.ybar == now.mu0, "0 here, but a wide tolerance makes their SD too large"),
        otherwise=f"{bias}, and only a smaller tolerance would reduce it",
    )
    page.say(f"{noisy} The {ui.term('bias')} is {biased}.", at="warnings", show=is_enough)
    expected = ui.where(run.expected < 0.001, "less than 0.001", ui.brief(run.expected))
    why_not = ui.first(
        (~run.reached, f"No draw of {page.mean_symbol} was within 2 posterior SDs of the posterior mean."),
        (weighting, "That is too few for a reliable answer."),
        otherwise=f"With this prior and tolerance, the expected number of kept draws is {expected}.",
    )
    remedy = ui.first(
        ((run.chance_to_reach * MOST_DRAWS < FEW) | (weighting & (run.draws == MOST_DRAWS)), "Use the grid instead."),
        (run.draws < MOST_DRAWS, "Take more draws."),
        otherwise="Try weighting all the draws.",
    )
    page.warn(f"{run.outcome} {why_not} {remedy}", show=~is_enough)

    wide = ui.round_to(5 * now.se, now.se)
    start: dict[str, ui.Value] = {"keep": "near", "draws": MOST_DRAWS, "tolerance": None}
    page.guide(
        see=f"Each dot is one simulated study. We draw a true mean from the {ui.term('prior')}, and then simulate a "
        "sample mean. We keep the draw if that sample mean is close to the observed one. The histogram of the kept "
        f"true means approximates the {ui.term('posterior')}. The scatter plot shows only some of the draws.",
        tries={
            "Take fewer draws: the noise grows": start | {"draws": 15_000},
            "Widen the tolerance: the kept draws look more like the prior": start | {"tolerance": wide},
            "Weight every draw by its likelihood, and reject none": start | {"keep": "weight"},
        },
        why="Draws from the prior that give data like yours are draws from the posterior. This method rejects most of "
        "its draws, so harder problems need a more efficient one, such as MCMC.",
    )
    page.add(run.keep, run.draws)
    page.add(run.tolerance, show=~weighting)
    run.seed.place()
    tolerance = ui.where(weighting, "", f" Tolerance {run.tolerance}.")
    page.caption(f"{run.known.caption}. {run.outcome}{tolerance} Seed {run.seed.control}.")


def derive(page: ui.Page, known: Known) -> None:
    now, theta, last = known.now, page.mean_symbol, len(STEPS)
    line = page.number_input("line", "Line of the derivation", 1, limits.whole(1, last), show=False, kind="view")
    written = page.radio(
        "algebra", "Write the algebra", {"symbols": "In symbols", "numbers": "With numbers"}, show=False
    )
    page.steps(line, [f"{number} {name}" for number, name in enumerate(STEPS, 1)])
    samples, comparing = SameMean(known), line == last

    prior, likelihood, posterior = map(ui.term, ["prior", "likelihood", "posterior"])
    mean = ui.b(f"{now.text(now.mean)}{known.in_units}", cls="posterior")
    answers = [
        f"By {ui.term('Bayes’ rule')}, the {posterior} is the {prior} times the {likelihood}, scaled to an area of 1. "
        "Both are Normal curves. To see why their product is Normal too, take logs.",
        f"The {ui.term('log')} of a Normal curve is a {ui.term('parabola')}. The more {ui.term('precision')} a curve "
        "has, the more sharply its parabola bends. Multiplying the curves adds their logs.",
        f"{ui.b('The sum of two parabolas is a parabola.')} It has a term in {theta}², a term in {theta} and a "
        "constant, and nothing else.",
        f"The terms in {theta}² add, and {ui.b('that is why precisions add.')} So the sum bends more sharply than "
        "either parabola.",
        f"{ui.term('Completing the square')} shows where the top is: at {mean}. That is the average of the prior mean "
        "and the sample mean, weighted by their precisions.",
        f"{ui.b('Undo the log, and the parabola becomes a Normal curve.')} The posterior is in the same family as the "
        f"prior, so we call this prior {ui.term('conjugate')} to the likelihood.",
        f"{ui.b('Two samples of the same size and mean give the same likelihood,')} once it is scaled. With the "
        f"population SD known, the sample mean is {ui.term('sufficient')}.",
    ]
    page.question(ui.where(comparing, "Why is the sample mean enough?", "Why is the posterior Normal?"))
    with page.group("steady"):
        for number, words in enumerate(answers, 1):
            page.answer(words, show=line == number)

    with page.at("stage"), page.group("derived"):
        with page.when(~comparing):
            parabolas(known, line)
        with page.when(comparing):
            samples.chart()
        page.add(Derivation(known, samples).shown(line, with_numbers=written == "numbers"))
    with page.at("warnings"), page.group("row extra", part="steps"):
        page.button("Back", {"line": ui.maximum(line - 1, 1)}, disabled=line == 1)
        page.button("Next", {"line": ui.minimum(line + 1, last)}, primary=True, disabled=comparing)
        page.add(ui.span(f"Step {line} of {last}", cls="quiet"))

    equal, vague = ui.round_to(now.se, now.se / 100), ui.minimum(ui.round_to(10 * now.se, now.se), limits.SD.hi)
    page.guide(
        see=f"The chart shows the {prior}, the {likelihood} and the {posterior}, and then their logs. Next adds a "
        "line of algebra, in which each term has the colour of its curve. “Const” is a constant, which does not "
        f"depend on {theta}. It only moves a parabola up or down, and scaling the area to 1 removes it.",
        tries={
            "Make the prior as precise as the data: the top is halfway": {
                "line": 5,
                "tau0": ui.maximum(equal, limits.SD.lo),
            },
            "Make the prior vague: its parabola is nearly flat": {"line": 4, "tau0": ui.maximum(vague, limits.SD.lo)},
            "Compare two samples that have the same mean": {"line": last},
        },
        why="A conjugate prior gives the posterior by arithmetic alone. Most other priors do not, and then you need a "
        "grid or a simulation.",
    )
    page.add(written)
    page.add(ui.p("The numbers are rounded.", cls="quiet"), to="controls", show=written == "numbers")
    page.add(samples.spread, show=comparing)
    page.add(*known.prior_sliders, known.sigma)
    page.add(known.n, show=~comparing)
    page.add(known.ybar)
    page.caption(ui.where(comparing, samples.description, known.caption))
