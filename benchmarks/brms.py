"""Runs the brms scripts that the pages give, beside the exact answer. Stan takes a minute or more for each."""

import subprocess
import tempfile
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

import normnorm as nn
from benchmarks.report import head, row
from benchmarks.sampling import ERRORS, ESTIMATES
from normnorm.build.site import export
from normnorm.core.distributions import Distribution
from normnorm.core.scale_priors import ScalePrior
from tests.support.servers import launch

MIDGES = nn.Sample.of([1.64, 1.70, 1.72, 1.74, 1.82, 1.82, 1.82, 1.90, 2.08])
BIRTHS = nn.Sample(n=739, mean=7.501123, sd=1.083287), nn.Sample(n=107, mean=7.171308, sd=0.972365)
UNEQUAL = nn.Sample(n=4, mean=6.1, sd=5.2), nn.Sample(n=30, mean=1.9, sd=1.4)
# Debian keeps Boost with the system's headers, where Stan does not look.
FIND_BOOST = 'if (!dir.exists(rstan::rstan_options("boost_lib"))) rstan::rstan_options(boost_lib = "/usr/include")\n'


def schools(tau: ScalePrior | float) -> dict[str, Distribution]:
    exact = nn.ManyGroups(nn.Normal(0, 1000), tau).posterior(ESTIMATES, ERRORS)
    return {"mu": exact.mu, "group_1": exact.groups[0], "new_group": exact.new_group}


def cases() -> list[tuple[str, dict[str, object], dict[str, Distribution]]]:
    """A page, its link, and the exact posteriors of what its script prints."""
    midges = nn.UnknownSD(nn.Normal(1.9, 0.95), nn.InverseGammaVariance(0.5, 0.005)).posterior(MIDGES)
    births = nn.TwoGroups(nn.Normal(7.5, 0.5), nn.HalfNormal(1)).posterior(*BIRTHS)
    unequal = nn.TwoGroups(nn.Normal(0, 10), nn.Uniform(0, 50), shared_sd=False).posterior(*UNEQUAL)
    inverse_gamma = {"tab": "learn", "tau_prior": "inverse_gamma", "tau_shape": 2, "tau_rate": 50}
    return [
        ("unknown_sd", {"example": "midges", "level": 0.95}, {"m": midges.m, "s": midges.s}),
        ("two_groups", {}, {"difference": births.difference}),
        ("many_groups", {"tab": "learn", "tau_prior": "half_cauchy", "tau_scale": 5}, schools(nn.HalfCauchy(5))),
        ("many_groups", {}, schools(10)),
        ("many_groups", inverse_gamma, schools(nn.InverseGammaVariance(2, 50))),
        ("two_groups", {"example": "unequal", "sds": "separate"}, {"difference": unequal.difference}),
    ]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site, page, scripts = export(Path(folder) / "site").parent, launch(playwright).new_page(), []
        for name, link, _ in cases():
            page.goto(f"{site.as_uri()}/{name}.html?{urlencode(link | {'code': 'brms'})}")
            page.get_by_text("Show the code").click()
            scripts.append(page.get_by_role("group", name="brms script").inner_text())

    head("Page", "Quantity", "The worst of its mean, SD and interval is off by, in SDs")
    for (name, link, exact), script in zip(cases(), scripts, strict=True):
        done = subprocess.run(["Rscript", "-"], input=FIND_BOOST + script, capture_output=True, text=True)
        if done.returncode:
            return print(f"This needs brms. On Debian: apt-get install r-cran-brms g++ make\n{done.stderr}")
        for quantity, *figures in map(str.split, filter(str.strip, done.stdout.splitlines())):
            if posterior := exact.get(quantity):
                expected = posterior.mean, posterior.sd, *posterior.interval(0.95)
                off = max(abs(float(got) - wanted) for got, wanted in zip(figures, expected, strict=True))
                row(f"{name}?{urlencode(link)}", quantity, f"{off / posterior.sd:.3f}")


if __name__ == "__main__":
    main()
