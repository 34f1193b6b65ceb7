"""Moving about loses nothing: each page, and each model's scenario, is as the user left it."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.servers import file_host
from tests.support.visit import Visit


@pytest.fixture(params=["app", "site"])
def anywhere(request):
    return request.getfixturevalue(request.param)


def test_a_page_is_as_it_was_left(anywhere):
    visit = anywhere(pin=1, tail=1, name="Height").unfold()
    visit.type("Sample size", 20)
    visit.click("Hide the answer", "checkbox")
    left = visit.query
    for title, path in [("Unknown SD", "unknown_sd"), ("What if", "what_if"), ("Your data", "your_data")]:
        visit.go_to(title, path).go_to("Explore", "")
        assert visit.query.items() >= {key: text for key, text in left.items() if "bring" not in key}.items()


def test_pages_of_one_model_share_its_scenario_and_all_share_the_notation(anywhere):
    visit = anywhere(tail=1, symbol="mu", notation="variance")
    assert "μ ~ N(μ₀, τ₀²) = N(98.6, 0.3²)" in " ".join(visit.text.split())
    visit.go_to("Coverage", "coverage").unfold().type("Prior mean", 60)
    assert visit.go_to("Explore", "").figures("Mean")[0] == 60
    assert float(visit.query["axes"].split("_")[0]) < 60
    assert 95 < float(visit.query["t"]) < 96.5  # It follows the posterior, which is now near 95.8.
    assert "θ" not in visit.go_to("Unknown SD", "unknown_sd").unfold().text + visit.labels()


def test_bringing_the_numbers_along_brings_their_spread(anywhere):
    visit = anywhere().go_to("Unknown SD", "unknown_sd")
    assert visit.query["n"] == "18"
    visit.click("Bring them along")
    assert [visit.query[key] for key in ("mu0", "tau0", "n", "ybar", "sd")] == ["98.6", "0.3", "208", "97.7", "1"]
    assert "97.746" in visit.text
    assert "18 people" not in visit.text


def test_your_data_arrives_with_no_old_offer_and_no_old_axes(site):
    visit = site(lock=1, pin=1, bring="5_2_7_6_0", bring_sd=3).go_to("Your data", "your_data")
    visit.click("Open in Explore", "link")
    assert visit.ready("").query["n"] == "18"
    assert "from the page before" not in visit.text
    left, right, *_ = visit.frame()
    assert left < 26 < right


def test_numbers_brought_along_are_not_left_outside_locked_axes(site):
    visit = site(lock=1, pin=1, bring="50_25_18_29_0", bring_sd=37)
    visit.click("Bring them along")
    visit.at_rest()
    left, right, *_ = visit.frame()
    assert left < 29 < 50 < right
    assert "The pinned posterior" not in visit.text


def test_going_back_changes_the_page_and_undoes_nothing(app):
    visit = app(n=20).go_to("What if", "what_if").go_to("Explore", "")
    visit.type("Sample size", 50)
    assert visit.query["n"] == "50"
    visit.option("μ", "radio")
    assert visit.query["symbol"] == "mu"
    visit.page.go_back()
    assert visit.ready("what_if").query.items() >= {"n": "50", "symbol": "mu"}.items()
    visit.page.go_back()
    expect(visit.ready("").box("Sample size")).to_have_value("50")
    expect(visit.page.locator(".nn")).to_have_count(1)


@pytest.fixture(scope="module")
def course_page(site_folder):
    frame = '<iframe src="week 3/index.html?embed=1" width="900" height="600"></iframe>'
    listener = "<script>addEventListener('message', ({data}) => (window.height = data.height))</script>"
    (site_folder.parent / "two.html").write_text(listener + 2 * frame)
    with file_host(site_folder.parent) as host:
        yield f"{host.url}/two.html"


def frames_of(visit):
    for frame in visit.page.frames[1:]:
        frame.locator("[data-ready]").wait_for(state="attached")
    return [Visit(visit.page, frame) for frame in visit.page.frames[1:]]


def test_two_frames_keep_to_keys_of_their_own(open_url, course_page):
    link = f"{course_page}?name=Week%203&theme=sepia"
    for k, n in enumerate((5, 50)):
        frame = frames_of(open_url(link, ready=False))[k]
        frame.type("Sample size", n)
        link = frame.copied_link()
    assert urlsplit(link).query.startswith("name=Week%203&theme=sepia&")
    assert set(parse_qs(urlsplit(link).query)) == {"name", "theme", "normnorm.1", "normnorm.2"}
    course = open_url(link, ready=False)
    assert [frame.figures("Precision")[1] for frame in frames_of(course)] == [5, 50]
    expect(frames_of(course)[0].alert).to_have_count(0)
    assert course.page.evaluate("window.height") >= 600


def test_a_course_page_link_of_the_first_release_opens(open_url, course_page):
    first, _ = frames_of(open_url(f"{course_page}?normnorm=&n=20&tau0=0.7&embed=1", ready=False))
    assert first.figures("Mean")[2] == 97.783


@pytest.mark.parametrize(("path", "query"), [("three_ways", {}), ("coverage", {}), ("priors", {"tab": "sensitivity"})])
def test_no_result_comes_from_a_prior_that_is_not_set_and_the_clicker_loses_nothing(site, path, query):
    visit = site(path, unset=1, n=12, **query)
    expect(visit.page.locator(":is(.answer, .chart, table):visible")).to_have_count(0)
    visit.type("Prior SD", 0.7)
    expect(visit.page.locator(".answer:visible")).to_have_count(1)
    answer = visit.page.locator(".answer:visible").inner_text()
    visit.click("Present")
    for key in ("PageDown", "PageDown", "PageUp", "PageUp"):
        visit.page.keyboard.press(key)
    assert (visit.page.locator(".answer:visible").inner_text(), visit.query["n"]) == (answer, "12")


@pytest.mark.parametrize(
    ("path", "query", "words"),
    [
        ("", {}, "μ ~ N(θ, τ²) = N(98.6, 0.3²)"),
        ("what_if", {"tab": "practice", "present": 1, "solved": 1}, "τ = "),
        ("three_ways", {"tab": "formula", "line": 5}, "(μ − θ)²"),
        ("unknown_sd", {}, "Prior mean θ"),
    ],
)
def test_the_notation_of_bayes_rules_holds_on_every_page(site, path, query, words):
    text = " ".join(site(path, symbol="bayes_rules", notation="variance", **query).unfold().text.split())
    assert words in text
    assert "₀" not in text
