import re
from statistics import NormalDist

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from normnorm import ui
from normnorm.core import numeric as xp
from normnorm.core.changes import Setting
from normnorm.core.practice.marking import CARRIED, EMPTY, RIGHT, ROUNDED, WRONG, earns, verdicts
from normnorm.core.practice.problems import Problem, for_homework, round_numbers, varied
from normnorm.core.practice.slips import hidden_slips, steps
from normnorm.core.practice.words import solution
from tests.support.formulas import evaluate, state

# As the first release showed them: (seed, problem) and (μ0, τ0, σ, n, ȳ, level).
RELEASED = {
    (1, 1): (175, 10, 30, 36, 195, 0.99),
    (1, 2): (105, 10, 40, 64, 92, 0.95),
    (1, 3): (175, 3, 12, 36, 167, 0.95),
    (1, 4): (200, 8, 20, 25, 188, 0.9),
    (0, 17): (155, 3, 16, 64, 149, 0.9),
    (77, 3): (195, 2, 40, 100, 209, 0.99),
    (2024, 40): (85, 6, 30, 100, 73, 0.99),
    (999_999_999, 999_999): (90, 6, 12, 9, 102, 0.95),
}
# And on a teacher's own scenario, with seed 3 and problem 40.
RELEASED_OWN = {
    (98.6, 0.3, 1, 208, 97.7, 0.98): (98.6, 0.33, 1.1, 72, 97.68, 0.98),
    (88, 5, 15, 6, 91, 0.95): (88, 5.7, 17, 8, 100.3, 0.95),
    (0, 1, 1, 10, 50, 0.9): (0, 1.1, 1.1, 6, 3.68, 0.9),
}
SETTINGS = [round_numbers(xp, 1, number) for number in range(1, 201)]


def is_fair(setting):
    problem = Problem(xp, setting)
    return not hidden_slips(xp, steps(xp, problem, problem.answers))


FAIR = list(filter(is_fair, SETTINGS))


def worked(setting, write=float, z=None, **slips):
    """As a student would: each box from those already written, and some of them replaced by slips."""
    mu0, tau0, sigma, n, ybar, level = setting
    z = z or NormalDist().inv_cdf((1 + level) / 2)
    boxes = {}

    def put(key, value):
        boxes[key] = write(slips.get(key, value))
        return boxes[key]

    prior, data = put("prior_precision", 1 / tau0**2), put("data_precision", n / sigma**2)
    total = put("posterior_precision", prior + data)
    put("prior_sd", tau0), put("data_sd", sigma / n**0.5)
    sd = put("posterior_sd", total**-0.5)
    mean = put("posterior_mean", (prior * put("prior_mean", mu0) + data * put("data_mean", ybar)) / total)
    put("lower", mean - z * sd), put("upper", mean + z * sd)
    return boxes


def judge(setting, boxes):
    """Each box's mark, and the hints of the slips that are named."""
    problem = Problem(xp, setting)
    judged = verdicts(xp, problem, dict.fromkeys(problem.answers) | boxes)
    marks = {key: mark for verdict in judged for key, mark in zip(verdict.step.keys, verdict.marks, strict=True)}
    return marks, [hint for verdict in judged for fits, hint in verdict.slips if fits]


def test_a_seed_and_a_problem_keep_their_released_numbers():
    assert {key: round_numbers(xp, *key) for key in RELEASED} == RELEASED
    for base, released in RELEASED_OWN.items():
        assert varied(xp, Setting(*base), 3, 40) == pytest.approx(released, rel=1e-12)


def test_the_browser_draws_the_same_problems():
    states = [{"seed": seed, "number": number} for seed, number in RELEASED]
    base, seed, number = Setting(98.6, 0.3, 1, 208, 97.7, 0.98), state("seed"), state("number")
    drawn = evaluate([round_numbers(ui, seed, number), varied(ui, base, seed, number)], states)
    for (ours, theirs), (key, released) in zip(drawn, RELEASED.items(), strict=True):
        assert tuple(ours) == released
        assert theirs == pytest.approx(varied(xp, base, *key), rel=1e-14)


def test_answers_with_the_digits_that_are_asked_are_right():
    for setting in SETTINGS:
        places = int(Problem(xp, setting).places)
        boxes = {
            key: float(f"{value:.3g}") if key.endswith(("precision", "sd")) else round(value, places)
            for key, value in worked(setting).items()
        }
        assert judge(setting, boxes) == (dict.fromkeys(boxes, RIGHT), [])


@pytest.mark.parametrize("places", [2, 3, 4])
def test_a_right_method_that_rounds_as_it_goes_loses_no_mark(places):
    for setting in FAIR:
        marks, hints = judge(setting, worked(setting, lambda x: round(x, places)))
        assert (all(map(earns, marks.values())), hints) == (True, []), (setting, marks)


def test_rounding_is_called_rounding():
    # The precisions are 0.015625, 0.0625 and 0.078125.
    marks, _ = judge(SETTINGS[3], {"prior_precision": 0.02, "data_precision": 0.07, "prior_sd": 8})
    assert list(marks.values())[:4] == [ROUNDED, WRONG, EMPTY, RIGHT]


