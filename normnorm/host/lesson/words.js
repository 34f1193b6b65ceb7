// Shows a lesson's words, with their formulas, on any page.

import { newElement } from "../page/browser.js";
import { attempt } from "./format.js";
import { formulaAsElement } from "./formula.js";
import { parseInline, parseWords, valuesIn } from "./markdown.js";
import { isLoaded, librariesFor, loadLibraries } from "./vendor.js";
import { attributeBinders } from "../page/markup.js";
import { watcher } from "../state/store.js";

const latest = new WeakMap(); // By element, the words that it was last asked to show.

function asElement(node) {
  if (!Array.isArray(node)) return node;
  const [tag, attributes, ...children] = node;
  return tag === "math" ? formulaAsElement(attributes) : newElement(tag, attributes, children.map(asElement));
}

function draw(element, { text, values = {}, plain = text }) {
  const parse = element.localName === "span" ? parseInline : parseWords;
  element.replaceChildren();
  // While a formula is still being typed, the text shows as it is. The editor says what it lacks.
  for (const node of attempt(
    () => parse(text),
    () => [plain],
  ))
    element.append(asElement(node));
  for (const quoted of element.querySelectorAll("[data-value]")) {
    if (Object.hasOwn(values, quoted.dataset.value)) quoted.textContent = values[quoted.dataset.value];
  }
}

// `words` is a text, or what `withValues` gives. A span gets one line, and any other element gets paragraphs.
// It loads the libraries that the words need. If they are there already, it draws before it returns.
// The words may also have a `plain` form, which shows until the libraries arrive, and wherever there is no `text`.
export async function showWords(element, words) {
  const wanted = typeof words === "string" ? { text: words } : words;
  const needed = librariesFor(wanted.text ?? "");
  latest.set(element, wanted);
  if (!wanted.text || !needed.every(isLoaded)) element.textContent = wanted.plain ?? "";
  if (!wanted.text) return;
  if (!needed.every(isLoaded)) await loadLibraries(needed);
  if (latest.get(element) === wanted) draw(element, wanted);
}

attributeBinders.markdown = (element, _, read, formula) =>
  watcher(
    () => read(Number(formula)) ?? "",
    (words) => showWords(element, words),
  );

// Words with the present text of each live value. It is plain JSON, so it can be sent where there is no picture.
export function withValues(text, valueOf) {
  return { text, values: Object.fromEntries(valuesIn(parseWords(text)).map((name) => [name, valueOf(name)])) };
}

const ACCENTS = { "‾": "\u0304", "¯": "\u0304", ˆ: "\u0302", "^": "\u0302", "~": "\u0303", "˜": "\u0303" };
const grouped = (text) => (/^[\p{L}\p{M}\d.^√]+$|^\([^()]*\)$/u.test(text.trim()) ? text.trim() : `(${text.trim()})`);
const withLimits = ([base, below, above]) => `${base}${grouped(below)}^${grouped(above)}`;
const AS_TEXT = {
  mfrac: (parts) => parts.map(grouped).join("/"),
  msub: ([base, below]) => base + grouped(below),
  msup: ([base, above]) => (above === "′" ? base + above : `${base}^${grouped(above)}`),
  msubsup: withLimits,
  munderover: withLimits,
  msqrt: (parts) => `√${grouped(parts.join(""))}`,
  mroot: ([base, index]) => `${grouped(base)}^(1/${grouped(index)})`,
  mover: ([base, mark]) => grouped(base) + (ACCENTS[mark] ?? mark),
  mo: ([sign = ""]) => (/^[=<>≤≥≠≈∼∝+×]$/.test(sign) ? ` ${sign} ` : sign.replace("\u2061", " ")),
  mtable: (rows) => rows.join("; "),
};

function textOf(node) {
  if (!node.localName) return node.data;
  const parts = [...node.childNodes].map(textOf);
  return AS_TEXT[node.localName]?.(parts) ?? parts.join("") + (node.matches("p, li, pre, th, td, mtd") ? " " : "");
}

// For where only text can go. `words` is what `withValues` gives.
export function wordsAsText(words) {
  const element = document.createElement("div");
  draw(element, words);
  return textOf(element).replace(/\s+/g, " ").trim().normalize();
}
