"""A model and its data as the values of a link, and back again.

Every value is spelled out, so that a page never puts a suggestion in its place.
"""

import re
from collections.abc import Mapping
from dataclasses import astuple
from typing import Any, TypeAlias

from normnorm.core.distributions import Distribution, Flat, Normal
from normnorm.core.limits import MEAN, SD
from normnorm.core.mean_priors import WEIGHT, Discrete, StudentT
from normnorm.core.numeric import Floats
from normnorm.core.sample import Sample
from normnorm.core.scale_priors import Jeffreys, ScalePrior
from normnorm.figures.api import KnownSD, ManyGroups, TwoGroups, UnknownSD
from normnorm.figures.batches import all_at_once
from normnorm.link_text import read_groups, read_number
from normnorm.parts.priors.discrete import MOST_VALUES
from normnorm.parts.priors.heavy_tailed import MATCHED
from normnorm.parts.scale_prior import ONE_SAMPLE_FAMILIES

Values: TypeAlias = Mapping[str, Any]
Model: TypeAlias = KnownSD | UnknownSD | TwoGroups | ManyGroups


def known_sd(model: KnownSD, sample: Sample) -> Values:
    return {**_mean_prior(model.prior), **_known_sample(model, sample)}


def other_shape(model: KnownSD, sample: Sample) -> tuple[Values, Values]:
    """The values for a prior that is not Normal, and those of a Normal prior to show beside it."""
    prior, values = model.prior, {"tab": "shapes", "mine": True, **_known_sample(model, sample)}
    if isinstance(prior, StudentT):
        matched = StudentT(prior.df, 0, prior.scale).interval(MATCHED)[1] / Normal(0, 1).interval(MATCHED)[1]
        t = {"my_shape": "t", "t_df": prior.df, "mu0": prior.centre, "t_scale": prior.scale}
        return values | t, {"tau0": _rounded_sd(matched)}
    if isinstance(prior, Discrete):
        if prior.values.size > MOST_VALUES:
            raise ValueError(f"A live figure takes up to {MOST_VALUES} values; got {prior.values.size:,}. Use plot.")
        bars = "\n".join(f"{x!r}\t{w!r}" for x, w in zip(prior.values.tolist(), prior.weights.tolist(), strict=True))
        beside = {"mu0": float(f"{prior.mean:.12g}"), "tau0": _rounded_sd(prior.sd or model.sigma)}
        return values | {"my_shape": "discrete", "bars": bars}, beside
    return values | {"my_shape": "flat"}, {"mu0": sample.mean, "tau0": model.sigma}


def _rounded_sd(sd: float) -> float:
    return min(max(float(f"{sd:.4g}"), SD.lo), SD.hi)


def _known_sample(model: KnownSD, sample: Sample) -> Values:
    return {"sigma": model.sigma, "n": sample.n, "ybar": sample.mean}


def unknown_sd(model: UnknownSD, sample: Sample) -> Values:
    model.posterior(sample)  # Refuses data that have no posterior.
    m = {"m_prior": "flat"} if isinstance(model.m, Flat) else {"m_prior": "normal", **_mean_prior(model.m)}
    return {**m, **_scale_prior("s", model.s), **_sample(sample)}


def two_groups(model: TwoGroups, a: Sample, b: Sample, names: list[str]) -> Values:
    model.posterior(a, b)  # Refuses data that have no posterior.
    priors = {**_mean_prior(model.m), **_scale_prior("s", model.s), "sds": "shared" if model.shared_sd else "separate"}
    return {**priors, **_sample(a, "_a"), **_sample(b, "_b"), "label_a": names[0], "label_b": names[1]}


def many_groups(model: ManyGroups, estimates: Floats, errors: Floats, names: list[str]) -> Values:
    if isinstance(model.tau, Distribution):
        spread = {"tab": "learn", **_scale_prior("tau", model.tau)}
    else:
        spread = {"tab": "fixed", "tau": model.tau}
    return {**_mean_prior(model.mu), **spread, "groups": list(zip(names, estimates, errors, strict=True))}


def _mean_prior(prior: Distribution) -> Values:
    if not isinstance(prior, Normal):
        raise ValueError(f"In a live figure, the prior on the mean must be a Normal; got {prior!r}.")
    return {"mu0": prior.mean, "tau0": prior.sd}


