// Reads rows whose columns are fixed, from a link or a box.

import { isNumber, isTotal, isWhole, isYear, spacesPartNumbers } from "./cells.js";
import { readNumeric } from "./numbers.js";
import { fill, readWords, shortened } from "./text.js";

const LONGEST_ROW = 2000;
const readers = { number: readNumeric, words: readWords };

// A row's cells are parted by tabs, semicolons or commas, or else by spaces, of which the first cell may hold some.
function cellsOf(line, count, typed) {
  if (line.length > LONGEST_ROW) return { cells: [] };
  const unquoted = (mark) => new RegExp(`${mark}(?=[^"]*(?:"[^"]*"[^"]*)*$)`);
  const marks = typed && spacesPartNumbers(line.replace(/"[^"]*"/g, "")) ? [";"] : [";", ", ", ","];
  const parted = ["\t", ...marks.map(unquoted)].map((mark) => line.split(mark)).find((cells) => cells.length === count);
  if (parted || /[\t;]/.test(line)) return { cells: parted ?? [] };
  const words = line.trim().split(/\s+/);
  const first = words.slice(0, 1 - count || undefined);
  return { cells: words.length < count ? [] : [first.join(" "), ...words.slice(first.length)], first };
}

// Whether spaces leave it unclear where a name ends: it may have taken a value or a sign, or have lost its year.
function isUnclear({ cells, first }, columns, lines) {
  if (!first || columns[0].type !== "words" || columns[1]?.type !== "number") return false;
  const [last, stem] = [first.at(-1), first.slice(0, -1).join(" ")];
  if (isYear(cells[1]) && !/year|date/i.test(columns[1].label)) return true;
  const isNumbered = isWhole(last) && lines.filter((line) => line.trim().startsWith(`${stem} `)).length > 1;
  return /^[−–+-]$/.test(last) || (stem !== "" && isNumber(last) && !isYear(last) && !isNumbered);
}

// Whether a heading is a column's label, its start or its initials.
function names(heading, label) {
  const [given, wanted] = [heading, label].map((text) => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? []);
  const short = given.join("");
  return (
    wanted.join("").startsWith(short) ||
    wanted.every((word, k) => word === given[k]) ||
    short === wanted.map(([initial]) => initial).join("")
  );
}

// A link's rows are read as link format 1 has them. In typed ones, whatever is doubtful is refused.
export function readRows(text, control, words, source) {
  const { columns, fewest, most } = control;
  const typed = source === "typed";
  const lines = text.split(/\r\n?|\n/);
  const value = [];
  for (const [index, line] of lines.entries()) {
    if (!/[^\s,;]/.test(line)) continue;
    const where = {
      ...control,
      row: index + 1,
      text: shortened(line),
      count: columns.length,
      names: columns.map(({ label }) => label).join(", "),
    };
    const row = cellsOf(line, columns.length, typed);
    const cells = row.cells.map((cell) => cell.trim().replace(/^"(.*)"$/, (_, inner) => inner.replaceAll('""', '"')));
    const numeric = columns.flatMap(({ type }, k) => (type === "number" ? [k] : []));
    const isHeading = !value.length && numeric.length > 0 && numeric.every((k) => /^\p{L}/u.test(cells[k] ?? ""));
    if (isHeading && typed && !numeric.every((k) => names(cells[k], columns[k].label)))
      return { message: fill(words.heading, where) };
    if (isHeading) continue;
    if (!cells.length) return { message: fill(words.cells, where) };
    if (typed && value.length <= most && isUnclear(row, columns, lines)) return { message: fill(words.unclear, where) };
    if (typed && value.length > 1 && numeric.length > 0 && isTotal(cells[0]))
      return { message: fill(words.total, where) };
    const reads = columns.map((column, k) => readers[column.type](cells[k], column, words));
    const bad = reads.findIndex((read) => !("value" in read));
    if (bad >= 0) {
      const allowed = reads[bad].allowed ?? fill(words.either, reads[bad]);
      return {
        message: fill(words.cell, { ...where, name: columns[bad].label, text: shortened(cells[bad]), allowed }),
      };
    }
    value.push(reads.map((read) => read.value));
  }
  return value.length >= fewest && value.length <= most
    ? { value }
    : { message: fill(words.rows, { ...control, count: value.length }) };
}
