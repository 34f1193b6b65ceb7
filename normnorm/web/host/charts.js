// One Vega view for each chart, made when it is first seen and redrawn only while it is in sight.

const FRAME_BUDGET_MS = 6;

// A canvas that listens to nothing: Vega's listeners would search the marks at each move, and keep old views alive.
vega.renderModule("picture", { ...vega.renderModule("canvas"), handler: vega.Handler });

class Chart {
  inSight = true;
  size = {};
  #drawn = Promise.resolve();
  #timer = null;

  constructor(store, element) {
    Object.assign(this, { store, element, ...store.panel.charts[element.dataset.chart] });
    this.grips = this.handles.map((handle) => makeGrip(this, handle));
  }

  measure() {
    const { clientWidth, clientHeight } = this.element;
    const style = getComputedStyle(this.element);
    if (this.ratio !== devicePixelRatio) this.view?.resize(); // A canvas blurs when the page is zoomed.
    this.ratio = devicePixelRatio;
    const em = parseFloat(style.fontSize);
    const weight = (em / 15) * style.getPropertyValue("--weight");
    this.size = { outer_width: clientWidth, outer_height: clientHeight, em, weight };
    for (const name of this.colours) this.size[name] = themeColour(this.element, name.slice(4).replace("_", "-"));
    return this.draw();
  }

  draw() {
    return (this.#drawn = this.#drawn.then(() => this.#redraw()));
  }

  drawSoon() {
    this.#timer ??= setTimeout(() => ((this.#timer = null), this.draw()), 150);
  }

  async #redraw() {
    if (!this.inSight || !this.size.outer_width || this.store.signal.aborted) return;
    const isNew = !this.view;
    this.view ??= new vega.View(vega.parse(this.spec), { renderer: "picture" });
    const values = [...Object.entries(this.size), ...this.signals.map((name) => [name, this.store.read(name)])];
    const changed = values.filter(([name, value]) => !same(this.view.signal(name), value));
    for (const [name, value] of changed) this.view.signal(name, value);
    if (changed.length) await this.view.runAsync();
    if (isNew) {
      const container = Object.assign(document.createElement("div"), { ariaHidden: "true" });
      this.element.prepend(container);
      await this.view.initialize(container).runAsync();
    }
    for (const place of this.grips) place();
  }
}

// A variable may hold light-dark(), which only a real colour property resolves.
function themeColour(element, name) {
  element.style.outlineColor = `var(--${name})`;
  return getComputedStyle(element).outlineColor;
}

function bindCharts(store) {
  const charts = new Map([...store.all("[data-chart]")].map((element) => [element, new Chart(store, element)]));
  const measureAll = () => Promise.all([...charts.values()].map((chart) => chart.measure()));
  const sizes = new ResizeObserver((entries) => entries.forEach(({ target }) => charts.get(target).measure()));
  const sights = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      charts.get(target).inSight = isIntersecting || !target.clientWidth;
      charts.get(target).draw();
    }
  }, { rootMargin: "80px" });

  watch(store, () => store.root.firstChild.className, () => {
    for (const element of charts.keys()) sizes.observe(element), sights.observe(element);
    measureAll();
  });
  store.on("draw", async () => {
    const began = performance.now();
    for (const chart of charts.values()) {
      // On a slow device, the lesser charts wait for a spare moment, so that the main ones keep up with a drag.
      if (store.held && !chart.element.closest(".stage") && performance.now() - began > FRAME_BUDGET_MS) chart.drawSoon();
      else await chart.draw();
    }
  });
  store.listen(matchMedia("(prefers-color-scheme: dark)"), "change", measureAll);
  store.signal.addEventListener("abort", () => {
    sizes.disconnect();
    sights.disconnect();
    for (const chart of charts.values()) chart.view?.finalize();
    for (const canvas of store.all("canvas")) canvas.remove(); // Vega holds on to the last one that it drew on.
  });
  return charts;
}
