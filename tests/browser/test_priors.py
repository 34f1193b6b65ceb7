from statistics import NormalDist

import pytest
from playwright.sync_api import expect

from tests.support.scripts import run_the_code


def posterior(mu0, tau0, sigma, n, ybar):
    precision = tau0**-2 + n / sigma**2
    return NormalDist((mu0 / tau0**2 + n * ybar / sigma**2) / precision, precision**-0.5)


def test_build_opens_on_round_numbers_and_shows_no_data_until_asked(site):
    visit = site("priors").unfold()
    assert "between about 98 and 99.2 °F.” That is a prior with mean 98.6 and SD 0.3" in visit.text
    assert "97.7" not in visit.text + visit.labels()
    expect(visit.box("Sample mean")).to_have_count(0)
    visit.click("Now look at the data")
    assert "Sample mean 97.7" in visit.labels()
    assert (
        f"surprising under this prior. The sample mean, 97.7, is {0.9 / (0.09 + 1 / 208) ** 0.5:.2f} SDs" in visit.text
    )


def test_words_become_a_prior_that_goes_to_explore_without_the_old_story(site):
    visit = site("priors", sigma=30, notation="variance")
    visit.type("At least", 0)
    visit.type("At most", 0)
    expect(visit.alert).to_contain_text("needs some width")
    visit.type("At most", 100)
    assert "between 0 and 100 °F.” That is a prior with mean 50 and SD 25.5" in visit.text
    assert "written N(50, 25.5²)" in visit.unfold().text
    visit.click("A guess", "radio")
    visit.type("My guess", 50)
    visit.type("Worth", 4)
    visit.click("Take this prior to Explore", "link")
    assert [visit.ready("").figures(row)[0] for row in ("Mean", "SD")] == [50, 15]
    assert "The prior has mean 50 °F and SD 15" in visit.text
    assert "healthy adults" not in visit.text

    visit.type("Prior mean", 60)
    assert "My guess is 60 °F" in visit.go_to("Priors", "priors").text


def test_the_tabs_share_one_prior_and_unedited_priors_follow_it(site):
    visit = site("priors")
    visit.click("Compare", "radio")
    visit.click("D", "radio")
    visit.type("Their SD", 40)
    visit.click("Build", "radio")
    visit.type("At least", 0)
    visit.type("At most", 100.12345)
    assert visit.query["high"] == "100.12345"
    visit.type("At most", 100)
    visit.click("Compare", "radio")
    priors = [figure for cells in visit.table("Priors compared").values() for figure in map(float, cells[:2])]
    assert priors == pytest.approx([50, 25.5, 50, 12.75, 152, 25.5, 50, 40], abs=0.06)
    visit.click("A", "radio")
    visit.type("Prior mean", 170)
    visit.click("Build", "radio")
    assert "between about 120 and 220" in visit.text


@pytest.mark.parametrize(
    ("query", "mean", "sd"), [({"low": 0, "high": 100}, 50, 25.5107), ({"tau0": 0.123456789}, 98.6, 0.123456789)]
)
def test_a_link_may_give_the_prior_in_words_or_in_numbers(site, query, mean, sd):
    visit = site("priors", **query)
    visit.page.reload()
    assert [float(visit.ready().query[key]) for key in ("mu0", "tau0")] == [mean, sd]


def test_dragging_the_sample_size_to_its_end_brings_even_strong_priors_to_agree(site):
    visit = site("priors", tab="compare", example="stubborn")
    assert "Not yet" in visit.text
    with visit.holding("Sample size") as move:
        move(1.05)
    assert "Yes, they agree" in visit.text


def test_priors_that_share_a_mean_but_not_a_width_do_not_agree(site):
    visit = site("priors", tab="compare", n=1, ybar=98.6, show3=0)
    assert "Not yet" in visit.text
    assert "their SDs differ" in visit.text


def test_renamed_priors_are_kept_and_a_long_name_cuts_off_no_column(site, tmp_path):
    visit = site("priors", {"phone": True}, tab="compare", n=1, edit=2)
    visit.type("Name", name := "W" * 16)
    visit.type("Their mean", 99)
    visit.go_to("Explore", "").type("Sample size", 4)
    visit.go_to("Priors", "priors")
    expected = posterior(99, 0.15, 1, 4, 97.7)
    assert visit.figures(f"B. {name}", "Priors compared") == pytest.approx(
        [99, 0.15, expected.mean, expected.stdev], abs=5e-4
    )
    ends = [expected.inv_cdf(0.01), expected.inv_cdf(0.99)]
    assert visit.figures(f"B. {name}", "Intervals") == pytest.approx(ends, abs=5e-4)
    assert visit.page.locator(".table .scroll:visible").first.evaluate("e => e.scrollWidth <= e.clientWidth")
    assert run_the_code(visit, "Python", tmp_path)["mean"] == pytest.approx([expected.mean])


def test_sensitivity_can_be_read_off_and_its_link_opens_on_the_same_axes(site, open_url):
    visit = site("priors", tab="sensitivity")
    (curve,) = visit.marks("line", colour="posterior")
    assert curve["y"] == pytest.approx([posterior(98.6, tau0, 1, 208, 97.7).mean for tau0 in curve["x"]])
    assert "98%: 97.588 to 97.903" in visit.labels(1)
    for slider, share in (("Prior SD", 0.97), ("Sample size", 0.1)):
        with visit.holding(slider) as move:
            move(share)
    visit.at_rest()
    again = open_url(visit.copied_link())
    assert [again.frame(k) for k in (0, 1)] == [visit.frame(k) for k in (0, 1)]


