import json
import re

import altair as alt
import numpy as np
import pandas as pd
import pytest
import vl_convert
from scipy import stats

import normnorm as nn
from normnorm.build.modules import HOST
from normnorm.figures.plots import COLOURS

KNOWN, BODIES = nn.KnownSD(nn.Normal(98.6, 0.3), sigma=1), nn.Sample(n=208, mean=97.7)
UNKNOWN = nn.UnknownSD(nn.Normal(1.9, 0.95), nn.InverseGammaVariance(0.5, 0.005))
MIDGES = [1.64, 1.70, 1.72, 1.74, 1.82, 1.82, 1.82, 1.90, 2.08]
TWO = nn.TwoGroups(nn.Normal(7.5, 0.5), nn.HalfNormal(1))
BIRTHS = nn.Sample(n=739, mean=7.501123, sd=1.083287), nn.Sample(n=107, mean=7.171308, sd=0.972365)
MANY = nn.ManyGroups(nn.Normal(0, 5), nn.HalfCauchy(5))
SCHOOLS = [28, 8, -3, 7, -1, 1, 18, 12], [15, 10, 16, 11, 9, 11, 10, 18]


def words(chart):
    """Every text that Vega draws."""

    def within(item):
        return [item["text"]] if "text" in item else [text for inner in item.get("items", []) for text in within(inner)]

    return within(vl_convert.vegalite_to_scenegraph(json.loads(chart.to_json()))["scenegraph"])


def curve(chart, name):
    return chart.data[chart.data.curve == name][["value", "density"]].to_numpy().T


def test_the_known_sd_summary_is_the_worked_example():
    table = KNOWN.summary(BODIES).round(3)
    assert list(table.columns) == ["Prior", "Data (sample mean)", "Posterior"]
    rows = {"Precision": [11.111, 208, 219.111], "SD": [0.3, 0.069, 0.068], "Mean": [98.6, 97.7, 97.746]}
    assert list(table.T.to_dict("list").items()) == list(rows.items())


def test_the_other_summaries_hold_the_reference_values():
    assert list(UNKNOWN.summary(MIDGES)["Posterior m"][["95% from", "95% to"]].round(4)) == [1.7092, 1.9003]
    assert list(TWO.summary(*BIRTHS).loc["Difference"].round(4))[2:] == [0.1031, 0.5294]
    schools = MANY.summary(*SCHOOLS, names=list("ABCDEFGH")).round(4)
    assert list(schools.loc["A"])[2:] == [-3.1051, 19.6005]
    assert list(schools.Mean[["Overall mean", "τ"]]) == [4.3968, 3.5977]
    assert UNKNOWN.summary(MIDGES, level=0.5).loc["50% to", "Prior m"] == pytest.approx(stats.norm.ppf(0.75, 1.9, 0.95))


@pytest.mark.parametrize("tau0", [0.3, 1e6])
def test_every_curve_is_drawn_in_full_however_narrow(tau0):
    chart = nn.KnownSD(nn.Normal(98.6, tau0), sigma=1).plot(BODIES)
    for name in "Prior", "Likelihood", "Posterior":
        x, density = curve(chart, name)
        assert np.trapezoid(density, x) == pytest.approx(1, abs=0.01)
    assert curve(chart, "Likelihood")[1].max() == pytest.approx(stats.norm.pdf(0, 0, 208**-0.5))


def test_the_likelihood_of_m_is_students_t_under_a_conjugate_prior_on_s():
    x, density = curve(UNKNOWN.plot(MIDGES), "Likelihood")
    scale = np.sqrt((0.01 + 8 * np.var(MIDGES, ddof=1)) / 9 / 9)
    assert density == pytest.approx(stats.t.pdf(x, 9, np.mean(MIDGES), scale), abs=1e-6)


def test_a_plot_can_be_retitled_layered_and_set_beside_another():
    name = 'Heat "in" \\ <b>the</b> ${mouth}'
    rule = alt.Chart(pd.DataFrame({"t": [99]})).mark_text(text="Fever").encode(x="t")
    chart = (KNOWN.plot(BODIES, name=name, unit="°F") + rule).properties(title="Bodies")
    expected = {"Bodies", "Fever", f"Population mean: {name} (°F)", "95% credible: 97.613 to 97.878", "Likelihood"}
    assert expected <= set(words(chart | UNKNOWN.plot(MIDGES, parameter="s")))


def test_two_groups_plot_their_difference_and_many_groups_a_forest():
    assert {"No − Yes", "95% credible: 0.103 to 0.529"} <= set(words(TWO.plot(*BIRTHS, names=["No", "Yes"])))
    names = list("HGFEDCBA")
    forest = MANY.plot(*SCHOOLS, names=names)
    assert [text for text in words(forest) if text in [*names, "Overall mean"]] == [*names, "Overall mean"]
    ends = forest.data.set_index(["group", "curve"])[["lower", "upper"]]
    assert list(ends.loc["H", "Posterior"].round(4)) == [-3.1051, 19.6005]
    assert list(ends.loc["H", "Estimate"]) == pytest.approx(stats.norm.interval(0.95, 28, 15))


def test_plots_have_the_colours_of_the_pages():
    style = "".join(file.read_text("utf-8") for file in HOST.rglob("*.css"))
    assert {name: re.search(rf"--{name}: var\(--light, (#\w+)", style)[1] for name in COLOURS} == COLOURS


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: KNOWN.plot(BODIES, level=95), "level must be"),
        (lambda: KNOWN.plot(BODIES, unit=3), "unit must be"),
        (lambda: UNKNOWN.plot(MIDGES, parameter="sigma"), "parameter must be"),
        (lambda: TWO.summary(*BIRTHS, names="AB"), "names must be a list"),
        (lambda: MANY.summary(*SCHOOLS, names=["A"]), "names must have one name for each of the 8"),
        (lambda: MANY.plot([1, 2], [1, 1], names=["A", "A"]), "'A' is repeated"),
        (lambda: MANY.plot([1] * 1001, [1] * 1001), "up to 1,000"),
    ],
)
def test_a_bad_argument_is_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_a_discrete_plot_has_each_probability():
    chart = nn.KnownSD(nn.Discrete([0, 1], [3, 1]), 1).plot([1])
    odds = np.exp(0.5)
    expected = [0.75, 0.25, 1 / (1 + odds), odds / (1 + odds), 3 / (3 + odds), odds / (3 + odds)]
    assert list(chart.data["probability"]) == pytest.approx(expected)
    assert chart.to_dict()["layer"]


@pytest.mark.parametrize(
    "model",
    [nn.KnownSD(nn.StudentT(1, 0, 0.05), 1), nn.KnownSD(nn.Flat(), 1), nn.UnknownSD(nn.Flat(), nn.Jeffreys())],
)
def test_a_prior_with_no_mean_is_drawn_and_summarised(model):
    values = [1.2, 3.2, 4.1, 2.2, 3.9]
    curves = dict(list(model.plot(values).data.groupby("curve")))
    assert list(curves) == ["Likelihood", "Posterior", "Prior"]
    assert np.trapezoid(curves["Posterior"]["density"], curves["Posterior"]["value"]) == pytest.approx(1, abs=0.02)
    prior = model.summary(values).iloc[:, 0]
    assert (np.isnan(prior["Mean"]), prior["SD"]) == (True, np.inf)
