// Turns a chart's marks into what Vega draws: shapes, dots and words, in pixels and cut to the plot.

import { clamp, inside, isPoint, pressedInto, runsIn, thinned } from "./geometry.js";
import { placeLabels, placeRow } from "./labels.js";

export const LANE = 2.2; // In lines of text.
export const hasLane = ({ kind }) => kind === "interval" || kind === "strip";

export const at = (values, i) => (Array.isArray(values) ? values[i] : values);
const closed = (ring) => [...ring, ring[0]];

// The length of the shortest of the columns, or 1 if all of them are single numbers.
export function countOf(columns) {
  const lengths = columns.filter(Array.isArray).map((column) => column.length);
  return lengths.length ? Math.min(...lengths) : 1;
}

function along(columns, item) {
  const count = countOf(columns);
  const items = [];
  for (let i = 0; i < count; i++) items.push(item(i));
  return items;
}

// What one mark adds to a chart. It has a method for each kind of mark. `plot` has the size, the scales and the look.
class Piece {
  parts = {}; // Lists of shapes, dots, words and taps; of names that have yet to be placed; and of curves to keep them off.

  constructor(mark, plot, lane) {
    const fade = mark.stale ? 0.25 : 1;
    Object.assign(this, { plot, lane, fade, opacity: (mark.opacity ?? 1) * fade });
    this[mark.kind](mark, plot);
  }

  line(mark) {
    this.#named(mark, this.#points(mark.x, mark.y));
  }

