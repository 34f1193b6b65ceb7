"""Visitors' files, in memory alone, each under a random name that only its sender knows.

Any file that is not in use may be dropped, since its browser still has it and sends it again.
"""

import asyncio
import time
from collections.abc import AsyncIterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from normnorm.data.limits import MAX_BYTES
from normnorm.server.jobs.calls import Busy

ROOM, KEPT_FOR_SMALL_FILES, SMALL_FILE = 100 * 2**20, 20 * 2**20, 2**20
SMALLEST_CHARGE = 2**14  # Bounds the number of files too.
ARRIVING_SECONDS, KEPT_SECONDS = 30, 15 * 60

FULL = "The server is reading other people's files. Yours will be sent as soon as the server is free."


class Missing(Exception):
    """Holds the name of a file that must be sent again."""


@dataclass
class Upload:
    size: int
    expiry: asyncio.TimerHandle
    content: bytearray = field(default_factory=bytearray)
    readers: int = 0
    safe_until: float = 0  # A file that is still arriving, or is yet to be read, is not dropped to make room.

    @property
    def charge(self) -> int:
        return max(self.size, SMALLEST_CHARGE)


class Uploads:
    def __init__(self) -> None:
        self._files: dict[str, Upload] = {}  # The longest unused first.

    async def add(self, name: str, size: int, offset: int, piece: AsyncIterable[bytes]) -> int:
        """Gives how much of the file is here, which is where its sender must go on from."""
        if size > MAX_BYTES:
            raise ValueError(f"This is larger than the limit of {MAX_BYTES >> 20} MB.")
        if name not in self._files:
            if offset:
                return 0
            self._make_room(size)
            self._files[name] = Upload(size, self._expiry(name))
        upload = self._use(name)
        upload.safe_until = time.monotonic() + ARRIVING_SECONDS
        async for chunk in piece:
            if offset != len(upload.content) or self._files.get(name) is not upload:
                break
            if offset + len(chunk) > upload.size:
                raise ValueError("The server received more data than the size of this file. Load it again.")
            upload.content += chunk
            upload.safe_until = time.monotonic() + ARRIVING_SECONDS
            offset += len(chunk)
        return len(upload.content)

    @contextmanager
    def reading(self, names: Mapping[str, str]) -> Iterator[dict[str, bytearray]]:
        """Keeps these files while a request needs them, and gives their contents under the same keys."""
        for name in names.values():
            if name not in self._files or len(self._files[name].content) < self._files[name].size:
                raise Missing(name)
        uploads = {key: self._use(name) for key, name in names.items()}
        for upload in uploads.values():
            upload.readers += 1
        try:
            yield {key: upload.content for key, upload in uploads.items()}
        finally:
            for upload in uploads.values():
                upload.readers -= 1
                upload.safe_until = 0

    def drop(self, name: str) -> None:
        if name in self._files and not self._files[name].readers:
            upload = self._files.pop(name)
            upload.expiry.cancel()
            upload.content = bytearray()  # A stalled piece may still hold the upload.

    def _use(self, name: str) -> Upload:
        upload = self._files[name] = self._files.pop(name)
        upload.expiry.cancel()
        upload.expiry = self._expiry(name)
        return upload

    def _expiry(self, name: str) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(KEPT_SECONDS, self.drop, name)

    def _make_room(self, size: int) -> None:
        room = ROOM if size <= SMALL_FILE else ROOM - KEPT_FOR_SMALL_FILES
        lacking = sum(upload.charge for upload in self._files.values()) + max(size, SMALLEST_CHARGE) - room
        now, to_drop = time.monotonic(), []
        for name, upload in self._files.items():
            if lacking > 0 and not upload.readers and upload.safe_until < now:
                to_drop.append(name)
                lacking -= upload.charge
        if lacking > 0:
            raise Busy(FULL)
        for name in to_drop:
            self.drop(name)
