"""A line is drawn with fewer points than it has, and must still look the same."""

import json

import numpy as np
import pytest

from tests.support.formulas import run_host

X = np.linspace(0, 300, 400)
CROWDED = np.geomspace(1e-6, 300, 400)
LINES = {
    "a small bell": (X, 80 * np.exp(-(((X - 100) / 12) ** 2) / 2)),
    "a large bell": (4 * X, 500 * np.exp(-(((X - 150) / 40) ** 2) / 2)),
    "a cliff, with points crowded at its top": (np.r_[0, CROWDED], np.r_[0, np.full(400, 6)]),
}


@pytest.mark.parametrize("name", LINES)
def test_a_thinned_line_stays_within_a_third_of_a_pixel_of_every_point(name):
    points = np.column_stack(LINES[name])
    kept = np.array(
        run_host(f'modules["chart/geometry.js"].thinned({json.dumps(points.tolist())})', "chart/geometry.js")
    )
    steps, offsets = np.diff(kept, axis=0), points[:, None] - kept[:-1]
    along = np.clip((offsets * steps).sum(axis=2) / (steps**2).sum(axis=1), 0, 1)
    distances = np.linalg.norm(offsets - along[..., None] * steps, axis=2).min(axis=1)
    assert distances.max() < 1 / 3
    assert len(kept) < len(points) / 5
