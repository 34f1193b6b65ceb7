// Places a chart's words: each beside what it names, off the curves where it can be, and never on other words.

import { clamp } from "./geometry.js";
import { font } from "../page/font.js";

const SHOULDERS = [0.8, 0.6, 0.42, 0.27, 0.14];
const COSTS = { overlap: 1000, crossing: 12, shift: 3, rank: 0.5, adrift: 100 };
const MOST_CURVES = 24; // Past this many, there is no clear spot to search for.

let ruler = null;
const widths = new Map();

// Measured at its own size, since a system that hints its fonts rounds each letter's width.
export function textWidth(text, size, weight = 600) {
  const face = `${weight} ${size}px ${font.family}`;
  const key = `${face} ${text}`;
  if (!widths.has(key)) {
    if (widths.size > 2000) widths.clear();
    ruler ??= document.createElement("canvas").getContext("2d");
    if (ruler.face !== face) Object.assign(ruler, { face, font: face });
    widths.set(key, ruler.measureText(text).width);
  }
  return widths.get(key);
}

export function cutToFit(text, room, size, weight) {
  if (textWidth(text, size, weight) <= room) return text;
  let letters = [...text];
  while (letters.length && textWidth(`${letters.join("")}…`, size, weight) > room) letters = letters.slice(0, -1);
  return letters.length ? `${letters.join("")}…` : "";
}

function sized(label, room, em) {
  const { fill, opacity, fontWeight } = label;
  const text = cutToFit(label.text, room, em, fontWeight);
  return { text, fill, opacity, fontWeight, fontSize: em, length: textWidth(text, em, fontWeight) };
}

// The words of a lane: one at each end of a bar, and its name between them or else on the side with more room.
export function placeRow(ends, name, lo, hi, y, { width, em }, centred = false) {
  const [gap, size] = [0.55 * em, 0.94 * em];
  const [low, high] = ends.map((end) => sized(end, width / 2 - gap, size));
  const title = sized(name, width - (low ? low.length + high.length + 2 * gap : 0), size);
  let row = [{ ...title, x: (lo + hi - title.length) / 2 }];
  if (low && !centred) {
    const reach = (hi - lo) / 2 - gap / 2; // The ends sit under the bar's ends, or as near as they can.
    low.x = lo - low.length + Math.min(low.length / 2, reach);
    high.x = hi - Math.min(high.length / 2, reach);
    if (high.x - low.x - low.length > title.length + 2 * gap) row = [low, row[0], high];
    else if (width - hi > lo) row = [low, high, { ...title, x: high.x }];
    else row = [{ ...title, x: low.x - title.length - gap }, low, high];
  }
  row = row.filter((item) => item.text);
  row.reduce((free, item) => (item.x = Math.max(item.x, free)) + item.length + gap, 0);
  row.reduceRight((free, item) => (item.x = Math.min(item.x, free - item.length)) - gap, width);
  return row.map((item) => ({ ...item, y }));
}

// Where a name could go, best first: [x, y, side, lift], with side and lift each −1, 0 or 1.
function spots({ kind, points }, { width, baseline, em }) {
  const [first, last] = [points[0], points.at(-1)];
  const along = (part) => [first[0] + part * (last[0] - first[0]), first[1] + part * (last[1] - first[1])];
  if (kind === "label")
    return [
      [0, 1],
      [1, 0],
      [-1, 0],
      [0, -1],
      [1, 1],
      [-1, 1],
      [1, -1],
      [-1, -1],
    ].map((way) => [...first, ...way]);
  if (kind === "upright")
    return [0.04, 0.2, 0.4, 0.6, 0.8].flatMap((part) => [1, -1].map((side) => [...along(part), side, 0]));
  if (kind === "level")
    return [
      [1, -1],
      [0, 1],
      [0.5, 0],
    ].flatMap(([part, side]) => [1, -1].map((lift) => [...along(part), side, lift]));
  const top = points.reduce((best, point, i) => (point[1] < points[best][1] ? i : best), 0);
  const [x, y] = points[top];
  const outward = x < width / 2 ? [1, -1] : [-1, 1];
  const shoulders = SHOULDERS.flatMap((share) =>
    outward.flatMap((side) => {
      const height = baseline - share * (baseline - y);
      let i = top;
      while (points[i + side] && points[i + side][1] < height) i += side;
      const [from, to] = [points[i], points[i + side] ?? points[i]];
      const part = to === from ? 0 : (height - from[1]) / (to[1] - from[1]);
      return [
        [
          from[0] + part * (to[0] - from[0]),
          from[1] + part * (to[1] - from[1]),
          side,
          baseline - height < 2 * em ? 1 : 0.6,
        ],
      ];
    }),
  );
  const elsewhere = [0.5, 0.25, 0.75, 0.1, 0.9].map((part) => points[Math.floor(part * points.length)]);
  return [
    [x, y, 0, 1],
    ...shoulders.slice(0, 2),
    ...outward.map((side) => [x, y, side, 0]),
    ...shoulders.slice(2),
    ...[1, -1].flatMap((lift) => elsewhere.map((point) => [...point, 0, lift])),
  ];
}

