import shutil
from urllib.parse import urlencode

import pytest
from playwright.sync_api import sync_playwright

from normnorm.build.site import export
from tests.needs import need
from tests.support.classroom import devices
from tests.support.servers import CHROMIUM, Server, launch
from tests.support.tabs import Tabs
from tests.support.visit import Visit

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="session")
def browser():
    program = shutil.which("chromium-headless-shell") or CHROMIUM  # The same engine, a fifth sooner with no toolbar.
    need(program, "The browser tests need Chromium on the PATH. On Debian: apt-get install chromium")
    with sync_playwright() as playwright:
        yield launch(playwright, program)


@pytest.fixture(scope="session")
def server(browser):
    with Server() as running:
        yield running


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    return export(tmp_path_factory.mktemp("host") / "course" / "week 3").parent


@pytest.fixture(scope="session")
def windows():
    """The tabs for each set of options."""
    return {}


@pytest.fixture
def open_url(browser, windows):
    """Every test also checks that no script failed and that no request left this machine."""

    def open_(url, phone=False, ready=True, in_place=False, **options):
        options = {"viewport": {"width": 1280, "height": 720}} | (PHONE if phone else {}) | options
        if (key := repr(options)) not in windows:
            windows[key] = Tabs(browser, options)
        visit = Visit(windows[key].lend())
        if in_place and visit.page.url != "about:blank":
            visit.follow(url)
        else:
            visit.page.goto(url)
        return visit.ready() if ready else visit

    yield open_
    assert [fault for window in windows.values() for fault in window.take_back()] == []


@pytest.fixture
def device(browser):
    with devices(browser) as open_:
        yield open_


@pytest.fixture
def app(open_url, server):
    return lambda path="", options=None, **query: open_url(f"{server.url}/{path}?{urlencode(query)}", **options or {})


@pytest.fixture
def site(open_url, site_folder):
    """The same panels, opened from disk."""

    def open_(path="", options=None, **query):
        return open_url(f"{site_folder.as_uri()}/{path or 'index'}.html?{urlencode(query)}", **options or {})

    return open_
