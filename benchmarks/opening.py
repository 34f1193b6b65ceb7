"""Time and bytes to the first chart, in a browser with an empty cache."""

import base64
from collections.abc import Callable
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.harness import Server, launch, yardstick
from benchmarks.pages import address, new_page, static_site, wait_until_ready
from benchmarks.report import head, row
from normnorm.panels.index import PAGES


def visit(browser: Browser, url: str) -> tuple[float, float]:
    """Milliseconds, and kilobytes over HTTP and the socket."""
    page, sizes = new_page(browser), []
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    session.on(
        "Network.webSocketFrameReceived",
        lambda event: sizes.append(len(base64.b64decode(event["response"]["payloadData"]))),
    )
    page.goto(url, wait_until="commit")
    taken = page.evaluate("probe.firstChart")
    page.wait_for_timeout(700)
    page.close()
    return taken, sum(sizes) / 1000


def typical(browser: Browser, url: str) -> tuple[float, float]:
    visit(browser, url)
    times, sizes = zip(*(visit(browser, url) for _ in range(5)), strict=True)
    return median(times), median(sizes)


def on_a_cold_server(browser: Browser, make: Callable[[], Server]) -> float:
    times = []
    for _ in range(3):
        with make() as server:
            times.append(visit(browser, server.url)[0])
    return median(times)


def change_of_page(browser: Browser, server: Server) -> float:
    page = new_page(browser)
    page.goto(server.url)
    script = """async (path) => {
        const began = performance.now();
        document.querySelector(`nav [data-page="${path}"]`).click();
        while (!document.querySelector(`[data-ready="${path}"] .marks`)) await new Promise((go) => setTimeout(go, 4));
        return (await new Promise(probe.afterPaint)) - began;
    }"""
    times = []
    for entry in [*PAGES.values()][::-1]:
        wait_until_ready(page)
        times.append(page.evaluate(script, entry.path))
    page.close()
    return float(median(times))


def main() -> None:
    with sync_playwright() as playwright, static_site() as site:
        browser = launch(playwright)
        cold, our_cold = on_a_cold_server(browser, yardstick), on_a_cold_server(browser, Server)
        with yardstick() as plain:
            warm, size = typical(browser, plain.url)
        print(f"Yardstick: {cold:.0f} ms on a cold server, {warm:.0f} ms on a warm one, {size:,.0f} KB.")
        print(f"Explore on a cold server: {our_cold:.0f} ms, {cold / our_cold:.1f} times sooner.")
        with Server() as server:
            print(f"A change of page in the app: {change_of_page(browser, server):.0f} ms.")
            head("Page", "App, ms", "× sooner", "Share of the bytes", "Site, ms", "× sooner")
            for name, entry in PAGES.items():
                taken, sent = typical(browser, address(server, name, {}))
                static = None if entry.needs_python else typical(browser, address(site, name, {}, True))[0]
                on_site = (f"{static:.0f}", warm / static) if static else ("–", "–")
                row(entry.title, f"{taken:.0f}", warm / taken, f"{sent / size:.0%}", *on_site)