  upright(mark, { x, baseline }) {
    this.#named(mark, [
      [x(mark.x), 0],
      [x(mark.x), baseline],
    ]);
  }

  level(mark, { y, width }) {
    this.#named(mark, [
      [0, y(mark.y)],
      [width, y(mark.y)],
    ]);
  }

  area(mark, { x, width, baseline }) {
    const [edge, back] = [this.#points(mark.x, mark.y), this.#points(mark.x2, mark.y2)];
    const [left, right] = mark.between?.map((end) => clamp(x(end), 0, width)) ?? [0, width];
    const rings = [];
    for (let start = 0, stop = 0; stop <= edge.length && left < right; stop++) {
      if (stop < edge.length && isPoint(edge[stop]) && isPoint(back[stop])) continue;
      if (stop - start > 1) {
        const wayBack = Array.isArray(mark.y2) ? back.slice(start, stop).reverse() : [back[stop - 1], back[start]];
        rings.push(thinned(pressedInto(edge.slice(start, stop).concat(wayBack), [left, 0, right, baseline])));
      }
      start = stop + 1;
    }
    this.#fill(mark, rings);
    if (mark.outline) this.#stroke({ ...mark, width: 1 }, rings.map(closed), { opacity: 0.7 * this.fade });
  }

  bars(mark, { x, y, width, baseline }) {
    const rings = along([mark.x, mark.x2, mark.y, mark.y2], (i) => {
      const [left, right] = [clamp(x(at(mark.x, i)), 0, width), clamp(x(at(mark.x2, i)), 0, width)];
      const [top, foot] = [clamp(y(at(mark.y, i)), 0, baseline), clamp(y(at(mark.y2, i)), 0, baseline)];
      const gap = right - left > 4 ? 0.5 : 0;
      return (
        Math.abs((right - left) * (foot - top)) > 0 && [
          [left + gap, top],
          [right - gap, top],
          [right - gap, foot],
          [left + gap, foot],
        ]
      );
    });
    this.#fill(mark, rings.filter(Boolean));
  }

  rules(mark, { x, y, box }) {
    const ends = (i) => [
      [x(at(mark.x, i)), y(at(mark.y, i))],
      [x(at(mark.x2, i)), y(at(mark.y2, i))],
    ];
    this.#stroke(mark, along([mark.x, mark.y, mark.x2, mark.y2], (i) => runsIn(ends(i), box)[0]).filter(Boolean));
  }

  dots(mark, { box }) {
    const points = this.#points(mark.x, mark.y);
    this.#dots(
      mark,
      points.filter((point) => inside(point, box)),
    );
    if (mark.tap)
      this.parts.taps = points.flatMap(([x, y], index) => (inside([x, y], box) ? { x, y, index, key: mark.tap } : []));
  }

  label(mark, { x, y, width, baseline }) {
    const point = ["x" in mark ? x(mark.x) : width / 2, "y" in mark ? y(mark.y) : baseline / 2];
    if (mark.name && isPoint(point))
      this.parts.names = [{ ...this.#text(mark, mark.name), kind: "label", points: [point] }];
  }

  interval(mark, plot) {
    const { x, width, baseline, em, box } = plot;
    const height = baseline + (this.lane * LANE + 0.6) * em;
    const bars = along([mark.x, mark.x2], (i) =>
      [mark.x, mark.x2].map((ends) => [clamp(x(at(ends, i)), 0, width), height]),
    );
    const shown = bars.filter((bar) => bar.every(isPoint));
    if (!shown.length) return;
    this.#stroke({ ...mark, dash: null, width: 4 }, shown, { strokeCap: "round" });
    if (inside([x(mark.centre), 0], box)) this.#dots({ ...mark, size: 0.7 }, [[x(mark.centre), height]]);
    const ends = mark.ends.map((text) => this.#text(mark, text));
    const name = this.#text({ ...mark, colour: ends.length ? "muted" : mark.colour }, mark.name, 500);
    this.parts.words = placeRow(ends, name, shown[0][0][0], shown.at(-1)[1][0], height + 0.95 * em, plot);
  }

  strip(mark, plot) {
    const { width, baseline, em } = plot;
    const top = baseline + this.lane * LANE * em;
    const xs = (mark.x ?? []).map(plot.x).filter((x) => x >= 0 && x <= width);
    this.opacity *= 0.8;
    this.#dots(
      mark,
      xs.map((x, i) => [x, top + (0.35 + 0.22 * (i % 3)) * em]),
    );
    const [lo, hi] = xs.length ? [Math.min(...xs), Math.max(...xs)] : [width / 2, width / 2];
    this.parts.words = placeRow([], this.#text(mark, mark.name, 500), lo, hi, top + 1.65 * em, plot, true);
  }

  floor(mark, { width, baseline }) {
    this.#stroke(mark, [
      [
        [0, baseline],
        [width, baseline],
      ],
    ]);
  }

  #points(xs, ys) {
    const { x, y } = this.plot;
    return along([xs, ys], (i) => [x(at(xs, i)), y(at(ys, i))]);
  }

  #named(mark, points) {
    const whole = runsIn(points, this.plot.box);
    const runs = whole.map(thinned);
    this.#stroke(mark, runs);
    if (this.opacity > 0.5) this.parts.curves = runs;
    if (mark.name)
      this.parts.names = [
        {
          ...this.#text(mark, mark.name),
          kind: mark.kind,
          runs,
          points: [].concat(...whole),
          beyond: points.find(isPoint),
        },
      ];
  }

  #shape(type, coordinates, paint) {
    if (coordinates.length) (this.parts.shapes ??= []).push({ type, coordinates, opacity: this.opacity, ...paint });
  }

  #stroke(mark, runs, paint) {
    const { colour, weight } = this.plot;
    const strokeDash = mark.dash?.length ? mark.dash.map((length) => length * weight) : null;
    this.#shape("MultiLineString", runs, {
      stroke: colour(mark.colour),
      strokeWidth: mark.width * weight,
      strokeDash,
      ...paint,
    });
  }

  #fill(mark, rings) {
    this.#shape(
      "MultiPolygon",
      rings.map((ring) => [closed(ring)]),
      { fill: this.plot.colour(mark.colour) },
    );
  }

  #dots({ colour, shape = "circle", size = 0.5, hollow }, points) {
    const { plot, opacity } = this;
    const ink = plot.colour(colour);
    const [fill, stroke, strokeWidth] = hollow ? [null, ink, 1.5 * plot.weight] : [ink, null, 0];
    const [angle, area] = [shape === "cross" ? 45 : 0, (size * plot.em) ** 2];
    this.parts.dots = points.map((point) => ({
      x: point[0],
      y: point[1],
      shape,
      angle,
      size: area,
      opacity,
      fill,
      stroke,
      strokeWidth,
    }));
  }

  #text(mark, text, fontWeight = 600) {
    const { colour } = this.plot;
    return {
      text: String(text ?? ""),
      fill: colour(`${mark.colour}-text`) || colour(mark.colour),
      opacity: this.fade,
      fontWeight,
    };
  }
}

const FLOOR = { kind: "floor", colour: "edge", width: 1 };

// `plot.pieces` holds what each mark gave when it was last drawn, so that a frame works only on those that have moved.
export function draw(marks, plot, lastPlaces) {
  const scene = { shapes: [], dots: [], words: [], taps: [], names: [], curves: [], grips: [] };
  let lanes = 0;
  [FLOOR, ...marks].forEach((mark, place) => {
    if (mark.kind === "grip") {
      const [x, y] = [plot.x(mark.x), plot.y(mark.y)];
      return (
        inside([x, y], plot.box) && scene.grips.push({ x, y, index: place - 1, key: mark.key, colour: mark.colour })
      );
    }
    const lane = hasLane(mark) ? lanes++ : null;
    if (plot.pieces.get(mark)?.lane !== lane) plot.pieces.set(mark, new Piece(mark, plot, lane));
    const { parts } = plot.pieces.get(mark);
    for (const name in parts) for (const item of parts[name]) scene[name].push(item);
  });
  const placed = placeLabels(scene.names, scene.curves, scene.grips, plot, lastPlaces);
  scene.words.push(...placed);
  scene.plates = placed.filter((label) => label.crossed).map(({ box: [x, y, x2, y2] }) => ({ x, y, x2, y2 }));
  return scene;
}
