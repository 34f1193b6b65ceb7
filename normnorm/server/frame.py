"""Streamlit's own script: the menu, and then the Streamlit page that was chosen.

Our middleware answers for the live pages. On a host that never lets a request reach it, they are shown from here.
"""

from functools import lru_cache
from urllib.parse import urlsplit

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from normnorm.build import bundle, document
from normnorm.build.catalogue import HOME, Entry, Script
from normnorm.paths import APP, PACKAGE
from normnorm.server import internals

CAME_FROM_A_SCRIPT = "_normnorm_came_from_a_script"
THIS_COMPUTER = "localhost", "127.0.0.1", "::1"
MISTAKE = "This page has a mistake. The details are in the server's log."


def show() -> None:
    if "&".join(map("=".join, st.query_params.items())) == internals.ATTACH:
        return
    source = bundle.source()
    shown, chosen = _navigate(source)
    if isinstance(chosen, Script):
        st.session_state[CAME_FROM_A_SCRIPT] = True
        _notice_edits(source.version)
        shown.run()
    elif CAME_FROM_A_SCRIPT in st.session_state:
        _run_in_browser("leave", chosen.path)
    else:
        _show_live_page(source, chosen.name)


def show_error(error: Exception) -> bool:
    """The author, at the computer that runs the server, sees the traceback. Nobody else does."""
    # Streamlit gives no IP address for a connection from this computer, but that may be a proxy's.
    if st.context.ip_address is None and urlsplit(st.context.headers.get("Origin", "")).hostname in THIS_COMPUTER:
        st.exception(error)
    else:
        st.error(MISTAKE)
    return True


def _navigate(source: bundle.Source) -> tuple[StreamlitPage, Entry | Script]:
    """The live pages are registered by their files too, so that `st.page_link` and `st.switch_page` reach them."""
    sections: dict[str, list[StreamlitPage]] = {}
    targets: dict[StreamlitPage, Entry | Script] = {}

    def add(target: Entry | Script, page: StreamlitPage) -> None:
        sections.setdefault(target.menu or Script.menu, []).append(page)
        targets[page] = target

    everything: list[Entry | Script] = [*source.pages.values(), *source.scripts.values()]
    for target in everything:
        page = st.Page(
            target.file,
            title=target.title,
            url_path=target.path,
            default=not target.path,
            visibility="visible" if target.menu else "hidden",
        )
        add(target, page)
    home = source.pages.get(HOME, everything[0])
    add(home, st.Page(APP / "app.py", title="Home", url_path="app.py", visibility="hidden"))
    shown = st.navigation(sections, position="top")
    return shown, targets[shown]


@lru_cache(maxsize=1)
def _notice_edits(_version: str) -> None:
    internals.forget_compiled_scripts()


def _show_live_page(source: bundle.Source, name: str) -> None:
    st.set_page_config(page_title="normnorm", layout="wide")
    builds = {name: source.panel(name) for name in source.pages}
    panels = {name: build.result().text for name, build in builds.items()}
    program = "".join(built.text for built in (source.runtime().result(), *source.libraries.values()))
    program += "".join(source.page_script(build.result().panel) for build in builds.values())
    config = document.config(name, source.pages.values(), panels, scripts=document.menu_items(source.scripts.values()))
    _run_in_browser("bridge", document.packed_program(program, config))


def _run_in_browser(name: str, data: str | bytes) -> None:
    script = (PACKAGE / "server" / f"{name}.js").read_text("utf-8")
    st.components.v2.component(f"normnorm_{name}", js=script)(data=data)
