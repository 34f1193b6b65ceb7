"""A teacher's story, which quotes each problem's own numbers as {{n}}, {{ybar}} and so on."""

import re
from collections.abc import Callable
from typing import TypeAlias

from normnorm.core.changes import Setting
from normnorm.core.numeric import Namespace, Truth
from normnorm.core.practice.problems import Problem
from normnorm.core.practice.words import Text, credibility

Replace: TypeAlias = Callable[[Text, str, Text], Text]  # `ui.replace` in the browser, and `substitute` in Python.

NAMES = ("n", "ybar", "sigma", "tau0", "mu0", "credibility")
LISTED = ", ".join(f"{{{{{name}}}}}" for name in NAMES)
UNKNOWN_NAME = f"Between double braces, a story can quote only these: {LISTED}."
ANY_NAME = r"\{\{\s*[A-Za-z][^{}]*\}\}"
BETWEEN_NUMBERS = "(?:[^0-9.,]|(?<![0-9])[.,]|[.,](?![0-9]))+"


def substitute(text: str, pattern: str, replacement: str) -> str:
    return re.sub(pattern, lambda _: replacement, text)


def with_numbers(scene: Text, problem: Problem, replace: Replace = substitute) -> Text:
    values = {name: f"{value:.12g}" for name, value in problem.setting._asdict().items()}
    values["credibility"] = credibility(problem)
    for name in NAMES:
        scene = replace(scene, _quoted(name), values[name])
    return scene


def has_unknown_name(scene: Text, replace: Replace = substitute) -> Truth:
    rest = replace(scene, _quoted("|".join(NAMES)), "")
    found: Truth = replace(rest, ANY_NAME, "") != rest
    return found


def typed_numbers(xp: Namespace, scene: Text, base: Setting, replace: Replace = substitute) -> Text:
    """The numbers that are written out in the story, as "208, 97.7". μ₀ is left out, since it never varies."""
    rest = replace(scene, rf"{ANY_NAME}|[A-Za-z][0-9]+", " ")  # The 2 of CO2 is not a number.
    mu0 = abs(base.mu0)
    written = replace(f"{mu0:.12g}", r"\.", "[.,]")
    without_mu0 = replace(rest, f"(?<![0-9])(?<![0-9][.,]){written}(?![.,]?[0-9])", " ")
    could_be_another = (mu0 == base.tau0) | (mu0 == base.sigma) | (mu0 == base.n) | (mu0 == abs(base.ybar))
    numbers = replace(xp.where(could_be_another, rest, without_mu0), BETWEEN_NUMBERS, " ")
    return replace(replace(numbers, "^ | $", ""), " ", ", ")


def about_typed(numbers: Text) -> str:
    return (
        f"Your story will say {numbers} in every problem, but n, ȳ, σ and τ₀ vary. "
        "To quote one of those, write {{n}}, {{ybar}}, {{sigma}} or {{tau0}} instead."
    )


def _quoted(names: str) -> str:
    return rf"\{{\{{\s*(?:{names})\s*\}}\}}"
