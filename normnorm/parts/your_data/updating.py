"""The user's prior, and the posterior after each observation in turn."""

from normnorm import ui
from normnorm.core import limits
from normnorm.core.known_sd import update
from normnorm.parts.known import Solution
from normnorm.parts.player import Player
from normnorm.parts.unset_prior import near_the_data, request_to_set
from normnorm.parts.your_data.data import Data, singly

LEVEL = 0.95
FADING = 4  # How many earlier posteriors are drawn.
PATH_POINTS = 120
STEADY_STEPS = 30  # The axes do not change during this many steps.


class Belief:
    """The prior and σ for these data. Until they are set, their sliders only stay near the data."""

    def __init__(self, page: ui.Page, data: Data) -> None:
        self.controls = mu0, tau0, sigma = (
            page.number_input("mu0", "Prior mean", None, symbol=page.in_notation("μ₀"), show=False),
            page.number_input("tau0", "Prior SD", None, limits.SD, symbol=page.in_notation("τ₀"), show=False),
            page.number_input("sigma", "Population SD", None, limits.SD, symbol=page.sd_symbol, show=False),
        )
        # A link may say which variable its prior is about, and that may not be the one that it shows.
        about = page.text_input("about", "What the prior is about", show=False, kind="passing")
        page.remember(about, "")
        for control in self.controls:
            page.remember(control, None, when=(about != "") & (about != data.sample["name"]))

        near = (*near_the_data(data.mean, data.spread), data.spread)
        self.mu0, self.tau0, self.sigma = (ui.either(*pair) for pair in zip(self.controls, near, strict=True))
        page.show_as(mu0, self.mu0)
        page.show_as(tau0, self.tau0)
        page.show_as(sigma, ui.either(sigma, ui.round_to(data.spread, data.spread / 1e5)))
        page.slide(mu0, ui.around(data.mean, 4 * data.spread), tint="prior")
        page.slide(tau0, ui.decades(self.tau0), log=True, tint="prior")
        page.slide(sigma, ui.decades(self.sigma), log=True, tint="data")
        self.mean_unset, self.sd_unset, self.stands_in = (~control.is_set for control in self.controls)
        self.unset = self.mean_unset & self.sd_unset
        self.earlier = page.state("earlier_prior", kind="view")  # It outlasts its problem, to be offered for the next.
        self.is_blank = self.unset & self.stands_in
        page.remember(self.earlier, {control.key: control for control in self.controls}, when=~self.is_blank)

    def request(self, page: ui.Page) -> None:
        words = request_to_set(self.unset, self.mean_unset)
        confirm = ui.button("That is my prior", {"mu0": self.mu0, "tau0": self.tau0})
        banner = ui.div(ui.p(words), confirm, cls="banner row")
        page.add(banner, to="intro", show=self.mean_unset | self.sd_unset)

        said = [
            ui.where(ui.is_set(self.earlier[c.key]), [f"{c.noun} {self.earlier[c.key]}"], []) for c in self.controls
        ]
        offer = f"With the previous data, you had {ui.join(ui.concat(*said), ', ')}."
        again = ui.button("Use these again", ui.merged(self.earlier, {"refit": True, "rescale": True}))
        page.add(
            ui.div(ui.p(offer), again, cls="banner row extra"), to="intro", show=self.is_blank & self.earlier.is_set
        )


