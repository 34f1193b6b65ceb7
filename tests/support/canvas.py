"""Reads a chart as a user does: its ink against the labels on its axes. It never uses the host's own scales.

All places are in CSS pixels from the top left corner of the canvas.
"""

import base64
from io import BytesIO
from itertools import pairwise

import numpy as np
from PIL import Image, ImageColor
from scipy import ndimage
from scipy.spatial import KDTree

READ = """async (element, colours) => {
  const { view, drawn } = normnorm.shown.charts.get(element);
  await drawn;
  function* words(marks, x, y, axis) {
    for (const item of marks.flatMap((mark) => mark.items)) {
      const [across, down, { marktype, role }] = [x + (item.x ?? 0), y + (item.y ?? 0), item.mark];
      if (marktype === "group") yield* words(item.items, across, down, item.orient ?? axis);
      if (marktype !== "text" || !item.text || role === "axis-title") continue;
      const { x1, y1, x2, y2 } = item.bounds;
      yield { text: item.text, axis, x: across, y: down, box: [x + x1, y + y1, x + x2, y + y2] };
    }
  }
  const [canvas, style, { left, top }] = [element.querySelector("canvas"), getComputedStyle(element), view.padding()];
  return {
    image: canvas.toDataURL(),
    box: canvas.getBoundingClientRect().toJSON(),
    words: [...words([view.scenegraph().root], left, top, null)],
    colours: colours.map((name) => style.getPropertyValue(`--${name}`).trim()),
  };
}"""
COLOURS = ["prior", "data", "posterior", "predictive", "miss", "edge"]
SOLID, FAINT = 128, 24  # The least opacity of a line, and of shading, out of 255.


def has_colour(image, colour):
    """Closely enough to tell a curve from its name, which is a little darker."""
    return (abs(image[..., :3].astype(int) - colour) <= 6).all(axis=-1)


def centres(mask, ratio=1):
    """The (x, y) of each true pixel, in an image with `ratio` pixels to a CSS pixel."""
    return (np.argwhere(mask)[:, ::-1] + 0.5) / ratio


class Canvas:
    def __init__(self, chart, log_x=False):
        chart.locator("canvas").wait_for()
        found = chart.evaluate(READ, COLOURS)
        self.chart, self.box, self._words, self._log_x = chart, found["box"], found["words"], log_x
        self.corner = np.array([self.box["x"], self.box["y"]])  # In the window.
        self.colours = dict(zip(COLOURS, map(ImageColor.getrgb, found["colours"]), strict=True))
        self._image = np.asarray(Image.open(BytesIO(base64.b64decode(found["image"].partition(",")[2]))))
        self._ratio = self._image.shape[1] / self.box["width"]
        self._across = self._fitted("bottom", "x", np.log10 if log_x else float)

    def _fitted(self, axis, coordinate, scale):
        """The straight line from the numbers on an axis to the places where they are printed."""
        labels = self.words(axis)
        values = [scale(float(text.replace("−", "-"))) for text in labels]
        places = [label[coordinate] for label in labels.values()]
        assert len(labels) >= 3, "With fewer labels, a wrong one would not show."
        line = np.poly1d(np.polyfit(values, places, 1))
        assert abs(line(values) - places).max() <= 1, f"The labels {list(labels)} are not evenly spaced."
        return line

    def words(self, axis=None):
        """By their text: the labels on the "bottom" or "left" axis, or else the words among the marks."""
        words = {word["text"]: word for word in self._words if word["axis"] == axis}
        for text, word in words.items():
            left, top, right, bottom = (max(round(side * self._ratio), 0) for side in word["box"])
            assert self._image[top:bottom, left:right, 3].max() >= SOLID, f"“{text}” is not on the canvas."
        return words

    def x(self, values):
        return self._across(np.log10(values) if self._log_x else values)

    def y(self, values):
        return self._fitted("left", "y", float)(values)

    def at(self, x, y):
        return np.column_stack(np.broadcast_arrays(self.x(x), self.y(y)))

    def ink(self, colour):
        """The pixels of the lines and dots in a pen's colour."""
        return centres(has_colour(self._image, self.colours[colour]) & (self._image[..., 3] >= SOLID), self._ratio)

    def shading(self, colour):
        """The pixels of the areas and bars in a pen's colour, without the soft edges of its lines."""
        opacity = self._image[..., 3]
        faint = has_colour(self._image, self.colours[colour]) & (opacity >= FAINT) & (opacity < SOLID)
        return centres(ndimage.binary_opening(faint, np.ones((3, 3))), self._ratio)

    def plot(self):
        """The left and right ends of the line under the curves, and its height."""
        line = centres(has_colour(self._image, self.colours["edge"]) & (self._image[..., 3] >= FAINT), self._ratio)
        floor = np.median(line[:, 1])
        across = line[abs(line[:, 1] - floor) <= 1, 0]
        return across.min(), across.max(), floor

    def rings(self, colour):
        """The centres of the rings to drag, which lie over the canvas."""
        boxes = self.chart.locator(f".grip.{colour}").evaluate_all("all => all.map((e) => e.getBoundingClientRect())")
        middles = [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]
        return middles - self.corner


def through(*corners):
    """Points along the straight lines from each corner to the next."""
    return np.concatenate([np.linspace(a, b, 2 + int(np.hypot(*np.subtract(a, b)))) for a, b in pairwise(corners)])


def between(edge, other):
    """Points that fill the space from each point of one edge to the same point of the other."""
    return np.concatenate([through(a, b) for a, b in zip(edge, other, strict=True)])


def assert_near(points, others, reach, fault):
    assert len(points)
    assert len(others), fault
    distances, _ = KDTree(others).query(points)
    assert distances.max() <= reach, f"{fault}: at {points[distances.argmax()].round()}, by {distances.max():.1f} px"


def assert_drawn(ink, expected, reach, gap):
    """All the ink is within `reach` of an expected point, and each expected point is within `gap` of some ink."""
    assert_near(expected, ink, gap, "Ink is missing")
    assert_near(ink, expected, reach, "There is stray ink")
