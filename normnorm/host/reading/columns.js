// Makes a table to edit from pasted text: what each column holds, where that is clear, and each cell's number.

import { isMissing, isNumber, isTotal, isWhole, isYear, mostly, splitTable } from "./cells.js";
import { readNumber } from "./numbers.js";

const NAME = "name";
const UNUSED = "";
const EITHER_MARK = /^[+−–-]?[1-9]\d{0,2}([.,])\d{3}$/;

const plainWords = (head) =>
  head
    .normalize("NFKC")
    .toLowerCase()
    .match(/\p{L}+|\d+/gu)
    ?.join(" ") ?? "";
const holdsNumbers = ({ cells }) =>
  cells.some(isNumber) &&
  !mostly(
    cells.filter((cell) => !isMissing(cell)),
    (cell) => /^\p{L}/u.test(cell),
  );

// Whether a column of numbers with no heading finishes the names before it, as in "Alder 2001" or "Site 2".
function finishesNames({ cells }, before, othersLeft) {
  if (mostly(cells, isYear)) return true;
  if (!cells.every((cell, k) => isWhole(cell) || isTotal(before?.cells[k] ?? ""))) return false;
  const countsRows = cells.length > 1 && cells.every((cell, k) => Number(cell) === k + 1);
  return (
    (countsRows && othersLeft > 1) ||
    (new Set(cells).size > 1 && Boolean(before?.cells.every((name) => name === before.cells[0])))
  );
}

// `headings` are [role, pattern], and `layouts` the sets of roles that make a whole table, the usual one first.
function rolesOf(columns, unsure, { headings, layouts }) {
  const numeric = columns.map(holdsNumbers);
  const roles = columns.map(({ head }, k) => {
    const [role = UNUSED] = headings.find(([, pattern]) => new RegExp(pattern, "u").test(plainWords(head))) ?? [];
    return numeric[k] || role === NAME ? role : UNUSED;
  });
  const first = numeric.indexOf(true);
  const unnamed = () => columns.flatMap((_, k) => (numeric[k] && roles[k] === UNUSED ? [k] : []));
  columns.slice(0, Math.max(first, 0)).forEach(({ head }, k) => (!head || !roles.includes(NAME)) && (roles[k] = NAME));
  if (
    first >= 0 &&
    !columns[first].head &&
    finishesNames(columns[first], columns[first - 1], numeric.filter(Boolean).length - 1)
  ) {
    roles[first] = roles.includes(NAME, first) ? null : NAME;
  }
  if (!roles.includes(NAME) && numeric.includes(false)) roles[numeric.indexOf(false)] = NAME;
  if (unsure) return roles.map((role) => (role === NAME ? role : UNUSED));

  // With no header the columns are in the usual order. Under a header, only the first role can go by any name.
  const [usual] = layouts;
  const open = unnamed();
  const isBare = columns.every(({ head }) => !head);
  const filled = [...roles];
  if (open.length === (isBare ? usual.length : 1) && !roles.includes(usual[0]))
    open.forEach((k, place) => (filled[k] = usual[place]));
  const layoutOf = (given) =>
    layouts.find((wanted) => wanted.every((role) => given.filter((one) => one === role).length === 1));
  const isAllUsed = (given) => given.every((role) => !role || role === NAME || layoutOf(given)?.includes(role));
  const chosen = !layoutOf(roles) && isAllUsed(filled) && layoutOf(filled) ? filled : roles;
  const layout = layoutOf(chosen);
  return chosen.map((role) => (role === NAME || !layout || layout.includes(role) ? (role ?? UNUSED) : UNUSED));
}

// In a cell like 1,234 the mark is a decimal one if the rest of the table shows that, or if the user has said so.
function withNumbers(table) {
  const texts = table.rows.flatMap(({ cells }) => cells.map(({ text }) => text));
  const clear = texts.filter((text) => isNumber(text) && !EITHER_MARK.test(text));
  const evident = clear.some((text) => /^[^,]*,\d+$/.test(text)) ? "," : ".";
  const read = ({ text }) => {
    const mark = text.match(EITHER_MARK)?.[1];
    if (mark && !table.mark && mark !== evident) return { text, mark };
    const { value } = readNumber(mark ? text.replace(mark, mark === (table.mark || evident) ? "." : "") : text);
    return Number.isFinite(value) ? { text, number: value } : { text, missing: isMissing(text) };
  };
  return { ...table, rows: table.rows.map((row) => ({ ...row, cells: row.cells.map(read) })) };
}

// Null past the limits. ui/table_editor.py describes the result.
export function readTable(text, settings) {
  const split = splitTable(text, settings.lines, settings.columns);
  if (!split) return null;
  const { columns, above, unsure } = split;
  const roles = rolesOf(columns, unsure, settings);
  const rows = (columns[0]?.cells ?? []).map((_, k) => {
    const total = columns.some(({ cells }, place) => roles[place] === NAME && isTotal(cells[k]));
    return { on: !total, total, cells: columns.map(({ cells }) => ({ text: cells[k] })) };
  });
  const [, percent, suffix] =
    above.match(/(?<![\d.])([5-9]\d(?:\.\d)?) ?%(?<!97\.5 ?%)|(?:lower|ci)[\W_]?([5-9]\d)\b/i) ?? [];
  return withNumbers({
    heads: columns.map(({ head }) => head),
    roles,
    rows,
    unsure,
    level: percent ?? suffix ?? "95",
    mark: "",
  });
}

// A copy, with a new value at a path such as ["rows", 2, "on"].
export function edited(table, path, value) {
  const copy = JSON.parse(JSON.stringify(table));
  path.slice(0, -1).reduce((part, key) => part[key], copy)[path.at(-1)] = value;
  return withNumbers(copy);
}
