"""What passes between a page's request and the worker that answers it."""

import gzip
from collections.abc import Mapping
from dataclasses import dataclass

from normnorm.build.document import as_json


class Busy(Exception):
    """There is no room just now. The browser shows the message, and tries again."""


@dataclass(frozen=True)
class Call:
    function: str  # "module:name"
    values: bytes  # Left as JSON, which is several times smaller than its objects while it waits.
    files: Mapping[str, bytearray]  # By argument.


def packed(reply: Mapping[str, object]) -> bytes:
    return gzip.compress(as_json(reply).encode(), 1, mtime=0)
