"""Pages that a teacher might write, in the browser."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from scipy import stats

from normnorm.ui.loading import describe

BETA_BINOMIAL = (Path(__file__).parents[1] / "support" / "beta_binomial.py").read_text("utf-8")


def test_the_beta_binomial_page_draws_scipys_density_and_names_a_mark_that_fails(app, tmp_path):
    mistake = '    page.chart(ui.upright(ui.array(p)[heads], ui.INK, "Mine"), x=(0, 1), name="Second")\n'
    (file := tmp_path / "explore.py").write_text(BETA_BINOMIAL + mistake, "utf-8")
    visit = app()
    visit.page.evaluate("panel => void normnorm.define(panel)", describe(file))
    visit.follow("?")
    assert "The posterior mean is 0.643." in visit.ready().text
    fault = visit.page.locator(".mark-fault")
    for heads, faults in ((20, 0), (600, 1), (0, 0)):
        visit.type("Heads seen", heads)
        [curve] = visit.marks("line", name="Posterior")
        assert curve["y"] == pytest.approx(stats.beta.pdf(curve["x"], 2 + heads, 5), rel=1e-9, abs=1e-200)
        expect(fault).to_have_count(faults)
        if faults:
            expect(fault).to_contain_text("Mark 1 of this chart (upright, “Mine”) cannot be drawn")


RULED = """from normnorm import ui

@ui.page("Coin")
def coin(page):
    n = page.slider("n", "Flips", 10, range=(1, 100), whole=True)
    y = page.slider("y", "Heads", 7, range=(0, 100), whole=True)
    page.forbid(y > n, "There cannot be more heads than flips.", y)
    page.answer(f"The share is {y / n:.2f}.")
    page.chart(ui.normal(y / n, 1))
"""


def test_a_link_that_still_breaks_a_rule_after_repair_shows_no_figures_until_it_is_mended(app, tmp_path):
    (file := tmp_path / "explore.py").write_text(RULED, "utf-8")
    visit = app()
    visit.page.evaluate("panel => void normnorm.define(panel)", describe(file))
    visit.follow("?n=3&y=5")
    expect(visit.page.get_by_text("more heads than flips. The page shows no results")).to_be_visible()
    expect(visit.page.locator(".answer")).to_be_hidden()
    expect(visit.page.locator(".chart")).to_be_hidden()
    visit.type("Heads", 2)
    expect(visit.page.locator(".answer")).to_have_text("The share is 0.67.", use_inner_text=True)
    expect(visit.page.locator(".chart")).to_be_visible()
