"""Keeps Streamlit from making outside requests."""

from streamlit import net_util


def stay_offline() -> None:
    """On meeting an unknown origin, Streamlit asks an outside service for this machine's address.

    No setting turns that off short of allowing every origin. With no address, the origin is refused.
    """
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
