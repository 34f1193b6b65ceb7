"""Shows a panel in Streamlit, and passes its requests to Python."""

import gzip
import json
import logging
from collections.abc import Callable
from traceback import format_tb
from typing import Any

import segno
import streamlit as st

from normnorm.panels.index import PAGES
from normnorm.paths import PACKAGE
from normnorm.web.allocation import return_freed_memory
from normnorm.web.bundle import parcel
from normnorm.web.offline import stay_offline

Json = dict[str, Any]
LONGEST_QR_LINK = 2900

stay_offline()
return_freed_memory()
_bridge = (PACKAGE / "web" / "bridge.js").read_text("utf-8")
_runtime, _panel, _reply = (
    st.components.v2.component(f"normnorm_{part}", js=_bridge, isolate_styles=False)
    for part in ("runtime", "panel", "reply")
)


def show(page: str, **handlers: Callable[[Json], Json]) -> None:
    """Each handler replies to requests on the topic of its name, and refuses one by raising ValueError.

    Runtime, panel and reply are separate components, so that the large two are sent once and then cached.
    """
    st.set_page_config(page_title=f"{PAGES[page].title} · normnorm", layout="wide")
    _runtime(data=parcel("runtime"), key="runtime")
    request = _panel(data=parcel(page), key=page, on_request_change=lambda: None).request
    _reply(data=request and _reply_to(request, {"qr": _qr_code} | handlers), key="reply")


def _reply_to(request: Json, handlers: dict[str, Callable[[Json], Json]]) -> bytes:
    def packed(reply: Json) -> bytes:
        text = json.dumps(reply | {"id": request["id"]}, allow_nan=False, separators=(",", ":"))
        return gzip.compress(text.encode(), 1)

    try:
        return packed(handlers[request["topic"]](request["body"]))
    except ValueError as refusal:
        return packed({"error": str(refusal)})
    except Exception as fault:
        # The page waits for a reply, so it must get one. The message is not logged: it may quote a user's data.
        logging.getLogger("normnorm").error("%s\n%s", type(fault).__name__, "".join(format_tb(fault.__traceback__)))
        return packed({"error": "The server could not do that, through a fault in normnorm. Nothing was changed."})


def _qr_code(body: Json) -> Json:
    if len(body["link"]) > LONGEST_QR_LINK:
        raise ValueError("This link is too long for a QR code. Shorten the names, or copy it.")
    return {"image": segno.make_qr(body["link"], error="l").svg_data_uri(light="white", omitsize=True)}
