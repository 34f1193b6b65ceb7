"""A seeded random walk through the pages, which checks the rules for state after every step.

It finds the pages in the menu and the controls in their declarations. For a long run:

    python -m tests.support.walk --seeds 20 --steps 300
"""

import argparse
import copy
import random
from collections import Counter
from math import isclose
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import sync_playwright

from normnorm.build.catalogue import entries
from tests.support.servers import Server, launch
from tests.support.visit import Visit
from tests.support.walk_figures import wrong_figure

LOOK = Path(__file__).with_name("walk_look.js").read_text("utf-8")
GO_BACK = "new Promise((go) => { addEventListener('popstate', () => go(), { once: true }); history.back() })"
# Two ways to say one thing: setting either changes the other.
WORDS_AND_PRIOR = {"low", "high", "guess", "worth", "sure", "mu0", "tau0"}
# An example's own names may stop showing, and its menu may turn to Your own numbers.
UNCHECKED = {"example", "worded"}


class Walk:
    """`pages` maps each page's name to its path, title, model and declared controls."""

    def __init__(self, visit, fresh, root, pages, seed):
        self.visit, self.fresh, self.root, self.pages = visit, fresh, root, pages
        self.random, self.log, self.faults = random.Random(seed), [], []
        self.known = {"set": {}, "old": {}}  # What the user has set in this problem, and in earlier ones, by place.
        self.undo, self.redo, self.pages_back = [], [], 0
        self.visit.page.goto(f"{root}/{self.pages[self.random.choice(list(pages))]['path']}")
        self.now = self._look()

    def run(self, steps):
        actions = {self._use_a_widget: 14, self._choose_an_example: 1, self._change_page: 3, self._travel: 3}
        actions |= {self._reload: 0.5, self._go_back: 1, self._reset: 0.3}
        for _ in range(steps):
            self.random.choices(list(actions), list(actions.values()))[0]()
            self._check_values()
            self._check_link()
            self._expect(not (fault := wrong_figure(self.now)), "figures", fault)
        return self.faults

    # Actions

    def _use_a_widget(self):
        widget = self.random.choice(self.now["widgets"])
        element, key = self.visit.page.locator(f'[data-walk="{widget["index"]}"]'), widget.get("key")
        if widget.get("page"):
            if widget["page"] in self.pages:
                self._follow(element, widget)
        elif key is None:
            self._act(f"press {widget['words']}", widget.get("sets") or {}, lambda: element.dispatch_event("click"))
        elif widget["type"] == "range":
            self._act(f"drag {key}", {key: ...}, lambda: self._drag(element), key)
        elif widget["type"] == "select-one":
            value = self.random.choice(widget["options"])
            self._act(f"choose {key}={value}", {key: value}, lambda: element.select_option(value), key)
        elif widget["type"] in ("checkbox", "radio"):
            self._act(f"click {key}", {key: widget["value"]}, lambda: element.dispatch_event("click"), key)
        elif widget["type"] == "text":
            text = self._something_to_type(key, widget["value"])
            self._act(f"type {key}={text}", {key: ...}, lambda: (element.fill(text), element.press("Enter")), key)

    def _something_to_type(self, key, text):
        control = self._controls()[key]
        if "domain" not in control:
            return f"Word {self.random.randrange(100)}"
        value = float(text or 1) * self.random.choice([0.5, 0.9, 1.01, 1.1, 3]) + self.random.choice([0, 0, 0.01, 2])
        return str(min(round(value), 3000)) if control["domain"]["whole"] else f"{value:.4g}"

    def _drag(self, slider):
        with self.visit.holding(slider) as move:
            move(self.random.uniform(0.1, 0.7))

    def _choose_an_example(self):
        menus = [w for w in self.now["widgets"] if self._controls().get(w.get("key"), {}).get("starts_problem")]
        for menu in menus[:1]:
            value, element = self.random.choice(menu["options"]), f'[data-walk="{menu["index"]}"]'
            self._act(
                f"example {value}", {menu["key"]: value}, lambda e=element, v=value: self.visit.page.select_option(e, v)
            )

    def _reset(self):
        views = {key: ... for key, control in self._controls().items() if control["kind"] == "view"}
        self._act("reset", views, lambda: self.visit.option("Reset"), starts=True)

    def _follow(self, link, widget):
        before, known = self.now, copy.deepcopy(self.known)
        self.log.append(f"follow {widget['words']}")
        link.dispatch_event("click")
        self.now, self.pages_back = self._look(widget["page"]), self.pages_back + 1
        if self.now["step"] != before["step"]:
            self._start_problem()
            self.undo, self.redo = [*self.undo, (None, known)], []

    def _change_page(self):
        name = self.random.choice([name for name in self.pages if name != self.now["page"]])
        self.log.append(f"go to {name}")
        self.visit.go_to(self.pages[name]["title"], self.pages[name]["path"])
        self.now, self.pages_back = self._look(name), self.pages_back + 1

    def _reload(self):
        self.log.append("reload")
        before = self.now
        self.visit.at_rest()
        self.visit.page.reload()
        self.now = self._look()
        self._expect_same(before, "set values stay")

    def _go_back(self):
        if self.pages_back:
            self.log.append("back")
            self.visit.page.evaluate(GO_BACK)
            self.now, self.pages_back = self._look(), self.pages_back - 1

    def _travel(self):
        back = not self.redo or self.random.random() < 0.6
        source, target = (self.undo, self.redo) if back else (self.redo, self.undo)
        if not source:
            return
        self.log.append("undo" if back else "redo")
        wanted, known = source.pop()
        page = self.visit.page.evaluate("way => normnorm.shown.store.journal?.[way].at(-1)?.page", self.log[-1])
        target.append((self.now if page == self.now["page"] else None, self.known))
        self.pages_back += page not in (None, self.now["page"])
        self.visit.page.keyboard.press("Control+z" if back else "Control+Shift+z")
        self.now, self.known = self._look(page), known
        if wanted:
            self._expect_same(wanted, "undo")

    def _act(self, words, named, do, sets=None, starts=False):
        """`named` has the keys that the action names, and `sets` is the one that the user thereby sets."""
        before, known, controls = self.now, copy.deepcopy(self.known), self._controls()
        self.log.append(words)
        is_try = self.visit.page.evaluate("normnorm.shown.store.journal?.undo.at(-1)?.tried ?? null")
        depth = self.visit.page.evaluate("normnorm.shown.store.journal?.undo.at(-2)?.tag ?? null")
        do()
        self.now = self._look()
        is_refused = "not made" in self.now["message"] or "It stays" in self.now["message"]
        if is_refused and self.now["step"] == before["step"]:  # A drag may be refused only at its end.
            return
        for key, value in list(named.items()):
            named = (
                dict.fromkeys(before["also"].get(key, []))
                | (controls.get(key, {}).get("sets") or {}).get(str(value), {})
                | named
            )
        starts = starts or any(controls.get(key, {}).get("starts_problem") for key in named)
        if starts and not self.now["copy"]:
            self._start_problem()
        if starts or before["copy"] != self.now["copy"]:
            self._forget(
                lambda place: place[0] == f"copy {self.now['page']}" and (starts or before["page"] != "what_if")
            )
        places = {self._place(key) for key in named.keys() | (WORDS_AND_PRIOR if self._speaks(named) else set())}
        self._forget(places.__contains__)
        if sets and self._place(sets) and sets in self.now["given"] and not starts:
            self.known["set"][self._place(sets)] = self.now["given"][sets]

        changed = {
            key for key in before["given"] if self._place(key) and before["given"][key] != self.now["given"][key]
        }
        self._expect(self.now["step"] != before["step"] or not changed, "undo", f"{changed} cannot be undone")
        if self.now["step"] != before["step"]:
            under = self.visit.page.evaluate("normnorm.shown.store.journal.undo.at(-2)?.tag ?? null")
            if not (is_try and under == depth) and self.now["step"] != depth:  # A try takes the place of a try.
                self.undo.append((before, known))
            self.redo = []

    # What is known

    def _controls(self):
        return self.pages[self.now["page"]]["controls"]

    def _owner(self):
        return self.pages[self.now["page"]]["model"] or self.now["page"]

    def _place(self, key):
        """Where a value that the user can set lives: (owner, page, key)."""
        control, page = self._controls().get(key), self.now["page"]
        if not control or control["kind"] not in ("problem", "view") or control.get("fitted") or key in UNCHECKED:
            return None
        owner = "view" if control["kind"] == "view" else f"copy {page}" if self.now["copy"] else self._owner()
        return owner, "" if control["shared"] else page, key

    def _speaks(self, named):
        if named.keys() & (WORDS_AND_PRIOR | {"sigma"}):  # The words may no longer hold, whichever page this is.
            self._forget(lambda place: place[1] == "priors" and place[2] in WORDS_AND_PRIOR - {"sure"})
        return "worded" in named

    def _forget(self, is_meant):
        for values in self.known.values():
            for place in [place for place in values if is_meant(place)]:
                del values[place]

    def _start_problem(self):
        gone = {place: value for place, value in self.known["set"].items() if place[0] == self._owner()}
        self._forget(lambda place: place[0] == self._owner())
        self.known["old"] |= {place: value for place, value in gone.items() if place[1] not in ("", self.now["page"])}
        fresh = {place: value for place, value in gone.items() if isinstance(value, bool) or "Word" in str(value)}
        self.known["old"] |= {place: value for place, value in fresh.items() if place[2] != "story"}

    def _look(self, page=None):
        self.visit.ready(page and self.pages[page]["path"])
        self.visit.page.wait_for_function("!normnorm.shown.store.held")
        return self.visit.page.evaluate(LOOK)

    # Checks

    def _expect(self, holds, rule, what):
        if not holds:
            self.faults.append((rule, f"On {self.now['page']}, {what}, after: {'; '.join(self.log[-8:])}"))

    def _expect_same(self, wanted, rule):
        differs = set(parse_qsl(wanted["link"], True)) ^ set(parse_qsl(self.now["link"], True))
        self._expect(not differs and wanted["tables"] == self.now["tables"], rule, f"these differ: {sorted(differs)}")

    def _check_values(self):
        for key, value in self.now["given"].items():
            place = self._place(key)
            if (wanted := self.known["set"].get(place, value)) != value:
                self._expect(False, "set values stay", f"{key} went from {wanted} to {value}")
                del self.known["set"][place]
            old = self.known["old"].pop(place, None)
            is_left = old == value and old not in (None, self._controls()[key]["default"]) if place else False
            self._expect(not is_left, "nothing is left over", f"{key} is still {old}")
        for key, text in self.now["boxes"].items():
            if isinstance(value := self.now["shown"].get(key), int | float):
                self._expect(
                    isclose(float(text), value, rel_tol=1e-4), "figures", f"the box of {key} has {text} for {value}"
                )

    def _check_link(self):
        private = {key for key, control in self._controls().items() if control["kind"] in ("work", "passing")}
        for query in (self.now["link"], urlsplit(self.visit.page.url).query):
            leaked = {key for key, text in parse_qsl(query) if key in private and text != "0"}
            self._expect(not leaked or "resume=" in query, "links", f"the link or the address holds {leaked}")
        if self.random.random() < 0.2:
            link = self.visit.copied_link()
            self.fresh.page.evaluate("try { window.normnorm?.shown?.close(); sessionStorage.clear() } catch {}")
            self.fresh.page.goto(link)
            theirs = self.fresh.ready().page.evaluate(LOOK)
            # Your data's link holds a summary and not the values, so it cannot stop part of the way through them.
            same = not theirs["message"] and (theirs["tables"] == self.now["tables"] or self.now["partWay"])
            self._expect(same, "links", f"a fresh browser shows {theirs['tables']} {theirs['message']} at {link}")


