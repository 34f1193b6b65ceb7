"""The exact figures for Unknown SD."""

from typing import Any

from normnorm import Normal, Sample, Uniform, UnknownSD

Json = dict[str, Any]


def model_and_sample(question: Json) -> tuple[UnknownSD, Sample]:
    model = UnknownSD(Normal(question["mu0"], question["tau0"]), Uniform(question["s_min"], question["s_max"]))
    return model, Sample(n=question["n"], mean=question["ybar"], sd=question["sd"])


def exact_figures(question: Json) -> Json:
    model, sample = model_and_sample(question)
    posterior = model.posterior(sample)
    marginals = {"m": posterior.m, "s": posterior.s, "new": model.predictive(sample)}
    figures = {name: [d.mean, d.sd, *d.interval(question["level"])] for name, d in marginals.items()}
    return {"answer": figures | {"above": 1 - posterior.m.cdf(question["t"])}}
