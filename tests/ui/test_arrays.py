"""Live lists, run as the browser runs them, against NumPy and SciPy."""

import operator
import random

import numpy as np
from scipy import special

from normnorm import ui
from normnorm.ui.numpy_functions import FUNCTIONS, UFUNCS
from normnorm.ui.script import Program
from tests.support.formulas import evaluate, run_host, state

X, Y, A = ui.array(state("x")), ui.array(state("y")), state("a")
RNG = np.random.default_rng(1)
CASES = [
    {"x": RNG.normal(0, 3, size).tolist(), "y": RNG.uniform(0.1, 0.9, size).tolist(), "a": RNG.uniform(0.5, 3)}
    for size in (3, 4, 9, 30)
]
CASES.append({"x": [2.5, -1.0, 0.0, 2.5, 1.5, -0.5, 4.0], "y": [0.5, 1.0, 0.0, 2.0, 1.5, 3.0, 2.0], "a": 2.5})
# Each is run on live values and on NumPy's.
EXPRESSIONS = """
    np.where(x > a, x, -y); np.where(a > 1, x, 0); np.where(x > 0, 1, a); np.clip(x, -1, a); x.clip(None, y)
    np.round(x); np.around(x, 1); x.round(2); np.linspace(-a, a, 7); np.linspace(0, a, 4, endpoint=False)
    np.linspace(a, 9, 1); np.linspace(0, 1) ** a; np.full_like(x, a); np.zeros_like(x); np.ones_like(x); np.size(x)
    np.sum(x); np.sum(x > 0); np.sum(a); x.prod(); np.cumsum(x); np.cumprod(y); np.mean(x); np.mean(x > y); x.size
    np.average(x, weights=y); np.var(x); np.std(x, ddof=1); np.max(x); np.amax(y); np.min(x); np.amin(y); x @ y
    np.argmax(x); np.argmin(x); np.argmax(np.log(x)); np.max(np.log(x)); np.count_nonzero(x); np.any(x > 3)
    np.all(y > 0.2); np.dot(x, 2); np.diff(x); np.trapezoid(y, x); np.trapezoid(y, dx=a); np.sort(x); np.median(x)
    x[np.argsort(x)]; np.quantile(x, [0, 0.3, 1]); np.percentile(x, 10 * a); np.interp(x, np.cumsum(y + 0.1) - 2, x)
    np.searchsorted(np.sort(x), x); np.searchsorted(np.sort(x), a, side="right"); np.histogram(x, 4)[0]
    np.histogram(x, 3, (-2, a), True, y)[0]; np.histogram(x, 5)[1]; np.histogram(0 * x, 3)[0]; np.flip(x)
    np.append(x, a); np.concatenate([x, [1, 2], y]); x[abs(x - 1) < a]; y[(x > 0) & ~(y > 0.5)]; x[x > 99]
    x[-1]; x[-2]; (x + 1)[0]; x[1:]; x[:-1]; x[-2:]; x[::2]; x[1::3]; x[::-1]; x[::-2]; x[[0, -1, 1]]
    x[:3] * [1, 2, 3]; np.array([1, 2, 3]) - x[:3]; (4, 5, 6) / (1 + y[:3]); np.float64(2) * x; np.arange(3) < a
    np.ones((2, 3)) * x[:3] + a; (np.eye(3) * x[:3])[:, 1]; (np.eye(3) + a)[1, 2]; 7 // (y + 1); 7 % (y + 1); 2**x
    np.shape(x); np.ndim(x); np.copy(x); np.flatnonzero(x > 0); (x > 0).astype(float); x.astype(int); x.shape[0]
    np.arange(4.0).clip(1, a); special.binom(9, np.arange(11) + 0 * a); special.gamma(np.arange(1, 9) + 0 * a)
"""
WRITTEN = [code.strip() for line in EXPRESSIONS.strip().splitlines() for code in line.split(";")]


def assert_as_numpy(functions, cases=CASES):
    """Each function of (x, y, a) gives the same on live values as on arrays."""
    results = evaluate([function(X, Y, A) for function in functions.values()], cases)
    for case, row in zip(cases, results, strict=True):
        for (name, function), got in zip(functions.items(), row, strict=True):
            with np.errstate(all="ignore"):
                wanted = np.asarray(function(np.array(case["x"]), np.array(case["y"]), np.float64(case["a"])), float)
            assert np.shape(got) == wanted.shape, name
            np.testing.assert_allclose(np.array(got, float), wanted, rtol=1e-9, atol=1e-12, err_msg=name)


def test_array_functions_and_indexes_mean_what_they_do_in_numpy():
    assert_as_numpy({code: eval(f"lambda x, y, a: {code}", {"np": np, "special": special}) for code in WRITTEN})
    assert [f.__name__ for f in FUNCTIONS if f"{f.__name__}(" not in EXPRESSIONS] == []


def test_each_ufunc_means_what_it_does_in_numpy_or_scipy():
    def applied(name):
        ufunc = getattr(np, name, None) or getattr(special, name)
        if name.startswith(("bitwise", "invert")):
            return lambda x, y, a: ufunc(*(x > 0, y > 0.5)[: ufunc.nin])
        if name in ("ndtri", "logit", "gamma"):
            return lambda x, y, a: ufunc(y / 4 + 0.01)
        if name in ("beta", "betaln", "binom", "floor_divide", "remainder"):
            return lambda x, y, a: ufunc(x + 0.123, y + a)
        return lambda x, y, a: ufunc(*(x, y)[: ufunc.nin])

    assert_as_numpy({name: applied(name) for name in UFUNCS.keys() - {"clip", "bitwise_xor"}})


