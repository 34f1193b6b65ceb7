"""Lends tabs to tests. A used one opens a page in two thirds of the time, since its scripts are already compiled."""

from urllib.parse import urlsplit

# The address changes too, or a link that differed only after its # would load nothing.
FORGET = """window.normnorm?.shown?.close(); sessionStorage.clear(); localStorage.clear();
history.replaceState(null, "", "?forgotten")"""


def tab_in_front(opener):
    """In a window of its own, since Chromium gives a tab that is behind another only one frame a second."""
    with opener.context.expect_page() as opened:
        opener.evaluate("void open('about:blank', '', 'popup,noopener')")
    return opened.value


class Tabs:
    """Its `faults` are the scripts that failed, and the requests that left this machine."""

    def __init__(self, browser, options):
        self.context, self.options = browser.new_context(**options), options
        self.context.set_default_timeout(15_000)
        self.context.on("request", lambda request: self._watch(request.url))
        self._opener = self.context.new_page()
        self.faults, self._idle, self._lent, self._origins = [], [], [], {}

    def lend(self):
        self._lent.append(tab := self._idle.pop() if self._idle else self._new_tab())
        self._origins[tab] = set()
        return tab

    def take_back(self):
        """Gives the faults since the last time."""
        for tab in self._lent:
            if tab.is_closed() or tab.url == "about:blank":
                continue
            tab.evaluate(FORGET)
            if len(tab.frames) == 1 and self._origins[tab] == {_origin(tab.url)}:  # Or it has more to forget.
                self._reset(tab)
                self._idle.append(tab)
        for tab in set(self.context.pages) - {self._opener, *self._idle}:
            tab.close()
        faults, self.faults, self._lent = self.faults, [], []
        return faults

    def _reset(self, tab):
        tab.unroute_all()
        tab.set_viewport_size(self.options["viewport"])
        tab.emulate_media(media="null", color_scheme=self.options.get("color_scheme", "light"))
        tab.mouse.move(0, 0)

    def _new_tab(self):
        tab = tab_in_front(self._opener)

        def listen(line):
            if line.text.startswith(("ERROR", "Error", "Bidi")):
                self.faults.append(f"{tab.url}: {line.text}")

        tab.on("console", listen)
        tab.on("pageerror", lambda error: self.faults.append(f"{tab.url}: {error}"))
        tab.on("websocket", lambda socket: self._watch(socket.url))
        tab.on("framenavigated", lambda frame: self._origins[tab].add(_origin(frame.url)))
        return tab

    def _watch(self, url):
        if urlsplit(url).hostname not in (None, "127.0.0.1"):
            self.faults.append(f"A request went to {url}")


def _origin(url):
    return urlsplit(url)[:2]
