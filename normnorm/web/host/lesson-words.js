// A lesson's light Markdown, as a tree of [tag, attributes, ...children]. Every tag is ours: its text stays text.

import { newElement } from "./browser.js";
import { parseFormula } from "./lesson-tex.js";

const LIST_MARK = /^\s*(?:([-*•])|(\d{1,3})[.)])\s+/;
const INLINE_MARKS = new RegExp(
  [
    /\\(?<escaped>[\\`*_${}#.-])/,
    /`(?<code>[^`]+)`/,
    /\$\$(?<displayed>[^$]+)\$\$/,
    /\$(?<formula>(?!\s)[^$]+)\$(?<!\s\$)(?!\d)/, // As in Pandoc, "$5 and $10" is money.
    /\{\{\s*(?<value>\w+(?::\d)?)\s*\}\}/,
    /\*\*(?<bold>(?!\s)(?:[^*]|\*[^*]+\*)+)\*\*/,
    /\*(?<![\p{L}\d]\*)(?<italic>(?!\s)[^*]+)\*(?<!\s\*)/u, // Nor is 2*3*4 in italics.
  ]
    .map(({ source }) => source)
    .join("|"),
  "gu",
);

export function parseInline(text) {
  const nodes = [];
  let at = 0;
  for (const { 0: whole, index, groups } of text.matchAll(INLINE_MARKS)) {
    nodes.push(text.slice(at, index), inlineNode(groups));
    at = index + whole.length;
  }
  return [...nodes, text.slice(at)].filter(Boolean);
}

function inlineNode({ escaped, code, displayed, formula, value, bold, italic }) {
  if (code) return ["code", {}, code];
  if (displayed) return parseFormula(displayed, true);
  if (formula) return parseFormula(formula);
  if (value) return ["span", { "data-value": value }];
  // The style sheet gives a curve's name, in bold, that curve's colour.
  if (bold) return ["strong", { "data-word": bold.toLowerCase() }, ...parseInline(bold)];
  return italic ? ["em", {}, ...parseInline(italic)] : escaped;
}

export function parseWords(text) {
  const blocks = [];
  let open = null; // The paragraph or list that the next line may continue.
  for (const line of text.split("\n")) {
    const [mark, bullet, start] = line.match(LIST_MARK) ?? [""];
    const tag = bullet ? "ul" : start ? "ol" : (open?.tag ?? "p");
    if (!line.trim()) open = null;
    else if (tag !== open?.tag) blocks.push((open = { tag, start, items: [line.slice(mark.length)] }));
    else if (mark) open.items.push(line.slice(mark.length));
    else open.items.push(`${open.items.pop()} ${line.trim()}`);
  }
  return blocks.map(({ tag, start, items }) =>
    tag === "p"
      ? [tag, {}, ...parseInline(items[0])]
      : [tag, start ? { start } : {}, ...items.map((item) => ["li", {}, ...parseInline(item)])],
  );
}

export function valuesNamedIn(nodes) {
  const namesIn = ([, attributes, ...children]) => attributes["data-value"]?.split(":")[0] ?? valuesNamedIn(children);
  return nodes.filter(Array.isArray).flatMap(namesIn);
}

// For where only text can go, such as a phone in a live class.
export function wordsAsText(nodes, valueOf) {
  const write = (node) => {
    if (!Array.isArray(node)) return node;
    const [tag, { "data-value": name, class: kind }, ...children] = node;
    const text = name ? valueOf(name) : children.map(write).join("");
    if (kind === "several") return `(${text})`;
    return { sup: `^${text}`, p: `${text} `, li: `${text} ` }[tag] ?? text;
  };
  return nodes.map(write).join("").trim();
}

export function wordsAsElement(node) {
  if (!Array.isArray(node)) return node;
  const [tag, attributes, ...children] = node;
  return newElement(tag, attributes, children.map(wordsAsElement));
}
