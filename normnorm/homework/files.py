"""From a teacher's story and scenario to a file."""

import base64
import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from normnorm.core import limits
from normnorm.core import numeric as xp
from normnorm.core.changes import Setting
from normnorm.core.naming import is_misnamed
from normnorm.core.practice.story import about_typed, typed_numbers
from normnorm.core.practice.words import LONGEST_STORY, Story
from normnorm.examples import examples
from normnorm.homework import canvas, moodle, paper
from normnorm.homework.versions import Version, versions
from normnorm.link_text import Key, path_and_query, read_choice, read_number, read_toggle, read_words, resolve

VERSIONS = limits.whole(1, 1000)
DOMAINS = {
    "mu0": limits.MEAN,
    "tau0": limits.SD,
    "sigma": limits.SD,
    "n": limits.SIZE,
    "ybar": limits.MEAN,
    "level": limits.LEVEL,
}
UNNAMED = {"name": "", "unit": ""}
PRIOR = {"mu0": "mean", "tau0": "SD"}
NOT_FOR_XML = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Format(NamedTuple):
    title: str
    suffix: str
    write: Callable[[list[Version]], bytes]


FORMATS = {
    "moodle": Format("Moodle", ".xml", moodle.write),
    "canvas": Format("Canvas", ".zip", canvas.write),
    "csv": Format("Paper (CSV)", ".csv", paper.write),
}


def from_values(values: Mapping[str, object], count: object, format: str) -> bytes:
    """`values` has the keys of a link: the scenario's, and perhaps `story` and `seed`."""
    if format not in FORMATS:
        raise ValueError(f"format must be one of {', '.join(FORMATS)}; got {format!r}.")
    story, base = _scenario(values)
    seed = limits.SEED.check("seed", values.get("seed", 1))
    return FORMATS[format].write(versions(story, base, int(VERSIONS.check("versions", count)), int(seed)))


def from_link(link: str, versions: int, format: str) -> bytes:
    return from_values(_linked(link), versions, format)


def advice_on(link: str) -> str:
    """What the page would say of a number typed into the link's story, or nothing."""
    story, base = _scenario(_linked(link))
    numbers = typed_numbers(xp, story.scene, base)
    return about_typed(numbers) if numbers else ""


def download(versions: object, format: str, **values: object) -> dict[str, str]:
    """Answers the page's request."""
    content = from_values(values, versions, format)
    return {"name": f"homework-{format}{FORMATS[format].suffix}", "base64": base64.b64encode(content).decode()}


def _scenario(values: Mapping[str, object]) -> tuple[Story, Setting]:
    base = Setting(**{key: domain.check(key, values.get(key)) for key, domain in DOMAINS.items()})
    return Story(*(_words(key, values.get(key, "")) for key in ("story", "name", "unit"))), base


def _words(key: str, value: object) -> str:
    if not isinstance(value, str) or len(value) > LONGEST_STORY or NOT_FOR_XML.search(value):
        raise ValueError(f"{key} must be plain text of at most {LONGEST_STORY} characters.")
    return " ".join(value.split())


def link_keys() -> dict[str, Key]:
    """Those of What if that homework uses. A test holds them to the page's own declarations."""
    given = {key: example.values for key, example in examples("known").items()}
    first = next(iter(given))
    sets = {key: values or UNNAMED | dict.fromkeys(PRIOR) for key, values in given.items()}
    defaults = given[first] | {"story": "", "seed": 1}
    numbers = {
        key: Key(defaults[key], partial(read_number, domain=domain), optional=key in PRIOR)
        for key, domain in (DOMAINS | {"seed": limits.SEED}).items()
    }
    return {
        "example": Key(first, partial(read_choice, options=given), sets=sets),
        **numbers,
        **{key: Key(defaults[key], read_words) for key in ("story", *UNNAMED)},
        **{key: Key(False, read_toggle) for key in ("unset", "mu0_rests", "tau0_rests")},
    }


def _linked(link: str) -> dict[str, object]:
    path, query = path_and_query(link)
    if not query and "/" not in path:
        raise ValueError(f"{link!r} is not a link. Press Copy link on Explore or What if, and put it in quotes.")
    if "s_max" in query or re.search(r"(unknown_sd|mcmc|_groups|your_data|lessons)(\.html)?/?$", path):
        raise ValueError("Homework is on one mean with a known SD. Copy the link from Explore or What if.")
    if query.get("batches", "").strip():
        raise ValueError(
            "The link holds several batches of data, and homework needs one sample. "
            "Press “Join the batches into one sample”, and copy the link again."
        )
    values = resolve(link_keys(), query)
    if unset := [key for key in PRIOR if values[key] is None or values["unset"] or values[f"{key}_rests"]]:
        what = "no prior" if len(unset) == len(PRIOR) else f"no prior {PRIOR[unset[0]]}"
        raise ValueError(
            f"The link has {what} yet: it does not set {' or '.join(unset)}. Set it, and copy the link again."
        )
    start = examples("known")[values["example"]].values
    return values | (UNNAMED if start and is_misnamed(xp, values, start, start["sigma"]) else {})
