// A plain list of numbers, each read as a box would read it. Where that leaves a doubt, it is refused.

import { readNumber } from "./numbers.js";

// The texts of a line's values, or null where its spaces or commas may stand inside one number or between several.
function piecesOf(line, read) {
  const isNumber = (text) => Number.isFinite(read(text).value);
  const cells = line.split(/\s*[;\t]\s*|,\s+/).filter(Boolean);
  if (cells.length > 1 && cells.every((cell) => !/\s/.test(cell) || /^\D?[1-9]\d? \d{3}\b\S*$/.test(cell)))
    return cells;
  if (/^(\D?[1-9]\d? \d{3}([.,]\d+)? ?)+$/.test(line) || /\d 0\d\d/.test(line)) return null;
  const words = cells.flatMap((cell) => cell.split(/ +/));
  if (words.some((word) => isNumber(word) && /,.*,/.test(word))) return null;
  return words.flatMap((word) => (isNumber(word) || read(word).whole ? word : word.split(",")));
}

// Gives {name, values, missing, unit}, or {problem, line, text} in which `problem` is "word", "doubt", "unit", "table",
// "many" or "empty". The words for a gap, and the patterns of a unit and a currency, are the Python reader's.
export function readList(text, { most, largest, gaps, units, currencies }) {
  const ends = new RegExp(`^${currencies}|${units}$`, "u");
  const spacedUnit = new RegExp(`(\\d)\\s(${units})(?![\\p{L}\\d])`, "gu");
  const read = (piece) => ({ ...readNumber(piece.replace(ends, "")), unit: piece.match(ends)?.[0] ?? "" });
  const lines = text.split(/\r\n?|\n/, 2 * most + 9).map((line) => line.trim().replace(/[,;]$/, ""));
  const top = lines.findIndex(Boolean);
  const name = /^\p{L}[^\d\t;,]*$/u.test(lines[top]) && !gaps.includes(lines[top]) ? lines[top] : undefined;
  const values = [];
  const widths = [];
  let [missing, unit] = [0];
  for (const [index, line] of lines.entries()) {
    if (!line || (name && index === top)) continue;
    const refusal = (problem, piece) => ({ problem, line: index + 1, text: piece.slice(0, 40) });
    const pieces = piecesOf(line.replace(spacedUnit, "$1$2"), read);
    if (!pieces) return refusal("doubt", line);
    const filled = pieces.filter((piece) => !gaps.includes(piece));
    missing += pieces.length - filled.length;
    for (const piece of filled) {
      const { value, whole, unit: own } = read(piece);
      if (!(Math.abs(value) <= largest)) return refusal(whole ? "doubt" : "word", piece);
      if (own !== (unit ??= own)) return refusal("unit", piece);
      if (values.push(value) > most) return { problem: "many" };
    }
    widths.push(pieces.length);
  }
  if (lines.length > 2 * most) return { problem: "many" };
  if (widths.length > 1 && widths.every((width) => width > 1 && width === widths[0])) return { problem: "table" };
  return values.length ? { name: name?.slice(0, 90).replace(/:$/, ""), values, missing, unit } : { problem: "empty" };
}