def test_the_prior_sd_hardly_matters_only_if_neither_centre_nor_width_moves(site):
    visit = site("priors", tab="sensitivity", example="stubborn", ybar=499)
    lower, upper = (posterior(500, 0.25, 6, 10, 499).inv_cdf(p) for p in (0.025, 0.975))
    assert f"Yes. If you halve it, the 95% interval is {lower:.3f} to {upper:.3f} g" in visit.text
    visit.type("Prior SD", 4)
    assert "Yes, a little." in visit.text
    visit.type("Prior SD", 30)
    assert "Not much." in visit.text


def beside(visit, prior, row=None):
    return visit.figures(row or prior, f"{prior} and Normal prior")


def shown_posterior(visit):
    return [float(cells[-1]) for head, cells in visit.table("Prior times likelihood").items() if head != "Total"]


def test_other_shapes_opens_on_its_examples_and_leaves_the_users_numbers_alone(site):
    visit = site("priors", tab="sensitivity", example="stubborn", ybar=499)
    visit.click("Other shapes", "radio")
    assert shown_posterior(visit) == [0.1326, 0.3400, 0.3258, 0.1688, 0.0327]
    assert visit.figures("98.1") == pytest.approx([0.25, 0.3910, 0.0978, 0.34])
    visit.click("Heavy-tailed", "radio")
    for ybar, with_t, with_normal in (110, 105.29, 107.24), (125, 118.08, 118.11), (140, 135.41, 128.98):
        visit.type("Sample mean", ybar)
        means = [beside(visit, "t prior", row)[0] for row in ("t prior", "Normal prior")]
        assert means == pytest.approx([with_t, with_normal], abs=0.006)
    visit.type("Degrees of freedom", 30)
    visit.option("Reset")
    assert beside(visit, "t prior")[0] == pytest.approx(135.41, abs=0.006)

    visit.click("My numbers")
    visit.click("Flat", "radio")
    confidence = [NormalDist(499, 6 / 10**0.5).inv_cdf(p) for p in (0.025, 0.975)]
    assert beside(visit, "Flat prior")[2:] == pytest.approx(confidence, abs=5e-3)
    visit.type("Prior SD", 1e6)
    assert beside(visit, "Flat prior", "Normal prior") == beside(visit, "Flat prior")
    assert 480 < visit.frame()[0] < visit.frame()[1] < 520
    for tab in ("Compare", "Other shapes"):
        visit.click(tab, "radio")
        expect(visit.page.get_by_role("radio", name=tab)).to_be_checked()
    assert beside(visit, "Flat prior")[2:] == pytest.approx(confidence, abs=5e-3)
    visit.click("Worked example")
    assert beside(visit, "Flat prior")[0] == 97.7
    assert visit.go_to("Explore", "").figures("Mean")[:2] == [500, 499]


def test_a_discrete_prior_is_typed_or_dragged_and_goes_into_its_link_and_script(site, open_url, tmp_path):
    visit = site("priors", tab="shapes")
    box = visit.page.get_by_role("textbox", name="Values and weights")
    for text, refusal in ("97 1\n97 2", "97 is there twice"), ("97 0\n98 0", "above 0"), ("97 1\n98 3\n99 0", None):
        box.fill(text)
        box.blur()
        if refusal:
            expect(visit.alert).to_contain_text(refusal)
    odds = 3 * NormalDist(98).pdf(97.9) / NormalDist(97).pdf(97.9)
    assert shown_posterior(visit.ready()) == pytest.approx([1 / (1 + odds), odds / (1 + odds), 0], abs=5e-5)

    visit.at_rest()
    visit.page.locator(".grip").nth(0).drag_to(visit.page.locator(".grip").nth(1))
    visit.at_rest()
    assert [visit.figures(value)[0] for value in ("97", "98")] == pytest.approx([0.75, 0.25], abs=0.01)
    expected = shown_posterior(visit)
    assert shown_posterior(open_url(visit.copied_link())) == expected
    for language in ("Python", "R"):
        assert run_the_code(visit, language, tmp_path)["discrete_posterior"] == pytest.approx(expected, abs=5e-5)


def test_two_modes_are_said_and_the_scripts_find_the_same_posterior(site, tmp_path):
    cauchy = {"t_df": 1, "mu0": 0, "t_scale": 0.05, "sigma": 1, "n": 1}
    visit = site("priors", tab="shapes", shape="t", ybar=3.2, **cauchy)
    reference = [1.1948262, 1.3787042, -0.1162301, 4.1833566]
    assert beside(visit, "t prior") == pytest.approx(reference, abs=5e-3)
    assert "has two modes" in visit.text
    for language in ("Python", "R"):
        found = run_the_code(visit, language, tmp_path)
        assert found["t_mean"] + found["t_sd"] + found["t_interval"] == pytest.approx(reference, abs=1e-5)
    visit.type("Sample mean", 2)
    assert "has two modes" not in visit.text
