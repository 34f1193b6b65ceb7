"""Explore. The other pages are in pages/."""

from normnorm.web.frame import show

show("explore")
