"""What the one-sample models share: an example, the prior on the mean, and the sample's size and mean."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from normnorm import ui
from normnorm.core import limits
from normnorm.core.naming import is_misnamed
from normnorm.parts.examples import Example, examples
from normnorm.parts.unset_prior import SLIDERS, UnsetPrior

BROUGHT = {"mu0": limits.MEAN, "tau0": limits.SD, "n": limits.SIZE, "ybar": limits.MEAN, "unset": limits.whole(0, 1)}
NEW_PROBLEM: dict[str, ui.Value] = {"refit": True, "rescale": True, "anew": True}
# Set with numbers from elsewhere: an old offer would be false, and old axes or a ghost would hide the new curves.
NOTHING_LEFT_OVER: dict[str, ui.Value] = {"bring": None, "lock": False, "pin": False}
ZOOMS = {"all": "Fit all", "posterior": "Zoom to posterior"}


class Scenario(ABC):
    """Declares the controls, and leaves the placing to the page. A second one on a page has keys that start b_."""

    spread: ui.Expr  # About how far one observation lies from the mean. It scales the sliders.
    other_model: str  # The one whose pages it trades numbers with.

    def __init__(self, page: ui.Page, model: str, blank: ui.Changes | None = None) -> None:
        """`blank` is what an example sets where it says nothing."""
        self.page, self.examples = page, examples(model)
        self.prefix = next(p for p in ["", *(f"{c}_" for c in "bcdefgh")] if f"{p}example" not in page.controls)
        self.scope: ui.Scope = "link" if self.prefix else "model"
        self._unplaced: ui.Common = {"show": False, "scope": self.scope}
        self.prior = UnsetPrior(page, self.scope, self.prefix)
        self.unset = self.prior.unset

        given = {key: {**(blank or {}), **e.values} if e.values else {} for key, e in self.examples.items()}
        titles = {key: example.title for key, example in self.examples.items()}
        self.sets = {key: self.keyed(values) for key, values in given.items()}
        self.example = page.selectbox(
            f"{self.prefix}example", "Example", titles, sets=self.sets, unlisted=["data"], **self._unplaced
        )
        self.example.also = self.prior.settled("mu0", "tau0") | NEW_PROBLEM
        self.opening = next(iter(given.values()))  # The first example's values,
        self.start = ui.pick(self.example, given)  # and the chosen one's.
        # For a page's own control that is placed later, and starts afresh with each example.
        self.per_example: ui.Common = {"show": False, "reset_by": self.example}

        self.controls: dict[str, ui.Control] = {}
        self._name = page.text_input(f"{self.prefix}name", "Variable", self.opening["name"], **self._unplaced)
        self._unit = page.text_input(f"{self.prefix}unit", "Unit", self.opening["unit"], longest=40, **self._unplaced)
        self.mu0 = self.number("mu0", "Prior mean", "μ₀", limits.MEAN)
        self.tau0 = self.number("tau0", "Prior SD", "τ₀", limits.SD)
        self.mu0.also, self.tau0.also = self.prior.settled("mu0"), self.prior.settled("tau0")
        self.n = self.number("n", "Sample size", "n", limits.SIZE)
        self.ybar = self.number("ybar", "Sample mean", "ȳ", limits.MEAN)
        self.level = self.number("level", "Credibility", "", limits.LEVEL)
        self.level_text = ui.level_text(self.level)

    @abstractmethod
    def with_spread(self, sd: ui.Expr) -> ui.Changes:
        """The model's own values for data that spread so much."""

    def keyed(self, values: ui.Changes) -> dict[str, ui.Value]:
        return {self.prefix + key: value for key, value in values.items()}

    def number(self, key: str, label: str, symbol: ui.Text, domain: limits.Domain) -> ui.Control:
        self.controls[key] = self.page.number_input(
            self.prefix + key, label, self.opening[key], domain, symbol=symbol, percent=key == "level", **self._unplaced
        )
        return self.controls[key]

    def unchanged(self, *controls: ui.Control) -> ui.Expr:
        """Whether these have the values that the example gives them, if it gives any."""
        return ui.all_of(*(own == ui.either(self.start[own.key.removeprefix(self.prefix)], own) for own in controls))

    def finish(self) -> None:
        """Call it once the model has added its own controls, and set `spread`."""
        page, start = self.page, self.start

        # The menu names an example only while the numbers are its own.
        has_numbers = ui.is_set(start["n"])
        data = [control for key, control in self.controls.items() if key not in ("mu0", "tau0", "level")]
        changed = ~self.unchanged(self.mu0, self.tau0, *data, self._name, self._unit)
        is_own = (self.example == "own") | (has_numbers & self.unset) | changed
        self.example.shown, self.story_holds = ui.where(is_own, "own", self.example), ~is_own
        from_data = (self.example == "data") & ~page.moved(data)
        page.remember(self.example, ui.where(has_numbers | from_data, self.example, "own"))

        # An example's name and unit do not outlast a move to quite other numbers.
        given = self.controls | {"name": self._name, "unit": self._unit}
        misnamed = is_misnamed(ui, given, start, ui.either(start["sigma"], start["sd"]))
        self.name = self._name.shown = ui.where(misnamed, "Value", self._name)
        self.unit = self._unit.shown = ui.where(misnamed, "", self._unit)
        kept = {"name": self.name, "unit": self.unit, "example": ui.where(misnamed, "own", self.example)}
        self._name.also = self._unit.also = self.keyed(kept)
        self.in_units, self.variable = ui.in_units(self.unit), ui.with_unit(self.name, self.unit)
        self.mean_title = f"True average {page.mean_symbol}: {self.variable}"

        page.slide(self.mu0, self.mean_range(self.mu0), tint="prior")
        page.slide(self.tau0, ui.decades, log=True, tint="prior")
        self.slide_n(ui.maximum(1000, 10 ** (ui.magnitude(3 * self.n) + 1)), ui.where(self.n < 10, 1000, self.n))
        page.slide(self.ybar, self.mean_range(self.ybar), tint="data")
        page.slide(self.level, (0.5, 0.99), step=0.01, tint="posterior")

    def slide_n(self, most: ui.Expr, stop: ui.Expr, seconds: float = 6, follow: ui.Flag = False) -> ui.Control:
        """The slider for n goes up to `most`, and its ▶ sweeps from 1 to `stop`."""
        named = {"aria_label": "Sweep n upward from 1", "cls": "play", "title": "Sweep n upward"}
        sweep = ui.play(self.n, 1, stop, seconds, "", **named)
        return self.page.slide(self.n, (1, most), log=True, tint="data", follow=follow, extra=sweep)

    def told(self, control: ui.Expr) -> ui.Expr:
        """A value for a sentence. A sample's mean or SD can have 17 digits, and loses those that say nothing."""
        scale = self.spread / ui.sqrt(self.n) / 1e3 if control is self.ybar else control / 1e4
        return ui.where(ui.length(ui.text(control)) > 14, ui.round_to(control, scale), control)

    def of_example(self, part: Callable[[Example], ui.Value], own: ui.Value = "") -> ui.Expr:
        """Something of the example's, for as long as its story holds."""
        by_key = {key: part(example) or own for key, example in self.examples.items()}
        return ui.where(self.story_holds, ui.pick(self.example, by_key), own)

    def mean_range(self, own: ui.Expr) -> tuple[ui.Expr, ui.Expr]:
        """One range for both means, so that their thumbs compare, unless they are worlds apart."""
        gap = abs(self.mu0 - self.ybar)
        reach = ui.maximum(1.5 * gap, 2 * self.spread, ui.minimum(2 * self.tau0, 10 * self.spread))
        apart = gap > 100 * self.spread
        centre = ui.where(apart, own, (self.mu0 + self.ybar) / 2)
        return ui.around(centre, ui.where(apart & (own is self.ybar), 2 * self.spread, reach))

    def opened(self, example: str | None = None, **changes: ui.Value) -> dict[str, ui.Value]:
        """What sets an example, the first unless named, with these changes: for a button that tries something."""
        example = example or next(iter(self.examples))
        return self.example.also | self.sets[example] | self.keyed({"example": example, **changes})

    def prior_grips(self, show: ui.Flag = True) -> ui.Marks:
        """The shoulder away from the data sets the SD, and the peak the mean."""
        shoulder, top = self.mu0 + ui.where(self.mu0 >= self.ybar, 1, -1) * self.tau0, ui.peak(self.tau0)
        return [
            ui.grip(self.tau0, shoulder, top * math.exp(-0.5), ui.PRIOR, lambda x: abs(x - self.mu0), show=show),
            ui.grip(self.mu0, self.mu0, top, ui.PRIOR, show=show),
        ]

    def naming(self) -> None:
        self.page.add(self._name, self._unit)

    def fold(self, *controls: ui.Control | tuple[ui.Control, ui.Flag]) -> None:
        """Controls in a fold, which opens if a prior has yet to be set. Each may come with a condition to show it."""
        page = self.page
        with page.at("controls"), page.expander("The scenario", open=self.prior.was_needed):
            for entry in (self.example, *controls, self._name, self._unit):
                control, shown = entry if isinstance(entry, tuple) else (entry, True)
                page.add(control, show=shown)

    def notices(self, sliders: Sequence[str] | ui.Expr = SLIDERS) -> None:
        """Under the story: an offer from the other model, and the request to set a prior with these sliders."""
        self._exchange()
        self.prior.request(sliders)

    def _exchange(self) -> None:
        """Take the numbers along to the other model's pages, and offer any that were brought here."""
        page = self.page
        bring = page.numbers("bring", "The values brought along", list(BROUGHT.values()))
        sd = page.number_input("bring_sd", "The SD brought along", None, limits.SD, show=False)
        name = page.text_input("bring_name", "The name brought along", show=False)
        unit = page.text_input("bring_unit", "The unit brought along", longest=40, show=False)
        own = [self.mu0, self.tau0, self.n, self.ybar, ui.where(self.prior.in_part, 1, 0)]
        page.handover[self.other_model] = {"bring": own, sd.key: self.spread, name.key: self.name, unit.key: self.unit}

        spread = ui.either(sd, self.spread)
        brought = {key: bring[k] for k, key in enumerate(BROUGHT)}
        brought |= {"unset": brought["unset"] == 1, "name": ui.where(name == "", "Value", name), "unit": unit}
        declined: ui.Changes = {"bring": None, sd.key: None, name.key: "", unit.key: ""}
        taken = {**self.example.also, "example": "own", **brought, **self.with_spread(spread), **declined}
        numbers = f"n = {brought['n']}, mean {ui.round_to(brought['ybar'], spread / 1000)}, SD {spread:.5g}"
        words = ui.p(f"Use the numbers from the page before? {brought['name']}: {numbers}.")
        buttons = ui.button("Bring them along", taken), ui.button("No, thanks", declined)
        is_new = ui.is_set(bring) & ~ui.same(bring, own)
        page.add(ui.div(words, buttons, cls="banner row extra"), to="intro", show=is_new)
