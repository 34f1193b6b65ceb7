// Undo and Redo, by button and by key.

import { MOST_STEPS } from "./journal.js";
import { onClick, attributeBinders } from "../page/markup.js";
import { addressFor } from "./memory.js";
import { current, go } from "../page/navigation.js";
import { behaviours } from "../page/picture.js";

// What has been done inside the open page that the tab's journal does not hold: in a lesson's picture, or to a draft.
// Each has `can(way)` and `travel(way)`, and the one that was last used comes last.
const inner = new Set();
const innerFor = (way) => [...inner].findLast((history) => history.can(way));

// Gives a function to call after each action in that history.
function addHistory(store, history) {
  store.signal.addEventListener("abort", () => inner.delete(history));
  return () => {
    inner.delete(history);
    inner.add(history);
    showWhatCanBeDone();
  };
}

// For what a page keeps by itself. `swap` puts a state back, and gives the one that it replaced.
// Gives the function to call with the state before each action.
export function undoable(store, swap) {
  const states = { undo: [], redo: [] };
  const used = addHistory(store, {
    can: (way) => states[way].length > 0,
    travel: (way) => states[way === "undo" ? "redo" : "undo"].push(swap(states[way].pop())),
  });
  return (state) => {
    Object.assign(states, { undo: [...states.undo.slice(1 - MOST_STEPS), state], redo: [] });
    used();
  };
}

function showWhatCanBeDone(store = current.picture?.store) {
  for (const button of store?.all("[data-history]") ?? []) {
    const way = button.dataset.history;
    button.disabled = !innerFor(way) && !store.journal[way].length;
  }
}

// A step that was taken on another page is shown there.
function travel(store, way) {
  if (store.held) return;
  if (innerFor(way)) {
    innerFor(way).travel(way);
    return showWhatCanBeDone();
  }
  const step = store.journal.travel(way);
  if (step) store.resume();
  if (step && step.page !== store.panel.name) go(addressFor(step.page));
}

attributeBinders.history = onClick(({ store, attribute }) => travel(store, attribute));

function bindUndoKeys(store) {
  let editing = null; // A box keeps these keys for its own typing, until that is entered.
  store.listen(
    document,
    "input",
    ({ target }) => (editing = target.matches("input[type=text], textarea") ? target : null),
  );
  store.listen(document, "focusout", () => (editing = null));
  store.listen(document, "keydown", (event) => {
    if (event.key === "Enter" && event.target.localName === "input") editing = null;
    const letter = event.key?.toLowerCase();
    const isShortcut =
      !event.altKey && (letter === "z" ? event.ctrlKey || event.metaKey : letter === "y" && event.ctrlKey);
    if (!isShortcut || event.target === editing || event.target.closest("dialog")) return;
    event.preventDefault();
    travel(store, letter === "y" || event.shiftKey ? "redo" : "undo");
  });
}

behaviours.push((store) => {
  if (store.isPage) {
    bindUndoKeys(store);
    return store.on("rest", () => showWhatCanBeDone(store));
  }
  const used = addHistory(store, {
    can: (way) => !store.root.hidden && store.journal[way].length > 0,
    travel: (way) => store.journal.travel(way) && store.resume(),
  });
  store.on("rest", used);
});
