// Wires boxes, choices and buttons to the store.

function bindBox(store, box, control) {
  const text = () => {
    const value = store.state[control.key];
    const isRound = typeof value === "number" && /0{6}$/.test(value);
    return isRound ? value.toExponential().replace("e+", "e") : writeValue(value); // 5e9, not a row of zeros.
  };
  const write = () => (box.value = text());
  watch(store, () => store.state[control.key], write);
  box.addEventListener(control.kind === "words" ? "input" : "change", async () => {
    const read = readValue(box.value, control, store.panel.words, "typed", store.state[control.key]);
    if (read.message) showAlert(store.root, [read.message]);
    else await store.enter(control.key, read.value, { rescale: control.kind === "number" });
    if (box.value !== text()) write();
  });
}

function bindChoice(store, element, { key }) {
  const { type, dataset } = element;
  const options = () => dataset.options && store.read(dataset.options);
  const write = () => {
    if (type === "checkbox") element.checked = store.state[key];
    else if (type === "radio") element.checked = store.state[key] === element.value;
    else element.value = store.state[key];
  };
  watch(store, options, (pairs) => {
    if (pairs) element.replaceChildren(...pairs.map(([value, text]) => new Option(text, value)));
    write();
  });
  watch(store, () => store.state[key], write);
  // A click, so that choosing the same radio button again acts again.
  element.addEventListener(type === "radio" ? "click" : "change", async () => {
    await store.enter(key, type === "checkbox" ? element.checked : element.value);
    write();
  });
}

function bindControls(store, opening) {
  const binders = { range: bindSlider, text: bindBox };
  for (const element of store.all("[data-key]")) {
    (binders[element.type] ?? bindChoice)(store, element, store.panel.controls[element.dataset.key]);
  }
  const onClick = (selector, act) => store.all(selector).forEach((e) => e.addEventListener("click", () => act(e)));
  onClick("[data-set]", (button) => store.change(store.read(button.dataset.set)));
  onClick("[data-reset]", (button) => store.change({ ...opening, ...store.read(button.dataset.reset) }));
  onClick("[data-copy]", (button) => copyText(store.read(button.dataset.copy)));
  onClick(".notice button", () => showAlert(store.root, []));

  store.listen(document, "click", ({ target }) => {
    for (const menu of store.all("details.menu[open]")) {
      if (!menu.contains(target) || target.closest("button, a")) menu.open = false;
    }
  });
}
