"""The model and its formulas, written out with the page's numbers."""

from normnorm import ui
from normnorm.parts.known.solution import Solution
from normnorm.ui.digits import significant


def model_equations(page: ui.Page, now: Solution, answered: ui.Flag = True) -> list[ui.Node]:
    normal, theta = page.normal_text, page.mean_symbol
    mean, prior = ui.term(theta, "population mean"), normal(now.given(now.mu0), now.given(now.tau0))
    found = ui.where(answered, f" = {normal(*map(now.text, now.posterior))}", "")
    return [
        ui.equation(f"{ui.term('Each observation', 'observation')}: y", normal(theta, page.sd_symbol), sign="~"),
        ui.equation(f"{ui.term('Prior')}: {mean}", f"{page.in_notation(normal('μ₀', 'τ₀'))} = {prior}", sign="~"),
        ui.equation(f"{ui.term('Posterior')}: {mean}", f"{normal('μₙ', 'τₙ')}{found}", sign="~"),
    ]


def update_equations(page: ui.Page, now: Solution, answered: ui.Flag = True) -> list[ui.Node]:
    """The two formulas, in symbols and then with the numbers put in."""
    over, total = ui.fraction, ui.where(answered, significant(now.precision), "?")
    weights = [over(significant(precision), total) for precision in (now.prior_precision, now.data_precision)]
    mu0, tau0, sigma, n, ybar = (_factor(now, value) for value in now.values[:5])
    return [
        ui.equation(
            [ui.term("Precision"), " ", over("1", "τₙ²")],
            _added(over("1", page.in_notation("τ₀²")), over("n", f"{page.sd_symbol}²")),
            _added(over("1", f"{tau0}²"), over(n, f"{sigma}²")),
            ui.b(total, cls="posterior"),
        ),
        ui.equation(
            ui.term("Mean μₙ", "posterior mean"),
            _added(page.in_notation(f"{ui.term('weight')} × μ₀"), "weight × ȳ"),
            _added(f"{weights[0]} × {mu0}", f"{weights[1]} × {ybar}"),
            ui.b(ui.where(answered, now.text(now.mean), "?"), cls="posterior"),
        ),
    ]


def weighted_mean(now: Solution) -> ui.Node:
    least = ui.minimum(now.prior_weight, now.data_weight)
    # Enough digits that neither weight is 0%, if eight will do, and the sum is within a tenth of an SD of the mean.
    to_show_least = ui.where(least < 1e-10, 0, -2 - ui.magnitude(least))
    needed = ui.maximum(to_show_least, ui.ceil(ui.log10(abs(now.mu0 - now.ybar) / now.sd / 20)))
    places = ui.clamp(needed, 0, 8)
    prior = f"{ui.percent(now.prior_weight, places)} × {_factor(now, now.mu0)}"
    data = f"{ui.percent(now.data_weight, places)} × {_factor(now, now.ybar)}"
    return ui.equation(_added(prior, data), ui.b(now.text(now.mean), cls="posterior"), sign="≈")


def weight_bar(prior_weight: ui.Expr, names: tuple[ui.Text, ui.Text] = ("Prior", "Data")) -> ui.Node:
    return ui.div(
        ui.span(f"{names[0]} {ui.percent(prior_weight)}", cls="prior"),
        ui.div(ui.div(style=f"scale:{prior_weight:.4f} 1"), cls="bar"),
        ui.span(f"{names[1]} {ui.percent(1 - prior_weight)}", cls="data"),
        cls="weights",
        data_part="weights",
    )


def _factor(now: Solution, value: ui.Number) -> ui.Expr:
    return ui.where(value < 0, f"({now.given(value)})", now.given(value))


def _added(prior: ui.Content, data: ui.Content) -> str:
    return f"{ui.span(prior, cls='prior')} + {ui.span(data, cls='data')}"
