// Everything that moves by itself: values that glide, and sliders that play.

import { attributeBinders } from "./markup.js";
import { track } from "./sliders.js";
import { watch } from "../state/store.js";

const GLIDE_MS = 450;
export const prefersStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

// Gives a function that takes a list of numbers there smoothly, calling `show` on each frame of the way.
export function glider(store, show) {
  let shown = null;
  let glide = null;
  const frame = () => {
    if (!glide || store.signal.aborted) return;
    const { from, to, began } = glide;
    // A drag ends a glide: the axes must hold still, and each frame would be drawn twice.
    const part = store.held ? 1 : Math.min((performance.now() - began) / GLIDE_MS, 1);
    const eased = part * part * (3 - 2 * part);
    if (part < 1) requestAnimationFrame(frame);
    else glide = null;
    show((shown = part < 1 ? to.map((end, i) => from[i] * (1 - eased) + end * eased) : to));
  };
  return (to, atOnce = false) => {
    if (atOnce || !to || shown?.length !== to.length || store.held || prefersStill()) {
      glide = null;
      return show((shown = to));
    }
    if (!glide) requestAnimationFrame(frame);
    glide = { from: shown, to, began: performance.now() };
  };
}

export function bindEases(store) {
  for (const [key, target] of Object.entries(store.panel.eases)) {
    watch(
      store,
      () => store.read(target),
      glider(store, (shown) => store.update({ [key]: shown }, { rest: false })),
    );
  }
}

attributeBinders.play = (button, store, read, formula) => {
  let run = null; // The latest, which may be paused or over.
  const stop = (values = {}) => {
    const letGo = run?.letGo;
    if (!letGo) return;
    run.letGo = null;
    button.setAttribute("aria-pressed", "false");
    store.update({ ...values, playing: false });
    letGo();
  };
  const takeBack = (event) => {
    if (event.key !== "Escape" || !run?.letGo) return;
    event.stopPropagation(); // Or the same press would also leave Present.
    stop({ [run.plan.key]: run.origin });
  };
  store.listen(document, "keydown", takeBack, { capture: true });

  button.addEventListener("click", () => {
    if (run?.letGo) return stop();
    // After a pause it carries on to the same end, unless its value has been changed meanwhile.
    if (!run || run.value !== store.state[run.plan.key] || run.elapsed >= run.plan.seconds) {
      const plan = read(Number(formula));
      run = { plan, elapsed: 0, origin: store.state[plan.key], value: store.state[plan.key] };
    }
    const { key, start, stop: end, seconds } = run.plan;
    const { place, valueAt } = track(store, store.panel.controls[key]);
    const began = performance.now() - 1000 * run.elapsed;
    const turn = (run.letGo = store.hold());
    button.setAttribute("aria-pressed", "true");
    const frame = () => {
      if (run.letGo !== turn || store.signal.aborted) return;
      if (store.state[key] !== run.value) return stop(); // The user has taken over.
      run.elapsed = (performance.now() - began) / 1000;
      const part = (prefersStill() ? Math.floor(run.elapsed) : run.elapsed) / seconds; // Stills, a second apart.
      const value = part < 1 ? valueAt(place(start) + part * (place(end) - place(start))) : end;
      if (value !== run.value) store.enter(key, value, { playing: true });
      run.value = store.state[key];
      if (part < 1) requestAnimationFrame(frame);
      else stop();
    };
    frame();
  });
  store.listen(store.root, "change", () => stop());
};
