// Opens a term's meaning on tap, hover or focus, and reads the page's answer to a screen reader.

import { attributeBinders } from "./markup.js";

const MARGIN = 8;

attributeBinders.meaning = (term, store, _, meaning) => {
  const card = () => store.all(".meaning")[0];
  const open = () => {
    const shown = Object.assign(card(), { textContent: meaning, hidden: false, id: "nn-meaning" });
    const { left, top, bottom } = term.getBoundingClientRect();
    const fitsBelow = bottom + shown.offsetHeight + 2 * MARGIN < innerHeight;
    const x = Math.max(Math.min(left, document.documentElement.clientWidth - shown.offsetWidth - MARGIN), MARGIN);
    shown.style.translate = `${x}px ${fitsBelow ? bottom + MARGIN : top - shown.offsetHeight - MARGIN}px`;
    term.setAttribute("aria-describedby", shown.id);
  };
  const close = () => {
    Object.assign(card(), { hidden: true, id: "" });
    term.removeAttribute("aria-describedby");
  };
  // Not mouse events: after a tap, a mouse that lies elsewhere on a touch screen would close it at once.
  term.addEventListener("pointerenter", ({ pointerType }) => pointerType !== "touch" && open());
  for (const event of ["focus", "click"]) term.addEventListener(event, open);
  term.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.stopPropagation(); // Or Space would also press Present's arrow.
    (card().hidden ? open : close)();
  });
  for (const event of ["pointerleave", "blur"]) term.addEventListener(event, close);
};

export function bindMeanings(store) {
  const [[card], [announcer]] = [store.all(".meaning"), store.all(".announcer")];
  const close = () => card.hidden || (card.hidden = true);
  store.listen(document, "keydown", ({ key }) => key === "Escape" && close());
  for (const event of ["wheel", "touchstart"]) store.listen(document, event, close, { passive: true });

  let wasMoved = false;
  store.listen(store.root, "change", () => (wasMoved = true), { capture: true });
  store.on("hold", () => (wasMoved = true));
  store.on("rest", () => {
    if (!wasMoved) return;
    const said = store
      .all(".answer")
      .filter((answer) => !answer.closest("[hidden]"))
      .map((answer) => answer.innerText)
      .join(" ");
    if (announcer.textContent !== said) announcer.textContent = said;
  });
}
