"""A prior that awaits the user. Its sliders rest near their data, and that must never pass for their belief."""

from collections.abc import Sequence

from normnorm import ui

SLIDERS = ("Prior mean", "Prior SD")


def request_to_set(both_rest: ui.Flag, mean_rests: ui.Flag, sliders: Sequence[str] | ui.Expr = SLIDERS) -> ui.Expr:
    return ui.where(
        both_rest,
        f"The prior is yours to set. Move {sliders[0]} and {sliders[1]} to what you believed before the data.",
        f"{ui.where(mean_rests, sliders[0], sliders[1])} still rests where your data put it. "
        "Set it to what you believed before.",
    )


class UnsetPrior:
    """`unset` ends at the first touch. The half of the prior that has not been touched goes on resting."""

    def __init__(self, page: ui.Page, scope: ui.Scope, prefix: str = "") -> None:
        self.page = page
        self.unset = page.checkbox(f"{prefix}unset", "The prior is not set yet", show=False, scope=scope)
        self.resting = {
            key: page.checkbox(f"{prefix}{key}_rests", f"{name} is not set yet", show=False, scope=scope)
            for key, name in zip(("mu0", "tau0"), SLIDERS, strict=True)
        }
        for half in self.resting.values():
            page.remember(half, half | self.unset)
        self.in_part = ui.any_of(self.unset, *self.resting.values())
        # It is awaited until its slider is let go, so that nothing comes and moves the slider under the hand.
        page.remember(was_unset := page.state(f"{prefix}was_unset", False), self.unset)
        self.awaited = self.unset | was_unset
        # Its sliders' fold opens for it, and does not close again under the hand.
        self.was_needed = page.state(f"{prefix}prior_needed", False)
        page.remember(self.was_needed, self.was_needed | self.in_part)

    def settled(self, *halves: str) -> dict[str, ui.Value]:
        """What else is set when the user sets "mu0", "tau0" or both."""
        return {self.unset.key: False} | {self.resting[half].key: False for half in halves}

    def request(self, sliders: Sequence[str] | ui.Expr) -> None:
        mean_rests, sd_rests = self.resting.values()
        words = request_to_set(self.unset | (mean_rests & sd_rests), mean_rests, sliders)
        self.page.add(ui.note(words, data_part="words"), to="intro", show=self.in_part)
