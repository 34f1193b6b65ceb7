// What outlives the browser's closing: a teacher's drafts, and a student's place and answers.

import { readStored, writeStored } from "./browser.js";
import { emptyLesson, emptyStep, parseLesson, writeLesson } from "./lesson-format.js";

const PREFIX = "normnorm lesson ";
const unsaved = new Map(); // What the browser refused to store. It lasts until a reload.

export const UNSAVED =
  "This browser cannot keep your draft, as its storage is full or switched off. " +
  "Before you reload or leave, press Share and save the lesson as a file.";

export const stored = (name) => (unsaved.has(name) ? unsaved.get(name) : readStored("localStorage", PREFIX + name));

// Gives whether it will last. Null removes it.
export function save(name, value) {
  const isKept = writeStored("localStorage", PREFIX + name, value);
  if (isKept) unsaved.delete(name);
  else unsaved.set(name, value);
  return isKept;
}

// The names of the drafts, with the one last worked on first. Each is kept as the text of its file.
export const draftNames = () => (stored("drafts") ?? []).filter(stored);
export const isDraft = (name) => name.startsWith("draft-");
export const readDraft = (name) => (stored(name) ? parseLesson(stored(name)) : emptyLesson());
export const newDraftName = () => `draft-${Date.now().toString(36)}`;

export function saveDraft(name, lesson) {
  const isKept = save(name, writeLesson(lesson));
  return save("drafts", [...new Set([name, ...draftNames()])]) && isKept;
}

export const firstStep = () => ({ ...emptyStep(), page: "explore", query: "show=chart" });

// A student's progress belongs to the lesson's very text, so that no answer lands on a question that has changed.
export function progressName(text) {
  let hash = 0;
  for (const character of text) hash = (Math.imul(hash, 31) + character.codePointAt(0)) | 0;
  return `progress ${text.length} ${hash}`;
}
