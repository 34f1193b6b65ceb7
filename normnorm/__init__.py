"""The Bayesian Normal-Normal model: one mean with its SD known or unknown, two groups, and many groups."""

from normnorm.core.distributions import Normal, Uniform
from normnorm.core.sample import Sample
from normnorm.core.scale_priors import Exponential, HalfCauchy, HalfNormal, InverseGammaVariance, PositiveNormal
from normnorm.data import read_values
from normnorm.figures.api import KnownSD, ManyGroups, TwoGroups, UnknownSD, figure, st_figure

__all__ = [
    "Exponential",
    "HalfCauchy",
    "HalfNormal",
    "InverseGammaVariance",
    "KnownSD",
    "ManyGroups",
    "Normal",
    "PositiveNormal",
    "Sample",
    "TwoGroups",
    "Uniform",
    "UnknownSD",
    "figure",
    "read_values",
    "st_figure",
]
