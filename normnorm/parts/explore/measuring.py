"""Measure it yourself: a hidden true mean, and observations that come one at a time."""

from normnorm import ui
from normnorm.core import limits
from normnorm.core.known_sd import predictive_sd
from normnorm.parts.known import Known, Solution
from normnorm.parts.seed import Seed
from normnorm.parts.summaries import Bell

MOST = 500


class Measuring:
    """While it is `on`, the observations take the place of the scenario's data in `known.now`."""

    def __init__(self, known: Known) -> None:
        self.page = page = known.page
        # The starting prior. The link then does not show the true mean, and a later drag does not change it.
        source = page.numbers("drawn_from", "The prior that the true mean came from", [limits.MEAN, limits.SD])
        self.count = page.number_input("measured", "Measurements", 0, limits.whole(0, MOST), show=False)
        self.told = page.checkbox("told", "The true mean is shown", show=False, kind="problem")
        # The starting SD, so that a later change to the slider changes no measurement.
        self.noise = noise = page.number_input("noise", "The SD of the measurements", None, limits.SD, show=False)
        seed, self.on = Seed(page), ui.is_set(source)
        self.has_batches = known.batches.exist
        page.forbid(self.on & self.has_batches, "You cannot take measurements while there are earlier batches.", source)
        self.stop: ui.Changes = {source.key: None, noise.key: None, "measured": 0, "told": False, "refit": True}
        self.start: ui.Changes = {**self.stop, source.key: known.prior_sliders, noise.key: known.sigma, **seed.again}
        page.remember(noise, known.sigma, when=self.on & ~noise.is_set)
        sd = ui.either(noise, known.sigma)

        self.truth = source[0] + source[1] * seed.normals(0, 1)[0]
        errors = seed.normals(1, MOST)
        self.values = ui.each(self.count, lambda i: ui.round_to(self.truth + sd * errors[i], sd / 100))
        n = ui.where(self.on, ui.maximum(self.count, 1), known.n)
        mean = ui.round_to(ui.total(self.count, lambda i: self.values[i]) / n, sd / 1e4)
        ybar = ui.first((~self.on, known.ybar), (self.count > 0, mean), otherwise=known.mu0)
        self.now = Solution(*known.now.values._replace(n=n, ybar=ybar))
        self.has_data = ui.where(self.on, self.count > 0, ~known.batches.awaited)
        known.use(self.now, self.has_data)
        with page.when(self.on):
            measured = known.caption_for(self.now.values._asdict() | {"ybar": self.now.text(ybar)})
            prior = page.in_notation(f"μ₀ = {known.rounded(known.mu0)}, τ₀ = {known.rounded(known.tau0)}")
            page.caption(ui.where(self.count > 0, measured, f"{known.variable}: {prior}, before any measurement"))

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
        page.button("Measure it yourself", self.start, disabled=self.has_batches, show=~self.on & offered)
        with page.when(self.on), page.at("warnings"), page.group("row", part="measure"):
            for words, more in (("Measure one more", 1), ("Measure ten", 10)):
                further = {"measured": ui.minimum(self.count + more, MOST)}
                page.button(words, further, primary=more == 1, disabled=self.count >= MOST)
            page.button("Show the true mean", {"told": True}, disabled=self.told)
            page.button("Start again", self.start, disabled=~self.told)
            page.button("Stop measuring", self.stop)
        mismatch = f"The measurements really have an SD of {self.noise:.6g}, but the model now assumes {now.sigma:.6g}."
        page.warn(mismatch, show=self.on & (self.noise != now.sigma))
        is_inside = (now.ends[0] <= self.truth) & (self.truth <= now.ends[1])
        where = ui.where(answered, f", which is {ui.where(is_inside, 'inside', 'outside')} the credible interval", "")
        page.warn(f"The true mean is {ui.b(now.text(self.truth))}{where}.", show=self.on & self.told)
