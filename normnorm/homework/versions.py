"""The versions of a homework, each in words and numbers that any format can lay out."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

from normnorm.core import numeric as xp
from normnorm.core.changes import Setting
from normnorm.core.known_sd import standard_error
from normnorm.core.numeric import Namespace, Truth, Value
from normnorm.core.practice import words
from normnorm.core.practice.problems import Problem, for_homework
from normnorm.core.practice.slips import Step, hidden_slips, steps
from normnorm.core.practice.story import UNKNOWN_NAME, Replace, has_unknown_name, substitute, with_numbers
from normnorm.core.practice.words import Story

FIRST_PROBLEM = 10**8  # Beyond those of Practice, which would give away the solutions.
TRIES_FOR_EACH = 10
FINEST_DETAIL = 1e-8  # Of the larger mean. Problems are written to 12 digits.
TOO_FINE = (
    "τ₀ and σ/√n are too small, compared with μ₀ or ȳ, to work by hand. "
    "Subtract a constant from both means, or move them closer together."
)


@dataclass(frozen=True)
class Version:
    topic: str
    title: str
    story: Story
    problem: Problem
    steps: list[Step]
    question: words.Interpretation

    def statement(self) -> list[str]:
        return [text for text in statement(xp, self.story, self.problem) if text]

    def solution(self) -> list[str]:
        return [*words.solution(xp, self.problem, self.story.unit), self.question.why]

    def written(self, step: Step, value: Value) -> str:
        """An answer, with the digits that are asked."""
        return f"{value:#.3g}".removesuffix(".") if step.scale is None else words.placed(self.problem, value)


def statement(xp: Namespace, story: Story, problem: Problem, replace: Replace = substitute) -> list[words.Text]:
    """A version's paragraphs, of which the name and the story may be empty. The page previews these."""
    return [
        xp.where(story.name == "", "", f"{story.name}."),
        with_numbers(story.scene, problem, replace),
        words.givens(xp, problem, story.unit),
        f"{words.task(problem)} {words.digits_wanted(xp, problem)}",
    ]


def candidate(xp: Namespace, base: Setting, seed: Value, index: Value) -> Setting:
    """The versions are the first candidates that are fair and differ, among `most_candidates(count)` of them."""
    return for_homework(xp, base, seed, index + FIRST_PROBLEM)


def most_candidates(count: Any) -> Any:
    return TRIES_FOR_EACH * (count + 10)


def is_too_fine(xp: Namespace, base: Setting) -> Truth:
    finest = xp.minimum(base.tau0, standard_error(base.sigma, base.n))
    return finest < FINEST_DETAIL * xp.maximum(abs(base.mu0), abs(base.ybar))


def versions(story: Story, base: Setting, count: int, seed: int) -> list[Version]:
    """No two have the same numbers, and in none does a typical slip give the right answer."""
    if is_too_fine(xp, base):
        raise ValueError(TOO_FINE)
    if has_unknown_name(story.scene):
        raise ValueError(UNKNOWN_NAME)
    topic = story.name or "Normal mean"
    found: dict[Setting, Version] = {}
    for index in range(most_candidates(count)):
        problem = Problem(xp, candidate(xp, base, seed, index))
        worked = steps(xp, problem, problem.answers)
        if problem.setting in found or hidden_slips(xp, worked):
            continue
        title = f"{topic}, version {len(found) + 1:0{len(str(count))}}"
        question = words.interpretation(xp, problem, seed, index + FIRST_PROBLEM)
        found[problem.setting] = Version(topic, title, story, problem, worked, question)
        if len(found) == count:
            return list(found.values())
    raise ValueError(
        f"This scenario gives only {len(found)} versions in which no common mistake gives the right answer. "
        "Ask for fewer, or for a credibility of 80% or more."
    )


def fingerprint(versions: list[Version]) -> str:
    """Hex digits that follow the content. Course sites merge or replace what is imported under one name."""
    return hashlib.sha256(repr([version.statement() for version in versions]).encode()).hexdigest()[:16]


def inert(text: str) -> str:
    """As HTML. A brace opens a box in Moodle and a bracket a menu in Canvas, but not with a word joiner after it."""
    return escape(text).replace("{", "{\u2060").replace("[", "[\u2060")


def paragraphs(texts: list[str]) -> str:
    return "".join(f"<p>{inert(text)}</p>" for text in texts)


def table(boxes: Mapping[str, str]) -> str:
    """The table as HTML, round the markup for each box."""
    heads = "".join(f'<th scope="col">{head}</th>' for head in ("Prior", "Data (sample mean)", "Posterior"))
    rows = "".join(
        f'<tr><th scope="row">{head}</th>'
        + "".join(f"<td>{boxes[f'{side}_{head.lower()}']}</td>" for side in ("prior", "data", "posterior"))
        + "</tr>"
        for head in ("Precision", "SD", "Mean")
    )
    return f'<table cellpadding="6"><tr><td></td>{heads}</tr>{rows}</table>'


def sentence(hint: str) -> str:
    return hint[0].upper() + hint[1:]
