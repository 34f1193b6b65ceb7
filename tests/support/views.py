"""Every page and tab, as (page, query). The browser tests check each, and the benchmarks time each."""

from normnorm.build.catalogue import entries

LONG_NAME = "Systolic blood pressure on waking, in the left arm, averaged over a week"
FORTY_GROUPS = "\n".join(f"Site {j};{j * 7 % 23};{2 + j % 5}" for j in range(40))
EXPLORE_TOGGLES = dict.fromkeys(["pin", "spread", "tail", "predictive", "quantiles"], "1")
VIEWS: dict[str, tuple[str, dict[str, str]]] = {entry.title: (entry.name, {}) for entry in entries() if entry.menu}
VIEWS |= {
    "Explore, all toggles": ("explore", EXPLORE_TOGGLES | {"name": LONG_NAME}),
    "Explore, measuring": ("explore", {"drawn_from": "98.6_0.3", "measured": "30", "told": "1"}),
    "Explore, batches": ("explore", {"batches": "20\t97.7\n50\t97.9", "n": "50", "ybar": "97.6"}),
    "What if, seen": ("what_if", {"change": "n", "centre": "greater", "breadth": "same", "seen": "1"}),
    "What if, practice": (
        "what_if",
        {"tab": "practice", "problem": "2", "checked": "1", "solved": "1", "data_sd": "40"},
    ),
    "Priors, compare": ("priors", {"tab": "compare", "edit": "2", "name2": "W" * 16}),
    "Priors, sensitivity": ("priors", {"tab": "sensitivity"}),
    "Priors, discrete": ("priors", {"tab": "shapes"}),
    "Priors, heavy-tailed": ("priors", {"tab": "shapes", "shape": "t"}),
    "Priors, two modes": ("priors", {"tab": "shapes", "shape": "t", "t_df": "1", "t_scale": "1", "ybar": "124"}),
    "Priors, flat": ("priors", {"tab": "shapes", "shape": "flat"}),
    "Three ways, simulation": ("three_ways", {"tab": "simulation"}),
    "Three ways, formula": ("three_ways", {"tab": "formula", "line": "5", "algebra": "numbers"}),
    "Three ways, only the mean": ("three_ways", {"tab": "formula", "line": "7"}),
    "Three ways, too coarse": ("three_ways", {"points": "4"}),
    "Coverage, fixed": ("coverage", {"truth": "fixed"}),
    "Unknown SD, all toggles": ("unknown_sd", dict.fromkeys(["known", "hdr", "predictive", "draws"], "1")),
    "Unknown SD, two modes": ("unknown_sd", {"example": "two_modes", "hdr": "1"}),
    "Unknown SD, midges": ("unknown_sd", {"example": "midges"}),
    "Unknown SD, a conflict": ("unknown_sd", {"example": "midges", "ybar": "18"}),
    "Unknown SD, a flat prior": ("unknown_sd", {"m_prior": "flat", "s_prior": "half_cauchy", "n": "2"}),
    "Unknown SD, flat in log SD": ("unknown_sd", {"m_prior": "flat", "s_prior": "jeffreys"}),
    "MCMC, a bad run": ("mcmc", {"lesson": "small_steps"}),
    "Two groups, separate SDs": ("two_groups", {"sds": "separate", "q_individuals": "even", "individuals": "1"}),
    "Many groups, learnt": ("many_groups", {"tab": "learn"}),
    "Many groups, forty": ("many_groups", {"tab": "learn", "groups": FORTY_GROUPS}),
    "Your data, one at a time": ("your_data", {"tab": "update", "mu0": "0", "tau0": "30"}),
    "Your data, checked": ("your_data", {"tab": "check", "data": "newcomb"}),
    "Lessons, playing": ("lessons", {"lesson": "start", "step": "4"}),
}
