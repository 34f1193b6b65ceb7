"""What the one-sample models share: an example, the prior on the mean, and the sample's size and mean."""

import math
from collections.abc import Callable, Sequence

from normnorm import ui
from normnorm.core import limits
from normnorm.core.naming import is_misnamed
from normnorm.examples import Example, examples
from normnorm.parts.unset_prior import SLIDERS, UnsetPrior, near_the_data
from normnorm.ui.digits import level_text

BROUGHT = {"mu0": limits.MEAN, "tau0": limits.SD, "n": limits.SIZE, "ybar": limits.MEAN, "unset": limits.whole(0, 1)}
OWN_NUMBERS: ui.Changes = {"name": "", "unit": "", "mu0": None, "tau0": None}
ZOOMS = {"all": "Fit all", "posterior": "Zoom to posterior"}


class Scenario:
    """Declares the controls, and leaves the placing to the page. A second one on a page has keys that start b_."""

    other_model: str  # The one whose pages it trades numbers with.

    def __init__(
        self, page: ui.Page, model: str, sd: tuple[str, str, ui.Text, limits.Domain], own: ui.Changes | None = None
    ) -> None:
        """`sd` is the key, label, symbol and domain of the observations' SD. `own` is what else own numbers lack."""
        self.page, self.examples = page, examples(model)
        self.prefix = next(p for p in ["", *(f"{c}_" for c in "bcdefgh")] if f"{p}example" not in page.controls)
        self.common: ui.Common = {"show": False, "kind": "problem", "shared": not self.prefix}

        given = {key: example.values for key, example in self.examples.items()}
        titles = {key: example.title for key, example in self.examples.items()}
        sets = {key: self.keyed(values or {**OWN_NUMBERS, **(own or {})}) for key, values in given.items()}
        self.example = page.selectbox(
            f"{self.prefix}example",
            "Example",
            titles,
            sets=sets,
            starts_problem=not self.prefix,
            unlisted=["data"],
            **self.common,
        )
        self.opening = next(iter(given.values()))  # The first example's values,
        self.start = ui.pick(self.example, given)  # and the chosen one's.
        self.is_example = ui.is_set(self.start["n"])

        self._name = page.text_input(f"{self.prefix}name", "Variable", self.opening["name"], **self.common)
        self._unit = page.text_input(f"{self.prefix}unit", "Unit", self.opening["unit"], longest=40, **self.common)
        self.n = self._number("n", "Sample size", "n", limits.SIZE)
        self.ybar = self._number("ybar", "Sample mean", "ȳ", limits.MEAN)
        self._sd = self._number(*sd)
        near = near_the_data(self.ybar, ui.where(self._sd > 0, self._sd, 1))
        self.mu0 = self._number("mu0", "Prior mean", page.in_notation("μ₀"), limits.MEAN, near[0])
        self.tau0 = self._number("tau0", "Prior SD", page.in_notation("τ₀"), limits.SD, near[1])
        self.level = self._number("level", "Credibility", "", limits.LEVEL)
        ordered = (self.mu0, self.tau0, self.n, self.ybar, self.level, self._sd)
        self.controls = {control.key.removeprefix(self.prefix): control for control in ordered}

        self.level_text = level_text(self.level)
        self.spread = ui.where(self._sd > 0, self._sd, self.tau0)  # About how far one observation lies from the mean.
        self.prior = UnsetPrior(page, self.mu0, self.tau0, self.common, self.prefix)
        self.unset = self.prior.unset
        reach = ui.maximum(10 * self.tau0, 5 * abs(self.mu0 - self.ybar), 10 * self.spread / ui.sqrt(self.n))
        self.wide_prior: ui.Changes = {self.tau0.key: ui.minimum(ui.round_to(reach, reach), limits.SD.hi)}
        self._name_things()

        page.slide(self.mu0, self.mean_range(self.mu0), tint="prior")
        page.slide(self.tau0, ui.decades, log=True, tint="prior")
        self.n_limits = ui.maximum(1000, 10 ** (ui.magnitude(3 * self.n) + 1)), ui.where(self.n < 10, 1000, self.n)
        self.slide_n(*self.n_limits)
        page.slide(self.ybar, self.mean_range(self.ybar), tint="data")
        page.slide(self._sd, ui.decades(self.spread), log=True, tint="data")
        page.slide(self.level, (0.5, 0.99), step=0.01, tint="posterior")

    def keyed(self, values: ui.Changes) -> dict[str, ui.Value]:
        return {self.prefix + key: value for key, value in values.items()}

    def _number(
        self, key: str, label: str, symbol: ui.Text, domain: limits.Domain, until_set: ui.Expr | None = None
    ) -> ui.Control:
        options = {"symbol": symbol, "percent": key == "level", "suggested": until_set, "renew": True, **self.common}
        return self.page.number_input(self.prefix + key, label, self.opening[key], domain, **options)  # type: ignore[arg-type]

    def unchanged(self, *controls: ui.Control) -> ui.Expr:
        """Whether these have the values that the example gives them, if it gives any."""
        return ui.all_of(*(own == ui.either(self.start[own.key.removeprefix(self.prefix)], own) for own in controls))

    def _name_things(self) -> None:
        page, start, data = self.page, self.start, [self.n, self.ybar, self._sd]

        # The menu names an example only while the numbers are its own.
        changed = ~self.unchanged(self.mu0, self.tau0, *data, self._name, self._unit)
        self.story_holds = ~((self.example == "own") | (self.is_example & self.unset) | changed)
        page.show_as(self.example, ui.where(self.story_holds, self.example, "own"))
        page.remember(self.example, "own", when=(self.example == "data") & page.moved(data))

        # An example's name and unit stop showing beside quite other numbers.
        given = self.controls | {"name": self._name, "unit": self._unit}
        misnamed = is_misnamed(ui, given, start, ui.either(start["sigma"], start["sd"]))
        self.given_name, self.unit = (
            page.show_as(box, ui.where(misnamed, "", box)) for box in (self._name, self._unit)
        )
        for box in (self._name, self._unit):
            page.also(box, self.keyed({"name": self.given_name, "unit": self.unit}))
        self.name = ui.where(self.given_name == "", "Value", self.given_name)
        self.in_units, self.variable = ui.in_units(self.unit), ui.with_unit(self.name, self.unit)
        self.mean_title = f"Population mean {page.mean_symbol}: {self.variable}"

    def slide_n(
        self, most: ui.Expr, stop: ui.Expr, seconds: float = 6, follow: ui.Flag = False, start: ui.Number = 1
    ) -> ui.Control:
        """The slider for n goes up to `most`, and its ▶ sweeps from `start` to `stop`."""
        named = {"aria_label": f"Increase n from {start}", "cls": "play", "title": f"Watch n increase from {start}"}
        sweep = ui.play(self.n, start, stop, seconds, "", **named)
        return self.page.slide(self.n, (1, most), log=True, tint="data", follow=follow, extra=sweep)

    def rounded(self, control: ui.Expr) -> ui.Expr:
        """A value for a sentence. A sample's mean or SD can have 17 digits, and loses those that do not matter."""
        scale = control / 1e4
        if control is self.ybar or control is self.mu0:  # A mean's digits follow its uncertainty, and not its size.
            scale = ui.minimum(self.spread / ui.sqrt(self.n), self.tau0 if control is self.mu0 else math.inf) / 1e3
        return ui.where(ui.length(ui.text(control)) > 14, ui.round_to(control, scale), control)

    def of_example(self, part: Callable[[Example], ui.Value], own: ui.Value = "") -> ui.Expr:
        """Something of the example's, for as long as its story holds."""
        by_key = {key: part(example) or own for key, example in self.examples.items()}
        return ui.where(self.story_holds, ui.pick(self.example, by_key), own)

    def mean_range(self, own: ui.Expr) -> tuple[ui.Expr, ui.Expr]:
        """One range for both means, so that their thumbs compare, unless they are very far apart."""
        gap = abs(self.mu0 - self.ybar)
        reach = ui.maximum(1.5 * gap, 2 * self.spread, ui.minimum(2 * self.tau0, 10 * self.spread))
        apart = gap > 100 * self.spread
        centre = ui.where(apart, own, (self.mu0 + self.ybar) / 2)
        return ui.around(centre, ui.where(apart & (own is self.ybar), 2 * self.spread, reach))

    def prior_grips(self, show: ui.Flag = True) -> ui.Marks:
        """The ring at the peak sets the mean. The ring on the side away from the data sets the SD."""
        shoulder, top = self.mu0 + ui.where(self.mu0 >= self.ybar, 1, -1) * self.tau0, ui.peak(self.tau0)
        return [
            ui.grip(self.tau0, shoulder, top * math.exp(-0.5), ui.PRIOR, lambda x: abs(x - self.mu0), show=show),
            ui.grip(self.mu0, self.mu0, top, ui.PRIOR, show=show),
        ]

    def place_menu(self, show: ui.Flag = True) -> None:
        """The examples. Own numbers have no name or unit, so those two boxes then stand beside it."""
        page = self.page
        page.add(self.example, show=show)
        with page.when(~self.is_example & show), page.at("controls"), page.group("row ends"):
            self.naming()

    def naming(self, show: ui.Flag = True) -> None:
        self.page.add(self._name, self._unit, show=show)

    def state_prior(self, words: ui.Text) -> None:
        """For a page that folds the prior's sliders away."""
        self.page.add(ui.p(words, cls="quiet", data_part="prior"), to="controls", show=~self.prior.awaited)

    def fold(self, *controls: ui.Control | tuple[ui.Control, ui.Flag]) -> None:
        """Controls in a fold, which opens if a prior has yet to be set. Each may come with a condition to show it."""
        page, entries = self.page, [entry if isinstance(entry, tuple) else (entry, True) for entry in controls]
        if any(control is self.mu0 for control, _ in entries):
            prior = ui.b(f"mean {self.rounded(self.mu0)}{self.in_units} and SD {self.rounded(self.tau0)}", cls="prior")
            self.state_prior(f"The prior has {prior}.")
        with page.at("controls"), page.expander("The scenario", open=self.prior.was_needed):
            page.add(self.example)
            self.naming(~self.is_example)
            for control, shown in entries:
                page.add(control, show=shown)
            self.naming(self.is_example)

    def say_it_is_a_copy(self, words: ui.Text, leave: ui.Changes) -> None:
        """Under the question, while the page shows a demonstration."""
        back = ui.button("Back to my numbers", leave)
        told = ui.p(f"{words} Your numbers on the other pages have not changed.")
        self.page.add(ui.div(told, back, cls="banner row extra"), to="intro", show=self.page.demonstrating)

    def notices(self, sliders: Sequence[str] | ui.Expr = SLIDERS) -> None:
        """Under the story: an offer from the other model, and the request to set a prior with these sliders."""
        self._exchange()
        self.prior.request(sliders)

    def _exchange(self) -> None:
        """Take the numbers along to the other model's pages, and offer any that were brought here."""
        page = self.page
        passing: ui.Common = {"kind": "passing", "show": False}
        bring = page.numbers("bring", "The values brought along", list(BROUGHT.values()), kind="passing")
        sd = page.number_input("bring_sd", "The SD brought along", None, limits.SD, **passing)
        name = page.text_input("bring_name", "The name brought along", **passing)
        unit = page.text_input("bring_unit", "The unit brought along", longest=40, **passing)
        own = [self.mu0, self.tau0, self.n, self.ybar, ui.where(self.prior.in_part, 1, 0)]
        page.hand_over(
            self.other_model, {"bring": own, sd.key: self.spread, name.key: self.given_name, unit.key: self.unit}
        )

        spread = ui.either(sd, self.spread)
        brought = {key: bring[k] for k, key in enumerate(BROUGHT)}
        brought |= {key: ui.where(brought["unset"] == 1, None, brought[key]) for key in ("mu0", "tau0")}
        taken: dict[str, ui.Value] = {**brought, "unset": False, "example": "own", "name": name, "unit": unit}
        taken[self._sd.key] = spread
        numbers = f"n = {brought['n']}, mean {ui.round_to(brought['ybar'], spread / 1000)}, SD {spread:.5g}"
        words = ui.p(
            f"Do you want to use the numbers from the page before? {ui.where(name == '', '', f'{name}: ')}{numbers}."
        )
        buttons = ui.button("Bring them along", taken), ui.button("No, thanks", {"bring": None})
        is_new = ui.is_set(bring) & ~ui.same(bring, own)
        page.add(ui.div(words, buttons, cls="banner row extra"), to="intro", show=is_new)
