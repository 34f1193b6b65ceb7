// Writes the formulas' values into the page, always as text. What is out of sight is not worked out.

import { watcher } from "../state/store.js";

// By the name of a `data-` attribute: (element, store, read, attribute) => nothing, or a function to call on each draw.
// Within a repeated element, `read` knows which copy it is.
export const attributeBinders = {
  live(element, store, read, live) {
    const writers = Object.entries(JSON.parse(live)).flatMap(([name, formula]) => {
      if (name === "hidden") return [];
      const text = name === "text" && element.appendChild(document.createTextNode(""));
      const write = watcher(
        () => read(formula),
        (value) => (text ? (text.data = value ?? "") : setAttribute(element, name, value)),
      );
      return name === "aria-label" ? () => store.held || write() : write; // So that a description does not chatter.
    });
    return () => writers.forEach((write) => write());
  },

  repeat(template, store, read, formula) {
    const copies = [];
    let rows = [];
    return () => {
      rows = read(Number(formula));
      for (const { element } of copies.splice(rows.length)) element.remove();
      while (copies.length < rows.length) {
        const index = copies.length;
        const element = document.importNode(template.content.firstElementChild, true);
        template.before(element);
        copies.push({ element, update: bind(element, store, (place) => rows[index]?.[place]) });
      }
      for (const { update } of copies) update?.();
    };
  },
};

export const onClick = (act) => (element, store, read, attribute) =>
  element.addEventListener("click", () =>
    act({ element, store, attribute, read, value: () => read(Number(attribute)) }),
  );

function setAttribute(element, name, value) {
  if (name.startsWith("aria-") || typeof value === "string" || typeof value === "number")
    element.setAttribute(name, value ?? false);
  else element.toggleAttribute(name, Boolean(value));
}

export const IN_SIGHT = { rootMargin: "-4px" }; // What only touches the edge of the first screen is not in sight.
const offScreen = new WeakSet();
const MOVES = `[type=range], [data-live*='"style"']`; // What keeps up with the charts in a drag.

function bind(element, store, read) {
  const children = [...element.children].map((child) => bind(child, store, read)).filter(Boolean);
  const own = Object.entries(element.dataset).map(([name, attribute]) =>
    attributeBinders[name]?.(element, store, read, attribute),
  );
  const updates = [...children, ...own.filter((update) => typeof update === "function")];
  if (!updates.length) return null;
  const { hidden } = JSON.parse(element.dataset.live ?? "{}");
  const isFold = element.localName === "details";
  const moves = element.matches(MOVES) || element.querySelector(MOVES);
  let wasHidden = null;
  return () => {
    if (store.hurried && !moves) return;
    if (!store.hurried && hidden !== undefined && wasHidden !== read(hidden)) element.hidden = wasHidden = read(hidden);
    if (wasHidden || (store.held && (offScreen.has(element) || (isFold && !element.open)))) return;
    for (const update of updates) update();
  };
}

export function bindMarkup(store) {
  const sights = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting, boundingClientRect } of entries) {
      offScreen[isIntersecting || !boundingClientRect.width ? "delete" : "add"](target);
    }
  }, IN_SIGHT);
  for (const block of store.all(":is(.results, .below) > *")) sights.observe(block);
  store.signal.addEventListener("abort", () => sights.disconnect());
  store.on("draw", bind(store.root.firstChild, store, store.read));

  // In a drag these keep their heights, so that neither the axes nor the slider moves when a sentence grows.
  const steady = store.all(".main > *");
  store.on("hold", () => {
    store.root.firstChild.toggleAttribute("data-held", true);
    const heights = steady.map((element) => element.getBoundingClientRect().height);
    steady.forEach(
      (element, i) => (element.style.cssText = `flex: none; min-height: ${heights[i]}px; height: ${heights[i]}px`),
    );
  });
  store.on("rest", () => store.root.firstChild.toggleAttribute("data-held", false));
  store.on("rest", () =>
    steady.forEach((element) => {
      const { height } = element.style;
      element.removeAttribute("style");
      if (element.matches(".intro")) element.style.minHeight = height; // Nor when one shrinks, and the drag ends.
    }),
  );
}
