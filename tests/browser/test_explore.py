from statistics import NormalDist

import pytest
from playwright.sync_api import expect

from tests.support.servers import Server

BODY_TEMPERATURE = {
    "Precision": ["11.111", "208.000", "219.111"],
    "SD": ["0.300", "0.069", "0.068"],
    "Mean": ["98.600", "97.700", "97.746"],
}
TOGGLES = dict.fromkeys(["pin", "spread", "tail", "predictive", "quantiles"], 1)


def test_it_opens_on_body_temperature(app):
    visit = app()
    assert visit.table() == BODY_TEMPERATURE
    assert visit.page.locator("table th[scope=col]").all_inner_texts()[:3] == [
        "Prior",
        "Data (sample mean)",
        "Posterior",
    ]
    assert "97.588 and 97.903 °F" in visit.text
    for words in (
        "What is the average body temperature?",
        "With 98% probability",
        "5% × 98.6 + 95% × 97.7",
        "as much weight as 11.1 observations",
    ):
        assert words in visit.text
    assert "97.903" in visit.labels()
    expect(visit.alert).to_have_count(0)


@pytest.mark.parametrize(
    "name", ["Prior mean", "Prior SD", "Population SD", "Sample size", "Sample mean", "Credibility"]
)
def test_the_curves_follow_a_held_slider_while_the_axes_hold_still(app, name):
    visit = app()
    axes, entries, pictures = visit.query["axes"], visit.page.evaluate("history.length"), {visit.picture()}
    with visit.holding(name) as move:
        for share in (0.1, 0.3, 0.8):
            move(share)
            pictures.add(visit.picture())
        assert visit.page.evaluate("normnorm.shown.store.state.axes.join('_')") == axes
    assert len(pictures) == 4
    visit.at_rest()
    assert visit.page.evaluate("history.length") == entries


def test_a_warning_that_comes_in_a_drag_covers_nothing_and_moves_no_chart(site):
    visit = site(mu0=12, tau0=3, sigma=8, n=2, ybar=25)
    chart = visit.chart.bounding_box()
    with visit.holding("Sample size") as move:
        move(1)
        warning = visit.page.get_by_text("Prior and data are far apart").bounding_box()
        assert warning["y"] + warning["height"] <= visit.page.locator("table").first.bounding_box()["y"]
        assert visit.chart.bounding_box() == chart


def test_dragging_outlasts_the_server_and_the_page_recovers(open_url):
    with Server() as server:
        explore, chains = open_url(server.url), open_url(f"{server.url}/mcmc?lesson=healthy&seed=5")
        server.stop()
        with explore.holding("Sample size") as move:
            move(0)
            assert explore.figures("Precision")[1] == 1
        expect(explore.page.get_by_role("dialog")).to_have_count(0)
        before = chains.unfold().table()
        chains.unfold().type("Draws in each", 500)
        expect(chains.page.get_by_text("The server is not answering")).to_be_visible()

        server.start()
        chains.ready()
        assert chains.table() != before
        assert (chains.query["seed"], chains.query["draws"]) == ("5", "500")
        assert explore.go_to("What if", "what_if").query["n"] == "1"


def test_a_link_opens_the_same_picture(app, open_url):
    teacher = app().unfold()
    teacher.click("Pin this posterior", "checkbox")
    teacher.click("P(θ > t)", "checkbox")
    teacher.type("Variable", "Höhe & <b>")
    with teacher.holding("Sample size") as move:
        move(0.5)
    teacher.at_rest()
    curves, text, query = teacher.marks("line"), teacher.page.locator(".results").inner_text(), teacher.query
    student = open_url(teacher.copied_link()).unfold()
    teacher.page.reload()
    for visit in (student, teacher.ready().unfold()):
        assert (visit.marks("line"), visit.page.locator(".results").inner_text(), visit.query) == (curves, text, query)
    assert "The pinned posterior has mean 97.746 and SD 0.068" in text