def test_a_wrong_z_is_always_named():
    for setting in FAIR:
        for level, z in {0.9: 1.645, 0.95: 1.96, 0.99: 2.576}.items():
            if level != setting.level:
                boxes = worked(setting, z=z)
                marks, hints = judge(setting, boxes | {end: round(boxes[end], 2) for end in ("lower", "upper")})
                assert marks["lower"] == marks["upper"] == WRONG
                assert hints[0].startswith(f"that z is for {level:.0%}")
                # For 95%, the one-tailed z is the z for 90%, and nothing can tell those two apart.
                assert len(hints) == 1 + ((level, setting.level) == (0.9, 0.95)), (setting, hints)


def test_a_slip_is_named_only_if_it_explains_both_ends():
    first = SETTINGS[0]
    assert judge(first, {"lower": 182.24, "upper": 199.76})[1] == ["that z is for 95%; 99% needs z = 2.576."]
    assert "confidence interval" in judge(first, {"lower": 182.12, "upper": 207.88})[1][0]
    assert judge(first, {"lower": 182.12, "upper": 250})[1] == judge(first, {"lower": 182.12})[1] == []


def test_a_slip_that_is_carried_on_is_blamed_once():
    marks, hints = judge(SETTINGS[1], {"posterior_mean": 98.5, "lower": 89.74, "upper": 107.26})
    assert [marks[key] for key in ("posterior_mean", "lower", "upper")] == [WRONG, CARRIED, CARRIED]
    assert hints == ["that is the midpoint; weight each mean by its precision."]
    for setting in FAIR:
        marks, hints = judge(setting, worked(setting, data_precision=setting.sigma**-2))
        assert [key for key, mark in marks.items() if mark == WRONG] == ["data_precision"]
        assert hints == ["that is one observation's precision; multiply it by n."]


@pytest.mark.parametrize(
    ("side", "sd", "hint"),
    [("data", 40 / 64, "that is σ / n"), ("prior", 10**2, "that is a variance"), ("posterior", 15, "that is the sum")],
)
def test_a_slip_in_an_sd_is_blamed_though_the_precision_was_derived_from_it(side, sd, hint):
    marks, hints = judge(SETTINGS[1], {f"{side}_sd": sd, f"{side}_precision": float(f"{sd**-2:.3g}")})
    assert (marks[f"{side}_sd"], marks[f"{side}_precision"]) == (WRONG, CARRIED)
    assert [text[: len(hint)] for text in hints] == [hint]


def test_an_sd_that_is_derived_from_a_wrong_precision_is_carried():
    for precision in (1 / 40**2, 0.9):  # A typical slip, which makes the SD σ, and a number from nowhere.
        marks, _ = judge(SETTINGS[1], {"data_precision": precision, "data_sd": precision**-0.5})
        assert (marks["data_precision"], marks["data_sd"]) == (WRONG, CARRIED)


@pytest.mark.parametrize("ybar", [1, 3000])
def test_the_weights_in_a_solution_add_to_one_and_give_the_mean(ybar):
    problem = Problem(xp, Setting(0, 1, 3, 13, ybar, 0.95))
    prior, data = map(float, re.findall(r"([\d.]+)%", solution(xp, problem, "")[2]))
    assert prior + data == pytest.approx(100)
    assert data / 100 * ybar == pytest.approx(13 / 22 * ybar, abs=0.05 * (9 / 22) ** 0.5)


def test_a_problem_in_which_a_slip_gives_the_right_number_is_not_fair():
    assert not is_fair(Setting(100, 6, 9, 9, 110, 0.95))
    assert all(setting.sigma != setting.n for setting in FAIR)
    assert len(FAIR) > len(SETTINGS) / 2


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.none() | st.floats(-1e50, 1e50).map(lambda x: round(x, 9)), min_size=11, max_size=11))
def test_no_far_off_answer_is_marked_right(numbers):
    right = worked(SETTINGS[0])
    boxes = dict(zip(right, numbers, strict=True))
    for key, mark in judge(SETTINGS[0], boxes)[0].items():
        assert mark != RIGHT or boxes[key] == pytest.approx(right[key], rel=0.013)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.floats(-4, 4), st.floats(-4, 4), st.integers(1, 10**9), st.floats(-100, 100), st.integers(1, 999))
def test_a_varied_problem_keeps_the_story_and_gives_both_sides_weight(log_tau0, log_sigma, n, gap, number):
    base = Setting(50, 10**log_tau0, 10**log_sigma, n, 50 + gap, 0.98)
    for vary in (varied, for_homework):
        problem = Problem(xp, vary(xp, base, 1, number))
        assert (problem.mu0, problem.level, problem.ybar < 50) == (50, 0.98, base.ybar < 50)
        assert 0.1 < problem.data_precision / problem.precision < 0.9
        assert problem.n >= 2
        assert 0.75 < problem.sigma / base.sigma < 1.32
        assert abs(problem.ybar - 50) >= 0.75 * problem.se
