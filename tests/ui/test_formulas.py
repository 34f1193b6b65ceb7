"""Live values, run as the browser runs them, against Python's own arithmetic."""

import json
import math
import operator
import random

import numpy as np
import pytest

from normnorm import ui
from normnorm.parts.known import Solution
from normnorm.ui.script import Program
from tests.cases import KNOWN, KNOWN_KEYS
from tests.support.formulas import evaluate, run_host, state

X, Y = state("x"), state("y")


def test_the_known_sd_solution_matches_the_reference():
    s = Solution(*map(state, KNOWN_KEYS))
    results = evaluate([s.mean, s.sd, *s.ends, s.new.sd], [{k: case[k] for k in KNOWN_KEYS} for case in KNOWN.values()])
    for got, case in zip(results, KNOWN.values(), strict=True):
        expected = [case[key] for key in ("post_mean", "post_sd", "lower", "upper", "pred_sd")]
        assert got == pytest.approx(expected, rel=1e-12, abs=0)


def test_random_arithmetic_means_what_it_does_in_python():
    rng, pairs = random.Random(1), [(X, 2.5), (Y, -7.25)]
    steps = [operator.add, operator.sub, operator.mul, lambda a, b: a / (abs(b) + 1), lambda a, b: a % (b**2 + 1.5)]
    for _ in range(300):
        (a, plain_a), (b, plain_b) = rng.choice(pairs), rng.choice([*pairs, (-3, -3), (0.5, 0.5)])
        step = rng.choice(steps)
        if abs(result := -step(plain_a, plain_b)) < 1e3:
            pairs.append((-step(a, b), result))
    live, plain = zip(*pairs, strict=True)
    assert evaluate(live, [{"x": 2.5, "y": -7.25}]) == [pytest.approx(plain)]


def test_nested_loops_read_each_others_indices():
    live = ui.each(4, lambda i: ui.total(i + 1, lambda j: (X + i) * j + ui.total(j, lambda k: k * i) + (X + i)))
    plain = [sum((3 + i) * j + sum(k * i for k in range(j)) + (3 + i) for j in range(i + 1)) for i in range(4)]
    root = ui.bisect(lambda y: y * y < X, 0, 9)
    assert evaluate([live, root], [{"x": 3}]) == [[plain, pytest.approx(math.sqrt(3))]]


def test_an_f_string_reads_as_in_python_and_its_other_text_stays_text():
    def words(x):
        return f'{x} {x:.2f} {x:,.0f} {x:.1%} {x:.6g} « normal » {{braces}} "quoted" \\ $(0) § </script>'

    assert evaluate(words(X), [{"x": -1234.5678}]) == [words(-1234.5678)]


def test_a_formula_that_is_used_again_is_written_once():
    doubled = X
    for _ in range(60):
        doubled = doubled + doubled
    program = Program()
    program.number_of(doubled)
    assert len("".join(program.formulas())) < 2000
    assert evaluate(doubled, [{"x": 1}]) == [pytest.approx(2**60)]


def test_a_formula_is_worked_out_only_when_it_is_read_and_an_input_has_changed():
    formulas = '["$(1) ? $(2) : 0", "$(`x`) > 0", "(globalThis.runs++, $(`y`))"]'
    code = f"""(() => {{
        const sheet = new modules["state/formulas.js"].Formulas({formulas}, {{x: 0, y: 1}});
        globalThis.runs = 0;
        return [{{}}, {{y: 2}}, {{x: 1}}, {{x: 2}}, {{y: 3}}].map((to) => (sheet.write(to), [sheet.read(0), runs]));
    }})()"""
    assert run_host(code, "state/formulas.js") == [[0, 0], [0, 0], [2, 1], [2, 1], [3, 2]]


def test_a_loop_does_not_run_again_when_only_its_neighbour_changes():
    program = Program()
    program.number_of([ui.each(5, lambda i: ui.noise(state("seed"), 0, i)), state("x")])
    code = f"""(() => {{
      const sheet = new modules["state/formulas.js"].Formulas({json.dumps(program.formulas())}, {{ seed: 1, x: 0 }});
      const [draws] = sheet.read(0);
      return [{{ x: 1 }}, {{ seed: 2 }}].map((values) => sheet.write(values) && sheet.read(0)[0] === draws);
    }})()"""
    assert run_host(code, "state/formulas.js") == [True, False]


def test_a_histogram_is_numpys():
    values = np.random.default_rng(1).normal(170, 9, 50)
    densities, edges = np.histogram(values, 7, density=True)
    left, right, heights = evaluate(ui.histogram(50, lambda i: ui.array(values)[i], (min(values), max(values)), 7))
    assert [*left, right[-1], *heights] == pytest.approx([*edges, *densities])


def test_a_value_just_under_the_top_edge_is_in_the_last_bin():
    values = ui.array([0.0, np.nextafter(0.9, 0), 0.9, 0.91])
    assert np.floor(np.nextafter(0.9, 0) / (0.9 / 3)) == 3
    assert evaluate(np.histogram(values, 3, (0, 0.9))[0]) == [1, 0, 2]
