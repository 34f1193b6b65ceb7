"""The unknown-SD model, as its pages share it."""

from normnorm.parts.unknown.model import Unknown

__all__ = ["Unknown"]