def declared_pages(visit, root):
    """Those with a problem of their own, as the server declares them."""
    pages = {}
    for entry in entries():
        if entry.menu:
            visit.page.goto(f"{root}/{entry.path}")
            controls = visit.ready().page.evaluate("normnorm.shown.store.panel.controls")
            if entry.name not in ("lessons", "class"):
                pages[entry.name] = {
                    "path": entry.path,
                    "title": entry.title,
                    "model": entry.model,
                    "controls": controls,
                }
    return pages


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first", type=int, default=100)
    parser.add_argument("--steps", type=int, default=200)
    parser.add_argument("--against", help="the address of another copy on this computer, such as an earlier release")
    options, broken = parser.parse_args(), Counter()
    with Server() as server, sync_playwright() as playwright:
        browser = launch(playwright)
        fresh = Visit(browser.new_context().new_page())
        pages = declared_pages(fresh, server.url)
        for seed in range(options.first, options.first + options.seeds):
            with browser.new_context(reduced_motion="reduce") as context:
                walk = Walk(Visit(context.new_page()), fresh, options.against or server.url, pages, seed)
                walk.visit.page.on("pageerror", lambda error, walk=walk: walk._expect(False, "scripts", error))
                for rule, fault in walk.run(options.steps):
                    broken[rule] += 1
                    print(f"Seed {seed}, {rule}: {fault}", flush=True)
    print(f"{options.seeds * options.steps} steps. Faults: {dict(broken) or 'none'}")


if __name__ == "__main__":
    main()
