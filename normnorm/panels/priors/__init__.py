"""Priors: build one from words, and then test how much it matters."""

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
    edited = compare(known, tabs["compare"])
    building = tabs["build"].open
    controls = [
        known.prior_sliders(tabs["sensitivity"].open | (tabs["compare"].open & (page.sheet.controls["edit"] == "1"))),
        known.data_sliders(),
        known.level_slider(~building),
        known.example_menu(),
    ]
    sensitivity(known, tabs["sensitivity"])  # After the sliders, whose ranges are its axes.
    return tabs.finish(
        known.intro,
        known.caption,
        controls=controls,
        results=built.summary(show=~tabs["compare"].open),
        more=known.code(mu0=edited[0], tau0=edited[1]),
    )
