"""Lends tabs to tests. A used one opens a page in two thirds of the time, since its scripts are already compiled."""

from urllib.parse import urlsplit

FORGET = "window.normnorm?.shown?.close(); sessionStorage.clear()"


class Window:
    """Its `faults` are the scripts that failed, and the requests that left this machine."""

    def __init__(self, browser, options):
        self.context, self.options = browser.new_context(**options), options
        self.context.set_default_timeout(15_000)
        self.context.on("request", lambda request: self._watch(request.url))
        self.faults, self._idle, self._lent, self._origins = [], [self._new_tab()], [], {}

    def lend(self):
        self._lent.append(tab := self._idle.pop() if self._idle else self._new_tab())
        self._origins[tab] = set()
        return tab

    def take_back(self):
        """Gives the faults since the last time."""
        for tab in self._lent:
            # What a tab remembers can be wiped only for the origin that it is on.
            if not tab.is_closed() and self._origins[tab] == {_origin(tab.url)}:
                self._wipe(tab)
                self._idle.append(tab)
        if not self._idle:
            self._idle.append(self._new_tab())  # Or the window would close, and a new one takes far longer.
        for tab in set(self.context.pages) - set(self._idle):
            tab.close()
        faults, self.faults, self._lent = self.faults, [], []
        return faults

    def _wipe(self, tab):
        tab.evaluate(FORGET)
        tab.goto("about:blank")
        tab.unroute_all()
        tab.set_viewport_size(self.options["viewport"])
        tab.emulate_media(media="null", color_scheme=self.options.get("color_scheme", "light"))
        tab.mouse.move(0, 0)

    def _new_tab(self):
        tab = self.context.new_page()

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
