// Sliders. One has no step of its own, so that a typed or linked value is never rounded; a moved one is.

import { isStray } from "./double-tap.js";
import { watcher } from "../state/store.js";
import { allows } from "../reading/numbers.js";
import { writeValue } from "../reading/values.js";

const SLOP = 8; // Pixels that a finger moves before it is clear whether it drags or scrolls.

// What a finger means to do, "drag" or "scroll", or null until it has moved far enough to tell.
export function gesture(press, { clientX, clientY }) {
  const [across, down] = [Math.abs(clientX - press.clientX), Math.abs(clientY - press.clientY)];
  if (Math.max(across, down) <= SLOP) return null;
  return across > down ? "drag" : "scroll";
}

export function track(store, control) {
  const [lo, hi] = store.state[control.range];
  const [place, unplace] = control.log ? [Math.log10, (x) => 10 ** x] : [Number, Number];
  const step = control.step ?? 10 ** Math.floor(Math.log10((hi - lo) / 150));
  const round = (value) => {
    const stepped = control.log ? value.toPrecision(3) : (Math.round(value / step) * step).toPrecision(15);
    return control.domain.whole ? Math.round(stepped) : Number(stepped);
  };
  const valueAt = (position) => {
    if (position <= place(lo) || position >= place(hi)) return position <= place(lo) ? lo : hi;
    return Math.min(Math.max(round(unplace(position)), lo), hi);
  };
  return { min: place(lo), max: place(hi), place, round, valueAt };
}

// Holds the store from a press until the matching release, wherever that happens. The signal ends with it.
export function holdUntil(store, events) {
  const letGo = store.hold();
  const released = new AbortController();
  const { signal } = released;
  const release = () => {
    released.abort("released");
    letGo();
  };
  for (const event of [...events, "blur"]) addEventListener(event, release, { signal });
  store.signal.addEventListener("abort", release, { signal });
  return signal;
}

export function bindSlider(store, slider, control) {
  const value = () => store.read(control.shown);
  const write = () => {
    if (!store.state[control.range]) return;
    const { min, max, place, valueAt } = track(store, control);
    if (slider.min !== String(min) || slider.max !== String(max)) Object.assign(slider, { min, max });
    // A thumb that already means this value stays under the finger.
    if (!store.held || valueAt(slider.valueAsNumber) !== value()) slider.value = place(value());
    if (!store.held) slider.setAttribute("aria-valuetext", writeValue(value()));
  };
  const move = (next) => {
    if (next !== value() && allows(control.domain, next)) store.enter(control.key, next);
    write();
  };

  // A browser moves the thumb as soon as a finger lands, even one that only means to scroll. So that waits.
  let undecided = null;
  slider.addEventListener("pointerdown", (press) => {
    if (press.button !== 0) return;
    const signal = holdUntil(
      store,
      press.pointerType === "touch" ? ["touchend", "touchcancel"] : ["pointerup", "pointercancel"],
    );
    if (press.pointerType !== "touch") return;
    undecided = { position: null, scrolls: isStray(press) };
    const decide = () => {
      if (undecided && !undecided.scrolls) {
        const { position } = undecided;
        undecided = null;
        if (position !== null) move(track(store, control).valueAt(position));
      }
    };
    addEventListener(
      "pointermove",
      (move) => {
        const meant = gesture(press, move);
        if (undecided && meant === "scroll") undecided.scrolls = true;
        else if (meant === "drag") decide();
      },
      { signal },
    );
    addEventListener("pointercancel", () => undecided && (undecided.scrolls = true), { signal });
    addEventListener("pointerup", decide, { signal });
    signal.addEventListener("abort", () => (undecided = null));
  });
  slider.addEventListener("input", () => {
    if (!undecided) return move(track(store, control).valueAt(slider.valueAsNumber));
    undecided.position = slider.valueAsNumber;
    write();
  });
  slider.addEventListener("keydown", (event) => {
    const direction = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
    if (!direction || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (!event.repeat) holdUntil(store, ["keyup"]);
    const { min, max, place, valueAt } = track(store, control);
    // Far enough to reach the next value: from n = 1, that is a long way on a log scale.
    for (let nudges = 1; nudges <= 200; nudges++) {
      const next = valueAt(place(value()) + (direction * nudges * (max - min)) / 200);
      if ((next - value()) * direction > 0) return move(next);
    }
  });
  return watcher(() => [value(), store.state[control.range], store.held > 0], write);
}
