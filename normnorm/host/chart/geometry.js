// Cuts lines and outlines to a box, [left, top, right, bottom]. A point is [x, y], in pixels.

const STRAIGHT = 0.25; // About the most pixels by which leaving points out may move a line.

export const clamp = (x, lo, hi) => Math.min(Math.max(x, lo), hi);
export const isPoint = (point) => Number.isFinite(point[0] + point[1]);
// A bit for each side of the box that the point is beyond. One that is not set is beyond all four.
const sidesBeyond = (point, box) =>
  !(point[0] >= box[0]) | (!(point[1] >= box[1]) << 1) | (!(point[0] <= box[2]) << 2) | (!(point[1] <= box[3]) << 3);
export const inside = (point, box) => !sidesBeyond(point, box);
const pressed = (point, box) => [clamp(point[0], box[0], box[2]), clamp(point[1], box[1], box[3])];

// The part of a segment that lies in the box, as its two ends, or null.
function clipped(from, to, box) {
  const [fromBeyond, toBeyond] = [sidesBeyond(from, box), sidesBeyond(to, box)];
  if (!(fromBeyond | toBeyond)) return [from, to];
  if (fromBeyond & toBeyond || !isPoint(from) || !isPoint(to)) return null;
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  let [enter, leave] = [0, 1];
  for (const [step, room] of [
    [-dx, from[0] - box[0]],
    [dx, box[2] - from[0]],
    [-dy, from[1] - box[1]],
    [dy, box[3] - from[1]],
  ]) {
    if (step < 0) enter = Math.max(enter, room / step);
    else if (step > 0) leave = Math.min(leave, room / step);
  }
  const point = (part) => pressed([from[0] + part * dx, from[1] + part * dy], box);
  return enter <= leave ? [enter ? point(enter) : from, leave < 1 ? point(leave) : to] : null;
}

// The stretches of a line that lie in the box.
export function runsIn(points, box) {
  const runs = [];
  let run = [];
  for (let i = 1; i < points.length; i++) {
    const ends = clipped(points[i - 1], points[i], box);
    if (!ends) continue;
    if (run[run.length - 1] === ends[0]) run.push(ends[1]);
    else runs.push((run = ends));
  }
  return runs;
}

// An outline, with what lies outside the box pressed onto its edge.
export function pressedInto(points, box) {
  const outline = [pressed(points[0], box)];
  for (let i = 1; i < points.length; i++) {
    const ends = clipped(points[i - 1], points[i], box);
    if (ends && ends[0] !== points[i - 1]) outline.push(ends[0]);
    if (ends) outline.push(ends[1]);
    if (ends?.[1] !== points[i]) outline.push(pressed(points[i], box));
  }
  return outline;
}

// Without the points that lie on a straight stretch, such as a curve's tails. Drawing costs by the point.
export function thinned(points) {
  const kept = [points[0]];
  let cutOff = 0; // Twice the area between the line and the points left out since the last one kept.
  for (let i = 1; i < points.length - 1; i++) {
    const from = kept[kept.length - 1],
      via = points[i],
      to = points[i + 1];
    const ax = via[0] - from[0],
      ay = via[1] - from[1],
      bx = to[0] - via[0],
      by = to[1] - via[1];
    cutOff += Math.abs(ax * by - ay * bx);
    if (ax * bx + ay * by >= 0 && cutOff <= STRAIGHT * Math.sqrt(ax * ax + ay * ay)) continue;
    kept.push(via);
    cutOff = 0;
  }
  kept.push(points[points.length - 1]);
  return kept;
}
