"""The steps of a problem, each with its right answer and the typical slips."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from normnorm.core.distributions import critical_z
from normnorm.core.known_sd import predictive_sd
from normnorm.core.numeric import Namespace, Truth, Value
from normnorm.core.practice.problems import Problem, magnitude

# What working to the digits that are asked can cost.
SIZE_TOLERANCE = 0.0125  # Of a precision or an SD.
PLACE_TOLERANCE = 0.05  # Of the posterior's SD, for a mean or an end.

USUAL_LEVELS = (0.9, 0.95, 0.99)
DISTINCT_Z = 0.15  # A multiplier nearer than this to the right z is not a different method.


class Slip(NamedTuple):
    values: Sequence[Value]
    """What the slip puts in each of the step's boxes."""
    hint: str
    possible: Truth = True


@dataclass(frozen=True, eq=False)
class Step:
    """A cell of the table, or both ends of the interval."""

    label: str
    keys: Sequence[str]
    right: Sequence[Value]
    advice: str
    slips: Sequence[Slip]
    scale: Value | None
    """The posterior's SD for a mean or an end, which is judged against it. A size is judged against itself."""
    uses: Sequence[str]
    """The earlier boxes that go into it."""
    carried: Sequence[Sequence[Value]]
    """What each right method makes of the student's own numbers in those boxes."""

    def tolerance(self, value: Value) -> Value:
        return SIZE_TOLERANCE * abs(value) if self.scale is None else PLACE_TOLERANCE * self.scale

    def leading_digit(self, xp: Namespace) -> Value:
        """The coarsest unit to which an answer could be rounded and still say something: 0.01 for 0.007."""
        return 10 ** magnitude(xp, 2 * self.right[0] if self.scale is None else self.scale)


def steps(xp: Namespace, problem: Problem, own: Mapping[str, Value]) -> list[Step]:
    """`own` has a number for every box. Slips are worked from it, as the student would have worked them."""
    return [*_table(problem, own), _interval(xp, problem, own["posterior_mean"], own["posterior_sd"])]


def _table(problem: Problem, own: Mapping[str, Value]) -> list[Step]:
    def cell(
        key: str,
        label: str,
        advice: str,
        *slips: tuple[Value, str],
        uses: Sequence[str] = (),
        carried: Sequence[Value] = (),
    ) -> Step:
        scale = problem.sd if key.endswith("mean") else None
        listed = [Slip([value], hint) for value, hint in slips]
        return Step(label, [key], [problem.answers[key]], advice, listed, scale, uses, [[way] for way in carried])

    tau0, sigma, n, se = problem.tau0, problem.sigma, problem.n, problem.se
    prior, data, total = own["prior_precision"], own["data_precision"], own["posterior_precision"]
    prior_sd, data_sd, mu0, ybar = own["prior_sd"], own["data_sd"], own["prior_mean"], own["data_mean"]
    weighted = prior * mu0 + data * ybar
    unsquared = "that is 1 / SD; square the SD first."
    uninverted = "that is a variance; a precision is 1 / variance."
    unrooted = "that is a variance; take its square root."
    return [
        cell("prior_precision", "Prior precision", "use 1 / τ₀².", (1 / tau0, unsquared), (tau0**2, uninverted)),
        cell(
            "data_precision",
            "Data precision",
            "use n / σ².",
            (sigma**-2, "that is one observation's precision; multiply it by n."),
            (1 / se, unsquared),
            (1 / sigma, "that is 1 / σ; use n / σ²."),
            (n / sigma, "that is n / σ; square σ first."),
            (se**2, uninverted),
        ),
        cell(
            "posterior_precision",
            "Posterior precision",
            "add the two precisions.",
            ((prior + data) / 2, "that is the average of the precisions; add them."),
            ((prior + data) ** 0.5, unsquared),
            (1 / (prior + data), uninverted),
            uses=["prior_precision", "data_precision"],
            carried=[prior + data],
        ),
        cell(
            "prior_sd",
            "SD of the prior",
            "it is τ₀.",
            (tau0**2, unrooted),
            uses=["prior_precision"],
            carried=[prior**-0.5],
        ),
        cell(
            "data_sd",
            "SD of the data",
            "use σ/√n.",
            (sigma, "that is σ, for one observation; the sample mean has σ/√n."),
            (se**2, unrooted),
            (sigma / n, "that is σ / n; divide σ by √n."),
            uses=["data_precision"],
            carried=[data**-0.5],
        ),
        cell(
            "posterior_sd",
            "SD of the posterior",
            "use 1 / √precision.",
            (1 / total, unrooted),
            (prior_sd + data_sd, "that is the sum of the SDs; add the precisions instead."),
            ((prior_sd + data_sd) / 2, "that is the average of the SDs; add the precisions instead."),
            (data_sd, "that is the data's SD; the prior makes the posterior's SD smaller."),
            uses=["posterior_precision"],
            carried=[total**-0.5],
        ),
        cell("prior_mean", "Mean of the prior", "it is μ₀."),
        cell("data_mean", "Mean of the data", "it is ȳ."),
        cell(
            "posterior_mean",
            "Mean of the posterior",
            "weight μ₀ and ȳ by their precisions.",
            ((mu0 + ybar) / 2, "that is the midpoint; weight each mean by its precision."),
            (
                (data * mu0 + prior * ybar) / (prior + data),
                "the weights are swapped; more precision means more weight.",
            ),
            ((data_sd * mu0 + prior_sd * ybar) / (prior_sd + data_sd), "those weights are 1 / SD; use 1 / SD²."),
            (ybar, "that is ȳ alone; weight μ₀ and ȳ by their precisions."),
            uses=["prior_precision", "data_precision", "posterior_precision", "prior_mean", "data_mean"],
            carried=[weighted / (prior + data), weighted / total],
        ),
    ]


