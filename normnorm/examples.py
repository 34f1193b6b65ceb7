"""The examples in assets/examples/, with the sleep study's summaries worked out from its data."""

import tomllib
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from normnorm.core.numeric import Floats
from normnorm.core.sample import Sample
from normnorm.paths import ASSETS


@dataclass(frozen=True)
class Example:
    title: str
    question: str = ""
    story: str = ""
    source: str = ""
    words: dict[str, str] = field(default_factory=dict)  # Whatever else a page says of it.
    values: dict[str, Any] = field(default_factory=dict)
    observations: tuple[float, ...] = ()


def reaction_times() -> Floats:
    """A row for each person in the sleep study, and a column for each day."""
    reaction, day, person = np.loadtxt(ASSETS / "sleepstudy.csv", delimiter=",", skiprows=1).T
    return np.asarray(reaction[np.lexsort([day, person])].reshape(len(set(person)), -1))


def examples(model: str) -> dict[str, Example]:
    entries = tomllib.loads((ASSETS / "examples" / f"{model}.toml").read_text("utf-8"))
    for entry in entries.values():
        if days := entry.pop("days", None):
            entry["observations"] = np.subtract(*reaction_times()[:, days].T).round(4).tolist()
        if observations := entry.get("observations"):
            sample = Sample.of(observations)
            entry["values"] |= {"n": sample.n, "ybar": sample.mean, "sd": sample.sd}
    return {key: Example(**entry) for key, entry in entries.items()}
