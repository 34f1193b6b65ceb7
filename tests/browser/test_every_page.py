"""What must hold on every page and tab: access for all, a layout that fits, and no broken number."""

import os
import random

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.memory import census
from benchmarks.views import VIEWS
from normnorm.panels.index import PAGES

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}


@pytest.fixture
def view(app, site):
    def open_(name, options=None, **more):
        page, query = VIEWS[name]
        return (app if PAGES[page].needs_python else site)(PAGES[page].path, options, **(query | more))

    return open_


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("name", VIEWS)
def test_axe_finds_no_fault(app, name, scheme):
    page, query = VIEWS[name]
    visit = app(PAGES[page].path, {"color_scheme": scheme}, **query).unfold()
    results = Axe().run(visit.page, context=".nn", options=WCAG).response
    assert [(fault["id"], [node["html"] for node in fault["nodes"]]) for fault in results["violations"]] == []


@pytest.mark.parametrize("name", [name for name in VIEWS if "toggles" not in name])
def test_a_projector_shows_chart_table_and_sliders_without_scrolling(view, name):
    visit = view(name)
    for part in (".stage", ".results table:visible", "input[type=range]:visible"):
        for element in visit.page.locator(part).all()[: 1 if "table" in part else 5]:
            # The summary comes first in the page, but on some pages it is shown after the page's own table.
            if not element.evaluate("e => Boolean(e.closest('.later'))"):
                expect(element).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("name", VIEWS)
def test_a_projector_shows_every_column_of_every_table(view, name):
    tables = view(name).unfold().page.locator(".scroll:visible")
    assert tables.evaluate_all("all => all.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.ariaLabel)") == []


@pytest.mark.parametrize("name", VIEWS)
def test_a_phone_scrolls_only_down_and_has_targets_for_a_thumb(view, name):
    visit = view(name, {"phone": True}).unfold()
    assert visit.page.evaluate("document.querySelector('.nn').scrollWidth") <= 390
    small = visit.page.locator(
        ".nn :is(button, select, summary, input:not([type=checkbox]), nav a):visible"
    ).evaluate_all("all => all.filter((e) => e.getBoundingClientRect().height < 40).map((e) => e.outerHTML)")
    assert small == []
    for slider in visit.page.locator(".controls input[type=range]:visible").all()[-1:]:
        slider.evaluate("s => s.scrollIntoView({block: 'end'})")
        expect(visit.chart).to_be_in_viewport(ratio=0.9)
        assert slider.evaluate(
            "s => { const b = s.getBoundingClientRect(); return document.elementFromPoint(b.x + 5, b.y + 9) === s; }"
        )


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


@pytest.mark.parametrize("name", [name for name in VIEWS if VIEWS[name][0] != "your_data"])
def test_random_valid_links_give_a_sound_page(view, name):
    rng = random.Random(name)
    for _ in range(int(os.environ.get("NORMNORM_LINKS", 5))):
        visit = view(name, **random_scenario(rng, PAGES[VIEWS[name][0]].model))
        expect(visit.alert).to_have_count(0)
        visit.assert_sound()
        saved = visit.query
        visit.page.reload()
        assert visit.ready().query == saved
        expect(visit.alert).to_have_count(0)
        visit.page.close()


def test_changing_pages_leaves_no_old_views_behind(app):
    visit = app()
    for entry in [*PAGES.values()][::-1]:
        visit.go_to(entry.title, entry.path).chart.locator("canvas").wait_for()
    *_, views = census(visit.page.context.new_cdp_session(visit.page))
    assert views == 2  # Explore's sheet and its chart.


def test_reduced_motion_moves_the_axes_at_once(site):
    visit = site(options={"reduced_motion": "reduce"})
    visit.type("Sample mean", 50)
    assert visit.chart.evaluate("e => normnorm.shown.charts.get(e).view.scale('x').domain()[0]") < 50


def test_a_chart_is_described_in_words_that_follow_the_numbers(site):
    visit = site(n=20)
    assert "Posterior: mean 98.021, SD 0.179" in visit.chart.get_attribute("aria-label")


def test_the_keyboard_reaches_every_control(site):
    visit = site(tail=1).unfold()
    controls = visit.page.locator(".nn :is(button, select, summary, a, input:not([type=radio])):visible")
    reached = set()
    for _ in range(controls.count() + 12):
        visit.page.keyboard.press("Tab")
        reached.add(controls.evaluate_all("all => all.indexOf(document.activeElement)"))
    assert reached >= set(range(controls.count()))
