"""Opening pages and holding sliders, for the browser benchmarks."""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import Browser, Locator, Page

from normnorm.build.catalogue import HOME
from normnorm.build.site import export
from tests.support.servers import Server, file_host


def new_page(browser: Browser) -> Page:
    """With an empty cache."""
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.set_default_timeout(120_000)
    page.add_init_script(path=Path(__file__).with_name("probes.js"))
    page.wait_for_timeout(1200)  # A new window keeps Chromium busy for a while.
    return page


def address(host: Server, name: str, query: Mapping[str, str], is_site: bool = False) -> str:
    path = "" if name == HOME else name
    return f"{host.url}/{f'{path}.html' if is_site and path else path}?{urlencode(query)}"


def wait_until_ready(page: Page, pause: int = 300) -> None:
    page.locator("[data-ready]").wait_for(state="attached")
    page.wait_for_selector(".status:visible", state="detached")
    page.wait_for_timeout(pause)


@contextmanager
def static_site() -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder, file_host(export(Path(folder)).parent) as host:
        yield host


@contextmanager
def holding(page: Page, slider: Locator) -> Iterator[tuple[float, float, float]]:
    """Presses the middle of the track. Gives its left end, its width and its height on the page."""
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    assert box
    y = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + box["width"] / 2, y)
    page.mouse.down()
    yield box["x"], box["width"], y
    page.mouse.up()
