"""What each speed is a ratio to: the applet as one would first write it."""

from tests.support.servers import ROOT, Server, streamlit_run


def yardstick() -> Server:
    """In its own folder, where our Streamlit settings do not reach it."""
    return Server(streamlit_run(ROOT / "benchmarks" / "plain_app.py"), cwd=ROOT / "benchmarks")
