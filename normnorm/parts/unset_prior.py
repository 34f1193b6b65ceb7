"""A prior that the user has not set yet. Its sliders stay near their data, and must never be shown as their belief."""

from collections.abc import Sequence

from normnorm import ui

SLIDERS = ("Prior mean", "Prior SD")


def near_the_data(mean: ui.Number, spread: ui.Number) -> tuple[ui.Expr, ui.Expr]:
    """Round values for the two sliders, until they are set."""
    step = ui.tidy(10 ** ui.magnitude(3 * spread))
    return ui.round_to(mean, step), step


def request_to_set(both_unset: ui.Flag, mean_unset: ui.Flag, sliders: Sequence[str] | ui.Expr = SLIDERS) -> ui.Expr:
    return ui.where(
        both_unset,
        f"The prior is not set yet. Move {sliders[0]} and {sliders[1]} to match what you believed before the data.",
        f"{ui.where(mean_unset, sliders[0], sliders[1])} is not set yet, so its value comes from your data. "
        "Set it to match what you believed before the data.",
    )


class UnsetPrior:
    """Tracks which of the prior's mean and SD the user has not set yet.

    A link spells both values out, so it says this with keys of its own.
    """

    def __init__(self, page: ui.Page, mu0: ui.Control, tau0: ui.Control, common: ui.Common, prefix: str = "") -> None:
        self.page = page
        neither = page.checkbox(f"{prefix}unset", "The prior is not set yet", **common)
        self._settled, halves = {}, []
        for control, name in zip((mu0, tau0), SLIDERS, strict=True):
            flag = page.checkbox(f"{control.key}_rests", f"{name} is not set yet", **common)
            halves.append(is_unset := flag | neither | ~control.is_set)
            page.remember(flag, is_unset)
            self._settled[control.key] = {neither.key: False, flag.key: False}
            page.also(control, self._settled[control.key])
        self.mean_unset, self.unset, self.in_part = halves[0], ui.all_of(*halves), ui.any_of(*halves)
        page.remember(neither, self.unset)
        # It is awaited until its slider is let go, so that the layout does not move during the drag.
        page.remember(was_unset := page.state(f"{prefix}was_unset", False), self.unset)
        self.awaited = self.unset | was_unset
        # Its sliders' fold opens for it, and stays open once it is set.
        self.was_needed = page.state(f"{prefix}prior_needed", False)
        page.remember(self.was_needed, self.was_needed | self.in_part)

    def settled(self, control: ui.Control) -> ui.Changes:
        """What says that the user has set the mean or the SD, by some other control than its own."""
        return self._settled[control.key]

    def request(self, sliders: Sequence[str] | ui.Expr) -> None:
        words = request_to_set(self.unset, self.mean_unset, sliders)
        self.page.add(ui.note(words, data_part="words"), to="intro", show=self.in_part)
