// Sliders. One has no step of its own, so that a typed or linked value is never rounded; a moved one is.

function track(store, control) {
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

// Holds the store from a press until the matching release, wherever that happens.
function holdUntil(store, events) {
  const letGo = store.hold();
  const released = new AbortController();
  const signal = AbortSignal.any([released.signal, store.signal]);
  for (const event of [...events, "blur"]) addEventListener(event, () => (released.abort(), letGo()), { signal });
  return signal;
}

function bindSlider(store, slider, control) {
  const value = () => store.state[control.key];
  const write = () => {
    if (!store.state[control.range]) return;
    const { min, max, place, valueAt } = track(store, control);
    if (slider.min !== String(min) || slider.max !== String(max)) Object.assign(slider, { min, max });
    // A thumb that already means this value stays under the finger.
    if (!store.held || valueAt(slider.valueAsNumber) !== value()) slider.value = place(value());
    slider.setAttribute("aria-valuetext", writeValue(value()));
  };
  const move = async (next) => {
    if (next !== value() && allows(control.domain, next)) await store.enter(control.key, next);
    write();
  };
  watch(store, () => [value(), store.state[control.range], store.held > 0], write);

  slider.addEventListener("pointerdown", ({ button }) => button === 0 && holdUntil(store, ["pointerup", "pointercancel"]));
  slider.addEventListener("input", () => move(track(store, control).valueAt(slider.valueAsNumber)));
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
}
