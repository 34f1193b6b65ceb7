"""Time and bytes to the first chart, in a browser with an empty cache."""

import tempfile
import time
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.baselines import yardstick
from benchmarks.pages import new_page, wait_until_ready
from benchmarks.report import head, row
from normnorm.build.catalogue import entries
from tests.support.servers import Server, launch

SLOW_NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 1.6e6 / 8, "uploadThroughput": 0.75e6 / 8}
CPU_SLOWED = 4
# Ours are timed until all their charts are drawn, from any answer that they wait for. The font may come later.
READY = """new Promise((done) => {
    const waits = () => [...document.querySelectorAll(".status")].some((status) => status.offsetParent);
    const isReady = () => window.normnorm?.shown && !waits();
    const finish = () => normnorm.shown.drawn().then(() => probe.afterPaint(done));
    const look = () => (isReady() ? finish() : setTimeout(look, 4));
    look();
})"""


def visit(browser: Browser, url: str, slowly: bool = True, until: str = "probe.firstChart") -> tuple[float, float]:
    """Seconds, and kilobytes over HTTP and the socket."""
    page, sizes = new_page(browser), list[float]()
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    session.on(
        "Network.webSocketFrameReceived", lambda event: sizes.append(len(event["response"]["payloadData"]) * 0.75)
    )
    if slowly:
        session.send("Network.emulateNetworkConditions", SLOW_NETWORK)
        session.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWED})
    page.goto(url, wait_until="commit")
    taken = page.wait_for_function(until).json_value() / 1000
    page.close()
    return taken, sum(sizes) / 1000


def on_a_slow_phone(browser: Browser, url: str, until: str = "probe.firstChart") -> tuple[float, float]:
    visit(browser, url, slowly=False, until=until)  # Warms the server.
    return visit(browser, url, until=until)


def first_start(browser: Browser) -> float:
    """Seconds from the command to the first chart, with nothing compiled yet."""
    page = new_page(browser)
    with tempfile.TemporaryDirectory() as cache:
        server, began = Server(NORMNORM_CACHE=cache), time.perf_counter()
        with server:
            page.goto(server.url, wait_until="commit")
            page.evaluate("probe.firstChart")
            taken = time.perf_counter() - began
    page.close()
    return taken


def change_of_page(browser: Browser, server: Server) -> float:
    page = new_page(browser)
    page.goto(server.url)
    script = """async ({name, path}) => {
        const began = performance.now();
        document.querySelector(`nav [data-page="${name}"]`).click();
        while (!document.querySelector(`[data-ready="${path}"]`)) await new Promise((go) => setTimeout(go, 4));
        return (await new Promise(probe.afterPaint)) - began;
    }"""
    times = []
    for entry in reversed([entry for entry in entries() if entry.menu]):
        wait_until_ready(page)
        times.append(page.evaluate(script, {"name": entry.name, "path": entry.path}))
    page.close()
    return float(median(times))


def main() -> None:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        print(f"First start to first chart: {median(first_start(browser) for _ in range(3)):.1f} s.\n")
        head("First chart on a slow phone", "Seconds", "× sooner than the yardstick", "kB")
        with yardstick() as server:
            plain, size = on_a_slow_phone(browser, server.url)

        def report(title: str, seconds: float, kilobytes: float) -> None:
            row(title, f"{seconds:.2f}", plain / seconds, f"{kilobytes:,.0f}")

        report("Yardstick", plain, size)
        with Server() as server:
            for entry in entries():
                report(entry.title, *on_a_slow_phone(browser, f"{server.url}/{entry.path}", READY))
            print(f"\nA change of page in the app, at full speed: {change_of_page(browser, server):.0f} ms.")
