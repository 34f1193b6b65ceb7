"""The browser's memory over a minute of dragging, and what changing pages leaves behind."""

from playwright.sync_api import sync_playwright

from benchmarks.pages import address, holding, new_page, wait_until_ready
from benchmarks.report import head, row
from normnorm.build.catalogue import entries
from tests.support.census import census
from tests.support.servers import Server, launch
from tests.support.views import EXPLORE_TOGGLES


def main(minutes: int = 1) -> None:
    with sync_playwright() as playwright, Server() as server:
        page = new_page(launch(playwright))
        session = page.context.new_cdp_session(page)
        page.goto(address(server, "explore", EXPLORE_TOGGLES))
        wait_until_ready(page)
        head("After", "Heap, MB", "DOM nodes", "Vega views")
        row("opening", *census(session))
        for minute in range(1, minutes + 1):
            for slider in page.locator("input[type=range]").all()[:6] * 2:
                with holding(page, slider):
                    slider.evaluate("slider => probe.sweep(slider, 5)")
            row(f"{minute} min of dragging", *census(session))
        for tour in (1, 2, 3):
            for name in [entry.name for entry in entries() if entry.menu][::-1]:
                page.evaluate("""name => document.querySelector(`nav [data-page="${name}"]`).click()""", name)
                page.wait_for_function("name => normnorm.shown.store.panel.name === name", arg=name)
                page.wait_for_timeout(700)
            row(f"tour {tour} of all the pages", *census(session))
