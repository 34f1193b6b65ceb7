import asyncio

import pytest

from normnorm.data.limits import MAX_BYTES
from normnorm.server import uploads as storing
from normnorm.server.jobs.calls import Busy
from normnorm.server.uploads import Missing, Uploads
from tests.support.waiting import run


async def add(uploads, name, size, offset=0, content=b""):
    async def piece():
        yield content

    return await uploads.add(name, size, offset, piece())


def content_of(uploads, name):
    with uploads.reading({"file": name}) as files:
        return bytes(files["file"])


def test_pieces_that_repeat_or_skip_are_answered_with_where_to_go_on():
    async def story():
        uploads = Uploads()
        assert await add(uploads, "a", 6, 3, b"def") == 0
        assert await add(uploads, "a", 6, 0, b"abc") == 3
        assert await add(uploads, "a", 6, 0, b"abc") == 3
        assert await add(uploads, "a", 6, 5, b"f") == 3
        with pytest.raises(Missing):
            content_of(uploads, "a")
        with pytest.raises(ValueError, match="than the size of this file"):
            await add(uploads, "a", 6, 3, b"defg")
        assert await add(uploads, "a", 6, 3, b"def") == 6
        assert content_of(uploads, "a") == b"abcdef"

    run(story())


def test_large_files_wait_for_room_which_a_read_file_gives_up_and_small_ones_never_need():
    async def story():
        uploads = Uploads()
        for name in "abcd":
            await add(uploads, name, MAX_BYTES, 0, bytes(MAX_BYTES))
        with pytest.raises(Busy):
            await add(uploads, "e", MAX_BYTES)
        assert await add(uploads, "small", 2, 0, b"12") == 2
        uploads.drop("small")
        with uploads.reading({"file": "b"}), pytest.raises(Busy):
            await add(uploads, "e", MAX_BYTES)
        assert await add(uploads, "e", MAX_BYTES, 0, b"1") == 1
        with pytest.raises(Missing):
            content_of(uploads, "b")
        assert len(content_of(uploads, "a")) == MAX_BYTES

    run(story())


def test_a_file_that_is_left_alone_is_erased(monkeypatch):
    monkeypatch.setattr(storing, "KEPT_SECONDS", 0)

    async def story():
        uploads = Uploads()
        await add(uploads, "a", 1, 0, b"1")
        await asyncio.sleep(0.01)
        with pytest.raises(Missing):
            content_of(uploads, "a")

    run(story())