def test_copy_link_fills_the_clipboard(app):
    visit = app(options={"permissions": ["clipboard-read"]}, n=7)
    assert visit.copied_link() == visit.page.evaluate("navigator.clipboard.readText()") == visit.page.url


def test_a_bad_link_names_each_value_and_keeps_the_rest(app):
    visit = app(tau0=-1, n=2.5, sigma="NaN", level=98, mu0="1e51", ybar=98, ghost="1_x", zoom="up", other="x")
    for words in ["tau0", "“-1”. Using 0.3", "“2.5”. Using 208", "“NaN”", "between 0 and 1", "“1e51”", "“1_x”", "“up”"]:
        expect(visit.alert).to_contain_text(words)
    assert visit.figures("Mean")[:2] == [98.6, 98]


def test_text_from_a_link_stays_text(app):
    name = "<img src=x onerror=alert(1)> ![a](b) ' + 1 + \" «n»"
    visit = app(name=name, unit="</svg>", n="<b>x</b>")
    assert name in visit.labels()
    expect(visit.alert).to_contain_text("<b>x</b>")
    expect(visit.page.locator(".nn img[src]")).to_have_count(0)
    assert visit.query["name"] == name


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("97,7", "97.7"),
        ("−3", "-3"),
        (" 1 234,5 ", "1234.5"),
        ("1,234.5", "1234.5"),
        ("1.234,5", "1234.5"),
        ("1.234", "1.234"),
        ("0,125", "0.125"),
        ("1,234,567", "1234567"),
        ("5e9", "5000000000"),
        ("0.123456789012", "0.123456789012"),
        ("1e+30", "1e30"),
        ("1/64", "0.015625"),
    ],
)
def test_a_typed_value_is_read_as_meant_and_never_rounded(site, typed, meant):
    visit = site()
    visit.type("Prior mean", typed)
    assert visit.query["mu0"] == meant
    assert float(visit.box("Prior mean").input_value()) == float(meant)
    assert visit.slider("Prior mean").get_attribute("aria-valuetext") == meant
    assert visit.slider("Prior mean").evaluate("s => s.valueAsNumber") == float(meant)


@pytest.mark.parametrize(
    ("name", "typed", "words"),
    [
        ("Prior SD", "0", "positive number from 1e-50 to 1e50, not “0”"),
        ("Sample size", "2.5", "whole number"),
        ("Prior mean", "1,000", "could mean 1000 or 1,"),
        ("Prior mean", "1/0", "finite number"),
        ("Sample size", "1.000", "could mean 1000 or 1,"),
        ("Sample size", "10²", "“10²”"),
        ("Sample mean", "", "finite number"),
        ("Sample mean", "0x10", "“0x10”"),
        ("Credibility", "1", "strictly between"),
    ],
)
def test_a_bad_typed_value_is_named_and_changes_nothing(site, name, typed, words):
    visit = site()
    visit.type(name, typed)
    expect(visit.alert).to_contain_text(words)
    assert visit.table() == BODY_TEMPERATURE
    visit.type("Credibility", "90%")
    expect(visit.alert).to_have_count(0)
    assert visit.query["level"] == "0.9"


def test_arrow_keys_step_a_log_slider_through_whole_numbers(site):
    visit = site(n=1)
    for _ in range(3):
        visit.slider("Sample size").press("ArrowRight")
    assert visit.slider("Sample size").get_attribute("aria-valuetext") == visit.query["n"] == "4"


@pytest.mark.parametrize("scale", [0.002, 5e9])
def test_sliders_suit_the_numbers_at_hand(site, scale):
    visit = site(mu0=scale, ybar=1.1 * scale, tau0=scale / 20, sigma=scale / 5)
    visit.slider("Sample mean").press("ArrowRight")
    assert 1.1 < float(visit.query["ybar"]) / scale < 1.12


