// Saves what is on the screen: a chart as SVG or PNG, a table as CSV, Markdown or LaTeX.

const PNG_WIDTH = 2400;

function download(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 30_000);
}

async function chartAsSvg(chart, caption) {
  chart.inSight = true;
  await chart.draw();
  const svg = new DOMParser().parseFromString(await chart.view.toSVG(), "image/svg+xml").documentElement;
  const add = (tag, attributes) => {
    const element = svg.appendChild(document.createElementNS(svg.namespaceURI, tag));
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return element;
  };
  const { outer_width: width, outer_height: top, em } = chart.size;
  const longest = Math.floor((width - 2 * em) / (0.5 * em));
  const lines = caption.match(new RegExp(`.{1,${longest}}(?: |$)|.{${longest}}`, "gu"));
  const height = Math.ceil(top + (lines.length + 0.6) * 1.2 * em);
  const look = { "font-family": "system-ui, sans-serif", "font-size": 0.85 * em, fill: themeColour(chart.element, "ink") };
  lines.forEach((line, i) => (add("text", { x: em, y: top + (i + 1) * 1.2 * em, ...look }).textContent = line));
  svg.prepend(add("rect", { width, height, fill: themeColour(chart.element, "paper") }));
  for (const [name, value] of Object.entries({ width, height, viewBox: `0 0 ${width} ${height}` })) svg.setAttribute(name, value);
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
  "\\": "\\textbackslash{}", "~": "\\textasciitilde{}", "^": "\\textasciicircum{}", "<": "\\textless{}",
  ">": "\\textgreater{}", "|": "\\textbar{}", "[": "{[}", "*": "{*}", "μ": "$\\mu$", "τ": "$\\tau$", "σ": "$\\sigma$",
  "θ": "$\\theta$", "ȳ": "$\\bar{y}$", "₀": "$_0$", "×": "$\\times$", "−": "$-$",
};

const tableWriters = {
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

function bindSaving(store, charts) {
  for (const button of store.all("[data-save]")) {
    button.addEventListener("click", async () => {
      const holder = button.closest("[data-name]");
      const name = `normnorm-${holder.dataset.name.toLowerCase().replace(/\W+/g, "-")}`;
      const format = button.dataset.save;
      if (format in tableWriters) {
        const text = (cell) => cell.querySelector("input")?.value ?? cell.textContent;
        const rows = [...holder.querySelectorAll("tr:not([hidden])")].map((row) => [...row.cells].map(text));
        const [ending, content] = tableWriters[format](rows);
        return download(`${name}.${ending}`, content, "text/plain;charset=utf-8");
      }
      const svg = await chartAsSvg(charts.get(holder.querySelector("[data-chart]")), store.read(store.panel.caption));
      if (format === "SVG") download(`${name}.svg`, svg, "image/svg+xml");
      else download(`${name}.png`, await svgAsPng(svg), "image/png");
    });
  }
}
