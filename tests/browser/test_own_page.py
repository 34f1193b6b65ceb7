"""A page that is written with NumPy's arithmetic."""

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