const overlaps = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

function crosses(run, [left, top, right, bottom]) {
  for (let i = 1; i < run.length; i++) {
    const a = run[i - 1];
    const b = run[i];
    if (Math.max(a[0], b[0]) < left || Math.min(a[0], b[0]) > right) continue;
    const heightAt = (x) => (a[0] === b[0] ? null : a[1] + (b[1] - a[1]) * clamp((x - a[0]) / (b[0] - a[0]), 0, 1));
    const [one, other] = [heightAt(left) ?? a[1], heightAt(right) ?? b[1]];
    if (Math.max(one, other) >= top && Math.min(one, other) <= bottom) return true;
  }
  return false;
}

// `lastPlaces` holds each name's spot in the frame before, which it keeps in a drag for as long as that is clear.
export function placeLabels(names, curves, grips, plot, lastPlaces) {
  const { width, baseline, em } = plot;
  const [tall, gap] = [1.15 * em, 0.45 * em];
  const taken = grips.map(({ x, y }) => [x - 0.4 * em, y - 0.4 * em, x + 0.4 * em, y + 0.4 * em]);
  const obstacles = curves.length > MOST_CURVES ? [] : curves;
  const topOf = ({ kind, points }) =>
    kind === "line" ? Math.min(baseline, ...points.map((point) => point[1])) : baseline + 1;

  return names
    .map((name) => ({ name, top: topOf(name) }))
    .sort((a, b) => a.top - b.top)
    .flatMap(({ name }) => {
      if (!name.points.length) {
        // What is out of view is named at the edge beyond which it lies.
        if (name.kind === "level" || !name.beyond) return [];
        const text = name.beyond[0] < 0 ? `← ${name.text}` : `${name.text} →`;
        name = { ...name, text, kind: "label", points: [[name.beyond[0] < 0 ? 0 : width, baseline]] };
      }
      const label = sized(name, width, em);
      const choices = spots(name, plot);
      const beside = choices.length;
      for (let y = tall / 2; y < baseline; y += tall) choices.push([choices[0][0], y, 1, 0], [choices[0][0], y, -1, 0]);
      const judged = (rank) => {
        const [x, y, side, lift] = choices[rank];
        const wanted = [x + side * gap + ((side - 1) * label.length) / 2, y - lift * (gap + tall / 2) - tall / 2];
        const left = clamp(wanted[0], 0, width - label.length);
        const top = clamp(wanted[1], -0.6 * em, baseline - tall - 1);
        const box = [left, top, left + label.length, top + tall];
        const crossed = obstacles.filter((run) => crosses(run, box)).length;
        // Past another curve, it would seem to name that one.
        const between = [Math.min(x, box[2]), y - 1, Math.max(x, box[0]), y + 1];
        const parted =
          name.kind === "line" && side && obstacles.some((run) => !name.runs.includes(run) && crosses(run, between));
        const shift = Math.hypot(left - wanted[0], top - wanted[1]) / em;
        const faults =
          COSTS.overlap * taken.some((other) => overlaps(box, other)) +
          COSTS.crossing * (crossed + 1.5 * parted) +
          COSTS.adrift * (rank >= beside);
        return { rank, box, crossed, faults, cost: faults + COSTS.shift * Math.min(shift, 3) + COSTS.rank * rank };
      };
      const last = lastPlaces.get(name.text);
      let best = judged(last < choices.length ? last : 0);
      const stays = last !== undefined && !best.faults;
      for (let rank = 0; !stays && rank < choices.length && COSTS.rank * rank < best.cost; rank++) {
        const choice = judged(rank);
        if (choice.cost < best.cost) best = choice;
      }
      if (best.faults >= COSTS.overlap) return []; // There is no room for it anywhere.
      lastPlaces.set(name.text, best.rank);
      const { box, crossed } = best;
      taken.push([box[0] - gap / 2, box[1], box[2] + gap / 2, box[3]]);
      return { ...label, box, crossed, x: box[0], y: box[1] + tall / 2 };
    });
}
