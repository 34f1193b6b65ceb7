import json

import numpy as np
import pytest

from normnorm.parts.mcmc.run import USUAL
from normnorm.parts.mcmc.sampling import run_chains
from tests.cases import HARD, UNKNOWN, inputs

SLEEP = {**USUAL, **inputs(UNKNOWN["sleep"]), "s_prior": "uniform", "level": 0.95, "draws": 60, "burn_in": 20}
CASES = {name: HARD[name] for name in ("n_1e9_piled_high", "tiny_units", "n2_vast_bound", "n1_conflict")} | {
    "infinite_sd": {"n": 1, "s_prior": "half_cauchy", "s_scale": 30, "starts": "together", "sd": 0},
    "no_mean": {"n": 2, "m_prior": "flat", "s_prior": "jeffreys"},
    "beyond_floats": {"mu0": -1e20},
    "one_draw": {"chains": 1, "draws": 1, "burn_in": 0, "s_prior": "inverse_gamma", "s_shape": 0.5, "s_rate": 900},
}


@pytest.mark.parametrize("method", ["gibbs", "metropolis", "direct"])
def test_a_hard_run_is_plain_json_and_its_histogram_counts_only_kept_draws(method):
    for name, case in CASES.items():
        settings = SLEEP | case | {"method": method}
        run = json.loads(json.dumps(run_chains(**settings), allow_nan=False))
        for parameter in (run["m"], run["s"]):
            assert parameter["counts"][-1] == np.sum(parameter["by_chain"], axis=0).tolist(), name
            assert (np.diff(parameter["edges"]) > 0).all(), name
            assert sum(parameter["counts"][-1]) <= settings["chains"] * settings["draws"]


def test_under_flat_priors_a_proposal_is_weighed_by_the_likelihood_over_s():
    run = run_chains(**SLEEP | {"method": "metropolis", "m_prior": "flat", "s_prior": "jeffreys", "starts": "together"})
    m, s = (np.array([run[name]["starts"][0], run[name]["proposed"][0][0]]) for name in "ms")
    squares = 17 * SLEEP["sd"] ** 2 + 18 * (m - SLEEP["ybar"]) ** 2
    assert run["log_ratios"][0] == pytest.approx(np.diff(-19 * np.log(s) - squares / (2 * s**2))[0], abs=1e-3)


def test_a_mean_that_does_not_exist_is_not_held_against_the_chains():
    run = run_chains(**SLEEP | CASES["no_mean"] | {"method": "direct", "draws": 2000})
    assert run["m"]["exact"]["mean"] is None
    assert run["m"]["failures"] == run["s"]["failures"] == ""


def test_a_proposal_outside_the_bounds_has_no_ratio_and_one_uphill_is_always_taken():
    run = run_chains(**SLEEP | {"method": "metropolis", "s_max": 30})
    steps = list(zip(run["log_ratios"], run["s"]["proposed"][0], run["moved"][0], strict=True))
    assert all((log is None) == (s > 30) for log, s, _ in steps)
    assert {moved for log, _, moved in steps if log is None} == {False}
    assert {moved for log, _, moved in steps if log is not None and log >= 0} == {True}


@pytest.mark.parametrize(
    ("bad", "words"),
    [({"chains": 9}, "Chains must be"), ({"draws": 300_000}, "at most 1,000,000"), ({"s_prior": "x"}, "one of")],
)
def test_the_server_refuses_what_the_page_would(bad, words):
    with pytest.raises(ValueError, match=words):
        run_chains(**SLEEP | bad)
