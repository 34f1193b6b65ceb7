"""The mathematics of the lessons, as shared formulas (see `normnorm.numeric`). σ is known throughout."""
