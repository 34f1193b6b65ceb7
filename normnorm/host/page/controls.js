// Wires boxes, choices and buttons to the store.

import { bindBox } from "./boxes.js";
import { onClick, attributeBinders } from "./markup.js";
import { bindSlider } from "./sliders.js";

const ONE_PRESS_MS = 600;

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
    const [property, wanted] =
      element.localName === "select"
        ? ["value", value]
        : ["checked", type === "radio" ? value === element.value : value];
    if (element[property] !== wanted) element[property] = wanted;
    if (type === "radio") element.parentNode.classList.toggle("chosen", wanted);
  };
}

const binders = { range: bindSlider, text: bindBox, textarea: bindBox };
attributeBinders.key = (element, store, _, key) =>
  (binders[element.type] ?? bindChoice)(store, element, store.panel.controls[key]);

function press(store, element, act) {
  if (performance.now() - store.misreadAt < ONE_PRESS_MS) return; // This press left a box that could not be read.
  // A new question, a new warning or a try shows at the top, which on a phone may be far above the button.
  const top = () =>
    store
      .all(".intro > :not([hidden]), .warnings")
      .map((part) => part.matches("h1, .warnings") && part.innerText)
      .join();
  const before = top();
  act();
  if (store.isPage && (top() !== before || element.closest(".guide"))) scrollTo(0, 0);
}

attributeBinders.set = onClick(({ element, store, value }) => press(store, element, () => store.change(value())));
attributeBinders.reset = onClick(({ store, value }) => store.reset(value()));
// A try takes the place of one that came straight before it, so that each starts from the user's own numbers.
attributeBinders.try = onClick(({ element, store, value }) =>
  press(store, element, () => {
    const { key, number } = value();
    const last = store.journal.undo.at(-1);
    if (last?.tried === key && last.page === store.panel.name && store.journal.travel("undo")) store.resume();
    store.change({ ...value().changes[number], [key]: number }, { tried: key });
  }),
);

export function bindControls(store) {
  store.all(".notice button")[0].addEventListener("click", () => store.alert());
  const closeMenus = (stays) => store.all("details.menu[open]").forEach((menu) => (menu.open = stays(menu)));
  store.listen(document, "click", ({ target }) =>
    closeMenus((menu) => menu.contains(target) && !target.closest("button, a")),
  );
  store.listen(document, "keydown", ({ key }) => key === "Escape" && closeMenus(() => false));
}
