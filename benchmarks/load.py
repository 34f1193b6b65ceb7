"""A class of 200 on loopback. Every phase has a fixed number of visitors and a deadline."""

import asyncio
import base64
import random
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median, quantiles
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Browser, sync_playwright

from benchmarks.harness import Server, launch, yardstick
from benchmarks.pages import holding, new_page, wait_until_ready
from benchmarks.report import head, row
from benchmarks.visitor import Visitor

Job = Callable[[Visitor, float], Awaitable[None]]
CLASS, ARRIVING, WORKING, DEADLINE = 200, 20, 60, 400
SLEEP = {"mu0": 50, "tau0": 25, "s_min": 0, "s_max": 200, "n": 18, "ybar": 26.34, "sd": 37.2, "level": 0.95}
RUN = {"method": "gibbs", "starts": "apart", "chains": 4, "draws": 2000, "burn_in": 100, "stride": 1.7, "seed": 1}
NO_CHOICES = dict.fromkeys(["sheet", "column", "minus", "group_by", "group", "decimal", "added"], "") | {"shuffle": 0}


def cold_files(browser: Browser, server: Server) -> list[str]:
    page = new_page(browser)
    urls: list[str] = []
    page.on("response", lambda response: urls.append(response.url) if response.ok else None)
    page.goto(server.url)
    page.evaluate("probe.firstChart")
    page.close()
    return [urlsplit(url).path for url in urls if url.startswith(server.url)]


async def exact(visitor: Visitor, mark: float) -> None:
    """Each job carries a mark of its own, which the answer must bear: no one gets another's state."""
    reply = await visitor.request("answer", SLEEP | {"mu0": mark, "ybar": mark, "t": 0})
    assert abs(reply["answer"]["m"][0] - mark) < 1e-6


async def chains(visitor: Visitor, mark: float, **run: int) -> None:
    reply = await visitor.request("answer", SLEEP | RUN | run | {"mu0": mark, "ybar": mark})
    assert abs(reply["answer"]["m"]["exact"]["mean"] - mark) < 1e-6


async def upload(visitor: Visitor, mark: float, pairs: int = 100) -> None:
    content = b"value\n" + f"{mark - 1:019.8f}\n{mark + 1:019.8f}\n".encode() * pairs
    file = {"name": "class.csv", "typed": False, "base64": base64.b64encode(content).decode()}
    question: dict[str, Any] = NO_CHOICES | {"source": f"file {mark}"}
    assert "needs" in await visitor.request("answer", question)
    reply = await visitor.request("answer", question | {"file": file})
    assert abs(reply["answer"]["sample"]["mean"] - mark) < 1e-6


def job_of(number: int) -> tuple[str, Job | None]:
    """A fifth run chains, a fifth upload, a fifth ask for exact figures, and the rest drag, which asks nothing."""
    if number == 50:
        return "mcmc", lambda visitor, mark: chains(visitor, mark, draws=250_000)
    if number == 51:
        return "your_data", lambda visitor, mark: upload(visitor, mark, pairs=500_000)
    jobs: dict[str, Job | None] = {
        "mcmc": chains,
        "your_data": upload,
        "unknown_sd": exact,
        "what_if": None,
        "coverage": None,
    }
    return list(jobs.items())[number % 5]


def a_class(port: int, files: list[str], working: int, seed: int) -> tuple[list[float], list[float]]:
    """Seconds to each first page, and to each ordinary answer."""
    firsts: list[float] = []
    answers: list[float] = []

    async def student(number: int) -> None:
        rng, visitor = random.Random(seed * CLASS + number), Visitor(port)
        await asyncio.sleep(ARRIVING * number / CLASS)
        began = time.perf_counter()
        await visitor.arrive(files)
        firsts.append(time.perf_counter() - began)
        page, job = job_of(number)
        is_largest = number in (50, 51)
        for turn in range(working // 10):
            await asyncio.sleep(pause := rng.uniform(0, 10))
            if not turn:
                await visitor.open(page)
            if job and not (is_largest and turn != 2):
                began = time.perf_counter()
                await job(visitor, rng.uniform(100, 900))
                answers.extend([] if is_largest else [time.perf_counter() - began])
            await asyncio.sleep(10 - pause)
        await visitor.leave()

    async def everyone() -> None:
        await asyncio.wait_for(asyncio.gather(*map(student, range(CLASS))), DEADLINE)

    asyncio.run(everyone())
    return firsts, answers


def p95(seconds: list[float]) -> float:
    return 1000 * quantiles(seconds, n=20)[-1]


def arrivals(browser: Browser, server: Server) -> tuple[float, float]:
    """Milliseconds of server CPU for each arrival, and the 95th percentile to first page."""
    files = cold_files(browser, server)
    cpu = server.cpu_seconds()
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        firsts, _ = pool.submit(a_class, server.port, files, 0, 0).result()
    return 1000 * (server.cpu_seconds() - cpu) / CLASS, p95(firsts)


def main() -> None:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        with yardstick() as server:
            theirs = arrivals(browser, server)
        with Server() as server:
            ours = arrivals(browser, server)
            head("200 arrivals in 20 s", "Yardstick", "normnorm", "Ratio")
            for k, title in enumerate(["Server CPU for each, ms", "First page, 95th percentile, ms"]):
                row(title, theirs[k], ours[k], f"1/{theirs[k] / ours[k]:.0f}")

            files, page = cold_files(browser, server), new_page(browser)
            page.goto(server.url)
            wait_until_ready(page)
            slider = page.get_by_role("slider", name="Sample size")
            head(
                "A minute's work",
                "First page, p95 ms",
                "Answer, median ms",
                "p95",
                "Slowest",
                "Peak MB",
                "MB after",
                "Browser, frames/s",
            )
            for number in (1, 2):
                with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                    running, rates, peak = pool.submit(a_class, server.port, files, WORKING, number), [], 0.0
                    while not running.done():
                        with holding(page, slider):
                            for _ in range(10):
                                rates.append(slider.evaluate("slider => probe.sweep(slider, 0.2)"))
                                peak = max(peak, server.megabytes())
                    firsts, answers = running.result()
                time.sleep(8)
                waits = (1000 * median(answers), p95(answers), 1000 * max(answers))
                row(
                    f"Class {number}",
                    *(f"{x:,.0f}" for x in (p95(firsts), *waits, peak, server.megabytes(), median(rates))),
                )
