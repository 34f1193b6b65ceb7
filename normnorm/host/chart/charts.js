// One Vega view for each chart, made when it is first seen and redrawn only while it is in sight.

import * as spec from "chart-spec";
import * as vega from "vega";
import { Grips } from "./grips.js";
import { cutToFit } from "./labels.js";
import { faultReporter } from "./mark-faults.js";
import { FONT_EVENT, font } from "../page/font.js";
import { IN_SIGHT } from "../page/markup.js";
import { glider } from "../page/motion.js";
import { isPicked } from "../page/parts.js";
import { LANE, draw, hasLane } from "./shapes.js";
import { same } from "../state/formulas.js";
import { watch } from "../state/store.js";
import { acrossTicks, upwardTicks, widest } from "./ticks.js";

const FRAME_BUDGET_MS = 4;
const LEAST_PLOT = 5.5; // In lines of text: lanes and axes may never squeeze the curves below this.

// A canvas that listens to nothing: Vega's listeners would search the marks at each move, and keep old views alive.
vega.renderModule("picture", { ...vega.renderModule("canvas"), handler: vega.Handler });
let parsed = null;

class Chart {
  inSight = true;
  drawn = Promise.resolve();
  #inputs = [];
  #painted = null;
  #lastPlaces = new Map();

  constructor(store, element) {
    Object.assign(this, { store, element, ...store.panel.charts[element.dataset.chart] });
    this.grips = new Grips(this);
    this.reportFault = faultReporter(this);
    this.glideTo = glider(store, (frame) => {
      this.frame = frame;
      this.draw();
    });
  }

  measure() {
    const style = getComputedStyle(this.element);
    const em = parseFloat(style.fontSize);
    const colours = {};
    const colour = (name) => (colours[name] ??= style.getPropertyValue(`--${name}`).trim());
    if (this.look && this.look.ratio !== devicePixelRatio) this.view?.resize(); // A canvas blurs when the page is zoomed.
    const { clientWidth, clientHeight } = this.element;
    this.wasUnseen = !this.look?.outerWidth;
    this.look = { outerWidth: clientWidth, outerHeight: clientHeight, em, colour, ratio: devicePixelRatio };
    this.look.saveRoom = em * style.getPropertyValue("--save-room");
    this.look.weight = (em / 15) * style.getPropertyValue("--weight");
    this.draw();
  }

  drawThoughUnseen() {
    Object.assign(this, { inSight: true, wasUnseen: true });
    this.draw();
    return this.drawn;
  }

  // A ring is a control, so `show=` picks it along with its slider.
  currentMarks = () =>
    this.marks
      .map(this.store.read)
      .flat(Infinity)
      .filter((mark) => mark && (mark.kind !== "grip" || isPicked(this.store, mark.key)));

