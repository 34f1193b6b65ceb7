"""The words that tables, plots and figures share."""

from collections.abc import Iterable

from normnorm.core.limits import LEVEL

OVERALL = "Overall mean"


def level_text(level: float) -> str:
    return f"{100 * LEVEL.check('level', level):.15g}%"


def group_names(names: Iterable[object] | None, count: int) -> list[str]:
    """With none given, the groups are numbered from 1."""
    if names is None:
        return [f"Group {number}" for number in range(1, count + 1)]
    if isinstance(names, str | bytes) or not isinstance(names, Iterable):
        raise ValueError(f"names must be a list with one name for each group; got {names!r}.")
    texts = [str(name) for name in names]
    if len(texts) != count:
        raise ValueError(f"names must have one name for each of the {count:,} groups; got {len(texts):,}.")
    return texts
