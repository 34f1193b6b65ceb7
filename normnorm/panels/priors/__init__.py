"""Priors: build one from words, and then test how much it matters."""

from normnorm.panels.kit import vega as xp
from normnorm.panels.kit.panel import Panel
from normnorm.panels.known import Known
from normnorm.panels.page import Page
from normnorm.panels.priors.build import build
from normnorm.panels.priors.compare import compare
from normnorm.panels.priors.sensitivity import sensitivity
from normnorm.panels.tabs import Tabs


def panel() -> Panel:
    page = Page("priors")
    known = Known(page)
    tabs = Tabs(page, {"build": "Build", "compare": "Compare", "sensitivity": "Sensitivity"})
    built = build(known, tabs["build"])
    editing_own = compare(known, tabs["compare"])
    building = tabs["build"].open
    controls = [
        known.prior_sliders(tabs["sensitivity"].open | (tabs["compare"].open & editing_own)),
        known.data_sliders(),
        known.level_slider(~building),
        known.example_menu(),
    ]
    sensitivity(known, tabs["sensitivity"])  # After the sliders, whose ranges are its axes.
    return tabs.finish(
        known.intro,
        known.caption,
        controls=controls,
        results=[built.summary(show=building), known.now.summary(show=tabs["sensitivity"].open)],
        more=known.code(mu0=xp.where(building, built.mu0, known.mu0), tau0=xp.where(building, built.tau0, known.tau0)),
    )
