"""Independent draws from an exact posterior: of a scale by rejection, and of a mean from its mixture."""

from __future__ import annotations  # So that numpy.random loads only when it is used.

import numpy as np

from normnorm.core import numeric
from normnorm.core.landscape import Landscape, Panel
from normnorm.core.mixture import Mixture
from normnorm.core.numeric import Floats, Value
from normnorm.core.quadrature import ScalePosterior

CELLS_IN_A_PANEL = 64


def draw_mixture(mixture: Mixture, count: int, rng: np.random.Generator) -> Floats:
    weights, offsets, sds = np.array([mixture.weights, mixture.offsets, mixture.sds])
    chosen = rng.choice(weights.size, count, p=weights / weights.sum())
    return np.asarray(mixture.centre + rng.normal(offsets[chosen], sds[chosen]))


def draw_scale(posterior: ScalePosterior, count: int, rng: np.random.Generator) -> Floats:
    return np.asarray(np.clip(_by_rejection(posterior.landscape, count, rng), *np.array(posterior.support)))


def _by_rejection(landscape: Landscape, count: int, rng: np.random.Generator) -> Floats:
    """No panel holds a mode or a trough, so a cell's two edges bound the density above and below."""
    cells = np.arange(CELLS_IN_A_PANEL * np.asarray(landscape.panels))
    peak, height, start, width = np.array(landscape.panel(cells // CELLS_IN_A_PANEL))
    width /= CELLS_IN_A_PANEL
    start += width * (cells % CELLS_IN_A_PANEL)

    def density(cell: np.ndarray, t: Floats) -> Floats:
        def at(i: np.ndarray) -> Value:
            return landscape.density(Panel(peak[cell[i]], height[cell[i]], start[cell[i]], width[cell[i]]), t[i])

        return np.asarray(numeric.each(cell.size, at))  # As a loop, since the density may itself sum over groups.

    edges = density(cells, start), density(cells, start + width)
    roof = np.maximum(*edges)
    area = roof * width
    surely_under = np.minimum(*edges) / np.maximum(roof, np.finfo(float).tiny)

    kept = np.empty(0)
    while kept.size < count:
        tries = int(1.04 * (count - kept.size)) + 16
        cell = np.repeat(cells, rng.multinomial(tries, area / area.sum()))
        t = start[cell] + width[cell] * rng.random(tries)
        level = rng.random(tries)
        under = level < surely_under[cell]
        doubt = np.flatnonzero(~under)
        under[doubt] = level[doubt] * roof[cell[doubt]] < density(cell[doubt], t[doubt])
        kept = np.concatenate([kept, (peak[cell] * np.exp(t))[under]])
    rng.shuffle(kept)  # The tries were made in the order of their cells.
    return kept[:count]
