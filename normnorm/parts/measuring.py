"""Measure it yourself: a hidden true mean, and observations that come one at a time."""

from normnorm import ui
from normnorm.core import limits
from normnorm.core.known_sd import predictive_sd
from normnorm.parts.chance import Chance
from normnorm.parts.figures import Bell
from normnorm.parts.known import Known

MOST = 500


class Measuring:
    """While it is `on`, the observations take the place of the scenario's data in `known.now`."""

    def __init__(self, known: Known) -> None:
        self.page = page = known.page
        # The prior as it stood at the start, so that neither the link nor a later drag of the prior gives the truth.
        source = page.numbers("drawn_from", "The prior that the truth came from", [limits.MEAN, limits.SD])
        self.count = page.number_input("measured", "Measurements", 0, limits.whole(0, MOST), show=False)
        self.told = page.checkbox("told", "The true mean is shown", show=False)
        chance, self.on = Chance(page), ui.is_set(source)
        self.start = {source.key: [known.mu0, known.tau0], "measured": 0, "told": False, "refit": True, **chance.again}
        self.stop = {source.key: None, "refit": True}
        known.example.also |= self.stop

        self.truth = source[0] + source[1] * chance.normals(0, 1)[0]
        errors = chance.normals(1, MOST)
        digit = known.sigma / 100
        self.values = ui.each(self.count, lambda i: ui.round_to(self.truth + known.sigma * errors[i], digit))
        n = ui.where(self.on, ui.maximum(self.count, 1), known.n)
        mean = ui.round_to(ui.total(self.count, lambda i: self.values[i]) / n, known.sigma / 1e4)
        ybar = ui.first((~self.on, known.ybar), (self.count > 0, mean), otherwise=known.mu0)
        self.now = known.solved_with(n=n, ybar=ybar)
        known.use(self.now)
        self.has_data = ~self.on | (self.count > 0)

    def marks(self, show: ui.Flag) -> ui.Marks:
        expected = Bell(self.now.mu0, predictive_sd(self.now.tau0, self.now.sigma))
        latest = f"{ui.counted(self.count, 'measurement')}; the latest is {ui.last(self.values)}"
        return [
            ui.room(x=expected.within(3.5), show=self.on),  # For observations still to come.
            ui.upright(self.truth, ui.INK, f"True mean {self.now.text(self.truth)}", show=self.on & self.told),
            ui.strip(self.values, ui.LIKELIHOOD, ui.where(self.count > 0, latest, ""), show=self.on & show),
        ]

    def buttons(self, offered: ui.Flag, answered: ui.Flag) -> None:
        page, now = self.page, self.now
        page.button("Measure it yourself", self.start, show=~self.on & offered)
        with page.when(self.on), page.at("warnings"), page.group("row", part="measure"):
            for words, more in (("Measure one more", 1), ("Measure ten", 10)):
                further = {"measured": ui.minimum(self.count + more, MOST)}
                page.button(words, further, primary=more == 1, disabled=self.count >= MOST)
            page.button("Show the true mean", {"told": True}, show=~self.told)
            page.button("Hide a new one", self.start, show=self.told)
            page.button("Stop measuring", self.stop)
        caught = (now.ends[0] <= self.truth) & (self.truth <= now.ends[1])
        where = ui.where(answered, ui.where(caught, ", inside the interval", ", outside the interval"), "")
        page.warn(f"The true mean is {ui.b(now.text(self.truth))}{where}.", show=self.on & self.told)
