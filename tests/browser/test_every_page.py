"""What must hold on every page and tab: access for all, a layout that fits, and no broken number."""

import os
import random
import re
from pathlib import Path
from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from normnorm.build.catalogue import entries
from normnorm.paths import APP
from normnorm.ui.loading import describe
from tests.support.census import census
from tests.support.views import VIEWS

PAGES = {entry.name: entry for entry in entries()}
MODELS = {name: entry.model for name, entry in PAGES.items()}
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
LAYOUT_FAULTS = (Path(__file__).parents[1] / "support" / "layout_faults.js").read_text("utf-8")
# For tests that only look. They have tabs of their own, and go from view to view with no load, so scripts stay warm.
LOOKING = {"reduced_motion": "reduce", "user_agent": "Only looks", "in_place": True}
# Only the faults are sent back, since the whole report takes longer to send than to make.
AXE_FAULTS = """async (options) =>
  (await axe.run(".nn", options)).violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])"""
AGAINST_A_FRESH_PAINT = """async (element) => {
  const alphas = (canvas) =>
    canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.filter((_, i) => i % 4 === 3);
  const shown = alphas(element.querySelector("canvas"));
  const fresh = alphas(await normnorm.shown.charts.get(element).view.toCanvas());
  return { all: fresh.filter(Boolean).length, different: fresh.filter((a, i) => Math.abs(a - shown[i]) > 30).length };
}"""
SCREENS = [(1024, 768), (1280, 720), (1920, 1080)]
PHONES = [(320, 640), (844, 390), (390, 844)]
WITH_A_CHART = [name for name, (page, _) in VIEWS.items() if page not in ("lessons", "class", "your_data")]


@pytest.fixture
def view(app):
    def open_(name, options=None, **more):
        page, query = VIEWS[name]
        return app(PAGES[page].path, options, **(query | more))

    return open_


def faults_at(visit, width, height):
    visit.page.set_viewport_size({"width": width, "height": height})
    visit.settled()
    return [f"{width}×{height}: {fault}" for fault in visit.page.evaluate(LAYOUT_FAULTS)]


def axe_faults(visit, **options):
    if visit.page.evaluate("!window.axe"):
        visit.page.evaluate(Axe().axe_script)
    return visit.page.evaluate(AXE_FAULTS, options | {"resultTypes": ["violations"]})


@pytest.mark.parametrize("name", VIEWS)
def test_a_large_screen_has_no_overlap_clipping_or_fault_of_access(view, name):
    visit = view(name, LOOKING)
    assert [fault for size in SCREENS for fault in faults_at(visit, *size)] == []
    assert faults_at(visit.unfold(), *SCREENS[0]) == []
    assert axe_faults(visit, **WCAG) == []
    visit.page.emulate_media(color_scheme="dark")
    assert axe_faults(visit, runOnly=["color-contrast"]) == []


@pytest.mark.parametrize("name", WITH_A_CHART)
def test_in_present_the_chart_takes_half_the_screen_and_the_clicker_works(view, name):
    visit = view(name, {"reduced_motion": "reduce"}, present=1)
    for width, height in SCREENS:
        assert faults_at(visit, width, height) == []
        stage = visit.page.locator(".stage").bounding_box()
        assert stage["height"] >= height / 2
        for part in visit.page.locator(":is(.answer, .warnings > *, .presenter):visible").all():
            expect(part).to_be_in_viewport(ratio=0.99)
    visit.page.keyboard.press("c")  # Hides the controls.
    assert [fault for size in SCREENS[:2] for fault in faults_at(visit, *size)] == []
    before = visit.text
    for key in ("PageUp", "PageDown"):
        visit.page.keyboard.press(key)
        if visit.text != before:
            return
    pytest.fail("The clicker changes nothing.")


@pytest.mark.parametrize("name", VIEWS)
def test_a_phone_has_no_overlap_and_has_targets_for_a_thumb(view, name):
    visit = view(name, {"phone": True, "reduced_motion": "reduce"})
    assert [fault for size in PHONES for fault in faults_at(visit, *size)] == []
    is_tall = name == "Many groups, forty"  # Its chart grows, so that every group has its name.
    if name in WITH_A_CHART:
        for part in visit.page.locator(":is(h1, .answer):visible").all():
            expect(part).to_be_in_viewport(ratio=1)
        expect(visit.chart).to_be_in_viewport(ratio=0.3 if is_tall else 0.9)
    assert faults_at(visit.unfold(), 390, 844) == []
    small = visit.page.locator(".nn :is(button, select, summary, input, textarea):visible").evaluate_all(
        """all => all.filter((e) => (e.closest("label") ?? e).getBoundingClientRect().height < 39
            || (e.matches("[type=text], select, textarea") && parseFloat(getComputedStyle(e).fontSize) < 16)
        ).map((e) => e.outerHTML)"""
    )
    assert small == []
    for slider in visit.page.locator(".controls input[type=range]:visible").all()[-1:]:
        slider.evaluate("s => s.scrollIntoView({block: 'end'})")
        if not is_tall:
            expect(visit.chart).to_be_in_viewport(ratio=0.9)
        assert slider.evaluate(
            "s => { const b = s.getBoundingClientRect(); return document.elementFromPoint(b.x + 5, b.y + 9) === s; }"
        )


