// Reads a lesson's words with markdown-it, as a tree of [tag, attributes, ...children]. Their text stays text.
//
// Only the rules named here are on, so links, images, HTML, quotes and headings are plain text. Where format 1 differs
// from CommonMark, it keeps its own reading: lists are flat, indentation means nothing, and `_x_` and `2*3*4` are text.

import { LessonError } from "./format.js";
import { parseFormula } from "./formula.js";
import { loaded } from "./vendor.js";

const DEEPEST = 20;
const LIST_MARK = /^\s*(?:[-*•]|(\d{1,3})[.)])\s+/;
const DISPLAYED = /\$\$(?:(?!\n\s*\n)[^$`])+\$\$/g;
const OWN_MARKS = new RegExp(
  [
    /\\(?<escaped>[\\`*_${}#.-])/,
    /\$\$(?<displayed>[^$]+)\$\$/,
    /\$(?<formula>(?!\s)[^$]+)\$(?<!\s\$)(?!\d)/, // As in Pandoc, "$5 and $10" is money.
    /\{\{\s*(?<value>\w+(?::\d)?)\s*\}\}/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "y",
);

function ownMark(state, silent) {
  OWN_MARKS.lastIndex = state.pos;
  const { escaped, displayed, formula, value } = OWN_MARKS.exec(state.src)?.groups ?? {};
  if (!OWN_MARKS.lastIndex) return false;
  state.pos = OWN_MARKS.lastIndex;
  if (silent) return true;
  const node =
    escaped ?? (value ? ["span", { "data-value": value }] : parseFormula(displayed ?? formula, Boolean(displayed)));
  state.push("own", "", 0).meta = node;
  return true;
}

// markdown-it reads a line that is indented by four as going on from the one before. Here, only a formula's lines do.
function ignoreIndentation(state, line) {
  if (state.env.isUnindented) return false;
  state.env.isUnindented = true;
  state.sCount.fill(0);
  for (const { 0: formula, index } of state.src.matchAll(DISPLAYED)) {
    for (; state.bMarks[line] < index + formula.length; line++) if (state.bMarks[line] > index) state.sCount[line] = 4;
  }
  return false;
}

function flatList(state, startLine, endLine, silent) {
  const markAt = (line) =>
    state.src.slice(state.bMarks[line] + state.tShift[line], state.eMarks[line]).match(LIST_MARK);
  const tagOf = (mark) => mark && (mark[1] ? "ol" : "ul");
  const first = markAt(startLine);
  if (!first || silent) return Boolean(first);
  const paragraph = state.md.block.ruler.getRules("").at(-1);
  const list = state.push("list_open", tagOf(first), 1);
  if (first[1]) list.attrSet("start", first[1]);
  for (state.line = startLine; state.line < endLine && tagOf(markAt(state.line)) === list.tag;) {
    state.bMarks[state.line] += state.tShift[state.line] + markAt(state.line)[0].length;
    state.tShift[state.line] = 0;
    paragraph(state, state.line, endLine);
    for (const token of [state.tokens.at(-3), state.tokens.at(-1)]) token.tag = "li";
  }
  state.push("list_close", list.tag, -1);
  return true;
}

function newReader() {
  const reader = loaded("markdown").markdownit("zero").enable(["table", "fence", "backticks", "emphasis"]);
  reader.block.ruler.before("table", "ignore_indentation", ignoreIndentation);
  reader.block.ruler.after("fence", "flat_list", flatList, { alt: ["paragraph", "blockquote"] }); // The second ends a table.
  reader.inline.ruler.before("backticks", "own_mark", ownMark);
  reader.inline.State = class extends reader.inline.State {
    // Says whether a run of * or _ may begin or end emphasis.
    scanDelims(start, isStar) {
      const { length } = super.scanDelims(start, isStar);
      const [before, after] = [this.src[start - 1] ?? " ", this.src[start + length] ?? " "];
      const opens = /\S/.test(after) && (length > 1 || !/[\p{L}\d]/u.test(before));
      return { length, can_open: isStar && opens, can_close: isStar && (length > 1 || /\S/.test(before)) };
    }
  };
  return reader;
}

const LEAVES = {
  text: ({ content }) => content.replace(/\s+/g, (space) => (space.includes("\n") ? " " : space)),
  own: ({ meta }) => meta,
  code_inline: ({ content }) => ["code", {}, content],
  fence: ({ content }) => ["pre", { tabindex: 0 }, ["code", {}, content.trimEnd()]],
};

function finished([tag, attributes, ...children]) {
  // The style sheet gives a curve's name, in bold, that curve's colour.
  const word = tag === "strong" && children.length === 1 && children[0].toLowerCase?.();
  const node = [tag, word ? { "data-word": word } : attributes, ...children];
  return tag === "table" ? ["div", { class: "scroll" }, node] : node;
}

function treeOf(tokens) {
  const open = [[]];
  for (const token of tokens.flatMap((token) => token.children ?? token)) {
    if (open.length > DEEPEST) throw new LessonError(`its bold and italics are nested more than ${DEEPEST} deep.`);
    if (token.nesting > 0) open.push([token.tag, Object.fromEntries(token.attrs ?? [])]);
    else {
      const node = token.nesting < 0 ? finished(open.pop()) : LEAVES[token.type](token);
      if (node) open.at(-1).push(node);
    }
  }
  return open[0];
}

let reader = null;
export const parseWords = (text) => treeOf((reader ??= newReader()).parse(text, {}));
export const parseInline = (text) => treeOf((reader ??= newReader()).parseInline(text, {}));

// Each live value that the words quote, as it is written: "lower:1".
export const valuesIn = (nodes) =>
  nodes.filter(Array.isArray).flatMap(([, own, ...children]) => own["data-value"] ?? own.values ?? valuesIn(children));
