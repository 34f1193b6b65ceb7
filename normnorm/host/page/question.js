// An answer to a question counts only once the student commits to it.

import { readBox } from "./boxes.js";
import { attributeBinders } from "./markup.js";
import { watcher } from "../state/store.js";
import { writeValue } from "../reading/values.js";

// A browser's arrow keys would choose each option that they pass.
attributeBinders.choices = (group) =>
  group.addEventListener("keydown", (event) => {
    const way = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
    if (!way) return;
    event.preventDefault();
    const radios = [...group.querySelectorAll("input")];
    radios.at((radios.indexOf(event.target) + way) % radios.length).focus();
  });

attributeBinders.commits = (row, store, _, key) => {
  const [box, button] = row.children;
  const commit = () => {
    if (!box.value.trim()) return box.focus();
    const { value, message } = readBox(store, box, store.panel.controls[key], store.state[key]);
    if (message) store.alert(message);
    else store.enter(key, value);
  };
  button.addEventListener("click", commit);
  box.addEventListener("keydown", (event) => event.key === "Enter" && commit());
  return watcher(
    () => store.state[key],
    (value) => {
      box.value = writeValue(value);
      box.classList.remove("misread");
    },
  );
};