def test_a_finger_drags_a_slider_with_the_chart_in_view(site):
    visit = site(options={"phone": True})
    visit.slider("Credibility").evaluate("s => s.scrollIntoView({block: 'end'})")
    box, touch = visit.slider("Credibility").bounding_box(), visit.page.context.new_cdp_session(visit.page)
    for kind, share in (("touchStart", 0.94), ("touchMove", 0.7), ("touchMove", 0.3), ("touchMove", 0)):
        point = {"x": box["x"] + share * box["width"], "y": box["y"] + box["height"] / 2}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    expect(visit.box("Credibility")).to_have_value("0.5")
    assert "50% credible" in visit.labels()
    expect(visit.chart).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("values", "row", "column", "right"),
    [
        ((70, 3, 12, 36, 64), "SD", 1, 2),
        ((70, 3, 12, 36, 64), "Mean", 2, 65.846154),
        ((10, 2, 3, 4, 14), "SD", 2, 1.2),
        ((0.3, 0.02, 0.1, 4, 0.4), "Precision", 2, 2900),
        ((0, 1, 0.05, 5000, 0.3), "Mean", 2, 0.29999985),
        ((10, 5, 2, 4, 12), "Mean", 2, 11.923077),
    ],
)
def test_the_table_avoids_other_tools_mistakes(site, values, row, column, right):
    visit = site(**dict(zip(("mu0", "tau0", "sigma", "n", "ybar"), values, strict=True)))
    assert visit.figures(row)[column] == pytest.approx(right, abs=5e-4)


def test_a_narrow_peak_is_drawn_at_its_full_height(site):
    (posterior,) = site(mu0=0, tau0=1000, sigma=1, n=2500, ybar=3.7).marks(name="Posterior")
    assert max(posterior["y"]) == pytest.approx(19.947, abs=1e-3)


def test_a_value_that_returns_brings_its_picture_back(site):
    visit = site(n=20)
    for tau0, mean, sd in [(0.7, 97.783333, 0.2130032), (0.1, 98.45, 0.0912871), (0.7, 97.783333, 0.2130032)]:
        visit.type("Prior SD", tau0)
        (curve,) = visit.marks(name="Posterior")
        assert curve["y"] == pytest.approx(list(map(NormalDist(mean, sd).pdf, curve["x"])), abs=1e-4)


def test_the_interval_is_the_one_on_its_label(site):
    text = site(mu0=500, tau0=50, sigma=100, n=16, ybar=540, level=0.95).text
    assert "With 95% probability, it is between 488.174 and 575.826" in text


def test_the_toggles_give_the_reference_figures(site):
    visit = site(**TOGGLES, t=97.8)
    assert [float(x) for (x,) in visit.table("Quantiles").values()] == [97.588, 97.659, 97.700, 97.791, 97.832, 97.903]
    before, after = 1 - NormalDist(98.6, 0.3).cdf(97.8), 1 - NormalDist(97.745639, 0.0675566).cdf(97.8)
    assert f"{before:.4f} before the data and {after:.4f} after" in visit.text
    assert "Normal(12.560, 3.231)" in site(mu0=10, tau0=2, sigma=3, n=4, ybar=14, predictive=1).text


def test_hiding_the_answer_hides_it_everywhere(site):
    visit = site(hide=1, zoom="posterior", **TOGGLES | {"spread": 0})
    assert [cells[2] for cells in visit.table().values()] == ["?"] * 3
    assert len(visit.marks("line")) == 2
    told = visit.unfold().text + visit.chart.get_attribute("aria-label") + visit.labels()
    assert not any(answer in told for answer in ("97.746", "219.111", "97.588"))


def test_an_older_pinned_posterior_stays_while_the_answer_is_hidden(site):
    visit = site(pin=1).unfold()
    visit.click("Hide the answer", "checkbox")
    visit.type("Sample size", 207)
    assert "97.746" not in visit.text
    visit.type("Sample size", 20)
    assert "The pinned posterior has mean 97.746 and SD 0.068" in visit.text


