"""Under the Coverage page: coverage at every true mean, and the classical answers beside the Bayesian ones."""

from normnorm import ui
from normnorm.core.classical import log_bayes_factor, p_value
from normnorm.parts.coverage.studies import Studies
from normnorm.parts.known import Known
from normnorm.ui.digits import from_log
from normnorm.ui.markup import td

POINTS = 101


def coverage_curve(known: Known, studies: Studies) -> None:
    page, now, theta = known.page, known.now, studies.theta
    # The distance from μ₀ at which the interval almost never contains the true mean.
    reach = (now.z * now.sd + 3 * now.data_weight * now.se) / now.prior_weight
    span = ui.spanning(((now.mu0 - reach, now.mu0 + reach), True), ((theta, theta), studies.fixed))
    axes = page.axes("curve_axes", span, None)
    dense = ui.clamp(now.mu0 + reach * ui.linspace(-1, 1, POINTS), axes[0], axes[1])
    x = ui.concat([axes[0]], dense, [axes[1]])
    page.chart(
        ui.level(100 * now.level, ui.LIKELIHOOD, "Confidence"),
        ui.line(x, 100 * studies.coverage_at(x), ui.POSTERIOR, "Credible"),
        ui.grip(theta, theta, 100 * studies.coverage, ui.POSTERIOR, show=studies.fixed),
        name="Coverage against the true mean",
        x_title=known.mean_title,
        y_title="Coverage (%)",
        description=f"The credible interval’s coverage is highest at a true mean of {known.rounded(known.mu0)}, and "
        f"falls on each side. The confidence interval’s coverage is always {known.level_text}.",
        frame=[axes[0], axes[1], 0, 115],
        part="curve",
    )


def beside_the_classical(known: Known, studies: Studies) -> ui.Control:
    """Gives the null value."""
    page, now, level, theta = known.page, known.now, known.level_text, known.page.mean_symbol
    null = page.slider("null_value", "Null value", known.mu0, known.mean_range, show=False)
    answers: dict[str, tuple[ui.Text, str]] = {
        "Confidence interval": (
            now.stretch(now.likelihood.interval(now.level)),
            f"In repeated samples, {level} of such intervals contain {theta}.",
        ),
        "Credible interval": (
            now.stretch(now.ends),
            f"Given the prior and these data, {theta} is in this interval with probability {level}.",
        ),
        "p-value": (
            ui.probability(p_value(ui, null, now.sigma, now.n, now.ybar)),
            "The probability of a sample mean at least this far from the null value, if that is the true mean.",
        ),
        f"P({theta} > null)": (
            ui.probability(now.posterior.above(null)),
            f"Given the prior and these data, the probability that {theta} is above the null value.",
        ),
        "Bayes factor": (
            from_log(log_bayes_factor(ui, null, *known.inputs)),
            "The posterior density at the null value, divided by the prior density. Above 1, it favours that value.",
        ),
    }
    with page.expander("Classical and Bayesian results for one sample"):
        with page.group("pair"):
            page.add(known.ybar, null)
        rows = [ui.row(name, value, td(words, cls="words")) for name, (value, words) in answers.items()]
        page.table("Classical and Bayesian", ["Value", "Meaning"], rows, ["", "words"])
        page.say(
            "These results answer different questions, so they can disagree. The confidence interval and the p-value "
            "do not use the prior. The Bayes factor asks whether the null value predicted the data better than the "
            "prior did. So with a vague prior, it can favour the null value even when the p-value is small."
        )
    return null
