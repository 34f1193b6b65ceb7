"""The table, the plot and the live figure, each beside the same written by hand, or beside the first of its kind."""

import json
import subprocess
import sys
from collections.abc import Callable
from functools import partial

import altair as alt
import numpy as np
import pandas as pd
from scipy import stats

import normnorm as nn
from benchmarks.report import head, milliseconds, row

MU0, TAU0, SIGMA = 170.0, 8.0, 6.5
MODEL = nn.KnownSD(nn.Normal(MU0, TAU0), SIGMA)
TWO_FIGURES = """
import json, time, normnorm as nn
taken = []
for n in 12, 50:
    start = time.perf_counter()
    nn.KnownSD(nn.Normal(170, 8), 6.5).figure(nn.Sample(n=n, mean=174))._repr_html_()
    taken.append(1000 * (time.perf_counter() - start))
print(json.dumps(taken))
"""


def curves_by_hand(values: np.ndarray) -> dict[str, tuple[float, float]]:
    ybar, se = values.mean(), SIGMA / np.sqrt(values.size)
    precision = 1 / TAU0**2 + 1 / se**2
    mean = (MU0 / TAU0**2 + ybar / se**2) / precision
    return {"Prior": (MU0, TAU0), "Likelihood": (ybar, se), "Posterior": (mean, precision**-0.5)}


def summary_by_hand(values: np.ndarray) -> pd.DataFrame:
    columns = {name: [1 / sd**2, sd, mean] for name, (mean, sd) in curves_by_hand(values).items()}
    return pd.DataFrame(columns, index=["Precision", "SD", "Mean"])


def plot_by_hand(values: np.ndarray) -> alt.LayerChart | alt.FacetChart:
    curves = {name: stats.norm(*moments) for name, moments in curves_by_hand(values).items()}
    x = np.linspace(MU0 - 4 * TAU0, MU0 + 4 * TAU0, 400)
    data = pd.concat(pd.DataFrame({"x": x, "density": one.pdf(x), "curve": name}) for name, one in curves.items())
    lower, upper = curves["Posterior"].interval(0.95)
    inside = np.linspace(lower, upper, 100)
    shaded = pd.DataFrame({"x": inside, "density": curves["Posterior"].pdf(inside)})
    place = alt.X("x:Q").title("Population mean").scale(zero=False), alt.Y("density:Q").title("Density")
    lines = (
        alt.Chart(data)
        .mark_line()
        .encode(
            *place,
            alt.Color("curve:N").scale(domain=list(curves), range=["orange", "green", "blue"]),
            alt.StrokeDash("curve:N").scale(domain=list(curves), range=[[3, 3], [9, 4], [1, 0]]),
            tooltip=["curve", "x", "density"],
        )
    )
    return alt.layer(alt.Chart(shaded).mark_area(opacity=0.2).encode(*place), lines)


def written_out(plot: Callable[[np.ndarray], alt.LayerChart | alt.FacetChart], values: np.ndarray) -> object:
    """As a notebook does to show it."""
    return plot(values).to_dict()


def first_and_second_figure() -> list[float]:
    """In a new Python, with the compiled page already in the cache on disk."""
    runs = [json.loads(subprocess.check_output([sys.executable, "-c", TWO_FIGURES])) for _ in range(4)]
    return list(np.median(runs[1:], axis=0))


def main() -> None:
    head("Task", "ms", "Baseline", "Its ms", "× sooner")
    for n in 12, 10**6:
        values = np.random.default_rng(1).normal(174, SIGMA, n)
        tasks: list[tuple[str, Callable[[np.ndarray], object], Callable[[np.ndarray], object]]] = [
            ("`summary`", MODEL.summary, summary_by_hand),
            ("`plot`", MODEL.plot, plot_by_hand),
            ("`plot`, written out", partial(written_out, MODEL.plot), partial(written_out, plot_by_hand)),
        ]
        for task, ours, theirs in tasks:
            taken, usual = milliseconds(partial(ours, values), 21), milliseconds(partial(theirs, values), 21)
            row(f"{task}, {n:,} values", f"{taken:.3g}", "By hand", f"{usual:.3g}", f"{usual / taken:.2g}")
    first, second = first_and_second_figure()
    row("A second figure", f"{second:.3g}", "The first", f"{first:.3g}", first / second)
