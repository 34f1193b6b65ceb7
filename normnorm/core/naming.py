"""Whether an example's name still suits the numbers."""

from collections.abc import Mapping
from typing import Any

from normnorm.core.numeric import Namespace, Value

FAR = 10  # In an example's SDs. Means further than this from its own are about something else.


def is_misnamed(xp: Namespace, now: Mapping[str, Any], example: Any, spread: Value) -> Any:
    """Whether both means have left the example, though its name and unit remain. `spread` is the SD of its data."""
    reach = FAR * xp.maximum(example["tau0"], spread)
    far = (abs(now["mu0"] - example["mu0"]) > reach) & (abs(now["ybar"] - example["ybar"]) > reach)
    return far & (now["name"] == example["name"]) & (now["unit"] == example["unit"])
