"""Each model's plot, as an ordinary Altair chart.

Every layer has its own encodings and the chart has no `config`, so that a user can layer it or set it beside another.
"""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from normnorm.core.distributions import Distribution, Improper, Normal
from normnorm.core.known_sd import KnownSD
from normnorm.core.limits import check_type
from normnorm.core.many_groups import ManyGroups
from normnorm.core.marginal import Marginal, quietly
from normnorm.core.mean_priors import Discrete
from normnorm.core.numeric import Floats
from normnorm.core.printing import rounded_text
from normnorm.core.sample import Sample
from normnorm.core.scale_priors import Jeffreys
from normnorm.core.two_groups import Posterior as TwoGroupsPosterior
from normnorm.core.unknown_sd import UnknownSD
from normnorm.core.unknown_sd.density import SampleLikelihood
from normnorm.core.unknown_sd.model import mean_marginal, scale_posterior, sd_kernel
from normnorm.figures.labels import OVERALL, level_text
from normnorm.ui.marks import LIKELIHOOD, POSTERIOR, PRIOR

# The pages' light theme, from their style sheet. A test holds the two together.
COLOURS = {"prior": "#d55e00", "data": "#009e73", "posterior": "#0072b2"}
PENS = {"Prior": PRIOR, "Likelihood": LIKELIHOOD, "Estimate": LIKELIHOOD, "Posterior": POSTERIOR}
WIDTH, HEIGHT, GROUP_HEIGHT = 520, 280, 36
LEGEND: dict[str, Any] = {"title": None, "orient": "top", "labelLimit": 0, "symbolSize": 400}
AXIS: dict[str, Any] = {"grid": False, "tickCount": 6}
POINTS = 100  # Across each curve.
MOST_GROUPS = MOST_VALUES = 1000
IMPROPER_HEIGHT = 0.12  # Of the posterior's. An improper prior has no height of its own.


def known_sd(model: KnownSD, sample: Sample, level: float, name: str, unit: str) -> alt.LayerChart:
    if isinstance(model.prior, Discrete):
        return _probabilities(model.prior, model.sigma, sample, level, _axis_title("Population mean", name, unit))
    curves = {"Prior": model.prior, "Likelihood": model.likelihood(sample), "Posterior": model.posterior(sample)}
    return _densities(curves, level, _axis_title("Population mean", name, unit))


def unknown_sd(model: UnknownSD, sample: Sample, parameter: str, level: float, name: str, unit: str) -> alt.LayerChart:
    if parameter not in ("m", "s"):
        raise ValueError(f"parameter must be 'm' or 's'; got {parameter!r}.")
    posterior = model.posterior(sample)
    if parameter == "s":
        title = _axis_title("SD of individuals", name, unit)
        return _densities({"Prior": model.s, "Posterior": posterior.s}, level, title)
    curves = {"Prior": model.m, "Likelihood": _likelihood_of_m(model, sample), "Posterior": posterior.m}
    return _densities(curves, level, _axis_title("Population mean", name, unit))


def two_groups(posterior: TwoGroupsPosterior, names: list[str], level: float, name: str, unit: str) -> alt.LayerChart:
    chart = _densities({"Posterior": posterior.difference}, level, _axis_title(" − ".join(names), name, unit))
    no_difference = alt.Chart(alt.InlineData([{"value": 0}])).mark_rule(color="gray").encode(x="value:Q")
    return chart.add_layers(no_difference)


