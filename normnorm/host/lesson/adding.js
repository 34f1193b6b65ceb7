// "Add this picture to my lesson", on any page.

import { newElement } from "../page/browser.js";
import { UNSAVED, draftNames, firstStep, newDraftName, readDraft, saveDraft } from "./drafts.js";
import { emptyStep, withParts } from "./format.js";
import { pictureOf, withoutBlanks } from "./pictures.js";
import { addressWith } from "../state/memory.js";
import { go } from "../page/navigation.js";
import { same } from "../state/formulas.js";

// `slider` is the key of the one slider that the step shows, if any.
export function addPicture(store, slider) {
  const { page, query } = pictureOf(store);
  const parts = store.state.show ? [store.state.show] : ["chart", slider].filter(Boolean);
  const name = draftNames()[0] ?? newDraftName();
  const lesson = readDraft(name);
  // A new lesson's first step only stands in until there is a picture.
  lesson.steps = lesson.steps.filter((step) => !same(step, firstStep()));
  const step = lesson.steps.push({ ...emptyStep(), ...withoutBlanks({ page, query: withParts(query, parts) }) });
  if (!saveDraft(name, lesson)) store.alert(UNSAVED);
  const editor = addressWith("lessons", { lesson: name, view: "write", step });
  tellAdded(store, `Added as step ${step} of ${lesson.title ? `“${lesson.title}”` : "your lesson"}.`, editor);
}

function tellAdded(store, words, editor) {
  const write = newElement("button", { class: "primary" }, ["Write its words"]);
  const close = newElement("button", { "aria-label": "Dismiss the message" }, ["×"]);
  const told = newElement("p", {}, [words]);
  const card = newElement("div", { class: "lesson-added row", role: "status" }, [told, write, close]);
  write.onclick = () => go(editor);
  close.onclick = () => card.remove();
  store.all(".lesson-added")[0]?.remove();
  store.root.firstChild.append(card);
}
