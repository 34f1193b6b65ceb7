"""The pages, in the order of the navigation. A page's panel is `panel()` in the module of its name."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Entry:
    name: str
    title: str
    model: str  # Pages of one model hand the scenario to one another.
    leads: bool = False
    needs_python: bool = False

    @property
    def path(self) -> str:
        return "" if self.name == "explore" else self.name


PAGES = {
    entry.name: entry
    for entry in [
        Entry("explore", "Explore", "known", leads=True),
        Entry("what_if", "What if", "known", leads=True),
        Entry("unknown_sd", "Unknown SD", "unknown", leads=True),
        Entry("mcmc", "MCMC", "unknown", leads=True, needs_python=True),
        Entry("priors", "Priors", "known"),
        Entry("three_ways", "Three ways", "known"),
        Entry("coverage", "Coverage", "known"),
        Entry("your_data", "Your data", "data", needs_python=True),
    ]
}
