"""What the two pages about groups share: an example, the names of things, and the priors."""

from collections.abc import Callable
from typing import Any

from normnorm import ui
from normnorm.core import limits
from normnorm.parts.examples import Example, examples
from normnorm.parts.scale_prior import ScalePriorMenu
from normnorm.parts.scenario import NEW_PROBLEM
from normnorm.ui.sheet import state_of


def told(value: ui.Number, error: ui.Number) -> ui.Text:
    """A number of the user's, without the digits that are lost in its error."""
    return f"{ui.round_to(value, error / 1000):.15g}"


class Setup:
    """An example, the words that name the numbers, and the credibility. Call `settle` once the data are declared."""

    def __init__(self, page: ui.Page, model: str, also: ui.Changes) -> None:
        self.page, self.examples = page, examples(model)
        self.opening = next(iter(self.examples.values())).values
        values = {key: example.values for key, example in self.examples.items()}
        titles = {key: example.title for key, example in self.examples.items()}
        self.menu = page.selectbox("example", "Example", titles, sets=values, also={**NEW_PROBLEM, **also}, show=False)
        self.start = ui.pick(self.menu, values)
        self.names: list[ui.Control] = []
        self.name, self.unit = self.word("name", "Variable", 200), self.word("unit", "Unit", 40)
        self.level = page.number_input("level", "Credibility", 0.95, limits.LEVEL, percent=True, show=False)
        page.slide(self.level, (0.5, 0.99), step=0.01, tint="posterior")
        self.level_text = ui.level_text(self.level)
        self.sure = ui.term(f"{self.level_text} probability", "credible interval")
        self.columns = ["Mean", "SD", f"{self.level_text} from", "to"]
        self.in_units, self.variable = ui.in_units(self.unit), ui.with_unit(self.name, self.unit)

    def word(self, key: str, label: str, longest: int) -> ui.Control:
        control = self.page.text_input(key, label, self.opening[key], longest=longest, show=False)
        self.names.append(control)
        return control

    def settle(self, data: list[ui.Control], foreign: ui.Expr) -> None:
        """The example's story goes when any of its data change, and its names when they are `foreign`."""
        page = self.page
        self.is_own = ui.any_of(*(~ui.same(control, self.start[control.key]) for control in (*data, *self.names)))
        self.menu.shown = ui.where(self.is_own, "own", self.menu)
        self.foreign = (self.menu != "own") & foreign
        page.remember(self.menu, ui.where(self.foreign, "own", self.menu))
        for control in self.names:
            plain = self.examples["own"].values[control.key]
            page.remember(control, ui.where(self.foreign & (control == self.start[control.key]), plain, control))

    def suggested(self, key: str, otherwise: ui.Value = None) -> ui.Expr:
        """The example's value, while there is an example."""
        return ui.either(ui.where(self.foreign, None, self.start[key]), otherwise)

    def prior_slider(self, key: str, label: str, suggestion: ui.Number, **options: Any) -> ui.Control:
        """It starts from the example's value, and for other data from the suggestion."""
        return self.page.slider(key, label, self.suggested(key, suggestion), tint="prior", show=False, **options)

    def priors(
        self, values: ui.Span, spread: ui.Number, scale: str, symbol: ui.Text, stale: ui.Flag = False
    ) -> tuple[ui.Control, ui.Control, ScalePriorMenu]:
        """The sliders for μ0 and τ0, and the menu for the scale. Unset or `stale`, they widen to suit the `values`."""
        page, middle, reach = self.page, (values[0] + values[1]) / 2, values[1] - values[0] + 2 * spread
        centre, near, wide = ui.round_to(middle, reach), ui.around(middle, reach), ui.round_to(10 * reach, 10 * reach)
        mu0 = self.prior_slider("mu0", "Prior mean", centre, range=lambda _: near, symbol="μ₀", stale=stale)
        tau0 = self.prior_slider("tau0", "Prior SD", wide, log=True, symbol="τ₀", stale=stale)
        defaults: dict[str, ui.Value] = {f"{scale}_{key}": self.suggested(f"{scale}_{key}") for key in ("max", "scale")}
        defaults[f"{scale}_prior"] = self.opening[f"{scale}_prior"]
        menu = ScalePriorMenu(page, scale, symbol, spread, defaults=defaults, level=self.level, stale=stale)
        page.remember(menu.family, ui.where((menu.family == "uniform") & stale, "half_cauchy", menu.family))
        unset = dict.fromkeys(["mu0", "tau0", f"{scale}_scale"])
        self._widen = NEW_PROBLEM | unset | {"example": "own", menu.family.key: "half_cauchy"}
        return mu0, tau0, menu

    def outgrown(self, data: list[ui.Control], scale: str) -> ui.Expr:
        """Whether the user's own data have just changed, under priors that are still only suggestions."""
        edited, keys = self.page.momentary("edited"), ["mu0", "tau0", f"{scale}_scale"]
        for control in data:
            control.also[edited.key] = True
        family, sets = f"{scale}_prior", self.menu.spec["sets"]
        sets["own"] = {**sets["own"], **dict.fromkeys(keys), family: self.opening[family]}
        suggested = [~ui.is_set(state_of(key)) | (state_of(key) == state_of(f"{key}_suggested")) for key in keys]
        usual = (state_of(family) == self.opening[family]) | (state_of(family) == "half_cauchy")
        return ui.all_of(edited, self.menu == "own", usual, *suggested)

    def summary(self, rows: list[ui.Node], typical: ui.Text) -> None:
        """It takes the page's whole width when a `typical` name and figure are long."""
        width = ui.where(ui.length(typical) > 20, "table span", "table")
        self.page.add(ui.table("Summary", self.columns, rows, cls=width))

    def warn_of_conflict(self, what: ui.Text, show: ui.Flag) -> None:
        button = ui.button("Use wide priors", self._widen, cls="extra")
        words = f"Priors and data disagree: {what}. Question the priors before trusting the answer. "
        self.page.warn(words, button, show=show)

    def of_example(self, part: Callable[[Example], str], own: ui.Text = "") -> ui.Expr:
        return ui.where(self.is_own, own, ui.pick(self.menu, {key: part(one) for key, one in self.examples.items()}))

    def tell(self, question: ui.Text, story: ui.Text) -> None:
        """The example's question and story, or for other numbers these."""
        self.page.question(self.of_example(lambda example: example.question, question))
        self.page.story(self.of_example(lambda one: one.story, story), source=self.of_example(lambda one: one.source))

    def fresh(self, example: str, **changes: ui.Value) -> ui.Changes:
        """An example as it opens, but for some changes."""
        return {"example": example, **self.examples[example].values, **self.menu.also, **changes}