@pytest.mark.parametrize(
    ("name", "slider"),
    [
        ("Explore, all toggles", "Credibility"),
        ("Explore", "Sample mean"),
        ("Three ways", "Grid points"),
        ("Coverage", "Sample size"),
        ("Unknown SD, all toggles", "Sample mean"),
        ("Two groups", "Threshold"),
    ],
)
def test_a_drag_leaves_the_picture_that_painting_afresh_gives(view, name, slider):
    visit = view(name, {"reduced_motion": "reduce"}).unfold()
    with visit.holding(slider) as move:
        for share in (0.9, 0.2, 0.6):
            move(share)
        ink = visit.chart.evaluate(AGAINST_A_FRESH_PAINT)
    assert ink["all"] > 1000
    assert ink["different"] < 20


def random_scenario(rng, model):
    """Half are everyday numbers in some unit, and half are anything that the limits allow."""
    unit, wild = 10.0 ** rng.randint(-6, 9), rng.random() < 0.5

    def sd():
        return float(f"1e{rng.randint(-50, 50)}") if wild else unit * 10 ** rng.uniform(-1.5, 1.5)

    query = {"mu0": rng.choice([-1, 0, 1]) * sd(), "tau0": sd(), "ybar": rng.choice([-1, 0, 1]) * sd()}
    query |= {"n": rng.choice([1, 2, 3, 30, 1000, 10**9]), "level": rng.choice([1e-9, 0.5, 0.95, 0.999999])}
    if model == "known":
        return query | {"sigma": sd()}
    low, high = sorted([sd(), sd()])
    return query | {"sd": sd(), "s_min": rng.choice([0, low]) if low < high else 0, "s_max": high}


@pytest.mark.parametrize("name", [name for name in VIEWS if MODELS.get(VIEWS[name][0]) in ("known", "unknown")])
def test_random_valid_links_give_a_sound_page(view, name):
    rng, (page, query), visit = random.Random(name), VIEWS[name], view(name, LOOKING)
    address = visit.page.url.partition("?")[0]

    def follow(query):
        visit.follow(f"{address}?{urlencode(query)}")
        expect(visit.ready().alert).to_have_count(0)
        return visit.query

    for _ in range(int(os.environ.get("NORMNORM_LINKS", 5))):
        scenario = random_scenario(rng, PAGES[page].model)
        if query.get("s_prior") == "jeffreys":  # One observation has no posterior under this prior.
            scenario["n"] = max(scenario["n"], 2)
        saved = follow(query | scenario)
        visit.assert_sound()
        assert follow(saved) == saved


def test_changing_pages_after_a_drag_leaves_no_old_views_behind(app):
    visit = app()
    with visit.holding("Sample size") as move:
        for step in range(20):
            move(step / 20)
    for entry in [entry for entry in PAGES.values() if entry.menu][::-1]:
        visit.go_to(entry.title, entry.path)
    visit.at_rest()
    *_, views = census(visit.page.context.new_cdp_session(visit.page))
    assert views == 1


# The manual of release 0.2 went on with these lines.
HISTOGRAM = """
    heights = ui.each(n, lambda i: 170 + 9 * ui.normal_quantile(ui.noise(1, 0, i)))
    left, right, density = ui.histogram(n, lambda i: heights[i], span=(140, 200), bins=12)
    page.chart(ui.bars(left, right, density, ui.LIKELIHOOD), name="Heights", x_title="Height (cm)")
"""


def test_the_manuals_own_page_works(app, tmp_path):
    _, source, _ = re.findall(r"```python\n(.*?)```", (APP / "docs" / "toolkit.md").read_text("utf-8"), re.DOTALL)
    (tmp_path / "explore.py").write_text(source + HISTOGRAM, "utf-8")
    visit = app()
    visit.page.evaluate("panel => void normnorm.define(panel)", describe(tmp_path / "explore.py"))
    visit.follow("?")
    assert "Its SD is 0.179, which is wide." in visit.ready().text
    visit.type("Sample size", 208)
    assert "Its SD is 0.068, which is narrow." in visit.text
    assert 5 * sum(visit.marks("bars", chart=1)[0]["y"]) == pytest.approx(1, abs=0.02)
    visit.assert_sound()


def test_reduced_motion_moves_the_axes_at_once(site):
    visit = site(options={"reduced_motion": "reduce"})
    visit.type("Sample mean", 50)
    assert visit.frame()[0] < 50


def test_a_chart_is_described_in_words_that_follow_the_numbers(site):
    visit = site(n=20)
    assert "Posterior: mean 98.021, SD 0.179" in visit.chart.get_attribute("aria-label")


def test_the_keyboard_reaches_every_control(site):
    visit = site(tail=1).unfold()
    controls = visit.page.locator(".nn :is(button:enabled, select, summary, a, input:not([type=radio])):visible")
    reached = set()
    for _ in range(controls.count() + 60):
        visit.page.keyboard.press("Tab")
        reached.add(controls.evaluate_all("all => all.indexOf(document.activeElement)"))
    assert reached >= set(range(controls.count()))