class Updating:
    def __init__(self, page: ui.Page, data: Data, belief: Belief) -> None:
        self.data, self.belief = data, belief
        self.shuffle = page.state("shuffle", 0, kind="problem")
        values = ui.array(data.sample["values"])
        random_order = ui.order(ui.noise(self.shuffle, 0, ui.arange(values.size)))
        shuffled = ui.where(self.shuffle > 0, values[random_order], values)
        self.batches = batches = ui.concat(singly(shuffled), data.sample["batches"], singly(data.added))
        sizes, means = batches[:, 0], batches[:, 1]
        # The size and the mean of the sample after each step, from step 0. The last mean is exactly that of all.
        self.counts = counts = ui.concat([0], sizes.cumsum())
        running_means = data.mean + (sizes * (means - data.mean)).cumsum() / sizes.cumsum()
        self.means = ui.concat([data.mean], running_means[:-1], [data.mean])
        self.player = player = Player(page, "observation", "Observations so far", counts, linked=False)
        page.remember(player.control, None, when=player.control == data.n)  # It stays at the end as values are added.
        self.now = Solution(belief.mu0, belief.tau0, belief.sigma, player.now, self.means[player.index], LEVEL)
        self.is_close = player.now > 3 * STEADY_STEPS

    def after(self, step: ui.Number) -> tuple[ui.Number, ui.Number]:
        belief, at = self.belief, ui.clamp(step, 0, ui.length(self.batches))
        return update(belief.mu0, belief.tau0, belief.sigma, self.counts[at], self.means[at])

    def reach(self, sds: float) -> ui.Span:
        data, belief = self.data, self.belief
        around_data = (data.mean - sds * belief.sigma, data.mean + sds * belief.sigma)
        around_prior = (belief.mu0 - sds * belief.tau0, belief.mu0 + sds * belief.tau0)
        return ui.spanning((around_data, True), (around_prior, ~belief.unset))

    def view(self) -> ui.Span:
        """After many steps the curves are too narrow to see, so the axis zooms in on them."""
        now, unset = self.now, self.belief.unset
        centre, width = ui.where(unset, now.ybar, now.mean), 8 * ui.where(unset, now.se, now.sd)
        return ui.spanning((self.reach(2.5), ~self.is_close), ((centre - width, centre + width), self.is_close))

    def curves(self) -> tuple[ui.Marks, ui.Span]:
        """The last few posteriors, fading; and the heights that the axes should hold."""
        now, index, is_set = self.now, self.player.index, ~self.belief.unset
        faded = [
            ui.normal(*self.after(index - age), ui.GHOST, opacity=0.9 - 0.17 * age, show=is_set & (index >= age))
            for age in range(FADING, 1, -1)
        ]
        latest, before = self.batches[index - 1], ui.where(index > 1, "Previous posterior", "Prior")
        marks: ui.Marks = [
            faded,
            ui.normal(*self.after(index - 1), ui.PRIOR, before, show=is_set),
            ui.normal(now.mean, now.sd, ui.POSTERIOR, "Posterior", show=is_set),
            ui.normal(now.ybar, now.se, ui.LIKELIHOOD, "Likelihood", show=~is_set),
            now.interval(now.ends, ui.POSTERIOR, "95%", is_set),
            ui.strip(
                [latest[1]], ui.LIKELIHOOD, f"Latest value: {latest[1]:.10g}", show=~self.is_close & (latest[0] == 1)
            ),
        ]
        posterior_sd = ui.minimum(now.sd, self.after(STEADY_STEPS)[1])
        error = ui.minimum(now.se, now.sigma / ui.sqrt(ui.minimum(self.data.n, STEADY_STEPS)))
        return marks, (0, 1.12 * ui.peak(ui.where(is_set, posterior_sd, error)))

    def path(self) -> ui.Marks:
        """The posterior mean and its interval so far. Of many steps it takes the first, and a spread of the rest."""
        index, is_set, z = self.player.index, ~self.belief.unset, self.now.z
        points = ui.minimum(index, PATH_POINTS) + 1
        point = ui.arange(points)
        steps = point + ui.rounded((index - points + 1) * (point / PATH_POINTS) ** 3)
        x, belief = self.counts[steps], self.belief
        mean, sd = map(ui.live, update(belief.mu0, belief.tau0, belief.sigma, x, self.means[steps]))
        return [
            ui.area(x, mean + z * sd, ui.POSTERIOR, to_y=mean - z * sd, show=is_set),
            ui.line(x, mean, ui.POSTERIOR, show=is_set),
            ui.level(self.data.mean, ui.LIKELIHOOD, "Mean of all the data"),
            ui.dots(self.player.now, self.now.mean, ui.INK, show=is_set),
        ]
