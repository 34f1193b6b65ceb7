"""A problem in words: its story, what is asked, a question of meaning, and the worked solution."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from normnorm.core.numeric import Namespace, Value
from normnorm.core.practice.problems import QUESTION_STREAM, STORY_STREAM, Problem, pick

LONGEST_STORY = 600

Text: TypeAlias = Any  # A string, or in the browser a live one.


class Story(NamedTuple):
    scene: Text
    name: Text
    unit: Text


# Each is a gain or a change, which may be negative, so that any of the round numbers suit it.
STORIES = (
    Story("A lab tests drivers before and after a night of work.", "Increase in reaction time", "ms"),
    Story("A farm weighs its hens before and after a month on a new diet.", "Weight gain", "g"),
    Story("A small shop records its profit or loss each day.", "Daily profit", "euros"),
    Story("Students take an exam before and after a summer course.", "Gain in score", "points"),
    Story("Students record how much longer they sleep at the weekend.", "Extra sleep", "min"),
    Story("A town compares each home's monthly energy use before and after insulation.", "Energy saved", "kWh"),
)


class Interpretation(NamedTuple):
    prompt: str
    options: tuple[str, str, str]
    right: Any
    """The index of the right option, which in the browser is live."""
    why: str


def story(xp: Namespace, seed: Value, number: Value) -> Story:
    """The stories take turns, so that none comes twice running."""
    turn = (xp.floor(len(STORIES) * xp.noise(seed, STORY_STREAM, 0)) + number) % len(STORIES)
    return Story(*(pick(xp, (turn + 0.5) / len(STORIES), words) for words in zip(*STORIES, strict=True)))


def in_units(xp: Namespace, number: str, unit: Text) -> str:
    return f"{number}{xp.where(unit == '', '', ' ')}{unit}"


def givens(xp: Namespace, problem: Problem, unit: Text, fact: Callable[[str, str], str] = "{} = {}".format) -> str:
    """`fact` writes a symbol with its value."""

    def told(symbol: str, value: Value) -> str:
        return fact(symbol, in_units(xp, f"{value:.12g}", unit))

    return (
        f"The prior for the population mean is Normal, with mean {told('μ₀', problem.mu0)} and "
        f"SD {told('τ₀', problem.tau0)}. Observations are Normal, with known SD {told('σ', problem.sigma)}. "
        f"A sample of {fact('n', f'{problem.n:.12g}')} has mean {told('ȳ', problem.ybar)}."
    )


def credibility(problem: Problem) -> str:
    return f"{100 * problem.level:.12g}%"


def task(problem: Problem) -> str:
    return f"Fill in the table, and find the central {credibility(problem)} credible interval."


def digits_wanted(xp: Namespace, problem: Problem) -> str:
    places = xp.where(
        problem.places == 0,
        "the nearest whole number",
        f"{problem.places:.0f} decimal place{xp.where(problem.places == 1, '', 's')}",
    )
    return f"Give precisions and SDs to 3 significant digits, and the other answers to {places}. Round only at the end."


def placed(problem: Problem, value: Value) -> str:
    """A mean or an end, to the places that are asked."""
    return f"{value:.{problem.places}f}"


def solution(xp: Namespace, problem: Problem, unit: Text) -> list[str]:
    # The weights have enough digits to give the mean, and are rounded first so that they add to 100%.
    places = xp.ceil(xp.log10(xp.maximum(abs(problem.ybar - problem.mu0) / problem.sd, 50))) - 1
    prior_weight = xp.rounded(10 ** (places + 2) * problem.prior_precision / problem.precision) / 10 ** (places + 2)
    mean, lower, upper = (placed(problem, problem.answers[key]) for key in ("posterior_mean", "lower", "upper"))
    return [
        f"Add the precisions: 1/{problem.tau0:.12g}² + {problem.n:.12g}/{problem.sigma:.12g}² = "
        f"{problem.prior_precision:.4g} + {problem.data_precision:.4g} = {problem.precision:.4g}.",
        f"Each SD is 1/√precision. For the prior, the data and the posterior, this gives "
        f"{problem.tau0:.12g}, {problem.se:.4g} and {problem.sd:.4g}.",
        f"Weight each mean by its share of the precision. The posterior mean is {prior_weight:.{places}%} of "
        f"{problem.mu0:.12g} plus {1 - prior_weight:.{places}%} of {problem.ybar:.12g}, which is {mean}.",
        f"For {credibility(problem)}, z = {problem.z:.3f}. The interval is {mean} ± {problem.z:.3f} × "
        f"{problem.sd:.4g}, which is from {lower} to {in_units(xp, upper, unit)}.",
    ]


def interpretation(xp: Namespace, problem: Problem, seed: Value, number: Value) -> Interpretation:
    """No question or reason holds a number that the student has yet to find."""
    level, data_weight = credibility(problem), problem.data_precision / problem.precision
    questions = [
        Interpretation(
            f"Which of these is in your interval with probability {level}?",
            ("One new observation", "The population mean", "The next sample's mean"),
            1,
            "A credible interval is for the population mean. New data vary around that mean, so they need a "
            "wider interval.",
        ),
        Interpretation(
            "Which has more weight in the posterior mean?",
            ("The prior", "The data", "They have the same weight"),
            xp.where(abs(data_weight - 0.5) < 1e-9, 2, xp.where(data_weight > 0.5, 1, 0)),
            "The one with the smaller SD has more precision, and so more weight. Compare τ₀ with σ/√n.",
        ),
        Interpretation(
            "If ȳ were twice as far from μ₀, how wide would your interval be?",
            ("Wider", "Narrower", "Just as wide"),
            2,
            "With σ known, the width depends only on τ₀, σ and n. Changing ȳ moves the centre.",
        ),
        Interpretation(
            f"Compared with your interval, how wide is a {level} interval for one new observation?",
            ("Wider", "Narrower", "Just as wide"),
            0,
            "We are uncertain about the population mean, and a new observation also varies around it, with SD σ.",
        ),
    ]
    chance = xp.noise(seed, QUESTION_STREAM, number)
    prompts, options, rights, whys = zip(*questions, strict=True)
    first, second, third = (pick(xp, chance, texts) for texts in zip(*options, strict=True))
    return Interpretation(
        pick(xp, chance, prompts), (first, second, third), pick(xp, chance, rights), pick(xp, chance, whys)
    )
