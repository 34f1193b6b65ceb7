import pytest

from tests.support.scripts import run_the_code


def test_a_script_takes_numbers_too_large_for_an_integer(site, tmp_path):
    large = {"mu0": 3e19, "tau0": 4e19, "n": 12, "ybar": 5e19, "sd": 3123456789e9, "s_max": 9e19}
    visit = site("unknown_sd", **large)
    assert run_the_code(visit, "Python", tmp_path)["m"][0] == pytest.approx(5e19, rel=0.001)
    visit.click("brms", "radio")
    script = visit.page.get_by_role("group", name="brms script").inner_text()
    assert '"normal(30000000000000000000.0, 40000000000000000000.0)"' in script
    assert '"uniform(0, 90000000000000000000.0)", class = "sigma", lb = "0", ub = "90000000000000000000.0"' in script


def test_jags_is_tuned_for_long_enough_to_sample_an_sd_in_the_billions(site, tmp_path):
    visit = site("unknown_sd", mu0=3e10, tau0=4e10, n=12, ybar=5e10, sd=3e10, s_max=9e11)
    exact = run_the_code(visit, "R", tmp_path)["s"]
    assert run_the_code(visit, "RJAGS", tmp_path)["s"] == pytest.approx(exact, rel=0.04)
