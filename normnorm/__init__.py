"""The Bayesian Normal-Normal model: one mean with its SD known or unknown, two groups, and many groups."""

from normnorm.core.distributions import Flat, Normal, Uniform
from normnorm.core.mean_priors import Discrete, StudentT
from normnorm.core.sample import Sample
from normnorm.core.scale_priors import (
    Exponential,
    HalfCauchy,
    HalfNormal,
    InverseGammaVariance,
    Jeffreys,
    PositiveNormal,
)
from normnorm.data import read_values
from normnorm.figures.api import KnownSD, ManyGroups, TwoGroups, UnknownSD, figure, st_figure

__all__ = [
    "Discrete",
    "Exponential",
    "Flat",
    "HalfCauchy",
    "HalfNormal",
    "InverseGammaVariance",
    "Jeffreys",
    "KnownSD",
    "ManyGroups",
    "Normal",
    "PositiveNormal",
    "Sample",
    "StudentT",
    "TwoGroups",
    "Uniform",
    "UnknownSD",
    "figure",
    "read_values",
    "st_figure",
]
