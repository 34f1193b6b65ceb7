"""The known-SD model on a page: its controls, its story, its caption and its script."""

from collections.abc import Mapping, Sequence

from normnorm import ui
from normnorm.core import limits
from normnorm.core.changes import Setting
from normnorm.parts.code import show_the_code
from normnorm.parts.known.batches import Batches
from normnorm.parts.known.solution import Solution
from normnorm.parts.scenario import Scenario
from normnorm.parts.unset_prior import SLIDERS


class Known(Scenario):
    other_model = "unknown"

    def __init__(self, page: ui.Page, *, uses_batches: bool = False) -> None:
        """Explore alone `uses_batches`. Any other page takes the latest batch for its sample, and says so."""
        super().__init__(page, "known", ("sigma", "Population SD", page.sd_symbol, limits.SD))
        self.sigma = self.controls["sigma"]
        self.values = Setting(self.mu0, self.tau0, self.sigma, self.n, self.ybar, self.level)
        self.inputs = self.values[:5]  # All but the credibility, as the core's formulas take them.
        self.use(Solution(*self.values))
        self.prior_sliders, self.data_sliders = (self.mu0, self.tau0), (self.sigma, self.n, self.ybar)
        self.sliders = (*self.prior_sliders, *self.data_sliders, self.level)
        self.batches = Batches(self, uses_batches)
        self.story_holds &= ~self.batches.exist
        page.show_as(self.example, ui.where(self.story_holds, self.example, "own"))
        sample = ui.where(self.n == 1, "The one observation is", f"A sample of {self.n:,.0f} has mean")
        self.sample_text = f"{sample} {self.rounded(self.ybar)}{self.in_units}."
        self.caption = self.caption_for(self.controls)
        page.caption(self.caption)

    def use(self, solution: Solution, has_data: ui.Flag = True) -> None:
        """Make this the posterior that the page shows, that its script finds, and that lessons quote."""
        self.now = solution
        # Until there are data, the page hides the posterior. A lesson can still quote it, and then it is the prior.
        self.quoted = Solution(*solution.values._replace(n=ui.where(has_data, solution.n, 0)))
        self.quoted.offer(self.page)

    def solved_with(self, **values: ui.Number) -> Solution:
        return Solution(*self.values._replace(**values))

    def caption_for(self, values: Mapping[str, ui.Expr]) -> str:
        """The scenario in one line, with these values for its controls."""
        told = {key: f"{str(c.symbol) or c.noun} = {self.rounded(values[key])}" for key, c in self.controls.items()}
        prior = ui.where(self.unset, "no prior set", f"{told.pop('mu0')}, {told.pop('tau0')}")
        return f"{self.variable}: {prior}, {', '.join(told.values())}"

    def story(self, show: ui.Flag = True) -> None:
        """The prior and the sample in words. An example adds its background, and describes its own sample."""
        figures = f"mean {self.rounded(self.mu0)}{self.in_units} and {ui.term('SD')} {self.rounded(self.tau0)}"
        words: ui.Content = [
            self.of_example(lambda example: example.words.get("background")),
            ui.span(f" The {ui.term('prior')} has {figures}. ", show=~self.unset),
            self.of_example(lambda example: example.story, self.sample_text),
        ]
        self.page.story(words, source=self.of_example(lambda example: example.source), show=show)

    def notices(self, sliders: Sequence[str] | ui.Expr = SLIDERS) -> None:
        super().notices(sliders)
        self.batches.say_if_left_out()

    def code(self, *sequels: str, show: ui.Flag = True, **values: ui.Value) -> None:
        """The posterior's script, followed by a page's own templates with the values that they take."""
        names = ("known_sd", *sequels)
        templates = {"Python": [f"{name}.py" for name in names], "R": [f"{name}.R" for name in names]}
        values = self.now.values._asdict() | {"variable": self.variable} | values
        show_the_code(self.page, templates, values, show, key=f"{self.prefix}code")
