"""A class of 200 on loopback, and the worst that it can do. Every phase has a fixed size and a deadline."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from functools import cache
from io import BytesIO
from statistics import median, quantiles
from typing import Any
from urllib.parse import urlsplit
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
from playwright.sync_api import Browser, sync_playwright

from benchmarks.baselines import yardstick
from benchmarks.pages import new_page
from benchmarks.report import head, row
from benchmarks.visitor import Visitor
from normnorm.build import bundle
from normnorm.build.prepared import distinct_values
from normnorm.ui.formula import Json
from tests.support import waiting
from tests.support.servers import ROOT, Server, launch

CLASS, ARRIVING_SECONDS, DEADLINE_SECONDS = 200, 10, 300
Work = Callable[[Visitor], Awaitable[object]]


def cold_files(browser: Browser, server: Server) -> list[str]:
    page = new_page(browser)
    urls: list[str] = []
    page.on("response", lambda response: urls.append(response.url) if response.ok else None)
    page.goto(server.url)
    page.evaluate("probe.firstChart")
    page.close()
    return [urlsplit(url).path for url in urls if url.startswith(server.url)]


def run(work: Coroutine[Any, Any, Any]) -> Any:
    return waiting.run(asyncio.wait_for(work, DEADLINE_SECONDS))


async def timed(work: Awaitable[object]) -> float:
    began = time.perf_counter()
    await work
    return 1000 * (time.perf_counter() - began)


def arrivals(browser: Browser, server: Server) -> tuple[float, float]:
    """Milliseconds of server CPU for each arrival, and the 95th percentile to first page."""
    files = cold_files(browser, server)

    async def student(number: int) -> float:
        await asyncio.sleep(ARRIVING_SECONDS * number / CLASS)
        return await timed(Visitor(server.port).arrive(files))

    async def everyone() -> list[float]:
        return await asyncio.gather(*map(student, range(CLASS)))

    cpu = server.cpu_seconds()
    waits = run(everyone())
    return 1000 * (server.cpu_seconds() - cpu) / CLASS, quantiles(waits, n=20)[-1]


@cache
def mcmc_panel() -> Json:
    return bundle.source().panel("mcmc").result().panel


def chains(draws: int = 2000, seed: int | None = None) -> Work:
    async def ask(visitor: Visitor) -> None:
        request, controls = mcmc_panel()["requests"][0], mcmc_panel()["controls"]
        query = {"lesson": "healthy", "draws": str(draws), "seed": str(seed or random.randrange(10**9))}
        reply = await visitor.ask(f"mcmc/{request['name']}", distinct_values(request, controls, [query])[0])
        assert "answer" in reply, reply

    return ask


async def read(visitor: Visitor, file: bytes) -> Json:
    reply = await visitor.ask("your_data/read", {"choices": {"source": "file", "title": "class.csv"}}, file)
    assert "answer" in reply, reply
    return reply


async def small_upload(visitor: Visitor) -> None:
    """Each has values of its own, which the answer must bear: no one gets another's."""
    mark = random.randrange(200, 900)  # Clear of 99, which the reader would query as a code for a missing value.
    reply = await read(visitor, b"value\n" + f"{mark - 1}\n{mark + 1}\n".encode() * 100)
    assert set(reply["answer"]["sample"]["values"]) == {mark - 1, mark + 1}


def dense_workbook(rows: int = 500_000, columns: int = 4) -> bytes:
    """Some 100 kB that unpack to two million cells."""
    openpyxl.Workbook().save(empty := BytesIO())
    cells = ("<row>" + "<c><v>1.5</v></c>" * columns + "</row>") * rows
    with ZipFile(empty) as parts, ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as book:
        for name in parts.namelist():
            part = parts.read(name).decode()
            book.writestr(name, part.replace("<sheetData></sheetData>", f"<sheetData>{cells}</sheetData>"))
    return packed.getvalue()


def leaving(work: Work) -> Work:
    async def leave_early(visitor: Visitor) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(work(visitor), 3)

    return leave_early


def spread_out(work: Work) -> Work:
    async def in_its_time(visitor: Visitor) -> None:
        await asyncio.sleep(random.uniform(0, ARRIVING_SECONDS))
        await work(visitor)

    return in_its_time


def storms() -> dict[str, list[Work]]:
    stray = (ROOT / "tests" / "data" / "files" / "course" / "stray_cell.xlsx").read_bytes()
    dense, largest = dense_workbook(), b"value\n" + b"0000000123.45678901\n0000000124.45678901\n" * 499_000
    return {
        "Nothing": [lambda _: asyncio.sleep(3)],
        "200 small runs and uploads in 10 s": [spread_out(chains()), spread_out(small_upload)] * (CLASS // 2),
        "8 workbooks with a stray cell": [lambda visitor: read(visitor, stray)] * 8,
        "8 small workbooks of two million cells": [lambda visitor: read(visitor, dense)] * 8,
        "40 files of 20 MB": [lambda visitor: read(visitor, largest)] * 40,
        "12 open one link to a million draws": [chains(250_000, seed=7)] * 12,
        "200 ask for a million draws each, and leave": [leaving(chains(250_000))] * CLASS,
    }


async def weather(server: Server, storm: Iterable[Work]) -> tuple[float, float, list[float]]:
    """Seconds that it lasts, the peak megabytes, and the waits of small uploads made during it and just after."""
    raging = asyncio.ensure_future(timed(asyncio.gather(*(work(Visitor(server.port)) for work in storm))))

    async def peak() -> float:
        sizes = []
        while not raging.done():
            sizes.append(await asyncio.to_thread(server.megabytes))
            await asyncio.sleep(0.05)
        return max(sizes)

    async def bystander() -> list[float]:
        waits = list[float]()
        while not (waits and raging.done()):
            await asyncio.wait([raging], timeout=0.5)
            waits.append(await timed(small_upload(Visitor(server.port))))
        return waits

    taken, megabytes, waits = await asyncio.gather(raging, peak(), bystander())
    return taken / 1000, megabytes, waits


def worst_cases() -> None:
    random.seed(1)
    with Server() as server:
        for work in small_upload, chains():
            run(timed(work(Visitor(server.port))))
        head("Meanwhile", "Lasts, s", "Peak MB", "A small upload, median ms", "× its idle time", "Slowest, ms")
        idle = 0.0
        for title, storm in storms().items():
            seconds, megabytes, waits = run(weather(server, storm))
            idle = idle or median(waits)
            row(
                title, seconds, f"{megabytes:,.0f}", f"{median(waits):,.0f}", median(waits) / idle, f"{max(waits):,.0f}"
            )


def main() -> None:
    with sync_playwright() as playwright:
        browser, figures = launch(playwright), []
        for make in yardstick, Server:
            with make() as server:
                figures.append(arrivals(browser, server))
    head(f"{CLASS} arrivals in {ARRIVING_SECONDS} s", "Yardstick", "normnorm", "Ratio to the yardstick")
    for k, title in enumerate(["Server CPU for each, ms", "First page, 95th percentile, ms"]):
        row(title, *(figure[k] for figure in figures), f"1/{figures[0][k] / figures[1][k]:.0f}")
    worst_cases()
