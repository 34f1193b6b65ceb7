"""A visitor without a browser: it downloads what one would, and speaks Streamlit's protocol. Loopback only."""

import asyncio
import gzip
import json
import re
from collections.abc import Sequence
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect


class Visitor:
    def __init__(self, port: int) -> None:
        self.port, self.page = port, ""
        self._cached: set[str] = set()
        self._panel_id, self._requests = "", 0

    async def arrive(self, files: Sequence[str]) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port, limit=2**22)
        for path in files:
            writer.write(
                f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\nAccept-Encoding: gzip\r\n\r\n".encode()
            )
            headers = await reader.readuntil(b"\r\n\r\n")
            length = re.search(rb"content-length: (\d+)", headers, re.IGNORECASE)
            assert headers.startswith(b"HTTP/1.1 200"), (path, headers)
            assert length
            await reader.readexactly(int(length[1]))
        writer.close()
        self._socket = await connect(
            f"ws://127.0.0.1:{self.port}/_stcore/stream",
            max_size=None,
            open_timeout=None,
            ping_interval=None,
            proxy=None,
        )
        await self.open("")

    async def open(self, page: str) -> None:
        self.page = page
        await self._run(BackMsg())

    async def request(self, topic: str, body: dict[str, Any]) -> dict[str, Any]:
        self._requests += 1
        message = BackMsg()
        trigger = message.rerun_script.widget_states.widgets.add(
            id=f"$$STREAMLIT_INTERNAL_KEY_{self._panel_id}__events"
        )
        value = {"id": self._requests, "topic": topic, "body": body}
        trigger.json_trigger_value = json.dumps([{"event": "request", "value": value}])
        reply: dict[str, Any] = json.loads(gzip.decompress(await self._run(message)))
        assert (reply["id"], reply.get("error")) == (self._requests, None), reply
        return reply

    async def leave(self) -> None:
        await self._socket.close()

    async def _run(self, message: BackMsg) -> bytes:
        message.rerun_script.page_name = self.page
        message.rerun_script.cached_message_hashes.extend(self._cached)
        await self._socket.send(message.SerializeToString())
        reply = b""
        while True:
            frame = await self._socket.recv()
            assert isinstance(frame, bytes)
            forward = ForwardMsg.FromString(frame)
            element = forward.delta.new_element
            assert not element.HasField("exception"), element.exception
            if forward.metadata.cacheable:
                self._cached.add(forward.hash)
            if element.bidi_component.component_name == "normnorm_panel":
                self._panel_id = element.bidi_component.id
            if element.bidi_component.component_name == "normnorm_reply":
                reply = element.bidi_component.bytes
            if forward.HasField("script_finished"):
                return reply
