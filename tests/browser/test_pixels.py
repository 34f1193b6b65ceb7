"""The ink on the canvas, held against the labels on its axes."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scipy import stats

from normnorm.ui.loading import describe
from tests.support import page_of_marks
from tests.support.canvas import Canvas, assert_drawn, assert_near, between, centres, has_colour, through

STILL = {"reduced_motion": "reduce"}
# The trial page takes Explore's place, so it has tabs of its own. They go from mark to mark with no load.
TRIAL = STILL | {"user_agent": "Trial page", "in_place": True}


def charts_of(visit):
    visit.settled()
    return visit.page.locator(".stage .chart:visible").all()


@pytest.fixture(scope="module")
def panel():
    described = describe(Path(page_of_marks.__file__))
    assert "error" not in described, described["error"]
    return described | {"name": "explore"}


@pytest.fixture
def trial(site, panel):
    """Gives the visit, and its linear and its log chart."""

    def open_(kind):
        visit = site(options=TRIAL)
        visit.page.evaluate("panel => void normnorm.define(panel)", panel)
        visit.follow(f"?kind={kind}")
        linear, log = charts_of(visit.ready())
        return visit, [Canvas(linear), Canvas(log, log_x=True)]

    return open_


def bell(canvas, lo, hi):
    x = np.linspace(lo, hi, 1000)
    return canvas.at(x, stats.norm.pdf(x, 40, 8))


def down_to(canvas, edge, height):
    return between(edge, [(x, canvas.y(height)) for x, _ in edge])


def rectangle(canvas, left, right, bottom, top):
    return down_to(canvas, through(*canvas.at([left, right], top)), bottom)


def broken_line(canvas):
    """It has a gap, and it leaves by the top of the chart and comes back."""
    runs = canvas.at([3, 10, 20], [0, 0.05, 0.01]), canvas.at([40, 60, 90], [0.02, 0.14, -0.01])
    points = np.concatenate([through(*run) for run in runs])
    return points[points[:, 1] >= canvas.y(0.08)]


def trapezium(canvas):
    left, right = (np.linspace(*canvas.at(x, [0, 0.06]), 200) for x in ([10, 20], [90, 40]))
    return between(left, right)


LINES = {
    "normal": lambda c: bell(c, 4, 76),
    "line": broken_line,
    "rules": lambda c: between(c.at([3, 50], [0.07, -0.01]), c.at([20, 90], [0.01, 0.04])),
    "upright": lambda c: through(*c.at(25, [-0.02, 0.08])),
    "level": lambda c: through(*((x, c.y(0.03)) for x in c.plot()[:2])),
}
AREAS = {
    "normal_area": lambda c: down_to(c, bell(c, 30, 45)[::4], 0),
    "area": lambda c: down_to(c, through(*c.at([10, 30, 90], [0.02, 0.06, 0.03])), 0.01),
    "area_across": trapezium,
    "bars": lambda c: np.concatenate([rectangle(c, 3, 10, 0.02, 0.06), rectangle(c, 40, 90, 0.03, -0.01)]),
}


@pytest.mark.parametrize("kind", LINES)
def test_a_line_lies_where_the_axes_say(trial, kind):
    for canvas in trial(kind)[1]:
        assert_drawn(canvas.ink("posterior"), LINES[kind](canvas), reach=3.5, gap=2)


@pytest.mark.parametrize("kind", AREAS)
def test_shading_lies_where_the_axes_say(trial, kind):
    for canvas in trial(kind)[1]:
        assert_drawn(canvas.shading("posterior"), AREAS[kind](canvas), reach=2, gap=5)  # Its sharpest tips are lost.


def test_dots_lie_where_the_axes_say_and_those_off_the_chart_are_left_out(trial):
    for canvas in trial("dots")[1]:
        assert_drawn(canvas.ink("posterior"), canvas.at([3, 25, 90], [0.07, -0.01, 0.03]), reach=4.5, gap=2)


def middle(word):
    return (word["box"][0] + word["box"][2]) / 2


def test_an_interval_has_its_ends_its_centre_and_its_words_in_their_places(trial):
    for canvas in trial("interval")[1]:
        ink, (lo, centre, hi) = canvas.ink("posterior"), canvas.x([5, 25, 70])
        height = np.median(ink[:, 1])
        assert canvas.y(-0.02) < height < canvas.ink("prior")[:, 1].min()
        is_bar = abs(ink[:, 1] - height) <= 3
        assert_drawn(ink[is_bar], through((lo, height), (hi, height)), reach=3.5, gap=2)
        assert_drawn(ink[~is_bar], np.array([(centre, height)]), reach=7, gap=5)
        words = canvas.words()
        assert [middle(words[text]) for text in ("five", "Likely", "seventy")] == pytest.approx(
            [lo, (lo + hi) / 2, hi], abs=2
        )


def test_a_strip_has_a_dot_under_each_value_on_the_axis(trial):
    for canvas in trial("strip")[1]:
        ink = canvas.ink("posterior")
        assert canvas.y(-0.02) < ink[:, 1].min() < ink[:, 1].max() < canvas.ink("prior")[:, 1].min()
        assert_drawn(ink[:, :1], canvas.x([3, 25, 60, 90])[:, None], reach=5, gap=2)


def test_a_label_stands_over_its_point_and_what_is_off_the_chart_is_pointed_to(trial):
    linear, log = trial("label")[1]
    for canvas in (linear, log):
        letters = canvas.ink("miss")
        (left, _), (right, foot) = letters.min(axis=0), letters.max(axis=0)
        assert (left + right) / 2 == pytest.approx(canvas.x(10), abs=2)
        assert 0 < canvas.y(0.03) - foot < 15
    words, (left, right, _) = linear.words(), linear.plot()
    assert (words["← Low"]["box"][0], words["High →"]["box"][2]) == pytest.approx((left, right), abs=10)


def test_a_ring_sits_on_its_value_and_takes_the_value_that_it_is_dragged_to(trial):
    visit, canvases = trial("grip")
    mouse, place = visit.page.mouse, 30
    for canvas, target in zip(canvases, (70, 4), strict=True):
        assert canvas.rings("posterior") == pytest.approx(canvas.at(place, 0.05), abs=1.5)
        start, end = canvas.at([place, target], 0.05) + canvas.corner
        mouse.move(*start)
        mouse.down()
        mouse.move(*end)
        mouse.up()
        visit.settled()
        place = float(visit.box("Place").input_value())
        assert canvas.x(place) == pytest.approx(canvas.x(target), abs=2)


def test_a_thumb_on_a_log_slider_sits_at_its_value(trial):
    visit, _ = trial("label")
    assert visit.slider("Size").evaluate("s => (s.value - s.min) / (s.max - s.min)") == pytest.approx(1 / 3)
    with visit.holding("Size") as move:
        move(2 / 3)
    assert float(visit.box("Size").input_value()) == pytest.approx(100, rel=0.05)


def assert_explore_shows(visit, prior, likelihood, level):
    """Its heights have no labels. So the posterior's peak gives their scale, which the other curves must share."""
    weights = 1 / prior.var(), 1 / likelihood.var()
    posterior = stats.norm(np.average([prior.mean(), likelihood.mean()], weights=weights), sum(weights) ** -0.5)
    canvas = Canvas(*charts_of(visit))
    (left, right, floor), blue = canvas.plot(), canvas.ink("posterior")
    in_lane = blue[:, 1] > floor + 4
    top = blue[:, 1].min()
    peak = blue[blue[:, 1] <= top + 1, 0].mean()
    lo, hi = canvas.x(posterior.interval(level))
    assert peak == pytest.approx(canvas.x(posterior.mean()), abs=2)
    for across in (blue[in_lane, 0], canvas.shading("posterior")[:, 0]):
        assert across.min() < peak < across.max()
        assert (across.min(), across.max()) == pytest.approx((lo, hi), abs=3.5)
    figures = [word for text, word in canvas.words().items() if text[-1].isdigit()]
    assert [float(word["text"]) for word in sorted(figures, key=middle)] == pytest.approx(
        posterior.interval(level), abs=0.001
    )

    scale = (floor - top - 1.5) / posterior.pdf(posterior.mean())  # Half of the pen's width is above the peak.
    for colour, curve in (("prior", prior), ("data", likelihood), ("posterior", posterior)):
        x = curve.mean() + curve.std() * np.linspace(-5, 5, 3000)
        points, ink = np.column_stack([canvas.x(x), floor - scale * curve.pdf(x)]), canvas.ink(colour)
        assert_near(ink[ink[:, 1] <= floor], points, 3.5, f"The {colour} curve strays")
        # A dashed curve has gaps, and the tails hide each other.
        assert_near(points[points[:, 1] < floor - 10], ink, 8, f"Some of the {colour} curve is missing")
        assert left < canvas.x(curve.ppf(0.01)) < canvas.x(curve.ppf(0.99)) < right
        if colour != "posterior":
            summit = canvas.x(curve.mean()), floor - scale * curve.pdf(curve.mean())
            assert_near(np.array([summit]), canvas.rings(colour), 2.5, f"No ring is on the {colour} peak")


