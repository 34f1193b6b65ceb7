"""What the MCMC page says of a run: each step in a sentence, and at the end a verdict and its figures."""

import math

from normnorm import ui
from normnorm.core.unknown_sd.diagnostics import FEWEST_EFFECTIVE, MOST_ERRORS_OFF, MOST_RHAT
from normnorm.parts.mcmc.run import Parameter, Run
from normnorm.parts.mcmc.sampling import EVERY_STEP_UP_TO, FIRST_ROWS
from normnorm.ui.digits import from_log


def _roughly(of: Parameter, value: ui.Expr) -> ui.Expr:
    return ui.fixed(value, 1 - ui.magnitude(of.exact.spread))


def _finely(of: Parameter, value: ui.Expr) -> ui.Expr:
    return ui.fixed(value, of.exact.places + 1)


def step(run: Run) -> None:
    """What the first chain did in the step that is drawn."""
    page, now, k, theta, sigma = run.page, run.player.now, run.player.index - 1, run.m.symbol, run.s.symbol
    m, s = (_roughly(of, of.result["proposed"][0][k]) for of in (run.m, run.s))
    log_ratio, moved, method = run.result["log_ratios"][k], run.result["moved"][0][k], run.ran["method"]
    heading, chain = ui.b(f"Step {now:,.0f}. "), ui.where(run.chains_run == 1, "The chain", "Chain 1")
    under_way = run.may_speak & ~run.finished
    single = under_way & (now <= EVERY_STEP_UP_TO)
    times = ui.where(abs(log_ratio) < 9, ui.brief(ui.exp(log_ratio)), from_log(log_ratio))
    ratio = ui.first(
        (~ui.is_set(log_ratio), "is 0, because the prior does not allow these values."),
        (log_ratio >= 0, f"is {times}, which is at least 1, so the chain moves."),
        otherwise=f"is {times}, so the chain moves with probability {ui.percent(ui.exp(log_ratio))}.",
    )
    outcome = ui.b(ui.where(moved, "Accepted.", "Rejected."), cls=ui.where(moved, "posterior", "miss"))
    page.answer(
        f"{heading}{chain} {ui.term('proposes', 'proposal')} {theta} = {m}, {sigma} = {s}. The {ui.term('ratio')} "
        f"of the new posterior density to the current one {ratio} {outcome}",
        show=single & (method == "metropolis"),
    )
    before = _roughly(run.s, run.s.result["trace"][0][k])
    page.answer(
        f"{heading}{chain} treats {sigma} = {before} as known, and draws {theta} = {m}. Then it treats that {theta} as "
        f"known, and draws {sigma} = {s}. Gibbs sampling accepts every draw.",
        show=single & (method == "gibbs"),
    )
    page.answer(
        f"{heading}{theta} = {m}, {sigma} = {s} is drawn directly from the exact posterior. It does not depend on the "
        "previous draw. This is possible in only a few models.",
        show=single & (method == "direct"),
    )
    progress = ui.where(
        now <= run.ran["burn_in"],
        "This is still the burn-in. These first draws will not be used.",
        "The burn-in is over, and each step now adds a draw to the histogram.",
    )
    page.answer(heading, progress, show=under_way & (now > EVERY_STEP_UP_TO))


def verdict(run: Run) -> None:
    """Only of a run that has been seen to its end."""
    page, due = run.page, run.may_speak & run.finished
    m_failures, s_failures = run.m.result["failures"], run.s.result["failures"]
    passed, told = (m_failures == "") & (s_failures == ""), due & ~run.hidden
    chains = ui.where(run.chains_run == 1, "chain", "chains")
    has_mean = ui.is_set(run.m.result["exact"]["mean"])
    both = (run.m.result[whose] for whose in ("figures", "exact"))
    mean, exact = (run.m.exact.text(ui.where(has_mean, one["mean"], one["median"])) for one in both)
    words = ui.where(passed, f"✓ The {chains} passed the checks.", f"✗ Do not trust the {chains}.")
    estimate = ui.b(f"{mean}{run.unknown.in_units}", cls="posterior")
    what = ui.where(
        has_mean, "The draws estimate the population mean as", "The posterior has no mean. The median of the draws is"
    )
    figures = f" {what} {estimate}. The exact posterior gives {exact}{run.unknown.in_units}. "
    page.answer(
        ui.b(words, cls=ui.where(passed, "", "miss")), figures, ui.where(passed, run.explanation, ""), show=told
    )
    reveal = ui.button("Show the verdict", run.reveal)
    page.answer(
        ui.b(f"Would you trust the {chains}? "), "Look at the charts, then decide. ", reveal, show=due & run.hidden
    )
    faults = [
        ui.where(one.result["failures"] == "", "", f" For {one.symbol}, {one.result['failures']}.")
        for one in (run.m, run.s)
    ]
    with page.at("warnings"):
        page.warn(ui.b(run.explanation), *faults, show=told & ~passed)


