// Works out a page's formulas. Each is compiled when first read, and worked out again only if an input has changed.

import * as vega from "vega";

const isObject = (value) => typeof value === "object" && value !== null;

export function same(a, b) {
  if (a === b || Object.is(a, b)) return true;
  if (!isObject(a) || !isObject(b) || a.length !== b.length) return false;
  if (Array.isArray(a)) {
    for (let i = 0; i < a.length; i++) if (a[i] !== b[i] && !same(a[i], b[i])) return false;
    return true;
  }
  const keys = Object.keys(a);
  if (a.constructor !== Object || keys.length !== Object.keys(b).length) return false;
  return keys.every((key) => key in b && same(a[key], b[key]));
}

const locale = vega.formatLocale({ decimal: ".", thousands: ",", grouping: [3], currency: ["", ""], minus: "-" });
export const format = (value, pattern) => locale.format(pattern)(value);

function stir(x) {
  x = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
  x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
  return x ^ (x >>> 16);
}

const STIRLING = [1 / 12, -1 / 360, 1 / 1260, -1 / 1680, 1 / 1188, -691 / 360360, 1 / 156];

// The logarithm of |Γ(x)|: Stirling's series from 10 up, Γ(x + 1) = xΓ(x) below that, and reflection below 0.
function logGamma(x) {
  if (x === 1 || x === 2) return 0;
  if (x === Infinity || (x <= 0 && Number.isInteger(x))) return Infinity;
  if (x < 0) return Math.log(Math.PI / Math.abs(Math.sin(Math.PI * (x - Math.round(x))))) - logGamma(1 - x);
  let product = 1;
  for (; x < 10; x++) product *= x;
  const series = STIRLING.reduceRight((sum, term) => sum / (x * x) + term, 0) / x;
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + series - Math.log(product);
}

// What a formula may call, besides Math. Each is described where the toolkit uses it, in normnorm/ui/.
const host = {
  same,
  format,
  logGamma,
  cumulativeNormal: vega.cumulativeNormal,
  quantileNormal: vega.quantileNormal,
  isSet: (value) => value != null && !Number.isNaN(value),
  extent: (values) => vega.extent(values ?? []),
  finiteExtent(values) {
    const ends = vega.extent(values);
    return ends.every(Number.isFinite) ? ends : vega.extent(values.filter((value) => Math.abs(value) < Infinity));
  },
  take(items, keys) {
    [items, keys] = [items ?? [], keys ?? []];
    if (typeof keys[0] !== "boolean") {
      const picked = Array(keys.length);
      for (let i = 0; i < keys.length; i++) picked[i] = items[keys[i] < 0 ? keys[i] + items.length : keys[i]];
      return picked;
    }
    if (keys.length !== items.length) return [NaN];
    const kept = [];
    for (let i = 0; i < keys.length; i++) if (keys[i]) kept.push(items[i]);
    return kept;
  },
  order: (values) => values.map((_, i) => i).sort((a, b) => values[a] - values[b]),
  noise: (seed, stream, index) =>
    ((stir(stir(stir(seed + 0x9e3779b9) + stream) ^ stir(index + 0x7f4a7c15)) >>> 0) + 0.5) / 2 ** 32,
  tally(count, slots, weights) {
    const sums = new Array(count).fill(0);
    for (let i = 0; i < slots.length; i++) {
      if (slots[i] >= 0 && slots[i] < count) sums[slots[i]] += weights ? weights[i] : 1;
    }
    return sums;
  },
  countBelow(ascending, limit, orEqual) {
    let [lo, hi] = [0, ascending?.length ?? 0];
    while (lo < hi) {
      const middle = (lo + hi) >> 1;
      if (ascending[middle] < limit || (orEqual && ascending[middle] === limit)) lo = middle + 1;
      else hi = middle;
    }
    return lo;
  },
};

const compiled = new Map();

function compile(source) {
  if (!compiled.has(source)) compiled.set(source, new Function("$", "host", `return ${source}`));
  return compiled.get(source);
}

export class Formulas {
  #clock = 1;
  #formulas;
  #inputs = new Map();
  #reads = null; // What the formula that is running has read so far.

  constructor(sources, state) {
    this.state = state;
    // Controls and formulas have the same fields, which keeps the engine's look-ups quick.
    const cell = (source, value) => ({ source, value, run: null, changed: 0, checked: 0, reads: null });
    this.#formulas = sources.map((source) => cell(source, undefined));
    for (const [key, value] of Object.entries(state)) this.#inputs.set(key, cell(null, value));
  }

  // A control by its key, or a formula by its number.
  read = (name) => this.#refresh(this.#cell(name)).value;

  // Gives whether anything changed. A key that the page does not have is passed over.
  write(values) {
    const before = this.#clock;
    for (const [key, value = null] of Object.entries(values)) {
      const input = this.#inputs.get(key);
      if (!input || same(input.value, value)) continue;
      input.value = this.state[key] = value;
      input.changed = ++this.#clock;
    }
    return this.#clock > before;
  }

  #cell = (name) => (typeof name === "number" ? this.#formulas[name] : this.#inputs.get(name));

  #readForFormula = (name) => {
    const input = this.#refresh(this.#cell(name));
    this.#reads.push(input);
    return input.value;
  };

  // In the order they were read, so that what stands behind a condition is reached only while it holds.
  #hasChangedInput({ reads, checked }) {
    for (let i = 0; i < reads.length; i++) if (this.#refresh(reads[i]).changed > checked) return true;
    return false;
  }

  #refresh(cell) {
    if (cell.source === null || cell.checked === this.#clock) return cell;
    if (!cell.reads || this.#hasChangedInput(cell)) {
      const outer = this.#reads;
      const reads = (this.#reads = []);
      const value = (cell.run ??= compile(cell.source))(this.#readForFormula, host);
      this.#reads = outer;
      cell.reads = reads;
      if (!same(value, cell.value)) {
        cell.value = value;
        cell.changed = this.#clock;
      }
    }
    cell.checked = this.#clock;
    return cell;
  }
}
