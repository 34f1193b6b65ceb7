"""Three ways: a grid and a simulation each find the posterior that the formula gives."""

from normnorm import ui
from normnorm.core.agreement import AGREE, NEARLY
from normnorm.parts.known import Known
from normnorm.parts.three_ways.grid import Grid
from normnorm.parts.three_ways.simulation import MOST_DRAWS, Simulation

COARSE, MISSED = 1.5, 0.005  # A grid's step in posterior SDs, and the share of the posterior that it leaves out.
FEW = 20  # Fewer draws than this say too little of the posterior, and of their own noise.


@ui.page("Three ways", order=40, menu="Known SD", model="known")
def three_ways(page: ui.Page) -> None:
    known = Known(page)
    on_grid, simulating = page.tabs({"grid": "Grid", "simulation": "Simulation"})
    grid, simulation, now = Grid(known, on_grid), Simulation(known, simulating), known.now
    formula = f"The formula says {now.text(now.mean)}, give or take {now.text(now.sd)}."
    with page.when(on_grid):
        multiply(page, grid, formula)
    with page.when(simulating):
        simulate(page, simulation, formula)
    known.notices()
    page.withheld = known.prior.awaited
    known.fold(*known.sliders)

    methods = {"Grid": grid.posterior, "Simulation": simulation.kept}
    exact = ui.row("Formula", *map(now.text, [*now.posterior, *now.ends]), cls="exact")
    with page.at("below"), page.group("pair"):
        rows = [exact, *(ui.row(name, *found.figures()) for name, found in methods.items())]
        page.table("Three ways compared", ["Mean", "SD", f"{known.level_text} from", "To"], rows)
        with page.expander("How far off is each?"):
            rows = [ui.row(name, *found.errors()) for name, found in methods.items()]
            page.table("Errors", ["Error in mean", "Error in SD", "Error in ends"], rows)
    settings = ("grid_from", "grid_to", "points", "draws", "tolerance", "seed")
    known.code("grid", "simulation", **{key: page.controls[key] for key in settings})


def multiply(page: ui.Page, grid: Grid, formula: str) -> None:
    now, points = grid.known.now, f"{grid.points:,.0f}"
    coarse, misses = grid.step / now.sd > COARSE, grid.missed > MISSED
    is_good = ~coarse & ~misses & (grid.posterior.gap < AGREE)
    page.question("Can multiplying find the posterior?")
    verdict = ui.b(ui.where(is_good, "Yes.", "Not on this grid."))
    page.answer(f"{verdict} A {ui.term('grid')} of {points} points says {grid.posterior.told}. {formula}")

    grid.chart()
    prior, likelihood, product, share = grid.arithmetic(grid.index)
    factors, result = f"{ui.b(prior, cls='prior')} × {ui.b(likelihood, cls='data')}", ui.b(share, cls="posterior")
    here = f"At {page.mean_symbol} = {grid.picked.shown}"
    page.say(f"{here}: {factors} = {product}. As a share of all {points} products, that is {result}.", at="warnings")
    apart = f"its points are {ui.brief(grid.step / now.sd)} posterior SDs apart"
    page.warn(f"The grid is too coarse: {apart}. Add points, or bring the ends in.", show=coarse)
    cover = now.stretch(now.posterior.within(4))
    page.warn(f"The grid misses {ui.percent(grid.missed)} of the posterior. Make it cover {cover}.", show=misses)

    page.guide(
        see=f"Each column is one candidate for the true average. Its {ui.term('prior')} bar times its "
        f"{ui.term('likelihood')} bar is its {ui.term('posterior')} bar, once those are scaled to add up to 1. "
        "Each row is drawn to its own scale. Drag the ring to see another column's numbers.",
        tries={
            "Use only 5 points: they step over the posterior": grid.fitted | {"points": 5},
            "Stop the grid short: it misses the rest": grid.fitted | {"grid_to": ui.round_to(now.mean, now.sd / 10)},
            "Use 1,000 points: the bars become the curve": grid.fitted | {"points": 1000},
        },
        why="This is Bayes' rule with nothing hidden. It needs no formula, so it works for a prior of any shape.",
    )
    page.add(grid.points, grid.lo, grid.hi, grid.picked)
    page.button("Fit the grid to the posterior", grid.fitted, show=~is_good)
    with page.at("below"), page.expander("The arithmetic, point by point"):
        grid.table()
    page.caption(f"{grid.known.caption}; {points} grid points from {grid.lo} to {grid.hi}")


