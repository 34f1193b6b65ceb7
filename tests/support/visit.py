"""One tab on one page, with the few things that a user does."""

import re
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit
from xml.etree import ElementTree

from playwright.sync_api import expect

ADDRESS_WRITTEN = """async () => {
  const isWritten = () => location.search === `?${normnorm.shown?.query(true)}`;
  for (let waited = 0; waited < 300 && !isWritten(); waited += 10) await new Promise((go) => setTimeout(go, 10));
}"""
STILL = """async () => {
  const scenes = () => [...normnorm.shown.charts.values()].map((chart) => chart.scene);
  for (let frames = 0; frames < 4; frames++) {
    const before = scenes();
    await new Promise(requestAnimationFrame);
    if (scenes().some((scene, i) => scene !== before[i])) frames = 0;
  }
}"""
CAUGHT_UP = "async () => { do await new Promise(requestAnimationFrame); while (normnorm.shown.store.hurried) }"


class Visit:
    def __init__(self, page, scope=None):
        self.page, self.scope = page, scope or page

    def ready(self, path=None):
        self.scope.locator("[data-ready]" if path is None else f'[data-ready="{path}"]').wait_for(state="attached")
        expect(self.scope.locator(".status:visible")).to_have_count(0, timeout=60_000)
        return self

    def follow(self, url):
        """As the Back button would, which takes far less time than a load."""
        self.scope.evaluate("url => { history.pushState(null, '', url); dispatchEvent(new Event('popstate')) }", url)

    def settled(self):
        """Past a change of size, which takes a few frames to reach the canvas."""
        self.scope.evaluate("async () => { for (let i = 0; i < 5; i++) await new Promise(requestAnimationFrame) }")
        self.scope.evaluate("normnorm.shown.drawn().then(() => {})")

    def at_rest(self):
        """Past any glide of the axes, and the pause between writes to the address."""
        self.scope.evaluate(STILL)
        self.scope.evaluate(ADDRESS_WRITTEN)

    @property
    def query(self):
        self.scope.evaluate(ADDRESS_WRITTEN)
        return dict(parse_qsl(urlsplit(self.scope.evaluate("location.href")).query, keep_blank_values=True))

    @property
    def text(self):
        return self.scope.locator(".nn").first.inner_text()

    @property
    def alert(self):
        return self.scope.get_by_role("alert")

    @property
    def chart(self):
        return self.scope.locator(".stage .chart:visible").first

    def picture(self):
        return self.chart.locator("canvas").evaluate("canvas => canvas.toDataURL()")

    def scene(self, chart=0):
        """What a chart on the stage draws, in pixels: its shapes, dots and words."""
        return self._chart(chart).evaluate("e => normnorm.shown.charts.get(e).scene")

    def labels(self, chart=0):
        """All the text that a chart draws."""
        svg = self._chart(chart).evaluate("e => normnorm.shown.charts.get(e).view.toSVG()")
        return " ".join(ElementTree.fromstring(svg).itertext())

    def marks(self, kind=None, chart=0, **having):
        """A chart's marks in the data's units, such as marks("line", name="Prior")[0]["x"]."""
        marks = self._chart(chart).evaluate("e => normnorm.shown.charts.get(e).currentMarks()")
        return [mark for mark in marks if kind in (None, mark["kind"]) and mark.items() >= having.items()]

    def frame(self, chart=0):
        """[left, right, bottom, top], as drawn."""
        return self._chart(chart).evaluate("e => normnorm.shown.charts.get(e).frame")

    def _chart(self, number):
        chart = self.scope.locator(".stage .chart:visible").nth(number)
        chart.locator("canvas").wait_for()
        return chart

    def table(self, name=None):
        table = self.scope.locator(f'table[aria-label="{name}"]:visible' if name else "table").first
        rows = table.evaluate(
            "t => [...t.tBodies[0].rows].filter(r => !r.hidden).map(r => [...r.cells].map(c => c.textContent))"
        )
        return {head: cells for head, *cells in rows}

    def figures(self, row, name=None):
        return [float(cell) for cell in self.table(name)[row] if cell]

    def slider(self, name):
        return self.scope.get_by_role("slider", name=name)

    def box(self, name):
        return self.scope.get_by_role("textbox", name=name)

    def type(self, name, text):
        self.box(name).fill(str(text))
        self.box(name).press("Enter")

    def click(self, name, role="button"):
        self.scope.get_by_role(role, name=name, exact=role != "checkbox").click()

    def choose(self, menu, label):
        self.scope.get_by_role("combobox", name=menu, exact=True).select_option(label=label)

    def option(self, name, role="button"):
        """From the Options menu."""
        self.scope.locator(".options summary").first.click()
        self.click(name, role)

    def unfold(self):
        self.scope.evaluate("document.querySelectorAll('.fold').forEach((fold) => (fold.open = true))")
        return self

    def go_to(self, title, path):
        if not self.scope.locator("nav").get_by_role("link", name=title, exact=True).is_visible():
            self.scope.locator("nav summary").click()
        self.scope.locator("nav").get_by_role("link", name=title, exact=True).click()
        return self.ready(path)

    @contextmanager
    def holding(self, slider):
        """Gives a function that drags the held thumb to a share of the track."""
        slider = self.slider(slider) if isinstance(slider, str) else slider
        slider.scroll_into_view_if_needed()
        box = slider.bounding_box()
        share = slider.evaluate("s => (s.value - s.min) / (s.max - s.min)")

        def move(share):
            self.page.mouse.move(box["x"] + 9 + share * (box["width"] - 18), box["y"] + box["height"] / 2, steps=3)
            self.scope.evaluate(CAUGHT_UP)

        move(share)
        self.page.mouse.down()
        yield move
        self.page.mouse.up()

    def copied_link(self):
        self.click("Copy link")
        link = self.box("The link to this page").input_value()
        self.click("Close")
        return link

    def save(self, holder, form):
        holder.locator(".save summary").first.click()
        with self.page.expect_download() as download:
            holder.get_by_role("button", name=form).click()
        return download.value.path()

    def assert_sound(self):
        """No number has gone wrong, and no chart on the stage is empty."""
        assert not re.search(r"NaN|Infinity|undefined|n/a|Traceback|has a mistake|\ufdd0", self.text), self.scope.url
        assert self.scope.locator(".stage .chart:visible").count()
        for k in range(self.scope.locator(".stage .chart:visible").count()):
            svg = self._chart(k).evaluate("e => normnorm.shown.charts.get(e).view.toSVG()")
            assert not re.search(r"NaN|Infinity|undefined", svg), self.scope.url
            assert svg.count("<path") + svg.count("<line") > 4, self.scope.url