def checks(run: Run) -> None:
    """The three tests behind the verdict."""

    def row(name: str, needs: str, values: list[ui.Expr], pattern: str) -> ui.Node:
        texts = [ui.where(x < 100, ui.formatted(x, pattern), ui.brief(x)) for x in values]
        cells = [ui.where(ui.is_finite(x), text, "–") for x, text in zip(values, texts, strict=True)]
        return ui.row([ui.term(name), " ", ui.small(needs)], *cells)

    both = [of.result for of in (run.m, run.s)]
    sizes = [ui.floor(ui.either(one["figures"]["ess"], math.nan)) for one in both]
    misses = [one["figures"]["mean"] - ui.either(one["exact"]["mean"], math.nan) for one in both]
    errors_off = [abs(miss) / one["figures"]["mcse"] for miss, one in zip(misses, both, strict=True)]
    rows = [
        row("R-hat", f"<\u00a0{MOST_RHAT}", [one["figures"]["rhat"] for one in both], ".3f"),
        row("Effective size", f"≥\u00a0{FEWEST_EFFECTIVE}", sizes, ".0f"),
        row("Error, in SEs", f"≤\u00a0{MOST_ERRORS_OFF}", errors_off, ".1f"),
    ]
    run.page.table("Checks", [run.m.symbol, run.s.symbol], rows)


def tables(run: Run) -> None:
    page, level = run.page, run.ran["level"]
    lower, upper = (ui.formatted(share, ".12~%") for share in ((1 - level) / 2, (1 + level) / 2))
    compared, errors = [], []
    for of in (run.m, run.s):
        for whose, figures in (("chains", of.result["figures"]), ("exact", of.result["exact"])):
            cells = [of.exact.text(figures[key]) for key in ("mean", "sd", "lower", "median", "upper")]
            if of is run.m:
                cells[0] = ui.where(ui.is_set(figures["mean"]), cells[0], "none")
            compared.append(ui.row(f"{of.symbol}, {whose}", *cells, cls=whose))
        sizes = [of.result["figures"][key] for key in ("naive_se", "mcse")]
        errors.append(ui.row(of.symbol, *(ui.where(ui.is_set(size), _finely(of, size), "–") for size in sizes)))
    page.table("Chains and exact values", ["Mean", "SD", lower, "50%", upper], compared)
    with page.group():
        page.table("Standard errors of the means", ["Naive SE", "Monte Carlo SE"], errors)
        accepted = f"{ui.percent(run.result['accepted'])} of the proposals were accepted."
        page.say(accepted, quiet=True, show=run.ran["method"] == "metropolis")


def first_rows(run: Run) -> None:
    def row(k: int) -> ui.Node:
        cells = [_finely(of, of.result["first_rows"][k]) for of in (run.m, run.s)]
        return ui.row(str(k + 1), *cells, show=ui.length(run.m.result["first_rows"]) > k)

    run.page.table("The first draws of chain 1", [run.m.symbol, run.s.symbol], [row(k) for k in range(FIRST_ROWS)])


def offer(run: Run) -> None:
    """The values that a lesson's words may quote."""
    m, s = run.m.result["figures"], run.s.result["figures"]
    values = {
        "m_mean": run.m.exact.text(m["mean"]),
        "m_sd": run.m.exact.text(m["sd"]),
        "m_error": ui.formatted(m["mcse"], ".2g"),
        "s_mean": run.s.exact.text(s["mean"]),
        "rhat": ui.fixed(ui.maximum(m["rhat"], s["rhat"]), 3),
    }
    run.page.offers(**{name: ui.where(run.answer.current, text, "…") for name, text in values.items()})
    for of in (run.m, run.s):
        of.exact.offer(run.page, f"exact_{of.name}")
