"""The browser's memory over five minutes of dragging, and what changing pages leaves behind."""

from playwright.sync_api import CDPSession, sync_playwright

from benchmarks.harness import Server, launch
from benchmarks.pages import address, holding, new_page, wait_until_ready
from benchmarks.report import head, row
from benchmarks.views import EXPLORE_TOGGLES
from normnorm.panels.index import PAGES


def census(session: CDPSession) -> tuple[float, int, int]:
    """After collecting garbage: megabytes of heap, DOM nodes and Vega views."""
    prototype = session.send("Runtime.evaluate", {"expression": "normnormVega.View.prototype", "objectGroup": "count"})
    found = session.send(
        "Runtime.queryObjects", {"prototypeObjectId": prototype["result"]["objectId"], "objectGroup": "count"}
    )
    call = {"objectId": found["objects"]["objectId"], "functionDeclaration": "function () { return this.length; }"}
    views = session.send("Runtime.callFunctionOn", call)["result"]["value"]
    session.send("Runtime.releaseObjectGroup", {"objectGroup": "count"})
    session.send("HeapProfiler.collectGarbage")
    return (
        session.send("Runtime.getHeapUsage")["usedSize"] / 2**20,
        session.send("Memory.getDOMCounters")["nodes"],
        views,
    )


def main(minutes: int = 5) -> None:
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
            for entry in [*PAGES.values()][::-1]:
                page.evaluate("""path => document.querySelector(`nav [data-page="${path}"]`).click()""", entry.path)
                page.wait_for_function("""path => normnorm.shown.store.panel.path === path""", arg=entry.path)
                page.wait_for_timeout(1500)
            row(f"tour {tour} of all the pages", *census(session))