def simulate(page: ui.Page, run: Simulation, formula: str) -> None:
    now, kept, weighting = run.known.now, run.kept, run.weighting
    is_enough = (run.effective >= FEW) & run.reached
    page.question("Can chance find the posterior?")
    verdict = ui.b(ui.first((kept.gap < AGREE, "Yes."), (kept.gap < NEARLY, "Roughly."), otherwise="Not like this."))
    draws = f"{ui.where(weighting, 'weighted', 'kept')} {ui.term('draws', 'simulated draws')}"
    page.answer(f"{verdict} The {draws} say {kept.told}. {formula}", show=is_enough)
    failure = ui.where(run.reached, "Too few draws reached", "The draws never reached")
    page.answer(ui.b("Not this time."), f" {failure} the posterior. {formula}", show=~is_enough)

    run.cloud()
    run.histogram()
    noise, bias = (ui.round_to(error, error / 10) for error in (run.noise, abs(run.bias)))
    advice = ui.where(run.draws < MOST_DRAWS, ", and more draws reduce it", "")
    noisy = f"{run.outcome} The {ui.term('noise')} in their mean is about {noise}{advice}."
    biased = ui.first(
        (weighting, "slight, since weighting needs no tolerance"),
        (now.ybar == now.mu0, "0 here, though a wide tolerance inflates the SD"),
        otherwise=f"{bias}, and only a smaller tolerance reduces it",
    )
    page.say(f"{noisy} Its {ui.term('bias')} is {biased}.", at="warnings", show=is_enough)
    expected = ui.where(run.expected < 0.001, "under 0.001", ui.brief(run.expected))
    why_not = ui.first(
        (~run.reached, f"No {page.mean_symbol} that was drawn fell within 2 SDs of the posterior mean."),
        (weighting, "That is too few to trust."),
        otherwise=f"This prior seldom gives a sample mean so near the real one ({expected} expected).",
    )
    remedy = ui.first(
        ((run.chance_to_reach * MOST_DRAWS < FEW) | (weighting & (run.draws == MOST_DRAWS)), "Use the grid instead."),
        (run.draws < MOST_DRAWS, "Take more draws."),
        otherwise="Weight them all.",
    )
    page.warn(f"{run.outcome} {why_not} {remedy}", show=~is_enough)

    start: dict[str, ui.Value] = {"keep": "near", "draws": MOST_DRAWS, "tolerance": None}
    page.guide(
        see=f"Each dot is a pretend study: a true average drawn from the {ui.term('prior')}, and the sample mean that "
        "it gave. Keep the studies whose sample mean came near the real one, and their true averages pile up into "
        f"the {ui.term('posterior')}. The cloud shows only some of the studies, and some of the kept ones.",
        tries={
            "Take fewer draws: the noise grows": start | {"draws": 15_000},
            "Widen the tolerance: back towards the prior": start | {"tolerance": ui.round_to(5 * now.se, now.se)},
            "Weight every draw by its likelihood, and throw none away": start | {"keep": "weight"},
        },
        why="The posterior is what is left of the prior once you keep only the worlds that fit your data. "
        "Most draws are wasted, and that is why harder problems use MCMC.",
    )
    page.add(run.keep, run.draws)
    page.add(run.tolerance, show=~weighting)
    run.seed.place()
    tolerance = ui.where(weighting, "", f" Tolerance {run.tolerance}.")
    page.caption(f"{run.known.caption}. {run.outcome}{tolerance} Seed {run.seed.control}.")