def test_it_says_when_prior_and_data_are_far_apart(site):
    assert "far apart" in site(example="conflict").text
    assert "far apart" not in site(example="vague").text


def test_axes_refit_after_a_move_unless_locked(site):
    for lock in (0, 1):
        visit = site(lock=lock)
        axes = visit.query["axes"]
        visit.type("Sample mean", 50)
        assert (visit.query["axes"] == axes) == bool(lock)
    visit.unfold().click("Zoom to posterior", "radio")
    left, right, *_ = map(float, visit.query["axes"].split("_"))
    assert 52 < left < 52.46 < right < 53


def test_an_example_loads_and_reset_undoes_it(site):
    visit = site()
    visit.choose("Example", "A single observation")
    assert visit.figures("Mean") == pytest.approx([100, 130, 120.769], abs=1e-3)
    visit.option("Reset")
    assert visit.table() == BODY_TEMPERATURE


def test_presenter_keys_reveal_prior_then_likelihood_then_posterior(site):
    visit = site()
    visit.click("Present")
    expect(visit.page.locator("header")).to_be_hidden()
    for curves, key in [(1, "PageDown"), (2, "3"), (3, "Escape")]:
        assert (len(visit.marks("line")), visit.query["present"], visit.query["reveal"]) == (curves, "1", str(curves))
        visit.page.keyboard.press(key)
    expect(visit.page.locator("header")).to_be_visible()


def test_presenter_keys_still_reveal_after_a_drag_or_a_typed_value(site):
    visit = site(present=1, reveal=1)
    with visit.holding("Prior mean") as move:
        move(0.3)
    mu0 = visit.query["mu0"]
    visit.page.keyboard.press("ArrowRight")
    assert (visit.query["mu0"], visit.query["reveal"]) == (mu0, "2")
    visit.type("Sample size", 20)
    visit.page.keyboard.press("3")
    assert (visit.box("Sample size").input_value(), visit.query["reveal"]) == ("20", "3")
    visit.page.get_by_role("combobox", name="Example").press("PageUp")
    assert (visit.query["example"], visit.query["reveal"]) == ("body_temp", "2")


@pytest.mark.parametrize(("key", "start"), [("mu0", 98.6), ("tau0", 0.3), ("ybar", 97.7)])
def test_a_curve_can_be_grabbed(site, key, start):
    visit = site()
    left, right, *_ = map(float, visit.query["axes"].split("_"))
    width = visit.chart.evaluate("e => normnorm.shown.charts.get(e).view.width()")
    grip = visit.page.locator(f"[data-grip={key}]")
    grip.hover()
    box = grip.bounding_box()
    visit.page.mouse.down()
    visit.page.mouse.move(box["x"] + box["width"] / 2 + 0.2 * width / (right - left), box["y"], steps=4)
    visit.page.mouse.up()
    assert float(visit.query[key]) == pytest.approx(start + 0.2, abs=0.011)


def test_playing_sweeps_n_upward_from_one(site):
    visit = site()
    visit.click("Increase n from 1")
    sizes = [visit.figures("Precision")[1]]
    visit.page.wait_for_timeout(2000)
    visit.click("Increase n from 1")
    sizes.append(visit.figures("Precision")[1])
    visit.at_rest()
    assert sizes[0] < sizes[1] == float(visit.query["n"]) < 208
    visit.type("Prior SD", 0.1)
    visit.click("Increase n from 1")
    expect(visit.page.locator("[data-play]")).to_have_attribute("aria-pressed", "false", timeout=15_000)
    assert visit.query["n"] == "208"


def test_a_percentage_and_a_count_can_be_typed_as_people_say_them(site):
    visit = site()
    visit.type("Credibility", "90")
    visit.type("Sample size", "1,000")
    assert (visit.query["level"], visit.query["n"]) == ("0.9", "1000")


