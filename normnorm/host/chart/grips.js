// Rings to drag on a chart, and dots to tap. They are for the pointer alone: a slider or box does the same for a keyboard.

import { gesture, holdUntil, track } from "../page/sliders.js";
import { allows } from "../reading/numbers.js";

const REACH = 22; // Pixels within which a tap finds a dot.

export class Grips {
  #rings = [];

  constructor(chart) {
    this.chart = chart;
    chart.element.addEventListener("click", (event) => {
      const [nearest] = this.#byDistance(chart.scene?.taps ?? [], event);
      if (nearest?.distance < REACH) chart.store.enter(nearest.key, nearest.index);
    });
  }

  place(grips) {
    const { element, plot, store } = this.chart;
    for (const ring of this.#rings.splice(grips.length)) ring.remove();
    grips.forEach(({ x, y, key, colour }, i) => {
      if (!this.#rings[i]) {
        this.#rings[i] = element.appendChild(document.createElement("div"));
        this.#rings[i].addEventListener("pointerdown", (press) => press.button === 0 && this.#drag(press));
      }
      const ring = this.#rings[i];
      if (ring.dataset.grip !== key) {
        Object.assign(ring, { className: `grip ${colour}`, title: `Drag: ${store.panel.controls[key].label}` });
        ring.dataset.grip = key;
      }
      ring.style.translate = `${plot.padding.left + x}px ${plot.padding.top + y}px`;
    });
  }

  #byDistance(points, { clientX, clientY }) {
    const { element, plot } = this.chart;
    const { left, top } = element.getBoundingClientRect();
    const distanceTo = ({ x, y }) =>
      Math.hypot(left + plot.padding.left + x - clientX, top + plot.padding.top + y - clientY);
    return points.map((point) => ({ ...point, distance: distanceTo(point) })).sort((a, b) => a.distance - b.distance);
  }

  #drag(press) {
    press.preventDefault();
    const { chart } = this;
    const { store } = chart;
    const [{ x, key, index }] = this.#byDistance(chart.scene.grips, press); // Rings can overlap.
    const control = store.panel.controls[key];
    // Other marks come and go in a drag, so the ring is known by its place among the rings of its control.
    const rings = (marks) => marks.filter((mark) => mark.kind === "grip" && mark.key === key);
    const place = rings(chart.currentMarks().slice(0, index)).length;
    let meant = press.pointerType === "touch" ? null : "drag";
    const signal = holdUntil(store, ["pointerup", "pointercancel"]);
    addEventListener(
      "pointermove",
      (move) => {
        if (move.pointerId !== press.pointerId || (meant ??= gesture(press, move)) !== "drag") return;
        const [position, next] = [0, 1].map((pixels) => chart.plot.valueAt(x + move.clientX - press.clientX + pixels));
        const step = 10 ** Math.floor(Math.log10(Math.abs(next - position)));
        store.probe({ pointer: Number((Math.round(position / step) * step).toPrecision(15)) }, "pointer");
        const ring = rings(chart.currentMarks())[place];
        if (!ring) return;
        const rounded = control.range ? track(store, control).round(ring.value) : ring.value;
        if (!control.domain || allows(control.domain, rounded)) store.enter(key, rounded);
      },
      { signal },
    );
  }
}
