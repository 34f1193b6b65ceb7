"""What the two pages about groups share: an example, the names of things, and the priors."""

from collections.abc import Callable
from typing import Any

from normnorm import ui
from normnorm.core import limits
from normnorm.examples import Example, examples
from normnorm.parts.scale_prior import ScalePriorMenu
from normnorm.ui.digits import level_text


def rounded(value: ui.Number, error: ui.Number) -> ui.Text:
    """A number of the user's, to a thousandth of its error."""
    return f"{ui.round_to(value, error / 1000):.15g}"


class Setup:
    """An example, the words that name the numbers, and the credibility. Call `track_edits` after the data."""

    def __init__(self, page: ui.Page, model: str) -> None:
        self.page, self.examples = page, examples(model)
        self.opening = next(iter(self.examples.values())).values
        values = {key: example.values for key, example in self.examples.items()}
        titles = {key: example.title for key, example in self.examples.items()}
        self.menu = page.selectbox("example", "Example", titles, sets=values, starts_problem=True, show=False)
        self.start = ui.pick(self.menu, values)
        self.names: list[ui.Control] = []
        self.name, self.unit = self.word("name", "Variable", 200), self.word("unit", "Unit", 40)
        self.level = page.number_input("level", "Credibility", 0.95, limits.LEVEL, percent=True, show=False)
        page.slide(self.level, (0.5, 0.99), step=0.01, tint="posterior")
        self.level_text = level_text(self.level)
        self.sure = ui.term(f"{self.level_text} probability", "credible interval")
        self.columns = ["Mean", "SD", f"{self.level_text} from", "To"]
        self.in_units = ui.in_units(self.unit)
        self.of_name = ui.where((self.name == "") | (self.name == "Value"), "", f" of {self.name}")
        self.variable = ui.with_unit(ui.where(self.name == "", "Value", self.name), self.unit)

    def word(self, key: str, label: str, longest: int) -> ui.Control:
        control = self.page.text_input(key, label, self.opening[key], longest=longest, show=False)
        self.names.append(control)
        return control

    def track_edits(self, data: list[ui.Control], foreign: ui.Expr) -> None:
        """Drop the example's story when its data change, and its names when the data are `foreign` to it."""
        page = self.page
        self.is_own = ui.any_of(*(~ui.same(control, self.start[control.key]) for control in (*data, *self.names)))
        page.show_as(self.menu, ui.where(self.is_own, "own", self.menu))
        self.is_example = self.menu != "own"
        self.foreign = self.is_example & foreign
        page.remember(self.menu, "own", when=self.foreign)
        for control in self.names:
            plain = self.examples["own"].values[control.key]
            page.remember(control, plain, when=self.foreign & (control == self.start[control.key]))

    def suggested(self, key: str, otherwise: ui.Number) -> ui.Expr:
        """The example's value, while there is an example."""
        return ui.either(ui.where(self.foreign, None, self.start[key]), otherwise)

    def prior_slider(self, key: str, label: str, wide: ui.Number, **options: Any) -> ui.Control:
        """An example sets it. With the user's own numbers it stays `wide` until they set it."""
        suggested = self.suggested(key, wide)
        control = self.page.slider(key, label, suggested, renew=True, tint="prior", show=False, **options)
        self.page.remember(control, control, when=self.is_example & ~self.foreign)
        return control

    def priors(self, values: ui.Span, spread: ui.Number, scale: str, symbol: ui.Text) -> None:
        """The sliders for μ0 and τ0, and the menu for the scale, for data that cover these `values`."""
        page, middle, reach = self.page, (values[0] + values[1]) / 2, values[1] - values[0] + 2 * spread
        centre, near, wide = ui.round_to(middle, reach), ui.around(middle, reach), ui.round_to(10 * reach, 10 * reach)
        self.mu0 = self.prior_slider("mu0", "Prior mean", centre, range=lambda _: near, symbol="μ₀")
        self.tau0 = self.prior_slider("tau0", "Prior SD", wide, log=True, symbol="τ₀")
        self.scale_prior = menu = ScalePriorMenu(
            page,
            scale,
            symbol,
            spread,
            usual_family=self.opening[f"{scale}_prior"],
            suggest=self.suggested,
            may_follow=~self.is_example | self.foreign,
            level=self.level,
        )
        self._widen = {"mu0": centre, "tau0": wide, **menu.wide, "refit": True, "rescale": True}

    def mean_prior_text(self) -> ui.Text:
        return self.page.normal_text(f"{self.mu0:.12g}", f"{self.tau0:.6g}")

    def place_menu(self) -> None:
        """The examples. The user's own numbers start with no name or unit, so those two boxes follow it."""
        self.page.add(self.menu)
        with self.page.when(~self.is_example), self.page.at("controls"), self.page.group("row ends"):
            self.page.add(self.name, self.unit)

    def state_priors(self, whose: str, scale: ui.Flag = True) -> None:
        """In words, since their sliders are folded away. `whose` names what the Normal prior is on."""
        menu, mean = self.scale_prior, ui.b(f"mean {self.mu0:.12g} and SD {self.tau0:.6g}", cls="prior")
        on_scale = ui.span(f" The prior on the SD is {ui.b(menu.text, cls='prior')}.", show=scale)
        all_unset, some_unset = (
            join(~self.mu0.is_set, ~self.tau0.is_set, menu.unset) for join in (ui.all_of, ui.any_of)
        )
        status = ui.first(
            (all_unset, " Your priors are not set yet, so the page uses wide ones that cover your data."),
            (some_unset, " Some prior values are not set yet, so the page chooses them to cover your data."),
            otherwise="",
        )
        words = ui.p(f"The prior on {whose} has {mean}.", on_scale, status, cls="quiet", data_part="prior")
        self.page.add(words, to="controls")

    def summary(self, rows: list[ui.Node], typical: ui.Text) -> None:
        """It takes the page's whole width when a `typical` name and figure are long."""
        width = ui.where(ui.length(typical) > 20, "table span", "table")
        self.page.add(ui.table("Summary", self.columns, rows, cls=width))

    def warn_of_conflict(self, mean: tuple[ui.Expr, str], spread: tuple[ui.Expr, str]) -> None:
        """For each of the two priors: whether it is far from the data, and the words for that."""
        what = ui.first((mean[0] & spread[0], f"{mean[1]}, and {spread[1]}"), mean, otherwise=spread[1])
        words = f"The priors and the data are far apart: {what}. Check the priors before you trust the answer."
        self.offer_to_widen(words, mean[0] | spread[0])

    def offer_to_widen(self, words: ui.Text, show: ui.Flag) -> None:
        self.page.warn(words, " ", ui.button("Use wide priors", self._widen, cls="extra"), show=show)

    def of_example(self, part: Callable[[Example], str], own: ui.Text = "") -> ui.Expr:
        return ui.where(self.is_own, own, ui.pick(self.menu, {key: part(one) for key, one in self.examples.items()}))

    def tell(self, question: ui.Text, story: ui.Text) -> None:
        """The example's question and story, or for other numbers these."""
        self.page.question(self.of_example(lambda example: example.question, question))
        self.page.story(self.of_example(lambda one: one.story, story), source=self.of_example(lambda one: one.source))
