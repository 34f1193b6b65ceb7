// Everything that moves by itself: values that glide, and sliders that play.

const GLIDE_MS = 450;
const prefersStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

function bindEases(store) {
  const glides = new Map();
  const frame = () => {
    const shown = {};
    for (const [key, { from, to, began }] of glides) {
      // A drag ends a glide: the axes must hold still, and each frame would be drawn twice.
      const part = store.held ? 1 : Math.min((performance.now() - began) / GLIDE_MS, 1);
      const eased = part * part * (3 - 2 * part);
      shown[key] = part < 1 ? to.map((end, i) => from[i] * (1 - eased) + end * eased) : to;
      if (part === 1) glides.delete(key);
    }
    store.update(shown, { rest: false });
    if (glides.size && !store.signal.aborted) requestAnimationFrame(frame);
  };
  for (const [key, target] of Object.entries(store.panel.eases)) {
    watch(store, () => store.read(target), (to) => {
      const from = store.state[key];
      if (!to || !from || prefersStill()) {
        glides.delete(key);
        return void store.update({ [key]: to }, { rest: false });
      }
      if (!glides.size) requestAnimationFrame(frame);
      glides.set(key, { from, to, began: performance.now() });
    });
  }
}

function bindPlayers(store) {
  let playing = null;
  let paused = null;
  const stop = () => {
    paused = playing ?? paused;
    playing?.button.setAttribute("aria-pressed", "false");
    playing?.letGo();
    playing = null;
  };
  // Taking over by hand stops the playback.
  for (const event of ["input", "click"]) {
    store.listen(store.root, event, ({ target }) => target.matches("[data-key], [data-set], [data-reset]") && stop());
  }
  for (const button of store.all("[data-play]")) {
    button.addEventListener("click", () => {
      const wasPlaying = playing?.button === button;
      stop();
      if (wasPlaying) return;
      // After a pause it carries on to the same end, unless its value has been changed meanwhile.
      const resumes = paused?.button === button && paused.value === store.state[paused.plan.key];
      const { plan, elapsed: done } = resumes && paused.elapsed < paused.plan.seconds ? paused : { plan: store.read(button.dataset.play), elapsed: 0 };
      const { key, start, stop: end, seconds } = plan;
      const run = (playing = { button, plan, letGo: store.hold(), began: performance.now() - 1000 * done });
      button.setAttribute("aria-pressed", "true");
      const { place, valueAt } = track(store, store.panel.controls[key]);
      const frame = () => {
        if (playing !== run || store.signal.aborted) return;
        const elapsed = (performance.now() - run.began) / 1000;
        const part = (prefersStill() ? Math.floor(elapsed) : elapsed) / seconds; // Stills, a second apart.
        const value = part < 1 ? valueAt(place(start) + part * (place(end) - place(start))) : end;
        Object.assign(run, { value, elapsed });
        if (value !== store.state[key]) store.enter(key, value);
        if (part < 1) requestAnimationFrame(frame);
        else stop();
      };
      frame();
    });
  }
}
