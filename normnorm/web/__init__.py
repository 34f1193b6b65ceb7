"""Hosts the panels: in Streamlit, and as a static site."""
