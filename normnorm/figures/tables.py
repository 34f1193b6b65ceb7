"""Each model's summary, as a DataFrame with the rows and columns of the table on its page."""

from collections.abc import Iterable
from itertools import chain

import numpy as np
import pandas as pd

from normnorm.core.distributions import Distribution, Improper
from normnorm.core.known_sd import KnownSD
from normnorm.core.many_groups import Posterior as ManyGroupsPosterior
from normnorm.core.sample import Sample
from normnorm.core.two_groups import Posterior as TwoGroupsPosterior
from normnorm.core.unknown_sd import UnknownSD
from normnorm.figures.labels import OVERALL, level_text

ROWS, COLUMNS = pd.Index(["Precision", "SD", "Mean"]), pd.Index(["Prior", "Data (sample mean)", "Posterior"])


def known_sd(model: KnownSD, sample: Sample) -> pd.DataFrame:
    columns = model.prior, model.likelihood(sample), model.posterior(sample)
    cells = np.transpose([(one.precision, one.sd, one.mean) for one in columns])
    return pd.DataFrame(cells, ROWS.copy(), COLUMNS.copy())


def unknown_sd(model: UnknownSD, sample: Sample, level: float) -> pd.DataFrame:
    posterior = model.posterior(sample)
    names = ["Prior m", "Prior s", "Posterior m", "Posterior s"]
    return _one_row_each(names, [model.m, model.s, posterior.m, posterior.s], level).T


def two_groups(posterior: TwoGroupsPosterior, names: list[str], level: float) -> pd.DataFrame:
    return _one_row_each([*names, "Difference"], [posterior.a, posterior.b, posterior.difference], level)


def many_groups(posterior: ManyGroupsPosterior, names: list[str], level: float) -> pd.DataFrame:
    rows = chain(posterior.groups, [posterior.mu, posterior.new_group, posterior.tau])
    return _one_row_each([*names, OVERALL, "A new group", "τ"], rows, level)


def _one_row_each(names: list[str], distributions: Iterable[Distribution], level: float) -> pd.DataFrame:
    columns = ["Mean", "SD", f"{level_text(level)} from", f"{level_text(level)} to"]

    def row(one: Distribution) -> tuple[float, ...]:
        return one.mean, one.sd, *((np.nan, np.nan) if isinstance(one, Improper) else one.interval(level))

    return pd.DataFrame(np.array([row(one) for one in distributions]), names, columns)
