// Keeps drafts and students' answers in the browser, where they outlive its closing.

import { readStored, writeStored } from "../page/browser.js";

const PREFIX = "normnorm lesson ";
const unsaved = new Map(); // What the browser refused to store. It lasts until a reload.

export const stored = (name) => (unsaved.has(name) ? unsaved.get(name) : readStored("localStorage", PREFIX + name));

// Gives whether it will last. Null removes it.
export function save(name, value) {
  const isKept = writeStored("localStorage", PREFIX + name, value);
  if (isKept) unsaved.delete(name);
  else unsaved.set(name, value);
  return isKept;
}

export const onChangeInAnotherTab = (store, name, listener) =>
  store.listen(window, "storage", ({ key }) => key === PREFIX + name && listener());

// A text's length and hash. Stored names hold it, so the method must not change.
export function fingerprint(text) {
  let hash = 0;
  for (const character of text) hash = (Math.imul(hash, 31) + character.codePointAt(0)) | 0;
  return `${text.length} ${hash}`;
}
