"""The known-SD model, as its pages share it."""

from normnorm.parts.known.model import Known, Solution

__all__ = ["Known", "Solution"]
