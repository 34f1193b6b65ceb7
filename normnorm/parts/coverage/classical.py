"""Under the Coverage page: coverage at every true mean, and the classical answers beside the Bayesian ones."""

from normnorm import ui
from normnorm.core.classical import log_bayes_factor, p_value
from normnorm.parts.coverage.studies import Studies
from normnorm.parts.known import Known

POINTS = 101


def coverage_curve(known: Known, studies: Studies) -> None:
    page, now, theta = known.page, known.now, studies.theta
    # The distance from μ₀ at which the prior's pull has taken the interval clear of the truth.
    reach = (now.z * now.sd + 3 * now.data_weight * now.se) / now.prior_weight
    span = ui.spanning(((now.mu0 - reach, now.mu0 + reach), True), ((theta, theta), studies.fixed))
    axes = page.axes("curve_axes", span, None)
    dense = ui.clamp(now.mu0 + reach * ui.linspace(-1, 1, POINTS), axes[0], axes[1])
    x = ui.concat([axes[0]], dense, [axes[1]])
    page.chart(
        ui.level(100 * now.level, ui.LIKELIHOOD, "Confidence"),
        ui.line(x, 100 * studies.coverage_at(x), ui.POSTERIOR, "Credible"),
        ui.grip(theta, theta, 100 * studies.coverage, ui.POSTERIOR, show=studies.fixed),
        name="Coverage against the true average",
        x_title=known.mean_title,
        y_title="Coverage (%)",
        description=f"The credible interval covers best when the true average is {known.rounded(known.mu0)}, and less "
        f"the further it is from there. The confidence interval always covers {known.level_text}.",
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
            f"{level} of intervals made this way catch {theta}.",
        ),
        "Credible interval": (
            now.stretch(now.ends),
            f"Given the prior and these data, {theta} is in here with {level} probability.",
        ),
        "p-value": (
            ui.probability(p_value(ui, null, now.sigma, now.n, now.ybar)),
            "If the null were true, the chance of a sample mean at least this far from it.",
        ),
        f"P({theta} > null)": (
            ui.probability(now.posterior.above(null)),
            f"Given the prior and these data, the chance that {theta} is above the null.",
        ),
        "Bayes factor": (
            ui.from_log(log_bayes_factor(ui, null, *known.inputs)),
            "The posterior's density at the null over the prior's. Above 1 favours the null.",
        ),
    }
    with page.expander("One sample, by classical and Bayesian measures"):
        with page.group("pair"):
            page.add(known.ybar, null)
        rows = [ui.row(name, value, ui.td(words, cls="words")) for name, (value, words) in answers.items()]
        page.table("Classical and Bayesian", ["Value", "Meaning"], rows, ["", "words"])
        page.say(
            "They answer different questions, so they can disagree. The classical two ignore the prior. The Bayes "
            "factor asks whether the null predicted the data better than the prior did, so a vague prior can favour "
            "a null that a small p-value rejects."
        )
    return null
