// A plain list of numbers, each read as a box would read it. Where that leaves a doubt, it is refused.

import { readNumber } from "./numbers.js";

const isNumber = (text) => Number.isFinite(readNumber(text).value);

// The texts of a line's values, or null where its spaces or commas may stand inside one number or between several.
function piecesOf(line) {
  const cells = line.split(/\s*[;\t]\s*|,\s+/).filter(Boolean);
  if (cells.length > 1 && cells.every((cell) => !/\s/.test(cell) || /^\D?[1-9]\d? \d{3}\b\S*$/.test(cell))) return cells;
  if (/^(\D?[1-9]\d? \d{3}([.,]\d+)? ?)+$/.test(line) || /\d 0\d\d/.test(line)) return null;
  const words = cells.flatMap((cell) => cell.split(/ +/));
  if (words.some((word) => isNumber(word) && /,.*,/.test(word))) return null;
  return words.flatMap((word) => (isNumber(word) || readNumber(word).whole ? word : word.split(",")));
}

// Gives {name, values}, or {problem, line, text} in which `problem` is "word", "doubt", "table", "many" or "empty".
export function readList(text, most, largest) {
  const lines = text.split(/\r\n?|\n/, 2 * most + 9).map((line) => line.trim().replace(/[,;]$/, ""));
  const top = lines.findIndex(Boolean);
  const name = /^\p{L}[^\d\t;,]*$/u.test(lines[top]) ? lines[top] : undefined;
  const values = [];
  const widths = [];
  for (const [index, line] of lines.entries()) {
    if (!line || (name && index === top)) continue;
    const refusal = (problem, piece) => ({ problem, line: index + 1, text: piece.slice(0, 40) });
    const pieces = piecesOf(line);
    if (!pieces) return refusal("doubt", line);
    for (const piece of pieces) {
      const { value, whole } = readNumber(piece);
      if (!(Math.abs(value) <= largest)) return refusal(whole ? "doubt" : "word", piece);
      if (values.push(value) > most) return { problem: "many" };
    }
    widths.push(pieces.length);
  }
  if (lines.length > 2 * most) return { problem: "many" };
  if (widths.length > 1 && widths.every((width) => width > 1 && width === widths[0])) return { problem: "table" };
  return values.length ? { name: name?.slice(0, 90).replace(/:$/, ""), values } : { problem: "empty" };
}