def _interval(xp: Namespace, problem: Problem, mean: Value, sd: Value) -> Step:
    def about(centre: Value, reach: Value) -> list[Value]:
        return [centre - reach, centre + reach]

    def multiplier(other: Value, hint: str) -> Slip:
        return Slip(about(mean, other * sd), hint, abs(other - z) > DISTINCT_Z)

    z, wanted = problem.z, f"{100 * problem.level:.12g}% needs z = {problem.z:.3f}."
    slips = [
        *(multiplier(critical_z(xp, level), f"that z is for {level:.0%}; {wanted}") for level in USUAL_LEVELS),
        multiplier(xp.normal_quantile(problem.level), f"that z is for a one-sided interval; {wanted}"),
        multiplier(1, "that is one SD on each side; multiply the SD by z."),
        Slip(about(mean, z * problem.sigma), "that uses σ; use the posterior's SD."),
        Slip(about(mean, z * problem.se), "that uses σ/√n; use the posterior's SD."),
        Slip(about(mean, z * sd**2), "that uses the variance; use the SD."),
        Slip(about(mean, z * predictive_sd(sd, problem.sigma)), "that is for a new observation, not for the mean."),
        Slip(about(problem.ybar, z * problem.se), "that is the confidence interval, which leaves out the prior."),
        Slip(about(mean, -z * sd), "the ends are swapped; the lower end comes first."),
    ]
    return Step(
        "Interval",
        ["lower", "upper"],
        [problem.answers["lower"], problem.answers["upper"]],
        "the ends are z posterior SDs below and above the posterior mean.",
        slips,
        problem.sd,
        uses=["posterior_mean", "posterior_sd"],
        carried=[about(mean, z * sd)],
    )


def hidden_slips(xp: Namespace, worked: Sequence[Step]) -> Value:
    """How many slips would be marked right, as when σ = n. A problem is worth setting only with none."""
    return sum(
        xp.where(slip.possible & (abs(slip.values[0] - step.right[0]) <= 1.5 * step.tolerance(step.right[0])), 1, 0)
        for step in worked
        for slip in step.slips
    )
