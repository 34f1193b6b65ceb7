"""Input to paint for every slider on every page, and frames a second on a slowed CPU."""

import random
import sys
from statistics import median

from playwright.sync_api import Browser, Locator, Page, ViewportSize, sync_playwright

from benchmarks.harness import Server, launch, yardstick
from benchmarks.pages import address, holding, new_page, static_site, wait_until_ready
from benchmarks.report import head, row
from benchmarks.views import VIEWS
from normnorm.panels.index import PAGES

MOVES = 31
PHONE, PROJECTOR = ViewportSize(width=390, height=844), ViewportSize(width=1280, height=720)
WITHOUT_SLIDERS = {"What if, practice", "Your data"}
LARGE = {
    "Explore, n = 1e9 in odd units": (
        "explore",
        {"n": "1e9", "mu0": "4e12", "ybar": "3.1e12", "tau0": "7e10", "sigma": "9e13"},
    ),
    "Three ways, 1,000 points": ("three_ways", {"points": "1000"}),
    "Three ways, 100,000 weighted draws": ("three_ways", {"tab": "simulation", "draws": "100000", "keep": "weight"}),
    "Unknown SD, two modes": ("unknown_sd", {"example": "two_modes"}),
    "Unknown SD, n = 2 and s up to 1e9": ("unknown_sd", {"n": "2", "s_max": "1e9"}),
    "MCMC, 8 chains of 125,000": ("mcmc", {"chains": "8", "draws": "125000", "method": "metropolis"}),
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


def time_slider(page: Page, slider: Locator) -> tuple[float, float]:
    """Median milliseconds to paint, and of those the browser's own work."""
    rng = random.Random(1)
    with holding(page, slider) as (left, width, y):
        slider.evaluate("slider => probe.sweep(slider, 0.3)")  # As the first moments of a drag would, this warms up.
        page.evaluate("probe.moves.length = 0")
        for move in range(MOVES):
            page.wait_for_timeout(20 + 17 * rng.random())  # So that moves fall anywhere within a frame.
            page.mouse.move(left + width * (0.1 + 0.8 * (move * 0.37 % 1)), y)
        page.wait_for_timeout(50)
        moves = page.evaluate("probe.moves")
    return median(move["latency"] for move in moves), median(move["work"] for move in moves)


def slowed_frame_rate(page: Page, slider: Locator) -> float:
    session = page.context.new_cdp_session(page)
    with holding(page, slider):
        session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        rate: float = slider.evaluate("slider => probe.sweep(slider, 2)")
        session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return rate


def time_view(page: Page, url: str, slowed: bool) -> tuple[float, ...]:
    """The slowest slider's latency and work, and then its slowed frame rate on a phone and on a projector."""
    page.goto(url)
    wait_until_ready(page)
    if "/your_data" in url and "update" in url:
        page.locator("input[type=file]").set_input_files(
            {
                "name": "large.csv",
                "mimeType": "text/csv",
                "buffer": "\n".join(str(i * 7919 % 1009) for i in range(10**6)).encode(),
            }
        )
        page.wait_for_function("normnorm.shown.store.state.answer.sample.n > 100")
        page.evaluate("normnorm.shown.store.change({unset: false})")
    page.evaluate("document.querySelectorAll('.controls .fold').forEach((fold) => (fold.open = true))")
    page.evaluate("probe.time('pointermove', '.nn'); window.start = {...normnorm.shown.store.state}")

    def restore() -> None:
        page.evaluate("normnorm.shown.store.change(start)")
        wait_until_ready(page)

    timings = []
    for slider in page.locator(".controls input[type=range]:visible").all():
        latency, work = time_slider(page, slider)
        restore()
        timings.append((latency, work, slider))
    # Slowing the CPU takes long, so it is done for the slider that takes the most work.
    latencies, works, _ = zip(*timings, strict=True)
    rates = []
    for size in (PHONE, PROJECTOR) if slowed else ():
        page.set_viewport_size(size)
        restore()
        rates.append(slowed_frame_rate(page, timings[works.index(max(works))][2]))
    return max(latencies), max(works), *rates


def server_cpu_for_a_move(browser: Browser, server: Server) -> float:
    page = new_page(browser)
    page.goto(server.url)
    wait_until_ready(page)
    cpu = server.cpu_seconds()
    for _ in range(MOVES):
        with holding(page, page.get_by_role("slider", name="Sample size")) as (left, width, y):
            page.mouse.move(left + width * random.random(), y)
        page.wait_for_timeout(400)
    cpu = server.cpu_seconds() - cpu
    page.close()
    return 1000 * cpu / MOVES


def main(only: str = "") -> None:
    with sync_playwright() as playwright, Server() as server, static_site() as site:
        browser = launch(playwright)
        baseline, baseline_cpu = time_yardstick(browser)
        cpu = server_cpu_for_a_move(browser, server)
        print(f"Yardstick: {baseline:.0f} ms to paint, and {baseline_cpu:.0f} ms of server CPU a move.")
        print(f"Explore: {cpu:.1f} ms of server CPU a move, and {server.megabytes():.0f} MB with one visitor.")
        head("Page", "To paint, ms", "× sooner", "Site, × sooner", "Work, ms", "Slowed phone, fps", "Slowed projector")
        page = new_page(browser)
        for title, (name, query) in (VIEWS | LARGE).items():
            if only not in title or title in WITHOUT_SLIDERS:
                continue
            latency, work, *rates = time_view(page, address(server, name, query), slowed=True)
            on_site: object = "–"
            if title in VIEWS and not PAGES[name].needs_python:
                on_site = baseline / time_view(page, address(site, name, query, True), slowed=False)[0]
            row(title, latency, baseline / latency, on_site, work, *map(round, rates))


if __name__ == "__main__":
    main(*sys.argv[1:])
