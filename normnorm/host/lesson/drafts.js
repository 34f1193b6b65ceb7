// A teacher's drafts.

import { emptyLesson, emptyStep, parseLesson, writeLesson } from "./format.js";
import { fingerprint, save, stored } from "./storage.js";

export const UNSAVED =
  "This browser cannot save your draft, because its storage is full or switched off. " +
  "Before you reload or leave, press Share and save the lesson as a file.";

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

// Whether the draft, as it is now, also exists as a file or a link.
const versionOf = (name) => fingerprint(writeLesson(readDraft(name)));
export const hasCopy = (name) => stored(`copy of ${name}`) === versionOf(name);
export const recordCopy = (name) => save(`copy of ${name}`, versionOf(name));