def test_random_chains_of_array_arithmetic_mean_what_they_do_in_numpy():
    steps = [operator.add, operator.sub, operator.mul, np.maximum, lambda u, v: u / (1 + v**2)]
    steps += [lambda u, v: np.where(u > v, u, np.tanh(v)), lambda u, v: u - np.mean(v), lambda u, v: u + np.max(v)]
    steps += [lambda u, v: special.gammaln(1 + abs(u)) - v]

    def chain(seed):
        def run(x, y, a):
            rng, values = random.Random(seed), [x, y, a, np.cumsum(y), x[::-1], 2.5]
            for _ in range(8):
                values.append(rng.choice(steps)(rng.choice(values[-3:]), rng.choice(values)))
            return values[-1]

        return run

    assert_as_numpy({f"seed {seed}": chain(seed) for seed in range(60)})


def test_the_log_gamma_is_scipys_from_tiny_to_vast():
    points = np.concatenate([np.geomspace(1e-300, 1e300, 61), np.arange(-6, 30, 0.25), [np.inf]])
    [got] = evaluate(ui.log_gamma(X), [{"x": points.tolist()}])
    np.testing.assert_allclose(got, special.gammaln(points), rtol=1e-14, atol=1e-14)


def test_a_list_may_have_a_live_length():
    lists = [ui.arange(A), ui.arange(1, A, 0.5), ui.arange(A, 0, -2), ui.linspace(0.1, 0.7, A)]
    for n, got in zip((0, 1, 8), evaluate(lists, [{"a": n} for n in (0, 1, 8)]), strict=True):
        wanted = [np.arange(n), np.arange(1, n, 0.5), np.arange(n, 0, -2), np.linspace(0.1, 0.7, n)]
        assert got == [values.tolist() for values in wanted]


def test_lists_that_turn_out_to_differ_in_length_give_no_number():
    [got] = evaluate([np.sum(X + Y), np.sum(Y + X), np.sum(X[Y > 0])], [{"x": [1, 2, 3], "y": [1, 2]}])
    assert np.isnan(got).all()


def loops_in(value):
    program = Program()
    program.number_of(value)
    return [formula for formula in program.formulas() if "for(" in formula]


def test_a_chain_of_arithmetic_is_one_loop_but_random_draws_are_kept():
    assert len(loops_in(np.exp((A - 1) * np.log(X) + 3 * np.log(1 - X)) / 2)) == 1
    draws = A + 2 * ui.normal_quantile(ui.noise(1, 0, ui.arange(100)))
    assert ["host." in formula for formula in loops_in(draws) if '$("a")' in formula] == [False]


def test_the_quick_search_picks_what_a_mask_does():
    live = [*ui.draws_between(-1, A, X, Y, count=6), *ui.draws_between(-1, A, X), ui.nearest_draw(A, X, count=3)]
    for case, got in zip(CASES, evaluate(live, CASES), strict=True):
        x, y, a = np.array(case["x"]), np.array(case["y"]), case["a"]
        near = np.flatnonzero((x[:6] >= -1) & (x[:6] <= a))
        near = near[np.argsort(x[near], kind="stable")]
        nearest = x[np.argmin(abs(x[:3] - a))]
        assert got == [x[near].tolist(), y[near].tolist(), sorted(x[(x >= -1) & (x <= a)]), nearest]


def test_the_quick_search_does_not_go_through_all_draws_when_its_ends_move():
    program = Program()
    program.number_of(ui.draws_between(-1, A, X, Y, count=6))
    moving = [formula for formula in program.formulas() if '$("a")' in formula]
    assert moving
    assert not any(word in formula for formula in moving for word in ("for(", "host.take", "host.order"))
    assert not any("slice" in formula and "host.take" in formula for formula in program.formulas())


def test_axes_hold_the_finite_points_of_a_curve():
    assert evaluate(ui.line([0, 1, 2], 1 / ui.arange(3), ui.PRIOR).y) == [0.5, 1]


def test_a_mark_is_at_fault_only_if_it_has_points_and_none_can_be_drawn():
    def fault(mark):
        program = Program()
        program.number_of([None, mark.drawn])
        sheet = f'new modules["state/formulas.js"].Formulas({program.formulas()}, {{ x: [1, 2], a: 5 }})'
        return f'modules["chart/mark-faults.js"].firstFault({sheet}.read(0), (name) => name === "prior")'

    marks = {
        "Mark 2 of this chart (line, “Prior”) cannot be drawn: it has no point whose y": ui.line(
            X, np.log(-X), ui.PRIOR, "Prior"
        ),
        "(upright) cannot be drawn: it has no point whose x": ui.upright(X[A], ui.PRIOR),
        "“red”, is not one of the theme's": ui.dots(X, X, ui.Pen(ui.where(A > 0, "red", "prior"))),
    }
    sound = [ui.line(X, np.log(X - 1), ui.PRIOR), ui.dots(X[X > A], 0, ui.PRIOR), ui.dots(X[A], [None], ui.PRIOR)]
    said = run_host(f"[{','.join(map(fault, [*marks.values(), *sound]))}]", "state/formulas.js", "chart/mark-faults.js")
    assert [words in message for words, message in zip(marks, said, strict=False)] == [True] * 3
    assert said[3:] == [""] * 3
