// Wires a table that the user pastes and edits. The page's formulas say what each version of it means.

import { cleaned } from "./cells.js";
import { edited, readTable } from "./columns.js";
import { onClick, attributeBinders } from "../page/markup.js";
import { watcher } from "../state/store.js";
import { fill } from "./text.js";

function editorOf(element, store) {
  const root = element.closest("[data-table-editor]");
  const settings = store.read(Number(root.dataset.tableEditor));
  const propose = (table) => store.change(store.probe({ [settings.proposed]: table }, Number(root.dataset.changes)));
  return {
    root,
    settings,
    propose,
    edit: (path, value) => propose(edited(store.read(Number(root.dataset.shown)), path, value)),
  };
}

attributeBinders.tableRead = onClick(({ element, store }) => {
  const { root, settings, propose } = editorOf(element, store);
  const table = readTable(root.querySelector("textarea").value, settings);
  if (!table) store.alert(fill(store.panel.words.large_table, settings));
  else if (!table.rows.length) store.alert(store.panel.words.no_table);
  else {
    propose(table);
    // Only the words, so that no button comes under the finger.
    root.querySelector(".outcome > :not([hidden]) > p").scrollIntoView({ block: "nearest" });
  }
});

// A button: [path, the value to put there].
attributeBinders.tableSet = onClick(({ element, store, value }) => editorOf(element, store).edit(...value()));

// A box, menu or checkbox: [path, the value that is there].
attributeBinders.tableEntry = (element, store, read, formula) => {
  const entry = () => read(Number(formula));
  const isSwitch = element.type === "checkbox";
  element.addEventListener("change", () =>
    editorOf(element, store).edit(entry()[0], isSwitch ? element.checked : cleaned(element.value)),
  );
  return watcher(
    () => entry()[1],
    (value) => (element[isSwitch ? "checked" : "value"] = value),
  );
};
