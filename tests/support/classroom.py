"""The devices in a live class. Each has a browser profile of its own."""

import csv
import json
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.tabs import tab_in_front
from tests.support.visit import Visit

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}


class Device(Visit):
    def shows(self, words):
        expect(self.scope.locator(".nn").first).to_contain_text(words, use_inner_text=True, timeout=20_000)
        return self

    @property
    def join_link(self):
        return self.scope.locator(".class-door a:visible").get_attribute("href")

    def measure(self, text):
        self.box("Your measurement").fill(text)
        self.click("Send")
        return self

    def believe(self, lo, hi):
        self.type("From", lo)
        self.type("To", hi)
        self.click("Send")
        return self.shows(f"Sent: {lo} to {hi}")

    def answer_for(self, number, *answers, revision=1):
        """Hands in a sheet as a phone with no page would."""
        root, _, code = self.join_link.rpartition("join/")
        message = {"phone": f"{number:032x}", "seal": "", "version": -1, "confirmed": -1, "wait": 0}
        body = json.dumps(message | {"sheet": {"revision": revision, "answers": answers}})
        assert self.page.request.post(f"{root}nn/rooms/{code}/phone", data=body).ok

    def assert_accessible(self):
        rules = {"runOnly": ["wcag2a", "wcag2aa", "wcag21aa"]}
        faults = Axe().run(self.page, context=".nn", options=rules).response["violations"]
        assert [(fault["id"], fault["nodes"][0]["html"]) for fault in faults] == []

    def press(self, key):
        self.page.keyboard.press(key)
        return self

    def csv_rows(self):
        with self.page.expect_download() as download:
            self.click("Download CSV")
        return list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines(keepends=True)))

    def csv(self):
        """The lines, without the columns about a lesson's question."""
        return [",".join(row[:7]) for row in self.csv_rows()]


@contextmanager
def devices(browser):
    """Gives a function that opens an address on a new device, or in another tab `beside` one."""
    contexts, faults = [], []

    def open_(url, phone=False, beside=None, script=None):
        contexts.append(beside.page.context if beside else browser.new_context(**(PHONE if phone else {})))
        page = tab_in_front(beside.page) if beside and not beside.page.is_closed() else contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: faults.append(f"{page.url}: {error}"))
        if script:
            page.add_init_script(script)
        page.goto(url)
        return Device(page).ready()

    try:
        yield open_
    finally:
        for context in contexts:
            context.close()
    assert not faults
