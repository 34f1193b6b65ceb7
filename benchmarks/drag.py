"""On each view's slowest slider: input to paint, the main thread's work, and frames a second on a slowed CPU."""

import random
import sys
from statistics import median

from playwright.sync_api import Browser, Locator, Page, ViewportSize, sync_playwright

from benchmarks.baselines import yardstick
from benchmarks.pages import address, holding, new_page, wait_until_ready
from benchmarks.report import head, row
from tests.support.servers import Server, launch
from tests.support.views import VIEWS

MOVES = 21
PHONE, PROJECTOR = ViewportSize(width=390, height=844), ViewportSize(width=1280, height=720)
LARGE = {
    "Explore, n = 1e9 in odd units": (
        "explore",
        {"n": "1e9", "mu0": "4e12", "ybar": "3.1e12", "tau0": "7e10", "sigma": "9e13"},
    ),
    "Three ways, 1,000 points": ("three_ways", {"points": "1000"}),
    "Three ways, 100,000 weighted draws": ("three_ways", {"tab": "simulation", "draws": "100000", "keep": "weight"}),
    "Unknown SD, n = 2 and s up to 1e9": ("unknown_sd", {"n": "2", "s_max": "1e9"}),
    "MCMC, 8 chains of 125,000": (
        "mcmc",
        {"lesson": "healthy", "chains": "8", "draws": "125000", "method": "metropolis"},
    ),
}


def time_yardstick(browser: Browser) -> tuple[float, float]:
    """Milliseconds from letting go to the new chart, and of server CPU for each move."""
    with yardstick() as server:
        page = new_page(browser)
        page.goto(server.url)
        page.evaluate("probe.firstChart")
        page.evaluate("probe.time('pointerup', '.mark-line')")
        track = page.get_by_test_id("stSlider").nth(3).bounding_box()
        assert track
        page.wait_for_timeout(1000)
        cpu = server.cpu_seconds()
        for move in range(MOVES):
            page.mouse.click(
                track["x"] + track["width"] * (0.1 + 0.8 * (move * 0.37 % 1)), track["y"] + 0.7 * track["height"]
            )
            page.wait_for_function(f"probe.moves.length > {move}")
            page.wait_for_timeout(400)
        cpu = server.cpu_seconds() - cpu
        latency = median(move["latency"] for move in page.evaluate("probe.moves"))
        page.close()
        return latency, 1000 * cpu / MOVES


def latency(page: Page, slider: Locator) -> float:
    """Median milliseconds from a real pointer event to the end of the frame that shows it."""
    rng = random.Random(1)
    with holding(page, slider) as (left, width, y):
        page.evaluate("probe.moves.length = 0")
        for move in range(MOVES):
            page.wait_for_timeout(20 + 17 * rng.random())  # So that moves fall anywhere within a frame.
            page.mouse.move(left + width * (0.1 + 0.8 * (move * 0.37 % 1)), y)
        page.wait_for_timeout(50)
        return float(median(move["latency"] for move in page.evaluate("probe.moves")))


def sweep(page: Page, slider: Locator, seconds: float, slowed: int = 1) -> tuple[float, float]:
    """The main thread's milliseconds of CPU for a frame, and frames a second."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy() -> float:
        return float(
            next(m["value"] for m in session.send("Performance.getMetrics")["metrics"] if m["name"] == "TaskDuration")
        )

    with holding(page, slider):
        session.send("Emulation.setCPUThrottlingRate", {"rate": slowed})
        before, rate = busy(), slider.evaluate("(slider, seconds) => probe.sweep(slider, seconds)", seconds)
        work = 1000 * (busy() - before) / (rate * seconds)
        session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    session.detach()
    return work, rate


def time_view(page: Page, url: str) -> tuple[float, ...] | None:
    """Latency, work, and the slowed frame rate on a projector and on a phone."""
    page.set_viewport_size(PROJECTOR)
    page.goto(url)
    wait_until_ready(page)
    page.evaluate("document.querySelectorAll('.controls .fold').forEach((fold) => (fold.open = true))")
    page.evaluate("window.start = {...normnorm.shown.store.state}")

    def restored(slider: Locator) -> Locator:
        page.evaluate("normnorm.shown.store.update(start)")
        wait_until_ready(page, 50)
        return slider

    sliders = page.locator(".controls input[type=range]:visible").all()
    if not sliders:
        return None
    sweep(page, sliders[0], 0.3)  # As the first moments of a drag would, this warms up.
    slowest = max(sliders, key=lambda slider: sweep(page, restored(slider), 0.15)[0])
    work, rates = sweep(page, restored(slowest), 1)[0], []
    for size in (PROJECTOR, PHONE):
        page.set_viewport_size(size)
        rates.append(median(sweep(page, restored(slowest), 1, slowed=4)[1] for _ in range(3)))
    page.set_viewport_size(PROJECTOR)
    page.evaluate("probe.time('pointermove', '.nn')")  # Last, since watching the page slows it.
    return latency(page, restored(slowest)), work, *rates


def main(only: str = "") -> None:
    with sync_playwright() as playwright, Server() as server:
        browser = launch(playwright)
        baseline, cpu = time_yardstick(browser)
        print(f"Yardstick: {baseline:.0f} ms to paint, and {cpu:.0f} ms of server CPU a move.")
        head("View", "To paint, ms", "Times sooner", "Work, ms", "Frames/s, projector", "Frames/s, phone")
        page = new_page(browser)
        for title, (name, query) in sorted((VIEWS | LARGE).items()):
            if only in title and (figures := time_view(page, address(server, name, query))):
                paint, work, *rates = figures
                row(title, paint, baseline / paint, work, *map(round, rates))


if __name__ == "__main__":
    main(*sys.argv[1:])