def many_groups(
    model: ManyGroups, estimates: Floats, errors: Floats, names: list[str], level: float, name: str, unit: str
) -> alt.LayerChart:
    if len(names) > MOST_GROUPS:
        raise ValueError(f"A plot takes up to {MOST_GROUPS:,} estimates; got {len(names):,}.")
    if repeated := [text for text, count in Counter([*names, OVERALL]).items() if count > 1]:
        raise ValueError(f"names must differ, since each has its own row in the plot; {repeated[0]!r} is repeated.")
    posterior, interval = model.posterior(estimates, errors), f"{level_text(level)} interval"

    def row(group: str, curve: str, one: Distribution) -> tuple[object, ...]:
        ends = one.interval(level)
        return group, curve, one.mean, *ends, rounded_text(one.mean, one.sd), _between(ends)

    rows = [row(group, "Estimate", Normal(y, e)) for group, y, e in zip(names, estimates, errors, strict=True)]
    rows += [row(group, "Posterior", one) for group, one in zip(names, posterior.groups, strict=True)]
    rows.append(row(OVERALL, "Posterior", posterior.mu))
    data = pd.DataFrame(rows, columns=["group", "curve", "value", "lower", "upper", "about", "interval"])

    (colour, dash), title = _pens(["Estimate", "Posterior"], f"{interval}s"), _axis_title("True value", name, unit)
    titles = {"group": "Group", "curve": "Shows", "about": "Mean", "interval": interval}
    tooltip = [alt.Tooltip(f"{column}:N", title=words) for column, words in titles.items()]
    shared = alt.Y("group:N", sort=None, title=None, scale={"padding": 0.4}), alt.YOffset("curve:N"), colour
    lines = alt.Chart().mark_rule(strokeWidth=2).encode(_x("lower", title), *shared, dash, x2="upper", tooltip=tooltip)
    dots = alt.Chart().mark_circle(size=60, opacity=1).encode(_x("value", title), *shared, tooltip=tooltip)
    return alt.LayerChart(data=data, layer=[lines, dots], width=WIDTH, height=GROUP_HEIGHT * (len(names) + 1))


@quietly
def _likelihood_of_m(model: UnknownSD, sample: Sample) -> Marginal:
    """Scaled, and averaged over the prior on s."""
    prior = sd_kernel(model.s)
    data = SampleLikelihood.of(model.m, "sample", sample).under_flat_prior(prior)
    return mean_marginal(data, scale_posterior(prior, data))


def _densities(curves: Mapping[str, Distribution], level: float, title: str) -> alt.LayerChart:
    """The curves, with the interval shaded under the one named Posterior."""
    ends = curves["Posterior"].interval(level)
    x = _points([curve for curve in curves.values() if not isinstance(curve, Improper)], ends)
    density = np.concatenate([_heights(curve, x, curves["Posterior"]) for curve in curves.values()])
    data = pd.DataFrame(
        {"curve": np.repeat(list(curves), x.size), "value": np.tile(x, len(curves)), "density": density}
    )
    data = data[np.isfinite(density)]  # One observation can make the density infinite at its own value.

    credible = f"{level_text(level)} credible: {_between(ends)}"
    place = _x("value", title, nice=False), alt.Y("density:Q", title="Density", stack=None, axis=AXIS)
    inside = {"and": [{"field": "curve", "equal": "Posterior"}, {"field": "value", "range": list(ends)}]}
    swatch = LEGEND | {"symbolType": "square", "symbolOpacity": 0.2}
    fill = alt.Fill("interval:N", scale={"range": [COLOURS["posterior"]]}, legend=swatch)
    tooltip = [
        alt.Tooltip("curve:N", title="Curve"),
        alt.Tooltip("value:Q", title="Value", format=f".{_digits(x, ends[1] - ends[0])}~r"),
        alt.Tooltip("density:Q", title="Density", format=".3~g"),
    ]
    shaded = alt.Chart(transform=[{"filter": inside}, {"calculate": json.dumps(credible), "as": "interval"}])
    area = shaded.mark_area(fillOpacity=0.2, tooltip=credible).encode(*place, fill)
    lines = alt.Chart().mark_line(strokeWidth=2.5).encode(*place, *_pens(curves))
    # Vega shows a tooltip for a point, and not for a place along a line.
    points = alt.Chart().mark_circle(size=200, opacity=0, aria=False).encode(*place, tooltip=tooltip)
    return alt.LayerChart(data=data, layer=[area, lines, points], width=WIDTH, height=HEIGHT)


