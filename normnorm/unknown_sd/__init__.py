from normnorm.unknown_sd.model import Draws, Posterior, UnknownSD

__all__ = ["Draws", "Posterior", "UnknownSD"]
