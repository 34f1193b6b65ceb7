"""The known-SD model, as its pages share it."""

from normnorm.parts.known.equations import weight_bar
from normnorm.parts.known.model import Known
from normnorm.parts.known.solution import COLUMNS, TINTS, Solution

__all__ = ["COLUMNS", "TINTS", "Known", "Solution", "weight_bar"]
