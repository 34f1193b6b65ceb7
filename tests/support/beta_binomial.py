"""Beta-Binomial: what is the chance of heads?"""

import numpy as np
from scipy.special import betaln

from normnorm import ui


def beta(p, a, b):
    return np.exp((a - 1) * np.log(p) + (b - 1) * np.log(1 - p) - betaln(a, b))


@ui.page("Beta-Binomial")
def coin(page: ui.Page) -> None:
    a = page.slider("a", "Prior heads", 2, range=(0.5, 50), log=True)
    b = page.slider("b", "Prior tails", 2, range=(0.5, 50), log=True)
    heads = page.slider("heads", "Heads seen", 7, range=(0, 100), whole=True)
    tails = page.slider("tails", "Tails seen", 3, range=(0, 100), whole=True)
    p = np.linspace(0.001, 0.999, 500)
    prior, posterior = beta(p, a, b), beta(p, a + heads, b + tails)
    page.question("What is the chance of heads?")
    page.answer(f"The posterior mean is {(a + heads) / (a + b + heads + tails):.3f}.")
    curves = ui.line(p, prior, ui.PRIOR, "Prior"), ui.line(p, posterior, ui.POSTERIOR, "Posterior")
    page.chart(curves, ui.area(p, posterior, ui.POSTERIOR), x_title="Chance of heads")
