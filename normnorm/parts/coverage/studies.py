"""One study run many times, with the credible and the confidence interval of each run."""

import numpy as np

from normnorm import ui
from normnorm.core.classical import coverage
from normnorm.core.known_sd import update
from normnorm.parts.known import Known
from normnorm.parts.seed import Seed

STUDIES = 100


class Studies:
    """Each study's true mean is Normal(centre, spread): the prior, or one fixed value."""

    def __init__(self, known: Known) -> None:
        self.known, page = known, known.page
        truths = {"drawn": "Random true means", "fixed": "One true mean"}
        self.truth = page.radio(
            "truth", "The true mean of each study", truths, also={"refit": True}, show=False, kind="problem"
        )
        self.fixed = self.truth == "fixed"
        usual, symbol = known.rounded(known.ybar), page.mean_symbol
        self.theta = page.number_input("theta", "True mean", usual, symbol=symbol, show=False)
        page.slide(self.theta, ui.around(known.mu0, ui.maximum(1.5 * abs(self.theta - known.mu0), 5 * known.tau0)))
        self.seed = Seed(page)
        self.centre, self.spread = ui.where(self.fixed, self.theta, known.mu0), ui.where(self.fixed, 0, known.tau0)
        self.coverage = self.coverage_at(self.centre, self.spread)

    def coverage_at(self, centre: ui.Expr, spread: ui.Number = 0) -> ui.Expr:
        known = self.known
        return ui.live(coverage(ui, known.mu0, known.tau0, known.sigma, known.n, known.level, centre, spread))

    def out_of_reach(self, n: ui.Expr) -> ui.Expr:
        """A round true mean so far from the prior that most intervals of this n miss it."""
        now = self.known.solved_with(n=n)
        distance = ui.maximum(3 * now.tau0, 1.07 * now.z * now.sd / now.prior_weight)
        towards_data = ui.where(now.ybar > now.mu0, distance, -distance)
        changes_sign = (now.mu0 + towards_data) * now.mu0 < 0  # Many quantities cannot be negative.
        return ui.round_to(now.mu0 + ui.where(changes_sign, -towards_data, towards_data), distance / 5)

    def share(self, value: ui.Expr) -> ui.Expr:
        """A percentage, with enough places to tell it from the credibility."""
        places = ui.clamp(-ui.magnitude(6 * (1 - self.known.level)), 1, 12)
        least = ui.tidy(10**-places)
        return ui.first(
            (100 * value < least / 2, f"under {least}%"),
            (100 * (1 - value) < least / 2, f"over {ui.tidy(100 - least)}%"),
            otherwise=ui.formatted(value, f".{places}~%"),
        )

    def charts(self) -> str:
        """Gives, in words, how many of each kind contain the true mean."""
        known, now, page = self.known, self.known.now, self.known.page
        # Each estimate is measured from its own study's true mean.
        drawn, noise = self.seed.normals(0, STUDIES), self.seed.normals(1, STUDIES)
        sample_errors, prior_errors = now.se * noise, now.mu0 - self.centre - self.spread * drawn
        errors = ui.array(update(prior_errors, now.tau0, now.sigma, now.n, sample_errors)[0])
        kinds = [
            ("Credible", errors, now.z * now.sd, self.coverage, ui.POSTERIOR),
            ("Confidence", sample_errors, now.z * now.se, now.level, ui.LIKELIHOOD),
        ]
        origin = ui.where(self.fixed, self.theta, 0)
        lo = ui.minimum(0, *(np.min(centres) - reach for _, centres, reach, *_ in kinds))
        hi = ui.maximum(0, *(np.max(centres) + reach for _, centres, reach, *_ in kinds))
        axes = page.axes("axes", (origin + lo, origin + hi), None)
        prior = f"{ui.where(now.mu0 < axes[0], '← ', '')}Prior mean{ui.where(now.mu0 > axes[1], ' →', '')}"
        counts = []
        for name, centres, reach, long_run, pen in kinds:
            marks, hits = _intervals(origin, centres, reach, pen)
            counts.append(count := f"{name}: {hits} of {STUDIES}")
            in_the_end = f"In the long run: {self.share(long_run)}"
            uses_prior = self.fixed & (name == "Credible")
            page.chart(
                marks,
                ui.rules(origin, 0, origin, STUDIES + 1, ui.INK),
                ui.label("True mean", origin, STUDIES + 1),
                ui.rules(now.mu0, 0, now.mu0, STUDIES + 1, ui.PRIOR, show=uses_prior),
                ui.label(prior, now.mu0, -0.14 * STUDIES, ui.PRIOR, show=uses_prior),
                name=f"{name} intervals",
                x_title=ui.where(self.fixed, known.variable, "Distance from true mean"),
                description=f"{name} intervals: {hits} of {STUDIES} contain the true mean. {in_the_end}.",
                caption=[ui.b(ui.term(count, f"{name.lower()} interval"), cls=f"{pen.colour}"), in_the_end],
                frame=[axes[0], axes[1], ui.where(self.fixed, -0.16 * STUDIES, -2), 1.12 * STUDIES],
                part=name.lower(),
            )
        return ", ".join(counts)


def _intervals(origin: ui.Expr, errors: ui.Expr, reach: ui.Expr, pen: ui.Pen) -> tuple[ui.Marks, ui.Expr]:
    """A line for each study, and how many of them contain the true mean."""
    hit, missed = np.flatnonzero(abs(errors) <= reach), np.flatnonzero(abs(errors) > reach)
    centres = origin + errors
    marks = [
        ui.rules(centres[rows] - reach, rows, centres[rows] + reach, rows, own)
        for rows, own in ((hit, ui.Pen(pen.colour, 1.1)), (missed, ui.Pen("miss", 1.5)))
    ]
    return [marks, ui.dots(centres[missed], missed, ui.MISS, size=0.55, shape="diamond")], ui.length(hit)
