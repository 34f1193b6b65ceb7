"""Two made-up samples with the same mean, and the likelihood of each, worked out from its own observations."""

import numpy as np

from normnorm import ui
from normnorm.core import limits
from normnorm.parts.known import Known

# Each has a mean of 0 and an SD of 1. The first is symmetric, and the second is skewed.
EVEN, SKEWED = (np.array(shape) / np.std(shape, ddof=1) for shape in ([-2, -1, 0, 1, 2], [-6, -5, -2, 3, 10]))
SIZE, SD_OF_A, REACH = len(EVEN), 0.5, 3.2  # The last two are in population SDs.
SPREAD = limits.Domain("a number from 0 to 2", 0, 2)


class SameMean:
    def __init__(self, known: Known) -> None:
        self.known, now = known, known.now
        page, label = known.page, "SD of sample B"
        self.spread = page.number_input(
            "spread_b", label, 1.5, SPREAD, symbol=f"÷ {page.sd_symbol}", show=False, kind="view"
        )
        page.slide(self.spread, (SPREAD.lo, SPREAD.hi), step=0.05, tint="data")
        # Observations are measured from ȳ, in population SDs.
        self.samples = {"A": ui.array(SD_OF_A * EVEN), "B": self.spread * ui.array(SKEWED)}
        self.squares = {name: now.sigma**2 * np.sum(sample**2) for name, sample in self.samples.items()}
        self.description = (
            f"Two made-up samples of size {SIZE}, with SDs of {ui.brief(SD_OF_A * now.sigma)} and "
            f"{ui.brief(self.spread * now.sigma)}. Both have mean {known.rounded(known.ybar)}."
        )

    def chart(self) -> None:
        known, now = self.known, self.known.now
        thetas = ui.linspace(-REACH, REACH, 129)

        def likelihood(sample: ui.Expr) -> ui.Expr:
            product = ui.mapped(thetas, lambda theta: ui.exp(-ui.total(SIZE, lambda i: (sample[i] - theta) ** 2) / 2))
            return product / (now.sigma * np.trapezoid(product, thetas))

        x, (a, b) = now.ybar + now.sigma * thetas, self.samples.values()
        known.page.chart(
            ui.line(x, likelihood(a), ui.Pen("data", 9), "Likelihood of A", opacity=0.3),
            ui.line(x, likelihood(b), ui.LIKELIHOOD, "Likelihood of B"),
            ui.strip(now.ybar + now.sigma * a, ui.LIKELIHOOD, "Sample A"),
            ui.strip(now.ybar + now.sigma * b, ui.LIKELIHOOD, "Sample B"),
            name="Two samples",
            x_title=known.mean_title,
            description=f"{self.description} Their scaled likelihoods are the same curve.",
            caption=self.description,
            y=(0, 1.15 * ui.peak(now.sigma / SIZE**0.5)),
            key="samples_axes",
            part="samples",
        )
