// Chooses an axis's ticks: round numbers, and no more of them than have room.

import * as vega from "vega";
import { cutToFit, textWidth } from "./labels.js";
import { format } from "../state/formulas.js";

const written = (value) =>
  format(value, value === 0 || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e6) ? ".14~g" : ".13~e");
const roundNumbers = (domain, count) => vega.scale("linear")().domain(domain).ticks(count);
export const widest = (labels, em) => Math.max(0, ...labels.map((label) => textWidth(label, 0.88 * em, 400)));

// For a log axis, the domain and the values are logarithms.
export function acrossTicks(domain, width, em, isLog) {
  for (let count = Math.min(Math.max(width / (5 * em), 3), 12); ; count *= 0.7) {
    let values = roundNumbers(domain, count);
    if (isLog && domain[1] - domain[0] >= 1) values = values.filter(Number.isInteger);
    const labels = values.map((value) => written(isLog ? Number((10 ** value).toPrecision(2)) : value));
    const apart = (width * (values[1] - values[0])) / (domain[1] - domain[0]);
    // One right at an end is drawn flush with it, which takes half a label more. One just inside would overhang.
    if (values.length > 1 && apart <= 1.5 * widest(labels, em) + em / 2) continue;
    const room = (value) => (width * Math.min(value - domain[0], domain[1] - value)) / (domain[1] - domain[0]);
    return {
      domain,
      values,
      labels: labels.map((label, i) => (room(values[i]) < 1 || 2 * room(values[i]) > widest([label], em) ? label : "")),
    };
  }
}

export function upwardTicks(domain, height, width, em, names) {
  if (!names) {
    const values = roundNumbers(domain, Math.min(Math.max(height / (4 * em), 2), 6));
    return { domain, values, labels: values.map(written) };
  }
  const every = Math.ceil((1.05 * em * Math.abs(domain[1] - domain[0])) / height);
  const values = names.map((_, i) => i).filter((i) => i % every === 0);
  return { domain, values, labels: values.map((i) => cutToFit(String(names[i]), 0.3 * width, 0.88 * em, 400)) };
}
