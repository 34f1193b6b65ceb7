// A grip on a chart. It is for the pointer alone: its slider does the same for a keyboard.
function makeGrip(chart, { key, at, value, title, tint }) {
  const { store } = chart;
  const grip = Object.assign(document.createElement("div"), { className: `grip ${tint}`, title, hidden: true });
  grip.dataset.grip = key;
  chart.element.append(grip);
  grip.addEventListener("pointerdown", (press) => {
    if (press.button !== 0) return;
    press.preventDefault();
    const x = chart.view.scale("x");
    const offset = press.clientX - x(store.read(at)[0]);
    const control = store.panel.controls[key];
    const signal = holdUntil(store, ["pointerup", "pointercancel"]);
    addEventListener("pointermove", async ({ clientX }) => {
      const next = track(store, control).round(await store.probe({ pointer: x.invert(clientX - offset) }, value));
      if (allows(control.domain, next)) store.enter(key, next);
    }, { signal });
  });
  return () => {
    const point = store.read(at);
    if (grip.hidden !== !point) grip.hidden = !point;
    if (!point) return;
    const { left, top } = chart.view.padding();
    grip.style.translate = `${left + chart.view.scale("x")(point[0])}px ${top + chart.view.scale("y")(point[1])}px`;
  };
}
