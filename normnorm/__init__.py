"""The Bayesian Normal-Normal model, with the population SD known or unknown."""

from normnorm.data import read_values
from normnorm.distributions import Normal, Uniform
from normnorm.known_sd import KnownSD
from normnorm.sample import Sample
from normnorm.unknown_sd import UnknownSD

__all__ = ["KnownSD", "Normal", "Sample", "Uniform", "UnknownSD", "read_values"]
