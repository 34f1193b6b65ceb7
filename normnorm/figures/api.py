"""What `import normnorm` gives: the core's four models, each with `summary`, `plot` and `figure` added.

Each method imports what it needs when it is called, since pandas, Altair and Streamlit are slow to import.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from normnorm.core import known_sd, many_groups, two_groups, unknown_sd
from normnorm.core.distributions import Normal
from normnorm.core.sample import Data, as_sample
from normnorm.figures.labels import group_names

if TYPE_CHECKING:
    from altair import LayerChart
    from pandas import DataFrame

    from normnorm.figures.live import Figure


class KnownSD(known_sd.KnownSD):
    """Observations are Normal(θ, sigma) with sigma known, and `prior` is the prior on θ."""

    def summary(self, sample: Data) -> DataFrame:
        """The precision, SD and mean of the prior, the data and the posterior."""
        from normnorm.figures import tables

        return tables.known_sd(self, as_sample("sample", sample))

    def plot(self, sample: Data, *, level: float = 0.95, name: str = "", unit: str = "") -> LayerChart:
        """An Altair chart of the prior, the scaled likelihood, the posterior and its credible interval."""
        from normnorm.figures import plots

        return plots.known_sd(self, as_sample("sample", sample), level, name, unit)

    def figure(self, sample: Data, **options: object) -> Figure:
        """The live Explore page. `options` are its link's keys, such as show="chart,n" or unit="cm".

        A prior that is not Normal gets Other shapes on Priors, where `tau0` sets the Normal prior beside it.
        """
        from normnorm.figures import link_values, live

        sample = as_sample("sample", sample)
        if isinstance(self.prior, Normal):
            return live.from_values("explore", link_values.known_sd(self, sample), options)
        values, normal_prior = link_values.other_shape(self, sample)
        return live.from_values("priors", values, {**normal_prior, **options})


class UnknownSD(unknown_sd.UnknownSD):
    """Observations are Normal(m, s), with a prior on each of m and s."""

    def summary(self, sample: Data, *, level: float = 0.95) -> DataFrame:
        """The mean, SD and interval of each prior and each posterior."""
        from normnorm.figures import tables

        return tables.unknown_sd(self, as_sample("sample", sample), level)

    def plot(
        self, sample: Data, *, parameter: Literal["m", "s"] = "m", level: float = 0.95, name: str = "", unit: str = ""
    ) -> LayerChart:
        """An Altair chart of the prior, scaled likelihood and posterior of m, or of the prior and posterior of s."""
        from normnorm.figures import plots

        return plots.unknown_sd(self, as_sample("sample", sample), parameter, level, name, unit)

    def figure(self, sample: Data, **options: object) -> Figure:
        """The live Unknown SD page. `options` are its link's keys, such as show="chart,n" or unit="cm"."""
        from normnorm.figures import link_values, live

        return live.from_values("unknown_sd", link_values.unknown_sd(self, as_sample("sample", sample)), options)


class TwoGroups(two_groups.TwoGroups):
    """Two Normal samples. Each mean has the prior `m`, and their SD, shared or separate, has the prior `s`."""

    def summary(
        self, sample_a: Data, sample_b: Data, *, names: Iterable[object] = ("A", "B"), level: float = 0.95
    ) -> DataFrame:
        """The posterior mean, SD and interval of each group's average, and of their difference."""
        from normnorm.figures import tables

        return tables.two_groups(self.posterior(sample_a, sample_b), group_names(names, 2), level)

    def plot(
        self,
        sample_a: Data,
        sample_b: Data,
        *,
        names: Iterable[object] = ("A", "B"),
        level: float = 0.95,
        name: str = "",
        unit: str = "",
    ) -> LayerChart:
        """An Altair chart of the posterior of the difference, A − B, and its credible interval."""
        from normnorm.figures import plots

        return plots.two_groups(self.posterior(sample_a, sample_b), group_names(names, 2), level, name, unit)

    def figure(
        self, sample_a: Data, sample_b: Data, *, names: Iterable[object] = ("Group A", "Group B"), **options: object
    ) -> Figure:
        """The live Two groups page. `options` are its link's keys, such as show="difference,n_a" or unit="cm"."""
        from normnorm.figures import link_values, live

        samples = as_sample("sample A", sample_a), as_sample("sample B", sample_b)
        return live.from_values("two_groups", link_values.two_groups(self, *samples, group_names(names, 2)), options)


class ManyGroups(many_groups.ManyGroups):
    """Each group's true value is Normal(μ, τ). `mu` is the prior on μ, and `tau` a prior on τ or a fixed number."""

    def summary(
        self,
        estimates: Iterable[float],
        errors: Iterable[float],
        *,
        names: Iterable[object] | None = None,
        level: float = 0.95,
    ) -> DataFrame:
        """The posterior mean, SD and interval of each group, the overall mean, a new group and τ."""
        from normnorm.figures import tables

        posterior = self.posterior(estimates, errors)
        return tables.many_groups(posterior, group_names(names, len(posterior.groups)), level)

    def plot(
        self,
        estimates: Iterable[float],
        errors: Iterable[float],
        *,
        names: Iterable[object] | None = None,
        level: float = 0.95,
        name: str = "",
        unit: str = "",
    ) -> LayerChart:
        """An Altair forest plot: each group's own estimate, and under it the posterior for its true value."""
        from normnorm.figures import plots

        y, e = many_groups.checked_groups(estimates, errors)
        return plots.many_groups(self, y, e, group_names(names, y.size), level, name, unit)

    def figure(
        self,
        estimates: Iterable[float],
        errors: Iterable[float],
        *,
        names: Iterable[object] | None = None,
        **options: object,
    ) -> Figure:
        """The live Many groups page. `options` are its link's keys, such as show="forest,tau" or unit="cm"."""
        from normnorm.figures import link_values, live

        y, e = many_groups.checked_groups(estimates, errors)
        return live.from_values("many_groups", link_values.many_groups(self, y, e, group_names(names, y.size)), options)


def figure(link: str, **options: object) -> Figure:
    """The live figure for a link from **Copy link**. `options` replace its keys, such as show="chart,n"."""
    from normnorm.figures import live

    return live.from_link(link, options)


def st_figure(figure: Figure, key: str | None = None) -> Figure:
    """Show a figure in a Streamlit app, and return it as the user left it.

    With a `key`, new values from Python move the figure that is already there. Without one, they load another.
    """
    from normnorm.figures import in_streamlit

    return in_streamlit.show(figure, key)
