"""The API and the command line, each beside the plain way to do the same."""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial

import numpy as np
from scipy import integrate, stats

import normnorm as nn
from benchmarks.baselines import yardstick
from benchmarks.report import head, milliseconds, row
from tests.support.servers import Server


def python(*arguments: str) -> Callable[[], object]:
    return partial(subprocess.run, [sys.executable, *arguments], check=True, capture_output=True)


def known(n: int) -> object:
    return nn.KnownSD(nn.Normal(3, 2), 5).posterior(nn.Sample(n=n, mean=4)).interval(0.9)


def unknown(n: int, s_max: float) -> object:
    posterior = nn.UnknownSD(nn.Normal(3, 2), nn.Uniform(0, s_max)).posterior(nn.Sample(n=n, mean=4, sd=5))
    return posterior.m.interval(0.9), posterior.s.interval(0.9)


def one_plain_integral() -> object:
    return integrate.quad(lambda s: s**-6 * np.exp(-75 / s**2) * stats.norm.pdf(4, 3, np.sqrt(4 + s**2 / 7)), 0, 60)


def groups(count: int) -> Callable[[], object]:
    rng = np.random.default_rng(1)
    errors = rng.uniform(1, 3, count)
    estimates, model = rng.normal(5, np.hypot(2, errors)), nn.ManyGroups(nn.Normal(0, 10), nn.HalfCauchy(5))
    return lambda: model.posterior(estimates, errors).groups[0].interval(0.9)


def start(make: Callable[[], Server]) -> None:
    server = make()
    server.start()
    server.process.kill()


def main() -> None:
    values = np.random.default_rng(1).normal(size=10**6)
    interval = partial(stats.norm.interval, 0.9, 3, 2)
    with tempfile.TemporaryDirectory() as folder:
        head("Task", "ms", "Baseline", "Its ms", "× sooner")
        tasks: list[tuple[str, Callable[[], object], str, Callable[[], object]]] = [
            (
                "`import normnorm`",
                python("-c", "import normnorm"),
                "`import scipy.stats`",
                python("-c", "import scipy.stats"),
            ),
            ("Known SD, n = 7", partial(known, 7), "`norm.interval`", interval),
            ("Known SD, n = 1e9", partial(known, 10**9), "`norm.interval`", interval),
            ("Unknown SD, n = 7", partial(unknown, 7, 60), "One `quad` over s", one_plain_integral),
            ("Unknown SD, n = 1e9", partial(unknown, 10**9, 60), "The same", one_plain_integral),
            ("Unknown SD, n = 2, s up to 1e50", partial(unknown, 2, 1e50), "The same", one_plain_integral),
            ("Many groups, 100,000", groups(100_000), "10,000 groups", groups(10_000)),
            (
                "`Sample.of`, 1e6 values",
                partial(nn.Sample.of, values),
                "NumPy's mean and SD",
                lambda: (values.mean(), values.std()),
            ),
            # Before the server, so that it starts with its pages compiled. The opening benchmark times a first start.
            (
                "`normnorm export`",
                python("-m", "normnorm", "export", folder),
                "The yardstick's start",
                partial(start, yardstick),
            ),
            ("`normnorm`, until it answers", partial(start, Server), "The same", partial(start, yardstick)),
        ]
        for task, ours, baseline, theirs in tasks:
            taken, usual = milliseconds(ours, 5), milliseconds(theirs, 5)
            row(task, f"{taken:.3g}", baseline, f"{usual:.3g}", usual / taken)