@pytest.mark.parametrize("screen", [{}, {"phone": True, "device_scale_factor": 2}], ids=["laptop", "phone"])
def test_explore_draws_its_three_curves_and_the_posterior_peaks_at_its_mean_inside_its_interval(site, screen):
    visit = site(options=STILL | screen, mu0=160, tau0=4, sigma=12, n=16, ybar=175, level=0.9)
    assert_explore_shows(visit, stats.norm(160, 4), stats.norm(175, 3), 0.9)
    visit.type("Sample mean", 135)  # The axes have to move for this.
    visit.at_rest()
    assert_explore_shows(visit, stats.norm(160, 4), stats.norm(135, 3), 0.9)


def test_each_group_is_drawn_beside_its_own_name(site):
    groups = {"North": (30, 5), "East": (-12, 10), "South": (8, 20)}
    typed = "\n".join(f"{name};{estimate};{error}" for name, (estimate, error) in groups.items())
    canvas = Canvas(*charts_of(site("many_groups", STILL, groups=typed, mu0=0, tau0=1000, tau=10)))
    names, rings, blue = canvas.words("left"), canvas.rings("data"), canvas.ink("posterior")
    estimates, errors = np.array(list(groups.values())).T
    overall = np.average(estimates, weights=1 / (errors**2 + 10**2))
    half_a_row = (names["East"]["y"] - names["North"]["y"]) / 2
    for name, (estimate, error) in groups.items():
        ((ring, _),) = rings[abs(rings[:, 1] - names[name]["y"]) < half_a_row]
        bar = blue[abs(blue[:, 1] - names[name]["y"]) < half_a_row, 0]
        mean = np.average([estimate, overall], weights=[1 / error**2, 1 / 10**2])
        assert (ring, (bar.min() + bar.max()) / 2) == pytest.approx(canvas.x([estimate, mean]), abs=2)


def test_a_saved_picture_has_each_chart_where_the_screen_has_it(site):
    visit = site("coverage", STILL)
    first, second = (Canvas(chart) for chart in charts_of(visit))
    with Image.open(visit.save(visit.page.locator(".stage"), "PNG")) as picture:
        saved = np.asarray(picture)
    ratio = saved.shape[1] / (second.box["right"] - first.box["left"])
    headings = visit.page.locator(".stage figcaption b").first.bounding_box()
    corner = first.box["left"], min(first.box["top"], headings["y"])
    for canvas, colour in ((first, "posterior"), (second, "data")):
        on_screen = canvas.ink(colour) + canvas.corner - corner
        assert_drawn(centres(has_colour(saved, canvas.colours[colour]), ratio), on_screen, reach=4, gap=4)
