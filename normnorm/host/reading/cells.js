// Splits a pasted table into its header and rows of cells.

import { readNumber } from "./numbers.js";

// A separator inside quotes or brackets separates nothing.
const ENCLOSED = /(?<![^\s,;|])"(?:[^"]|""){0,500}"(?![^\s,;|])|[[(][^()[\]\t\n]{0,60}[)\]]/g;
const NUMBER = String.raw`([+−–-]?\d*[.,]?\d+)`;
const ENDS = String.raw`${NUMBER}\s*(?:,\s|,(?=\D?\d+\.)|;|to|[–—-])\s*${NUMBER}`;
const BRACKETED = new RegExp(String.raw`^${NUMBER}?\s*[[(]\s*${ENDS}\s*[)\]]$`);
const BARE = new RegExp(`^()${ENDS}$`);
// In a header that only spaces separate, these are one heading each.
const PHRASE =
  /(?:standard|std\.?) (?:err|dev)\S*|mean diff\S*|effect size|sample size|\S+ ratio|log \S+|\d\d ?% C\w+/gi;

export const isMissing = (text) =>
  /^(na|n\/a|n\.a\.|#n\/a|<na>|nan|null|#null!|none|missing|--|[.\-–—?])?$/i.test(text);
export const isYear = (text) => /^(19|20)\d\d[a-z]?$/.test(text);
export const isWhole = (text) => /^\d+$/.test(text);
export const mostly = (items, holds) => 2 * items.filter(holds).length > items.length;
export const isTotal = (name) =>
  /^((grand |sub-?)?totale?|overall|pooled|combined|summary|gesamt|insgesamt|totaal|(re|fe|ee) model|(random|fixed|common)[ -]effects?)( (effect|estimate|mean|model|result)s?)*\s*($|[([:,])/i.test(
    name,
  );

export function isNumber(text) {
  const { value, whole } = readNumber(text);
  return Boolean(whole) || Number.isFinite(value);
}

// A number, an interval, a gap, or a mistyped number such as 1O.
const isValue = (text) =>
  isMissing(text) || BRACKETED.test(text) || (/^[+−–-]?\.?\d/.test(text) && !/^\d{4}[a-z]$/.test(text));
const isWord = (text) => !isValue(text);
const holdsData = (cells) =>
  cells.some((cell) => isNumber(cell) || BRACKETED.test(cell)) ||
  (cells.length > 2 && cells.slice(1).every((cell) => cell && isMissing(cell)));
const isEven = (rows) => rows.every((row) => row.length === rows[0].length);

export const cleaned = (cell) =>
  cell
    .replace(/[\s\p{Cc}\p{Cs}\uFFFE\uFFFF]+/gu, " ")
    .trim()
    .replace(/^([−–+-]) (?=\.?\d)/, "$1");

// Each line comes with a copy in which what is enclosed is masked.
function linesOf(text) {
  const plain = text.replace(/\r\n?/g, "\n");
  let end = -1;
  const lines = plain
    .replace(ENCLOSED, (found) => "_".repeat(found.length))
    .split("\n")
    .map((mask) => {
      const start = end + 1;
      end = start + mask.length;
      return { mask, text: plain.slice(start, end) };
    });
  return lines.filter((line) => /[^\s,;|:=-]/.test(line.text));
}

function split({ text, mask }, separator) {
  let start = 0;
  const cells = [...mask.matchAll(separator), { index: mask.length, 0: "" }].map((found) => {
    const cell = text.slice(start, found.index);
    start = found.index + found[0].length;
    return cell;
  });
  return cells.map((cell) => cleaned(cell.trim().replace(/^"(.*)"$/s, (_, inner) => inner.replaceAll('""', '"'))));
}

// Whether commas stand inside numbers or names, with spaces between the cells, as in "Alder 0,5 0,2".
export const spacesPartNumbers = (line) => /,[^,]*\d +[−–-]?[\d_]/.test(line);

// Null for spaces.
function separatorOf(lines) {
  const data = lines.filter(({ text }) => /\d/.test(text));
  const inMost = (pattern) => mostly(data, ({ mask }) => pattern.test(mask.trim()));
  const mark = [/\t/, /;/, /\|/].find(inMost);
  if (mark) return new RegExp(mark, "g");
  if (!inMost(/,/) || mostly(data, ({ mask }) => spacesPartNumbers(mask))) return null;
  const isSpaced =
    inMost(/, /) &&
    data.every((line) =>
      split(line, /, /g)
        .slice(1)
        .every((cell) => !cell.includes(",") || isNumber(cell) || BRACKETED.test(cell)),
    );
  return isSpaced ? /, /g : /,/g;
}

// The header is the fullest line of words before the first line with two numbers. Any lines above it are titles.
function headerAndRows(lines) {
  const full = lines.findIndex(
    (cells) => cells.filter(isNumber).length > 1 || cells.some((cell) => BRACKETED.test(cell)),
  );
  const top = lines.slice(0, full < 0 ? 1 : full);
  const sizes = top.map((cells) => (holdsData(cells) ? 0 : cells.filter(Boolean).length));
  const at = sizes.lastIndexOf(Math.max(...sizes, 2));
  return {
    heads: lines[at] ?? [],
    rows: lines.slice(at + 1),
    above: lines
      .slice(0, at + 1)
      .flat()
      .join(" "),
  };
}

const joinFirst = (cells, count, between) => [cells.slice(0, count).join(between), ...cells.slice(count)];

function bySeparator(lines, separator) {
  let table = headerAndRows(lines.map((line) => split(line, separator)));
  const all = ({ heads, rows }) => (heads.length ? [heads, ...rows] : rows);
  if (separator.source === "\\t" && !isEven(all(table))) {
    const aligned = headerAndRows(lines.map((line) => split(line, /\t+/g)));
    if (isEven(all(aligned))) table = aligned;
  }
  // A row is too long where its name holds the separator, as in "Alder et al., 2001".
  const width = table.heads.length || Math.max(Math.min(...table.rows.map((row) => row.length)), 3);
  const rows = table.rows.map((row) => {
    const extra = row.slice(1, 1 + Math.max(row.length - width, 0));
    return extra.length && extra.every((cell) => isWord(cell) || isYear(cell))
      ? joinFirst(row, 1 + extra.length, ", ")
      : row;
  });
  const used = (row) => row.findLastIndex(Boolean) + 1;
  const isOff = (row) => used(row) > width || (row.length < width && holdsData(row));
  return { ...table, rows, unsure: rows.some(isOff) };
}

function bySpaces(lines) {
  const wordsOf = (line) => split(line, /(?<!(?:^|\s)[−–-](?= \.?\d))\s+/g).filter(Boolean);
  const phrased = (line) =>
    holdsData(wordsOf(line))
      ? line
      : { ...line, mask: line.mask.replace(PHRASE, (found) => found.replaceAll(" ", "_")) };
  const table = headerAndRows(lines.map(phrased).map(wordsOf));
  const hasLoneDash = lines.some(({ mask }) => /\s[–-] \.?\d/.test(mask)); // It may be a minus sign, or only a dash.
  if (isEven([table.heads, ...table.rows]) && table.rows.every((row) => !isYear(row[1])))
    return { ...table, unsure: hasLoneDash };

  // The name is all up to the last word, and the values follow it.
  let rows = table.rows.map((row) => joinFirst(row, row.findLastIndex(isWord) + 1, " "));
  if (!isEven(rows)) rows = rows.map((row) => (row[0] && isYear(row[1]) ? joinFirst(row, 2, " ") : row));
  const unsure = hasLoneDash || !isEven(rows);
  const fewest = Math.min(...rows.map((row) => row.length));
  if (fewest > 2)
    rows = rows.map((row) => (row.length === fewest + 1 && isWhole(row[1]) ? joinFirst(row, 2, " ") : row));
  const values = Math.max(...rows.map((row) => row.length)) - 1;
  const heads = table.heads.length < values ? [] : joinFirst(table.heads, table.heads.length - values, " ");
  // A year among the values, as in "Chen 2010 0.35", may end the name of a row that lacks a number.
  const years = rows.filter((row) => row[0] && isYear(row[1])).length;
  const isYearsColumn = years === rows.length && (!heads[1] || /year|study|author|name/i.test(heads[1]));
  return {
    ...table,
    heads,
    rows,
    unsure: unsure || (years > 0 && !isYearsColumn) || (table.heads.length > 0 && !heads.length),
  };
}

// A column of intervals, such as "2.0 [0.5, 3.5]", becomes a column for each number.
function expanded({ head, cells }) {
  const patterns = /\bCI\b|interval/i.test(head) ? [BRACKETED, BARE] : [BRACKETED];
  const found = cells.map((cell) => patterns.map((pattern) => cell.match(pattern)).find(Boolean));
  if (!found.some(Boolean)) return [{ head, cells }];
  const part = (place, name) => ({
    head: name,
    cells: cells.map((cell, k) => (found[k] ? (found[k][place] ?? "") : cell)),
  });
  return [...(found.some((parts) => parts?.[1]) ? [part(1, head)] : []), part(2, "lower"), part(3, "upper")];
}

// Gives {columns: [{head, cells}], above, unsure}, or null past the limits. `above` is all that stands over the data,
// and `unsure` says that a cell may be in the wrong column.
export function splitTable(text, mostLines, mostColumns) {
  if (text.length > 50 * mostLines * mostColumns) return null;
  const lines = linesOf(text);
  if (lines.length > mostLines) return null;
  const separator = separatorOf(lines);
  const { heads, rows, above, unsure } = separator ? bySeparator(lines, separator) : bySpaces(lines);
  const width = Math.max(0, ...rows.map((row) => row.length));
  if (width > mostColumns) return null;
  const columns = Array.from({ length: width }, (_, k) => ({
    head: heads[k] ?? "",
    cells: rows.map((row) => row[k] ?? ""),
  }));
  return { columns: columns.filter(({ cells }) => cells.some(Boolean)).flatMap(expanded), above, unsure };
}