  draw() {
    const { store, look } = this;
    if (!this.inSight || !look?.outerWidth || store.signal.aborted) return;
    const axes = store.read(this.axes);
    if (!same(axes.frame, this.target)) {
      this.target = axes.frame;
      this.glideTo(axes.frame, this.wasUnseen);
    }
    this.wasUnseen = false;
    const inputs = [look, this.frame, axes, store.held > 0, store.state.show, ...this.marks.map(store.read)];
    if (inputs.every((input, i) => input === this.#inputs[i])) return;
    this.#inputs = inputs;

    this.reportFault();
    const marks = this.currentMarks();
    this.#layOut(axes, marks.filter(hasLane).length);
    if (!store.held) this.#lastPlaces.clear();
    this.scene = draw(marks, this.plot, this.#lastPlaces);
    this.grips.place(this.scene.grips);
    this.drawn = this.drawn.then(() => this.#paint()).catch(reportError);
  }

  #layOut(axes, lanes) {
    const inputs = [this.look, this.frame, axes, lanes];
    if (this.plot?.inputs.every((input, i) => input === inputs[i])) return;
    const { outerWidth, outerHeight, em, colour, saveRoom } = this.look;
    const { xTitle, yTitle, yNames, logX } = axes;
    const margins = { top: 0.7, bottom: xTitle ? 3 : 1.7 };
    this.element.style.minHeight = `${Math.max(LEAST_PLOT, 1.25 * Math.min(yNames?.length ?? 0, 8)) + lanes * LANE + margins.top + margins.bottom}em`;
    const height = Math.max(outerHeight - (margins.top + margins.bottom) * em, 1);
    const baseline = Math.max(height - lanes * LANE * em, 1);
    const along = logX ? Math.log10 : Number;
    const [left, right, bottom, top] = [along(this.frame[0]), along(this.frame[1]), this.frame[2], this.frame[3]];

    const bare = { domain: [bottom, top], values: [], labels: [] };
    const upward = yTitle === null && !yNames ? bare : upwardTicks(bare.domain, baseline, outerWidth, em, yNames);
    const padding = { top: margins.top * em, bottom: margins.bottom * em, right: 0.5 * em };
    padding.left =
      Math.ceil(widest(upward.labels, em) / em + (yTitle ? 1.9 : 0.5)) * em - (upward === bare ? 0.5 * em : 0);
    const width = Math.max(outerWidth - padding.left - padding.right, 1);
    this.signals = {
      box: { width, height, baseline, padding },
      look: { em, font: font.family, muted: colour("muted"), grid: colour("grid"), paper: colour("paper") },
      x_axis: {
        ...acrossTicks([left, right], width, em, logX),
        title: xTitle && cutToFit(xTitle, width - saveRoom, 0.94 * em, 500),
      },
      y_axis: { ...upward, title: yTitle ?? "" },
    };
    const x = (value) => ((along(value ?? NaN) - left) / (right - left)) * width;
    const y = (value) => ((top - (value ?? NaN)) / (top - bottom)) * baseline;
    const valueAt = (pixel) => (logX ? (at) => 10 ** at : Number)(left + (pixel / width) * (right - left));
    const box = [0, -1e-6, width, baseline + 1e-6];
    this.plot = { ...this.look, inputs, width, baseline, padding, box, x, y, valueAt, pieces: new WeakMap() };
  }

  async #paint() {
    if (this.store.signal.aborted || this.scene === this.#painted) return;
    const isNew = !this.view;
    this.view ??= new vega.View((parsed ??= vega.parse(spec)), { renderer: "picture" });
    for (const [name, value] of Object.entries(this.signals)) {
      if (!same(value, this.view.signal(name))) this.view.signal(name, value);
    }
    for (const name of ["shapes", "dots", "plates", "words"]) {
      // Copies, since Vega knows a row by its identity, and would draw one that it has seen before out of turn.
      if (!same(this.scene[name], this.#painted?.[name]))
        this.view.data(
          name,
          this.scene[name].map((row) => ({ ...row })),
        );
    }
    this.#painted = this.scene;
    await this.view.runAsync();
    if (isNew) {
      const container = document.createElement("div");
      container.setAttribute("aria-hidden", "true");
      this.element.prepend(container);
      await this.view.initialize(container).runAsync();
    }
  }
}

// The same list for the page's whole life: one that nothing holds on to may be collected, with its listeners.
const darkScheme = matchMedia("(prefers-color-scheme: dark)");

export function bindCharts(store) {
  const charts = new Map(store.all("[data-chart]").map((element) => [element, new Chart(store, element)]));
  const measureAll = () => charts.forEach((chart) => chart.measure());
  // Not at once: drawing may change a chart's least height, which an observer may not do.
  const sizes = new ResizeObserver((entries) =>
    requestAnimationFrame(() => entries.forEach(({ target }) => charts.get(target).measure())),
  );
  const sights = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      charts.get(target).inSight = isIntersecting || !target.clientWidth || store.drawsUnseen;
      charts.get(target).draw();
    }
  }, IN_SIGHT);
  for (const element of charts.keys()) {
    sizes.observe(element);
    sights.observe(element);
  }

  watch(store, () => store.root.firstChild.className, measureAll);
  store.on("draw", async () => {
    const began = performance.now();
    const shown = [...charts.values()].filter(({ element }) => !element.closest("[hidden]"));
    const first = shown.filter(({ element }) => !store.hurried || element.closest(".stage"));
    for (const chart of first) chart.draw();
    if (!store.hurried) return;
    // In a drag, the lesser charts get what time the main ones leave. On a slow device they wait with the text.
    await Promise.all(first.map((chart) => chart.drawn));
    for (const chart of shown) if (performance.now() - began < FRAME_BUDGET_MS) chart.draw();
  });
  store.listen(window, "beforeprint", () => charts.forEach((chart) => chart.drawThoughUnseen()));
  store.listen(window, FONT_EVENT, measureAll);
  store.listen(darkScheme, "change", () => requestAnimationFrame(measureAll));
  store.signal.addEventListener("abort", () => {
    sizes.disconnect();
    sights.disconnect();
    for (const chart of charts.values()) chart.view?.finalize();
    for (const canvas of store.all("canvas")) canvas.remove(); // Vega holds on to the last one that it drew on.
  });
  return charts;
}
