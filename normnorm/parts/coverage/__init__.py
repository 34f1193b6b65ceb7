"""The pieces of the Coverage page."""
