"""A short tour in Firefox, and in Safari's engine."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from selenium.webdriver import ActionChains, Keys

from normnorm.build.catalogue import entries
from tests.support.other_browsers import Tourist, firefox, webkit
from tests.support.servers import Server

INKED = """
const canvas = arguments[0];
return canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.filter(Boolean).length;
"""


@pytest.fixture(scope="module", params=[firefox, webkit])
def other_browser(request):
    with request.param() as browser:
        browser.set_window_size(1280, 900)
        yield browser


@pytest.fixture(scope="module")
def url():
    with Server() as server:
        yield server.url


@pytest.fixture
def tourist(other_browser):
    yield (tourist := Tourist(other_browser))
    assert not tourist.faults


def test_every_page_opens_and_draws(tourist, url):
    drawn = []
    for entry in entries():
        tourist.open(f"{url}/{entry.path}")
        assert not re.search(r"NaN|undefined|has a mistake", tourist.text), entry.name
        for canvas in tourist.all(".stage canvas"):
            tourist.until(lambda canvas=canvas: tourist.browser.execute_script(INKED, canvas) > 1000)
            drawn.append(entry.name)
        assert not tourist.faults, entry.name
    assert {"explore", "priors", "coverage", "unknown_sd", "mcmc", "two_groups", "many_groups"} <= set(drawn)


def test_a_drag_changes_the_posterior_and_its_link_brings_it_back(tourist, url):
    tourist.open(url)
    slider = tourist.find('[type=range][aria-label^="Sample size"]')
    drag = ActionChains(tourist.browser, duration=20).click_and_hold(slider)
    for _ in range(5):
        drag.move_by_offset(-10, 0)
    drag.release().perform()
    tourist.click("Copy link")
    tourist.shows("copied")
    link = tourist.find('[aria-label="The link to this page"]').get_attribute("value")
    n = int(dict(parse_qsl(urlsplit(link).query))["n"])
    assert n < 100
    mean = f"{(98.6 / 0.3**2 + 97.7 * n) / (1 / 0.3**2 + n):.3f}"
    assert mean in tourist.text
    assert not tourist.faults
    tourist.open(link)
    assert mean in tourist.text
    tourist.click("QR code")
    tourist.until(lambda: tourist.find("img.qr").get_property("naturalWidth"))


def test_a_lesson_plays_by_clicker(tourist, url):
    tourist.open(f"{url}/lessons?lesson=start")
    for heading in "One measurement", "Combine the two":
        tourist.find(".lessons canvas")
        ActionChains(tourist.browser).send_keys(Keys.PAGE_DOWN).perform()
        tourist.shows(heading)
    tourist.click("Between 30 and 40, but nearer to 30")
    tourist.shows("Its peak is at 32.0")


def test_a_student_joins_a_class_and_the_teacher_gets_the_measurement(tourist, url):
    tourist.open(f"{url}/class?name=Height&unit=cm&low=140&high=210")
    tourist.click("Start a class")
    link, teachers = tourist.find(".class-door a[href]").get_attribute("href"), tourist.browser.current_window_handle
    tourist.click("Measurements")
    tourist.browser.switch_to.new_window("window")
    tourist.open(link)
    tourist.find('[aria-label="Your measurement"]').send_keys("171,5")
    tourist.click("Send")
    tourist.shows("Sent")
    assert not tourist.faults
    tourist.browser.close()
    tourist.browser.switch_to.window(teachers)
    tourist.shows("1 answer")
    tourist.click("Reveal")
    tourist.shows("171.5")
