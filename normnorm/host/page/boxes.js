// Boxes to type in. Text that cannot be read stays in its box, marked, so that it can be mended.

import { attributeBinders } from "./markup.js";
import { same } from "../state/formulas.js";
import { readValue, writeValue } from "../reading/values.js";

const [LONGEST, LONGEST_BY_SLIDER] = [15, 9]; // The most characters of a number that is not rounded.
let isEntering = false;

// Gives {value} or {message}. `used` is the value that holds if this fails.
export function readBox(store, box, control, used) {
  const { unit } = box.closest("[data-unit]")?.dataset ?? {};
  const read = readValue(box.value, { ...control, unit }, store.panel.words, "typed", used);
  box.classList.toggle("misread", Boolean(read.message));
  return read;
}

function inFull(value) {
  const isRound = typeof value === "number" && /0{6}$/.test(value);
  return isRound ? value.toExponential().replace("e+", "e") : writeValue(value); // 5e9, not a row of zeros.
}

// Five digits, and more for a value that is large beside its slider's range. The whole part is never rounded.
function rounded(value, [lo, hi] = [0, value]) {
  const magnitude = (x) => Math.max(Math.ceil(Math.log10(Math.abs(x))), 0);
  const digits = Math.max(5 + magnitude(value / (hi - lo) / 10), Math.abs(value) < 1e15 ? magnitude(value) : 0);
  return Number(value.toPrecision(Math.min(digits, 17)));
}

export function bindBox(store, box, control) {
  const value = () => store.read(control.shown);
  // A number that is too long for its box shows rounded, until it is edited.
  const text = () => {
    const range = store.state[control.range];
    const isLong = control.type === "number" && inFull(value()).length > (range ? LONGEST_BY_SLIDER : LONGEST);
    return inFull(isLong && document.activeElement !== box ? rounded(value(), range ?? undefined) : value());
  };
  const isMisread = () => box.classList.contains("misread");
  let written; // The value that the box was last given.
  const write = () => {
    written = value();
    box.classList.remove("misread");
    if (box.value !== text()) box.value = text();
    if (control.range) box.style.setProperty("--characters", Math.max(box.value.length, 6));
  };
  let isTyped = false;
  let visit = 0; // All that is typed in one visit to a box is one step in the history.
  const enter = () => {
    isTyped = false;
    const read = readBox(store, box, control, value());
    if (read.message) {
      if (document.activeElement !== box) store.misreadAt = performance.now();
      if (!box.value.trim()) write();
      return store.alert(read.message);
    }
    const afresh = control.type !== "words" && control.kind === "problem";
    isEntering = true;
    try {
      store.enter(control.key, read.value, afresh && { rescale: true, refit: true }, {
        typing: control.type === "words" && visit,
      });
    } finally {
      isEntering = false;
    }
    write();
  };
  box.addEventListener("focus", () => {
    visit = Math.random();
    if (isMisread() || box.value === text()) return;
    write();
    box.select();
  });
  box.addEventListener("change", () => (visit = Math.random()));
  box.addEventListener("input", control.type === "words" ? enter : () => (isTyped = true));
  // Typing the number that was suggested sets it, and so does Enter, though neither is a change to a browser.
  for (const event of ["change", "blur"]) box.addEventListener(event, () => isTyped && enter());
  box.addEventListener("blur", () => isMisread() || write());
  box.addEventListener("keydown", ({ key }) => key === "Enter" && control.type === "number" && enter());

  return () => {
    if (!same(value(), written)) write();
    // Once the user has gone on to something other than typing, the box shows the value in use again. A long text stays.
    const isLeft = !store.message && !isEntering && document.activeElement !== box;
    if (isMisread() && isLeft && box.localName !== "textarea") write();
  };
}

// What else Enter sets in a box, once its text has been read.
attributeBinders.onEnter = (box, store, read, formula) =>
  box.addEventListener("keydown", ({ key }) => {
    if (key === "Enter" && !box.classList.contains("misread")) store.change(read(Number(formula)));
  });
