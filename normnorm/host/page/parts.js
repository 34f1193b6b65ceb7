// `show=chart,n` leaves only the parts that it names.

import { watch } from "../state/store.js";
import { fill } from "../reading/text.js";

const ALWAYS = ["chart", "table", "words", "formulas"];
const partsIn = (store) => store.all(".bench [data-part], .below [data-part]");
const namesOf = (elements) => [...new Set(elements.map(({ dataset }) => dataset.part))];
export const partsOf = (store) => namesOf(partsIn(store));

const hasContent = (node) =>
  node instanceof Text
    ? node.data.trim()
    : !node.hidden && (node.matches(".chart") || [...node.childNodes].some(hasContent));
// Those that show something with the page as it is now.
export const partsInUse = (store) =>
  namesOf(partsIn(store).filter((part) => !part.closest("[hidden]") && hasContent(part)));

export const asWords = (name) => (name[0].toUpperCase() + name.slice(1)).replaceAll("_", " ").replace(/\bsd\b/i, "SD");
export const partLabel = ({ panel }, part) => panel.controls[part]?.label ?? asWords(part);

export const namesIn = (show) =>
  show
    .split(",")
    .map((name) => name.trim())
    .filter(Boolean);
export const isPicked = ({ state }, part) => !state.show || namesIn(state.show).includes(part);

function pick(store, names) {
  for (const element of store.all(".unpicked, .holds-picked")) element.classList.remove("unpicked", "holds-picked");
  if (!names.length) return;
  const picked = store.all("[data-part]").filter(({ dataset }) => names.includes(dataset.part));
  const prune = (parent) => {
    for (const child of parent.children) {
      if (picked.includes(child) || child.matches(".kept, .top, .presenter")) continue;
      const holds = picked.some((element) => child.contains(element));
      child.classList.add(holds ? "holds-picked" : "unpicked");
      if (holds && child.localName === "details") child.open = true;
      if (holds) prune(child);
    }
  };
  prune(store.root.firstChild);
  for (const element of picked) if (element.localName === "details") element.open = true;
}

export function bindParts(store) {
  watch(
    store,
    () => store.state.show,
    (show) => {
      const names = namesIn(show);
      const known = [...new Set([...ALWAYS, ...partsOf(store)])];
      const unknown = names.find((name) => !known.includes(name));
      if (unknown) store.alert(store.message, fill(store.panel.words.part, { text: unknown, parts: known.join(", ") }));
      pick(
        store,
        names.filter((name) => known.includes(name)),
      );
    },
  );
}
