"""The batches in a link to Explore, as one sample."""

from typing import Any

from normnorm.core.batches import pooled
from normnorm.core.limits import MEAN, SIZE
from normnorm.core.sample import Sample
from normnorm.link_text import read_number, require
from normnorm.parts.known.batches import MOST_EARLIER


def all_at_once(earlier: str, latest: Sample, latest_is_empty: bool) -> Sample:
    """With the first prior, it gives the posterior that the batches give in turn."""
    rows = [line.split("\t") for line in earlier.splitlines() if line.strip()]
    allowed = f"up to {MOST_EARLIER} lines, each a size and a mean with a tab between them"
    require(len(rows) <= MOST_EARLIER and all(len(row) == 2 for row in rows), "batches", allowed, earlier)
    batches = [(read_number("A size in batches", n, SIZE), read_number("A mean in batches", y, MEAN)) for n, y in rows]
    if not (batches and latest_is_empty):
        batches.append((latest.n, latest.mean))
    together: tuple[Any, Any] = (0, 0)
    for batch in batches:
        together = pooled(together, batch)
    return Sample(n=together[0], mean=together[1])
