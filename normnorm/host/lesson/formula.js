// A lesson's TeX, which Temml turns into MathML. It is not trusted, so it can neither link nor fetch.

import { LessonError } from "./format.js";
import { standardTex } from "./tex.js";
import { loaded } from "./vendor.js";

const LONGEST_TEX = 1000;
// A macro that calls itself can fill the memory, and so can the number of columns of `alignat`. A reference is a link.
const REFUSED_COMMAND = /\\(?:[gex]?def|(?:future)?let|(?:new|renew|provide)command|(?:eq)?ref)(?![a-zA-Z])/;
const REFUSED_ENVIRONMENT = /\\begin(?!\s*\{(?!\w*at\b)\w+\*?\})(?:\s*\{\w+\*?\})?/;
const LIVE_VALUE = /\{\{(\w+(?::\d)?)\}\}/g;
const FIRST_SLOT = 0xf0000; // While Temml works, a character for private use stands for each live value.
const SLOT = /([\u{f0000}-\u{f00ff}])/u;

const optionsOf = (displayMode) => ({ displayMode, throwOnError: true, trust: false, wrap: "tex", maxSize: [20, 200] });

// Gives a node for the tree of words, or refuses the formula with the cause.
export function parseFormula(source, isDisplayed) {
  const { temml } = loaded("formulas");
  const refuse = (cause) => {
    throw new LessonError(`the formula “${source.trim().slice(0, 40)}” ${cause}.`);
  };
  if (source.length > LONGEST_TEX) refuse(`is over ${LONGEST_TEX} characters long`);
  const values = [];
  const slot = (_, name) => `{\\text{${String.fromCodePoint(FIRST_SLOT + values.push(name) - 1)}}}`;
  const tex = standardTex(source.replace(LIVE_VALUE, slot));
  const refused = tex.match(REFUSED_COMMAND) ?? tex.match(REFUSED_ENVIRONMENT);
  if (refused) refuse(`uses ${refused[0]}, which lessons do not allow`);
  try {
    temml.renderToString(tex, optionsOf(isDisplayed));
  } catch (error) {
    if (!(error instanceof temml.ParseError)) refuse("cannot be read");
    refuse(
      `cannot be read: ${error.message
        .split(/ at position| at end of input|\n/)[0]
        .trim()
        .replace(/\.$/, "")}`,
    );
  }
  return ["math", { tex, isDisplayed, values }];
}

function mathElement(tag, children) {
  const element = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  element.append(...children);
  return element;
}

function markValues(math, values) {
  for (const text of math.querySelectorAll("mtext, mi")) {
    if (!SLOT.test(text.textContent)) continue;
    const parts = text.textContent
      .split(SLOT)
      .filter(Boolean)
      .map((part) => {
        const name = values[part.codePointAt(0) - FIRST_SLOT];
        const element = name ? mathElement("mn", []) : mathElement("mtext", [part.replace(/^ | $/g, "\u00a0")]);
        if (name) element.setAttribute("data-value", name);
        return element;
      });
    const row = mathElement("mrow", parts);
    row.style.cssText = text.style.cssText;
    text.replaceWith(row);
  }
}

// Temml lets only a formula within a sentence wrap. A displayed one must also fit a phone and a worksheet's column.
function allowWrapping(math) {
  if (math.firstChild?.localName !== "mrow" || math.querySelector(":scope > mrow > [fence=true]")) return;
  const pieces = [[]];
  for (const child of [...math.firstChild.children]) {
    pieces.at(-1).push(child);
    if (child.localName === "mo" && /^[=≈∼∝≤≥<>+]$/.test(child.textContent) && child.nextSibling) pieces.push([]);
  }
  if (pieces.length === 1) return;
  math.replaceChildren(...pieces.map((piece) => mathElement("mrow", piece)));
  math.style.display = "flex";
}

export function formulaAsElement({ tex, isDisplayed, values }) {
  const { temml, style } = loaded("formulas");
  if (!document.getElementById("nn-formulas")) {
    document.head.append(Object.assign(document.createElement("style"), { id: "nn-formulas", textContent: style }));
  }
  const holder = Object.assign(document.createElement("span"), {
    className: isDisplayed ? "formula displayed" : "formula",
  });
  temml.render(tex, holder, optionsOf(isDisplayed));
  markValues(holder, values);
  if (isDisplayed) allowWrapping(holder.firstChild);
  return holder;
}
