"""The server, which `normnorm` and `streamlit run app.py` both run. The pages are the files in pages/."""

import streamlit as st
from starlette.middleware import Middleware

from normnorm.server import frame, internals, process, serving


def main() -> None:
    """Streamlit looks for its settings, and for a path like "pages/explore.py", beside the file that defines this."""
    frame.show()


app = st.App(
    main,
    middleware=[Middleware(internals.KnownOrigins), Middleware(serving.Pages)],
    lifespan=process.room_for_a_class,
    on_script_error=frame.show_error,
)
