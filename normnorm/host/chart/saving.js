// Saves what is on the screen: charts as SVG or PNG, a table as CSV, Markdown or LaTeX.

import { textWidth } from "./labels.js";
import { font } from "../page/font.js";
import { onClick, attributeBinders } from "../page/markup.js";

const PNG_WIDTH = 2400;
const SVG = "http://www.w3.org/2000/svg";

export function download(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 30_000);
}

function wrapped(text, room, size) {
  const lines = [""];
  for (const piece of text.match(/\S{1,30}\s*/gu) ?? []) {
    if (textWidth(lines.at(-1) + piece, size, 400) > room) lines.push("");
    lines[lines.length - 1] += piece;
  }
  return lines;
}

// The charts in sight within an element, as they lie on the screen, over a caption.
export async function chartsAsSvg(store, holder) {
  const charts = [...store.charts.values()].filter(({ element }) => holder.contains(element) && element.clientWidth);
  const headings = [...holder.querySelectorAll(".compared figcaption b")].filter((heading) => heading.offsetParent);
  const boxes = [...charts.map(({ element }) => element), ...headings].map((element) =>
    element.getBoundingClientRect(),
  );
  const [left, top] = ["left", "top"].map((side) => Math.min(...boxes.map((box) => box[side])));
  const [width, bottom] = [
    Math.max(...boxes.map((box) => box.right - left)),
    Math.max(...boxes.map((box) => box.bottom - top)),
  ];
  const { em, colour } = charts[0].look;
  const lines = wrapped(store.read(store.panel.caption), width - 2 * em, 0.85 * em);
  const height = Math.ceil(bottom + (lines.length + 0.6) * 1.2 * em);

  const svg = document.createElementNS(SVG, "svg");
  const set = (element, attributes) =>
    Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  const add = (tag, attributes, textContent = "") =>
    set(Object.assign(svg.appendChild(document.createElementNS(SVG, tag)), { textContent }), attributes);
  set(svg, { width: Math.ceil(width), height, viewBox: `0 0 ${Math.ceil(width)} ${height}` });
  add("style", {}, font.face);
  add("rect", { width: "100%", height: "100%", fill: colour("paper") });
  for (const [i, chart] of charts.entries()) {
    await chart.drawThoughUnseen();
    const drawing = new DOMParser().parseFromString(await chart.view.toSVG(), "image/svg+xml").documentElement;
    set(svg.appendChild(drawing), { x: boxes[i].left - left, y: boxes[i].top - top });
  }
  const look = { "font-family": font.family, "font-size": 0.85 * em, fill: colour("ink") };
  headings.forEach(({ textContent }, i) => {
    const { x, width, bottom } = boxes[charts.length + i];
    add(
      "text",
      { x: x + width / 2 - left, y: bottom - top - 0.3 * em, "text-anchor": "middle", ...look, "font-size": em },
      textContent,
    );
  });
  lines.forEach((line, i) => add("text", { x: em, y: bottom + (i + 1) * 1.2 * em, ...look }, line));
  return new XMLSerializer().serializeToString(svg);
}

async function svgAsPng(svg) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_WIDTH, Math.round((PNG_WIDTH * image.height) / image.width));
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

const isNumeral = (cell) => /^-?\d[\d.]*(e[+-]?\d+)?%?$/.test(cell);
const LATEX = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  "[": "{[}",
  "*": "{*}",
  μ: "$\\mu$",
  τ: "$\\tau$",
  σ: "$\\sigma$",
  θ: "$\\theta$",
  ȳ: "$\\bar{y}$",
  "₀": "$_0$",
  ₙ: "$_n$",
  "²": "$^2$",
  "√": "$\\surd$",
  "×": "$\\times$",
  "−": "$-$",
};

export const tableWriters = {
  CSV(rows) {
    // A leading apostrophe keeps a spreadsheet from running text as a formula; the BOM tells Excel it is UTF-8.
    const safe = (cell) => (/^\s*[=+\-@]/.test(cell) && !isNumeral(cell) ? `'${cell}` : cell);
    const quote = (cell) => (isNumeral(cell) ? cell : `"${safe(cell).replaceAll('"', '""')}"`);
    return ["csv", `\uFEFF${rows.map((row) => row.map(quote).join(",")).join("\r\n")}\r\n`];
  },
  Markdown([head, ...body]) {
    const line = (row) => `| ${row.map((cell) => cell.replace(/[\\`*_[\]<>|&~$:@]/g, "\\$&")).join(" | ")} |\n`;
    return ["md", `${line(head)}|---|${"--:|".repeat(head.length - 1)}\n${body.map(line).join("")}`];
  },
  LaTeX([head, ...body]) {
    const escape = (cell) => [...cell].map((c) => LATEX[c] ?? ("&%$#_{}".includes(c) ? `\\${c}` : c)).join("");
    const line = (row) => `${row.map(escape).join(" & ")} \\\\\n`;
    const opening = `\\begin{tabular}{l${"r".repeat(head.length - 1)}}\n\\hline\n`;
    return ["tex", `${opening}${line(head)}\\hline\n${body.map(line).join("")}\\hline\n\\end{tabular}\n`];
  },
};

attributeBinders.save = onClick(async ({ element, store, attribute: format }) => {
  const holder = element.closest("[data-name]") ?? store.all(".stage")[0];
  if (
    ![...store.charts.keys()].some((chart) => holder.contains(chart) && chart.clientWidth) &&
    !(format in tableWriters)
  )
    return store.alert(store.panel.words.no_chart);
  const isOutdated = (part) => part.closest("[data-stale], [data-outdated]") && !part.closest("[hidden]");
  if ([holder, ...holder.querySelectorAll("*")].some(isOutdated)) return store.alert(store.panel.words.outdated);
  const name = `normnorm-${holder.dataset.name.toLowerCase().replace(/\W+/g, "-")}`;
  if (format in tableWriters) {
    const text = (cell) => cell.querySelector("input")?.value ?? cell.innerText.replace(/\s+/g, " ").trim();
    const rows = [...holder.querySelectorAll("tr:not([hidden])")].map((row) =>
      [...row.cells].filter((cell) => !cell.hidden).map(text),
    );
    const [ending, content] = tableWriters[format](rows);
    return download(`${name}.${ending}`, content, "text/plain;charset=utf-8");
  }
  const svg = await chartsAsSvg(store, holder);
  if (format === "SVG") download(`${name}.svg`, svg, "image/svg+xml");
  else download(`${name}.png`, await svgAsPng(svg), "image/png");
});

attributeBinders.print = onClick(() => print());
