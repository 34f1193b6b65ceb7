// Wires boxes, choices and buttons to the store.

import { onClick, wirings } from "./markup.js";
import { bindSlider } from "./sliders.js";
import { watcher } from "./store.js";
import { defaultsOf, readValue, writeValue } from "./values.js";

const ONE_PRESS_MS = 600;

function bindBox(store, box, control) {
  const text = () => {
    const value = store.read(control.shown);
    const isRound = typeof value === "number" && /0{6}$/.test(value);
    return isRound ? value.toExponential().replace("e+", "e") : writeValue(value); // 5e9, not a row of zeros.
  };
  const write = () => box.value !== text() && (box.value = text());
  const enter = () => {
    const read = readValue(box.value, control, store.panel.words, "typed", store.read(control.shown));
    const afresh = { rescale: true, refit: true, anew: control.shared };
    if (read.message && document.activeElement !== box) store.misreadAt = performance.now();
    if (read.message) store.alert(read.message);
    else store.enter(control.key, read.value, control.kind === "words" ? {} : afresh);
    if (!read.message || box.localName !== "textarea") write(); // A long text stays, to be mended.
  };
  box.addEventListener(control.kind === "words" ? "input" : "change", enter);
  // Enter on an unchanged number confirms it, though it is no change to a browser.
  box.addEventListener("keydown", ({ key }) => key === "Enter" && control.kind === "number" && box.value === text() && enter());
  return watcher(text, write);
}

const groupNames = new WeakMap();

function bindChoice(store, element, { key, shown }) {
  const { type } = element;
  if (!groupNames.has(store)) groupNames.set(store, Math.random());
  if (type === "radio") element.name = `${key} ${groupNames.get(store)}`; // Several pictures can share a document.
  // A click, so that choosing the same radio button again acts again.
  element.addEventListener(type === "radio" ? "click" : "change", () => {
    store.enter(key, type === "checkbox" ? element.checked : element.value);
  });
  return () => {
    const value = store.read(shown);
    const [property, wanted] = element.localName === "select" ? ["value", value] : ["checked", type === "radio" ? value === element.value : value];
    if (element[property] !== wanted) element[property] = wanted;
    if (type === "radio") element.parentNode.classList.toggle("chosen", wanted);
  };
}

const binders = { range: bindSlider, text: bindBox, textarea: bindBox };
wirings.key = (element, store, _, key) => (binders[element.type] ?? bindChoice)(store, element, store.panel.controls[key]);
wirings.set = onClick(({ element, store, value }) => {
  if (performance.now() - store.misreadAt < ONE_PRESS_MS) return; // This press left a box that could not be read.
  // A new question, a new warning or a try shows at the top, which on a phone may be far above the button.
  const top = () => store.all(".intro > :not([hidden]), .warnings").map((part) => part.matches("h1, .warnings") && part.innerText).join();
  const before = top();
  store.change(value());
  if (store.isPage && (top() !== before || element.closest(".guide"))) scrollTo(0, 0);
});
wirings.reset = onClick(({ store, value }) => {
  const own = Object.values(store.panel.controls).filter(({ scope }) => scope !== "all" && scope !== "page");
  const opening = own.filter(({ key }) => key in store.opening).map(({ key }) => [key, store.opening[key]]);
  store.change({ ...defaultsOf(own), ...Object.fromEntries(opening), ...value() });
});

export function bindControls(store) {
  store.all(".notice button")[0].addEventListener("click", () => store.alert());
  const closeMenus = (stays) => store.all("details.menu[open]").forEach((menu) => (menu.open = stays(menu)));
  store.listen(document, "click", ({ target }) => closeMenus((menu) => menu.contains(target) && !target.closest("button, a")));
  store.listen(document, "keydown", ({ key }) => key === "Escape" && closeMenus(() => false));
}
