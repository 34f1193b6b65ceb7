"""A figure in anyone's Streamlit app."""

from hashlib import sha256
from uuid import uuid4

import streamlit as st

from normnorm.core.limits import check_type
from normnorm.figures import frames
from normnorm.figures.live import Figure


def show(figure: Figure, key: str | None) -> Figure:
    check_type("figure", figure, Figure)
    if key is None:
        key = sha256(figure.link.encode()).hexdigest()
    check_type("key", key, str)

    # New values from Python start a new version, and what the user did to an earlier one no longer counts.
    # So does being left out of a run, after which Streamlit forgets a key, as it does for any widget.
    given = st.session_state.setdefault("normnorm figures", {})
    if key not in st.session_state or given.get(key, {}).get("link") != figure.link:
        given[key] = {"link": figure.link, "version": uuid4().hex}
    version = given[key]["version"]

    component = st.components.v2.component("normnorm_figure", js=frames.script("in_streamlit.js"))
    data = {"frame": figure._frame, "query": figure._query, "version": version}
    left = component(key=key, data=data, on_left_change=lambda: None).get("left")
    return figure._with(left["query"]) if left and left["version"] == version else figure