def _probabilities(prior: Discrete, sigma: float, sample: Sample, level: float, title: str) -> alt.LayerChart:
    """Three lines stand at each value. The likelihoods are scaled to add to 1, and the legend gives the interval."""
    if (count := prior.values.size) > MOST_VALUES:
        raise ValueError(f"A plot takes up to {MOST_VALUES:,} values; got {count:,}.")
    even, error = Discrete(prior.values, np.ones(count)), KnownSD(prior, sigma).likelihood(sample)
    curves = {"Prior": prior, "Likelihood": even._posterior(error), "Posterior": prior._posterior(error)}
    chances = np.concatenate([curve.probabilities for curve in curves.values()])
    data = pd.DataFrame(
        {"curve": np.repeat(list(curves), count), "value": np.tile(prior.values, 3), "probability": chances}
    )
    lower, upper = curves["Posterior"].interval(level)
    colour, dash = _pens(curves, f"At least {level_text(level)} credible: {lower:.15g} to {upper:.15g}")
    side_by_side = alt.ExprRef(f"8 * (indexof({json.dumps(list(curves))}, datum.curve) - 1)")
    place = (
        _x("value", title).scale(zero=False, padding=24),
        alt.Y("probability:Q", title="Probability", axis=AXIS),
        colour,
    )
    tooltip = [
        alt.Tooltip("curve:N", title="Curve"),
        alt.Tooltip("value:Q", title="Value"),
        alt.Tooltip("probability:Q", title="Probability", format=".4~g"),
    ]
    lines = (
        alt.Chart()
        .mark_rule(strokeWidth=2.5, xOffset=side_by_side)
        .encode(*place, dash, y2=alt.datum(0), tooltip=tooltip)
    )
    dots = alt.Chart().mark_circle(size=50, opacity=1, xOffset=side_by_side).encode(*place, tooltip=tooltip)
    return alt.LayerChart(data=data, layer=[lines, dots], width=WIDTH, height=HEIGHT)


@quietly
def _heights(curve: Distribution, x: Floats, posterior: Distribution) -> Floats:
    if not isinstance(curve, Improper):
        return np.asarray(curve.pdf(x))
    lower, median, upper = posterior.quantile([0.25, 0.5, 0.75])
    shape = median / x if isinstance(curve, Jeffreys) else np.ones(x.size)
    return np.asarray(IMPROPER_HEIGHT * shape * 0.5 / (upper - lower))


def _points(curves: Iterable[Distribution], ends: tuple[float, float]) -> Floats:
    """Each curve brings its own points, so that a narrow peak beside a wide prior is drawn in full."""
    spans = np.array([_span(curve) for curve in curves])
    lowest, highest = min(spans.min(), ends[0]), max(spans.max(), ends[1])
    steps = np.append(np.linspace(0, 1, POINTS // 2), np.geomspace(1.2, 20, 10))  # Even at first, then into the tail.
    around = [median + (end - median) * steps for left, median, right in spans for end in (left, right)]
    return np.unique(np.concatenate([*around, ends, np.linspace(lowest, highest, POINTS)]).clip(lowest, highest))


def _span(curve: Distribution) -> tuple[float, float, float]:
    """A curve's median between its ends, which are 4 SDs out if it is Normal. Its quartiles cut a heavy tail short."""
    least, lower, median, upper, most = curve.quantile([1e-5, 0.25, 0.5, 0.75, 1 - 1e-5])
    return max(least, median - 6 * (median - lower)), median, min(most, median + 6 * (upper - median))


def _digits(x: Floats, width: float) -> int:
    """How many significant digits tell apart the values in an interval of this width."""
    return int(np.clip(np.log10(abs(x).max() / width) + 4, 4, 17)) if width else 17


def _x(column: str, title: str, nice: bool = True) -> alt.X:
    return alt.X(f"{column}:Q", title=title, scale={"zero": False, "nice": nice}, axis=AXIS)


def _pens(curves: Iterable[str], title: str | None = None) -> tuple[alt.Color, alt.StrokeDash]:
    names = list(curves)
    colours = [COLOURS[str(PENS[name].colour)] for name in names]
    dashes = [PENS[name].dash or (1, 0) for name in names]
    legend = LEGEND | {"symbolType": "stroke", "title": title}
    return (
        alt.Color("curve:N", scale={"domain": names, "range": colours}, legend=legend),
        alt.StrokeDash("curve:N", scale={"domain": names, "range": dashes}, legend=legend),
    )


def _between(ends: tuple[float, float]) -> str:
    return " to ".join(rounded_text(end, ends[1] - ends[0]) for end in ends)


def _axis_title(what: str, name: str, unit: str) -> str:
    check_type("name", name, str)
    check_type("unit", unit, str)
    return what + (f": {name}" if name else "") + (f" ({unit})" if unit else "")