def test_a_new_problem_drops_the_examples_words_axes_and_threshold(site):
    visit = site(tail=1).unfold()
    visit.type("Sample size", 5)
    menu = visit.page.get_by_role("combobox", name="Example")
    assert (menu.input_value(), "208" in visit.text, "Kevin Ross" in visit.text) == ("own", False, False)
    assert "A sample of 5 has mean 97.7 °F" in visit.text
    assert "What is the average body temperature?" in visit.text
    visit.type("Sample size", 208)
    assert (menu.input_value(), "208 healthy adults" in visit.text) == ("body_temp", True)

    problem = {"Prior mean": 170, "Prior SD": 10, "Population SD": 7, "Sample size": 12, "Sample mean": 176.3}
    for name, value in problem.items():
        visit.type(name, value)
    assert "°F" not in visit.text + visit.labels()
    assert "What is the population mean?" in visit.text
    visit.type("Variable", "Height")
    visit.type("Unit", "cm")
    assert "What is the population mean of Height?" in visit.text
    left, right, *_ = map(float, visit.query["axes"].split("_"))
    assert 130 < left < 140 < 200 < right < 210
    assert 172 < float(visit.query["t"]) < 182
    assert "Height (cm)" in visit.labels()


def test_a_threshold_of_the_users_own_outlasts_a_typed_value(site):
    visit = site(tail=1).unfold()
    visit.type("Threshold", 98.2)
    visit.type("Sample size", 20)
    assert visit.query["t"] == "98.2"


def test_presenting_gives_nothing_away_early(site):
    visit = site(pin=1).unfold()
    visit.click("Present")
    visit.slider("Prior mean").press("ArrowLeft")
    told = visit.text + visit.labels() + visit.chart.get_attribute("aria-label")
    assert not any(words in told for words in ("97.7", "208", "inned"))

    visit = site(hide=1)
    visit.click("Present")
    visit.page.keyboard.press("2")
    visit.click("Exit presenter mode")
    assert visit.table()["Mean"] == ["98.600", "97.700", "?"]
    visit.click("Present")
    visit.page.keyboard.press("3")
    assert visit.table() == BODY_TEMPERATURE


def test_measuring_closes_in_on_a_hidden_mean(site):
    visit = site(example="vague")
    visit.click("Measure it yourself")
    assert [mark["name"] for mark in visit.marks("line")] == ["Prior"]
    visit.click("Measure one more")
    for _ in range(4):
        visit.click("Measure ten")
    (seen,) = visit.marks("strip")
    precision = 1 / 15**2 + 41 / 6**2
    assert visit.figures("Mean")[2] == pytest.approx((45 / 15**2 + sum(seen["x"]) / 6**2) / precision, abs=1e-3)
    assert (len(seen["x"]), visit.marks("upright")) == (41, [])
    visit.type("Prior mean", 0)
    visit.click("Show the true mean")
    assert visit.marks("strip") == [seen]
    assert abs(visit.marks("upright")[0]["x"] - sum(seen["x"]) / 41) < 4 * 6 / 41**0.5


def test_a_term_opens_its_meaning_and_a_try_sets_the_sliders(site):
    visit = site(options={"phone": True}, example="vague")
    visit.page.locator("th .term", has_text="Precision").tap()
    expect(visit.page.get_by_role("tooltip")).to_contain_text("One divided by the square of the SD")
    expect(visit.page.get_by_role("tooltip")).to_be_in_viewport(ratio=1)
    visit.page.locator("h1:visible").tap()
    expect(visit.page.get_by_role("tooltip")).to_have_count(0)
    visit.unfold().click("Use only 5 observations: see how much weight the prior gets")
    assert visit.figures("Precision") == [0.004444, 0.1389, 0.1433]
    visit.click("Formulas in the table", "checkbox")
    assert visit.table()["SD"][1] == "σ/√n"


