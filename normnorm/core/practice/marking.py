"""What can truly be said of a student's answers. Each step is judged against the student's own earlier boxes."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from operator import and_, or_
from typing import Any, NamedTuple, TypeAlias

from normnorm.core.numeric import Namespace, Truth, Value
from normnorm.core.practice.problems import Problem
from normnorm.core.practice.slips import Step, steps

RIGHT = "right"
ROUNDED = "rounded"  # Off only by rounding, here or in an earlier box. It earns its mark.
CARRIED = "carried"  # The right method, on another box that is wrong.
WRONG = "wrong"
EMPTY = "empty"

Mark: TypeAlias = Any  # One of those five words, which in the browser is live.


class Verdict(NamedTuple):
    step: Step
    marks: list[Mark]
    """One for each of the step's boxes."""
    slips: list[tuple[Truth, str]]
    """Whether each slip explains the whole step, and its hint. Two do only if the digits can't tell them apart."""


def earns(mark: Mark) -> Truth:
    return _any(mark == word for word in (RIGHT, ROUNDED))


def verdicts(xp: Namespace, problem: Problem, given: Mapping[str, Value]) -> list[Verdict]:
    """`given` has every box, unset where it is empty."""
    filled = {key: xp.is_set(value) for key, value in given.items()}
    typed = {key: xp.where(filled[key], given[key], right) for key, right in problem.answers.items()}
    # No formula can be carried on from a precision or an SD that is not positive.
    own = {
        key: xp.where(typed[key] > 0, typed[key], right) if key.endswith(("precision", "sd")) else typed[key]
        for key, right in problem.answers.items()
    }
    sound: dict[str, Truth] = {}
    unexplained: dict[str, Any] = {}  # Wrong, and not by a typical slip.
    judged: dict[str, Verdict] = {}
    for step in steps(xp, problem, own):
        answers = [typed[key] for key in step.keys]
        slips = _slips(xp, step, answers, _all(filled[key] for key in step.keys))
        slipped = _any(fits for fits, _ in slips)
        followed = xp.where(_all(sound[key] for key in step.uses), ROUNDED, CARRIED)
        marks: list[Mark] = [
            xp.where(filled[key], _mark(xp, step, box, answers[box], slipped, followed), EMPTY)
            for box, key in enumerate(step.keys)
        ]
        if step.keys[0].endswith("sd"):
            # An SD and its precision agree whichever was worked out first. If only the SD is a typical slip, it was.
            (precision,) = step.uses
            came_first = (marks[0] == CARRIED) & slipped & unexplained[precision]
            marks = [xp.where(came_first, WRONG, marks[0])]
            judged[precision].marks[0] = xp.where(came_first, CARRIED, judged[precision].marks[0])
        sound |= {key: earns(mark) | (mark == EMPTY) for key, mark in zip(step.keys, marks, strict=True)}
        wrong = _any(mark == WRONG for mark in marks)
        unexplained[step.keys[0]] = xp.where(slipped, False, wrong)
        judged[step.keys[0]] = Verdict(step, marks, [(wrong & fits, hint) for fits, hint in slips])
    return list(judged.values())


def _mark(xp: Namespace, step: Step, box: int, answer: Value, slipped: Truth, followed: Mark) -> Mark:
    right, carried = step.right[box], [way[box] for way in step.carried]
    rounding = 0.501 * _last_digit(xp, step, answer)
    cases = [
        (abs(answer - right) <= step.tolerance(right), RIGHT),
        (_any(abs(answer - value) <= step.tolerance(value) for value in carried), followed),
        (slipped, WRONG),
        (abs(answer - right) <= rounding, ROUNDED),
        (_any(abs(answer - value) <= rounding for value in carried), followed),
    ]
    mark: Mark = WRONG
    for fits, earned in reversed(cases):
        mark = xp.where(fits, earned, mark)
    return mark


def _slips(xp: Namespace, step: Step, answers: Sequence[Value], complete: Truth) -> list[tuple[Truth, str]]:
    """A slip fits if it gives every box, and no other slip gives them better."""
    rounding = 0.501 * reduce(xp.minimum, (_last_digit(xp, step, answer) for answer in answers))
    misses = [
        xp.where(
            slip.possible, reduce(xp.maximum, (abs(a - b) for a, b in zip(answers, slip.values, strict=True))), math.inf
        )
        for slip in step.slips
    ]
    best = reduce(xp.minimum, [*misses, math.inf])
    tolerance = step.tolerance(answers[0])
    allowed = xp.minimum(xp.clamp(rounding, tolerance, 2 * tolerance), best + rounding)
    return [(complete & (miss <= allowed), slip.hint) for miss, slip in zip(misses, step.slips, strict=True)]


def _last_digit(xp: Namespace, step: Step, answer: Value) -> Value:
    """The unit to which an answer was rounded: 0.01 for 0.03."""
    leading = step.leading_digit(xp)
    last = leading / 1000
    for unit in (leading / 100, leading / 10, leading):
        last = xp.where(abs(answer / unit - xp.rounded(answer / unit)) < 1e-6, unit, last)
    return last


def _all(conditions: Iterable[Truth]) -> Truth:
    return reduce(and_, conditions, True)


def _any(conditions: Iterable[Truth]) -> Truth:
    return reduce(or_, conditions, False)