def _scale_prior(scale: str, prior: ScalePrior | Jeffreys) -> Values:
    key, family = next((key, family) for key, family in ONE_SAMPLE_FAMILIES.items() if isinstance(prior, family.kind))
    arguments = zip(family.arguments, astuple(prior), strict=True)
    return {f"{scale}_prior": key} | {f"{scale}_{argument}": value for argument, value in arguments}


def _sample(sample: Sample, suffix: str = "") -> Values:
    return {f"n{suffix}": sample.n, f"ybar{suffix}": sample.mean, f"sd{suffix}": sample.sd or 0}


def read(kind: str, values: Values) -> tuple[Model, tuple[Any, ...]]:
    """The model that a page shows, and the arguments of its `posterior`. `kind` is the page's model, or its name."""
    if kind not in ("known", "unknown", "two_groups", "many_groups"):
        raise ValueError(f"The page {kind} has no one model and sample to give to Python.")
    if kind == "unknown" and values["m_prior"] == "flat":  # It needs no mu0 or tau0, so those may be unset.
        return UnknownSD(Flat(), _read_scale_prior("s", values)), (_read_sample(values),)
    if values.get("unset"):
        raise ValueError("The figure's prior is not set yet. Move its sliders, or give mu0 and tau0.")
    if values.get("drawn_from"):
        raise ValueError("The figure is showing its own measurements. Press Stop measuring to return to the sample.")
    prior = Normal(*_given(values, "mu0", "tau0"))
    if kind == "known":
        sigma, n, ybar = _given(values, "sigma", "n", "ybar")
        sample = all_at_once(values.get("batches") or "", Sample(n=n, mean=ybar), bool(values.get("batch_empty")))
        shown = _read_shape(values) if values.get("tab") == "shapes" else prior
        return KnownSD(shown, sigma), (sample,)
    if kind == "unknown":
        return UnknownSD(prior, _read_scale_prior("s", values)), (_read_sample(values),)
    if kind == "two_groups":
        model = TwoGroups(prior, _read_scale_prior("s", values), values["sds"] == "shared")
        return model, (_read_sample(values, "_a"), _read_sample(values, "_b"))
    tau = _given(values, "tau")[0] if values["tab"] == "fixed" else _read_scale_prior("tau", values)
    return ManyGroups(prior, tau), _read_groups(values["groups"], values["left_out"])


def _given(values: Values, *keys: str) -> list[Any]:
    if missing := [key for key in keys if values[key] is None]:
        raise ValueError(
            f"The link leaves {' and '.join(missing)} for the page to choose, so Python does not know the model yet. "
            "Give every value, as Copy link does, or move a slider in the figure."
        )
    return [values[key] for key in keys]


def _read_shape(values: Values) -> Flat | StudentT | Discrete:
    shape = values["my_shape" if values["mine"] else "shape"]
    if shape == "flat":
        return Flat()
    if shape == "t":
        return StudentT(*_given(values, "t_df", "mu0", "t_scale"))
    rows = [re.split(r"[\s,;]+", line.strip()) for line in _given(values, "bars")[0].strip().splitlines()]
    if any(len(row) != 2 for row in rows):
        raise ValueError("bars must have a value and a weight on each line, with a tab between them.")
    points = [read_number("A value in bars", row[0], MEAN) for row in rows]
    return Discrete(points, [read_number("A weight in bars", row[1], WEIGHT) for row in rows])


def _read_scale_prior(scale: str, values: Values) -> Any:
    family = ONE_SAMPLE_FAMILIES[values[f"{scale}_prior"]]
    return family.kind(*_given(values, *(f"{scale}_{argument}" for argument in family.arguments)))


def _read_sample(values: Values, suffix: str = "") -> Sample:
    n, ybar, sd = _given(values, f"n{suffix}", f"ybar{suffix}", f"sd{suffix}")
    return Sample(n=n, mean=ybar, sd=sd)


def _read_groups(groups: str | list[list[Any]], left_out: str) -> tuple[list[float], list[float]]:
    """An example's groups are rows already, and a link's are lines of text."""
    rows = read_groups("groups", groups) if isinstance(groups, str) else groups
    used = [row for place, row in enumerate(rows) if str(place) not in left_out.split("_")]
    return [float(row[1]) for row in used], [float(row[2]) for row in used]