def test_a_slider_at_rest_announces_the_posterior(site):
    visit = site(n=19)
    visit.slider("Sample size").press("ArrowRight")
    expect(visit.page.locator("[aria-live=polite]")).to_contain_text("between 97.604 and 98.439")


def test_a_scroll_that_starts_on_a_slider_only_scrolls(site):
    visit = site(options={"phone": True})
    slider = visit.slider("Prior mean")
    box, touch = slider.bounding_box(), visit.page.context.new_cdp_session(visit.page)
    x, y = box["x"] + 0.1 * box["width"], box["y"] + box["height"] / 2
    for kind, up in (("touchStart", 0), *(("touchMove", up) for up in (5, 20, 60, 120))):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y - up}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    visit.at_rest()
    assert visit.page.evaluate("scrollY") > 50
    assert (visit.query["mu0"], slider.input_value()) == ("98.6", "98.6")
    slider.tap(position={"x": 30, "y": 20})
    assert float(visit.query["mu0"]) < 97.5


def test_a_sweep_keeps_the_posterior_in_view_and_escape_takes_it_back(site):
    visit = site(example="single")
    visit.click("Increase n from 1")
    visit.page.wait_for_function("normnorm.shown.store.state.n > 4")
    top, heights = visit.chart.evaluate(
        "e => { const c = normnorm.shown.charts.get(e); return [c.frame[3], c.currentMarks()[2].y] }"
    )
    assert 0.08 < max(heights) < top
    visit.page.keyboard.press("Escape")
    assert (visit.query["n"], visit.box("Sample size").input_value()) == ("1", "1")


def test_the_chart_follows_the_systems_theme_both_ways(site):
    visit = site()
    for scheme, blue in (("dark", "#56b4e9"), ("light", "#0072b2")) * 2:
        visit.page.emulate_media(color_scheme=scheme)
        visit.settled()
        assert blue in {shape.get("stroke") for shape in visit.scene()["shapes"]}


def test_the_answer_and_the_weights_agree_with_the_figures_beside_them(site):
    visit = site(level=0.999, mu0=170, tau0=10, sigma=7, n=12, ybar=176.3)
    assert "With 99.9% probability, it is between 169.535 and" in visit.text
    visit.type("Prior SD", 150)
    assert "0.02% × 170 + 99.98% × 176.3" in visit.text


def test_a_try_can_be_undone_and_a_new_question_comes_into_view(site):
    visit = site(options={"phone": True}, example="vague", n=12).unfold()
    before = visit.table()
    visit.click("Use only 5 observations: see how much weight the prior gets")
    visit.click("Make the prior wide: the data get nearly all the weight")
    visit.click("Undo")
    assert (visit.table(), visit.query["unit"]) == (before, "min")
    visit.click("Measure it yourself")
    expect(visit.page.get_by_role("button", name="Measure one more")).to_be_in_viewport(ratio=1)


def test_a_press_that_leaves_an_unreadable_box_keeps_its_message(site):
    visit = site()
    visit.box("Prior mean").fill("4..47")
    visit.click("Measure it yourself")
    expect(visit.alert).to_contain_text("“4..47”")


def test_the_weights_add_to_100_percent(site):
    text = site(tau0=1, n=7).text
    assert all(words in text for words in ("13% × 98.6 + 87% × 97.7", "Prior 13%", "Data 87%"))


def test_the_axes_show_the_posterior_under_a_very_wide_prior_unless_a_link_has_its_own(site):
    left, right, *_ = site(tau0=1e6).frame()
    assert 97 < left < 97.5 < 97.9 < right < 98.5
    saved = site(tau0=1e6, axes="-3400000_3400000_0_6.9")
    assert saved.frame() == [-3.4e6, 3.4e6, 0, 6.9]
    saved.type("Sample size", 207)
    assert saved.query["axes"].startswith("97.")
