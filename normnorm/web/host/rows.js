// Reads a typed or pasted table.

import { readNumeric } from "./numbers.js";
import { fill, readWords, shortened } from "./text.js";

const LONGEST_ROW = 2000;
const readers = { number: readNumeric, words: readWords };

// A row's cells are parted by tabs, semicolons or commas, or else by spaces, of which the first cell may hold some.
function cellsOf(line, count) {
  if (line.length > LONGEST_ROW) return [];
  const unquoted = (mark) => new RegExp(`${mark}(?=[^"]*(?:"[^"]*"[^"]*)*$)`);
  const parted = ["\t", ...[";", ", ", ","].map(unquoted)].map((mark) => line.split(mark)).find((cells) => cells.length === count);
  if (parted || /[\t;]/.test(line)) return parted ?? [];
  const words = line.trim().split(/\s+/);
  return words.length < count ? [] : [words.slice(0, 1 - count || undefined).join(" "), ...words.slice(words.length + 1 - count)];
}

export function readRows(text, control, words) {
  const { columns, fewest, most } = control;
  const value = [];
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (!/[^\s,;]/.test(line)) continue;
    const where = { ...control, row: index + 1, text: shortened(line), count: columns.length };
    const cells = cellsOf(line, columns.length).map((cell) => cell.trim().replace(/^"(.*)"$/, (_, inner) => inner.replaceAll('""', '"')));
    const isHeading = !value.length && columns.every(({ kind }, k) => kind === "words" || /^\p{L}/u.test(cells[k] ?? ""));
    if (isHeading) continue;
    if (!cells.length) return { message: fill(words.cells, { ...where, names: columns.map(({ label }) => label).join(", ") }) };
    const reads = columns.map((column, k) => readers[column.kind](cells[k], column, words));
    const bad = reads.findIndex((read) => !("value" in read));
    if (bad >= 0) {
      const allowed = reads[bad].allowed ?? fill(words.either, reads[bad]);
      return { message: fill(words.cell, { ...where, name: columns[bad].label, text: shortened(cells[bad]), allowed }) };
    }
    value.push(reads.map((read) => read.value));
  }
  return value.length >= fewest && value.length <= most ? { value } : { message: fill(words.rows, { ...control, count: value.length }) };
}
